"""Holds each turn against the reference, and finds the way back in step after a wrong one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from grader.dialogue.alignment import Edit, Kind, align
from grader.dialogue.comparison import Comparison
from grader.dialogue.dialect import Dialect, is_nearer_to_a_rival
from grader.dialogue.pieces import Form, Piece, Role, Speech
from grader.dialogue.player import Player
from grader.dialogue.search import Heard, Search
from grader.dialogue.tree import Node
from grader.dialogue.vocabulary import Vocabulary
from grader.replay.steps import Stop

# Stops that say different things are aligned one by one. Past this many, the rest are like those.
_MAX_ALIGNED = 1500
# Alignments whose costs differ by less than this are as good as each other.
_NEARLY = 1


@dataclass(slots=True)
class Ruling:
    """On one turn: its alignment with the nearest turn of the reference."""

    comparison: Comparison
    stop: Stop
    # Both sides now wait for the same answer, or have ended.
    is_in_step: bool = True
    # The first wrong edit, all that could have come in its place, and the secrets that were still possible.
    first_wrong: Edit | None = None
    choices: tuple[Piece, ...] = ()
    is_range: bool = False
    secrets: tuple[Any, ...] = ()


class _Miss(NamedTuple):
    """A stop of the reference that the program's turn does not fit, and their alignment."""

    node: Node
    edits: list[Edit]
    cost: float


class Referee:
    def __init__(self, search: Search, vocabulary: Vocabulary, dialect: Dialect, player: Player, secret: str) -> None:
        self.search, self._vocabulary, self._dialect, self._player = search, vocabulary, dialect, player
        self._secret = secret

    def rule(self, heard: Heard, interpret: Callable[[], Speech]) -> Ruling:
        """`interpret` gives the turn anew, once a phrase of it has been learned."""
        search = self.search
        witness = search.hear(heard)
        while witness is None:
            ranked = self._ranked(heard)
            stop, edits = ranked[0].node.stop, ranked[0].edits
            is_in_step = self._is_in_step(stop, heard.speech, edits)
            new = [
                edit for edit in edits if edit.kind is Kind.NEW_REWORDING and edit.phrase not in self._dialect.phrases
            ]
            if not (new and is_in_step):
                return self._wrong_turn(ranked, is_in_step)
            nearly = [edit for miss in ranked if miss.cost < ranked[0].cost + _NEARLY for edit in miss.edits]
            for edit in new:
                self._dialect.learn(edit, (other for other in nearly if other.came is edit.came and other.phrase))
            heard = replace(heard, speech=interpret())
            witness = search.hear_instead(heard)
        right = search.compare(witness.stop, heard)
        assert right is not None
        return Ruling(right, witness.stop)

    def _ranked(self, heard: Heard) -> list[_Miss]:
        """The refuted stops, the nearest first. What was said first is believed first."""
        aligned: dict[Any, tuple[list[Edit], float]] = {}
        ranked = []
        beside = {piece.topic for piece in heard.speech.compared if piece.form is Form.EXACT and not piece.is_optional}
        stand_in = partial(self._dialect.stand_in, vocabulary=self._vocabulary, beside=beside)
        for node in self.search.refuted:
            stop = node.stop
            key = (stop.printed, stop.ending, stop.outcome, stop.status, *stop.written.values())
            if key not in aligned and len(aligned) < _MAX_ALIGNED:
                edits = align(self._vocabulary.said_at(stop), heard.speech, self._vocabulary.ignore, stand_in)
                # A wrong result explains a wrong line better than the reverse: "printed 3 but returned None".
                results = heard.results.edits(stop) if heard.results else []
                edits = results + edits if stop.outcome else edits + results
                aligned[key] = edits, round(sum(map(self._cost, edits)), 6)
            if key in aligned:
                ranked.append(_Miss(node, *aligned[key]))
        # A value that some run shows too is no fault, even if another value would make more of the rest right.
        possible = {edit.came for edits, _ in aligned.values() for edit in takewhile(_is_forgivable, edits) if edit.due}
        ranked = [miss for miss in ranked if not _disputes(miss.edits, possible)] or ranked
        return sorted(ranked, key=lambda miss: (_count_of_wrongs(miss.edits), -_agreement(miss.edits), miss.cost))

    def _cost(self, edit: Edit) -> float:
        """A new phrase, or silence, is likelier to stand for a message that the program has never said."""
        is_open = edit.kind in (Kind.NEW_REWORDING, Kind.MISSING)
        return edit.cost + (0.6 if is_open and edit.due and self._dialect.has_said(edit.due.topic) else 0)

    def _is_in_step(self, stop: Stop, heard: Speech, edits: list[Edit]) -> bool:
        """A script is typed whatever is asked. Replies can go on only if the program has not asked something else."""
        if stop.ending != heard.ending:
            return False
        if self._player.is_scripted:
            return True
        due = self._player.question_in(self._vocabulary.said_at(stop).compared)
        asked = self._player.question_in(piece for piece in heard.compared if not piece.is_optional or piece.is_prompt)
        if asked is not None:
            return due is not None and due.name == asked.name
        # Other words for a question that it has asked exactly before, ahead of what was due, are another question.
        is_early = any(edit.kind is Kind.MISSING and edit.due is not due for edit in edits)
        if due and is_early and due.topic in self._dialect.said_plainly:
            return False
        questions = [(topic, text) for topic, text in self._vocabulary.wordings if topic in self._player.questions]
        return not any(
            is_nearer_to_a_rival(edit.came.text, due, questions)
            for edit in edits
            if due and edit.due is due and edit.came
        )

    def _wrong_turn(self, ranked: list[_Miss], is_in_step: bool) -> Ruling:
        nearest = ranked[0]
        secrets = (
            secret for miss in ranked for secret in self.search.values_of(self._secret, miss.node.parent)[:20_000]
        )
        edits, choices = [_unproven(edit, is_in_step) for edit in nearest.edits], _choices(ranked)
        ruling = Ruling(
            Comparison(edits),
            nearest.node.stop,
            is_in_step,
            _first_wrong(edits),
            choices,
            self.search.has_ranges and len(choices) > 1,
            tuple(dict.fromkeys(secrets)) if self._secret else (),
        )
        if is_in_step:
            self._go_on_from(ranked)
        return ruling

    def _go_on_from(self, ranked: list[_Miss]) -> None:
        """What was left out tells nothing of the draws. What was said wrongly is taken as the nearest right turn."""
        nearest = ranked[0]
        wrong = [edit for edit in nearest.edits if not edit.kind.is_forgivable]
        tells_nothing = all(edit.kind in (Kind.MISSING, Kind.OTHER_WORDS) for edit in wrong)
        keeps_all = tells_nothing and not self.search.has_ranges
        tied = [
            miss.node
            for miss in ranked
            if miss.edits is nearest.edits or (keeps_all and miss.cost < nearest.cost + _NEARLY)
        ]
        self.search.assume([node for node in tied if node.stop.ending == nearest.node.stop.ending])
        if any(edit.due and edit.due.values for edit in wrong):
            self.search.hurry()


