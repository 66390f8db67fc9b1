"""Leads the search through the draws of one turn: which options to try, and in what order."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from grader.dialogue.pieces import Role, Speech
from grader.dialogue.shown import shown_options
from grader.dialogue.tree import Node, ReplayTree
from grader.dialogue.vocabulary import Vocabulary
from grader.replay.steps import Choice, OutOfSteps, Stop

# A loop that goes on for this many draws after all that the program has shown is given up.
_DRAWS_PAST_THE_PROGRAM = 500
MAX_STEPS = 20_000
_MANY_DRAWS = 40


class Budget:
    """A step is a dead end of the search. It counts even if it was cached, so every run reaches the same verdict."""

    def __init__(self, cost_of_a_step: int) -> None:
        self._cost, self.left = cost_of_a_step, MAX_STEPS

    def take_step(self, draws: int = 0) -> None:
        """A whole turn of many `draws` is slow to replay, and a search can vary only its last few."""
        self.left -= self._cost * (1 + draws**2 // _MANY_DRAWS**2)
        if self.left < 0:
            raise OutOfSteps


class Echo(NamedTuple):
    """The message and the placeholder that show a draw. Both are empty if it is only somewhere in a compared line."""

    topic: str = ""
    slot: str = ""
    # How often that message comes earlier in the same line.
    place: int = 0


@dataclass(slots=True)
class Guide:
    tree: ReplayTree
    vocabulary: Vocabulary
    # The program's turn, and the text in which it may show what it drew.
    speech: Speech
    clues: str
    budget: Budget
    # What the turns of one game have found out about each place where a draw is printed.
    echoes: dict[Hashable, Echo | None]
    # No later turn has been heard yet, so a fault may have to be told in this one.
    is_latest: bool = field(default=True, init=False)
    # Of a printed draw, only the ends of the range were tried and not every value between.
    has_ranges: bool = field(default=False, init=False)

    def options(self, node: Node) -> Iterator[int]:
        """Every option that may fit, with those that the program shows first."""
        choice, likely = node.choice, self.likely(node)
        tried = set(islice(likely, 1))
        yield from tried
        echo = self._echo_of(node) if choice.printing_line else None
        if echo:
            shown, values = [*tried, *likely], self._echoed_values(choice, echo)
            # A value that is no option may still be near one, which tells what the turn should have said.
            rest = [option for option in shown if choice.options[option] in values] or shown
            # No other value can fit. The ends tell what else the program could have said.
            others: Iterator[int] = chain(rest, ends_of(node) if self.is_latest else ())
        else:
            # Starting elsewhere at each draw lets a loop that draws until its values differ come to an end.
            first = node.rank % len(choice.options) if len(choice.options) > 2 else 0
            others = chain(likely, range(first, len(choice.options)), range(first))
        for option in others:
            if option not in tried:
                tried.add(option)
                yield option
        self.has_ranges |= len(tried) < len(choice.options)

    def likely(self, node: Node) -> Iterator[int]:
        """The options that the program shows. For the n-th draw of a turn, the n-th value comes first."""
        choice = node.choice
        shown = shown_options(choice.options, self.clues)
        if not node.rank:
            return shown
        # Where the lines so far have been pieces with values, the next such piece is the one that shows this draw.
        said = self.vocabulary.said_before(choice).compared if choice.printed else ()
        pieces = [piece for piece in self.speech.compared if piece.values][sum(bool(due.values) for due in said) :]
        in_its_piece = shown_options(choice.options, pieces[0].text) if said and pieces else iter(())
        rank_in_line = sum(above.choice.printed == choice.printed for above in node.draws_before())
        return chain(_starting_at(in_its_piece, rank_in_line), _starting_at(shown, node.rank))

    def play_out(self, node: Node, option: int) -> Iterator[Node]:
        """The likeliest way to the end of the turn, from a draw that need not fit."""
        self.budget.take_step()
        node = self.tree.child(node, option)
        most_draws = node.rank + len(self.clues) + _DRAWS_PAST_THE_PROGRAM
        while isinstance(node.step, Choice):
            yield node
            if node.rank > most_draws:
                raise OutOfSteps
            node = self.tree.child(node, self._likeliest(node))
        yield node

    def _likeliest(self, node: Node) -> int:
        """Past all that the program shows, chance decides: the same few values might never end a loop."""
        count = len(node.choice.options)
        has_said_more = self.vocabulary.said_before(node.choice).owed_count >= len(self.speech.compared)
        if has_said_more or node.rank > len(self.clues.split()):
            return Random(node.rank).randrange(count)
        return next(self.likely(node), node.rank % count)

    def _echo_of(self, node: Node) -> Echo | None:
        """The reference is sure to print this draw. Does it do so in a piece that the program must say too?"""
        site = (node.choice.printing_line, node.rank, *(piece.topic for piece in self.speech.compared))
        if site not in self.echoes:
            low, high = (self._echoes_at(node, option) for option in ends_of(node))
            self.echoes[site] = max(low & high, default=None)
        return self.echoes[site]

    def _echoes_at(self, node: Node, option: int) -> set[Echo]:
        value, line = node.choice.options[option], node.choice.printed.count("\n")
        ways = (later.step for later in self.play_out(node, option) if later.step)
        later = next(step for step in ways if isinstance(step, Stop) or step.printed.count("\n") > line)
        said = self.vocabulary.said_at(later) if isinstance(later, Stop) else self.vocabulary.said_before(later)
        in_line, found = [piece for piece in said.compared if piece.line == line], set()
        for index, piece in enumerate(in_line):
            if not piece.is_free and piece.role is not Role.TEXT and 0 in shown_options([value], piece.text):
                slots = [name for name, shown in piece.values if shown == value and piece.role is Role.MESSAGE]
                place = sum(earlier.topic == piece.topic for earlier in in_line[:index])
                found |= {Echo(), *(Echo(piece.topic, name, place) for name in slots if len(slots) == 1)}
        return found

    def _echoed_values(self, choice: Choice, echo: Echo) -> list[Any]:
        """What the program shows in the place of this draw. Empty if that cannot be told."""
        said = self.vocabulary.said_before(choice)
        before, pieces = ([each for each in turn.compared if each.topic == echo.topic] for turn in (said, self.speech))
        if not any(piece.is_optional for piece in (*before, *pieces)):
            pieces = pieces[len(before) + echo.place :][:1]
        return [dict(piece.values)[echo.slot] for piece in pieces if echo.slot]


def ends_of(node: Node) -> tuple[int, int]:
    return 0, len(node.choice.options) - 1


def _starting_at(options: Iterator[int], index: int) -> Iterator[int]:
    first = list(islice(options, 50))
    start = index % len(first) if first else 0
    yield from chain(first[start:], first[:start], options)
