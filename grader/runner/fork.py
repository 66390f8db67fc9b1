"""Linux's runner: games are forked from a server, each onto a fresh pseudo-terminal."""

import contextlib
import importlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Collection

from grader.errors import GraderError
from grader.runner import interpreter
from grader.runner.child import wire
from grader.runner.child.cleanup import children_of, kill_group
from grader.runner.marks import MarkReader
from grader.runner.session import START_SECONDS, ScratchSession
from grader.runner.types import Job, Session
from grader.runner.workspace import Workspace, unused_root

# A game at rest ends at once. If it does not, it is killed, which costs only a new zygote.
EXIT_SECONDS = 0.1
_TRY_SPAWN = "Try GRADER_RUNNER=spawn."


def _channel() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def _receive(channel: socket.socket, timeout: float) -> bytes | None:
    """The next message: None when there is none yet, empty when the other end is gone."""
    channel.settimeout(timeout)
    try:
        return channel.recv(4096)
    except (TimeoutError, BlockingIOError):
        return None
    except OSError:
        return b""


class Server:
    """The fork server's process, started again whenever it is found dead."""

    def __init__(self, python: str, root: str) -> None:
        self._python, self._root = python, root
        self._start()

    def _start(self) -> None:
        self._channel, theirs = _channel()
        with theirs:
            try:
                self._process = subprocess.Popen(
                    interpreter.command(self._python, "server"),
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd="/",
                    env=interpreter.environment(self._python),
                    start_new_session=True,
                )
            except OSError as error:
                self._channel.close()
                raise GraderError(f"Could not start {self._python}: {error}. Check --python.") from error
        # Not an argument, where other users could read the name before the folder exists.
        with contextlib.suppress(OSError):
            self._channel.send(os.fsencode(self._root))

    def _ask(self, message: bytes, *descriptors: int) -> bytes | None:
        answer = None
        try:
            with contextlib.suppress(OSError):
                socket.send_fds(self._channel, [message], descriptors)
                answer = _receive(self._channel, START_SECONDS)
        finally:
            if not answer:  # Also after Ctrl-C: a late answer would be taken for the next one.
                self._channel.close()
        return answer

    def open(self, orders_file: str, *channels: socket.socket) -> int:
        request = b"open " + os.fsencode(orders_file)
        descriptors = [channel.fileno() for channel in channels]
        answer = self._ask(request, *descriptors)
        if not answer:
            self._process.kill()
            self._process.wait()
            self._start()
            answer = self._ask(request, *descriptors)
        if not answer:
            raise GraderError(f"The fork server does not start under {self._python}. {_TRY_SPAWN}")
        return int(answer)

    def kill(self, zygote: int) -> None:
        kill_group(zygote)  # In case the server has died since it made this zygote.
        self._ask(b"kill %d" % zygote)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)  # A fork of ours may hold a copy.
        self._channel.close()
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class Zygote:
    """One submission's confined process, which forks its games."""

    def __init__(self, server: Server, orders_file: str) -> None:
        self._server, self._orders_file = server, orders_file
        self._protections: tuple[str, ...] | None = None
        self.pid: int | None = None
        # Told before any of the program's code has run, so it cannot be forged as a mark can.
        self.is_tidy = False
        self.staying: ForkedChild | None = None

    def protections(self) -> tuple[str, ...]:
        return self._start() if self._protections is None else self._protections

    def _start(self) -> tuple[str, ...]:
        (self.reports, their_reports), (self.games, their_games) = _channel(), _channel()
        with their_reports, their_games:
            self.pid = self._server.open(self._orders_file, their_reports, their_games)
        word, _, rest = (_receive(self.reports, START_SECONDS) or b"").decode().partition(" ")
        if word not in ("ready", "tidy"):
            self.close()
            raise GraderError(f"Could not prepare the program: {rest or 'its process ended or hung'}. {_TRY_SPAWN}")
        self.is_tidy, self._protections = word == "tidy", tuple(rest.split())
        return self._protections

    def launch(self, orders: bytes, marks: MarkReader) -> "ForkedChild":
        if self.pid is None or _receive(self.reports, 0) is not None:
            self.close()
            self._start()
        marks.protections = self._protections
        child, self.staying = self.staying or ForkedChild(self), None
        child.begin(orders, marks)
        return child

    def close(self) -> None:
        staying, self.staying = self.staying, None
        if self.pid is not None:
            pid, self.pid = self.pid, None
            self._server.kill(pid)
            self.reports.close()
            self.games.close()
        if staying:
            staying.hang_up()


