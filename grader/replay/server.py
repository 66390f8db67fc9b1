"""The whole life of the reference's process. Orders and reports are pickles on its standard streams.

An order is an answer to the last report, or a list of such answers, which starts a new run with them.
"""

import os
import pickle
import sys
import threading
import time
from os import _exit
from types import FrameType
from typing import Any

from grader.replay.folder import Folder
from grader.replay.garbage import collect_seldom
from grader.replay.run import ENDLESS, Compiled, Halt, Memo, Run
from grader.replay.steps import Choice, Refusal, Solution, Stop, Unsupported, packed

# For one step, the replay of all before it included. The second bounds a reference that waits for something.
_CPU_SECONDS, _WALL_SECONDS = 4, 30


class _Server:
    def __init__(self) -> None:
        # Off the standard descriptors, where the reference could reach them.
        self._orders, self._reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "r+b") as nothing:
            for descriptor in (0, 1, 2):
                os.dup2(nothing.fileno(), descriptor)
        self._steps, self._is_working = 0, False
        self._solution: Solution = self._receive()
        self._code = Compiled(self._solution)
        self._next_run: list[Any] | None = None

    def serve(self, folder: Folder) -> None:
        memo = Memo()
        collect_seldom()
        threading.Thread(target=self._watch_the_time, daemon=True).start()
        sys.addaudithook(folder.watch)
        vars(time)["sleep"] = vars(os)["system"] = lambda _: 0
        vars(os)["_exit"] = sys.exit
        while True:
            (start, *known), self._next_run = self._next_run or self._receive(), None
            folder.lay_out({**self._solution.files, **{name: text.encode() for name, text in start.files}})
            run = Run(self._solution, self._code, memo.follow(start), iter(known), self._ask)
            try:
                run.play(start)
            except Halt:
                pass
            except (Exception, Unsupported) as error:
                if self._next_run is None:
                    self._send(self._refusal(error, run.typed))

    def _ask(self, step: Choice | Stop) -> Any:
        self._send(step)
        order = self._receive()
        if isinstance(order, list):
            self._next_run = order
            raise Halt
        return order

    def _receive(self) -> Any:
        self._is_working = False
        try:
            order = pickle.load(self._orders)
        except (EOFError, KeyboardInterrupt):
            _exit(0)
        self._steps, self._is_working = self._steps + 1, True
        return order

    def _send(self, report: Choice | Stop | Refusal) -> None:
        try:
            self._reports.write(pickle.dumps(packed(report)))
            self._reports.flush()
        except OSError:
            # The grader is gone.
            _exit(0)

    def _refusal(self, error: BaseException, typed: list[str]) -> Refusal:
        import traceback

        where = self._where([(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)][::-1])
        if isinstance(error, Unsupported):
            return Refusal(f"{where}: the reference cannot be followed: {error}.")
        lines = ", ".join(map(repr, typed[-10:])) or "nothing"
        return Refusal(
            f"{where}: the reference crashed after we typed {lines} ({type(error).__name__}: {error}). "
            "Fix the reference, or what the scenario types."
        )

    def _where(self, innermost_first: list[tuple[FrameType, int]]) -> str:
        path = self._solution.path
        for frame, line in innermost_first:
            if frame.f_code.co_filename in self._solution.files:
                return f"{os.path.join(os.path.dirname(path), frame.f_code.co_filename)}:{line}"
        return path

    def _watch_the_time(self) -> None:
        step, since = -1, (0.0, 0.0)
        while not threading.Event().wait(0.5):
            if step != self._steps or not self._is_working:
                step, since = self._steps, (time.process_time(), time.monotonic())
            elif time.process_time() > since[0] + _CPU_SECONDS or time.monotonic() > since[1] + _WALL_SECONDS:
                import traceback

                frame = sys._current_frames()[threading.main_thread().ident or 0]
                where = self._where(list(traceback.walk_stack(frame)))
                self._send(Refusal(f"{where}: the reference cannot be followed: {ENDLESS}."))
                _exit(1)


def serve() -> None:
    sys.dont_write_bytecode = True  # From here on, a write outside the folder would be taken for the reference's.
    _Server().serve(Folder(os.getcwd()))
