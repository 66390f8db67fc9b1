"""One game at the user's own keyboard: the same sandbox and randomness, but real input and no marks."""

from __future__ import annotations

import marshal
import os
import signal
import sys
import traceback

from . import cleanup
from .program import Program, read_orders

if sys.platform == "linux":
    from . import linux

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

INTERRUPTED = 130


def main(modules_at_start: set[str], orders: str, game: str) -> None:
    if sys.platform == "linux":
        _leave_a_sweeper()
    program = Program(read_orders(orders), modules_at_start, at_keyboard=True)

    def notice_start(frame: FrameType, event: str, function: object) -> None:
        reads = event == "c_call" and (function is input or getattr(function, "__self__", None) is sys.stdin)
        called = frame.f_code.co_name == program.job["call"] and program.places.own_frame(frame) is frame
        if reads or called:
            program.console.started = True
            sys.setprofile(None)

    program.begin(marshal.loads(bytes.fromhex(game)))
    sys.setprofile(notice_start)
    error = program.run()
    sys.setprofile(None)
    if isinstance(error, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    if error is not None:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename.startswith(program.places.prefix)]
        sys.exit("".join(report.format()).replace(program.places.prefix, "").rstrip())


if sys.platform == "linux":

    def _leave_a_sweeper() -> None:
        """Go on in a child, while this process waits outside the sandbox to end whatever that leaves behind."""
        linux.adopt_orphans()
        pid = os.fork()
        if pid:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, lambda *_: os.kill(pid, signal.SIGKILL))
            status = os.waitpid(pid, 0)[1]
            cleanup.kill_children()
            os._exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))
