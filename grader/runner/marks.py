"""Turn a child's bytes, in whatever chunks they come, into turns. Anything here may have been forged."""

import ast
import contextlib
import re
from collections import deque
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from grader.runner.child import wire
from grader.runner.outcome import read_outcome
from grader.runner.types import Crash, Ending, Place, Turn

_MARK = re.compile(wire.START + b"([^\xfe\xff]{0,%d})" % wire.LONGEST_MARK + wire.END)
_ENDINGS = {ending.value: ending for ending in Ending} | {wire.TURN_LIMIT: Ending.CPU, wire.STAYS: Ending.EXITED}
# Above all that an honest child sends with one turn.
MOST_FACT_BYTES = 4_000_000
SHORT_FACT_BYTES = 500


class Report(NamedTuple):
    """A turn, and what the game had used by its end."""

    turn: Turn
    cpu_seconds: float = 0
    peak_mb: int = 0
    hit_turn_limit: bool = False


class _End(NamedTuple):
    ending: Ending
    place: Place | None
    crash: Crash | None
    drew: bool
    cpu_seconds: float
    peak_mb: int
    name: str
    reason: str
    status: int | None


class _Ready(NamedTuple):
    is_tidy: bool
    protections: tuple[str, ...]


class _Remark(NamedTuple):
    kind: str
    text: str


@lru_cache(maxsize=512)  # A program makes the same few marks in game after game.
def _meaning(mark: bytes) -> Place | _End | _Remark | _Ready | None:
    try:
        match mark.decode("utf-8", "replace").split(wire.SEPARATOR, 8):
            case ["at", file, line]:
                return Place(file, int(line))
            case ["turn", name, file, line, drew, cpu_ms, peak_mb, error, message]:
                place = Place(file, int(line)) if file else None
                crash = Crash(error, message) if name == Ending.CRASHED.value else None
                ending, usage = _ENDINGS[name], (int(cpu_ms) / 1000, int(peak_mb))
                reason = message if ending is Ending.UNPLAYABLE else ""
                status = 0 if ending is Ending.EXITED else None
                return _End(ending, place, crash, drew == "True", *usage, name, reason, status)
            case ["facts" | "note" | "lent" as kind, text]:
                return _Remark(kind, text)
            case ["ready", is_tidy, protections]:
                return _Ready(is_tidy == "True", tuple(filter(None, protections.split(","))))
    except (ValueError, KeyError, OverflowError):
        pass
    return None


def _read_facts(text: str) -> dict[str, Any]:
    """The fields of a turn that they give."""
    fields: dict[str, Any] = {}
    with contextlib.suppress(ValueError, SyntaxError, TypeError, OverflowError, RecursionError, MemoryError):
        facts: dict[str, Any] = dict(ast.literal_eval(text))
        if "called" in facts:
            fields["called"] = True
        if "status" in facts:
            fields["status"] = int(facts["status"]) & 0xFF
        if "outcome" in facts:
            fields["outcome"] = read_outcome(facts["outcome"])
        if "trace" in facts:
            lines, count, visits = facts["trace"]
            variables = tuple(tuple((str(name), str(value)) for name, value in visit) for visit in visits)
            fields.update(lines=frozenset(map(int, lines)), line_count=int(count), variables=variables)
    return fields


# A class gives the same outcomes again and again, and a program's copies run the same lines.
_read_short_facts = lru_cache(maxsize=4096)(_read_facts)


