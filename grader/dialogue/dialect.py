"""A program's own way of talking, as learned from its games: its words for messages, its pauses and its timing."""

import re
from collections.abc import Collection, Hashable, Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache

from grader.dialogue.alignment import Edit, Kind
from grader.dialogue.comparison import Comparison
from grader.dialogue.likeness import has_all_words, likeness
from grader.dialogue.patterns import NUMERIC, pattern_for
from grader.dialogue.pieces import Form, Piece, Role, Speech
from grader.dialogue.templates import as_rewording
from grader.dialogue.text import numbers_in, shape
from grader.dialogue.vocabulary import Vocabulary
from grader.spec.phrases import Phrase

# How a question ends.
ASKING = (":", "?", ">")
_LONGEST_PHRASE = 300
# A program with more phrases than this is printing noise, not saying messages.
_MOST_PHRASES = 100


@dataclass
class Dialect:
    # The program's phrases, each with a piece of the reference that it stands for.
    phrases: dict[Phrase, Piece] = field(default_factory=dict)
    # For a phrase that fitted several pieces when it was learned, the other edits that it could have been.
    doubts: dict[Phrase, list[Edit]] = field(default_factory=dict)
    # The shapes of lines that have come where nothing was due; and of those that came for more than one message.
    chatter: set[str] = field(default_factory=set)
    ambiguous: set[str] = field(default_factory=set)
    # Messages that it has printed on a line of their own. Inside a sentence, it only speaks of them.
    said_plainly: set[str] = field(default_factory=set)
    # The reads that wait for Enter and nothing else: each one's prompt, or its place if it has none.
    pauses: set[Hashable] = field(default_factory=set)
    # For each read, the question that it stood for while the reference was followed; "" if it stood for several.
    questions: dict[Hashable, str] = field(default_factory=dict)
    # It reads ahead of its output, or prints sooner than the reference does, as a filter may.
    is_filter: bool = False

    def copy(self) -> "Dialect":
        return Dialect(**{name: copy(value) for name, value in vars(self).items()})

    @property
    def is_plain(self) -> bool:
        """The program talks as the reference does."""
        return not (self.phrases or self.pauses or self.is_filter)

    def with_pause(self, site: Hashable) -> "Dialect":
        return replace(self._without_phrases(), pauses=self.pauses | {site})

    def as_filter(self) -> "Dialect":
        return replace(self._without_phrases(), is_filter=True)

    def _without_phrases(self) -> "Dialect":
        """They are learned anew, since the games that taught them were out of step."""
        return replace(self.copy(), phrases={}, doubts={})

    def interpret(self, speech: Speech, opening: Speech, vocabulary: Vocabulary) -> Speech:
        """The turn in the light of this dialect. Titles and rules from the `opening` may come again."""
        return speech.with_pieces([self._interpreted(piece, speech, opening, vocabulary) for piece in speech.pieces])

    def _interpreted(self, piece: Piece, speech: Speech, opening: Speech, vocabulary: Vocabulary) -> Piece:
        if piece.is_unrecognised:
            return self._as_phrase(piece, vocabulary) if self.phrases and len(piece.text) <= _LONGEST_PHRASE else piece
        if piece.is_optional or piece.role is Role.ENDING:
            return piece
        if piece.role is Role.TEXT:
            is_mention = any(other.name == piece.name for other in opening.compared)
        else:
            line = speech.lines[piece.line]
            is_inexact = piece.has_neighbours or speech.is_listed(piece) or piece.form is Form.TYPO
            is_loose = is_inexact or piece.topic in vocabulary.bare
            is_a_rule = is_loose and not piece.is_prompt and line in opening.lines
            is_mention = is_a_rule or (piece.is_in_a_sentence and self._is_said_plainly(piece.topic, speech))
        return piece.as_optional if is_mention else piece

    def _is_said_plainly(self, topic: str, speech: Speech) -> bool:
        is_here = (piece.topic == topic and not piece.has_neighbours for piece in speech.compared)
        return topic in self.said_plainly or any(is_here)

    def _as_phrase(self, line: Piece, vocabulary: Vocabulary) -> Piece:
        for phrase, due in self.phrases.items():
            if piece := _read_as(line, phrase, due, vocabulary.ignore):
                return piece
        return line

    def stand_in(self, due: Piece, line: Piece, vocabulary: Vocabulary, beside: Collection[str] = ()) -> Edit | None:
        """What an unrecognised line is, where this piece is due. The topics `beside` it are said in the same turn."""
        if due.phrase is None or len(line.text) > _LONGEST_PHRASE or not re.search(r"\w", line.text):
            return None
        form = shape(line.text)
        is_alike = likeness(due.wording, form) > 0
        phrase = as_rewording(due, line.text)
        if phrase is None or _only_garbles_a_value(due, line.text):
            has_values = due.values or numbers_in(due.text)
            return Edit(Kind.WRONG_VALUE if has_values else Kind.OTHER_WORDS, due, line) if is_alike else None
        if form in self.chatter:
            return Edit(Kind.OTHER_WORDS, due, line) if is_alike else None
        # A statement is not mistaken for a question, nor anything for what its turn says besides.
        rivals = [each for each in vocabulary.wordings if line.is_prompt or not each[1].endswith(ASKING)]
        rivals = [each for each in rivals if each[0] not in beside]
        is_another = is_nearer_to_a_rival(phrase.filled({}), due, rivals)
        if is_another or form in self.ambiguous or len(self.phrases) >= _MOST_PHRASES:
            return Edit(Kind.OTHER_WORDS, due, line)
        return Edit(Kind.NEW_REWORDING, due, line, phrase)

    def has_said(self, topic: str) -> bool:
        return topic in self.said_plainly or any(due.topic == topic for due in self.phrases.values())

    def phrases_for(self, line: str, ignore: tuple[str, ...]) -> list[Phrase]:
        return [phrase for phrase in self.phrases if pattern_for(phrase, ignore).regex.fullmatch(line)]

    def learn(self, edit: Edit, others: Iterable[Edit] = ()) -> None:
        assert edit.phrase and edit.due
        self.phrases[edit.phrase] = edit.due
        rivals = {(other.phrase, other.due.topic): other for other in others if other.due}
        rivals.pop((edit.phrase, edit.due.topic), None)
        if rivals:
            self.doubts[edit.phrase] = list(rivals.values())

    def forget(self, phrase: Phrase) -> None:
        self.phrases.pop(phrase, None)
        self.doubts.pop(phrase, None)

    def refute(self, edit: Edit) -> None:
        """A phrase has come where its message was not due."""
        assert edit.came and edit.came.phrase
        self.forget(edit.came.phrase)
        (self.ambiguous if edit.due else self.chatter).add(shape(edit.came.text))

    def note_question(self, site: Hashable, name: str) -> None:
        if self.questions.setdefault(site, name) != name:
            self.questions[site] = ""

    def note_turn(self, comparison: Comparison) -> None:
        self.chatter |= comparison.chatter
        self.said_plainly |= comparison.said_plainly


