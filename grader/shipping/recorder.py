"""Records the reference for a kit: the games that it plays itself, and as many other draws as a budget allows."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile, zip_longest
from typing import Any

from grader.authoring.solutions import as_program, correct_programs
from grader.dialogue.game import Game
from grader.dialogue.player import Player
from grader.dialogue.tree import Node, Replays, ReplayTree
from grader.dialogue.vocabulary import Vocabularies
from grader.errors import SpecError
from grader.grading.grade import Grader
from grader.replay.process import ReferenceProcess
from grader.replay.recording import key_of, text_of
from grader.replay.steps import NOTHING_NEW, Choice, Start, Stop
from grader.shipping.likely_games import drawing_wrongly, taking_the_middle
from grader.spec.expressions import Expression, ExpressionFailed, NotYetKnown
from grader.spec.model import END, FROM_SECRET, READY, Across, Spec

# Work is counted in steps of the reference and never timed, so that every build makes the same recording.
BUDGET = 150_000
_CHARACTERS_TO_A_STEP, _REPEATS_TO_A_STEP, _STEPS_FOR_A_CRASH = 150, 5, 300
# Of a printed draw with more values than this, a game that is already known needs only the ends.
_MOST_PRINTED = 128
# A draw is followed in all its ways while those of one game multiply to no more than this: first few, then many.
_WIDTHS = (1_500, 20_000)
# Gives the line that is typed at a stop, or None where the game is not followed further.
Reply = Callable[[Node], str | None]


def record(spec: Spec, budget: int = BUDGET) -> "Tape":
    """`spec` is the kit's, with the reference put back."""
    assert spec.solution is not None
    source, spec = spec.solution.source, _with_every_game(spec)
    with Grader(spec) as grader:
        assert grader.judge.tree is not None
        grader.judge.tree.close()
        tape = grader.judge.tree = Tape(ReferenceProcess(spec), grader.judge.tree.cost)

        def games_of(source: str) -> list[Game]:
            return _in_turn(grader.play(as_program(spec, source), 0)[0].games.values())

        own, *readings = (games_of(program.source) for _, program in correct_programs(spec))
        if not any(game.had_choices for game in own):
            return tape
        halving = map(games_of, taking_the_middle(source))
        games = [game for others in (own, *halving, *readings) for game in others]
        if not _explore(spec, tape, games, own, budget):
            end = tape.work + budget // 2
            for mutant in takewhile(lambda _: tape.work < end, drawing_wrongly(source)):
                # What is typed to a faulty program may be more than the reference can take.
                with suppress(SpecError, ExpressionFailed):
                    games_of(mutant)
        return tape


class Tape(ReplayTree):
    """A tree that forgets nothing, and holds equal steps once."""

    def __init__(self, replays: Replays, cost: int) -> None:
        super().__init__(replays, cost)
        self.steps: dict[str, Choice | Stop] = {}
        self.work = 0.0

    def root(self) -> Node:
        return self._root

    def child(self, parent: Node, answer: Hashable) -> Node:
        if answer in parent.children:
            self.work += 1 / _REPEATS_TO_A_STEP
            return super().child(parent, answer)
        if self._resting_at is not parent:
            self.work += self.cost + sum(1 for _ in parent.lineage()) / _REPEATS_TO_A_STEP
        node = super().child(parent, answer)
        assert node.step is not None
        text = text_of(node.step)
        self.work += 1 + (0 if text in self.steps else len(text) / _CHARACTERS_TO_A_STEP)
        node.step = self.steps.setdefault(text, node.step)
        return node

    def saved(self) -> bytes:
        """For `Recording`. Nodes with the same step and the same future are one."""
        nodes = [self._root]
        for node in nodes:
            nodes.extend(node.children.values())
        steps = {id(step): index for index, step in enumerate(self.steps.values())}
        merged: dict[tuple[int, tuple[tuple[str, int], ...]], int] = {}
        numbers: dict[Node, int] = {}

        def following(node: Node) -> tuple[tuple[str, int], ...]:
            return tuple(sorted((key_of(answer), numbers[child]) for answer, child in node.children.items()))

        for node in reversed(nodes[1:]):
            numbers[node] = merged.setdefault((steps[id(node.step)], following(node)), len(merged))
        saved = {
            "cost": self.cost,
            "steps": list(self.steps),
            "nodes": [(step, dict(children)) for step, children in merged],
            "starts": dict(following(self._root)),
        }
        return json.dumps(saved, separators=(",", ":")).encode()


def _with_every_game(spec: Spec) -> Spec:
    """A scenario stops once its verdict is sure, which comes later for a faulty program than for the reference."""
    endless = (Across(value=Expression("1"), always=True),)
    scenarios = (
        replace(each, once_is_enough=False, across=each.across and each.across + endless) for each in spec.scenarios
    )
    return replace(spec, scenarios=tuple(scenarios))


def _in_turn(lists: Iterable[Sequence[Game]]) -> list[Game]:
    """The first game of each scenario, then the second of each, so that a budget is spread over all."""
    return list(dict.fromkeys(game for games in zip_longest(*lists) for game in games if game and any(game.reference)))


