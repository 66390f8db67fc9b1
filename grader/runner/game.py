"""One game: read turns from a child process, and type to it."""

import signal
import time
from typing import Protocol

from grader.errors import GraderError
from grader.runner.adaptive import AdaptiveLimits, Allowance
from grader.runner.child import wire
from grader.runner.marks import MarkReader, Report, start_of
from grader.runner.scratch import Scratch
from grader.runner.types import LIMIT_ENDINGS, Crash, Ending, Setup, Texts, Turn
from grader.runner.watchdog import LOOK_SECONDS, Watchdog

# How long a stopped child has to say where it was.
ANSWER_SECONDS = 0.5
# Marks can outweigh the text between them, but not by more than this.
MARK_OVERHEAD = 100
# Exit statuses from here up are Windows' access violations and their like.
WINDOWS_FAULTS = 0xC0000000

_LISTENING = (Ending.WAITING, Ending.READY)
_SIGNALS = {number.value: number.name for number in signal.Signals}


class Child(Protocol):
    """A process that plays one game, however it was started."""

    def receive(self, timeout: float) -> bytes | None:
        """Its next output: None when there is none yet, empty when there will be no more."""

    def send(self, data: bytes) -> None: ...

    def reset_terminal(self) -> None:
        """Undo whatever the program has done to its terminal's mode."""

    def status(self, timeout: float) -> int | None:
        """Its exit status, or minus the signal that killed it. None while it runs."""

    def pids(self) -> list[int]:
        """The processes from which all of the game's others descend."""

    def ask_where(self) -> bool:
        """Tell it to report its line and end. False where that cannot be done."""

    def end(self, at_rest: bool) -> None:
        """Leave nothing running. A child at rest has ended, or will when its terminal closes."""


class ChildGame:
    def __init__(
        self,
        child: Child,
        marks: MarkReader,
        limits: AdaptiveLimits,
        allowance: Allowance,
        scratch: Scratch,
        setup: Setup,
        is_tidy: bool,
    ) -> None:
        self._child = child
        self._marks = marks
        self._limits = limits
        self._allowance = allowance
        self._watchdog = Watchdog(allowance, child.pids, scratch.written_mb)
        self._scratch = scratch
        self._setup = setup
        self._is_tidy = is_tidy
        self._last: Turn | None = None
        self._cpu_seconds = 0.0
        self._at_rest = False
        self._closed = False

    @property
    def seconds(self) -> float:
        return max(self._cpu_seconds, self._watchdog.seconds)

    def read(self) -> Turn:
        if self._closed:
            raise GraderError("A game was read after it was closed.")
        if self._last is None:
            turn = self._account(self._next_report())
            if not self._is_tidy:
                self._scratch.check_room(turn.crash)
            if self._setup.writes and turn.ending is not Ending.WAITING:
                turn = turn._replace(
                    written=Texts({name: self._scratch.read_back(name) for name in self._setup.writes})
                )
            self._last = turn
        return self._last

    def type(self, line: str) -> None:
        if self._closed or self._last is None or self._last.ending not in _LISTENING:
            raise GraderError("A line was typed to a program that was not waiting for one.")
        if self._setup.calls and self._last.ending is Ending.READY:
            self._watchdog.begin_call()
        if not self._is_tidy:
            self._child.reset_terminal()
        self._last, self._at_rest = None, False
        self._child.send(wire.typed(line.encode("utf-8", "replace")))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._child.end(self._at_rest)

    def _next_report(self) -> Report:
        marks, child = self._marks, self._child
        most_bytes = self._allowance.bounds.output_kb * 1000
        self._watchdog.begin_turn()
        while not marks.reports:
            chunk = child.receive(LOOK_SECONDS)
            if chunk:
                marks.feed(chunk)
                if marks.reports:
                    break
            elif (status := child.status(0 if chunk is None else LOOK_SECONDS)) is not None:
                return self._after_death(status)
            passed = self._watchdog.verdict()
            if marks.text_bytes > most_bytes or marks.turn_bytes > MARK_OVERHEAD * most_bytes:
                passed = Ending.OUTPUT
            if passed:
                return self._stop(passed)
        self._at_rest = True
        return marks.reports.popleft()

    def _after_death(self, status: int) -> Report:
        self._listen(LOOK_SECONDS)
        self._at_rest = True
        if self._marks.reports:
            return self._marks.reports.popleft()
        if 0 <= status < WINDOWS_FAULTS:
            return Report(self._marks.cut_short(Ending.EXITED)._replace(status=status & 0xFF))
        name = _SIGNALS.get(-status, f"fault {abs(status):#x}")
        return Report(self._marks.cut_short(Ending.CRASHED, Crash(name, f"The program was killed by {name}.")))

    def _stop(self, ending: Ending) -> Report:
        hit_turn_limit = ending is Ending.CPU and self._allowance.limits_every_turn
        # What it printed last is still with the child. A child that kept silent before is not waited for again.
        if ending is not Ending.OUTPUT and not self._limits.ignores_asking and self._child.ask_where():
            self._listen(ANSWER_SECONDS)
            self._limits.ignores_asking = not self._marks.reports
        if self._marks.reports:
            turn = self._marks.reports.popleft().turn._replace(ending=ending, crash=None, status=None, outcome=None)
        else:
            turn = self._marks.cut_short(ending)
        self._child.end(at_rest=False)
        self._limits.untimed |= ending is Ending.CPU
        return Report(turn, hit_turn_limit=hit_turn_limit)

    def _listen(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._marks.reports and (chunk := self._child.receive(seconds)):
            self._marks.feed(chunk)
            if time.monotonic() > deadline:
                break

    def _account(self, report: Report) -> Turn:
        turn = report.turn
        if turn.ending not in LIMIT_ENDINGS:
            turn_cpu, self._cpu_seconds = report.cpu_seconds - self._cpu_seconds, report.cpu_seconds
            self._limits.note_healthy(turn_cpu, self._watchdog.idle_seconds, report.peak_mb, self._marks.text_bytes)
            return turn
        if report.hit_turn_limit:
            turn = turn._replace(ending=self._limits.note_turn_limit(turn.place))
        else:
            self._limits.note_runaway(turn.place, turn.ending)
        if turn.ending is not Ending.WALL:
            return start_of(turn)
        return turn._replace(ending=Ending.UNPLAYABLE, reason=self._marks.excuse) if self._marks.excuse else turn
