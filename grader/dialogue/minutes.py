"""Writes the record of a game: its faults, its slips, and whether it came to its goal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.dialogue.goal import Goal, count_met
from grader.dialogue.player import Player
from grader.dialogue.record import Act, Fault, Misworded, Record
from grader.dialogue.referee import Objection
from grader.dialogue.saying import Form, Reading, Role, Saying
from grader.dialogue.text import split_lines
from grader.spec.expressions import NotYetKnown
from grader.spec.model import END, EVENTS, LIMIT, NOTHING, READ, Spec

TURN_LIMIT = "turns"
_MAX_FAULTS = 40


class Minutes:
    def __init__(self, spec: Spec, goal: Goal, player: Player) -> None:
        self._spec, self._goal, self._player = spec, goal, player
        self.record = Record(values=player.values, variables=player.variables)
        # After a fault that was not repaired, later ones may only be its consequences, and are not noted.
        self.derailed = False
        # Everything said, with the number of its turn; and the last moment of each turn.
        self._said: list[tuple[int, Saying]] = []
        self._turn_ends: list[int] = []
        self._held_lines = 0
        self._has_forbidden = False

    def hold(self, output: str) -> None:
        self._held_lines = len(split_lines(output)) - 1

    def _locate(self, act: Act | None) -> tuple[int, int | None]:
        """The moment in which a saying of this turn was printed, and its line there."""
        moments = self.record.moments
        if not isinstance(act, Saying) or act.form is Form.ABSENT:
            return len(moments) - 1, None
        moment, line = len(moments) - 1, act.line - self._held_lines
        while line < 0:
            moment -= 1
            line += len(split_lines(moments[moment].printed))
        return moment, line

    def fault(
        self,
        objection: Objection,
        sayings: Sequence[Saying],
        repaired: bool = False,
        is_last: bool = True,
        before_hold: bool = False,
        **more: Any,
    ) -> None:
        record, player = self.record, self._player
        if self.derailed or (repaired and len(record.faults) >= _MAX_FAULTS):
            return
        moment, line = self._locate(objection.stand_in if objection.came == NOTHING else objection.came)
        fault = Fault(
            moment=moment - before_hold,
            due=objection.due,
            came=objection.came,
            typed=player.variables["typed"] if player.variables["turn"] else None,
            variables=player.snapshot(sayings),
            line=line,
            stand_in=objection.stand_in.text if objection.stand_in and objection.came == NOTHING else "",
            detail=record.moments[-1].detail,
            repaired=repaired or not is_last,
            is_range=objection.is_range,
            secrets=objection.secrets,
        )
        record.faults.append(replace(fault, **more) if more else fault)
        self.derailed = not fault.repaired

    def take(self, sayings: Sequence[Saying], question: Saying | None, reference: Reading | None) -> None:
        """Enter one turn."""
        turn = len(self._turn_ends)
        self._turn_ends.append(len(self.record.moments) - 1)
        for saying in self._up_to_a_skipped_read(sayings, question) if self.derailed else sayings:
            self._said.append((turn, saying))
            if saying.form is Form.EXACT:
                self.record.worded_exactly.add(saying.name)
            elif saying.form is Form.NEAR:
                self._slip(saying, reference)
            is_unconfirmed = saying.doubtful and reference is None
            if is_unconfirmed and saying is not question:
                continue
            broken = self._player.listen(saying, saying is question)
            if is_unconfirmed:
                continue
            if broken:
                rule, variables = broken
                expected = ""
                with suppress(NotYetKnown):
                    expected = rule.expected.text(variables) if rule.expected else ""
                objection = Objection((self._act(rule.due or saying.name),), saying)
                self.fault(
                    objection, (), variables=variables, expected=expected or ("" if rule.due else "something else")
                )
            if turn and saying.name in self._goal.never and saying.form is not Form.ABSENT:
                self._has_forbidden = True
                if not any(fault.moment == self._turn_ends[-1] for fault in self.record.faults):
                    self.fault(Objection((NOTHING,), saying), sayings, repaired=True)
        if reference and not self.derailed:
            self._note_omissions(sayings, reference)
        self._held_lines = 0

    def _up_to_a_skipped_read(self, sayings: Sequence[Saying], question: Saying | None) -> Sequence[Saying]:
        """What follows a question that waited for no answer was not said in answer to anything."""
        for index, saying in enumerate(sayings):
            if (
                saying.name in self._player.replies
                and not saying.doubtful
                and (not question or saying.name != question.name)
            ):
                return sayings[: index + 1]
        return sayings

    def _slip(self, saying: Saying, reference: Reading | None) -> None:
        due = [other.text for other in reference.sayings if other.key == saying.key] if reference else []
        expected = due[0] if due else self._act(saying.name, saying)
        text = expected.text if isinstance(expected, Saying) else expected
        if text != saying.text:
            slips = self.record.lookalikes if saying.doubtful and reference is None else self.record.slips
            slips.append(Misworded(saying.name, text, saying.text, *self._locate(saying)))

    def _note_omissions(self, sayings: Sequence[Saying], reference: Reading) -> None:
        for due in reference.sayings:
            if due.role is Role.WORDING and all(saying.name != due.name for saying in sayings):
                self.record.slips.append(Misworded(due.name, due.text, "", *self._locate(None)))

    def _act(self, name: str, like: Saying | None = None) -> Act:
        """A message that is due, for want of a reference that says it."""
        if name in EVENTS:
            return name
        message = self._spec.messages.get(name)
        text = message.phrases[0].filled(dict(like.values) if like else {}) if message else name
        return Saying(name, text, 0, 0, form=Form.ABSENT)

    def next_expected(self, sayings: Sequence[Saying] = ()) -> Act:
        names = [saying.name for saying in (*(saying for _, saying in self._said), *sayings)]
        met = count_met(self._goal.expect, names)
        return self._act(self._goal.expect[met]) if met < len(self._goal.expect) else END

    def has_no_more_to_show(self) -> bool:
        return self.derailed and not self._player.values and self.next_expected() == END and self._player.has_reached()

    def undecided(self, reason: str) -> None:
        if not self.derailed:
            self.record.undecided = self.record.undecided or reason

    def out_of_turns(self, is_fault: bool) -> None:
        if is_fault:
            self.fault(Objection((self.next_expected(),), LIMIT), (), detail=TURN_LIMIT)
        else:
            self.undecided(f"The game was still going, rightly, after {self._spec.limits.turns} turns.")

    def close(self, reference: Sequence[tuple[str, Reading]] | None) -> Record:
        """`reference` is what it printed in each turn that was followed, or None if there is none to follow."""
        record, expect = self.record, self._goal.expect
        for moment, (printed, _) in zip(self._turn_ends, reference or (), strict=False):
            record.moments[moment].reference = printed
        theirs = [
            (turn, saying.name) for turn, (_, reading) in enumerate(reference or ()) for saying in reading.sayings
        ]
        said = self._without_chance_texts(theirs)
        real = [(turn, saying) for turn, saying in said if self._is_real(saying)]
        really_met = count_met(expect, (saying.name for _, saying in real)) == len(expect)
        is_met = really_met or count_met(expect, (saying.name for _, saying in said)) == len(expect)
        if really_met:
            # An expected text is owed once, not each time that the reference happens to print it.
            record.faults = [fault for fault in record.faults if not _is_missing_text(fault)]
        is_owed = reference is None or count_met(expect, (name for _, name in theirs)) == len(expect)
        if not is_met and is_owed and not record.undecided and (reference is None or not record.faults):
            is_met = self._fault_unmet(said)
        record.lookalikes = [slip for slip in record.lookalikes if slip.name in expect]
        record.wanted = frozenset(expect or (name for _, name in theirs))
        first_turn = 1 if len(self._turn_ends) > 1 and not really_met else 0
        record.shown = record.wanted & {saying.name for turn, saying in real if turn >= first_turn}
        record.needed_repairs = not really_met or bool(record.faults and not expect and not record.values)
        # With nothing under `expect`, the goal is all that the reference says.
        said_all = expect or record.values or not self.derailed or record.faults[-1].due[0] == END
        record.reached_goal = is_met and bool(said_all) and not self._has_forbidden and self._player.has_reached()
        if not is_met:
            record.unmet = expect[count_met(expect, (saying.name for _, saying in said))]
        never_read = self._player.has_unread_script() and record.moments[-1].ending == END
        if never_read and (reference is None or record.faults):
            self.fault(Objection((READ,), END), ())
            record.reached_goal = False
        record.wanted_secret = self._player.wanted_secret
        record.revealed = self._player.variables.get(self._spec.secret or "")
        return record

    def _is_real(self, saying: Saying) -> bool:
        # A question in other words was answered, and the game went on from it.
        is_answered = saying.form is Form.STAND_IN and saying.name in self._goal.vocabulary.questions
        return saying.form in (Form.EXACT, Form.NEAR) or is_answered

    def _without_chance_texts(self, theirs: list[tuple[int, str]]) -> list[tuple[int, Saying]]:
        """A first prompt such as "even or odd?" does not meet an expectation that the reference meets later."""
        expect = self._goal.expect
        early = {saying.name for turn, saying in self._said if turn == 0 and saying.role is Role.EXPECTED}
        chance = {
            text
            for text in early
            if count_met(expect, (name for turn, name in theirs if turn or name != text)) == len(expect)
        }
        return [(turn, saying) for turn, saying in self._said if turn or saying.name not in chance]

    def _fault_unmet(self, said: list[tuple[int, Saying]]) -> bool:
        """Notes the first expectation that was not met. True if it is the only one."""
        expect, names = self._goal.expect, [saying.name for _, saying in said]
        met = count_met(expect, names)
        ending = self.record.moments[-1].ending
        is_only = ending in (END, READ) and count_met(expect[:met] + expect[met + 1 :], names) == len(expect) - 1
        if self.derailed:
            return False
        if not any(fault.due == (NOTHING,) for fault in self.record.faults):
            self.fault(Objection((self._act(expect[met]),), NOTHING), (), repaired=True)
        return is_only


def _is_missing_text(fault: Fault) -> bool:
    due = fault.due[0]
    return isinstance(due, Saying) and due.role is Role.EXPECTED and fault.came == NOTHING
