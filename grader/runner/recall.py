"""Answer a game from earlier ones for as long as it repeats them.

Until its first draw or look at the clock, all that a tidy program says follows from what it has been told. So a game
starts a process only when it leaves what is known, and one that repeats another starts none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from grader.errors import GraderError
from grader.runner.types import Ending, Playthrough, Turn

_REPEATABLE = (Ending.WAITING, Ending.EXITED, Ending.CRASHED)
# So many known lines of at most this size go to the process with its orders, which travel in one message.
_MOST_TYPED_AHEAD, _MOST_BYTES = 50, 50


@dataclass(slots=True)
class KnownTurn:
    turn: Turn | None = None
    after: dict[str, "KnownTurn"] = field(default_factory=dict)


class RecalledGame:
    def __init__(self, first: KnownTurn, start: Callable[[Sequence[str]], Playthrough], may_type_ahead: bool) -> None:
        self._known, self._start, self._may_type_ahead = first, start, may_type_ahead
        self._typed: list[str] = []
        self._game: Playthrough | None = None
        self._closed = False

    @property
    def seconds(self) -> float:
        return self._game.seconds if self._game else 0

    def read(self) -> Turn:
        if self._closed:
            raise GraderError("A game was read after it was closed.")
        if self._game is None:
            if self._known.turn:
                return self._known.turn
            ahead = list(takewhile(_is_short, self._typed[:_MOST_TYPED_AHEAD])) if self._may_type_ahead else []
            self._game = self._start(ahead)
            for line in self._typed[len(ahead) :]:
                if self._game.read().ending is Ending.WAITING:  # Or a limit has come sooner this time.
                    self._game.type(line)
        turn = self._game.read()
        if turn.ending in _REPEATABLE and not turn.drew:
            self._known.turn = turn
        return turn

    def type(self, line: str) -> None:
        if self._game:
            self._game.type(line)
        elif self._closed or self._known.turn is None or self._known.turn.ending is not Ending.WAITING:
            raise GraderError("A line was typed to a program that was not waiting for one.")
        self._typed.append(line)
        self._known = self._known.after.setdefault(line, KnownTurn())

    def close(self) -> None:
        self._closed = True
        if self._game:
            self._game.close()


def _is_short(line: str) -> bool:
    return len(line.encode("utf-8", "replace")) <= _MOST_BYTES
