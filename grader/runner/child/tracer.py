"""Count and note the lines that a program runs, and the values of its variables at one of them."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .console import Console

MOST_VISITS = 60
MOST_NAMES = 20
LONGEST_VALUE = 60
MOST_PARTS = 1000
MOST_BITS = 1000


class Tracer:
    def __init__(self, console: Console, path: str, most_lines: int, watch: int) -> None:
        self.console, self.path, self.most_lines, self.watch = console, path, most_lines, watch
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.lines: set[int] = set()
        self.count = 0
        self.visits: list[tuple[tuple[str, str], ...]] = []

    def install(self) -> None:
        self.console.on_turn_end = self._end_turn
        sys.settrace(self._entered)

    def _end_turn(self) -> None:
        self.console.facts["trace"] = sorted(self.lines), self.count, self.visits
        self._begin_turn()

    def _entered(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._stepped if frame.f_code.co_filename == self.path else None

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            line = frame.f_lineno
            if self.count >= self.most_lines:
                places = self.console.places
                self.console.finish("cpu", places.loop_around(places.of_frame(frame)))
            self.count += 1
            self.lines.add(line)
            if line == self.watch and len(self.visits) < MOST_VISITS:
                self.visits.append(_variables(frame))
        return self._stepped


def _variables(frame: FrameType) -> tuple[tuple[str, str], ...]:
    own = dict(frame.f_locals)
    named = [*own.items(), *(pair for pair in frame.f_globals.items() if pair[0] not in own)]
    plain = [(name, value) for name, value in named if not name.startswith("_") and is_small_data(value)]
    return tuple((name, _shown(value)) for name, value in plain[:MOST_NAMES])


def is_small_data(value: object, longest_text: int = sys.maxsize) -> bool:
    """It is small, and showing it runs none of the program's code."""
    parts: list[Any] = [value]
    for part in parts:
        kind = type(part)
        if kind in (list, tuple, set, dict):
            if len(parts) + len(part) > MOST_PARTS:
                return False
            parts += part.items() if kind is dict else part
        elif kind not in (int, float, bool, str, type(None)):
            return False
        if (kind is int and part.bit_length() > MOST_BITS) or (kind is str and len(part) > longest_text):
            return False
    return True


def _shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 3] + "..."
