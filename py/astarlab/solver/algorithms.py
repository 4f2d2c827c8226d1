"""The table of algorithms: how each is run, what it guarantees, and what is said about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import add
from typing import Any, Literal, get_args

from astarlab.core.gradual import Slices
from astarlab.core.result import Result
from astarlab.search.best_first import Nodes, a_star, dijkstra, greedy, weighted_a_star
from astarlab.search.bidirectional import bidirectional
from astarlab.search.breadth_first import beam_search, breadth_first
from astarlab.search.depth_first import (
    depth_first,
    depth_limited,
    hill_climbing,
    iterative_deepening,
)
from astarlab.search.frontier import QUEUE, STACK, Beam, Order
from astarlab.search.ida_star import ida_star
from astarlab.search.tally import Tally
from astarlab.solver.conventions import REPEATS
from astarlab.solver.on_grids.jump_points import filled_in, jump_point_search, jump_successors
from astarlab.solver.on_grids.theta_star import corners, theta_star
from astarlab.solver.query import Query, Search
from astarlab.solver.settings import AlgorithmName, HeuristicName, Settings
from astarlab.worlds.world import Ability, World

USUAL = {"weight": 1.5, "depth": 10, "width": 2}
IDA_LIMIT = 200_000  # expansions, for each search with a bound

Runner = Callable[[Query], Slices[Result[Any]]]
Promise = Literal[
    "shortest", "within weight", "fewest steps", "within depth", "any angle", "any path"
]


@dataclass(frozen=True)
class Algorithm:
    """A row of the table. In its sentences, {weight}, {depth} and {width} are those settings.

    promise     what it guarantees when the heuristic never overestimates; `guarantee` says so
    code        the functions that the Code tab shows, after the loop that `repeats` names
    repeats     its usual rule for a node that it meets again
    safe_with   the rules for repeats under which `promise` holds
    fixed       the conventions that it cannot change
    parameter   the setting that only it has
    cutoff      where it is cut off, if its parameter can keep it from a path
    bound       what it puts a bound on, if it is a depth-first search that has one
    f           how it works out a node's priority
    order       the order of its frontier, if it is a queue or a stack
    flaw        why it can miss the shortest path
    frontiers   how many frontiers it keeps
    limit       the limit on expansions, if the caller gives none
    finish      turns the nodes that it found into its path
    """

    name: AlgorithmName
    title: str
    promise: Promise
    guarantee: str
    run: Runner
    code: tuple[Callable[..., Any], ...]
    f: str = "g + h"
    picks: str = "the lowest f"  # what is special about the node that it expands next
    order: Order | None = None
    informed: bool = True  # whether it uses a heuristic
    usual_heuristic: HeuristicName | None = None  # in place of the world's default
    flaw: str = ""
    special_rule: str = ""  # about its successors, for a worksheet
    reached_verb: str = "opened"
    frontiers: int = 1
    limit: int | None = None
    needs: tuple[Ability, ...] = ()
    repeats: str = "cheaper"
    safe_with: tuple[str, ...] = ("cheaper", "updated", "closed", "path", "tree")
    fixed: tuple[str, ...] = ()
    has_own_loop: bool = False
    parameter: str = ""
    cutoff: str = ""
    bound: Literal["", "depth", "f"] = ""
    also_called: str = ""
    finish: Callable[[Result[Any]], Result[Any]] = lambda result: result

    @property
    def measure(self) -> str:
        """The letter for its priority."""
        return self.f if len(self.f) == 1 else "f"

    def why_not(self, world: World) -> str | None:
        """The reason why it cannot be used here, if there is one."""
        return world.why_not(self.needs)

    def search(self, query: Query) -> Slices[Result[Any]]:
        """Run it, with its own heuristic and limit where the query has none."""
        space = query.space

        def finished(result: Result[Any]) -> Result[Any]:
            result = self.finish(result)
            if space.splits_nodes:
                result = replace(result, path=list(map(space.place, result.path)))
            return result if self.promise == "any angle" else query.with_true_costs(result)

        heuristic = self.usual_heuristic if query.heuristic is None else query.heuristic
        query = replace(
            query,
            heuristic=heuristic if self.informed else "zero",
            limit=self.limit if query.limit is None else query.limit,
            glimpse=query.glimpse and query.glimpse.inner(finished),
        )
        if space.why_hopeless(query.start, query.goals):  # its trace holds only the start
            return replace((yield from self.run(replace(query, limit=0))), limited=False)
        return finished((yield from self.run(query)))


def parameter(settings: Settings, name: str) -> Any:
    """The weight, the depth or the width."""
    chosen = getattr(settings, name)
    return USUAL[name] if chosen is None else chosen


def _runner(search: Search) -> Runner:
    return lambda query: query.run(search)


def _weighted(query: Query) -> Slices[Result[Any]]:
    return query.run(partial(weighted_a_star, weight=parameter(query.settings, "weight")))


def _bidirectional(query: Query) -> Slices[Result[Any]]:
    tally, goals = Tally(query.trace), query.goal_states
    f = query.exact_priority(add)
    # The h of the way back is a distance. On a grid that is in the same rounded unit as g.
    f_back = f if f is add or query.counts_billionths else lambda g, h: f(g + h, 0)
    forward = tally.watch(query.exact_problem(query.problem()), f)
    backward = tally.watch(query.exact_problem(query.reversed()), f_back)
    tally.generated += len(goals) - 1  # the backward half starts from each of them
    limit, budget = query.limit, query.space.max_generated
    if limit is None and budget:
        limit = budget // 3  # a board has about three successors
    result = yield from bidirectional(
        forward, backward, goals, query.order, (f, f_back), limit, query.trace
    )
    return query.true_result(tally.added_to(result))


def _dls(query: Query) -> Slices[Result[Any]]:
    depth, cutoff = parameter(query.settings, "depth"), False

    def search(*arguments: Any) -> Nodes:
        nonlocal cutoff
        cutoff = yield from partial(depth_limited, limit=depth, trace=query.trace)(*arguments)

    result = yield from query.run(search)
    return replace(result, limited=True, cutoff=True) if cutoff else result


def _beam(query: Query) -> Slices[Result[Any]]:
    duplicates = REPEATS[query.rules.repeats].duplicates
    beam = Beam(query.order.key, parameter(query.settings, "width"), duplicates, query.trace)
    result = yield from replace(query, new_frontier=lambda: beam).run(beam_search)
    is_cutoff = beam.has_cut and not (result.found or result.limited)
    return replace(result, limited=True, cutoff=True) if is_cutoff else result


def _jps(query: Query) -> Slices[Result[Any]]:
    return query.run(partial(jump_point_search, query.grid))


def _theta(query: Query) -> Slices[Result[Any]]:
    return query.run(a_star, lambda problem, frontier, _: theta_star(query.grid, problem, frontier))


def _only_corners(result: Result[Any]) -> Result[Any]:
    kept = corners(result.path)
    costs = [result.costs[at] for at in kept]
    return replace(result, path=[result.path[at] for at in kept], running_costs=costs.copy)


_SHORTEST = "A shortest path, if h never overestimates."
_EVEN_GRID = (Ability.SQUARES, Ability.USUAL_MOVES, Ability.DIAGONALS, Ability.ONE_COST)
_FEWEST = "A path of the fewest steps, whatever they cost."
_DEEPEST = "the greatest depth"
_GIVES_UP = f"It gives up after {IDA_LIMIT:,} expansions."
_OWN_RULES = ("repeats", "goal_test")
_ROWS = (
    Algorithm("astar", "A*", "shortest", _SHORTEST, _runner(a_star), (a_star,)),
    Algorithm(
        "dijkstra",
        "Dijkstra",
        "shortest",
        "Always a shortest path.",
        _runner(dijkstra),
        (dijkstra,),
        f="g",
        picks="the lowest g",
        informed=False,
        also_called="uniform-cost",
    ),
    Algorithm(
        "bfs",
        "Breadth-first",
        "fewest steps",
        _FEWEST,
        _runner(breadth_first),
        (breadth_first,),
        f="g",
        picks=QUEUE.winner,
        order=QUEUE,
        informed=False,
        repeats="queued",
        safe_with=("queued", "closed", "path", "tree"),
    ),
    Algorithm(
        "dfs",
        "Depth-first",
        "any path",
        "Some path if there is one, often a very long one.",
        _runner(depth_first),
        (depth_first,),
        f="g",
        picks=_DEEPEST,
        order=STACK,
        informed=False,
        flaw="Depth-first takes the first path that it finds, whatever the cost",
        repeats="closed",
    ),
    Algorithm(
        "dls",
        "Depth-limited",
        "within depth",
        f"Some path within depth {{depth}}, if there is one. {_GIVES_UP}",
        _dls,
        (depth_first, depth_limited),
        f="g",
        picks=_DEEPEST,
        order=STACK,
        informed=False,
        special_rule="A node at depth {depth} gets no children. The start is at depth 0.",
        flaw="Depth-limited takes the first path within depth {depth}, whatever the cost",
        limit=IDA_LIMIT,
        repeats="path",
        safe_with=("path", "tree"),
        parameter="depth",
        cutoff="at depth {depth}",
        bound="depth",
    ),
    Algorithm(
        "ids",
        "Iterative deepening",
        "fewest steps",
        f"{_FEWEST} {_GIVES_UP}",
        lambda query: query.run(partial(iterative_deepening, trace=query.trace)),
        (depth_first, depth_limited, iterative_deepening),
        special_rule="A node at the depth limit gets no children. The limit is 0 at first, and"
        " when the frontier is empty the search starts again with a limit that is 1 higher.",
        f="g",
        picks=_DEEPEST,
        order=STACK,
        informed=False,
        limit=IDA_LIMIT,
        repeats="path",
        safe_with=("path", "tree"),
        bound="depth",
    ),
    Algorithm(
        "greedy",
        "Greedy",
        "any path",
        "Some path if there is one: it ignores the cost so far.",
        _runner(greedy),
        (greedy,),
        f="h",
        picks="the lowest h",
        flaw="Greedy ignores g, the cost so far, and follows h alone",
        repeats="updated",  # it does not promise a shortest path, so it need not reopen nodes
    ),
    Algorithm(
        "weighted",
        "Weighted A*",
        "within weight",
        "At most the weight times the shortest, if h never overestimates.",
        _weighted,
        (weighted_a_star,),
        f="g + {weight} × h",
        flaw="The weight {weight} makes h count for more than the cost so far",
        parameter="weight",
    ),
    Algorithm(
        "bidirectional",
        "Bidirectional A*",
        "shortest",
        _SHORTEST,
        _bidirectional,
        (bidirectional,),
        frontiers=2,
        needs=(Ability.REVERSIBLE,),
        fixed=_OWN_RULES,
        has_own_loop=True,
    ),
    Algorithm(
        "ida",
        "IDA*",
        "shortest",
        f"{_SHORTEST} {_GIVES_UP}",
        lambda query: query.run(partial(ida_star, trace=query.trace)),
        (a_star, ida_star),
        special_rule="A child whose f = g + h is over the bound is pruned. The bound is h of the"
        " start at first, and when the frontier is empty the search starts again with the lowest"
        " f that it pruned.",
        picks=_DEEPEST,
        order=STACK,
        limit=IDA_LIMIT,
        repeats="path",
        safe_with=("cheaper", "path", "tree"),
        fixed=("goal_test",),
        bound="f",
    ),
    Algorithm(
        "jps",
        "Jump point search",
        "shortest",
        _SHORTEST,
        _jps,
        (a_star, jump_successors),
        special_rule="Only jump points join the frontier.",
        reached_verb="jumped to",
        needs=(*_EVEN_GRID, Ability.WHOLE_CORNERS),
        fixed=(*_OWN_RULES, "order"),
        finish=lambda result: replace(result, path=filled_in(result.path)),
    ),
    Algorithm(
        "theta",
        "Theta*",
        "any angle",
        "A path at any angle, no longer than the shortest 8-way one.",
        _theta,
        (theta_star,),
        usual_heuristic="euclidean",
        finish=_only_corners,
        special_rule="A neighbour that can see the node's parent is joined straight to it.",
        needs=_EVEN_GRID,
        fixed=_OWN_RULES,
        has_own_loop=True,
    ),
    Algorithm(
        "hill-climbing",
        "Hill climbing",
        "any path",
        "Some path if there is one: it follows the lowest h, and goes back at a dead end.",
        _runner(hill_climbing),
        (hill_climbing,),
        f="h",
        picks="the lowest h of the deepest nodes",
        order=STACK._replace(then_priority=True),
        flaw="Hill climbing follows the child with the lowest h, whatever the cost",
        repeats="closed",
    ),
    Algorithm(
        "beam",
        "Beam search",
        "any path",
        "No guarantee: it keeps only {width} of the nodes of each level, and may find no path.",
        _beam,
        (beam_search,),
        f="h",
        picks="the lowest h of the least deep nodes",
        order=STACK._replace(by="level", then_priority=True),
        special_rule="When a level is complete, keep only the first {width} of its nodes.",
        flaw="Beam search keeps only {width} of the nodes of each level, by h alone",
        repeats="queued",
        parameter="width",
        cutoff="by the width {width}",
    ),
)
ALGORITHMS: dict[str, Algorithm] = {row.name: row for row in _ROWS}
OWN_SEARCH = replace(
    ALGORITHMS["astar"],
    title="My search",
    promise="any path",
    guarantee="No guarantee. Its frontier, g and f are worked out from its calls of successors.",
)
"""How the page describes a search that the user wrote. It is not in the table, and is never run."""
ALGORITHM_NAMES = get_args(AlgorithmName)
