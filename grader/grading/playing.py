"""Plays all the games of a spec against one program."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import count, product
from typing import Any

from grader.dialogue.across import Sample, bears_leaning, game_wanted, is_settled, may_lean
from grader.dialogue.conversation import OUT_OF_STEPS, Conversation
from grader.dialogue.dialect import Dialect
from grader.dialogue.game import Game
from grader.dialogue.proof import Proof
from grader.dialogue.tree import ReplayTree
from grader.dialogue.vocabulary import Vocabularies
from grader.grading.learning import Learner
from grader.grading.repeats import Repeats
from grader.grading.result import Failure
from grader.replay.process import ReferenceProcess
from grader.replay.recording import NOT_RECORDED, Recording
from grader.runner.types import Ending, Lean, Session, Turn
from grader.spec.expressions import Expression
from grader.spec.inherit import slug
from grader.spec.model import Scenario, Spec

_LEANS: tuple[Lean, ...] = ("none", "low", "high")
_LEANING_ROUNDS, _GAMES_TO_MEET_A_FAULT, _PLAIN_GAMES_TO_FAIL = 6, 12, 3
# A game that misses its goal by luck is played again this often.
_RETRIES = 4
# Games whose search is this long have so many possible draws that they do not agree by luck.
_VISITS_THAT_RULE_OUT_LUCK = 15_000
# What the last games teach may change how the first are understood.
_MOST_PASSES = 6
# After a fault, a game goes on to show what else works: at length, until a program has had its share of such turns.
_TURNS_PAST_A_FAULT, _FEWER_TURNS, _SHARE_OF_TURNS = 120, 30, 300
_TURNS_OF_A_SHARED_GAME = 40
# Each replay reads the reference's data files again: this many bytes cost as much as one replay without.
_BYTES_FOR_A_STEP = 50_000


@dataclass
class Played:
    """One program's games."""

    # By the id of each scenario. Scenarios that share the games of `answers` and `scripts` have the same list.
    games: dict[str, list[Game]] = field(default_factory=dict)
    runs: int = 0
    # Scenarios that were cut short because the submission's time was up.
    unfinished: set[str] = field(default_factory=set)
    dialect: Dialect = field(default_factory=Dialect)
    proof: Proof | None = None

    def all_games(self) -> Iterator[Game]:
        return iter(dict.fromkeys(game for games in self.games.values() for game in games))

    def game_of(self, failure: Failure) -> Game:
        return [game for game in self.all_games() if (game.seed, game.lean) == (failure.seed, failure.lean)][-1]


def samples(games: list[Game], check: int) -> list[Sample]:
    telling = (game for game in games if game.lean == "none" or bears_leaning(game.scenario.across[check]))
    return [Sample(game.values[check], game.case, game.lean, bool(game.wrong), game.drew) for game in telling]


def came_to_its_goal(game: Game) -> bool:
    """By what was due, whether or not the program said it."""
    return game.has_reached and game.meets(game.sightings)


