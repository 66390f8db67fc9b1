"""The portable runners: a fresh interpreter for each game, on a pseudo-terminal or on pipes."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection
from typing import IO, Any

from grader.errors import GraderError
from grader.runner import interpreter
from grader.runner.child.cleanup import kill_group
from grader.runner.game import Child
from grader.runner.marks import MarkReader
from grader.runner.session import START_SECONDS, ScratchSession
from grader.runner.types import Ending, Job, Session
from grader.runner.workspace import Workspace

Start = Callable[[list[str], dict[str, str], str], Child]


class _OwnProcess:
    pid: int

    def pids(self) -> list[int]:
        return [self.pid]

    def ask_where(self) -> bool:
        if sys.platform == "win32":
            return False
        with contextlib.suppress(OSError):
            os.kill(self.pid, signal.SIGXCPU)
        return True


class PtyChild(_OwnProcess):
    def __init__(self, command: list[str], environment: dict[str, str], folder: str) -> None:
        import pexpect

        from grader.runner.terminal import Terminal

        self._pty: Any
        try:
            self._pty = pexpect.spawn(command[0], command[1:], env=environment, cwd=folder, use_poll=True)
        except pexpect.ExceptionPexpect as error:
            raise OSError(str(error)) from error
        self._pty.ptyproc.delayafterclose = 0
        self.pid = self._pty.pid
        terminal = Terminal(self._pty.child_fd)
        self.receive, self.send, self.reset_terminal = terminal.receive, terminal.send, terminal.reset

    def status(self, timeout: float) -> int | None:
        if self._pty.isalive():
            time.sleep(timeout / 10)
            return None
        status: int = -self._pty.signalstatus if self._pty.signalstatus else self._pty.exitstatus
        return status

    def end(self, at_rest: bool) -> None:
        if not self._pty.closed:
            kill_group(self.pid)
            # On macOS a killed process does not end until its unread output is read, or its terminal is closed.
            self._pty.ptyproc.fileobj.close()
            self._pty.wait()
            self._pty.close()


class PipeChild(_OwnProcess):
    def __init__(self, command: list[str], environment: dict[str, str], folder: str) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            cwd=folder,
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._keyboard = self._process.stdin
        self.pid = self._process.pid
        self._silent = self._ended = False
        # Windows cannot wait for a pipe with a timeout.
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read_all, args=(self._process.stdout,), daemon=True)
        self._reader.start()

    def _read_all(self, screen: IO[bytes]) -> None:
        with screen, contextlib.suppress(OSError):
            while chunk := os.read(screen.fileno(), 65536):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def receive(self, timeout: float) -> bytes | None:
        if self._silent:
            return b""
        try:
            chunk = self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None
        self._silent = not chunk
        return chunk

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # It has died, as the next read will tell.
            self._keyboard.write(data)
            self._keyboard.flush()

    def reset_terminal(self) -> None:
        """A pipe has no mode."""

    def status(self, timeout: float) -> int | None:
        try:
            return self._process.wait(timeout)
        except subprocess.TimeoutExpired:
            return None

    def end(self, at_rest: bool) -> None:
        if self._ended:
            return
        self._ended = True
        if sys.platform == "win32":
            self._process.kill()  # Its job object takes its descendants along.
        else:
            kill_group(self.pid)
        self._process.wait()
        self._reader.join(1)
        with contextlib.suppress(OSError):
            self._keyboard.close()


class Spawner:
    def __init__(self, start: Start, python: str, orders_file: str) -> None:
        self._start, self._python, self._orders_file = start, python, orders_file
        self._protections: tuple[str, ...] | None = None
        self.is_tidy = False

    def protections(self) -> tuple[str, ...]:
        if self._protections is None:
            self.launch(b"", MarkReader()).end(at_rest=True)
        return self._protections or ()

    def launch(self, orders: bytes, marks: MarkReader) -> Child:
        command = interpreter.command(self._python, "single", self._orders_file, orders.hex() or "none")
        child = self._start(command, interpreter.environment(self._python), os.path.dirname(self._orders_file))
        deadline = time.monotonic() + START_SECONDS
        try:
            while marks.protections is None:
                chunk = child.receive(0.1)
                if chunk == b"" or time.monotonic() > deadline:
                    said = marks.cut_short(Ending.CRASHED).text.strip().rpartition("\n")[2]
                    raise GraderError(f"Could not prepare the program: {said or 'its process ended or hung'}.")
                marks.feed(chunk or b"")
        except BaseException:
            child.end(at_rest=False)
            raise
        self.is_tidy, self._protections = marks.is_tidy, marks.protections
        return child

    def close(self) -> None:
        """Nothing runs between games."""


class SpawnRunner:
    def __init__(self, python: str, without: Collection[str], start: Start) -> None:
        self._python, self._start = python, start
        self._workspace = Workspace(without)

    def open(self, job: Job) -> Session:
        scratch, orders_file = self._workspace.prepare(job)
        return ScratchSession(Spawner(self._start, self._python, orders_file), scratch, orders_file, job.bounds)

    def close(self) -> None:
        self._workspace.close()
