"""A program that draws nothing plays the same game in each round of a scenario. A right one is judged only once."""

from contextlib import closing
from dataclasses import replace

from grader.dialogue.dialect import Dialect
from grader.dialogue.game import Game
from grader.runner.types import Playthrough, Session
from grader.spec.model import Spec

_OF_ONE_GAME = ("game", "round", "luck")


class Repeats:
    def __init__(self, spec: Spec, session: Session) -> None:
        self._spec, self._session = spec, session
        # By the scenario and its case, with the dialect in which each was judged.
        self._right: dict[tuple[int, int], tuple[Game, Dialect]] = {}

    def note(self, game: Game, dialect: Dialect) -> None:
        is_right = game.was_followed and not (game.differences or game.undecided)
        may_differ = game.drew or game.phrases or game.turns_on
        if is_right and not may_differ and self._spec.names_used_in(game.scenario).isdisjoint(_OF_ONE_GAME):
            self._right[id(game.scenario), game.case] = game, dialect

    def repeat(self, like: Game, dialect: Dialect) -> tuple[Game, float] | None:
        """That game and its seconds, if the program says in it all that it said in an earlier round."""
        earlier, its_dialect = self._right.get((id(like.scenario), like.case), (None, None))
        # A phrase that has been learned since may give one of its lines a meaning.
        if not earlier or its_dialect is not dialect or dialect.phrases or earlier.given.keys() != like.given.keys():
            return None
        with closing(self._session.start(like.seed, like.lean, earlier.setup)) as run:
            if not _says_the_same(run, earlier):
                return None
        # The two share their records, which nothing changes once a game is over.
        return replace(earlier, given=like.given, seed=like.seed, lean=like.lean), run.seconds


def _says_the_same(run: Playthrough, game: Game) -> bool:
    for turn, line in zip(game.turns, game.typed, strict=True):
        if run.read() != turn:
            return False
        if line is not None:
            run.type(line)
    return True