class ForkedChild:
    def __init__(self, zygote: Zygote) -> None:
        self._zygote = zygote
        self._report: bytes | None = None
        self._pty: int | None = None

    def begin(self, orders: bytes, marks: MarkReader) -> None:
        self._marks = marks
        if self._pty is None:
            self._connect(orders)
        else:
            self.send(wire.typed(orders))

    def _connect(self, orders: bytes) -> None:
        from grader.runner.terminal import Terminal

        ours, theirs = os.openpty()
        try:
            terminal = Terminal(ours)
            socket.send_fds(self._zygote.games, [orders], [theirs])
        except BaseException:
            os.close(ours)
            raise
        finally:
            os.close(theirs)
        self._pty = ours
        self.receive: Callable[[float], bytes | None] = terminal.receive
        self.send: Callable[[bytes], None] = terminal.send
        self.reset_terminal: Callable[[], None] = terminal.reset

    def status(self, timeout: float) -> int | None:
        if self._report is None:
            self._report = _receive(self._zygote.reports, timeout)
        if self._report is None:
            return None
        if not self._report[:1].isdigit():
            raise GraderError(f"The fork server failed during a game: {self._report.decode() or 'it was killed'}.")
        return os.waitstatus_to_exitcode(int(self._report.split()[0]))

    def pids(self) -> list[int]:
        return children_of(self._zygote.pid) if self._zygote.pid else []

    def ask_where(self) -> bool:
        with contextlib.suppress(OSError, IndexError):
            os.kill(self.pids()[0], signal.SIGXCPU)
            return True
        return False

    def end(self, at_rest: bool) -> None:
        if self._pty is None:
            return
        if at_rest and self._marks.is_waiting and self._zygote.is_tidy:
            at_rest = self._break_off()
        if at_rest and self._marks.stays and self._zygote.is_tidy:
            self._zygote.staying = self
            return
        self.hang_up()
        if at_rest and self._report is None:
            self._report = _receive(self._zygote.reports, EXIT_SECONDS)
        if not (self._report or b"").endswith(b" 0"):
            self._zygote.close()

    def _break_off(self) -> bool:
        """Unwinding a game is cheaper than a new fork. Returns whether the program has come to rest again."""
        marks, deadline = self._marks, time.monotonic() + EXIT_SECONDS
        self.send(wire.typed(wire.BREAK_OFF))
        while not marks.reports and time.monotonic() < deadline:
            chunk = self.receive(EXIT_SECONDS)
            if chunk == b"":
                return True
            marks.feed(chunk or b"")
        return bool(marks.reports)

    def hang_up(self) -> None:
        pty, self._pty = self._pty, None
        if pty is not None:
            os.close(pty)


class ForkRunner:
    def __init__(self, python: str, without: Collection[str]) -> None:
        # The server comes first: it removes the folder however early we are killed.
        root = unused_root()
        self._server = Server(python, root)
        try:
            self._workspace = Workspace(without, root)
        except BaseException:
            self._server.close()
            raise
        importlib.import_module("grader.runner.terminal")  # pexpect loads while the server starts.

    def open(self, job: Job) -> Session:
        scratch, orders_file = self._workspace.prepare(job)
        return ScratchSession(Zygote(self._server, orders_file), scratch, orders_file, job.bounds)

    def close(self) -> None:
        self._server.close()
        self._workspace.close()
