"""Which files a program may use. Landlock and the audit hook enforce the same list."""

from __future__ import annotations

import os
import site
import sys

_SYSTEM = """
    /bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/share /nix/store /System/Library
    /etc/alternatives /etc/fonts /etc/group /etc/inputrc /etc/ld.so.cache /etc/localtime /etc/mime.types
    /etc/nsswitch.conf /etc/os-release /etc/passwd /etc/ssl/openssl.cnf /etc/terminfo
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
"""
# Not the whole prefix, which may be a project's folder or a home's ~/.local.
_IN_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", "share/terminfo", "share/zoneinfo", "DLLs", "Library", "tcl")


def inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def resolve(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _existing(paths: list[str]) -> list[str]:
    return sorted({resolve(path) for path in paths if os.path.exists(path)})


def _installation() -> list[str]:
    parts = [os.path.join(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in _IN_A_PREFIX]
    packages = [path for path in sys.path if {"site-packages", "dist-packages"} & set(path.split(os.sep))]
    stdlib = os.path.dirname(os.__file__)
    return _existing([*parts, *packages, stdlib, sys.executable, site.USER_SITE or ""])


# Worked out once, in the fork server.
INSTALLATION = _installation()
READABLE = INSTALLATION + _existing(_SYSTEM.split() if os.name == "posix" else [])
# An editable install puts its whole project on the path, with whatever else lies there.
IMPORT_PATH = [path for path in sys.path if any(inside(resolve(path), root) for root in READABLE)]


class Access:
    def __init__(self, scratch: str, private: list[str]) -> None:
        self.writable = [os.path.normcase(scratch), resolve(os.devnull)]
        self.private = [os.path.normcase(path) for path in private]

    def may_write(self, path: str) -> bool:
        return any(inside(path, root) for root in self.writable)

    def may_read(self, path: str) -> bool:
        """The nearest folder decides, so a virtual environment inside a private folder still works."""
        allowed = max((len(root) for root in READABLE if inside(path, root)), default=0)
        hidden = max((len(root) for root in self.private if inside(path, root)), default=0)
        return allowed > hidden or self.may_write(path)
