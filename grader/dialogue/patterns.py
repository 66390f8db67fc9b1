"""Finds a message where it is printed exactly, and reads its placeholders."""

import re
from collections.abc import Collection
from typing import Any

from grader.dialogue.text import NUMBER_OR_WORD, plain, to_number
from grader.spec.phrases import Phrase, Slot

Values = tuple[tuple[str, Any], ...]

_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,50})"
_SLOTS = {
    "int": rf"[-+]?{_WHOLE}(?!\d|\.\d)",
    "number": rf"[-+]?(?:{_WHOLE}(?:\.\d{{1,50}})?|\.\d{{1,50}})(?:e[-+]?\d{{1,3}})?(?!\d)",
    "digits": r"\d{1,50}(?!\d|\.\d)",
    "word": r"\w{1,100}(?:['-]\w{1,100}){0,5}",
}
# So that 1 is not found in 10, -1, 0.1, 1.5 or 1,000, nor "can" in "can't".
_NUMBER_START = r"(?<!\w)(?<!(?<!\w)-)(?<![\d ]\.)(?!(?<=\d,)\d{3})"
_NUMBER_END = r"(?!\w|\.\d|,\d{3}(?!\d))"
_WORD_START, _WORD_END = r"(?<!\w)", r"(?!\w|'\w)"
# These scripts put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


class Roughly(float):
    """A number that equals every number within its tolerance."""

    tolerance = 0.0
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float) and abs(self - other) <= self.tolerance + 1e-12 * max(1, abs(self))

    def __ne__(self, other: object) -> bool:
        return not self == other


def slot_pattern(slot: Slot) -> str:
    if not slot.choices:
        return _SLOTS[slot.kind]
    word = _choice_pattern(slot)
    if slot.kind == "word":
        return word
    dash = "" if any("-" in choice for choice in slot.choices) else "-"
    return rf"""[\[('" ]{{0,4}}{word}(?:[,;'"|/+&!. {dash}]{{0,8}}{word}){{0,50}}"""


def _choice_pattern(slot: Slot) -> str:
    return f"(?:{'|'.join(re.escape(plain(word)) for word in sorted(slot.choices, key=len, reverse=True))})"


def slot_value(slot: Slot, text: str) -> Any:
    if slot.choices:
        spelled = {plain(choice).casefold(): choice for choice in slot.choices}
        found = re.findall(_choice_pattern(slot), text, re.IGNORECASE)
        words = [spelled.get(word.casefold(), word) for word in found]
        return words[0] if slot.kind == "word" else tuple(sorted(words) if slot.kind == "words" else words)
    if slot.kind == "int":
        return to_number(text)
    if slot.kind == "number":
        number = Roughly(to_number(text))
        number.tolerance = slot.tolerance
        return number
    return text.strip()


class Pattern:
    """One phrase, compiled."""

    def __init__(self, phrase: Phrase, ignore: Collection[str]) -> None:
        self.slots = phrase.slots
        self._folds_case = "case" in ignore
        source = phrase.source if phrase.is_regex else _source(phrase, "punctuation" in ignore)
        self.regex = re.compile(source, re.MULTILINE | (re.IGNORECASE if self._folds_case else 0))
        words = [word for part in phrase.parts if isinstance(part, str) for word in re.findall(r"\w+", plain(part))]
        # A word that every match holds: looking for it first rules out most text at little cost.
        self.clue = "" if self._folds_case else max(words, key=len, default="")

    def values(self, found: re.Match[str]) -> Values:
        texts = [found[slot.name] or "" for slot in self.slots]
        return tuple(
            (slot.name, slot_value(slot, text.casefold() if self._folds_case else text))
            for slot, text in zip(self.slots, texts, strict=True)
        )


def _source(phrase: Phrase, any_punctuation: bool) -> str:
    parts = [part if isinstance(part, Slot) else plain(part.replace("\n", " ")) for part in phrase.parts]
    if isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    parts = [part for part in parts if part] or [phrase.source]
    any_punctuation &= any(isinstance(part, Slot) or re.search(r"\w", part) for part in parts)
    pieces = []
    for index, part in enumerate(parts):
        if isinstance(part, str):
            pieces.append(_loose(part, index == 0, index == len(parts) - 1) if any_punctuation else _strict(part))
        elif part.kind == "text":
            start, shortest = "^" if index == 0 else "", "" if index == len(parts) - 1 else "?"
            pieces.append(rf"{start}(?P<{part.name}>[^\n]{{1,2000}}{shortest})")
        else:
            pieces.append(f"(?P<{part.name}>{slot_pattern(part)})")
    start = _edge(parts[0], 0, _NUMBER_START, _WORD_START, any_punctuation)
    return start + "".join(pieces) + _edge(parts[-1], -1, _NUMBER_END, _WORD_END, any_punctuation)


def _strict(text: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def _loose(text: str, is_first: bool, is_last: bool) -> str:
    # A minus sign or a decimal point is part of its number, not punctuation.
    gap = r"(?:(?!(?<!\w)-\d)\W){0,12}"
    words = NUMBER_OR_WORD.findall(text)
    inner = gap.join(re.escape(word) + (r"(?!\d|\.\d)" if word[-1].isdigit() else "") for word in words)
    return ("" if is_first else gap) + inner + ("" if is_last or not words else gap)


def _edge(part: str | Slot, end: int, of_number: str, of_word: str, any_punctuation: bool) -> str:
    if isinstance(part, Slot):
        return {"int": of_number, "number": of_number, "digits": of_number, "text": ""}.get(part.kind, of_word)
    character = (re.sub(r"\W", "", part) or "." if any_punctuation else part)[end]
    if character.isdigit():
        return of_number
    return of_word if character.isalnum() and not _UNSPACED.match(character) else ""
