"""A clock that follows from the game's seed, and that sleeping moves at once."""

from __future__ import annotations

import _thread
import sys
import time

from .threads import Threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .console import Console
    from .randomness import Randomness

real_sleep = time.sleep
real_monotonic = time.monotonic

# Every game takes place in the hundred days after 1 January 2026.
EPOCH = 1_767_225_600
SPAN_MICROSECONDS = 100 * 86_400 * 10**6
# Each look at a clock moves it, so that a loop that waits for it ends soon. Uneven, so that every digit changes.
TICK = 0.001_037


class Clock:
    def __init__(self, randomness: Randomness, console: Console, really_sleep: bool) -> None:
        self.randomness = randomness
        self.really_sleep = really_sleep
        self.threads = Threads(self, console)
        self.start = float(EPOCH)
        self.skipped = 0.0

    def begin(self, seed: int) -> None:
        self.start = EPOCH + seed * 0x9E3779B97F4A7C15 % SPAN_MICROSECONDS / 10**6
        self.skipped = 0.0

    def time(self) -> float:
        self.randomness.uses += 1  # Some programs take their secret from the clock.
        self.skipped += TICK
        return self.start + self.skipped

    def sleep(self, seconds: float, /) -> None:
        is_valid = (hasattr(seconds, "__index__") or isinstance(seconds, float)) and seconds >= 0
        if self.really_sleep or not is_valid:
            real_sleep(seconds)  # Python words the error.
            if _thread.get_ident() == self.threads.main:
                self.skipped += seconds
        else:
            self.threads.sleep(seconds)

    def install(self) -> None:
        def running(real: Callable[[], float]) -> Callable[[], float]:
            def read() -> float:
                self.skipped += TICK
                return real() + self.skipped

            return read

        def in_nanoseconds(clock: Callable[[], float]) -> Callable[[], int]:
            return lambda: int(clock() * 10**9)

        def now_by_default(real: Callable[[float], Any]) -> Callable[..., Any]:
            return lambda seconds=None: real(self.time() if seconds is None else seconds)

        names = vars(time)
        names.update(sleep=self.sleep, time=self.time)
        names.update(monotonic=running(time.monotonic), perf_counter=running(time.perf_counter))
        for name in ("time", "monotonic", "perf_counter"):
            names[name + "_ns"] = in_nanoseconds(names[name])
        for name in ("localtime", "gmtime", "ctime"):
            names[name] = now_by_default(names[name])
        real_strftime = time.strftime
        names["strftime"] = lambda format, moment=None: real_strftime(format, moment or time.localtime())

    def adapt_datetime(self) -> None:
        """`random.seed(datetime.now().timestamp())` is a common habit, and that clock is written in C."""
        module: Any = sys.modules["datetime"]
        real, read = module.datetime, self.time

        class SameAsReal(type):
            def __instancecheck__(cls, instance: object) -> bool:
                return isinstance(instance, real) if cls is virtual else super().__instancecheck__(instance)

        def now(cls: Any, tz: Any = None) -> Any:
            return cls.fromtimestamp(read(), tz)

        virtual = SameAsReal("datetime", (real,), {"now": classmethod(now), "__module__": "datetime", "__slots__": ()})
        module.datetime = virtual
