"""Recognises a spec's messages in a turn of output."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from grader.dialogue.near import NearMiss, words_of
from grader.dialogue.page import Entry, Page
from grader.dialogue.saying import Form, Reading, Role, Saying
from grader.dialogue.text import NUMBER_OR_WORD, normalise, split_lines
from grader.spec.model import Spec

# A line this like a message, with no other words on it, is that message wherever it is printed.
_UNMISTAKABLE = 0.85
_TOO_CLOSE = 0.08
_MAX_CACHED_CHARACTERS = 2_000_000
_MAX_NEAR_MISSES = 20
# Each near miss costs a pass over the whole turn.
_LONG_TURN = 50_000


class Vocabulary:
    """The messages of a spec, and the texts that one game expects or forbids."""

    def __init__(
        self, spec: Spec, entries: list[Entry], questions: frozenset[str], every_line: bool, unowed: frozenset[str]
    ) -> None:
        self.questions = questions
        # Texts that other scenarios expect: they need not be said here, but must not be unless the reference does.
        self.unowed = unowed
        self.forgives_wording = spec.wording is not None
        self._ignore, self.every_line = spec.ignore, every_line
        self._messages = [entry for entry in entries if entry.role in (Role.MESSAGE, Role.WORDING)]
        self._texts = [entry for entry in entries if entry not in self._messages]
        self.bare = frozenset(entry.name for entry in entries if entry.is_bare)
        self._unordered = {e.name for e in entries if e.is_bare and any(s.kind == "words" for s in e.phrase.slots)}
        self._readings: tuple[dict[str, Reading], dict[str, Reading]] = ({}, {})
        self._cached_characters = 0
        self._lookalikes = lru_cache(maxsize=2048)(self._find_lookalikes)
        self._misses_in = lru_cache(maxsize=2048)(self._find_misses)

    def read(self, output: str, exactly: bool = False) -> Reading:
        cache = self._readings[exactly]
        if (reading := cache.get(output)) is None:
            self._cached_characters += len(output) + 100
            if self._cached_characters > _MAX_CACHED_CHARACTERS:
                self._readings[0].clear()
                self._readings[1].clear()
                self._cached_characters = 0
            reading = cache[output] = self._recognise(output, self.forgives_wording and not exactly)
        return reading

    def _recognise(self, output: str, forgiving: bool) -> Reading:
        page = Page(tuple(map(normalise, split_lines(output))))
        sayings = self._exact_messages(page)
        texts = [saying for entry in self._texts for saying in page.find(entry)]
        # "prime" is forbidden, yet it is no fault inside the expected "not prime".
        wanted = [saying for saying in texts if saying.role is Role.EXPECTED]
        texts = wanted + [
            saying
            for saying in texts
            if saying.role is Role.FORBIDDEN
            and not any(w.start <= saying.start and saying.end <= w.end for w in wanted)
        ]
        sayings += texts
        if not self.every_line:
            page.mask(texts)
        if forgiving and page.has_words_left():
            recognised = page.state
            misses = list(self._near_misses(page, {saying.name for saying in sayings} | self.unowed))
            page.state = recognised
            page.mask(misses)
            sayings += misses
        unknown = list(page.leftovers())
        if self.every_line:
            sayings += [
                replace(line, name=self._line_name(line.text), role=Role.LINE, form=Form.EXACT) for line in unknown
            ]
            unknown = []
        return Reading(page.lines, self._joined(sorted(sayings, key=lambda saying: saying.start)), tuple(unknown))

    def _exact_messages(self, page: Page) -> list[Saying]:
        found = [(entry, saying) for entry in self._messages for saying in page.find(entry)]
        kept = page.claim(sorted(found, key=lambda pair: -len(pair[1].text)))
        sayings = []
        for entry, saying in kept:
            is_asked = entry.name in self.questions and not entry.is_one_word
            if is_asked or entry.role is Role.WORDING or page.holds_only_labels(saying.line, entry.labels):
                sayings.append(saying)
            elif not entry.is_bare:
                sayings.append(replace(saying, doubtful=entry.is_one_word, is_aside=True))
        page.state = page.text
        page.mask(sayings)
        return sayings

    def _find_lookalikes(self, words: frozenset[str]) -> list[Entry]:
        entries = (*self._messages, *self._texts)
        return [entry for entry in entries if not entry.phrase.is_regex and entry.aligner.could_be_in(words)]

    def _find_misses(self, stretch: str) -> list[tuple[Entry, NearMiss]]:
        return [(entry, miss) for entry in self._lookalikes(words_of(stretch)) if (miss := entry.aligner.find(stretch))]

    def _near_misses(self, page: Page, found: set[str]) -> Iterator[Saying]:
        for _ in range(_MAX_NEAR_MISSES if len(page.text) < _LONG_TURN else 1):
            misses = [
                (miss.likeness, miss.end - miss.start, entry, page.near_saying(entry, offset, stretch, miss))
                for offset, stretch in page.stretches()
                for entry, miss in self._misses_in(stretch)
                if entry.name not in found
            ]
            if not misses:
                return
            likeness, _, entry, saying = max(misses, key=lambda miss: miss[:2])
            page.mask([saying])
            is_alone = page.holds_only_labels(saying.line, entry.labels)
            # About as near to two messages is near to neither.
            rivals = {
                e.name
                for like, _, e, s in misses
                if like >= likeness - _TOO_CLOSE and (s.start, s.end) == (saying.start, saying.end)
            }
            if len(rivals) == 1 and (is_alone or not entry.is_bare):
                certain = likeness >= _UNMISTAKABLE and is_alone and len(entry.aligner.parts) > 1
                yield replace(saying, doubtful=saying.doubtful or not certain)

    def _line_name(self, line: str) -> str:
        if "punctuation" in self._ignore:
            line = " ".join(NUMBER_OR_WORD.findall(line.replace("'", ""))) or line
        return line.casefold() if "case" in self._ignore else line

    def _joined(self, sayings: list[Saying]) -> tuple[Saying, ...]:
        """A question both printed and given to input() is asked once; words on adjacent lines are one list."""
        joined: list[Saying] = []
        for saying in sayings:
            last = joined[-1] if joined and joined[-1].name == saying.name else None
            if last and saying.name in self.questions and last.values == saying.values:
                joined[-1] = saying
            elif last and saying.name in self._unordered and saying.start - last.end <= 4:
                (name, words), (_, more) = last.values[0], saying.values[0]
                values = ((name, tuple(sorted(words + more))),)
                joined[-1] = replace(last, text=f"{last.text} {saying.text}", values=values)
            else:
                joined.append(saying)
        return tuple(joined)
