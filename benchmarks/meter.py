"""What a piece of work costs, with every process that it starts."""

import resource
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import getpid

from grader.runner.child.cleanup import children_of
from grader.runner.watchdog import usage_of

LOOK_SECONDS = 0.2


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    peak_mb: float = 0


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


@contextmanager
def metered() -> Iterator[Cost]:
    """A process counts once it has been waited for, so close a grader inside the block."""
    cost = Cost()
    start, cpu_at_start = time.perf_counter(), _cpu_seconds()
    yield cost
    cost.seconds, cost.cpu_seconds = time.perf_counter() - start, _cpu_seconds() - cpu_at_start


@contextmanager
def watching_memory(cost: Cost) -> Iterator[None]:
    """Sample our descendants' resident memory. A page that they share counts for each, so the sum errs high."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(LOOK_SECONDS):
            cost.peak_mb = max(cost.peak_mb, usage_of(children_of(getpid()), most=1000).memory_mb)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
