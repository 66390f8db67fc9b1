"""Start a program, confine it, exchange lines."""

import os
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING

from grader.errors import UsageError

# The reference's process imports this package for `child` alone, so it stays light.
if TYPE_CHECKING:
    from grader.runner.types import Runner

# The first is the best.
KINDS = {"linux": ("fork", "spawn", "pipe"), "win32": ("pipe",)}.get(sys.platform, ("spawn", "pipe"))


def default_kind() -> str:
    return os.environ.get("GRADER_RUNNER") or next(kind for kind in KINDS if _is_possible(kind))


def _is_possible(kind: str) -> bool:
    """A container may have no pseudo-terminals, or refuse the fork server's sockets."""
    import socket

    try:
        if kind != "pipe":
            for descriptor in os.openpty():
                os.close(descriptor)
        if kind == "fork":
            for end in socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET):
                end.close()
    except OSError:
        return False
    return True


def make_runner(python: str | None = None, kind: str | None = None, *, without: Collection[str] = ()) -> "Runner":
    """A runner of the kind "fork", "spawn" or "pipe". Tests name in `without` the protections to leave off."""
    from grader.runner.interpreter import find_python

    kind = kind or default_kind()
    if kind not in KINDS:
        raise UsageError(f"There is no runner {kind!r} on this system. Set GRADER_RUNNER to {' or '.join(KINDS)}.")
    executable = find_python(python)
    if kind == "fork":
        from grader.runner.fork import ForkRunner

        return ForkRunner(executable, without)
    from grader.runner.spawn import PipeChild, PtyChild, SpawnRunner

    return SpawnRunner(executable, without, PtyChild if kind == "spawn" else PipeChild)
