"""Share tasks among worker processes, and replace a worker that dies.

Tasks and answers travel as pickles over a worker's standard streams. A worker stops when its input closes, so one
mechanism covers the end of the batch, Ctrl-C and a parent that was killed outright.
"""

import _thread
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from grader.errors import UsageError, reason_for
from grader.replay.garbage import collect_seldom

Task = TypeVar("Task")
Answer = TypeVar("Answer")

TRIES = 2
# Time for a worker to clean up. Ctrl-C must be obeyed within a second.
SECONDS_TO_STOP = 0.6
# Far more than a submission can take within the usual limits, even on a busy machine.
SECONDS_FOR_A_TASK = 900
# A longer gap between two looks at the clock is a closed lid, or a suspended command.
LONGEST_GAP = 1

# The parent's import path, not the working folder's: that may hold a student's random.py.
_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.grading.workers import serve; serve()"


@dataclass(frozen=True)
class Failed:
    """In place of an answer: the task broke its worker each time that it was tried."""

    reason: str


def usable_cores() -> int:
    return len(_own_cores()) or os.cpu_count() or 1


def _own_cores() -> set[int]:
    """Empty where the system does not tell."""
    try:
        return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    except OSError:
        return set()


def share_out(
    tasks: Iterable[Task],
    set_up: Callable[[], AbstractContextManager[Callable[[Task], Answer]]],
    jobs: int,
    seconds: float = SECONDS_FOR_A_TASK,
) -> Generator[tuple[Task, Answer | Failed], None, None]:
    """Yield each task with its answer, as they finish. Close the generator to stop every worker.

    Each worker enters `set_up()` once and calls what it gives on task after task. A UsageError there ends the batch.
    A worker that takes more than `seconds` over one task is treated as dead.
    """
    waiting = iter(tasks)
    answers: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
    workers: list[_Worker] = []
    busy: dict[_Worker, tuple[Task, int]] = {}

    def assign(worker: _Worker | None, task: Task | None, tries: int = 1) -> None:
        if task is None:
            return
        if worker is None:
            worker = _Worker(answers, _free_core(jobs, workers))
            workers.append(worker)
            worker.send(set_up)
        busy[worker] = task, tries
        worker.seconds_left = seconds
        worker.send(task)

    try:
        for _ in range(jobs):
            assign(None, next(waiting, None))
        looked = time.monotonic()
        while busy:
            gap, looked = min(time.monotonic() - looked, LONGEST_GAP), time.monotonic()
            for worker in busy:
                worker.seconds_left -= gap
                if worker.seconds_left < 0:
                    answers.put((worker, Failed(f"it was not finished after {seconds:g} s")))
            try:
                # On Windows, a wait without a timeout ignores Ctrl-C.
                worker, answer = answers.get(timeout=0.1)
            except Empty:
                continue
            if worker not in busy:
                continue
            task, tries = busy.pop(worker)
            if isinstance(answer, UsageError):
                raise answer
            if isinstance(answer, Failed):
                _stop([worker])
                workers.remove(worker)
                if tries < TRIES:
                    assign(None, task, tries + 1)
                    continue
            assign(None if isinstance(answer, Failed) else worker, next(waiting, None))
            yield task, answer
    finally:
        _stop(workers)


def _free_core(jobs: int, workers: "list[_Worker]") -> int | None:
    """A worker and its program take turns. Left to roam, two such pairs meet on one core while another idles."""
    free = _own_cores() - {worker.core for worker in workers}
    return min(free, default=None) if jobs == usable_cores() else None


class _Worker:
    def __init__(self, answers: "SimpleQueue[tuple[_Worker, Any]]", core: int | None) -> None:
        # In a group of its own, so that the terminal's Ctrl-C reaches only the parent.
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.core = core
        self.seconds_left = 0.0
        if core is not None:
            with contextlib.suppress(OSError):
                os.sched_setaffinity(self.process.pid, {core})
        assert self.process.stdin and self.process.stdout
        self.tasks = self.process.stdin
        threading.Thread(target=self._listen, args=(self.process.stdout, answers), daemon=True).start()

    def send(self, message: object) -> None:
        # If it is dead, the listener says so.
        with contextlib.suppress(OSError):
            _send(self.tasks, message)

    def _listen(self, stream: IO[bytes], answers: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        for answer in _receive(stream):
            answers.put((self, answer))
        answers.put((self, Failed("its worker process died")))


def _stop(workers: list[_Worker]) -> None:
    for worker in workers:
        with contextlib.suppress(OSError):
            worker.tasks.close()
    deadline = time.monotonic() + SECONDS_TO_STOP
    for worker in workers:
        try:
            worker.process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            worker.process.kill()
            worker.process.wait()


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _receive(stream: IO[bytes]) -> Generator[Any, None, None]:
    with stream, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)


def serve() -> None:
    """A worker's whole life."""
    # Move the pipes off the standard streams, where a stray print or a child process would reach them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(nothing.fileno(), 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    collect_seldom()
    inbox: SimpleQueue[Any] = SimpleQueue()
    working = threading.Event()
    threading.Thread(target=_watch_parent, args=(incoming, inbox, working), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            if set_up := inbox.get():
                with set_up() as answer_to:
                    while (task := inbox.get()) is not None:
                        working.set()
                        answer = answer_to(task)
                        working.clear()
                        _send(outgoing, answer)
        except UsageError as error:
            _send(outgoing, UsageError(str(error)))
        except Exception as error:
            _send(outgoing, Failed(reason_for(error)))
    os._exit(0)


def _watch_parent(incoming: IO[bytes], inbox: "SimpleQueue[Any]", working: threading.Event) -> None:
    try:
        for message in _receive(incoming):
            inbox.put(message)
    finally:
        inbox.put(None)
        # A task that was sent just before the end may not have begun yet.
        if working.wait(SECONDS_TO_STOP / 4):
            if sys.platform == "win32":
                _thread.interrupt_main()
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        time.sleep(SECONDS_TO_STOP)
        os._exit(1)
