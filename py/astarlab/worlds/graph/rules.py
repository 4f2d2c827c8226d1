"""The rules of the road that no single edge can hold, and the moves that they forbid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from astarlab.core.nodes import Node
from astarlab.worlds.graph.edges import Arcs

Move = tuple[Node, ...]  # three or more nodes in a row

LOCAL_TRAFFIC = "local traffic only"


class Turn(NamedTuple):
    """A turn restriction. `nodes` begin just before its junction, and end just after it."""

    kind: str  # such as "no_left_turn" or "only_straight_on"
    nodes: Move

    @property
    def is_mandatory(self) -> bool:
        return self.kind.startswith("only_")


class RoadRules(NamedTuple):
    """A rule about a node or an edge that is not in the graph has no effect."""

    barriers: Mapping[Node, str] = {}  # what stands at each node that a route cannot pass
    turns: Sequence[Turn] = ()
    local: Sequence[tuple[Node, Node]] = ()  # edges that are only for a route's start or end

    def __bool__(self) -> bool:
        return bool(self.barriers or self.turns or self.local)

    def renamed(self, name: Callable[[Node], Node]) -> "RoadRules":
        return RoadRules(
            {name(node): what for node, what in self.barriers.items()},
            tuple(Turn(kind, tuple(map(name, nodes))) for kind, nodes in self.turns),
            tuple((name(a), name(b)) for a, b in self.local),
        )


class Sign(NamedTuple):
    """A rule as a traveller meets it."""

    node: Node
    words: str
    turn: Turn | None = None


def forbidden_moves(rules: RoadRules, arcs: Arcs, arcs_in: Arcs) -> dict[Move, Sign]:
    """Each row of nodes that no route may contain, with the reason."""
    turns = _forbidden_turns(rules, arcs)
    moves = {move: Sign(move[-2], _in_words(turn), turn) for move, turn in turns}
    for node, what in rules.barriers.items():
        for before, _ in arcs_in.get(node, ()):
            moves |= {(before, node, after): Sign(node, what) for after, _ in arcs[node]}
    return moves


def mandatory_moves(rules: RoadRules) -> set[Move]:
    """The mandatory turns and their beginnings. Two from one street leave the choice of both."""
    turns = (turn.nodes for turn in rules.turns if turn.is_mandatory)
    return {nodes[:end] for nodes in turns for end in range(3, len(nodes) + 1)}


def _forbidden_turns(rules: RoadRules, arcs: Arcs) -> Iterator[tuple[Move, Turn]]:
    mandatory = mandatory_moves(rules)

    def is_possible(nodes: Move) -> bool:
        return all(b in dict(arcs.get(a, ())) for a, b in pairwise(nodes))

    for turn in rules.turns:
        moves = [turn.nodes]
        if turn.is_mandatory:  # every other way on is forbidden, at each node of the turn
            beginnings = (turn.nodes[:end] for end in range(2, len(turn.nodes)))
            ways_on = ((*way, on) for way in beginnings for on, _ in arcs.get(way[-1], ()))
            moves = [move for move in ways_on if move not in mandatory]
        yield from ((move, turn) for move in moves if is_possible(move))


def _in_words(turn: Turn) -> str:
    return turn.kind.replace("u_turn", "U-turn").replace("_", " ")
