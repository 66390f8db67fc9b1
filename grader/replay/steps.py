"""What the reference's process is given, and what it reports each time that it comes to a halt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

# The ending of a run in which a loop has drawn in vain. It could only say what other runs say.
NOTHING_NEW = "NOTHING NEW"


class Solution(NamedTuple):
    """The reference, and what the spec says of it."""

    # Its path as the instructor knows it, for messages. `files` has it under its bare name.
    path: str
    files: Mapping[str, bytes]
    call: str | None
    readings: Mapping[str, Sequence[Any]]
    variables: tuple[str, ...]


class Start(NamedTuple):
    """What one game has besides the reference's own files."""

    args: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    writes: tuple[str, ...] = ()
    calls: bool = False


class Table(Mapping[Any, Any]):
    """A dictionary of the reference's, as it was at one stop."""

    def __init__(self, pairs: tuple[tuple[Any, Any], ...]) -> None:
        self._entries = dict(pairs)

    def __getitem__(self, key: Any) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


class Choice(NamedTuple):
    """What the reference does next depends on a draw. It is answered with an index into `options`."""

    # What the reference would see, as numbers, truth values or text.
    options: Sequence[Any]
    # The whole lines that this turn has printed so far.
    printed: str
    # The line of the reference that is about to print the option as it stands, or 0.
    printing_line: int
    # A loop is drawing again, as when a secret is redrawn until its digits differ.
    is_retry: bool
    # What the turn had printed when that loop was last in the same state, if it has been.
    same_state_after: str | None = None


class Stop(NamedTuple):
    """The reference has printed a turn. Unless it has ended, it is answered with a line."""

    printed: str
    # READ, READY or END, as in the spec's model; or NOTHING_NEW.
    ending: str
    # For each variable that the spec uses, the values that it may hold.
    variables: Mapping[str, Sequence[Any]]
    # The first line of each block of the reference that ran in this turn.
    branches: frozenset[int]
    # A draw has been made in this game whose result was not printed as it stands.
    hides_draw: bool
    # What the last call came to, as plain data; the texts of the files asked for; and the exit status.
    outcome: Any = None
    written: Mapping[str, str | None] = {}
    status: int | None = None


class Refusal(NamedTuple):
    """The reference crashed, or does what cannot be followed."""

    message: str


_REPORTS = (Choice, Stop, Refusal)


def packed(report: Choice | Stop | Refusal) -> tuple[Any, ...]:
    """A plain tuple is pickled several times as fast as a named one, whose class has to be looked up."""
    return _REPORTS.index(type(report)), tuple(report)


def unpacked(data: tuple[Any, ...]) -> Choice | Stop | Refusal:
    kind, fields = data
    report: Choice | Stop | Refusal = _REPORTS[kind]._make(fields)
    return report


class Unsupported(BaseException):
    """The reference does what cannot be followed. It is no Exception, so the reference does not catch it."""


class OutOfSteps(Exception):
    """The search is undecided: its budget is spent, or it has left a recording."""
