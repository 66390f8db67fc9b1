"""Could the reference have had this conversation? Searches for one sequence of its draws that says so."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import Any

from grader.dialogue.alignment import could_begin
from grader.dialogue.comparison import Comparison, compare_if_right
from grader.dialogue.guide import Budget, Echo, Guide, ends_of
from grader.dialogue.pieces import Speech
from grader.dialogue.results import Results
from grader.dialogue.tree import Node, ReplayTree
from grader.dialogue.vocabulary import Vocabulary
from grader.replay.steps import NOTHING_NEW, Choice, OutOfSteps, Stop

_STEPS_PAST_A_FAULT = 400
# Branches that were cut short are played out, to tell what could have been said: this many, with this many more draws.
_MAX_PLAYED_OUT, _DRAWS_FOR_ALL_BRANCHES, _DRAWS_FOR_MORE = 200, 600, 60
_MORE_WITNESSES = 20


@dataclass(slots=True)
class Heard:
    """One turn of the program."""

    speech: Speech
    results: Results | None = None
    # Text in which the program may show what it drew.
    clues: str = ""
    typed: str = ""
    # It was wrong, and the game went on as if the program had said what these stops say.
    assumed: frozenset[Node] = frozenset()
    # For each turn of the reference that it has been held against, their comparison if it is right.
    comparisons: dict[tuple[str, str], Comparison | None] = field(default_factory=dict, init=False)


class Search:
    """A depth-first search that rests at each witness, and goes on when a later turn refutes it."""

    def __init__(self, tree: ReplayTree, vocabulary: Vocabulary, start: Hashable) -> None:
        self._tree, self._vocabulary = tree, vocabulary
        self._turns: list[Heard] = []
        self._guides: list[Guide] = []
        # Where the search starts: each is a node, an answer to it, and the turn that this leads into.
        self._starts: list[tuple[Node, Hashable, int]] = [(tree.root(), start, 0)]
        self._restart()
        self._budget = Budget(tree.cost)
        self._echoes: dict[Hashable, Echo | None] = {}
        self._cut_short: list[Node] = []
        self.witness: Node | None = None
        # Where the runs that explain every earlier turn failed on the last one.
        self.refuted: list[Node] = []
        self.had_choices = False

    @property
    def has_ranges(self) -> bool:
        """Of a printed draw, `refuted` holds the ends of the range and not every value between."""
        return self._guides[-1].has_ranges

    def compare(self, stop: Stop, heard: Heard) -> Comparison | None:
        """The comparison of the two turns, if nothing in it is wrong."""
        key, vocabulary = (stop.printed, stop.ending), self._vocabulary
        if key not in heard.comparisons:
            heard.comparisons[key] = compare_if_right(vocabulary.said_at(stop), heard.speech, vocabulary.ignore)
        comparison = heard.comparisons[key]
        if comparison is None or heard.results is None:
            return comparison
        results = heard.results.edits(stop)
        return Comparison([*comparison.edits, *results]) if all(edit.kind.is_forgivable for edit in results) else None

    def hear(self, turn: Heard) -> Node | None:
        """A run of the reference that explains the conversation up to and including this turn."""
        self._turns.append(turn)
        self._guides.append(Guide(self._tree, self._vocabulary, turn.speech, turn.clues, self._budget, self._echoes))
        self.refuted, self._cut_short = [], []
        found = self._search()
        if found and self._has_avoidable_slip(found):
            found = self._without_slips(found)
        if found is None and self._cut_short and not self._has_nearer_stop():
            self.refuted += self._played_out()
        if self.refuted:
            self.refuted = [node for node in self.refuted if node.stop.ending != NOTHING_NEW]
        if found is None and not self.refuted:
            raise OutOfSteps
        self.witness = found or self.witness
        return found

    def _has_nearer_stop(self) -> bool:
        """Some whole turn is still right where each branch that was cut short has gone wrong."""
        count = max(len(self._vocabulary.said_before(node.choice).compared) - 1 for node in self._cut_short)
        turns = (self._vocabulary.said_at(node.stop) for node in self.refuted if node.stop.ending != NOTHING_NEW)
        heard, ignore = self._turns[-1].speech, self._vocabulary.ignore
        return any(could_begin(said.compared[:count], heard, said, ignore) for said in turns)

    def _played_out(self) -> Iterator[Node]:
        """The ends of the branches that got furthest before they were cut short."""
        furthest, guide = max(node.rank for node in self._cut_short), self._guides[-1]
        branches = [node for node in self._cut_short if node.rank == furthest][:_MAX_PLAYED_OUT]
        options = [dict.fromkeys([*islice(guide.likely(node), 20), *ends_of(node)]) for node in branches]
        draws, count = 0, 0
        # Each branch tells one thing that could have been said, so each is played out once before any is twice.
        for layer, chosen in enumerate(zip_longest(*options)):
            most_draws = _DRAWS_FOR_MORE if layer else _DRAWS_FOR_ALL_BRANCHES
            if any(heard.assumed for heard in self._turns):
                most_draws = 0
            for node, option in zip(branches, chosen, strict=True):
                if draws > most_draws or count >= _MAX_PLAYED_OUT:
                    return
                if option is not None:
                    *choices, stop = guide.play_out(node, option)
                    draws, count = draws + len(choices), count + 1
                    yield stop

    def _has_avoidable_slip(self, node: Node) -> bool:
        comparison = self.compare(node.stop, self._turns[-1])
        return comparison is not None and comparison.has_avoidable_slip

    def _without_slips(self, first: Node) -> Node:
        witnesses = [first, *islice(iter(self._search, None), _MORE_WITNESSES)]
        best = min(witnesses, key=self._has_avoidable_slip)
        self._come_back_to([node for node in witnesses if node is not best])
        return best

    def _come_back_to(self, witnesses: list[Node]) -> None:
        last = len(self._turns) - 1
        self._pending += [(node.parent, iter([node.answer]), last) for node in reversed(witnesses) if node.parent]

    def hear_instead(self, turn: Heard) -> Node | None:
        """The last turn is understood in another way now."""
        del self._turns[-1], self._guides[-1]
        self._restart()
        return self.hear(turn)

    def type(self, line: str) -> None:
        assert self.witness is not None
        self._turns[-1].typed, self._guides[-1].is_latest = line, False
        self._pending.append((self.witness, iter([line]), len(self._turns)))

    def assume(self, stops: list[Node]) -> None:
        """Go on as if the program had said what the reference says at these refuted stops, the first for choice."""
        last = len(self._turns) - 1
        self._turns[last].assumed, self.witness = frozenset(stops), stops[0]
        self._starts = [(node.parent, node.answer, last) for node in stops if node.parent]
        self._restart()
        self._pending.pop()

    def hurry(self) -> None:
        """The game has gone wrong, and is followed further only where that is cheap."""
        self._budget.left = min(self._budget.left, _STEPS_PAST_A_FAULT)

    def values_of(self, variable: str, at: Node | None = None) -> Sequence[Any]:
        """What a variable of the reference may hold, as of the last stop that had it."""
        node = at or self.witness
        while node is not None:
            if isinstance(node.step, Stop) and variable in node.step.variables:
                return node.step.variables[variable]
            node = node.parent
        return ()

    def candidates(self, variable: str) -> tuple[Any, ...]:
        """Every value of a variable of the reference that explains the conversation so far."""
        assert self.witness is not None
        others = list(iter(self._search, None))
        self._come_back_to(others)
        values = (node.stop.variables.get(variable, ()) for node in (self.witness, *others))
        return tuple(dict.fromkeys(chain.from_iterable(values)))

    def _restart(self) -> None:
        self._pending: deque[tuple[Node, Iterator[Hashable], int]] = deque(
            [(node, iter([answer]), turn) for node, answer, turn in reversed(self._starts)]
        )

    def _search(self) -> Node | None:
        pending, last = self._pending, len(self._turns) - 1
        while pending:
            parent, answers, turn = pending[-1]
            answer = next(answers, None)
            if answer is None:
                pending.pop()
                continue
            node = self._tree.child(parent, answer)
            while isinstance(node.step, Stop) and self._fits(node, turn):
                if turn == last:
                    return node
                node, turn = self._tree.child(node, self._turns[turn].typed), turn + 1
            if not isinstance(node.step, Choice) or not self._may_fit(node.step, turn):
                self._budget.take_step(node.rank if isinstance(node.step, Stop) else 0)
                if turn == last:
                    (self.refuted if isinstance(node.step, Stop) else self._cut_short).append(node)
            elif self._is_back_where_it_was(node.step):
                self._budget.take_step()
            elif self._draws_in_vain(node):
                # A loop that draws again has no end, so all that needs fewer retries is searched first.
                self._budget.take_step()
                pending.appendleft(self._branches(node, turn))
            else:
                pending.append(self._branches(node, turn))
        return None

    def _branches(self, node: Node, turn: int) -> tuple[Node, Iterator[Hashable], int]:
        self.had_choices = True
        return node, self._guides[turn].options(node), turn

    def _is_back_where_it_was(self, choice: Choice) -> bool:
        """A loop has only printed free lines since it was last in this state, so nothing new can follow."""
        if choice.same_state_after is None:
            return False
        then, now = map(self._vocabulary.said_before, (choice._replace(printed=choice.same_state_after), choice))
        return [piece.text for piece in then.compared] == [piece.text for piece in now.compared]

    def _draws_in_vain(self, node: Node) -> bool:
        """A loop draws again, and its last round said nothing that the program must say too."""
        if not node.choice.is_retry:
            return False
        last_round = next((above.choice for above in node.draws_before() if above.choice.is_retry), None)
        owed_then = self._vocabulary.said_before(last_round).owed_count if last_round else 0
        return self._vocabulary.said_before(node.choice).owed_count == owed_then

    def _fits(self, node: Node, turn: int) -> bool:
        heard = self._turns[turn]
        return node in heard.assumed if heard.assumed else self.compare(node.stop, heard) is not None

    def _may_fit(self, choice: Choice, turn: int) -> bool:
        """What the reference has printed before this draw is how the program's turn begins."""
        if not choice.printed:
            return True
        said = self._vocabulary.said_before(choice)
        dues = said.compared[:-1]
        # A list of words may go on in the next line.
        dues = dues[:-1] if dues and dues[-1].topic in self._vocabulary.bare else dues
        return could_begin(dues, self._turns[turn].speech, said, self._vocabulary.ignore)
