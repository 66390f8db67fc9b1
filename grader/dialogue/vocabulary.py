"""Recognises a spec's messages and expected texts in a turn of output."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.dialogue.page import Page, Phrasing
from grader.dialogue.pieces import Form, Piece, Role, Speech, ending_of
from grader.dialogue.templates import Templates, has_words
from grader.dialogue.text import has_letters, normalise
from grader.replay.steps import Choice, Stop
from grader.spec.model import END, Expected, Scenario, Spec
from grader.spec.phrases import Phrase

_MAX_CACHED_CHARACTERS = 2_000_000
# Typos are not looked for in a flood.
_LONG_TURN = 50_000


class Vocabularies:
    """Games that look for the same texts share a vocabulary, and so its cache."""

    def __init__(self, spec: Spec) -> None:
        self._spec, self.templates = spec, Templates(spec)
        self._known: dict[tuple[Any, ...], Vocabulary] = {}
        # With a reference, a text that any scenario expects is compared in all. A bare number could be anything.
        constant = [
            each for scenario in spec.scenarios for each in scenario.expect if each.text and each.text.is_constant
        ]
        self._anywhere = [each for each in constant if spec.has_reference and has_letters(each.source)]

    def of(self, scenario: Scenario, variables: Mapping[str, Any]) -> "Vocabulary":
        spec = self._spec
        is_exact = (scenario.layout or spec.layout) == "exact"
        is_unspecific = not (scenario.expect or scenario.never) and (not spec.messages or bool(scenario.calls))
        is_strict = is_exact or spec.other_lines == "compare"
        every_line = is_strict or is_unspecific
        # Where a spec declares its messages, a program's own lines are as free in one scenario as in the next.
        frees_extra_lines = spec.other_lines == "free" or (bool(spec.messages) and not is_strict)
        expected, forbidden = self._literals(scenario.expect, variables), self._literals(scenario.never, variables)
        key = (every_line, is_exact, expected, forbidden)
        if key not in self._known:
            elsewhere = () if every_line else self._literals(self._anywhere, {})
            texts = self._texts([*expected, *(text for text in elsewhere if text not in forbidden)])
            texts += [Phrasing(Role.FORBIDDEN, phrase.source, phrase, spec.ignore) for phrase in forbidden]
            owed = frozenset(phrase.source for phrase in expected)
            self._known[key] = Vocabulary(spec, self.templates, texts, owed, every_line, is_exact, frees_extra_lines)
        return self._known[key]

    def _literals(self, entries: Sequence[Expected], variables: Mapping[str, Any]) -> tuple[Phrase, ...]:
        named = [(each.name(variables), each.regex) for each in entries]
        return tuple(
            Phrase.from_regex(name) if regex else Phrase.from_literal(name)
            for name, regex in named
            if regex or name not in self._spec.messages
        )

    def _texts(self, literals: Sequence[Phrase]) -> list[Phrasing]:
        phrasings: dict[Phrase, Phrasing] = {}
        for literal in literals:
            phrase, values = (literal, ()) if literal.is_regex else self.templates.of(normalise(literal.source))
            if not any(isinstance(part, str) and re.search(r"\w", part) for part in phrase.parts):
                # With no words of its own, another value in its place could not be told from any other text.
                data = tuple(text for _, text in values if has_letters(text))
                phrasing = Phrasing(Role.TEXT, literal.source, literal, self._spec.ignore, names={(): literal.source})
                phrasings.setdefault(literal, replace(phrasing, data=data))
                continue
            slots = tuple(name for name, _ in values)
            phrasing = phrasings.setdefault(
                phrase, Phrasing(Role.TEXT, phrase.filled({}), phrase, self._spec.ignore, slots)
            )
            folds = "case" in self._spec.ignore
            phrasing.names.setdefault(
                tuple((name, text.casefold() if folds else text) for name, text in values), literal.source
            )
        return list(phrasings.values())


class Vocabulary:
    def __init__(
        self,
        spec: Spec,
        templates: Templates,
        texts: list[Phrasing],
        owed: frozenset[str],
        every_line: bool,
        exact: bool,
        frees_extra_lines: bool,
    ) -> None:
        self.ignore, self.questions, self.every_line = spec.ignore, spec.questions, every_line
        self._templates, self._texts, self._owed, self._is_exact = templates, texts, owed, exact
        self._frees_extra_lines, self._has_wording_item = frees_extra_lines, spec.wording is not None
        self._messages = [
            Phrasing(
                Role.WORDING if message.wording_only else Role.MESSAGE,
                name,
                phrase,
                spec.ignore,
                tuple(slot.name for slot in message.phrases[0].slots),
                message.labels,
            )
            for name, message in spec.messages.items()
            for phrase in message.phrases
        ]
        self.bare = frozenset(phrasing.topic for phrasing in self._messages if phrasing.is_bare)
        # What the reference may say, as far as the spec tells: the words of each topic.
        self.wordings = [(phrasing.topic, phrasing.phrase.filled({})) for phrasing in (*self._messages, *texts)]
        self._speeches: dict[tuple[str, str, bool], Speech] = {}
        self._cached_characters = 0
        self._due_pieces: dict[str, Piece] = {}

    def read(self, output: str, ending: str, is_reference: bool = False) -> Speech:
        key = (output, ending, is_reference)
        if (speech := self._speeches.get(key)) is None:
            self._cached_characters += len(output) + 100
            if self._cached_characters > _MAX_CACHED_CHARACTERS:
                self._speeches.clear()
                self._cached_characters = 0
            speech = self._speeches[key] = self._recognise(Page(output, ending), is_reference)
        return speech

    def said_at(self, stop: Stop) -> Speech:
        return self.read(stop.printed, stop.ending, is_reference=True)

    def said_before(self, choice: Choice) -> Speech:
        """The reference's turn up to a draw, as if it ended there."""
        return self.read(choice.printed, END, is_reference=True)

    def piece_for(self, name: str) -> Piece:
        """A message or a literal text that is due, for want of a reference that says it."""
        if name not in self._due_pieces:
            self._due_pieces[name] = self._piece_for(name)
        return self._due_pieces[name]

    def _piece_for(self, name: str) -> Piece:
        for phrasing in (*self._messages, *self._texts):
            for values, text in phrasing.names.items():
                if text == name:
                    return Piece(phrasing.role, phrasing.topic, name, values, name, phrasing.phrase, data=phrasing.data)
            if phrasing.topic == name:
                return Piece(phrasing.role, name, phrasing.phrase.filled({}), (), name, phrasing.phrase)
        return ending_of(name)

    def _recognise(self, page: Page, is_reference: bool) -> Speech:
        pieces = self._messages_in(page, Form.EXACT)
        if is_reference and self._has_wording_item:
            pieces = list(map(self._with_worded_values, pieces))
        texts = self._texts_in(page, Form.EXACT, is_reference)
        forbidden = [
            piece
            for phrasing in self._texts
            if phrasing.role is Role.FORBIDDEN
            for piece in page.find(phrasing, Form.EXACT, page.text)
            # "prime" is forbidden, yet it is no fault inside the expected "not prime".
            if not any(text.name and _is_inside(piece, text) for text in texts)
        ]
        if not self.every_line:
            page.mask([text for text in texts if not text.is_optional or page.is_whole_line(text)])
        if not is_reference and len(page.text) < _LONG_TURN and re.search(r"\w", page.rest):
            pieces += self._messages_in(page, Form.TYPO)
            found = {text.topic for text in texts if text.name}
            texts += [text for text in self._texts_in(page, Form.TYPO, False) if text.topic not in found]
        if self.every_line or not is_reference:
            pieces += [self._other_line(piece, is_reference) for piece in page.leftovers()]
        pieces = self._joined(sorted([*pieces, *texts], key=lambda piece: piece.start))
        pieces.append(ending_of(page.ending, len(page.lines) - 1))
        if self._is_exact:
            pieces = [replace(piece, layout=page.layout_of(piece)) for piece in pieces]
        return Speech(page.lines, tuple(pieces), tuple(forbidden))

    def _messages_in(self, page: Page, form: Form) -> list[Piece]:
        """Of messages that overlap, the longest stands."""
        before = page.rest
        found = [(phrasing, piece) for phrasing in self._messages for piece in page.find(phrasing, form, before)]
        taken, kept = bytearray(len(page.text)), []
        for phrasing, piece in sorted(found, key=lambda pair: -len(pair[1].text)):
            if 1 not in taken[piece.start : piece.start + len(piece.text)]:
                taken[piece.start : piece.start + len(piece.text)] = b"\1" * len(piece.text)
                kept.append((phrasing, piece))
        page.mask([piece for _, piece in kept])
        pieces = []
        for phrasing, piece in kept:
            if not page.has_other_words(piece.line, phrasing.labels):
                # One word and a value are soon alike by chance: "Attempt 2" is a heading beside "Attempts: 2".
                is_slight = form is Form.TYPO and bool(piece.values) and len(re.findall(r"\w+", piece.wording)) == 1
                pieces.append(replace(piece, is_in_a_sentence=True) if is_slight else piece)
            elif not phrasing.is_bare:
                is_asked = phrasing.topic in self.questions and piece.is_prompt
                is_doubtful = phrasing.is_one_word or (form is Form.TYPO and not is_asked)
                pieces.append(replace(page.among_neighbours(piece), is_optional=is_doubtful))
        page.rest = before
        page.mask([piece for piece in pieces if not piece.is_optional or self.every_line])
        return pieces

    def _with_worded_values(self, piece: Piece) -> Piece:
        worded = tuple(name for name, value in piece.values if self._templates.is_wording(value))
        return replace(piece, worded=worded) if worded else piece

    def _texts_in(self, page: Page, form: Form, is_reference: bool) -> list[Piece]:
        """A text is owed only where its own scenario expects it. In a prompt, it may be there by chance."""
        pieces = []
        for phrasing in (phrasing for phrasing in self._texts if phrasing.role is Role.TEXT):
            for piece in page.find(phrasing, form, page.text if form is Form.EXACT else page.rest):
                if form is Form.TYPO and not has_words(piece.text, phrasing.data):
                    continue
                name = phrasing.names.get(piece.values, "")
                is_binding = name in self._owed if is_reference else name and form is Form.EXACT and not piece.is_prompt
                pieces.append(
                    replace(piece, name=name, is_optional=not is_binding or self.every_line, data=phrasing.data)
                )
        return pieces

    def _other_line(self, piece: Piece, is_reference: bool) -> Piece:
        if not self.every_line:
            return piece
        if not is_reference:
            return replace(piece, role=Role.LINE, is_optional=self._frees_extra_lines)
        phrase, values = self._templates.of(piece.text)
        return replace(piece, role=Role.LINE, topic=phrase.filled({}), phrase=phrase, values=values)

    def _joined(self, pieces: list[Piece]) -> list[Piece]:
        """A question both printed and given to input() is asked once; words on adjacent lines are one list."""
        joined: list[Piece] = []
        last_message = None
        for piece in pieces:
            last = last_message if last_message and last_message.topic == piece.topic else None
            if last and piece.topic in self.questions and last.values == piece.values:
                joined.remove(last)
            elif last and self._is_word_list(piece) and piece.start - last.start - len(last.text) <= 4:
                joined.remove(last)
                (name, words), (_, more) = last.values[0], piece.values[0]
                piece = replace(last, text=f"{last.text} {piece.text}", values=((name, tuple(sorted(words + more))),))
            joined.append(piece)
            last_message = piece if piece.is_message else last_message
        return joined

    def _is_word_list(self, piece: Piece) -> bool:
        return piece.topic in self.bare and any(slot.kind == "words" for slot in (piece.phrase or Phrase("", ())).slots)


def _is_inside(piece: Piece, other: Piece) -> bool:
    return other.start <= piece.start and piece.start + len(piece.text) <= other.start + len(other.text)
