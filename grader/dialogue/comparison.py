"""The edits between two turns, and what follows from them. A class says the same turns again and again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from grader.dialogue.alignment import Edit, Kind, right_alignment
from grader.dialogue.pieces import Form, Piece, Role, Speech
from grader.dialogue.text import shape

# Edits that are no difference at all.
HARMLESS = (Kind.EXACT, Kind.FREE)


class Comparison:
    def __init__(self, edits: Iterable[Edit]) -> None:
        self.edits = edits = tuple(edits)
        self.dues = tuple(edit.due for edit in edits if edit.due)
        self.came = tuple(edit.came for edit in edits if edit.came)
        # All that was due came exactly, and anything else is free.
        self.is_exact = all(edit.came and edit.kind in HARMLESS for edit in edits)
        self.steps = frozenset(("due", due.topic) for due in self.dues)
        # What the program said, and what was due where the program left it out.
        self.understood = tuple(
            _as_understood(edit) for edit in edits if edit.due and (edit.came or not edit.due.is_optional)
        )
        self.has_avoidable_slip = not self.is_exact and any(map(_is_avoidable, edits))
        self.chatter = _chatter(edits)
        self.said_plainly = frozenset(came.topic for kind, _, came, _ in edits if came and _is_said_plainly(kind, came))
        self.own_words = tuple(filter(_is_in_own_words, self.came))


@lru_cache(maxsize=8192)
def compare_if_right(said: Speech, heard: Speech, ignore: tuple[str, ...]) -> Comparison | None:
    """The reference's turn and the program's, if nothing in their alignment is wrong."""
    edits = right_alignment(said, heard, ignore)
    return None if edits is None else Comparison(edits)


@lru_cache(maxsize=1024)
def taken_as_right(speech: Speech) -> Comparison:
    """A turn that there is nothing to compare with."""
    return Comparison(Edit(Kind.EXACT, piece, piece) for piece in speech.compared)


def _is_in_own_words(piece: Piece) -> bool:
    """Another dialect might understand it in another way."""
    return piece.form is Form.REWORDED or piece.is_unrecognised or piece.is_in_a_sentence


def _as_understood(edit: Edit) -> Piece:
    kind, due, came, _ = edit
    assert due is not None
    if came is None or came.topic != due.topic:
        return due
    # A typo or an emoji is no part of a text that was accepted.
    has_other_texts = kind.is_forgivable and came.role is not Role.WORDING and came.values != due.values
    return replace(came, values=due.values) if has_other_texts else came


def _is_avoidable(edit: Edit) -> bool:
    """Another run of the reference may do without this wording, or have the very value that is taken for a typo."""
    kind, due, came, _ = edit
    return kind is Kind.UNWORDED or bool(kind is Kind.TYPO and due and came and due.values != came.values)


def _chatter(edits: Sequence[Edit]) -> frozenset[str]:
    """The shapes of the lines that came where nothing was due, in a turn that lacked nothing."""
    extra = [came for _, due, came, _ in edits if due is None and came and came.role is Role.UNKNOWN]
    if extra and all(edit.came and edit.kind.is_forgivable for edit in edits):
        return frozenset(shape(line.text) for line in extra)
    return frozenset()


def _is_said_plainly(kind: Kind, came: Piece) -> bool:
    return kind is Kind.EXACT and came.form is Form.EXACT and not came.has_neighbours
