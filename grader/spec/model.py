"""A spec as typed, frozen data. The loader and the JSON Schema are both derived from these classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Literal, NewType

from grader.spec.code import Code
from grader.spec.expressions import Expression, Template, Value, names_within
from grader.spec.options import Check, Graded, LatePolicy, Limits, Mending, Program
from grader.spec.phrases import Phrase

FORMAT = 1
MAX_GAMES = 1000

# What the player supplies to every expression.
BUILT_IN = ("typed", "turn", "game", "round", "luck", "said")
FROM_SECRET = ("candidate", "candidates")

# Marks a field that the loader fills in: it is no key of the YAML file.
DERIVED = {"derived": True}

# A whole number that may be negative. Every other number of a spec is an amount.
Signed = NewType("Signed", int)

# What a program can do in place of a message, for `due` and `came`.
END, READ, NOTHING, CRASH, LIMIT, ACROSS = EVENTS = ("END", "READ", "NOTHING", "CRASH", "LIMIT", "ACROSS")
# How a turn ends under `calls`: the program waits for the next line of Python.
READY = "READY"
# For `exit`, in place of a number.
AS_THE_REFERENCE = "reference"
Layout = Literal["free", "exact"]


@dataclass(frozen=True, kw_only=True)
class Message:
    """Something the program says. Plain text is short for `text`."""

    text: str
    also: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    regex: bool = False
    wording_only: bool = False

    def __post_init__(self) -> None:
        own, *others = ({slot.name for slot in phrase.slots} for phrase in self.phrases)
        if not all(own <= names for names in others):
            raise ValueError("each text under `also` must have all the placeholders of `text`. Add the missing ones.")

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        parse = Phrase.from_regex if self.regex else Phrase.from_template
        return tuple(parse(text) for text in (self.text, *self.also))


@dataclass(frozen=True, kw_only=True)
class Expected:
    """A message's name or literal text; or a regular expression. Plain text is short for `text`."""

    text: Template | None = None
    regex: str = ""

    def __post_init__(self) -> None:
        if bool(self.text and self.text.source.strip()) == bool(self.regex):
            raise ValueError("give the text to look for, or `regex:` and a pattern.")
        if self.regex:
            Phrase.from_regex(self.regex)

    @property
    def source(self) -> str:
        return self.text.source if self.text else self.regex

    def name(self, variables: Mapping[str, object]) -> str:
        return self.text.text(variables) if self.text else self.regex


@dataclass(frozen=True, kw_only=True)
class Call:
    """A line of Python, and what it must give if that is not left to the reference. Plain text is short for `call`."""

    call: Code
    gives: Code | None = None


@dataclass(frozen=True, kw_only=True)
class Written:
    """A file that the program writes, and its text if that is not left to the reference. Short for `file`."""

    file: Template
    text: Template | None = None


@dataclass(frozen=True, kw_only=True)
class Rule:
    """What must be true whenever a message is said. It needs no reference."""

    at: tuple[str, ...]
    require: Expression
    due: str | None = None
    expected: Template | None = None


@dataclass(frozen=True, kw_only=True)
class Step:
    """A pattern of faults: what was typed, what was due, and what came instead."""

    typed: tuple[str, ...] = ()
    due: tuple[str, ...] = ()
    came: tuple[str, ...] = ()
    when: Expression | None = None
    hint: str = ""


@dataclass(frozen=True, kw_only=True)
class Across:
    """What must be true of a value over all the games of a scenario."""

    value: Expression
    at: tuple[str, ...] = ()
    name: str = "the value"
    varies: bool = False
    renews: bool = False
    repeats: bool = False
    always: bool = False
    sometimes: bool = False
    covers: tuple[Signed, ...] = ()
    rate: float | None = None
    # The demand holds only for a program that draws random numbers, and whose values differ from game to game.
    if_random: bool = False
    hint: str = ""

    def __post_init__(self) -> None:
        demands = (
            self.varies,
            self.renews,
            self.repeats,
            self.always,
            self.sometimes,
            self.covers,
            self.rate is not None,
        )
        if sum(map(bool, demands)) != 1:
            raise ValueError(
                "give exactly one of `varies`, `renews`, `repeats`, `always`, `sometimes`, `covers` and `rate`."
            )
        if self.covers and not (len(self.covers) == 2 and self.covers[0] < self.covers[1]):
            raise ValueError("`covers` takes the lowest and the highest value, such as [1, 100].")
        if self.rate is not None and self.rate > 1:
            raise ValueError("`rate` is a share from 0 to 1: write 90 % as 0.9.")


