"""Watch a game from outside, for what it cannot or will not report itself."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from grader.runner.adaptive import Allowance
from grader.runner.child.cleanup import children_of, process_status, threads_of
from grader.runner.child.wire import HOARD_MB
from grader.runner.types import Ending

LOOK_SECONDS = 0.012
# The child's own timer, which can name the line, goes first.
CPU_GRACE = 0.15
# Filling memory is slow on some machines. A hoarder that reaches the limit itself can name the line.
HOARD_GRACE = 1.5
# However busy the machine is, a game ends after this many times its limits.
PATIENCE = 10
LONGEST_WAIT = 0.1


@dataclass
class Usage:
    cpu_seconds: float = 0
    memory_mb: float = 0
    processes: int = 0
    # Some thread is running, or would be if the machine had time for it.
    busy: bool = False


def usage_of(pids: list[int], most: int) -> Usage:
    """What these processes and their descendants use, by Linux's /proc. Stops counting after `most`."""
    usage = Usage()
    while pids and usage.processes <= most:
        pid = pids.pop()
        if status := process_status(pid):
            usage.processes += 1
            usage.cpu_seconds += sum(map(int, status[11:15])) / os.sysconf("SC_CLK_TCK")
            usage.memory_mb += int(status[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
            states = [process_status(f"{pid}/task/{thread}")[:1] for thread in threads_of(pid)]
            usage.busy |= [b"R"] in states or [b"D"] in states
            pids += children_of(pid)
    return usage


class Watchdog:
    """Looks only at a game that takes its time, so an ordinary one costs nothing."""

    def __init__(self, allowance: Allowance, pids: Callable[[], list[int]], written_mb: Callable[[], float]) -> None:
        self._allowance = allowance
        self._pids = pids
        self._written_mb = written_mb
        self.idle_seconds = 0.0
        # Computing and idling together, as last seen.
        self.seconds = 0.0
        self._waited = 0.0
        self._waited_at_look = 0.0
        self._waited_at_turn = 0.0
        self._first: Usage | None = None
        self._cpu_at_call: float | None = None
        self._cpu_at_turn: float | None = None
        self._was_idle = False
        self._since = time.monotonic()

    def begin_turn(self) -> None:
        self._since = time.monotonic()
        self._waited_at_turn = self._waited
        self._cpu_at_turn = None
        self._was_idle = False

    def begin_call(self) -> None:
        """Only the child can tell its own work on a call from the program's, so from outside each has the full time."""
        self._cpu_at_call = None

    def verdict(self) -> Ending | None:
        """Call after each wait for output. The limit that the game has passed, if any."""
        now = time.monotonic()
        # A long gap is the grader's own: a busy machine, or a laptop's closed lid.
        self._waited += min(now - self._since, LONGEST_WAIT)
        self._since = now
        elapsed = self._waited - self._waited_at_look
        if elapsed < LOOK_SECONDS:
            return None
        self._waited_at_look = self._waited
        bounds = self._allowance.bounds
        if self._written_mb() > bounds.file_mb:
            return Ending.FILE_SIZE
        if sys.platform != "linux":
            return self._by_the_clock()
        if self._waited > PATIENCE * (bounds.wall_seconds + bounds.cpu_seconds):
            return Ending.WALL
        return self._by_usage(usage_of(self._pids(), bounds.processes), elapsed)

    def _by_usage(self, usage: Usage, elapsed: float) -> Ending | None:
        bounds = self._allowance.bounds
        # The first look is the baseline, which leaves out the interpreter's start and the preloaded libraries.
        first = self._first = self._first or usage
        if self._cpu_at_call is None:
            self._cpu_at_call = usage.cpu_seconds
        if self._cpu_at_turn is None:
            self._cpu_at_turn = usage.cpu_seconds
        # One look may catch it while the terminal passes a line on.
        if self._was_idle and not usage.busy:
            self.idle_seconds += min(elapsed, 2 * LOOK_SECONDS)
        self._was_idle = not usage.busy
        self.seconds = max(self.seconds, usage.cpu_seconds - first.cpu_seconds + self.idle_seconds)
        if usage.processes > bounds.processes:
            return Ending.PROCESSES
        grown_mb = usage.memory_mb - 2 * usage.processes * first.memory_mb / max(first.processes, 1)
        if grown_mb > bounds.memory_mb:
            return Ending.MEMORY
        ending, grace = (Ending.MEMORY, HOARD_GRACE) if grown_mb > HOARD_MB else (Ending.CPU, CPU_GRACE)
        if usage.cpu_seconds - self._cpu_at_call > bounds.cpu_seconds + grace:
            return ending
        turn_limit = self._allowance.turn_cpu_seconds
        grace = 0 if self._allowance.untimed else CPU_GRACE
        if self._allowance.limits_every_turn and usage.cpu_seconds - self._cpu_at_turn > turn_limit + grace:
            return Ending.CPU
        return Ending.WALL if self.idle_seconds > bounds.wall_seconds else None

    def _by_the_clock(self) -> Ending | None:
        """Here a thread in the child watches it. Only a long computation in C silences that thread."""
        bounds, turn_limit = self._allowance.bounds, self._allowance.turn_cpu_seconds
        cpu_seconds = turn_limit if self._allowance.limits_every_turn else bounds.cpu_seconds
        waited = self._waited - self._waited_at_turn
        self.idle_seconds, self.seconds = max(self.idle_seconds, waited), self._waited
        return Ending.CPU if waited > bounds.wall_seconds + 4 * cpu_seconds + CPU_GRACE else None
