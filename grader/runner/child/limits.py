"""Stop a program that passes a limit, and name the line. The grader's watchdog is the backstop."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would import `enum`.
import _thread
import mmap
import os
import sys

from . import wire
from .clock import real_monotonic, real_sleep
from .console import peak_mb
from .cycles import CycleSearch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

    from .console import Console
    from .orders import GameOrders, JobOrders

# A timer stops a loop at any of its lines. Following it for a while finds its first line, the same in every run.
LINES_FOLLOWED = 600
SECONDS_FOLLOWED = 0.01
# A tidy program is searched for an endless loop when it has computed for this long, and whenever that has doubled.
FIRST_SEARCH_SECONDS = 0.012
# The same for one that has run away before.
EARLY_SEARCH_SECONDS = 0.001
# Threads are cheap, and honest programs leave timers lying about.
THREADS_FOR_A_PROCESS = 2
BRISK_BYTES = 150
# Our stand-ins and the timer's handler run on top of the program's own calls.
OUR_FRAMES_ON_TOP = 10
POLL_SECONDS = 0.01
BUSY_SHARE = 0.1
LEAST_IDLE_SECONDS = 0.12
TIMER_SIGNAL = _signal.SIGBREAK if sys.platform == "win32" else _signal.SIGPROF


class LimitKeeper:
    def __init__(self, console: Console, job: JobOrders) -> None:
        self.console = console
        self.places = console.places
        self.job = job
        self.turn_limit = 0.0
        self.loops: list[tuple[str, int]] | None = None
        # While a loop is followed: the lowest line seen in each of the student's frames, innermost first.
        self.lowest: dict[FrameType, int] | None = None
        self.lines_left = 0
        self.printed = 0
        # Of a tidy program: the loops that may be proved endless, and the CPU time after which to try.
        self.while_loops: dict[int, int] = {}
        self.next_search = 0.0
        # What the timer is set for, if it is not the end of the game's time.
        self.timing_turn = self.timing_search = False
        self.deadline = 0.0
        self.children: list[Any] = []
        self.forks: mmap.mmap | None = None
        console.on_flood = self._flooded
        console.on_answer = self._answered
        console.what_runs_out = self._what_runs_out

    def install(self) -> None:
        handlers: dict[int, Any] = {TIMER_SIGNAL: self._timer_rang}
        if sys.platform != "win32":
            # The watchdog asks with SIGXCPU where the program is, before it kills.
            handlers[_signal.SIGXCPU] = lambda _, frame: self._interrupt("wall", frame)
            handlers[_signal.SIGXFSZ] = lambda _, frame: self._interrupt("file size", frame)
        real_signal = _signal.signal
        for number, handler in handlers.items():
            real_signal(number, handler)
        _signal.signal = lambda number, handler: _signal.SIG_DFL if number in handlers else real_signal(number, handler)
        # Before Python 3.12, no audit event tells of a new thread.
        for names, prefix in ((vars(_thread), ""), (getattr(sys.modules.get("threading"), "__dict__", {}), "_")):
            for name in {f"{prefix}start_new_thread", f"{prefix}start_joinable_thread"} & names.keys():
                names[name] = self._counting(names[name])

    def begin(self, game: GameOrders) -> None:
        self.turn_limit, self.loops = game["turn_limit"], game["loops"]
        self.next_search = EARLY_SEARCH_SECONDS if self.turn_limit else FIRST_SEARCH_SECONDS
        self._arm(self.turn_limit)
        if sys.platform != "linux":
            _thread.start_new_thread(self._poll, (game, _thread.get_ident()))

    def credit(self, seconds: float) -> None:
        """Give back processor time that was spent on the grader's behalf."""
        self.console.cpu_at_start += min(seconds, self.console.cpu_seconds())
        if self.lowest is None:
            self._arm(self.turn_limit)

    def pause(self) -> None:
        self._set_timer(0)
        self.lowest, self.printed = None, 0
        sys.settrace(None)

    def stop(self, ending: str, frame: FrameType | None) -> NoReturn:
        self.console.finish(ending, self.places.of_frame(frame))

    def _interrupt(self, ending: str, frame: FrameType | None) -> None:
        if not self.console.sending:
            self.stop(ending, frame)

    def count_fork(self) -> None:
        if self.forks is None:
            self.forks = mmap.mmap(-1, 4)  # Shared with every descendant.
        count = int.from_bytes(self.forks[:], "little") + 1
        self.forks[:] = count.to_bytes(4, "little")
        if count >= self.job["processes"]:
            self.stop("processes", sys._getframe())

    def count_subprocess(self, popen: Any) -> None:
        self.children = [child for child in self.children if child.pid and child.poll() is None] + [popen]
        if len(self.children) >= self.job["processes"]:
            self.stop("processes", sys._getframe())

    def _counting(self, start_thread: Any) -> Any:
        def start(*arguments: Any, **options: Any) -> Any:
            if _thread._count() > THREADS_FOR_A_PROCESS * self.job["processes"]:
                self.stop("processes", sys._getframe())
            return start_thread(*arguments, **options)

        return start

    def _arm(self, turn_limit: float) -> None:
        left = max(self.job["cpu_seconds"] - self.console.cpu_seconds(), 0.001)
        self.timing_turn = 0 < turn_limit < left
        seconds = turn_limit if self.timing_turn else left
        self.timing_search = self.console.is_tidy and bool(self.while_loops) and self.next_search < seconds
        self._set_timer(self.next_search if self.timing_search else seconds)

    def _set_timer(self, seconds: float) -> None:
        if sys.platform == "win32":
            self.deadline = self.console.cpu_seconds() + seconds
        else:
            try:  # noqa: SIM105 - contextlib is a heavy import
                _signal.setitimer(_signal.ITIMER_PROF, seconds, SECONDS_FOLLOWED)
            except OSError:
                pass  # The watchdog keeps the time.

    def _answered(self) -> None:
        if self.turn_limit:
            self.printed = 0
            self._stop_following()
            self._arm(self.turn_limit)

    def _flooded(self) -> None:
        self.console.limit_passed = self.console.limit_passed or "output"
        if self.lowest is None:
            self._follow(sys._getframe())

    def _timer_rang(self, number: int, frame: FrameType | None) -> None:
        if self.console.sending:
            return  # The timer repeats.
        if self.lowest is not None:
            self._loop_found(frame)
            return
        if self.timing_search:
            self.next_search *= 2
            self._arm(self.turn_limit if self.timing_turn else 0)
            CycleSearch(self.console, self.while_loops, self._run_out).begin(frame)
            return
        printed, self.printed = self.printed, self.console.turn_bytes
        if self.timing_turn and printed + BRISK_BYTES < self.printed <= wire.KEPT_CHARACTERS:
            return  # Let a flood fill the part that is kept, so that every game shows the same.
        self._run_out(frame)

    def _run_out(self, frame: FrameType | None) -> None:
        """The turn's or the game's time is up, or is sure to run out."""
        self.printed = self.console.turn_bytes
        if not self.timing_turn:
            self.console.limit_passed = "cpu"
        self._follow(frame)

    def _what_runs_out(self) -> str:
        """Whether a loop that prints or hoards runs out of time first depends on the machine. Its name must not."""
        if self.console.turn_bytes > max(self.printed, wire.KEPT_CHARACTERS):
            return "output"
        return "memory" if peak_mb() - self.console.mb_at_start > wire.HOARD_MB else "cpu"

    def _follow(self, frame: FrameType | None) -> None:
        self.lowest, self.lines_left = {}, LINES_FOLLOWED
        self._set_timer(SECONDS_FOLLOWED)
        sys.settrace(lambda *event: None)
        while (frame := self.places.own_frame(frame)) is not None:
            self.lowest[frame] = 0
            frame.f_trace = self._trace
            frame = frame.f_back

    def _stop_following(self) -> None:
        if self.lowest is not None:
            self.lowest = None
            sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        lowest = self.lowest
        if lowest is not None and frame in lowest and event == "line":
            lowest[frame] = min(lowest[frame] or frame.f_lineno, frame.f_lineno)
            self.lines_left -= 1
            if self.lines_left <= 0:
                self._loop_found(frame)
        return self._trace

    def _loop_found(self, frame: FrameType | None) -> None:
        place = self.places.of_frame(frame)
        for moving, line in (self.lowest or {}).items():
            if line:  # The outermost frame that moved holds the loop.
                place = self.places.named(moving.f_code.co_filename, line)
        if self.console.limit_passed or self.loops is None or place in self.loops:
            self.console.finish(wire.TURN_LIMIT, place)
        # Not a loop that ran away before: it may be honest work, so it gets the full time.
        self._stop_following()
        self._arm(0)

    def _poll(self, game: GameOrders, main_thread: int) -> None:
        """Do from a thread what only Linux does for us."""
        memory_limit = peak_mb() + game["memory_mb"]
        idle, cpu_before, then = 0.0, 0.0, real_monotonic()
        while os.getpid() == self.console.pid:
            real_sleep(POLL_SECONDS)
            cpu, now = self.console.cpu_seconds(), real_monotonic()
            # A long gap, or a small share of a processor, means a busy machine and not an idle program.
            idle += min(now - then, 2 * POLL_SECONDS) - (cpu - cpu_before) / BUSY_SHARE
            if self.console.waiting or idle < 0:
                idle = 0
            cpu_before, then = cpu, now
            if peak_mb() > memory_limit:
                self._interrupt("memory", sys._current_frames().get(main_thread))
            if idle > max(game["idle_seconds"], LEAST_IDLE_SECONDS):
                self._interrupt("wall", sys._current_frames().get(main_thread))
            if sys.platform == "win32" and cpu >= self.deadline:
                self._set_timer(SECONDS_FOLLOWED)
                _signal.raise_signal(TIMER_SIGNAL)


def allow_usual_depth() -> None:
    """Our own frames, which differ between runners, must not count against the program."""
    depth, frame = 0, sys._getframe().f_back
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    sys.setrecursionlimit(1000 + depth + OUR_FRAMES_ON_TOP)
