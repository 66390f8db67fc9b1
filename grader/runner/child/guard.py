"""An audit hook. It guards against accidents where the kernel does not, and sees new processes coming."""

from __future__ import annotations

import errno
import os
import sys

from .access import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .limits import LimitKeeper
    from .sandbox import Sandbox

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
CHANGES_A_FILE = (
    *("os.chflags", "os.chmod", "os.chown", "os.mkdir", "os.remove", "os.removexattr", "os.rmdir", "os.setxattr"),
    *("os.truncate", "os.utime", "shutil.rmtree", "sqlite3.connect"),
)
CHANGES_TWO_FILES = ("os.link", "os.rename", "os.symlink", "_winapi.CopyFile2", "_winapi.CreateJunction")
USES_THE_NETWORK = (
    *("socket.bind", "socket.connect", "socket.sendmsg", "socket.sendto", "socket.getaddrinfo"),
    *("socket.gethostbyaddr", "socket.gethostbyname", "socket.getnameinfo"),
)
ACTS_OUTSIDE = (
    *("os.killpg", "os.startfile", "winreg.CreateKey", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue"),
)
RUNS_A_COMMAND = (
    "It starts another program and then waits, perhaps for input, which the grader cannot give to that one."
)


def refuse(*arguments: object) -> NoReturn:
    raise PermissionError(errno.EPERM, "Operation not permitted")


class Guard:
    def __init__(self, sandbox: Sandbox, limits: LimitKeeper) -> None:
        self.sandbox = sandbox
        self.limits = limits
        self.flush = limits.console.flush
        self.protections = ["audit"] if sandbox.wants("audit") else []
        self.is_installed = False

    def install(self) -> None:
        if self.is_installed:
            return
        self.is_installed = True
        handlers: dict[str, Callable[..., object]] = {
            **dict.fromkeys(("os.exec", "os.posix_spawn", "os.spawn", "os.system"), self._command),
            "os.kill": lambda *_: self.flush(),
            **dict.fromkeys(("os.fork", "os.forkpty"), self._fork),
            "subprocess.Popen": self._subprocess,
        }
        guarding = bool(self.protections)
        if guarding:
            handlers.update(dict.fromkeys(USES_THE_NETWORK, self._network))
            handlers.update(dict.fromkeys(ACTS_OUTSIDE, refuse))
            handlers.update(dict.fromkeys(CHANGES_A_FILE, lambda path, *_: self._check(path, writing=True)))
            handlers.update(dict.fromkeys(CHANGES_TWO_FILES, self._two_files))
            handlers["os.kill"] = self._kill
        if guarding and "landlock" not in self.sandbox.protections:
            handlers.update(dict.fromkeys(("os.listdir", "os.scandir"), lambda path: self._check(path or ".")))
            handlers["open"] = lambda path, mode, flags: self._check(path, writing=bool(flags & WRITING))

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                handlers[event](*arguments)

        sys.addaudithook(hook)

    def _fork(self) -> None:
        if self.limits.console.pid:
            self.flush()
            self.limits.count_fork()

    def _command(self, *arguments: object) -> None:
        self.limits.console.lend(RUNS_A_COMMAND)

    def _subprocess(self, *arguments: object) -> None:
        self._command()
        self.limits.count_subprocess(sys._getframe(2).f_locals.get("self"))

    def _check(self, path: Any, writing: bool = False) -> None:
        if isinstance(path, int):
            return
        access, real = self.sandbox.access, resolve(os.fsdecode(path))
        if not (access.may_write(real) if writing else access.may_read(real) or _is_missing(real)):
            raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))

    def _two_files(self, source: Any, target: Any, *rest: object) -> None:
        self._check(source, writing=True)
        self._check(target, writing=True)

    def _network(self, *arguments: object) -> None:
        # Windows makes a socket pair, which asyncio needs, from a connection to itself.
        if not sys._getframe(2).f_code.co_name.endswith("socketpair"):
            refuse()

    def _kill(self, pid: int, number: int) -> None:
        self.flush()
        if pid != os.getpid() and not self._is_child(pid):
            refuse()

    def _is_child(self, pid: int) -> bool:
        if sys.platform == "linux" and pid > 0:
            try:
                os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            except ChildProcessError:
                return False
            return True
        return any(child.pid == pid for child in self.limits.children)


def _is_missing(path: str) -> bool:
    """Then the program gets the usual error, as it does under Landlock."""
    try:
        os.lstat(path)
    except OSError as error:
        return not isinstance(error, PermissionError)
    return False
