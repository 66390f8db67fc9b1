"""Could the reference have had this conversation? Searches for one sequence of draws that says so."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from grader.dialogue.saying import Reading, Role
from grader.dialogue.text import numbers_in
from grader.dialogue.vocabulary import Vocabulary
from grader.dialogue.worlds import Choice, Edge, Node, Stop, Worlds
from grader.spec.model import END, READ

# Steps count whether or not they were cached, so that every run reaches the same verdict.
MAX_STEPS = 30_000
# A draw is taken to be printed when this many of its values each show up in the turn's messages.
_ECHOES = 3
# How many branches that were cut short are played out, to tell what could have been said.
_MAX_PLAYED_OUT = 200


class OutOfSteps(Exception):
    """The search is undecided."""


@dataclass
class Heard:
    """One turn of the student's program."""

    reading: Reading
    ending: str
    # Expected texts that may occur here although the reference does not say them.
    tolerated: frozenset[str] = frozenset()
    typed: str = ""
    # Whether it fits, for each text of the reference that it has been held against.
    verdicts: dict[str, bool] = field(default_factory=dict)


class Follower:
    """A depth-first search that rests at each witness, and goes on when a later turn refutes it."""

    def __init__(self, worlds: Worlds, vocabulary: Vocabulary) -> None:
        self._worlds, self._vocabulary, self._root = worlds, vocabulary, worlds.root()
        self._turns: list[Heard] = []
        self._pending: deque[tuple[Node, Iterator[Edge], int]] = deque([(self._root, iter([0]), 0)])
        self._steps = 0
        self._printed_draws: set[tuple[int, str]] = set()
        self._cut_short: list[Choice] = []
        self.witness: Stop | None = None
        # Where the worlds that explain every earlier turn failed on the last one.
        self.refuted: list[Stop] = []
        # Of a printed draw, `refuted` holds the ends of the range and not every value between.
        self.has_ranges = False

    def said_at(self, stop: Stop) -> Reading:
        return self._vocabulary.read(stop.printed, exactly=True)

    def hear(self, turn: Heard) -> Stop | None:
        """A world that explains the conversation up to and including this turn."""
        self._turns.append(turn)
        self.refuted, self._cut_short, self.has_ranges = [], [], False
        found = self._search()
        if found is None and self._cut_short:
            furthest = max(choice.rank for choice in self._cut_short)
            cut = [choice for choice in self._cut_short if choice.rank == furthest]
            ways = ((choice, edge) for choice in cut for edge in self._telling(choice))
            self.refuted += [self._play_out(choice, edge) for choice, edge in islice(ways, _MAX_PLAYED_OUT)]
        self.witness = found or self.witness
        return found

    def type(self, line: str) -> None:
        assert self.witness is not None
        self._turns[-1].typed = line
        self._pending.append((self.witness, iter([line]), len(self._turns)))

    def retract(self) -> None:
        """Forget the last turn, so that another can be heard in its place."""
        self._turns.pop()
        self._pending = deque([(self._root, iter([0]), 0)])

    def assume(self, stop: Stop) -> None:
        """Go on as if the program had said what the reference says at this refuted stop."""
        self._turns[-1] = Heard(self.said_at(stop), READ if stop.waits else END)
        self.witness = stop
        self._resume_from([other for other in self.refuted if other is not stop and self._fits(other, -1)])

    def candidates(self) -> tuple[Any, ...]:
        """Every secret that explains the conversation so far."""
        assert self.witness is not None
        others = list(iter(self._search, None))
        self._resume_from(others)
        return tuple(dict.fromkeys(secret for stop in (self.witness, *others) for secret in stop.secrets))

    def _resume_from(self, stops: list[Stop]) -> None:
        last = len(self._turns) - 1
        self._pending = deque((stop.parent, iter([stop.edge]), last) for stop in reversed(stops) if stop.parent)

    def _fits(self, stop: Stop, turn: int) -> bool:
        heard = self._turns[turn]
        if heard.ending != (READ if stop.waits else END):
            return False
        if (verdict := heard.verdicts.get(stop.printed)) is None:
            said, reading = self.said_at(stop), heard.reading
            due, present = said.expected_texts, reading.expected_texts
            has_texts = due == present or due - self._vocabulary.unowed <= present <= due | heard.tolerated
            verdict = heard.verdicts[stop.printed] = has_texts and reading.matching(said.keys) is not None
        return verdict

    def _may_fit(self, choice: Choice, turn: int) -> bool:
        """What the reference has printed before this draw is how the program's turn begins."""
        if not choice.printed:
            return True
        said = self._vocabulary.read(choice.printed, exactly=True).keys
        # A list of words may go on in the next line.
        said = said[:-1] if said and said[-1][0] in self._vocabulary.bare else said
        reading = self._turns[turn].reading
        if reading.is_certain:
            return reading.keys[: len(said)] == said
        heard = iter(reading.keys)
        return all(key in heard for key in said)

    def _telling(self, choice: Choice) -> Iterable[int]:
        """The options that may come nearest to the last turn, and the ends, which show that there was a choice."""
        return dict.fromkeys([*self._likely(choice, len(self._turns) - 1), 0, len(choice.options) - 1])

    def _play_out(self, choice: Choice, edge: int) -> Stop:
        """The likeliest end of the turn, from a draw that already cannot fit."""
        turn = len(self._turns) - 1
        while True:
            self._step()
            node = choice.children.get(edge) or self._grow(choice, edge, turn)
            if isinstance(node, Stop):
                return node
            assert isinstance(node, Choice)
            choice, edge = node, next(self._order(node, turn))

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise OutOfSteps

    def _search(self) -> Stop | None:
        pending, last = self._pending, len(self._turns) - 1
        while pending:
            parent, edges, turn = pending[-1]
            edge = next(edges, None)
            if edge is None:
                pending.pop()
                continue
            node: Node | None = parent.children.get(edge) or self._grow(parent, edge, turn)
            while isinstance(node, Stop):
                self._step()
                if not self._fits(node, turn):
                    if turn == last:
                        self.refuted.append(node)
                    node = None
                elif turn == last:
                    return node
                else:
                    typed, turn = self._turns[turn].typed, turn + 1
                    node = node.children.get(typed) or self._grow(node, typed, turn)
            if isinstance(node, Choice):
                self._step()
                if self._may_fit(node, turn):
                    # A retry loop has no end, so all that needs fewer retries is searched first.
                    (pending.appendleft if node.is_retry else pending.append)((node, self._order(node, turn), turn))
                elif turn == last:
                    self._cut_short.append(node)
        return None

    def _grow(self, parent: Node, edge: Edge, turn: int) -> Node:
        """One replay serves all the way down to where the search would next turn back."""

        def guide(node: Node) -> Edge | None:
            nonlocal turn
            if isinstance(node, Choice):
                return None if node.is_retry else next(self._order(node, turn), None)
            assert isinstance(node, Stop)
            if turn == len(self._turns) - 1 or not self._fits(node, turn):
                return None
            turn += 1
            return self._turns[turn - 1].typed

        return self._worlds.grow(parent, edge, guide)

    def _likely(self, choice: Choice, turn: int) -> list[int]:
        """The options that the program shows. For the n-th draw of a turn, its n-th value comes first."""
        options, shown = choice.options, self._turns[turn].reading.shown
        kind = type(options[0])
        fitting = [value for value in shown if type(value) is kind and value in options]
        first = choice.rank % len(fitting) if fitting and choice.rank else 0
        return list(dict.fromkeys(map(options.index, fitting[first:] + fitting[:first])))

    def _order(self, choice: Choice, turn: int) -> Iterator[int]:
        options, likely = choice.options, self._likely(choice, turn)
        if type(options[0]) is int and len(options) > 2:
            return self._order_numbers(choice, turn, likely)
        # Starting elsewhere at each draw lets a loop that draws until its values differ come to an end.
        first = choice.rank % len(options)
        rest = chain(range(first, len(options)), range(first))
        return chain(likely, (index for index in rest if index not in likely)) if likely else rest

    def _order_numbers(self, choice: Choice, turn: int, likely: list[int]) -> Iterator[int]:
        """If the reference prints this draw, no number but those that the program shows can fit."""
        options = choice.options
        yield from likely
        echoes = 0
        for count, index in enumerate(
            i for i in chain([0, len(options) - 1], range(1, len(options) - 1)) if i not in likely
        ):
            yield index
            child = choice.children[index]
            if echoes == count and isinstance(child, Stop) and self._prints(child, options[index]):
                echoes += 1
                is_last = turn == len(self._turns) - 1
                site = (choice.rank, " ".join(name for name, _ in self.said_at(child).keys))
                if echoes == _ECHOES or (site in self._printed_draws and not is_last):
                    self._printed_draws.add(site)
                    self.has_ranges |= is_last
                    return

    def _prints(self, stop: Stop, value: int) -> bool:
        return any(
            value in (numbers_in(saying.text) if saying.role is Role.LINE else dict(saying.values).values())
            for saying in self.said_at(stop).compared
        )
