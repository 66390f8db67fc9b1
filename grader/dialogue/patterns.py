"""Finds a message where it is printed exactly or with typos, and reads its placeholders."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from grader.dialogue.likeness import UNSPACED, is_typo, words_in
from grader.dialogue.text import NUMBER_OR_WORD, plain, to_number
from grader.spec.phrases import Phrase, Slot

Values = tuple[tuple[str, Any], ...]
Spellings = Mapping[str, Sequence[str]]
NUMERIC = ("int", "number", "digits", "numeral")

# Shorter words are too often one letter from another word.
_SHORTEST_MISSPELT_CHOICE = 6
_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,50})"
_SLOTS = {
    "int": rf"[-+]?{_WHOLE}(?!\d|\.\d)",
    "number": rf"[-+]?(?:{_WHOLE}(?:\.\d{{1,50}})?|\.\d{{1,50}})(?:e[-+]?\d{{1,3}})?(?!\d)",
    "digits": r"\d{1,50}(?!\d|\.\d)",
    # These two are no kinds of a spec. They hold the values of a literal text, as they were printed.
    "numeral": rf"-?{_WHOLE}(?:\.\d{{1,50}})?(?!\d|\.\d)",
    "marks": r"[^\w\s\0]+",
    "word": r"\w{1,100}(?:['-]\w{1,100}){0,5}",
}
# So that 1 is not found in 10, -1, 0.1, 1.5 or 1,000, nor "can" in "can't".
_NUMBER_START = r"(?<!\w)(?<!(?<!\w)-)(?<![\d ]\.)(?!(?<=\d,)\d{3})"
_NUMBER_END = r"(?!\w|\.\d|,\d{3}(?!\d))"
_WORD_START, _WORD_END = r"(?<!\w)", r"(?!\w|'\w)"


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
        if slot.kind == "word" and text.casefold() not in spelled:
            return next((choice for word, choice in spelled.items() if is_typo(word, text.casefold())), text)
        found = re.findall(_choice_pattern(slot), text, re.IGNORECASE)
        words = [spelled.get(word.casefold(), word) for word in found]
        return words[0] if slot.kind == "word" else tuple(sorted(words) if slot.kind == "words" else words)
    if slot.kind == "int":
        whole = to_number(text)
        return int(whole) if whole == int(whole) else whole
    if slot.kind == "number":
        number = Roughly(to_number(text))
        number.tolerance = slot.tolerance
        return number
    return text.strip()


class Pattern:
    """One phrase, compiled."""

    def __init__(self, phrase: Phrase, ignore: Collection[str]) -> None:
        self.phrase = phrase
        self._folds_case = "case" in ignore
        source = phrase.source if phrase.is_regex else _source(phrase, {} if "punctuation" in ignore else None)
        self.regex = re.compile(source, re.MULTILINE | (re.IGNORECASE if self._folds_case else 0))
        texts = [plain(part) for part in phrase.parts if isinstance(part, str)]
        self._words = [word.casefold() for text in texts for word in NUMBER_OR_WORD.findall(text)]
        # A word that every match holds: looking for it first rules out most text at little cost.
        self.clue = "" if self._folds_case else max(re.findall(r"\w+", " ".join(texts)), key=len, default="")

    def with_typos(self, text: str) -> re.Pattern[str] | None:
        """The pattern with any capitals and punctuation, and the typos that this text has. None if it cannot match."""
        if self.phrase.is_regex or not (self._words or any(slot.choices for slot in self.phrase.slots)):
            return None
        folded, spellings = text.casefold(), {}
        printed = words_in(folded)
        for word in self._words:
            spellings[word] = sorted(other for other in printed if is_typo(word, other))
            if not spellings[word] and word not in folded:
                return None
        for choice in (plain(choice).casefold() for slot in self.phrase.slots for choice in slot.choices):
            if len(choice) >= _SHORTEST_MISSPELT_CHOICE:
                spellings[choice] = sorted(other for other in printed if is_typo(choice, other))
        return re.compile(_source(self.phrase, spellings), re.MULTILINE | re.IGNORECASE)

    def values(self, found: re.Match[str]) -> Values:
        texts = {slot: found[slot.name] or "" for slot in self.phrase.slots}
        return tuple(
            (slot.name, slot_value(slot, text.casefold() if self._folds_case else text)) for slot, text in texts.items()
        )


pattern_for = lru_cache(maxsize=2048)(Pattern)


def _source(phrase: Phrase, spellings: Spellings | None) -> str:
    """With `spellings`, punctuation is free, and each word may be spelt in those ways too."""
    parts = [part if isinstance(part, Slot) else plain(part.replace("\n", " ")) for part in phrase.parts]
    if isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    parts = [part for part in parts if part] or [phrase.source]
    is_loose = spellings is not None and any(isinstance(part, Slot) or re.search(r"\w", part) for part in parts)
    pieces = []
    for index, part in enumerate(parts):
        is_first, is_last = index == 0, index == len(parts) - 1
        if isinstance(part, str):
            pieces.append(_loose(part, is_first, is_last, spellings or {}) if is_loose else _strict(part))
        elif part.kind == "text":
            is_before_a_word = any(isinstance(later, Slot) or re.search(r"\w", later) for later in parts[index + 1 :])
            end = r"(?=[^\w\n]*$)" if is_loose and not is_last and not is_before_a_word else ""
            # A space before the punctuation that follows is no part of the value: "Hello, Mo !" is a slip.
            end += "" if is_loose or is_last or str(parts[index + 1])[0].isspace() else r"(?<! )"
            pieces.append(rf"{'^' * is_first}(?P<{part.name}>[^\n\0]{{1,2000}}{'' if is_last else '?'}){end}")
        elif part.kind == "word" and part.choices and spellings:
            typos = [typo for choice in part.choices for typo in spellings.get(plain(choice).casefold(), ())]
            pieces.append(f"(?P<{part.name}>{slot_pattern(replace(part, choices=(*part.choices, *typos)))})")
        else:
            # Where a whole number is due, 50.0 is a slip and 50.5 a wrong value.
            is_any_number = part.kind == "int" and bool(spellings)
            pieces.append(f"(?P<{part.name}>{_SLOTS['numeral'] if is_any_number else slot_pattern(part)})")
    start = _edge(parts[0], 0, _NUMBER_START, _WORD_START, is_loose)
    return start + "".join(pieces) + _edge(parts[-1], -1, _NUMBER_END, _WORD_END, is_loose)


def places_of(slot: Slot, value: Any, text: str) -> list[tuple[int, int]]:
    """Where the text shows this value of a placeholder."""
    source = re.escape(str(value)) if slot.kind == "text" else slot_pattern(slot)
    start, end = _edge(slot, 0, _NUMBER_START, _WORD_START, False), _edge(slot, -1, _NUMBER_END, _WORD_END, False)
    found = re.finditer(f"{start}(?:{source}){end}", text, re.IGNORECASE if slot.choices else 0)
    return [each.span() for each in found if slot_value(slot, each[0]) == value]


def _strict(text: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", text)))


def _loose(text: str, is_first: bool, is_last: bool, spellings: Spellings) -> str:
    # A minus sign or a decimal point is part of its number, not punctuation.
    gap = r"(?:(?!(?<!\w)-\d)[^\w\0]){0,12}"
    words = NUMBER_OR_WORD.findall(text)
    ways = [
        f"(?:{'|'.join(map(re.escape, [word, *spellings.get(word.casefold(), ())]))})"
        + (r"(?!\d|\.\d)" if word[-1].isdigit() else "")
        for word in words
    ]
    return ("" if is_first else gap) + gap.join(ways) + ("" if is_last or not words else gap)


def _edge(part: str | Slot, end: int, of_number: str, of_word: str, any_punctuation: bool) -> str:
    if isinstance(part, Slot):
        return of_number if part.kind in NUMERIC else "" if part.kind in ("text", "marks") else of_word
    character = (re.sub(r"\W", "", part) or "." if any_punctuation else part)[end]
    if character.isdigit():
        return of_number
    is_spaced = character.isascii() or not re.match(f"[{UNSPACED}]", character)
    return of_word if character.isalnum() and is_spaced else ""
