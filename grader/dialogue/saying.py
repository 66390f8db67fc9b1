"""What one turn of output says, in the spec's terms."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from grader.dialogue.patterns import Values
from grader.dialogue.text import numbers_in

Key = tuple[str, Values]
_MAX_SHOWN = 400


class Form(Enum):
    """How a message was worded."""

    EXACT = "exact"
    NEAR = "a near miss"
    STAND_IN = "other words, where this message was due"
    ABSENT = "left out, and supplied so that the game can go on"


class Role(Enum):
    """How a saying is compared with the reference."""

    MESSAGE = "in order, with its values"
    LINE = "as a message is, where every line is compared"
    WORDING = "not at all; only its wording is graded"
    EXPECTED = "by its presence in the turn"
    FORBIDDEN = "not at all; it must not occur"


@dataclass(frozen=True)
class Saying:
    """A message, an expected text or a compared line, where it was printed."""

    name: str
    text: str
    start: int
    line: int
    values: Values = ()
    role: Role = Role.MESSAGE
    form: Form = Form.EXACT
    # It may be decoration that only looks like the message, so it counts only where it is due.
    doubtful: bool = False
    # Its line has other words too, so in an introduction it may be only a mention.
    is_aside: bool = False

    @property
    def key(self) -> Key:
        return self.name, self.values

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, eq=False)
class Reading:
    """One turn of output, recognised."""

    lines: tuple[str, ...]
    sayings: tuple[Saying, ...]
    # The stretches of lines that are no message; they have no name.
    unknown: tuple[Saying, ...]

    @cached_property
    def compared(self) -> tuple[Saying, ...]:
        return tuple(saying for saying in self.sayings if saying.role in (Role.MESSAGE, Role.LINE))

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        return tuple(saying.key for saying in self.compared)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(saying.name for saying in self.compared)

    @cached_property
    def is_certain(self) -> bool:
        return not any(saying.doubtful for saying in self.sayings)

    @cached_property
    def is_exact(self) -> bool:
        return all(saying.form is Form.EXACT for saying in self.sayings)

    @cached_property
    def expected_texts(self) -> frozenset[str]:
        return frozenset(saying.name for saying in self.sayings if saying.role is Role.EXPECTED)

    @cached_property
    def shown(self) -> tuple[Any, ...]:
        """The values that a draw may have given this turn: those of its messages in order, then any other number."""
        values = [value for saying in self.sayings for _, value in saying.values]
        words = [word for value in values for word in (value if isinstance(value, tuple) else (value,))]
        others = [number for saying in (*self.sayings, *self.unknown[:50]) for number in numbers_in(saying.text)]
        whole = [round(number) for number in others if round(number) not in words]
        return (*words, *whole, *(-round(number) for number in others))[:_MAX_SHOWN]

    @cached_property
    def said_plainly(self) -> frozenset[str]:
        return frozenset(saying.name for saying in self.sayings if saying.form is Form.EXACT and not saying.is_aside)

    @cached_property
    def has_asides(self) -> bool:
        return any(saying.is_aside for saying in self.sayings)

    def matching(self, keys: tuple[Key, ...]) -> tuple[Saying, ...] | None:
        """The compared sayings, if leaving out doubtful ones makes them exactly `keys`."""
        if self.is_certain:
            return self.compared if self.keys == keys else None
        ways: dict[int, tuple[Saying, ...]] = {0: ()}
        for saying in self.compared:
            taken = {
                count + 1: (*way, saying) for count, way in ways.items() if keys[count : count + 1] == (saying.key,)
            }
            ways = ways | taken if saying.doubtful else taken
        return ways.get(len(keys))
