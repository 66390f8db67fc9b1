"""Everything that the reference has been seen to do, as a tree of its choices and inputs.

The tree is the memo of all replays. It grows on demand and serves a whole class.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.dialogue.replay import Halt, ReferenceProgram
from grader.spec.model import Spec

Edge = int | str
# About 60 MB.
_MAX_NODES = 120_000


class Node:
    __slots__ = ("children", "edge", "parent")

    def __init__(self, parent: "Node | None", edge: Edge) -> None:
        self.parent, self.edge = parent, edge
        self.children: dict[Edge, Node] = {}

    def lineage(self) -> Iterator["Node"]:
        """This node and those above it, without the root."""
        node = self
        while node.parent is not None:
            yield node
            node = node.parent


class Choice(Node):
    """The reference draws one of `options`; the edges are indexes into them."""

    __slots__ = ("is_retry", "options", "printed", "rank", "whole_draw")
    options: Sequence[Any]
    # A loop is drawing again, as when a secret is redrawn until its digits differ.
    is_retry: bool
    # The whole lines that this turn has printed before the draw.
    printed: str
    # How many choices came before this one in its turn.
    rank: int
    # The number of the draw that this choice decides all by itself.
    whole_draw: int | None


class Stop(Node):
    """The reference has printed a turn, and waits or ends; the edges are typed lines."""

    __slots__ = ("printed", "secrets", "waits")
    printed: str
    waits: bool
    secrets: Sequence[Any]


class Worlds:
    def __init__(self, spec: Spec) -> None:
        self._program = ReferenceProgram(spec)
        self._root = Node(None, 0)
        self._size = 0

    def root(self) -> Node:
        """Its one edge, 0, starts the reference."""
        if self._size > _MAX_NODES:
            self._root, self._size = Node(None, 0), 0
        return self._root

    def grow(self, parent: Node, edge: Edge, guide: Callable[[Node], Edge | None]) -> Node:
        """Replay to the new child of `parent`, and on for as long as `guide` names an edge to take."""
        known: list[Edge] = []
        decided: dict[int, int] = {}
        taken = edge
        for node in parent.lineage():
            if isinstance(node, Choice) and node.whole_draw:
                decided[node.whole_draw] = int(taken)
            else:
                known.append(taken)
            taken = node.edge
        growth = _Growth(parent, edge, guide)
        self._program.run(known[::-1], decided, growth)
        self._size += growth.size
        return parent.children[edge]


class _Growth:
    def __init__(self, parent: Node, edge: Edge, guide: Callable[[Node], Edge | None]) -> None:
        self.parent, self.edge, self.guide = parent, edge, guide
        self.size = 0

    def choose(self, options: Sequence[Any], is_retry: bool, printed: str, whole_draw: int | None) -> int:
        node = Choice(self.parent, self.edge)
        node.whole_draw = whole_draw
        node.options = options if isinstance(options, range | str | tuple) else tuple(options)
        node.is_retry, node.printed = is_retry, printed[: printed.rfind("\n") + 1]
        node.rank = self.parent.rank + 1 if isinstance(self.parent, Choice) else 0
        return int(self._add(node))

    def stop(self, printed: str, waits: bool, secrets: Sequence[Any]) -> str:
        node = Stop(self.parent, self.edge)
        node.printed, node.waits, node.secrets = printed, waits, secrets
        return str(self._add(node))

    def _add(self, node: Node) -> Edge:
        self.parent.children[self.edge] = node
        self.size += 1
        edge = self.guide(node)
        if edge is None:
            raise Halt
        self.parent, self.edge = node, edge
        return edge
