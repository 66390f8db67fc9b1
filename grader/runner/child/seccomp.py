"""A seccomp filter for what Landlock leaves open: sockets, other processes, and files' modes and dates."""

from __future__ import annotations

import ctypes
import errno
import os
import sys
from _functools import partial  # type: ignore[import-not-found]
from struct import pack

from . import linux

PR_SET_SECCOMP, MODE_FILTER = 22, 2
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16
ALLOW, PRETEND = 0x7FFF0000, 0x00050000
DENY = PRETEND | errno.EPERM
X32_CALLS = 0x40000000
SOCK_STREAM, TIOCSTI, F_SETOWN, F_SETOWN_EX, FIOSETOWN, SIOCSPGRP = 1, 0x5412, 8, 15, 0x8901, 0x8902

# Each system call's number on x86-64, and on AArch64 if it exists there.
DENIED = {
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200), "io_uring_setup": (425, 425),
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "pidfd_getfd": (438, 438), "pidfd_send_signal": (424, 424), "process_madvise": (440, 440),
    "open_by_handle_at": (304, 265), "mount": (165, 40), "unshare": (272, 97), "setns": (308, 268),
    "bpf": (321, 280), "perf_event_open": (298, 241), "userfaultfd": (323, 282),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219), "mq_open": (240, 180),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195),
    "semget": (64, 190), "semop": (65, 193), "semctl": (66, 191), "semtimedop": (220, 192),
    "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187),
}  # fmt: skip
# These succeed and do nothing, since honest programs make them in passing (shutil.copy, for one).
PRETENDED = {
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16), "removexattrat": (466, 466),
    "file_setattr": (469, 469), "setpriority": (141, 140), "ioprio_set": (251, 30), "sched_setattr": (314, 274),
    "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119), "sched_setparam": (142, 118),
    # All of a submission's processes stay in one group, so that one signal ends them.
    "setsid": (112, 157), "setpgid": (109, 154),
}  # fmt: skip
SIGNALLING = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
}  # fmt: skip
SOCKETPAIR, PRLIMIT, IOCTL, FCNTL, TRUNCATE = (53, 199), (302, 261), (16, 29), (72, 25), (76, 45)

_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
SUPPORTED = os.uname().machine in _MACHINES and sys.maxsize > 2**32
_COLUMN, _AUDIT_ARCH = _MACHINES.get(os.uname().machine, (0, 0))


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return pack("HBBI", code, if_true, if_false, value)


def _when(call: tuple[int, int | None], *steps: bytes) -> bytes:
    number, body = call[_COLUMN], b"".join(steps)
    return b"" if number is None else _step(IF_EQUAL, number, 0, len(body) // 8) + body


def _by_argument(index: int, values: tuple[int, ...], then: int, otherwise: int, mask: int = 0xFFFFFFFF) -> bytes:
    tests = [_step(IF_EQUAL, value, 0, 1) + _step(RETURN, then) for value in values]
    return b"".join([_step(LOAD, ARGUMENTS + 8 * index), _step(AND, mask), *tests, _step(RETURN, otherwise)])


def _install(rules: bytes) -> None:
    other_abis = _step(LOAD, ARCHITECTURE) + _step(IF_EQUAL, _AUDIT_ARCH, 1, 0) + _step(RETURN, DENY)
    other_abis += _step(LOAD, NUMBER) + _step(IF_AT_LEAST, X32_CALLS, 0, 1) + _step(RETURN, DENY)
    steps = other_abis + rules + _step(RETURN, ALLOW)
    address = ctypes.cast(ctypes.c_char_p(steps), ctypes.c_void_p).value
    linux.prctl(PR_SET_SECCOMP, MODE_FILTER, pack("HP", len(steps) // 8, address))


_RULES = b"".join(
    [
        *(_when(call, _step(RETURN, DENY)) for call in DENIED.values()),
        *(_when(call, _step(RETURN, PRETEND)) for call in PRETENDED.values()),
        # A datagram socket, even one of a pair, can send to any address.
        _when(SOCKETPAIR, _by_argument(1, (SOCK_STREAM,), ALLOW, DENY, mask=0xF)),
        _when(PRLIMIT, _by_argument(0, (0,), ALLOW, DENY)),
        _when(IOCTL, _by_argument(1, (TIOCSTI, FIOSETOWN, SIOCSPGRP), DENY, ALLOW)),
        _when(FCNTL, _by_argument(1, (F_SETOWN, F_SETOWN_EX), DENY, ALLOW)),
    ]
)


def restrict(truncate_is_covered: bool) -> None:
    _install(_RULES + (b"" if truncate_is_covered else _when(TRUNCATE, _step(RETURN, DENY))))
    real_utime = os.utime

    def utime(path: str, *times: None, **options: None) -> None:
        real_utime(path, *times, **options)  # type: ignore[arg-type]
        os.stat(path, dir_fd=options.get("dir_fd"))  # Path.touch creates its file only when this fails.

    vars(os).update(utime=partial(utime))  # Older pathlibs keep it in a class, where a function would bind.


def restrict_signals() -> None:
    """Let this process signal only itself."""
    only_itself = _by_argument(0, (os.getpid(),), ALLOW, DENY)
    _install(b"".join(_when(call, only_itself) for call in SIGNALLING.values()))
