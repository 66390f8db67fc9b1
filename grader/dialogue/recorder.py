"""Writes each turn into the record of its game: what was due, what came, and the faults between the two."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.dialogue.alignment import BY_FORM, Edit, Kind
from grader.dialogue.comparison import HARMLESS, taken_as_right
from grader.dialogue.game import Fault, Game, Sighting
from grader.dialogue.pieces import Form, Piece, Role, Speech
from grader.dialogue.player import Player
from grader.dialogue.referee import Ruling, misplaced_phrases
from grader.dialogue.text import shape, split_lines
from grader.dialogue.vocabulary import Vocabulary
from grader.spec.expressions import NotYetKnown
from grader.spec.model import END

_MAX_DIFFERENCES = 200


class Recorder:
    def __init__(self, game: Game, player: Player, vocabulary: Vocabulary) -> None:
        self._game, self._player, self._vocabulary = game, player, vocabulary
        self._never = frozenset(each.name(player.variables) for each in game.scenario.never)
        self.has_forbidden = False
        # The output of the turns that ended in a pause, or in a filter's read. They are one turn with the next.
        self.held: list[str] = []
        # How many sightings have been held against `expect`, and how many of its entries they met.
        self._looked_at = self._met = 0
        self._typed: str | None = None
        self._answers: set[Hashable] = set()

    @property
    def _turn(self) -> int:
        return len(self._game.turns) - 1

    def enter_answer(self, question: str, line: str) -> None:
        step = ("typed", question, self._player.last_answer)
        self._typed, self._answers = line, {step, *self._answers} if self.held else {step}

    def enter_ruling(self, ruling: Ruling) -> None:
        game, comparison = self._game, ruling.comparison
        game.reference[-1] = ruling.stop.printed
        self._enter_steps(ruling.stop.branches)
        self._enter_understanding(comparison.own_words)
        if comparison.is_exact:
            turn = self._turn
            game.steps[-1] |= comparison.steps
            game.sightings += [Sighting(turn, due) for due in comparison.dues]
        else:
            self._enter_edits(ruling)

    def _enter_edits(self, ruling: Ruling) -> None:
        game, edits, came = self._game, ruling.comparison.edits, ruling.comparison.came
        game.misplaced += misplaced_phrases(ruling)
        is_harmed = ruling.first_wrong is not None or game.harm is not None
        for position, edit in enumerate(edits):
            fault = None
            if _is_a_difference(edit, is_harmed):
                fault = self.enter_fault(edit, came, follows_hidden_draw=ruling.stop.hides_draw)
                if edit.kind is Kind.MISSING:
                    self._place_gap(fault, edits[position:])
                if edit is ruling.first_wrong:
                    fault.choices, fault.is_range, fault.secrets = ruling.choices, ruling.is_range, ruling.secrets
            self._enter_sighting(edit, fault, ruling.is_in_step)

    def _place_gap(self, fault: Fault, onward: Sequence[Edit]) -> None:
        """A line that is free could stand on either side of the gap, so it does not show where that is."""
        fault.next_said = next((edit.came for edit in onward if edit.came and edit.kind is not Kind.FREE), None)
        turn, line = self._locate(fault.next_said)
        fault.next_line = line if turn == fault.turn else None

    def _enter_steps(self, steps: Iterable[Hashable]) -> None:
        """Turns that are judged as one share their steps."""
        count = len(self.held) + 1
        self._game.steps[-count:] = [{*self._answers, *steps}] * count

    def _enter_sighting(self, edit: Edit, fault: Fault | None, is_in_step: bool) -> None:
        game, (kind, due, came, _) = self._game, edit
        if due and due.is_optional and came is None:
            # That is no fault of the game, but neither was it said.
            game.sightings.append(Sighting(self._turn, due, Fault(game, Kind.MISSING, due, None, self._turn)))
        elif due:
            game.steps[-1].add(("due", due.topic))
            game.sightings.append(Sighting(self._turn, due, fault))
        if came and not is_in_step and kind in (Kind.EXTRA, Kind.WRONG_MESSAGE, Kind.WRONG_ENDING):
            game.sightings.append(Sighting(self._turn, came, is_judged=False))

    def enter_unjudged(self, speech: Speech, results: Iterable[Edit]) -> None:
        """A turn with no reference to hold it against. `results` are those for which the spec gives the value."""
        game = self._game
        self._enter_understanding(speech.pieces)
        self._enter_steps(taken_as_right(speech).steps)
        for piece in speech.compared:
            fault = None
            is_inexact = piece.form is not Form.EXACT and not _has_a_fraction_for_a_whole(piece)
            if is_inexact and piece.name and (not piece.is_optional or piece.name in game.expected):
                fault = self.enter_fault(Edit(BY_FORM[piece.form], self._in_its_own_words(piece), piece))
            game.sightings.append(Sighting(self._turn, piece, fault, is_judged=False))
        for edit in results:
            self._enter_sighting(edit, None if edit.kind is Kind.EXACT else self.enter_fault(edit), True)

    def _in_its_own_words(self, piece: Piece) -> Piece:
        due = self._vocabulary.piece_for(piece.name)
        return replace(due, text=due.phrase.filled(dict(piece.values)), values=piece.values) if due.phrase else due

    def _enter_understanding(self, came: Iterable[Piece]) -> None:
        game = self._game
        for piece in came:
            if piece.form is Form.REWORDED and piece.phrase:
                game.phrases[piece.phrase] = piece.topic
            elif piece.is_unrecognised and len(game.unrecognised) < _MAX_DIFFERENCES:
                game.unrecognised.setdefault(shape(piece.text), piece)
            elif piece.is_in_a_sentence and not piece.is_optional:
                game.turns_on.add(piece.topic)

    def tell_the_player(self, said: Sequence[Piece], came: Sequence[Piece], holds_rules: bool) -> Piece | None:
        """It takes in the messages among `said`, and the values of all that came. Returns the question to answer."""
        player, question = self._player, self._player.question_in(said)
        for piece in came:
            if piece.values and piece not in said and _is_binding(piece):
                player.variables.update(piece.values)
        for piece in said:
            broken = player.listen(piece, piece is question) if piece.is_message else None
            if broken and holds_rules and piece in came and _is_binding(piece) and not self._is_faulty_turn():
                rule, variables = broken
                reason = "" if rule.due else "something else"
                with suppress(NotYetKnown):
                    reason = rule.expected.text(variables) if rule.expected else reason
                edit = Edit(Kind.BROKEN_RULE, self._vocabulary.piece_for(rule.due or piece.name), piece)
                self.enter_fault(edit, reason=reason).variables = variables
        return question

    def check_never(self, came: Sequence[Piece], forbidden: Sequence[Piece]) -> None:
        """What is printed before any input is given may be a list of the rules."""
        if not self._never or (self._typed is None and not self._game.setup.args):
            return
        for piece in (*(piece for piece in came if piece.role is not Role.TEXT and not piece.is_optional), *forbidden):
            if piece.name in self._never:
                self.has_forbidden = True
                if not self._is_faulty_turn():
                    self.enter_fault(Edit(Kind.EXTRA, None, piece), came)

    def _is_faulty_turn(self) -> bool:
        return any(fault.turn == self._turn and not fault.is_omission for fault in self._game.wrong)

    def enter_fault(self, edit: Edit, came: Sequence[Piece] = (), **details: Any) -> Fault:
        game, (turn, line) = self._game, self._locate(edit.came)
        variables = {**self._player.variables, **dict(value for piece in came for value in piece.values)}
        fault = Fault(game, edit.kind, edit.due, edit.came, turn, line, self._typed, variables, **details)
        if game.sightings and game.sightings[-1].turn == self._turn and game.sightings[-1].is_judged:
            fault.follows = game.sightings[-1].piece
        # In a long game the same few differences come again and again. The first harmful one is always kept.
        if len(game.differences) < _MAX_DIFFERENCES or not (fault.is_omission or game.harm):
            game.add_difference(fault)
        return fault

    def _locate(self, piece: Piece | None) -> tuple[int, int | None]:
        """The turn in which a piece was printed, and its line there."""
        if piece is None or piece.role in (Role.ENDING, Role.RESULT):
            return self._turn, None
        line = piece.line
        for index, text in enumerate(self.held, self._turn - len(self.held)):
            if line < (count := len(split_lines(text)) - 1):
                return index, line
            line -= count
        return self._turn, line

    def next_expected(self) -> Piece:
        """The first expectation that the game has not come to; or else its end."""
        game = self._game
        if self._met < len(game.expected):
            new = (each for each in game.sightings[self._looked_at :] if not each.fault or each.fault.is_omission)
            self._met += game.count_met(new, game.expected[self._met :])
            self._looked_at = len(game.sightings)
        return self._vocabulary.piece_for(game.expected[self._met] if self._met < len(game.expected) else END)


def _is_binding(piece: Piece) -> bool:
    return piece.role is Role.MESSAGE and not piece.is_optional


def _is_a_difference(edit: Edit, is_harmed: bool) -> bool:
    """The wording of a free message says nothing in a game that has gone wrong: it may not have come to it."""
    if edit.kind in HARMLESS:
        return False
    return not (edit.due and (edit.due.is_optional or (edit.due.role is Role.WORDING and is_harmed)))


def _has_a_fraction_for_a_whole(piece: Piece) -> bool:
    """That is a wrong value, and no matter of wording."""
    wholes = {slot.name for slot in piece.phrase.slots if slot.kind == "int"} if piece.phrase else set()
    return any(name in wholes and isinstance(value, float) for name, value in piece.values)
