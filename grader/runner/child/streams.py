"""Lead every way of reading and printing through the console."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .console import Console

real_read, real_write, real_exit = os.read, os.write, os._exit

READS_UNSEEN = "It seems to read the keyboard by other means than input() or sys.stdin, so the grader cannot answer it."


class Screen(io.BufferedIOBase):
    def __init__(self, console: Console, descriptor: int, name: str) -> None:
        self.console, self.descriptor, self.name = console, descriptor, name

    def write(self, data: Any) -> int:
        data = bytes(data)
        if data:
            self.console.write(data)
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor


class Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self.console = console

    def readinto(self, buffer: Any) -> int:
        data = self.console.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        self.console.lend(READS_UNSEEN)
        return 0


class StandIns:
    """Methods, since a plain function would take `self` when a program keeps it in a class, as a built-in does not."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.real_open = open
        # Kept alive, since a stream that is collected may close its descriptor.
        self.replaced = sys.stdin, sys.stdout, sys.stderr

    def install(self) -> None:
        self.renew_streams()
        vars(builtins).update(input=self.input, open=self.open)
        vars(os).update(read=self.read, write=self.write, _exit=self.exit)
        os.get_terminal_size = lambda descriptor=1: os.terminal_size((80, 24))

    def renew_streams(self) -> None:
        self.stdin, self.stdout, self.stderr = self._keyboard(), self._screen(1), self._screen(2)
        for name in ("stdin", "stdout", "stderr"):
            vars(sys).update(dict.fromkeys((name, f"__{name}__"), getattr(self, name)))

    def renew_used_streams(self) -> None:
        """A game may have replaced or closed them, and the keyboard may hold the rest of a line."""
        ours = self.stdin, self.stdout, self.stderr
        are_in_place = ours == (sys.stdin, sys.stdout, sys.stderr)
        if self.console.buffered or not are_in_place or any(each.buffer is None or each.closed for each in ours):
            self.renew_streams()

    def reopen_keyboard(self) -> None:
        if getattr(sys.stdin, "closed", False):  # As `exit()` leaves it.
            self.renew_streams()

    def _keyboard(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(Keyboard(self.console)), "utf-8", "surrogateescape", "\n")

    def _screen(self, descriptor: int) -> io.TextIOWrapper:
        buffer: Any = Screen(self.console, descriptor, "<stdout>" if descriptor == 1 else "<stderr>")
        return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", write_through=True)

    def input(self, prompt: object = "", /, *extra: object, **keywords: object) -> str:
        if keywords:
            raise TypeError("input() takes no keyword arguments")
        if extra:
            raise TypeError(f"input expected at most 1 argument, got {1 + len(extra)}")
        console, stdout = self.console, self.stdout
        if sys.stdin is self.stdin and sys.stdout is stdout and stdout.write_through and not console.buffered:
            # The usual case needs no streams.
            console.write(str(prompt).encode("utf-8", "backslashreplace"))
            line = console.ask(sys._getframe(1)).decode("utf-8", "surrogateescape")
        else:
            sys.stdout.write(str(prompt))
            line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line[:-1] if line.endswith("\n") else line

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin") or (file == "/dev/tty" and "r" in mode):
            stream = self._keyboard()
        elif file in (1, 2, "/dev/stdout", "/dev/stderr", "/dev/tty"):
            stream = self._screen(1)
        else:
            return self.real_open(file, mode, *arguments, **options)
        return stream.detach() if "b" in mode else stream

    def read(self, descriptor: int, size: int) -> bytes:
        return self.console.read(size) if descriptor == 0 else real_read(descriptor, size)

    def write(self, descriptor: int, data: bytes) -> int:
        if descriptor not in (1, 2):
            return real_write(descriptor, data)
        self.console.write(bytes(memoryview(data)))
        return len(data)

    def exit(self, status: int) -> NoReturn:
        if os.getpid() == self.console.pid:
            self.console.facts["status"] = status & 0xFF
            self.console.finish("exited")
        self.console.flush()
        real_exit(status)


def _getpass(prompt: str = "Password: ", stream: object = None, **options: object) -> str:
    return input(prompt)


def adapt_loaded_modules() -> None:
    if "getpass" in sys.modules:
        vars(sys.modules["getpass"]).update(getpass=_getpass)
