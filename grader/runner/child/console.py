"""The program's terminal: output is held back until the turn is over, and every blocking read is marked."""

from __future__ import annotations

import gc
import io
import os
import sys
import time
from os import _exit, read, write

from . import wire
from .calling import NoInput
from .places import NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

    from .places import Place, Places
    from .randomness import Randomness

LINE_FEED, CARRIAGE_RETURN = b"\n\r"
LONGEST_CRASH_MESSAGE = 1000
# A game that has computed for less cannot have used much, and is spared the look.
MS_TO_FILL_MEMORY = 5

if sys.platform == "win32":
    from .windows import peak_mb
else:
    import resource

    def peak_mb() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)


class BrokenOff(BaseException):
    """Unwinds a game that the grader has seen enough of, so that its process may play the next."""


def _flush(stream: Any) -> None:
    try:  # noqa: SIM105 - contextlib is a heavy import
        stream.flush()
    except Exception:
        pass


class Console:
    def __init__(self, places: Places, randomness: Randomness, output_kb: int, call: str | None) -> None:
        self.places = places
        self.randomness = randomness
        self.call = call
        self.limit = output_kb * 1000
        self.folder = os.fsencode(places.prefix)
        self.on_flood: Callable[[], None] = lambda: None
        self.on_answer: Callable[[], None] = lambda: None
        self.on_read: Callable[[], None] = lambda: None
        self.on_turn_end: Callable[[], None] = lambda: None
        self.what_runs_out: Callable[[], str] = lambda: "cpu"
        # The ending, once a limit is passed but the loop that passed it is still being looked for.
        self.limit_passed: str | None = None
        self.waiting = False
        self.importing = False
        self.is_tidy = False
        # Only code that is known to be tidy may run on after the grader has broken its game off.
        self.may_unwind = False
        # While output is on its way, a limit must not end the turn and lose it.
        self.sending = 0
        self.mb_at_start = 0
        self.origin_marks: dict[Place, bytes] = {}
        self.attach(-1, -1)

    def attach(self, keyboard: int, screen: int) -> None:
        """Start a game on descriptors of our own, which stay open if the program closes the standard ones."""
        self.keyboard, self.screen = keyboard, screen
        # The game's own process. 0 in the zygote.
        self.pid = os.getpid() if screen >= 0 else 0
        self.held: list[bytes] = []
        # What the grader is to know of this turn besides its text.
        self.facts: dict[str, object] = {}
        self.notes: set[str] = set()
        self.turns = 0
        # The terminal is set to pass on each key, so a person would press no Enter after a single one.
        self.by_key = False
        self.typed = b""
        # The last comes first.
        self.typed_ahead: list[bytes] = []
        # A stream may hold input that the program has not yet taken.
        self.buffered = False
        self.origin = NOWHERE
        self.line_has_origin = False
        self.last_line = b""
        self.room = self.limit
        self.turn_bytes = 0
        # It has read input, or printed from inside the function that the job would call.
        self.started = False
        self.cpu_at_start = time.process_time()

    def cpu_seconds(self) -> float:
        return time.process_time() - self.cpu_at_start

    def write(self, data: bytes) -> None:
        """Hold what the caller's caller prints."""
        if self.room < 0:
            return
        ends_a_line = LINE_FEED in data or CARRIAGE_RETURN in data
        # A line comes from where its first word did. So typing it out letter by letter costs one look.
        needs_origin = bool(data) and not data.isspace() and (ends_a_line or not self.line_has_origin)
        self.line_has_origin = not ends_a_line and (needs_origin or self.line_has_origin)
        if needs_origin:
            self.last_line = data
        self.write_from(data, self.places.of_frame(sys._getframe(2), data) if needs_origin else NOWHERE)
        if self.call and not self.started:
            frame: FrameType | None = sys._getframe(2)
            while (frame := self.places.own_frame(frame)) is not None and frame.f_code.co_name != self.call:
                frame = frame.f_back
            self.started = frame is not None

    def write_from(self, data: bytes, origin: Place) -> None:
        if origin is not NOWHERE and origin != self.origin:
            self.origin = origin
            if origin not in self.origin_marks:
                self.origin_marks[origin] = wire.at(origin)
            self.held.append(self.origin_marks[origin])
        self.held.append(data)
        self.turn_bytes += len(data)
        self.room -= len(data)
        if self.room < 0:
            self.on_flood()

    def note(self, text: str) -> None:
        """Tell the student of something that was forgiven."""
        if text not in self.notes and len(self.notes) < wire.MOST_NOTES:
            self.notes.add(text)
            self.held.append(wire.note(text))

    def lend(self, reason: str) -> None:
        """From here to the end of the turn, a hang may be a read that we cannot see."""
        self.held.append(wire.lent(reason))
        self.flush()

    def flush(self) -> None:
        if self.screen < 0:
            return
        self.sending += 1
        held, self.held = self.held, []
        # The scratch folder's name differs from run to run.
        data = b"".join(held).replace(self.folder, b"").replace(self.folder[:-1], b".")
        try:
            while data:
                data = data[write(self.screen, data) :]
        except OSError:
            _exit(0)
        finally:
            self.sending -= 1

    def flush_streams(self) -> None:
        """Collect what a stream of the program's own making still holds."""
        for stream in (sys.stderr, sys.stdout):
            _flush(stream)

    def flush_files(self) -> None:
        """Write out the files that the program has left open, as Python does when it ends."""
        for thing in gc.get_objects():
            if issubclass(type(thing), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
                _flush(thing)

    def read(self, size: int) -> bytes:
        if not self.typed and size:
            self.typed = self.ask(sys._getframe())
            self.buffered = True
            if self.by_key and len(self.typed) == len(b"y\n"):
                self.typed = self.typed[:1]
        data, self.typed = self.typed[:size], self.typed[size:]
        return data

    def ask(self, frame: FrameType | None, ending: str = "waiting") -> bytes:
        """Wait for a line. Empty at the end of input."""
        if self.keyboard < 0:
            return b""
        if self.importing:
            raise NoInput
        if not self.is_tidy:  # Otherwise it has no threads, and no streams of its own.
            self.on_read()
            self.flush_streams()
        # A helper that prints a question and then reads has no prompt to tell its reads apart, but its callers do.
        place = self.places.of_frame(frame, b"" if self.line_has_origin else self.last_line)
        if self.limit_passed:
            self.finish(self.limit_passed, place)
        self.started = self.waiting = True
        if self.typed_ahead:
            self.held.clear()
            self._begin_turn()
            line = self.typed_ahead.pop()
        else:
            self.end_turn(ending, place)
            line = self.receive()
        self.on_answer()
        self.waiting = False
        if line == wire.BREAK_OFF:
            if self.may_unwind:
                raise BrokenOff
            _exit(0)
        return b"" if line == wire.END_OF_INPUT else line + b"\n"

    def receive(self) -> bytes:
        digits = b""
        while not digits.endswith(b"\n"):
            try:
                chunk = read(self.keyboard, 4096)
            except OSError:
                chunk = b""
            if not chunk:
                _exit(0)  # The grader hung up. An exception could be caught.
            digits += chunk
        return bytes.fromhex(digits.decode())

    def finish(self, ending: str, place: Place = NOWHERE, crash: str = "", message: str = "") -> NoReturn:
        self.sending += 1
        if self.limit_passed:
            ending, crash, message = self.what_runs_out() if self.limit_passed == "cpu" else self.limit_passed, "", ""
        if ending == "memory":  # Which of a loop's lines asks for the last byte is chance.
            place = self.places.loop_around(place)
        if ending in ("cpu", "output", wire.TURN_LIMIT):
            self._drop_flood()
        self.end_turn(ending, place, crash[:100], message[:LONGEST_CRASH_MESSAGE])
        _exit(0)

    def _drop_flood(self) -> None:
        """Send no more than the grader will keep."""
        room = 4 * wire.KEPT_CHARACTERS + 4
        for index, data in enumerate(self.held):
            if not data.startswith(wire.START):
                if len(data) >= room:
                    self.held[index:] = [data[:room]]
                    return
                room -= len(data)

    def end_turn(self, ending: str, place: Place = NOWHERE, crash: str = "", message: str = "") -> None:
        cpu_ms = int(1000 * self.cpu_seconds())
        peak = peak_mb() if cpu_ms > MS_TO_FILL_MEMORY else 0
        self.on_turn_end()
        if self.facts:
            self.held.append(wire.facts(self.facts))
            self.facts = {}
        self.held.append(wire.turn(ending, place, self.randomness.drew, cpu_ms, peak, crash, message))
        self._begin_turn()
        self.flush()

    def _begin_turn(self) -> None:
        self.origin, self.line_has_origin, self.last_line = NOWHERE, False, b""
        self.turn_bytes = 0
        self.turns += 1