def _explore(spec: Spec, tape: Tape, games: list[Game], own: list[Game], budget: int) -> bool:
    """Whether the recording now holds every draw of every game."""
    end = tape.work + budget
    # A turn can be called wrong only when every run of the reference that fits the turns before it is known.
    alike = list({(game.setup, *game.typed, *game.reference): game for game in games}.values())
    for index, game in enumerate(alike):
        share = min(8 * (end - budget // 2 - tape.work) // (len(alike) - index), budget // 50)
        _walk(tape, game, _as_it_went(game), _WIDTHS[0], share, multiplies=False)
    vocabularies = Vocabularies(spec)
    unfinished = list({_inputs_of(spec, game): game for game in own}.values())
    for width in _WIDTHS:
        unfinished = [
            game
            for game in unfinished
            if not _walk(tape, game, _Replayer(spec, vocabularies, game), width, min(end - tape.work, budget // 5))
        ]
    return not unfinished


def _walk(tape: Tape, game: Game, reply: Reply, width: int, work: float, multiplies: bool = True) -> bool:
    """Follow the draws of one game, depth first. Tells whether none was left out."""
    setup, end, is_whole = game.setup, tape.work + work, True
    start = Start(setup.args, tuple(setup.files.items()), setup.writes, setup.calls)
    pending: list[tuple[Node, Hashable, int]] = [(tape.root(), start, 1)]
    while pending and tape.work < end:
        parent, answer, ways = pending.pop()
        try:
            node = tape.child(parent, answer)
        except SpecError:
            tape.work += _STEPS_FOR_A_CRASH
            continue
        if isinstance(node.step, Choice):
            count = len(node.step.options)
            limit = _MOST_PRINTED * ways if node.step.printing_line and not multiplies else width
            if ways * count <= min(limit, width):
                pending += [(node, option, ways * count) for option in reversed(range(count))]
                continue
            is_whole = False
            if not multiplies:
                # The ends tell what range a wrong value should have been in.
                ends = (0, count - 1) if node.step.printing_line else ()
                pending += [(node, option, ways) for option in dict.fromkeys([*ends, *node.children])]
        elif node.stop.ending not in (END, NOTHING_NEW) and (line := reply(node)) is not None:
            pending.append((node, line, ways if multiplies else 1))
    return is_whole and not pending


def _stops_to(node: Node) -> list[Node]:
    return [above for above in node.lineage() if isinstance(above.step, Stop)][::-1]


def _as_it_went(game: Game) -> Reply:
    """Types what the game typed, for as long as the reference says what it said there, give or take some lines."""
    turns = [
        (set(said.split("\n")), line) for said, line in zip(game.reference, game.typed, strict=True) if said is not None
    ]

    def reply(node: Node) -> str | None:
        turn, lines = len(_stops_to(node)) - 1, set(node.stop.printed.split("\n"))
        if turn >= len(turns):
            return None
        said, line = turns[turn]
        return line if lines <= said or said <= lines else None

    return reply


class _Replayer:
    """Types what the game's player would type to a program that said what the reference says."""

    def __init__(self, spec: Spec, vocabularies: Vocabularies, game: Game) -> None:
        self._spec, self._game = spec, game
        self._player = Player(spec, game.scenario, game.given)
        self._vocabulary = vocabularies.of(game.scenario, self._player.variables)
        self._heard: list[Node] = []

    def __call__(self, node: Node) -> str | None:
        stops = _stops_to(node)
        if len(stops) >= self._spec.limits.turns + len(self._game.scenario.calls):
            return None
        if self._heard != stops[:-1]:
            self._player, self._heard = Player(self._spec, self._game.scenario, self._game.given), []
        self._player.variables.ask_reference = self._value_of
        try:
            return [self._answer(stop) for stop in stops[len(self._heard) :]][-1]
        except (NotYetKnown, ExpressionFailed):
            return None

    def _answer(self, node: Node) -> str | None:
        self._heard.append(node)
        player, stop = self._player, node.stop
        said = self._vocabulary.read(stop.printed, stop.ending, is_reference=True).compared
        question = player.question_in(said)
        for piece in said:
            if piece.is_message:
                player.listen(piece, piece is question)
        if player.is_done():
            return None
        return player.next_call() if stop.ending == READY else player.answer(question)

    def _value_of(self, name: str) -> Any:
        variable = self._spec.secret if name in FROM_SECRET else name
        for node in reversed(self._heard):
            if values := node.stop.variables.get(variable or ""):
                return tuple(values) if name == "candidates" else values[(len(values) - 1) // 2]
        raise KeyError(name)


def _inputs_of(spec: Spec, game: Game) -> Hashable:
    """Equal for games in which the player acts alike."""
    used = spec.names_used_in(game.scenario)
    return (
        game.scenario.id,
        game.scenario.input,
        game.case,
        game.setup,
        *(repr(game.given.get(name)) for name in sorted(used)),
    )
