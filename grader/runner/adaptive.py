"""Wait out a runaway once, not in every game.

After a game has hit a limit, later games get a small floor plus a multiple of what this program's healthy turns have
needed. At first that holds only inside the loop that ran away, so slow but honest work elsewhere still finishes.
"""

from dataclasses import dataclass, replace

from grader.runner.types import Bounds, Ending, Place

CPU_FLOOR = 0.02
# The floor for a program that has been stopped again and again.
LAST_CPU_FLOOR = 0.006
MANY_STOPS = 6
IDLE_FLOOR = 0.04
MEMORY_FLOOR_MB = 48
OUTPUT_FLOOR = 64_000
MULTIPLE = 3
# Runaways waited out in full before the turn limit holds everywhere.
FULL_WAITS = 2


@dataclass(frozen=True)
class Allowance:
    """What the next game may use."""

    bounds: Bounds
    # CPU seconds for one turn; 0 when there is no turn limit.
    turn_cpu_seconds: float = 0
    # The loops in which that holds. None: everywhere.
    loops: tuple[Place, ...] | None = None
    # The child's own timer has failed before, so the watchdog need not let it go first.
    untimed: bool = False

    @property
    def limits_every_turn(self) -> bool:
        return self.turn_cpu_seconds > 0 and self.loops is None


class AdaptiveLimits:
    def __init__(self, bounds: Bounds) -> None:
        self._bounds = bounds
        self._runaways: list[tuple[Place | None, Ending]] = []
        self._stops = 0
        # Learnt when the watchdog had to stop a game: its timer did not ring; it would not say where it was.
        self.untimed = False
        self.ignores_asking = False
        self._turn_cpu = 0.0
        self._idle = 0.0
        self._memory_mb = 0
        self._output = 0

    @property
    def has_runaways(self) -> bool:
        return bool(self._runaways)

    def note_healthy(self, turn_cpu: float, idle: float, memory_mb: int, output: int) -> None:
        self._turn_cpu = max(self._turn_cpu, turn_cpu)
        self._idle = max(self._idle, idle)
        self._memory_mb = max(self._memory_mb, memory_mb)
        self._output = max(self._output, output)

    def note_runaway(self, place: Place | None, ending: Ending) -> None:
        if (place, ending) not in self._runaways:
            self._runaways.append((place, ending))

    def _busy_runaways(self) -> list[tuple[Place | None, Ending]]:
        return [(place, ending) for place, ending in self._runaways if ending is not Ending.WALL]

    def note_turn_limit(self, place: Place | None) -> Ending:
        """Return the limit that a game stopped by the turn limit would have hit."""
        self._stops += 1
        busy = self._busy_runaways()
        return next((ending for where, ending in busy if where == place), busy[0][1] if busy else Ending.CPU)

    def allowance(self) -> Allowance:
        bounds = self._bounds
        if not self._runaways:
            return Allowance(bounds)
        endings = {ending for _, ending in self._runaways}
        if Ending.WALL in endings:
            bounds = replace(bounds, wall_seconds=min(bounds.wall_seconds, IDLE_FLOOR + MULTIPLE * self._idle))
        if Ending.MEMORY in endings:
            bounds = replace(bounds, memory_mb=min(bounds.memory_mb, MEMORY_FLOOR_MB + 2 * self._memory_mb))
        if Ending.OUTPUT in endings:
            bounds = replace(bounds, output_kb=min(bounds.output_kb, (OUTPUT_FLOOR + MULTIPLE * self._output) // 1000))
        busy = self._busy_runaways()
        if not busy:
            return Allowance(bounds)
        loops = tuple(place for place, _ in busy if place)
        everywhere = len(busy) >= FULL_WAITS or self.untimed or not loops
        floor = CPU_FLOOR if self._stops < MANY_STOPS else LAST_CPU_FLOOR
        return Allowance(bounds, floor + MULTIPLE * self._turn_cpu, None if everywhere else loops, self.untimed)