@dataclass(frozen=True, kw_only=True)
class Scenario(Graded):
    """One or more games, graded as one item."""

    input: tuple[Template, ...] | None = None
    replies: Mapping[str, tuple[Template, ...]] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    args: tuple[Template, ...] = ()
    files: Mapping[str, Template] = field(default_factory=dict)
    writes: tuple[Written, ...] = ()
    exit: Template | None = None
    layout: Layout | None = None
    partial: bool = False
    each: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    repeat: int = 1
    until: Expression | None = None
    after: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    expect: tuple[Expected, ...] = ()
    never: tuple[Expected, ...] = ()
    reach: Expression | None = None
    across: tuple[Across, ...] = ()
    about: tuple[Step, ...] = ()
    explains: tuple[Step, ...] = ()
    once_is_enough: bool = False
    follow_reference: bool = True
    # Set in a student's kit, for a scenario that only the full grader plays.
    unchecked: bool = False

    @property
    def has_own_checks(self) -> bool:
        """It checks something even without a reference."""
        # `never` holds only after the first input.
        has_values = any(call.gives for call in self.calls) or any(written.text for written in self.writes)
        has_status = self.exit is not None and self.exit.source != AS_THE_REFERENCE
        return bool(self.expect or self.across or (self.never and self.input != ()) or has_values or has_status)

    @property
    def has_own_games(self) -> bool:
        """It says how its games are played, so it does not share those of `answers` and `scripts`."""
        plays = (
            self.replies,
            self.calls,
            self.args,
            self.files,
            self.each,
            self.until,
            self.reach,
            self.across,
            self.repeat > 1,
        )
        return self.input is not None or any(plays)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(names_within(self))

    @property
    def expressions(self) -> tuple[Expression | Template, ...]:
        """Those that are worked out in its own games."""
        found = (
            *(self.input or ()),
            *(reply for replies in self.replies.values() for reply in replies),
            *(self.until, self.reach),
            *(across.value for across in self.across),
            *(step.when for step in (*self.about, *self.explains)),
        )
        return tuple(filter(None, found))

    def __post_init__(self) -> None:
        if self.input is not None and self.replies:
            raise ValueError("a scenario has either `input` or `replies`. Remove one.")
        games = self.repeat * prod(len(values) for values in self.each.values())
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"`each` and `repeat` make {games:,} games. A scenario plays from 1 to {MAX_GAMES:,}.")


@dataclass(frozen=True, kw_only=True)
class SharedScript:
    """A fixed game, shared by the scenarios that do not say how to play."""

    input: tuple[Template, ...] = ()
    args: tuple[Template, ...] = ()
    files: Mapping[str, Template] = field(default_factory=dict)
    writes: tuple[Written, ...] = ()
    repeat: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.repeat <= MAX_GAMES:
            raise ValueError(f"repeat: give a number from 1 to {MAX_GAMES:,}.")

    @cached_property
    def scenario(self) -> Scenario:
        """It is no item, and has no title."""
        return Scenario(
            title="", input=self.input, args=self.args, files=self.files, writes=self.writes, repeat=self.repeat
        )


@dataclass(frozen=True, kw_only=True)
class Wording(Graded):
    """The item that pays for exact wording. With it, a near miss counts as its message everywhere else."""

    title: str = "Prints the required messages exactly"
    id: str = "wording"
    # Set in a student's kit, when the item is not visible.
    unchecked: bool = False


@dataclass(frozen=True, kw_only=True)
class Reference:
    """The instructor's solution, with the files beside it that it may import or read."""

    name: str
    source: str
    files: Mapping[str, bytes]


