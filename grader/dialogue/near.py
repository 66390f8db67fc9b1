"""Finds a message that is printed nearly right, by aligning its words with the program's."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from grader.dialogue.patterns import Values, slot_pattern, slot_value
from grader.dialogue.text import plain
from grader.spec.phrases import Phrase, Slot

# From this share of a message's words on, a line is that message when it is due.
RECOGNISABLE = 0.55
_SAME_WORD = 0.6
_MAX_WORDS = 300
_WORD = r"(?P<number>(?:(?<!\w)-)?\d{1,50}(?:\.\d{1,50})?(?!\w))|\w+(?:'\w+)*"
_NEGATIONS = frozenset(
    "no not never none nothing cannot cant dont doesnt didnt isnt wasnt arent wont couldnt wouldnt havent".split()  # noqa: SIM905
)
_OPPOSITES = [
    (frozenset(one.split()), frozenset(other.split()))
    for one, other in [
        ("win wins won winner", "lose loses lost loser"),
        (
            "high higher above more greater big bigger large larger up max",
            "low lower below less small smaller down min",
        ),
        ("right correct true yes good", "wrong false bad"),
        ("even", "odd"),
        ("hot warm", "cold cool"),
        ("easy", "hard difficult"),
        ("positive", "negative"),
    ]
]


@dataclass(frozen=True)
class NearMiss:
    start: int
    end: int
    likeness: float
    values: Values


class Aligner:
    """One phrase, as words."""

    def __init__(self, phrase: Phrase) -> None:
        parts: list[str | Slot] = []
        for part in phrase.parts:
            parts += [part] if isinstance(part, Slot) else [_fold(word[0]) for word in re.finditer(_WORD, plain(part))]
        self.parts = tuple(parts)
        self.words = frozenset(part for part in parts if isinstance(part, str))
        choices = [
            f"(?P<slot_{slot.name}>(?<!\\w){slot_pattern(slot)}(?!\\w))" for slot in phrase.slots if slot.choices
        ]
        self._tokens = re.compile("|".join([*choices, _WORD]), re.IGNORECASE)

    def find(self, text: str) -> NearMiss | None:
        found = [token for token, _ in zip(self._tokens.finditer(text), range(_MAX_WORDS), strict=False)]
        aligned = _align(self.parts, tuple(map(self._symbol, found)))
        if aligned is None:
            return None
        likeness, first, last, filled = aligned
        values = tuple((slot.name, slot_value(slot, found[index][0])) for slot, index in filled)
        return NearMiss(found[first].start(), found[last].end(), likeness, values)

    def _symbol(self, token: re.Match[str]) -> str:
        """What the alignment sees: lines that differ only in their values share one result."""
        if token.lastgroup == "number":
            return token[0] if token[0] in self.words else "0"
        return f"<{token.lastgroup}>" if token.lastgroup else _fold(token[0])

    def could_be_in(self, words: frozenset[str]) -> bool:
        """A quick test that rules out most lines."""
        present = sum(_weight(own) for own in self.words if any(_likeness(own, word) for word in words))
        return present >= 0.35 * sum(map(_weight, self.words))


def words_of(text: str) -> frozenset[str]:
    return frozenset(map(_fold, re.findall(r"[^\W\d][\w']*", text)[:_MAX_WORDS]))


def _fold(word: str) -> str:
    return word.casefold().replace("'", "")


def _is_number(word: str) -> bool:
    return word.lstrip("-").replace(".", "").isdecimal()


def _weight(part: str | Slot) -> float:
    return 4 if isinstance(part, Slot) else min(len(part), 6) + 1


@lru_cache(maxsize=50_000)
def _likeness(word: str, other: str) -> float:
    if word == other:
        return 1
    if _is_number(word) or _is_number(other) or abs(len(word) - len(other)) > 4:
        return 0
    if 2 * sum(map(other.__contains__, word)) < _SAME_WORD * (len(word) + len(other)):
        return 0  # Too few letters in common, which is far quicker to see.
    ratio = SequenceMatcher(None, word, other).ratio()
    return ratio if ratio >= _SAME_WORD else 0


def _replacing(part: str | Slot, word: str) -> float | None:
    """The cost of `word` standing for `part`, or None where it cannot."""
    if isinstance(part, str):
        return None if _is_number(part) and part != word else _weight(part) * (1 - _likeness(part, word))
    if part.choices:
        return 0 if word == f"<slot_{part.name}>" else None
    return 0 if part.kind in ("word", "text") or _is_number(word) else None


_Path = tuple[float, int, int, tuple[tuple[Slot, int], ...]]


@lru_cache(maxsize=20_000)
def _align(parts: tuple[str | Slot, ...], words: tuple[str, ...]) -> _Path | None:
    """The stretch of `words` most like `parts`: its likeness, first and last index, and where the slots are."""
    if not parts or not words:
        return None
    impossible: _Path = (float("inf"), 0, 0, ())
    row: list[_Path] = [(0, -1, -1, ())] * (len(words) + 1)
    for part in parts:
        dropping = float("inf") if isinstance(part, Slot) or _is_number(part) else _weight(part)
        above, row = row, [(row[0][0] + dropping, *row[0][1:])]
        for index, word in enumerate(words):
            cost, first, _, filled = above[index]
            step, paired = _replacing(part, word), impossible
            if step is not None:
                filled += ((part, index),) if isinstance(part, Slot) else ()
                paired = (cost + step, index if first < 0 else first, index, filled)
            dropped = (above[index + 1][0] + dropping, *above[index + 1][1:])
            added = (row[index][0] + 0.6 * _weight(word), *row[index][1:])
            row.append(min(dropped, paired, added, key=lambda path: path[0]))
    cost, first, last, filled = min(row, key=lambda path: path[0])
    likeness = 1 - cost / sum(map(_weight, parts))
    own = {part for part in parts if isinstance(part, str)}
    if likeness < RECOGNISABLE or _changes_meaning(own, words, first, last):
        return None
    return likeness, first, last, filled


def _changes_meaning(own: set[str], words: tuple[str, ...], first: int, last: int) -> bool:
    # A word just outside the stretch can turn it around too: "not too easy", "you have lost".
    inside, around = set(words[first : last + 1]), set(words[max(first - 1, 0) : last + 2])
    if bool(own & _NEGATIONS) != bool((inside | set(words[max(first - 1, 0) : first])) & _NEGATIONS):
        return True
    dropped, added = own - inside, around - own
    if any(
        prefix + one == other or prefix + other == one
        for one in dropped
        for other in added
        for prefix in ("in", "un", "im", "dis", "non")
    ):
        return True
    return any((dropped & one and added & other) or (dropped & other and added & one) for one, other in _OPPOSITES)
