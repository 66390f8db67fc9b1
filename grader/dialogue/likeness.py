"""The judge's one measure of how alike two texts are: the share of their words that they have in common."""

import re
from functools import lru_cache

# Below this, two texts share no more than any two sentences do, and count as not alike at all.
_BY_CHANCE = 0.45
_MAX_WORDS = 60
# These scripts put no spaces between words, so each character counts as one.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# Slow to compile, and a right program may never need it.
_WORD = rf"[{UNSPACED}]|[^\W{UNSPACED}]+(?:'\w+)*|[+*/<>=×÷]|(?<= )-(?= )"


@lru_cache(maxsize=256)
def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


@lru_cache(maxsize=50_000)
def is_typo(word: str, other: str) -> bool:
    """One letter is added, dropped or changed, or letters are out of order. "north" for "south" is another word."""
    if abs(len(word) - len(other)) > 1 or max(len(word), len(other)) < 3 or word == other:
        return False
    if not (word.isalpha() and other.isalpha()):
        return False
    same = next((index for index, pair in enumerate(zip(word, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return True
    word, other = word[same:], other[same:]
    is_swapped = (word[:2] == other[1::-1] and word[2:] == other[2:]) or (same > 1 and sorted(word) == sorted(other))
    return is_swapped or word[1:] in (other[1:], other) or word == other[1:]


def misspelt_words(text: str, other: str) -> set[str] | None:
    """The words of `text` that `other` has with a typo or other capitals. None if they differ in any other way."""
    parts, others = (re.split(r"(\w+)", each) for each in (text, other))
    if len(parts) != len(others):
        return None
    pairs = {(word, came) for word, came in zip(parts, others, strict=True) if word != came}
    folded = ((word.casefold(), came.casefold()) for word, came in pairs)
    return {word for word, _ in pairs} if all(word == came or is_typo(word, came) for word, came in folded) else None


@lru_cache(maxsize=4096)
def _words_of(text: str) -> list[str]:
    return re.findall(_WORD, text.casefold())[:_MAX_WORDS]


def _in_common(words: list[str], others: list[str]) -> int:
    """How many words stand in both, in the same order, typos aside."""
    row = [0] * (len(others) + 1)
    for word in words:
        above, row = row, [0]
        for index, other in enumerate(others):
            is_same = word == other or is_typo(word, other)
            row.append(above[index] + 1 if is_same else max(above[index + 1], row[index]))
    return row[-1]


@lru_cache(maxsize=20_000)
def likeness(text: str, other: str) -> float:
    """From 0 to 1."""
    words, others = _words_of(text), _words_of(other)
    share = 2 * _in_common(words, others) / (len(words) + len(others) or 1)
    return share if share >= _BY_CHANCE else 0


def has_all_words(text: str, of: str) -> bool:
    return _in_common(_words_of(of), _words_of(text)) == len(_words_of(of)) > 0
