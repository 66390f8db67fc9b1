"""Sorts a sample without deciding it, as a lottery does before it prints its numbers.

Sorting would look at every order of every hand. Here the sorted hand is drawn instead, from its lowest item up.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from grader.replay.draws import Draw, Pick, Split
from grader.replay.lazy import Lazy, redefine


class _Ascending(Draw):
    """An index that is above the one before it."""

    def __init__(self, candidates: range, pick: Pick, following: "_Ascending | None") -> None:
        super().__init__(candidates, pick, list(candidates))
        self._following = following

    def narrow(self, split: Callable[[], Split], printing_line: int) -> None:
        super().narrow(split, printing_line)
        draw = self
        while later := draw._following:
            # It stays open with one candidate left, so that the indices are decided in their order.
            later.candidates = later.pool = [index for index in later.candidates if index > draw.value]
            later.value, draw = later.candidates[0], later


class Hand(NamedTuple):
    """What `sample` gave: each card is still an open draw from `items`."""

    items: Sequence[Any]
    cards: tuple[Any, ...]
    draws: list[Draw]

    def is_untouched(self, cards: Any) -> bool:
        is_same = type(cards) is list and list(map(id, cards)) == list(map(id, self.cards))
        return is_same and len(cards) < len(self.items) and all(draw.is_open for draw in self.draws)

    def in_order(self, pick: Pick) -> list[Lazy]:
        """Afterwards the cards themselves stand for these in any order."""
        items, size = sorted(self.items), len(self.cards)
        ranks: list[_Ascending] = []
        for place in reversed(range(size)):
            highest = len(items) - size + place
            ranks.insert(0, _Ascending(range(place, highest + 1), pick, ranks[0] if ranks else None))

        def item_at(place: int) -> Any:
            return items[ranks[place].value]

        places = list(range(size))
        for card in self.cards:
            order = Draw(places, pick, places)
            redefine(card, Lazy((*ranks, order), partial(lambda draw: item_at(draw.value), order)))
        return [Lazy(tuple(ranks[: place + 1]), partial(item_at, place)) for place in range(size)]