@lru_cache(maxsize=4096)
def _read_as(line: Piece, phrase: Phrase, due: Piece, ignore: tuple[str, ...]) -> Piece | None:
    """The line as the piece that this phrase stands for, if it is that phrase."""
    pattern = pattern_for(phrase, ignore)
    if not (found := pattern.regex.fullmatch(line.text)):
        return None
    read = dict(pattern.values(found))
    values = tuple((name, read[name]) for name, _ in due.values)
    name = due.name if due.role is Role.MESSAGE or values == due.values else ""
    is_optional = line.is_optional or (due.role is Role.TEXT and not name)
    details = {"values": values, "name": name, "phrase": phrase, "is_optional": is_optional}
    return replace(line, role=due.role, topic=due.topic, form=Form.REWORDED, **details)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def without_examples(speech: Speech, opening: Speech) -> Speech:
    """Instructions may show what a message looks like. It then counts only if it is due, also when they come again."""
    if not (opening.examples and speech.examples):
        return speech
    shown = {opening.lines[each.line - 1 : each.line + 1] for each in opening.examples}
    examples = {each for each in speech.examples if speech.lines[each.line - 1 : each.line + 1] in shown}
    return speech.with_pieces(piece.as_optional if piece in examples else piece for piece in speech.pieces)


def nearest_rival(wording: str, due: Piece, wordings: Iterable[tuple[str, str]]) -> float:
    """How like these words are to anything else that the reference says. A fixed text has no place for due values."""
    rivals = (text for topic, text in wordings if topic != due.topic and ("…" in text or not due.values))
    return max((likeness(text, wording) for text in rivals), default=0)


def is_nearer_to_a_rival(wording: str, due: Piece, wordings: Iterable[tuple[str, str]]) -> bool:
    return nearest_rival(wording, due, wordings) > likeness(due.wording, wording)


def _only_garbles_a_value(due: Piece, text: str) -> bool:
    """All of the message's words are there, but several numbers stand for its one: "It is range(1, 9)"."""
    has_numbers = due.phrase is not None and any(slot.kind in NUMERIC for slot in due.phrase.slots)
    return has_numbers and has_all_words(text, due.wording) and len(numbers_in(text)) > len(numbers_in(due.text))
