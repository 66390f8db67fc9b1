"""Where a message that was nearly right differs from the required one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.grading.result import Slip
from grader.report.text import LONGEST_LINE, inert, one_line, spelled

_WORD_OR_MARK = re.compile(r"\w+|.", re.DOTALL)
_NAMES = {" ": "a space", ",": "a comma", "'": "an apostrophe", "’": "an apostrophe", '"': "a quotation mark"}


@dataclass(frozen=True)
class Piece:
    """A stretch of both texts."""

    expected: str
    printed: str

    @property
    def differs(self) -> bool:
        return self.expected != self.printed


def compare(slip: Slip, space: str = "·") -> list[Piece]:
    """The two texts aligned and ready to show. Where they differ, `space` stands for a space."""
    pieces = []
    for words in _by_word(slip):
        letters = list(_align(words.expected, words.printed))
        # Different words that happen to share some letters read better as one difference.
        is_typo = sum(len(piece.printed) for piece in letters if not piece.differs) > len(words.expected) / 2
        for piece in letters if is_typo else [words]:
            texts = (piece.expected, piece.printed)
            pieces.append(Piece(*(_visible(text, space) if piece.differs else one_line(text) for text in texts)))
    if _is_cut(slip):
        pieces.append(Piece(" ...", " ..."))
    return pieces


def describe(slip: Slip) -> str:
    """The difference in words, where it is simple enough to say."""
    differences = [piece for piece in _by_word(slip) if piece.differs]
    if len(differences) != 1 or _is_cut(slip):
        only_case = slip.expected != slip.printed and slip.expected.lower() == slip.printed.lower()
        return "check the capital letters" if only_case else ""
    wanted, found = _named(differences[0].expected), _named(differences[0].printed)
    if wanted and found:
        return f"{found} should be {wanted}" if wanted != found else ""
    return f"{wanted} is missing" if wanted else f"{found} is extra"


def _is_cut(slip: Slip) -> bool:
    return max(len(slip.expected), len(slip.printed)) > LONGEST_LINE


def _by_word(slip: Slip) -> Iterator[Piece]:
    return _align(*(_WORD_OR_MARK.findall(text[:LONGEST_LINE]) for text in (slip.expected, slip.printed)))


def _align(expected: Sequence[str], printed: Sequence[str]) -> Iterator[Piece]:
    from difflib import SequenceMatcher

    for _, start, end, their_start, their_end in SequenceMatcher(None, expected, printed, False).get_opcodes():
        yield Piece("".join(expected[start:end]), "".join(printed[their_start:their_end]))


def _named(text: str) -> str:
    return _NAMES.get(text) or (f'"{_visible(text.strip(" ") or text, " ")}"' if text else "")


def _visible(text: str, space: str) -> str:
    shown = (spelled(character) if _is_blank(character) else inert(character) for character in text)
    return "".join(shown).replace(" ", space)


def _is_blank(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) == "Cf"