def _choices(ranked: list[_Miss]) -> tuple[Piece, ...]:
    """All that could rightly have come in place of the first thing that is wrong."""
    first, agreement = _first_wrong(ranked[0].edits), _agreement(ranked[0].edits)
    assert first is not None
    rivals = [_first_wrong(miss.edits) for miss in ranked if _agreement(miss.edits) == agreement]
    dues = [edit.due for edit in rivals if edit and edit.due and edit.came is first.came]
    if first.came is None or first.kind is Kind.WRONG_VALUE:
        dues = [due for due in dues if first.due and due.topic == first.due.topic]
    return tuple({(due.topic, due.text): due for due in dues}.values())


def misplaced_phrases(ruling: Ruling) -> list[Edit]:
    """Where a phrase came although its message was not due, in a turn in which nothing else wrong was said."""
    wrong = [edit for edit in ruling.comparison.edits if not (edit.kind.is_forgivable or edit.kind is Kind.MISSING)]
    misplaced = [
        edit
        for edit in wrong
        if edit.came and edit.came.form is Form.REWORDED and edit.kind in (Kind.EXTRA, Kind.WRONG_MESSAGE)
    ]
    return misplaced if ruling.is_in_step and len(misplaced) == len(wrong) else []


def _unproven(edit: Edit, is_in_step: bool) -> Edit:
    """Other words teach nothing in a turn that is out of step. In its prompt, they are another question."""
    if edit.kind not in (Kind.NEW_REWORDING, Kind.OTHER_WORDS) or edit.due is None:
        return edit
    return edit._replace(kind=Kind.WRONG_MESSAGE if edit.due.is_prompt and not is_in_step else Kind.OTHER_WORDS)


def _count_of_wrongs(edits: Sequence[Edit]) -> float:
    """A turn that takes a wrong way is wrong once, however much it says on that way."""
    count = 0.0
    for edit in edits:
        if edit.kind in (Kind.WRONG_VALUE, Kind.EXTRA, Kind.WRONG_MESSAGE, Kind.WRONG_ENDING):
            return count + 1
        count += 0 if edit.kind.is_forgivable else 0.5 if edit.kind is Kind.NEW_REWORDING else 1
    return count


def _is_forgivable(edit: Edit) -> bool:
    return edit.kind.is_forgivable


def _disputes(edits: Sequence[Edit], pieces: Collection[Piece | None]) -> bool:
    first = _first_wrong(edits)
    return first is not None and first.kind is Kind.WRONG_VALUE and first.came in pieces


def _first_wrong(edits: Sequence[Edit]) -> Edit | None:
    return next((edit for edit in edits if not edit.kind.is_forgivable), None)


def _agreement(edits: Sequence[Edit]) -> int:
    """How many values come rightly before the first thing that is wrong."""
    count = 0
    for edit in edits:
        if edit.due and edit.came and edit.due.topic == edit.came.topic and edit.due.role is not Role.RESULT:
            for due, came in zip(edit.due.values, edit.came.values, strict=False):
                if due != came:
                    return count
                count += 1
        if not edit.kind.is_forgivable:
            break
    return count
