"""Plays all the games of a spec against one program."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import product
from typing import Any

from grader.dialogue.across import Sample, is_settled, may_lean
from grader.dialogue.conversation import OUT_OF_STEPS, Conversation
from grader.dialogue.goal import Goals
from grader.dialogue.habits import Habits
from grader.dialogue.record import Record
from grader.dialogue.worlds import Worlds
from grader.runner.types import Ending, Lean, Session, Turn
from grader.spec.model import CRASH, END, LIMIT, NOTHING, READ, Scenario, Spec

_LEANS: tuple[Lean, ...] = ("none", "low", "high")
# A game that misses its goal by luck is played again this often.
_RETRIES = 4
_ENDINGS = {Ending.WAITING: READ, Ending.EXITED: END, Ending.CRASHED: CRASH}


@dataclass(frozen=True, eq=False)
class Game:
    """One run of the program, judged."""

    scenario: Scenario
    case: int
    # The variables that it began with.
    given: Mapping[str, Any]
    seed: int
    lean: Lean
    turns: list[Turn]
    record: Record

    @property
    def drew(self) -> bool:
        return self.turns[-1].drew


@dataclass
class Played:
    games: dict[str, list[Game]] = field(default_factory=dict)
    runs: int = 0
    # Scenarios that were cut short because the submission's time was up.
    unfinished: set[str] = field(default_factory=set)

    def all_games(self) -> Iterator[Game]:
        return (game for games in self.games.values() for game in games)


def samples(games: list[Game], check: int) -> list[Sample]:
    return [Sample(game.record.values[check], game.case, game.lean) for game in games]


class _PausesFirst(Exception):
    """The program reads a line before its game starts, so the games so far were played out of step."""


class Tournament:
    def __init__(self, spec: Spec, goals: Goals, worlds: Worlds | None, session: Session, seed: int) -> None:
        self._spec, self._goals, self._worlds, self._session, self._seed = spec, goals, worlds, session, seed
        self._habits = Habits()
        self._may_pause = True
        self._played = Played()
        self._seconds_left = spec.limits.total_seconds
        # How a program that dies before its first read, without a draw, dies every time.
        self._stillborn: Turn | None = None

    def play(self) -> Played:
        try:
            self._play_scenarios()
        except _PausesFirst:
            self._habits = Habits(pauses=True)
            self._play_scenarios()
        return self._played

    def _play_scenarios(self) -> None:
        for scenario in self._spec.scenarios:
            games = self._played.games[scenario.id] = []
            if scenario.unchecked:
                continue
            cases = [dict(zip(scenario.each, values, strict=True)) for values in product(*scenario.each.values())]
            for number, (round_, (case, values)) in enumerate(product(range(scenario.repeat), enumerate(cases))):
                if self._seconds_left <= 0:
                    self._played.unfinished.add(scenario.id)
                    break
                lean = _LEANS[(round_ + case) % len(_LEANS)] if may_lean(scenario.across) else "none"
                games += self._play_case(scenario, case, {"game": number, "round": round_, **values}, lean)
                if number + 1 >= len(cases) and _is_enough(scenario, games):
                    break

    def _play_case(self, scenario: Scenario, case: int, given: dict[str, Any], lean: Lean) -> list[Game]:
        games: list[Game] = []
        for attempt in range(1 + _RETRIES):
            key = f"{self._seed} {scenario.id} {given['game']} {attempt}"
            seed = int.from_bytes(blake2s(key.encode(), digest_size=4).digest(), "big")
            given = {**given, "luck": seed % 1_000_000}
            game = self._play_game(scenario, case, given, seed, lean, self._habits)
            self._check_for_pause(game)
            if game.record.wanted_secret and game.record.revealed is not None:
                games += [] if self._may_be_luck(game) else [game]
                game = self._play_knowing_the_secret(game)
            # A kit has no reference to excuse luck that comes from a typed seed rather than from a draw.
            is_random = game.drew or (self._spec.provisional and scenario.input is None)
            if not (is_random and self._may_be_luck(game)) or attempt == _RETRIES:
                break
            # A game with no fault is evidence; one that only luck may have failed is not.
            games += [] if game.record.faults else [game]
            lean = "none"
        return [*games, game]

    def _play_knowing_the_secret(self, first: Game) -> Game:
        """The secret could not be worked out, but the program gave it away. The same seed draws it again."""
        secret = first.record.revealed
        known = {**first.given, "candidate": secret, "candidates": (secret,)}
        game = self._play_game(first.scenario, first.case, known, first.seed, first.lean, self._habits)
        if game.record.revealed not in (None, secret):
            game.record.faults.clear()
        return game

    def _may_be_luck(self, game: Game) -> bool:
        """The game missed its goal, and did nothing that is wrong in itself."""
        record = game.record
        if not record.faults:
            return not record.reached_goal and not record.undecided
        # There is a reference that might allow the miss, but it was not asked.
        is_unasked = self._spec.provisional or (self._worlds is not None and not game.scenario.follow_reference)
        return is_unasked and all(fault.came == NOTHING for fault in record.faults)

    def _check_for_pause(self, game: Game) -> None:
        """Once, try a faulty game again with an empty line first."""
        record = game.record
        if not (self._may_pause and record.faults and game.turns[0].ending is Ending.WAITING):
            return
        self._may_pause = False
        questions = self._goals.of(game.scenario, record.variables).vocabulary.questions
        if record.moments[0].typed and questions.intersection(record.outline[0]):
            return
        paused = self._play_game(game.scenario, game.case, game.given, game.seed, game.lean, Habits(pauses=True))
        if _merit(paused.record) > _merit(record):
            raise _PausesFirst

    def _play_game(
        self, scenario: Scenario, case: int, given: Mapping[str, Any], seed: int, lean: Lean, habits: Habits
    ) -> Game:
        conversation = Conversation(self._spec, self._goals, self._worlds, scenario, given, habits)
        if self._stillborn:
            turns = [self._stillborn]
            _tell(conversation, self._stillborn)
        else:
            turns = []
            self._played.runs += 1
            with closing(self._session.start(seed, lean)) as run:
                while True:
                    turns.append(run.read())
                    if (line := _tell(conversation, turns[-1])) is None:
                        break
                    run.type(line)
            self._seconds_left -= run.seconds
            if turns[0].ending not in (Ending.WAITING, Ending.EXITED) and not turns[0].drew:
                self._stillborn = turns[0]
        return Game(scenario, case, given, seed, lean, turns, conversation.finish())


def _is_enough(scenario: Scenario, games: list[Game]) -> bool:
    """More repeats could not change the verdict."""
    if scenario.across:
        checks = enumerate(scenario.across)
        return len(games) >= len(_LEANS) and all(is_settled(check, samples(games, index)) for index, check in checks)
    is_shown = scenario.once_is_enough and any(game.record.reached_goal for game in games)
    return is_shown or games[-1].record.undecided == OUT_OF_STEPS


def _tell(conversation: Conversation, turn: Turn) -> str | None:
    ending = _ENDINGS.get(turn.ending, LIMIT)
    detail = turn.ending.value if ending == LIMIT else ""
    if ending == CRASH and turn.crash:
        detail = f"{turn.crash.kind} {turn.place}"
    return conversation.hear(turn.text, ending, detail)


def _merit(record: Record) -> tuple[int, ...]:
    return len(record.shown), record.reached_goal, -len(record.faults)
