"""The moves on streets with rules. Only the nodes near a rule are split into several states.

A state remembers the last few nodes, if they are the beginning of a forbidden move:

        c           With no left turn from a into c, the junction j has two states.
        |           "At j, from a" leads to b, but not to c. "At j" leads to both.
    a---j---b

Streets for local traffic have depths. The main public network has depth 0, and a local street next
to it has depth 1. A public street that can only be reached through that one has depth 2, and so on.
A route may first come out to lower depths, and then go in to higher ones, but not come out again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from astarlab.core.nodes import Node, Numbering, State
from astarlab.search.flood import flood, reachable
from astarlab.worlds.graph.edges import EXPRESSWAYS, Arcs, Edge
from astarlab.worlds.graph.rules import (
    LOCAL_TRAFFIC,
    Move,
    RoadRules,
    Sign,
    forbidden_moves,
    mandatory_moves,
)
from astarlab.worlds.graph.spaces import GraphSpace


class Arrival(NamedTuple):
    """A node, and what matters of the way to it. A node alone is the state of a start there."""

    node: Node
    recent: Move  # the last nodes, this one included; empty if they do not matter
    depth: int  # of the last edge
    has_gone_in: bool


class RuleSpace(GraphSpace):
    """It is built once, and again after an edit."""

    splits_nodes = True

    def __init__(self, plain: GraphSpace, rules: RoadRules) -> None:
        """`plain` has the moves along the same edges, with no rules."""
        super().__init__(plain.world, plain._edges, plain._make_stops)
        self._plain, self._rules = plain, rules
        self._signs = forbidden_moves(rules, plain.arcs, plain.arcs_in)
        self._depths = self._edge_depths()
        self._deepest: dict[Node, int] = {}
        for (node, _), depth in self._depths.items():
            self._deepest[node] = max(depth, self._deepest.get(node, 0))
        self._forbidden = dict.fromkeys([*self._signs, *self._u_turns()])
        self._beginnings = {move[:end] for move in self._forbidden for end in range(2, len(move))}
        self._arrivals: dict[Node, list[Arrival]] = defaultdict(list)
        self.arcs = self._split()

    @staticmethod
    def place(state: State) -> Node:
        return state.node if type(state) is Arrival else state

    def states_at(self, node: Node) -> Collection[State]:
        return [node, *self._arrivals.get(node, ())]

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering.of(list(self.arcs))

    @property
    def edges(self) -> list[Edge]:
        return [Edge(a, b, cost, True) for a, onward in self.arcs.items() for b, cost in onward]

    rows = edges

    def signs_before(self, state: State) -> dict[Node, Sign]:
        """The neighbours that a rule closes to this state."""
        if type(state) is not Arrival:
            return {}
        signs = {}
        for on, _ in self._plain.arcs[state.node]:
            if state.has_gone_in and self._depths.get((state.node, on), 0) < state.depth:
                signs[on] = Sign(state.node, LOCAL_TRAFFIC)
            for move in _endings((*state.recent, on)):
                if move in self._signs:
                    signs[on] = self._signs[move]
        return signs

    def _split(self) -> Arcs:
        """The graph's arcs, changed only where a rule is near."""
        plain = self._plain
        arcs = dict(plain.arcs)
        near = [move[0] for move in self._forbidden]
        near += [other for node in self._deepest for other in (node, *self._neighbours(node))]
        waiting: list[State] = list(dict.fromkeys(near))
        seen = set(waiting)
        for state in waiting:
            steps = ((self._step(state, on), cost) for on, cost in plain.arcs[self.place(state)])
            arcs[state] = [step for step in steps if step[0] is not None]
            for after, _ in arcs[state]:
                if type(after) is Arrival and after not in seen:
                    seen.add(after)
                    waiting.append(after)
                    self._arrivals[after.node].append(after)
        return arcs

    def _step(self, state: State, on: Node) -> State | None:
        """The state after a step to the node `on`, or None if that step is forbidden."""
        if type(state) is not Arrival:
            state = Arrival(state, (), self._deepest.get(state, 0), False)
        endings = _endings((*(state.recent or (state.node,)), on))
        depth = self._depths.get((state.node, on), 0)
        comes_out_again = state.has_gone_in and depth < state.depth
        if comes_out_again or any(move in self._forbidden for move in endings):
            return None
        recent = next((move for move in endings if move in self._beginnings), ())
        has_gone_in = state.has_gone_in or depth > state.depth
        if recent or has_gone_in or depth < self._deepest.get(on, 0):
            return Arrival(on, recent, depth, has_gone_in)
        return on

    def _u_turns(self) -> Iterator[Move]:
        """The forbidden U-turns around each rule. Elsewhere a U-turn gains nothing."""
        plain = self._plain
        arcs, mandatory = plain.arcs, mandatory_moves(self._rules)
        fast = (edge for edge in plain.edges if edge.road and edge.road.kind in EXPRESSWAYS)
        on_expressways = {node for edge in fast for node in edge[:2]}

        def is_no_place_to_turn(node: Node) -> bool:
            return node in on_expressways or len(self._neighbours(node)) == 2

        # Turning back twice within a long forbidden move would let a route complete it.
        for move in self._signs:
            turning_back = ((*move[:end], move[end - 2]) for end in range(3, len(move)))
            yield from (row for row in turning_back if row not in mandatory)
        waiting = [node for move, sign in self._signs.items() if sign.turn for node in move[1:-1]]
        waiting += [
            node
            for node, deepest in self._deepest.items()
            if any(self._depths.get((node, other), 0) < deepest for other in self._neighbours(node))
        ]
        seen = set(waiting)
        for node in waiting:
            for other in self._neighbours(node):
                is_two_way = other in dict(arcs[node]) and node in dict(arcs[other])
                if (
                    is_two_way
                    and is_no_place_to_turn(node)
                    and (other, node, other) not in mandatory
                ):
                    yield other, node, other
                if other not in seen and is_no_place_to_turn(other):
                    seen.add(other)
                    waiting.append(other)

    def _neighbours(self, node: Node) -> list[Node]:
        either_way = dict(self._plain.arcs[node] + self._plain.arcs_in[node])
        return [other for other in either_way if other != node]

    def _edge_depths(self) -> dict[tuple[Node, Node], int]:
        """The depth of each step, in both directions, if it is above 0."""
        plain, barriers = self._plain, self._rules.barriers
        pairs = [
            (a, b) for a, b in self._rules.local if a in plain.arcs and b in self._neighbours(a)
        ]
        local = {*pairs, *((b, a) for a, b in pairs)}

        def zone(node: Node, is_local: bool) -> list[Node]:
            """The nodes that are joined to this one by edges of one kind."""

            def steps(at: Node) -> Iterator[tuple[Node, float]]:
                for step in plain.arcs[at] + plain.arcs_in[at]:
                    if ((at, step[0]) in local) == is_local and step[0] not in barriers:
                        yield step

            return list(reachable(node, steps))

        # Zones of the two kinds meet at the nodes of local streets.
        meetings = dict.fromkeys(node for pair in pairs for node in pair if node not in barriers)
        zones: list[tuple[bool, list[Node]]] = []
        numbers: dict[tuple[Node, bool], int] = {}
        for side in ((node, is_local) for node in meetings for is_local in (False, True)):
            if side not in numbers:
                nodes = zone(*side)
                numbers |= {(node, side[1]): len(zones) for node in nodes if node in meetings}
                zones.append((side[1], nodes))

        def next_zones(number: int) -> list[tuple[int, float]]:
            is_local, nodes = zones[number]
            return [(numbers[node, not is_local], 1) for node in nodes if node in meetings]

        zone_depths: dict[int, float] = {}
        for main in sorted(range(len(zones)), key=lambda at: (zones[at][0], -len(zones[at][1]))):
            if main not in zone_depths:
                zone_depths.update(flood([main], next_zones))
        depths = {}
        for number, depth in zone_depths.items():
            is_local, nodes = zones[number]
            for node in nodes if depth else ():
                for other in self._neighbours(node):
                    if ((node, other) in local) == is_local:
                        depths[node, other] = depths[other, node] = int(depth)
        return depths


def _endings(nodes: Move) -> list[Move]:
    """The longest comes first.

    >>> _endings((1, 2, 3))
    [(1, 2, 3), (2, 3)]
    """
    return [nodes[first:] for first in range(len(nodes) - 1)]
