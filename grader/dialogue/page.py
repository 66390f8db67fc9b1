"""Searches the text of one turn, keeping track of what is still unrecognised."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from grader.dialogue.near import Aligner, NearMiss
from grader.dialogue.patterns import Pattern
from grader.dialogue.saying import Form, Role, Saying
from grader.dialogue.text import normalise
from grader.spec.phrases import Phrase, Slot

_MASK = "\0"
_SHORT_REST = 12
_LONGEST_STRETCH = 2000


@dataclass(eq=False)
class Entry:
    """One way to say a message or an expected text."""

    name: str
    phrase: Phrase
    role: Role
    ignore: tuple[str, ...]
    labels: tuple[str, ...] = ()

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(self.phrase, self.ignore)

    @cached_property
    def aligner(self) -> Aligner:
        return Aligner(self.phrase)

    @cached_property
    def is_bare(self) -> bool:
        """Nothing but one word or one value, which any sentence might contain."""
        if self.role is not Role.MESSAGE or self.phrase.is_regex or len(self.phrase.parts) != 1:
            return False
        part = self.phrase.parts[0]
        return part.kind != "text" if isinstance(part, Slot) else part.strip().isalnum()

    @cached_property
    def is_one_word(self) -> bool:
        return self.role is Role.MESSAGE and bool(re.fullmatch(r"\W*\w+\W*", self.phrase.source))


class Page:
    """A turn's text, on which what has been recognised is masked."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines = lines
        self.text = self.state = "\n".join(lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def find(self, entry: Entry) -> list[Saying]:
        pattern = entry.pattern
        if pattern.clue not in self.text:
            return []
        return [
            Saying(entry.name, found[0], found.start(), self._line_at(found.start()), pattern.values(found), entry.role)
            for found in pattern.regex.finditer(self.text)
            if found[0]
        ]

    def claim(self, found: list[tuple[Entry, Saying]]) -> list[tuple[Entry, Saying]]:
        """Mask each in turn, dropping those that overlap an earlier one."""
        taken, kept = bytearray(len(self.text)), []
        for entry, saying in found:
            if 1 not in taken[saying.start : saying.end]:
                taken[saying.start : saying.end] = b"\1" * len(saying.text)
                kept.append((entry, saying))
        self.mask([saying for _, saying in kept])
        return kept

    def mask(self, sayings: list[Saying]) -> None:
        pieces, position = [], 0
        for saying in sorted(sayings, key=lambda saying: saying.start):
            start, end = max(saying.start, position), max(saying.end, position)
            pieces += [self.state[position:start], _MASK * (end - start)]
            position = end
        self.state = "".join(pieces) + self.state[position:]

    def has_words_left(self) -> bool:
        return bool(re.search(r"\w", self.state))

    def holds_only_labels(self, line: int, labels: tuple[str, ...]) -> bool:
        rest = self.state[self._starts[line] : self._starts[line + 1]].casefold()
        for label in sorted(labels, key=len, reverse=True):
            rest = rest.replace(normalise(label).casefold().rstrip(":"), "")
        return not re.search(r"[^\W_]", rest)

    def stretches(self) -> Iterator[tuple[int, str]]:
        """Unrecognised text, across line ends; at most a screenful of stretches."""
        found = (stretch for stretch in re.finditer(f"[^{_MASK}]+", self.state) if not stretch[0].isspace())
        return ((stretch.start(), stretch[0][:_LONGEST_STRETCH]) for stretch, _ in zip(found, range(50), strict=False))

    def near_saying(self, entry: Entry, offset: int, stretch: str, miss: NearMiss) -> Saying:
        """With the punctuation after it, and a short start or rest of its line, which may be the very slip."""
        is_cut_short = miss.likeness < 1
        tail = re.match(
            rf"[^\n]{{0,{_SHORT_REST}}}(?=\n|$)|[^\w\n]*" if is_cut_short else r"[^\w\n]*", stretch[miss.end :]
        )
        head = len(stretch[: miss.start].rpartition("\n")[2].lstrip()) if is_cut_short else 0
        begin = miss.start - (head if head <= _SHORT_REST else 0)
        text = (stretch[begin : miss.end] + (tail[0] if tail else "")).rstrip()
        start = offset + begin
        # With words of its own before or after, it may be another sentence: "Can you ...?" for "You ...!".
        has_more = bool(re.search(r"\w", stretch[begin : miss.start] + (tail[0] if tail else "")))
        return Saying(entry.name, text, start, self._line_at(start), miss.values, entry.role, Form.NEAR, has_more)

    def leftovers(self) -> Iterator[Saying]:
        for found in re.finditer(f"[^{_MASK}\\s][^{_MASK}\\n]*", self.state):
            yield Saying("", found[0].rstrip(), found.start(), self._line_at(found.start()), form=Form.STAND_IN)
