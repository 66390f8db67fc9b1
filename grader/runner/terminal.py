"""Our end of a pseudo-terminal."""

import contextlib
import os
import termios
import time
from fcntl import ioctl
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn

# Only a child that lied about waiting leaves its input unread.
SEND_SECONDS = 2
# `select` is quicker than `poll`, which macOS cannot use on a terminal, but it takes no descriptor from here up.
MOST_SELECTABLE = 1024


class Terminal:
    def __init__(self, descriptor: int) -> None:
        """The descriptor stays the caller's to close."""
        # Unlike `spawn`, `fdspawn` does not wait for the process when its output ends.
        self._pty: Any = fdspawn(descriptor, use_poll=descriptor >= MOST_SELECTABLE)
        self._descriptor = descriptor
        os.set_blocking(self._descriptor, False)
        # No echo, no line editing, no signals and no translation of line ends.
        _, _, control, _, *speeds, characters = termios.tcgetattr(descriptor)
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        self._raw: list[Any] = [0, 0, control, 0, *speeds, characters]
        self._make_raw()

    def _make_raw(self) -> None:
        termios.tcsetattr(self._descriptor, termios.TCSANOW, self._raw)
        self._mode_when_raw = self._mode()

    def _mode(self) -> object:
        if hasattr(termios, "TCGETS"):  # Much quicker, and it is read on every turn.
            return ioctl(self._descriptor, termios.TCGETS, bytes(64))
        return termios.tcgetattr(self._descriptor)

    def receive(self, timeout: float) -> bytes | None:
        try:
            chunk: bytes = self._pty.read_nonblocking(4096, timeout)
        except (pexpect.TIMEOUT, BlockingIOError):
            return None
        except pexpect.EOF:
            return b""
        return chunk

    def reset(self) -> None:
        with contextlib.suppress(OSError, termios.error):  # It has died, as the next read will tell.
            # Setting it regardless would wake the reader for nothing.
            if self._mode() != self._mode_when_raw:
                self._make_raw()

    def send(self, data: bytes) -> None:
        deadline = time.monotonic() + SEND_SECONDS
        while data and time.monotonic() < deadline:
            try:
                data = data[os.write(self._descriptor, data) :]
            except BlockingIOError:
                time.sleep(0.001)
            except OSError:
                return  # It has died, as the next read will tell.
