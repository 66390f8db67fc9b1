"""The cheapest way to turn what the reference says in a turn into what the program said."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from grader.dialogue.likeness import likeness, misspelt_words
from grader.dialogue.patterns import pattern_for
from grader.dialogue.pieces import Form, Piece, Role, Speech
from grader.dialogue.text import has_letters, numbers_in
from grader.spec.phrases import Phrase, Slot

# Past the first difference, a turn is compared for this many pieces. A flood is told by its start.
_WINDOW = 80
# An edit that costs less than this is at most a matter of wording.
_LEAST_FAULT = 3
_BULLET, _EMOJI = re.compile(r"^[^\w\s]+ (?=\w)"), re.compile(r" [^\w\x00-\x7f]+$")


class Kind(Enum):
    """The edits, each with its cost. An alignment whose edits are all forgivable is a right turn."""

    EXACT = 0.0
    # A line or a mention that only one side has, and need not have.
    FREE = 0.1
    TYPO = 1.0
    REWORDING = 1.5
    # A message that counts only for wording is left out.
    UNWORDED = 2.0
    # Other words stand where the message is due, for the first time.
    NEW_REWORDING = 4.0
    SPACING = 4.5
    WRONG_VALUE = 5.0
    # Other words stand where the message is due, and cannot be taken for it.
    OTHER_WORDS = 5.8
    MISSING = 6.0
    EXTRA = 6.1
    WRONG_MESSAGE = 8.0
    # A read, the end, a crash or a limit, where something else is due; or the reverse.
    WRONG_ENDING = 9.0
    # These two come from a spec's `rules` and `across`, and never from an alignment.
    BROKEN_RULE = 20.0
    ACROSS = 21.0

    def __init__(self, cost: float) -> None:
        self.cost, self.is_forgivable = cost, cost < _LEAST_FAULT


BY_FORM = {Form.EXACT: Kind.EXACT, Form.TYPO: Kind.TYPO, Form.REWORDED: Kind.REWORDING}


class Edit(NamedTuple):
    kind: Kind
    due: Piece | None
    came: Piece | None
    # For a new rewording, the program's line with placeholders for its values.
    phrase: Phrase | None = None

    @property
    def cost(self) -> float:
        """Of edits of one kind, the one that changes fewer words or values is the cheaper."""
        kind, due, came, _ = self
        if kind.is_forgivable or due is None or came is None:
            return kind.cost
        if came.is_unrecognised and due.role is not Role.ENDING:
            # A sentence is a likelier rewording than a row of a board with the same number, or an echo of the input.
            alike = likeness(due.text, came.text) if has_letters(came.text) or not has_letters(due.text) else -0.1
            return kind.cost - alike / 2 - (due.is_prompt == came.is_prompt) / 5 + came.is_echo / 20
        agreeing = sum(value in came.values for value in due.values) if kind is Kind.WRONG_VALUE else 0
        return kind.cost - agreeing / (len(due.values) or 1) / 2


# What an unrecognised line would be, if it stood for a piece that is due. Only a program's other games can tell.
StandIn = Callable[[Piece, Piece], Edit | None]


def right_alignment(said: Speech, heard: Speech, ignore: tuple[str, ...]) -> tuple[Edit, ...] | None:
    """The alignment of the reference's turn and the program's, if nothing in it is wrong."""
    if said.ending != heard.ending:
        return None
    aligner = _Aligner(said, ignore, None)
    edits, dues, cames = aligner.common_start(said.compared, heard.pieces)
    owed = (due for due in dues[:_WINDOW] if not due.is_free)
    if not all(any(aligner.is_right(due, came) for came in cames) for due in owed):
        return None
    edits += aligner.cheapest(dues, cames)
    return tuple(edits) if all(edit.kind.is_forgivable for edit in edits) else None


def align(said: Speech, heard: Speech, ignore: tuple[str, ...], stand_in: StandIn) -> list[Edit]:
    aligner = _Aligner(said, ignore, stand_in)
    edits, dues, cames = aligner.common_start(said.compared, heard.pieces)
    return edits + aligner.cheapest(dues, cames)


@lru_cache(maxsize=8192)
def could_begin(dues: tuple[Piece, ...], heard: Speech, said: Speech, ignore: tuple[str, ...]) -> bool:
    """A right turn of the reference may start with these pieces of `said`."""
    aligner, cames = _Aligner(said, ignore, None), iter(heard.compared)
    free_dues = [due for due in dues if due.is_free]
    for due in (due for due in dues if not due.is_free):
        for came in cames:
            if aligner.is_right(due, came):
                break
            if not (came.is_free or came.role is Role.TEXT or any(aligner.is_right(each, came) for each in free_dues)):
                return False
        else:
            return False
    return True


class _Way(NamedTuple):
    """A way through the rest of both turns: its cost, its first edit, and the positions after that edit."""

    cost: float
    first: Edit | None
    onward: tuple[int, int]


class _Aligner:
    def __init__(self, said: Speech, ignore: tuple[str, ...], stand_in: StandIn | None) -> None:
        self._said, self._ignore, self._stand_in = said, ignore, stand_in

    def is_right(self, due: Piece, came: Piece) -> bool:
        edit = self._paired(due, came)
        return edit is not None and edit.kind.is_forgivable

    def common_start(
        self, dues: Sequence[Piece], cames: Sequence[Piece]
    ) -> tuple[list[Edit], Sequence[Piece], Sequence[Piece]]:
        """The edits as far as both plainly agree, and what is left of each side. Most turns need no more."""
        edits: list[Edit] = []
        paired = passed = 0
        binding = {came.topic for came in cames if not came.is_optional}
        for index, came in enumerate(cames):
            if came.role is Role.UNKNOWN:
                continue
            edit = self._same_topic(dues[paired], came) if paired < len(dues) else None
            if edit is None or not edit.kind.is_forgivable or (came.is_optional and came.topic in binding):
                break
            edits += [Edit(Kind.FREE, None, line) for line in cames[passed:index]]
            edits.append(edit)
            paired, passed = paired + 1, index + 1
        return edits, dues[paired:], cames[passed:]

    def cheapest(self, dues: Sequence[Piece], cames: Sequence[Piece]) -> list[Edit]:
        dues, cames = _shortened(dues), _shortened(cames)
        missing, extra = list(map(self._missing, dues)), list(map(self._extra, cames))
        # For each pair of positions, the cheapest way from there to the end.
        best = {(len(dues), len(cames)): _Way(0, None, (0, 0))}
        for row in range(len(dues), -1, -1):
            for column in range(len(cames) - (row == len(dues)), -1, -1):
                moves = []
                if row < len(dues) and column < len(cames) and (edit := self._paired(dues[row], cames[column])):
                    moves.append((edit, (row + 1, column + 1)))
                if column < len(cames):
                    moves.append((extra[column], (row, column + 1)))
                if row < len(dues):
                    moves.append((missing[row], (row + 1, column)))
                # Of equals the first is taken, so what came wrongly is paired with the first thing that was due.
                ways = [_Way(round(edit.cost + best[onward].cost, 6), edit, onward) for edit, onward in moves]
                best[row, column] = min(ways, key=lambda way: way.cost)
        edits, way = [], best[0, 0]
        while way.first is not None:
            edits.append(way.first)
            way = best[way.onward]
        return edits

    def _missing(self, due: Piece) -> Edit:
        if due.role is Role.WORDING:
            return Edit(Kind.UNWORDED, due, None)
        return Edit(Kind.FREE if due.is_optional else Kind.MISSING, due, None)

    def _extra(self, came: Piece) -> Edit:
        # A literal text may come more often than the reference says it, or in another order.
        is_repeated = came.role is Role.TEXT and any(due.name == came.name for due in self._said.compared)
        is_free = (came.is_free and not self._is_like_a_due_line(came)) or is_repeated
        return Edit(Kind.FREE if is_free else Kind.EXTRA, None, came)

    def _is_like_a_due_line(self, came: Piece) -> bool:
        """Even where a program may print lines of its own, it may not print one row too many."""
        if came.role is not Role.LINE or came.is_prompt or not came.is_unrecognised:
            return False
        dues = {due.topic: due for due in self._said.compared if due.role is Role.LINE}.values()
        return any(numbers_in(due.text) and self._as_lines(due, came) for due in dues)

    def _paired(self, due: Piece, came: Piece) -> Edit | None:
        """The edit by which one stands for the other, if it can."""
        if edit := self._same_topic(due, came):
            return edit
        if Role.ENDING in (due.role, came.role):
            return None if due.is_free or came.is_free else Edit(Kind.WRONG_ENDING, due, came)
        if due.role is Role.WORDING:
            is_its_place = (due.is_prompt and came.is_prompt) or likeness(due.text, came.text)
            return Edit(Kind.REWORDING, due, came) if came.is_unrecognised and is_its_place else None
        if due.is_optional:
            return None
        if came.is_unrecognised and self._stand_in and (edit := self._stand_in(due, came)):
            return edit
        if came.is_optional and came.role is Role.TEXT and likeness(due.text, came.text):
            return Edit(Kind.OTHER_WORDS, due, came)
        return None if came.is_free else Edit(Kind.WRONG_MESSAGE, due, came)

    def _same_topic(self, due: Piece, came: Piece) -> Edit | None:
        kind = self._as_lines(due, came) if due.role is Role.LINE and came.is_unrecognised else _as_messages(due, came)
        if kind is None:
            return None
        if kind.is_forgivable and due.layout and came.layout and not _has_same_layout(due, came, kind):
            kind = Kind.SPACING
        return Edit(kind, due, came)

    def _as_lines(self, due: Piece, came: Piece) -> Kind | None:
        if due.text == came.text:
            return Kind.EXACT
        assert due.phrase is not None
        pattern = pattern_for(due.phrase, self._ignore)
        kind, found = Kind.EXACT, pattern.regex.search(came.text)
        rest = came.text.replace(found[0], "", 1) if found else ""
        if not found or re.search(r"\w" if "punctuation" in self._ignore else r"\S", rest):
            loose = pattern.with_typos(came.text)
            kind, found = Kind.TYPO, loose.search(came.text) if loose else None
            if not found or re.search(r"\w", came.text.replace(found[0], "", 1)):
                return None
        own = pattern.regex.search(due.text)
        return kind if pattern.values(found) == (pattern.values(own) if own else due.values) else Kind.WRONG_VALUE


def _as_messages(due: Piece, came: Piece) -> Kind | None:
    if due.topic != came.topic or due.role is not came.role:
        return None
    if due.values != came.values and due.role is not Role.WORDING and not _is_only_decorated(due, came):
        if came.form is not Form.REWORDED and len(due.values) == len(came.values) and _has_typos_in_values(due, came):
            return Kind.TYPO
        return None if due.is_optional else Kind.WRONG_VALUE
    # A word that runs into a verdict may turn it around. One before a question or a value cannot, if that is exact.
    is_harmless = came.form is Form.EXACT and (due.values or due.is_prompt)
    if came.lead and not (due.lead or is_harmless):
        return Kind.REWORDING
    return BY_FORM[came.form]


def _has_typos_in_values(due: Piece, came: Piece) -> bool:
    pairs = zip(due.values, came.values, strict=True)
    differing = ((name, value, other) for (name, value), (_, other) in pairs if value != other)
    return all(
        isinstance(value, str) and _is_typo_of(value, str(other), name in due.worded, due.role)
        for name, value, other in differing
    )


def _is_typo_of(value: str, other: str, is_worded: bool, role: Role) -> bool:
    if value.isdecimal() or not is_worded:
        return role is Role.TEXT and other == f"{value}.0"
    # A single word may only have other capitals: with another letter it may be another of the reference's values.
    return bool(misspelt_words(value, other)) if " " in value else value.casefold() == other.casefold()


def _is_only_decorated(due: Piece, came: Piece) -> bool:
    """A text at either end of a message takes in the rest of its line, and so a bullet before or an emoji after."""
    parts = came.phrase.parts if came.phrase else ()
    if len(parts) < 2:
        return False
    values = dict(came.values)
    for part, decoration in ((parts[0], _BULLET), (parts[-1], _EMOJI)):
        if isinstance(part, Slot) and part.kind == "text" and part.name in values:
            values[part.name] = decoration.sub("", values[part.name])
    return tuple(values.items()) == due.values


def _has_same_layout(due: Piece, came: Piece, kind: Kind) -> bool:
    assert due.layout and came.layout
    (blank, line), (other_blank, other) = due.layout, came.layout
    # With other words, only the space before them can be compared.
    spaces = r"\s+" if kind is Kind.EXACT else r"^\s+"
    return (
        blank == other_blank
        and re.findall(spaces, line) == re.findall(spaces, other)
        and (line.startswith(" ") == other.startswith(" "))
    )


def _shortened(pieces: Sequence[Piece]) -> Sequence[Piece]:
    if len(pieces) > _WINDOW:
        pieces = [piece for piece in pieces if piece.role is not Role.UNKNOWN]
    return pieces if len(pieces) <= _WINDOW else [*pieces[: _WINDOW - 1], pieces[-1]]