class Judge:
    """Keeps what is known of a spec's reference from one program to the next."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.vocabularies = spec, Vocabularies(spec)
        self.tree = self._recording = None
        if spec.solution and spec.scenarios:
            cost = 1 + sum(map(len, spec.solution.files.values())) // _BYTES_FOR_A_STEP
            self.tree = ReplayTree(ReferenceProcess(spec), cost)
        elif spec.recording:
            self._recording = Recording(spec.path.parent / spec.recording.file)
            self.tree = ReplayTree(self._recording, self._recording.cost)

    @property
    def misses(self) -> int:
        """In a kit, how often a game has gone off the recording."""
        return self._recording.misses if self._recording else 0

    @property
    def visits(self) -> int:
        return self.tree.visits if self.tree else 0

    def close(self) -> None:
        if self.tree:
            self.tree.close()

    def play(self, session: Session, seed: int) -> Played:
        if self.tree:
            self.tree.paths.clear()
        return Tournament(self, session, seed).play()

    def play_copy(
        self, session: Session, seed: int, known: Iterable[Game], dialect: Dialect, is_overdrawn: Callable[[], bool]
    ) -> Played:
        """A copy of the last program. It is sure to repeat the `known` games, which were right in this dialect."""
        tournament = Tournament(self, session, seed)
        tournament.take_over(known, dialect)
        tournament.is_overdrawn = is_overdrawn
        return tournament.play()

    def replay(self, session: Session, game: Game, played: Played, past_faults: bool = False) -> Game:
        """The same game, up to its first fault, against another program that talks as the one of `played` does."""
        patience = _TURNS_PAST_A_FAULT if past_faults else 1
        again = Tournament(self, session, 0, patience).run(game, played.dialect.copy())
        (played.proof or Proof(self.spec, [again])).settle(again)
        return again


class Tournament:
    def __init__(self, judge: Judge, session: Session, seed: int, patience: int = _TURNS_PAST_A_FAULT) -> None:
        self._patience = patience
        self._judge, self._spec, self._session, self._seed = judge, judge.spec, session, seed
        self._learner = Learner(self.run, judge.spec.ignore)
        self._played, self._repeats = Played(), Repeats(judge.spec, session)
        self._seconds_left = judge.spec.limits.total_seconds
        self._turns_past_faults = 0
        self._has_fault_by_chance = False
        # How a program that dies before its first read, without a draw, dies every time with the same setup.
        self._false_starts: dict[Any, Turn] = {}
        self._known: dict[Hashable, Game] = {}
        # Once this holds, no scenario gets more games than the spec asks for.
        self.is_overdrawn: Callable[[], bool] = lambda: False

    def take_over(self, known: Iterable[Game], dialect: Dialect) -> None:
        self._known = {game.key: game for game in known}
        if self._known:
            self._learner.dialect = dialect.copy()

    def play(self) -> Played:
        played = self._played
        for _ in range(_MOST_PASSES):
            self._play_scenarios()
            if self._seconds_left <= 0 or not any(map(self._learner.is_stale, played.all_games())):
                break
        played.dialect, played.proof = self._learner.dialect, Proof(self._spec, list(played.all_games()))
        for game in played.all_games():
            played.proof.settle(game)
        return played

    def _play_scenarios(self) -> None:
        spec, played, shared = self._spec, self._played, None
        for position, scenario in enumerate(spec.scenarios):
            if scenario.unchecked:
                played.games[scenario.id] = []
            elif spec.shares_games(scenario):
                shared = self._play_shared() if shared is None else shared
                played.games[scenario.id] = shared
                played.unfinished |= {scenario.id} if "" in played.unfinished else set()
            else:
                # An id that only follows its title must not decide the games: a title is free to change.
                key = str(position) if scenario.id.startswith(slug(scenario.title)) else scenario.id
                played.games[scenario.id] = self._play_scenario(scenario, key)

    def _play_shared(self) -> list[Game]:
        spec, games = self._spec, []
        for position, script in enumerate(spec.scripts):
            games += self._play_scenario(script.scenario, f"script {position}")
        if spec.answers:
            until = Expression(f"turn >= {_TURNS_OF_A_SHARED_GAME}")
            games += self._play_scenario(Scenario(title="", repeat=spec.games, until=until), "shared")
        return games

    def _play_scenario(self, scenario: Scenario, key: str) -> list[Game]:
        games: list[Game] = []
        cases = [dict(zip(scenario.each, values, strict=True)) for values in product(*scenario.each.values())]
        for number in count():
            round_, case = divmod(number, len(cases))
            lean = _lean_of(scenario, round_, case) if round_ < scenario.repeat else _lean_of_an_extra_game(games)
            if lean is None or (round_ >= scenario.repeat and self.is_overdrawn()):
                break
            if self._seconds_left <= 0:
                earlier = self._played.games.get(scenario.id)
                self._played.unfinished |= set() if earlier else {scenario.id}
                return earlier or games
            given = {"game": number, "round": min(round_, scenario.repeat - 1), **cases[case]}
            games += self._play_case(scenario, f"{self._seed} {key} {number}", case, given, lean)
            # An item that is about a fault should get the chance to meet it.
            is_looking = scenario.across and self._has_fault_by_chance and len(games) < _GAMES_TO_MEET_A_FAULT
            if number + 1 >= len(cases) and _is_enough(scenario, games) and not is_looking:
                break
        return games

    def _play_case(self, scenario: Scenario, key: str, case: int, given: Mapping[str, Any], lean: Lean) -> list[Game]:
        games: list[Game] = []
        for attempt in range(1 + _RETRIES):
            seed = int.from_bytes(blake2s(f"{key} {attempt}".encode(), digest_size=4).digest(), "big")
            game = self._learner.play(Game(scenario, case, {**given, "luck": seed % 1_000_000}, seed, lean))
            if _lacked_the_secret(game) and self._revealed(game) is not None:
                games += [] if game.wanted_secret and self._may_be_luck(game) else [game]
                game = self._play_knowing_the_secret(game)
            self._has_fault_by_chance |= game.drew and game.harm is not None
            if not (game.drew and self._may_be_luck(game)) or attempt == _RETRIES:
                break
            # A game with no fault is evidence; one that only luck may have failed is not.
            games += [] if game.wrong and not game.was_followed else [game]
            lean = "none"
        return [*games, game]

    def _revealed(self, game: Game) -> Any:
        return game.variables.get(self._spec.secret or "")

    def _play_knowing_the_secret(self, first: Game) -> Game:
        """The secret could not be worked out, but the program gave it away. The same seed draws it again."""
        secret = self._revealed(first)
        known = {**first.given, "candidate": secret, "candidates": (secret,)}
        game = self._learner.play(Game(first.scenario, first.case, known, first.seed, first.lean))
        if self._revealed(game) not in (None, secret):
            game.keep_differences(())
        # What it gave away may be no secret that the reference could have, and then no game is won with it.
        return first if game.undecided else game

    def _may_be_luck(self, game: Game) -> bool:
        """The game missed its goal, and did nothing that is wrong in itself."""
        if not game.wrong:
            return not came_to_its_goal(game) and not game.undecided
        if game.was_followed:
            # A fault in its last turn did not keep it from there.
            return not came_to_its_goal(game) and (game.harm is None or game.harm.turn == len(game.turns) - 1)
        # There is a reference that might allow the miss, but it was not asked.
        is_unasked = self._judge.tree is not None and not game.scenario.follow_reference
        return is_unasked and not game.harm

    def run(self, like: Game, dialect: Dialect) -> Game:
        """A new run of the program, with the seed and the variables of that game."""
        known = self._known.pop(like.key, None)
        if known and known.given == like.given and dialect.is_plain:
            # The scenario of the shared games is made anew for each program.
            known.scenario = like.scenario
            return known
        if repeated := self._repeats.repeat(like, dialect):
            game, seconds = repeated
            self._played.runs += 1
            self._seconds_left -= seconds
            return game
        misses = self._judge.misses
        game = self._converse(like, dialect, "")
        self._repeats.note(game, dialect)
        if game.undecided == OUT_OF_STEPS:
            game = self._converse(like, dialect, game.turns[-1].text)
        if game.undecided == OUT_OF_STEPS and self._judge.misses > misses:
            game.undecided = NOT_RECORDED
        if game.wrong and game.turns[-1].ending is Ending.WAITING:
            self._turns_past_faults += max(0, len(game.turns) - game.wrong[0].turn - _FEWER_TURNS)
        return game

    def _converse(self, like: Game, dialect: Dialect, foresight: str) -> Game:
        game, judge = Game(like.scenario, like.case, like.given, like.seed, like.lean), self._judge
        turns = self._patience if self._turns_past_faults < _SHARE_OF_TURNS else min(self._patience, _FEWER_TURNS)
        conversation = Conversation(self._spec, judge.vocabularies, judge.tree, game, dialect, turns, foresight)
        if game.setup in self._false_starts:
            conversation.hear(self._false_starts[game.setup])
            return conversation.finish()
        self._played.runs += 1
        visits = judge.visits
        with closing(self._session.start(game.seed, game.lean, game.setup)) as run:
            while (line := conversation.hear(run.read())) is not None:
                run.type(line)
        self._seconds_left -= run.seconds
        game.visits = judge.visits - visits
        if game.turns[0].ending not in (Ending.WAITING, Ending.READY, Ending.EXITED) and not game.turns[0].drew:
            self._false_starts[game.setup] = game.turns[0]
        return conversation.finish()


def _lean_of_an_extra_game(games: list[Game]) -> Lean | None:
    """However few games a spec asks for, luck must not fail a program. None when no more are needed."""
    if _may_all_be_bad_luck(games):
        return "none"
    if not any(game.drew for game in games) or sum(game.visits for game in games) > _VISITS_THAT_RULE_OUT_LUCK:
        return None
    checks = enumerate(games[0].scenario.across)
    return next((lean for index, check in checks if (lean := game_wanted(check, samples(games, index)))), None)


def _may_all_be_bad_luck(games: list[Game]) -> bool:
    """Every game went wrong after a draw, but too few were left to chance to say that every game would."""
    went_wrong = all(game.harm and game.turns[game.harm.turn].drew for game in games)
    return went_wrong and sum(game.lean == "none" for game in games) < _PLAIN_GAMES_TO_FAIL


def _lean_of(scenario: Scenario, round_: int, case: int) -> Lean:
    """Games that lean are much alike, so only a demand on the ends of a range needs many of them."""
    leans = may_lean(scenario.across) if scenario.across else round_ < _LEANING_ROUNDS
    return _LEANS[(round_ + case) % len(_LEANS)] if leans else "none"


def _lacked_the_secret(game: Game) -> bool:
    has_missed = not (came_to_its_goal(game) and all(game.values))
    return game.wanted_secret or (game.guessed_at_secret and has_missed and not game.wrong)


def _is_enough(scenario: Scenario, games: list[Game]) -> bool:
    """More repeats could not change the verdict."""
    if scenario.across:
        checks = enumerate(scenario.across)
        return len(games) >= len(_LEANS) and all(is_settled(check, samples(games, index)) for index, check in checks)
    is_shown = scenario.once_is_enough and any(came_to_its_goal(game) and not game.wrong for game in games)
    return is_shown or games[-1].undecided == OUT_OF_STEPS
