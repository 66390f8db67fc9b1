"""Which options of a draw a program's output may be showing."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from grader.dialogue.text import numbers_in

_NUMBERS = (int, float)
_FEW_OPTIONS = 1000


def shown_options(options: Sequence[Any], text: str) -> Iterator[int]:
    """The index of every option that could have been printed in the text, the likeliest first. Some come twice."""
    if isinstance(options[0], bool):
        return (index for index, option in enumerate(options) if str(option) in text)
    if isinstance(options[0], _NUMBERS) and isinstance(options[-1], _NUMBERS):
        return _shown_numbers(options, text)
    return iter(_shown_words(tuple(map(str, options)), text))


def _shown_numbers(options: Sequence[Any], text: str) -> Iterator[int]:
    numbers = _numbers_with_and_without_commas(text)
    # The first number nearly always fits, so the others are looked at only when they are asked for.
    first = [options.index(whole) for whole in map(round, numbers[:1]) if whole in options]
    return chain(first, _more_numbers(options, text, numbers))


def _more_numbers(options: Sequence[Any], text: str, numbers: list[int | float]) -> Iterator[int]:
    yield from (options.index(whole) for whole in map(round, numbers[1:]) if whole in options)
    near = {way(sign * number) for number in numbers for sign in (1, -1) for way in (math.floor, math.ceil)}
    if isinstance(options, range):
        if len(options) <= _FEW_OPTIONS:
            near |= _numbers_within(text, max(len(str(options[0])), len(str(options[-1]))))
        yield from sorted(options.index(number) for number in near if number in options)
        return
    yield from (index for index, option in enumerate(options) if option in numbers)
    for index, option in enumerate(options):
        if str(option) in text or (isinstance(option, _NUMBERS) and math.floor(option) in near):
            yield index


@lru_cache(maxsize=2048)
def _numbers_with_and_without_commas(text: str) -> list[int | float]:
    return numbers_in(text) + (numbers_in(text.replace(",", "")) if "," in text else [])


@lru_cache(maxsize=2048)
def _numbers_within(text: str, longest: int) -> set[int]:
    """Two numbers may be printed with nothing between them, so any part of a run of digits counts."""
    found = (re.findall(rf"(?=(-?[0-9]{{{length}}}))", text) for length in range(1, longest + 1))
    return {int(digits) for each in found for digits in each}


@lru_cache(maxsize=64)
def _shown_words(options: tuple[str, ...], text: str) -> list[int]:
    folded = text.casefold()
    words = [re.findall(r"\w+", option.casefold()) for option in options]
    found = [index for index, own in enumerate(words) if all(word in folded for word in own)]
    return sorted(found, key=lambda index: _place(words[index], text))


def _place(words: list[str], text: str) -> float:
    """Where the words stand side by side."""
    found = re.search(r"\b" + r"\W+(?:\w+\W+)?".join(map(re.escape, words)) + r"\b", text, re.IGNORECASE)
    return found.start() if found else math.inf
