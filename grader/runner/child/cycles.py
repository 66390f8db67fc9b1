"""Prove that a tidy program will never stop, so that nobody has to wait for its time to run out.

It keeps all that it knows in its variables. If it comes back to the top of a `while` loop with the same ones, and has
not drawn, read the clock or left the loop meanwhile, it will do so for ever.
"""

from __future__ import annotations

import _ast
import marshal
import sys

from . import wire
from .tracer import is_small_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .console import Console

MOST_LINES, MOST_ROUNDS = 600, 24
LONGEST_TEXT = 1000
# Twice would not do: `random.gauss` draws only every other time.
TIMES_THE_SAME = 3


class CycleSearch:
    """Follows the program for a few lines. `on_endless` is given the frame of a loop that cannot end."""

    def __init__(self, console: Console, last_lines: dict[int, int], on_endless: Callable[[FrameType], None]) -> None:
        self.console, self.last_lines, self.on_endless = console, last_lines, on_endless
        # For each loop that is running, by its frame and its line: the states in which its rounds began.
        self.states: dict[tuple[FrameType, int], list[bytes]] = {}
        self.lines_left, self.rounds_left = MOST_LINES, MOST_ROUNDS
        self.draws, self.printed = console.randomness.uses, console.turn_bytes
        self.turns = console.turns

    def begin(self, frame: FrameType | None) -> None:
        sys.settrace(lambda *event: None)
        while (frame := self.console.places.own_frame(frame)) is not None:
            frame.f_trace = self._trace
            frame = frame.f_back

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        console, line = self.console, frame.f_lineno
        self.lines_left -= 1
        # A stream that holds input changes unseen.
        has_news = console.randomness.uses != self.draws or console.turns != self.turns or console.buffered
        if has_news or self.lines_left <= 0 or self.rounds_left <= 0:
            sys.settrace(None)
        elif event == "line":
            for loop in list(self.states):
                if loop[0] is frame and not loop[1] <= line <= self.last_lines[loop[1]]:
                    del self.states[loop]
            if line in self.last_lines and self._is_repeated(frame) and self._has_shown_all():
                self.on_endless(frame)
        return frame.f_trace

    def _is_repeated(self, frame: FrameType) -> bool:
        state = _state_of(frame)
        self.rounds_left = self.rounds_left - 1 if state else 0
        states = self.states.setdefault((frame, frame.f_lineno), [])
        states.append(state)
        return states.count(state) >= TIMES_THE_SAME

    def _has_shown_all(self) -> bool:
        """A loop that prints must first fill the part that is kept."""
        return self.console.turn_bytes == self.printed or self.console.turn_bytes > wire.KEPT_CHARACTERS


def while_loops(nodes: list[_ast.AST]) -> dict[int, int]:
    """The last line of each, by its first. A loop is left out if that first line can be reached in mid-expression.

    The values and iterators that are then in hand would be state that no variable shows.
    """
    iterating = {node.target.lineno for node in nodes if isinstance(node, (_ast.comprehension, _ast.For))}
    loops = (node for node in nodes if isinstance(node, _ast.While) and node.test.end_lineno == node.lineno)
    return {loop.lineno: loop.end_lineno or 0 for loop in loops if loop.lineno not in iterating}


def _state_of(frame: FrameType) -> bytes:
    """All that this frame can reach and change. Empty if that is large, or holds more than plain values."""
    named = [pair for names in (frame.f_locals, frame.f_globals) for pair in names.items() if pair[0][:2] != "__"]
    reached: list[Any] = [value for _, value in named]
    state: list[object] = [frame.f_lasti, [name for name, _ in named]]
    functions: set[int] = set()
    for value in reached:
        if is_small_data(value, LONGEST_TEXT):
            state.append(value)
            continue
        is_fixed = callable(value) and not isinstance(getattr(value, "__self__", None), (list, dict, set))
        if not (is_fixed or isinstance(value, type(sys))):
            return b""
        state.append(id(value))
        if getattr(value, "__globals__", None) is frame.f_globals and id(value) not in functions:
            functions.add(id(value))
            reached += [value.__defaults__, value.__kwdefaults__, *map(_content, value.__closure__ or ())]
    return marshal.dumps(state, 2)


def _content(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # The variable has no value yet.
        return NameError
