"""Landlock: the kernel's allow-list of files and, in later versions, a ban on TCP and on signals to outsiders."""

from __future__ import annotations

import os
import stat
from struct import pack

from . import linux
from .access import READABLE, Access, inside

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
MAKE_DEVICES = 1 << 6 | 1 << 11
REFER, TRUNCATE = 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
TCP_BIND_AND_CONNECT = 3
ABSTRACT_SOCKETS_AND_SIGNALS = 3

# The version that brought each.
SINCE_REFER, SINCE_TRUNCATE, SINCE_NETWORK, SINCE_SCOPES = 2, 3, 4, 6


def version() -> int:
    """0 where there is no Landlock."""
    try:
        return linux.call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def restrict(access: Access, abi: int) -> None:
    handled = (REFER - 1) | REFER * (abi >= SINCE_REFER) | TRUNCATE * (abi >= SINCE_TRUNCATE)
    network = TCP_BIND_AND_CONNECT * (abi >= SINCE_NETWORK)
    attributes = pack("QQQ", handled, network, ABSTRACT_SOCKETS_AND_SIGNALS * (abi >= SINCE_SCOPES))
    ruleset = linux.call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    try:
        for root in READABLE:
            _allow_reading(ruleset, root, [path for path in access.private if inside(path, root)])
        for root in access.writable:
            _allow(ruleset, root, handled & ~MAKE_DEVICES)
        linux.call("syscall", RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)


def _allow_reading(ruleset: int, path: str, private: list[str]) -> None:
    """Landlock cannot deny, so a folder that holds something private is allowed entry by entry."""
    if not private:
        _allow(ruleset, path, READ)
    elif path not in private and os.path.isdir(path):
        _allow(ruleset, path, READ_DIR)  # The importer lists it. Names below it show too, but no contents.
        for name in os.listdir(path):
            entry = os.path.join(path, name)
            _allow_reading(ruleset, entry, [hidden for hidden in private if inside(hidden, entry)])


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    except OSError:
        return  # What we cannot reach, the program cannot.
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= FOR_FILES
        linux.call("syscall", ADD_RULE, ruleset, PATH_BENEATH, pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)
