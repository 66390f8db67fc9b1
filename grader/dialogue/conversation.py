"""One game: hears each turn, judges it, and says what to type. It can be run again from a saved transcript."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.dialogue.follower import Follower, Heard, OutOfSteps
from grader.dialogue.goal import Goals
from grader.dialogue.habits import Habits
from grader.dialogue.minutes import Minutes
from grader.dialogue.mismatch import PAUSE
from grader.dialogue.player import Player
from grader.dialogue.record import Moment, Record
from grader.dialogue.referee import Objection, Referee, Ruling
from grader.dialogue.saying import Form, Reading, Role, Saying
from grader.dialogue.text import normalise
from grader.dialogue.worlds import Stop, Worlds
from grader.spec.expressions import ExpressionFailed, NotYetKnown
from grader.spec.model import CRASH, END, LIMIT, NOTHING, READ, Scenario, Spec

# After a fault that cannot be repaired, a game goes on to show what else works: at length, until a program has had
# its share of such turns.
_TURNS_PAST_A_FAULT, _FEWER_TURNS, _SHARE_OF_TURNS = 120, 24, 500
# A wrong turn this much longer than the reference's is a flood. Of later floods only the start is read.
_FLOOD_CHARACTERS, _FLOOD_FACTOR = 10_000, 20
OUT_OF_STEPS = "The search for a matching game of the reference ran out of steps."


class Conversation:
    def __init__(
        self,
        spec: Spec,
        goals: Goals,
        worlds: Worlds | None,
        scenario: Scenario,
        given: Mapping[str, Any],
        habits: Habits,
    ) -> None:
        self._spec, self._scenario, self._habits = spec, scenario, habits
        self._player = Player(spec, scenario, given)
        self._goal = goals.of(scenario, self._player.variables)
        self._vocabulary = self._goal.vocabulary
        self._minutes = Minutes(spec, self._goal, self._player)
        self._moments = self._minutes.record.moments
        self._follower = Follower(worlds, self._vocabulary) if worlds and scenario.follow_reference else None
        self._referee = Referee(self._follower, self._vocabulary) if self._follower else None
        self._player.variables.ask_reference = self._ask_reference
        self._turns_left = spec.limits.turns
        self._opening: Reading | None = None
        self._typed: set[str] = set()
        # Output before a read that got an empty line; it is one turn with what follows.
        self._held = ""
        self._unexpected_read: Objection | None = None
        self._last_stop: Stop | None = None

    def hear(self, printed: str, ending: str, detail: str = "") -> str | None:
        """The line to type, or None when the game is over."""
        printed = printed[:_FLOOD_CHARACTERS] if self._habits.floods else printed
        moment = Moment(printed, ending, detail)
        self._moments.append(moment)
        self._turns_left -= 1
        try:
            moment.typed = self._respond(self._held + printed, ending)
        except NotYetKnown as error:
            self._minutes.undecided(str(error))
        except ExpressionFailed as error:
            if self._referee and not self._minutes.record.faults:
                raise
            self._minutes.undecided(str(error))
        except OutOfSteps:
            self._give_up_following()
        return moment.typed

    def finish(self) -> Record:
        with suppress(OutOfSteps, ExpressionFailed):
            self._player.collect(None)
        self._player.variables.ask_reference = None
        path = list(self._last_stop.lineage()) if self._last_stop else []
        stops = [node for node in path if isinstance(node, Stop)]
        self._minutes.record.was_forced = len(stops) == len(path) > 0
        said = [(stop.printed, self._vocabulary.read(stop.printed, exactly=True)) for stop in reversed(stops)]
        return self._minutes.close(said if self._follower else None)

    def _respond(self, printed: str, ending: str) -> str | None:
        minutes, player = self._minutes, self._player
        reading = self._vocabulary.read(printed)
        if ending == READ and self._habits.pauses and self._is_pause(reading):
            return self._hold(printed)
        self._opening = self._opening or reading
        reading = self._habits.apply(reading, self._opening, self._vocabulary.bare)
        ruling = self._consult(reading, ending)
        if ruling and ruling.reads_too_soon and not self._unexpected_read and self._follower:
            self._follower.retract()
            return self._hold(printed, Objection(ruling.objections[-1].due, READ))
        sayings = ruling.sayings if ruling else list(reading.sayings)
        said = ruling.said if ruling else None
        question = (player.question_in(sayings) or self._free_prompt(said)) if ending == READ else None
        if self._is_unexpected_read(reading, ending, question):
            return self._hold(printed, Objection((END,), READ))
        minutes.record.outline.append(reading.names)
        self._note_faults(ruling, reading, ending, sayings)
        minutes.take(sayings, question, said)
        for saying in () if reading.is_exact and not (ruling and ruling.objections) else sayings:
            # Without a ruling, nothing has confirmed that a doubtful lookalike stood for its message.
            if ruling or not saying.doubtful:
                self._habits.learn(saying)
        self._held, self._unexpected_read = "", None
        if minutes.derailed:
            self._go_astray(printed, ruling)
        return self._answer(question) if ending == READ else None

    def _go_astray(self, printed: str, ruling: Ruling | None) -> None:
        habits = self._habits
        if ruling and len(printed) > max(_FLOOD_CHARACTERS, _FLOOD_FACTOR * len(ruling.stop.printed)):
            habits.floods = True
        habits.turns_astray += 1
        allowed = _TURNS_PAST_A_FAULT if habits.turns_astray < _SHARE_OF_TURNS else _FEWER_TURNS
        self._referee, self._turns_left = None, min(self._turns_left, allowed)

    def _free_prompt(self, said: Reading | None) -> Saying | None:
        """A prompt that counts only for wording is answered in whatever words it came."""
        free = [name for name in self._player.replies if self._spec.messages[name].wording_only]
        if said:
            free = [name for name in free if any(saying.name == name for saying in said.sayings)]
        return Saying(free[-1], "", 0, 0, role=Role.WORDING, form=Form.ABSENT) if free else None

    def _is_pause(self, reading: Reading) -> bool:
        prompt = next((line for line in reversed(reading.lines) if line), "")
        if len(self._moments) == 1:
            self._habits.pause_prompt = prompt
            return True
        # A program that restarts by calling itself pauses again.
        is_again = bool(prompt) and prompt == self._habits.pause_prompt and self._moments[-2].typed != ""
        return is_again and self._scenario.input is None

    def _hold(self, printed: str, unexpected: Objection | None = None) -> str:
        if self._vocabulary.every_line:
            printed = _without_prompt(printed)
        self._held, self._unexpected_read = printed + "\n", unexpected
        self._minutes.hold(self._held)
        return ""

    def _consult(self, reading: Reading, ending: str) -> Ruling | None:
        if self._referee is None or self._opening is None:
            return None
        # Menus and prompts from the opening, and echoes of what was typed, may hold an expected text by chance.
        tolerated = reading.expected_texts and self._opening.expected_texts | self._typed
        try:
            ruling = self._referee.rule(Heard(reading, ending, tolerated), self._counters)
        except OutOfSteps:
            self._give_up_following()
            return None
        self._last_stop = ruling.stop
        return ruling

    def _counters(self) -> list[int]:
        """Numbers that the program may be showing for its own bookkeeping."""
        return [len(self._moments) - 1, *(int(line) for line in self._typed if line.isdecimal() and len(line) < 9)]

    def _give_up_following(self) -> None:
        self._referee = None
        self._minutes.undecided(OUT_OF_STEPS)

    def _is_unexpected_read(self, reading: Reading, ending: str, question: Saying | None) -> bool:
        """With no reference, a read that the scenario has no answer for."""
        if self._follower or ending != READ or self._unexpected_read or self._minutes.derailed:
            return False
        if self._scenario.input is not None:
            return int(self._player.variables["turn"]) >= len(self._scenario.input)
        last_line = max((index for index, line in enumerate(reading.lines) if line), default=0)
        is_prompted = reading.lines[-1] != "" and any(saying.line == last_line for saying in reading.sayings)
        return question is None and not is_prompted

    def _note_faults(self, ruling: Ruling | None, reading: Reading, ending: str, sayings: Sequence[Saying]) -> None:
        minutes = self._minutes
        in_step = ruling.in_step if ruling else ending == END
        if self._unexpected_read and not (in_step and ending == END):
            minutes.fault(self._unexpected_read, sayings, repaired=in_step, before_hold=True)
        if ruling:
            for objection in ruling.objections:
                minutes.fault(
                    objection, reading.sayings, repaired=ruling.in_step, is_last=objection is ruling.objections[-1]
                )
        elif ending in (CRASH, LIMIT):
            minutes.fault(Objection((minutes.next_expected(sayings),), ending), sayings)
        # A line that is known to stand for its message is still not that message.
        for saying in () if reading.is_exact else reading.sayings:
            if saying.form is Form.STAND_IN and saying.role is Role.MESSAGE:
                due = replace(saying, text=self._spec.messages[saying.name].text)
                minutes.fault(Objection((due,), NOTHING, saying), sayings, repaired=True)

    def _answer(self, question: Saying | None) -> str | None:
        if self._player.is_done() or self._minutes.has_no_more_to_show():
            return None
        if self._turns_left <= 0:
            self._minutes.out_of_turns(is_fault=self._follower is None)
            return None
        line = self._player.answer(question)
        if line is not None:
            self._typed.add(normalise(line))
            if self._referee:
                self._referee.follower.type(line)
        return line

    def _ask_reference(self, name: str) -> Any:
        follower = self._referee.follower if self._referee else None
        if follower is None or follower.witness is None or not follower.witness.secrets:
            raise KeyError(name)
        secrets = follower.witness.secrets
        # The middle of a range is the guess that halves it.
        return follower.candidates() if name == "candidates" else secrets[(len(secrets) - 1) // 2]


def _without_prompt(printed: str) -> str:
    """The prompt of a free read is free too. The line ends stay, so that lines keep their numbers."""
    lines = printed.split("\n")
    return "\n".join(["" if PAUSE.search(line) else line for line in lines[:-1]] + [""])