class MarkReader:
    def __init__(self) -> None:
        self.reports: deque[Report] = deque()
        # None until a fresh interpreter says that it is ready.
        self.protections: tuple[str, ...] | None = None
        self.is_tidy = False
        # The game is over, and its process says that it stays for another.
        self.stays = False
        self.is_waiting = False
        # With its marks.
        self.turn_bytes = 0
        self._unread = b""
        self._earlier_bytes = 0
        # This turn's text, and the place that printed from each offset on.
        self._text = bytearray()
        self._origins: dict[int, Place] = {}
        self._facts = ""
        self._called = False
        self._notes: tuple[str, ...] = ()
        # Why a hang in this turn may be no fault of the program's.
        self.excuse = ""

    @property
    def text_bytes(self) -> int:
        return self._earlier_bytes + len(self._text)

    def feed(self, chunk: bytes) -> None:
        self.turn_bytes += len(chunk)
        parts = _MARK.split(self._unread + chunk)
        rest = parts.pop()
        for index in range(0, len(parts), 2):
            self._text += parts[index]
            meaning = _meaning(parts[index + 1])
            if isinstance(meaning, Place):
                self._origins[len(self._text)] = meaning
            elif isinstance(meaning, _End):
                self._end_turn(meaning)
            elif isinstance(meaning, _Remark):
                self._take_remark(*meaning)
            elif meaning is not None and self.protections is None:
                self.is_tidy, self.protections = meaning
                self._take_text()  # The interpreter's own remarks are not the program's.
        # The tail may be the first part of a mark.
        start = rest.rfind(wire.START[:1], -(wire.LONGEST_MARK + len(wire.START))) if rest else -1
        cut = len(rest) if start < 0 else start
        self._text += rest[:cut]
        self._unread = rest[cut:]

    def _take_remark(self, kind: str, text: str) -> None:
        if kind == "lent":
            self.excuse = text[: wire.LONGEST_NOTE]
        elif kind == "note" and len(self._notes) < wire.MOST_NOTES:
            self._notes += (text[: wire.LONGEST_NOTE],)
        elif kind == "facts" and len(self._facts) < MOST_FACT_BYTES:
            self._facts += text

    def _end_turn(self, end: _End) -> None:
        text, origins = self._take_text()
        ending, place, crash, drew, cpu_seconds, peak_mb, name, reason, status = end
        turn = Turn(text, ending, origins, place, crash, drew, reason, self._notes, self._called, status)
        if self._facts or name == "ready":
            turn = self._with_facts(turn)
        self.reports.append(Report(turn, cpu_seconds, peak_mb, name == wire.TURN_LIMIT))
        self.stays, self.is_waiting = name == wire.STAYS, name == "waiting"
        if self.is_waiting or name == "ready":
            self.excuse = ""
        self.turn_bytes = 0

    def _with_facts(self, turn: Turn) -> Turn:
        read = _read_short_facts if len(self._facts) <= SHORT_FACT_BYTES else _read_facts
        turn, self._facts = turn._replace(**read(self._facts)), ""
        if turn.ending not in (Ending.EXITED, Ending.CRASHED):
            turn = turn._replace(status=None)
        self._called = turn.called
        if turn.ending is Ending.READY and turn.outcome is None:
            return turn._replace(ending=Ending.CRASHED, crash=Crash("ValueError", "its result could not be read"))
        return turn

    def cut_short(self, ending: Ending, crash: Crash | None = None) -> Turn:
        """The turn of a child that did not live to mark its end. It may have drawn, for all we know."""
        if not self._unread.startswith(wire.START):
            self._text += self._unread
        self._unread = b""
        text, origins = self._take_text()
        return Turn(text, ending, origins, crash=crash, drew=True, notes=self._notes, called=self._called)

    def _take_text(self) -> tuple[str, tuple[tuple[int, Place], ...]]:
        data, self._text = self._text, bytearray()
        places, self._origins = self._origins, {}
        self._earlier_bytes += len(data)
        places.pop(len(data), None)
        if data.isascii() and b"\r" not in data:  # Each byte is a character.
            return data.decode(), tuple(places.items())
        texts, origins, length = [], [], 0
        for start, end in pairwise(sorted({0, *places, len(data)})):
            if start in places:
                origins.append((length, places[start]))
            texts.append(data[start:end].decode("utf-8", "replace").replace("\r\n", "\n"))
            length += len(texts[-1])
        return "".join(texts), tuple(origins)


def start_of(turn: Turn) -> Turn:
    """A runaway's turn, cut to the whole lines that every run of it prints."""
    if len(turn.text) <= wire.KEPT_CHARACTERS:
        return turn
    length = turn.text.rfind("\n", 0, wire.KEPT_CHARACTERS) + 1 or wire.KEPT_CHARACTERS
    return turn._replace(text=turn.text[:length], origins=tuple(o for o in turn.origins if o[0] < length))
