"""A game as it was played, and the faults found in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.dialogue.saying import Role, Saying
from grader.spec.model import CRASH, END, LIMIT

# A message, or one of the spec's EVENTS.
Act = Saying | str


def name_of(act: Act) -> str:
    return act if isinstance(act, str) else act.name


@dataclass
class Moment:
    """What was printed up to one read or the end, and what was typed in answer."""

    printed: str
    ending: str
    # Tells one crash or limit from another.
    detail: str = ""
    typed: str | None = None
    reference: str | None = None


@dataclass(frozen=True, eq=False)
class Fault:
    """A point where the program did not do what was due."""

    moment: int
    # What could rightly have come; the likeliest first.
    due: tuple[Act, ...]
    came: Act
    # The line last typed, and every variable, as they were then.
    typed: str | None
    variables: Mapping[str, Any]
    # The line of the moment's output to point at.
    line: int | None = None
    # Unknown words where the message was due.
    stand_in: str = ""
    detail: str = ""
    # The game went on as if the program had done right.
    repaired: bool = False
    # `due` holds the ends of a range of values.
    is_range: bool = False
    # The secrets that the earlier turns still allowed, when the fault depends on them.
    secrets: tuple[Any, ...] = ()
    # What a rule or a check across games says, in place of the usual explanation.
    expected: str = ""
    explanation: str = ""

    @property
    def due_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(name_of, self.due)))

    @property
    def came_name(self) -> str:
        return name_of(self.came)

    @property
    def has_wrong_values(self) -> bool:
        return isinstance(self.came, Saying) and self.came.name == self.due_names[0]

    def cause(self, is_scripted: bool) -> Hashable:
        """Equal for faults that are one mistake."""
        if self.came in (CRASH, LIMIT):
            return self.came, self.detail
        step = (self.due_names[0], self.came_name)
        if is_scripted and self.has_wrong_values:
            return (*step, self.typed, getattr(self.due[0], "text", ""))
        # What the player typed tells mistakes apart when it is a fixed answer, not when it is a guess.
        if not self.repaired and self.due[0] != END and (is_scripted or (self.typed or "").isalpha()):
            return (*step, self.typed)
        # A script's wrong verdict is wrong for its own input.
        if is_scripted and getattr(self.came, "role", None) in (Role.EXPECTED, Role.FORBIDDEN):
            return (*step, self.typed)
        return step


@dataclass(frozen=True)
class Misworded:
    """A message that was nearly right, or that counts only for wording and was left out."""

    name: str
    expected: str
    printed: str
    moment: int
    line: int | None


@dataclass
class Record:
    moments: list[Moment] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What the scenario expects, and the part of it that the program really said.
    wanted: frozenset[str] = frozenset()
    shown: frozenset[str] = frozenset()
    # The game came to what the scenario is about, if need be with the help of repairs.
    reached_goal: bool = False
    needed_repairs: bool = False
    # Why the reference could not be followed to the end, through no fault of the program.
    undecided: str = ""
    # The expectation that the reference did not meet either; and whether it had any choice in that.
    unmet: str = ""
    was_forced: bool = False
    worded_exactly: set[str] = field(default_factory=set)
    slips: list[Misworded] = field(default_factory=list)
    # Near misses of expected messages that no reference confirmed as due: they may be mere decoration.
    lookalikes: list[Misworded] = field(default_factory=list)
    # For each of the scenario's `across` checks, the values that this game gave.
    values: list[list[Any]] = field(default_factory=list)
    # The player needed the secret and could not work it out; and the secret as the program gave it away.
    wanted_secret: bool = False
    revealed: Any = None
    # The names of the messages that the program said, turn by turn.
    outline: list[tuple[str, ...]] = field(default_factory=list)
    variables: Mapping[str, Any] = field(default_factory=dict)
