"""What one turn says, in the spec's terms."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache

from grader.dialogue.patterns import Values
from grader.dialogue.text import has_letters
from grader.spec.model import READ
from grader.spec.phrases import Phrase


class Role(Enum):
    """What a piece is."""

    MESSAGE = "a declared message"
    WORDING = "a declared message that counts only for wording"
    TEXT = "a literal text that some scenario expects"
    FORBIDDEN = "a literal text under `never`"
    LINE = "any other line, where every line is compared"
    UNKNOWN = "any other line, where such lines are free"
    RESULT = "what a call gives, a written file, or the exit status"
    ENDING = "how the turn ends"


_MESSAGES, _OTHER_LINES, _FREE = (Role.MESSAGE, Role.WORDING), (Role.UNKNOWN, Role.LINE), (Role.UNKNOWN, Role.WORDING)


class Form(Enum):
    """How a piece is worded."""

    EXACT = "exact"
    TYPO = "other capitals, punctuation or letters within a word"
    REWORDED = "a phrase that the program has used for this message before"


@dataclass(eq=False)
class Piece:
    """One thing that a turn says, and where it stands in the turn. Games share it, so it is never changed."""

    role: Role
    # The same for all pieces that differ only in their values: a message's name, or a text with … for each value.
    topic: str
    text: str = ""
    values: Values = ()
    # What `expect`, `never` and `replies` call it.
    name: str = ""
    # Its words and placeholders.
    phrase: Phrase | None = None
    form: Form = Form.EXACT
    line: int = 0
    start: int = 0
    # It counts if the other side has it too, and is nothing otherwise.
    is_optional: bool = False
    # Its line has other words too; and they are in its sentence.
    has_neighbours: bool = False
    is_in_a_sentence: bool = False
    # The words that run into it from the left: "Not" in "Not Too easy!".
    lead: str = ""
    # The placeholders whose values are the reference's own words, and so can have a typo.
    worded: tuple[str, ...] = ()
    # The words of a literal text that the reference got from its input, so that no other words can stand for them.
    data: tuple[str, ...] = ()
    # An unrecognised line that repeats what was just typed.
    is_echo: bool = False
    # It is on the last line before a read.
    is_prompt: bool = False
    # Under `layout: exact`: the blank lines before it, and its line with every space.
    layout: tuple[int, str] | None = None

    def __post_init__(self) -> None:
        role = self.role
        self.is_message = role in _MESSAGES
        self.is_unrecognised = role in _OTHER_LINES and self.form is not Form.REWORDED
        # Nothing is wrong if the other side lacks it.
        self.is_free = self.is_optional or role in _FREE

    @property
    def label(self) -> str:
        """Its name if a spec gives it one, and otherwise its topic."""
        return self.name or self.topic

    @property
    def wording(self) -> str:
        """Its words, with … for its values."""
        return self.phrase.filled({}) if self.phrase and not self.phrase.is_regex else self.text

    @cached_property
    def as_optional(self) -> "Piece":
        return replace(self, is_optional=True)


@dataclass(eq=False)
class Speech:
    """One turn of output, recognised. The last piece is its ending. Like a piece, it is never changed."""

    lines: tuple[str, ...]
    pieces: tuple[Piece, ...]
    forbidden: tuple[Piece, ...] = ()

    def __post_init__(self) -> None:
        self.ending = self.pieces[-1].topic
        self.compared = tuple(piece for piece in self.pieces if piece.role is not Role.UNKNOWN)

    def with_pieces(self, pieces: Iterable[Piece]) -> "Speech":
        """The same pieces give the same speech, so what is known of it is found again."""
        pieces = tuple(pieces)
        return self if pieces == self.pieces else _with_pieces(self, pieces)

    @cached_property
    def is_unambiguous(self) -> bool:
        """It is whole messages in the spec's words and nothing else, so every dialect reads it alike."""
        return all(
            piece.is_message
            and piece.form is Form.EXACT
            and not (piece.has_neighbours or piece.is_in_a_sentence or self.is_listed(piece))
            for piece in self.pieces[:-1]
        )

    def is_listed(self, piece: Piece) -> bool:
        """A fixed message stands after a bullet or the like."""
        return not piece.values and not self.lines[piece.line].startswith(piece.text)

    @cached_property
    def prompt(self) -> tuple[Piece, ...]:
        """What is recognised in the last line before a read, unless it is in the program's own words."""
        return tuple(piece for piece in self.compared if piece.is_prompt and piece.form is not Form.REWORDED)

    @cached_property
    def clues(self) -> str:
        """The text in which it may show a draw, the likeliest places first."""
        return " ".join([*(piece.text for piece in self.compared if piece.values), *self.lines[:500]])

    @cached_property
    def owed_count(self) -> int:
        """How many of its pieces the other side must say too, not counting the ending."""
        return sum(not piece.is_free for piece in self.compared[:-1])

    @cached_property
    def examples(self) -> tuple[Piece, ...]:
        """The messages that stand amid the program's own sentences, or after its colon, ahead of a question."""
        unknown = (piece for piece in self.pieces if piece.role is Role.UNKNOWN)
        own = [piece for piece in unknown if has_letters(piece.text) and not piece.is_prompt]
        if not own or self.ending != READ:
            return ()
        end = len(self.lines) if own[-1].text.endswith(":") else own[-1].line
        return tuple(piece for piece in self.compared[:-1] if own[0].line < piece.line < end and not piece.is_prompt)


@lru_cache(maxsize=4096)
def _with_pieces(speech: Speech, pieces: tuple[Piece, ...]) -> Speech:
    return replace(speech, pieces=pieces)


def ending_of(name: str, line: int = 0) -> Piece:
    return Piece(Role.ENDING, name, name=name, line=line)
