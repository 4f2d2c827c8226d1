"""Practice: a student picks the node that is expanded next, and the real search follows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Unpack

from astarlab.analysis.practice_rules import why_not_algorithm
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import N, Node
from astarlab.core.result import Result
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import Heap
from astarlab.search.problem import Node as SearchNode
from astarlab.solver.checking import checked_query
from astarlab.solver.conventions import REPEATS
from astarlab.solver.fit import algorithm_of, picks_of
from astarlab.solver.query import Query
from astarlab.solver.settings import (
    FROM_SETTINGS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    SolveOptions,
)
from astarlab.solver.solve import answer
from astarlab.steps.moment import Moment, is_tie
from astarlab.steps.traced import TracedSearch
from astarlab.worlds.world import World


def follow(
    world: World[N],
    start: N,
    goal: Goal[N],
    picks: Iterable[N],
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    **options: Unpack[SolveOptions],
) -> Result[N]:
    """A traced search that expands `picks`, the start first, and then goes on by its own rule.

    Any node tied for the lowest priority is a right pick, unless a rule for ties is chosen.
    A wrong pick is an error.
    `options` are those of `solve`.

    >>> from astarlab import Grid
    >>> follow(Grid(2, 2), (0, 0), (1, 1), [(0, 0), (0, 1)]).path
    [(0, 0), (0, 1), (1, 1)]
    """
    options["trace"] = True
    query = checked_query(world, start, goal, algorithm, heuristic, **options)
    if reason := why_not_algorithm(query.settings):
        raise AstarlabError(f"practice does not apply: {reason}")
    chosen = [world.node(pick, "the pick") for pick in picks]
    result = answer(with_picks(query, [(pick, 0) for pick in chosen]))
    # The frontier ignores a wrong pick, so we compare the picks with the trace.
    expanded = (event.node for event in result.trace or () if event.kind == "expanded")
    for step, pick in enumerate(chosen, 1):
        if step > result.expanded:
            raise AstarlabError(f"{world.name(pick)} is pick {step}, but the search has ended")
        if pick != (right := next(expanded)):
            raise AstarlabError(
                f"{world.name(pick)} is wrong at step {step}:"
                f" {world.name(right)} {_merit(query, right)}"
            )
    return result


def with_picks(query: Query, picks: Sequence[tuple[Node, int]]) -> Query:
    """The picks break its ties. Each is a node, and which of the tied ways to it, from 0."""
    if not picks or query.rules.strict_ties:
        return query
    return replace(query, new_frontier=partial(_PicksFirst, query, picks))


def right_picks(
    world: World[N],
    start: N,
    goal: Goal[N],
    picks: Sequence[N] = (),
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    **options: Unpack[SolveOptions],
) -> list[N]:
    """The nodes that may be expanded after `picks`: none once the search has ended.

    >>> from astarlab import Grid
    >>> right_picks(Grid(2, 2), (0, 0), (1, 1), [(0, 0)])
    [(1, 0), (0, 1)]
    """
    result = follow(world, start, goal, picks, algorithm, heuristic, **options)
    if len(picks) == result.expanded:
        return []
    query = checked_query(world, start, goal, algorithm, heuristic, **options)
    scene = Scene(query.given_world, query.start, settings=query.settings).with_goals(query.goals)
    moment = Moment(TracedSearch.of(scene, result, query.heuristic), len(picks))
    return list(dict.fromkeys(map(moment.node, moment.right_entries())))


def _is_goal(query: Query, node: Node) -> bool:
    """A node alone does not tell whether every goal has been visited."""
    states = () if query.settings.visit_all else query.space.states_at(node)
    return any(map(query.is_goal, states))


def _merit(query: Query, node: Node) -> str:
    """Why this node is the next."""
    if query.rules.tests_early and _is_goal(query, node):
        return "is a goal, and has been generated"
    picks, order = picks_of(algorithm_of(query.settings), query.rules), query.order
    has_ties = query.rules.strict_ties and order.by != "arrival"
    return f"has {picks}" + (f" and, in a tie, {order.winner}" if has_ties else "")


class _PicksFirst(Heap):
    """A frontier in which a pick goes first, if it is tied with the node that would."""

    def __init__(self, query: Query, picks: Sequence[tuple[Node, int]]) -> None:
        super().__init__(query.order.key)
        self._query, self._picks = query, picks
        self._duplicates = REPEATS[query.rules.repeats].duplicates
        self._waiting: (
            dict[SearchNode[Any], float] | None
        ) = {}  # with priorities; until the last pick

    def push(self, node: SearchNode[Any], priority: float) -> None:
        if self._waiting is not None:
            if self._duplicates == "replace":
                self._withdraw(self._waiting, node.state)
            self._waiting[node] = priority
        super().push(node, priority)

    def __iter__(self) -> Iterator[SearchNode[Any]]:
        query, waiting, taken = self._query, self._waiting, set()
        for pick, way in self._picks:
            if not waiting:
                break
            # `waiting` is in the order of arrival.
            keys = {n: self._key(f, n, at) for at, (n, f) in enumerate(waiting.items())}
            first = min(keys, key=keys.__getitem__)
            tied = (each for each in waiting if is_tie(waiting[each], waiting[first]))
            ways = (each for each in tied if query.space.place(each.state) == pick)
            node = next(islice(ways, way, None), first)
            del waiting[node]
            if self._duplicates == "wait":
                self._withdraw(waiting, node.state)
            taken.add(node)
            yield node
        self._waiting = None
        yield from (node for node in super().__iter__() if node not in taken)

    @staticmethod
    def _withdraw(waiting: dict[SearchNode[Any], float], state: Any) -> None:
        for node in [node for node in waiting if node.state == state]:
            del waiting[node]