@dataclass(frozen=True, kw_only=True)
class Recorded:
    """What a student's kit has in place of the reference."""

    # The recording, beside the spec.
    file: str
    # Of the words that it prints, those that the reference's source spells out.
    words: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Spec:
    """An assignment: the program to run, the games to play, and what each is worth."""

    program: Program
    title: str = ""
    format: int = FORMAT
    extends: str | None = None
    reference: str | None = None
    readings: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    secret: str | None = None
    messages: Mapping[str, Message] = field(default_factory=dict)
    ignore: tuple[Literal["case", "punctuation"], ...] = ()
    other_lines: Literal["ignore", "compare", "free"] = "ignore"
    replies: Mapping[str, tuple[Template, ...]] = field(default_factory=dict)
    answers: Mapping[str, tuple[Template, ...]] = field(default_factory=dict)
    games: int = 60
    scripts: tuple[SharedScript, ...] = ()
    layout: Layout = "free"
    remember: Mapping[str, Mapping[str, Template]] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    wording: Wording | None = None
    checks: tuple[Check, ...] = ()
    limits: Limits = field(default_factory=Limits)
    mend: Mending = field(default_factory=Mending)
    late: LatePolicy | None = None
    max_submissions: int | None = None
    # Set in a student's kit: the spec had a reference, which was left out.
    provisional: bool = False
    recording: Recorded | None = None

    path: Path = field(default=Path(), metadata=DERIVED)
    solution: Reference | None = field(default=None, metadata=DERIVED)
    # The contents of `program.files`, by the name that they have beside the program.
    course_files: Mapping[str, bytes] = field(default_factory=dict, metadata=DERIVED)
    # Every file that the spec was read from: students' programs must not see these.
    sources: tuple[Path, ...] = field(default=(), metadata=DERIVED)
    # Changes whenever any of those files does.
    fingerprint: str = field(default="", metadata=DERIVED)

    @property
    def items(self) -> tuple[Graded, ...]:
        """The score sheet, in order."""
        return (*self.scenarios, *([self.wording] if self.wording else []), *self.checks)

    @property
    def has_reference(self) -> bool:
        """The reference itself, or a recording of it."""
        return bool(self.solution or self.recording)

    @cached_property
    def questions(self) -> frozenset[str]:
        """The messages that some scenario answers."""
        return frozenset([*self.replies, *self.answers, *(name for each in self.scenarios for name in each.replies)])

    @cached_property
    def variables(self) -> frozenset[str]:
        """The names that the spec itself gives to expressions."""
        placeholders = (slot.name for message in self.messages.values() for slot in message.phrases[0].slots)
        remembered = (name for values in self.remember.values() for name in values)
        return frozenset([*BUILT_IN, *(FROM_SECRET if self.secret else ()), *placeholders, *remembered])

    @cached_property
    def reference_variables(self) -> tuple[str, ...]:
        """The variables of the reference that the player looks at: its secret, and any other name that is used."""
        shared = [reply for replies in (*self.replies.values(), *self.answers.values()) for reply in replies]
        shared += [line for script in self.scripts for line in script.input]
        used = {name for each in (*shared, *(e for s in self.scenarios for e in s.expressions)) for name in each.names}
        used -= self.variables | {name for scenario in self.scenarios for name in scenario.each}
        return tuple(sorted(used | ({self.secret} if self.secret else set())))

    def names_used_in(self, scenario: Scenario) -> frozenset[str]:
        """All that its games depend on, besides the program. Chance in the answers counts as `luck`."""
        picks_answers = self.answers.keys() - self.replies.keys() - scenario.replies.keys()
        return self._shared_names | scenario.names | ({"luck"} if picks_answers else set())

    @cached_property
    def _shared_names(self) -> frozenset[str]:
        return frozenset(names_within((self.replies, self.remember, self.rules)))

    def shares_games(self, scenario: Scenario) -> bool:
        return bool(self.answers or self.scripts) and not scenario.has_own_games

    @cached_property
    def rules_at(self) -> Mapping[str, tuple[Rule, ...]]:
        return {name: tuple(rule for rule in self.rules if name in rule.at) for name in self.messages}

    @property
    def max_score(self) -> float:
        return round(sum(item.points for item in self.items), 2)
