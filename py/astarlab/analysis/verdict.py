"""Is a search's path the shortest? If not, why not, and which settings would fix it?"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from typing import Any, Generic, Literal, Unpack

from astarlab.analysis.audit import Overestimate, audit
from astarlab.analysis.check_path import as_nodes, running_costs
from astarlab.analysis.describing import describer_of
from astarlab.analysis.rounding import exceeds, excess_over, percent, told_apart
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Estimate, N, Node
from astarlab.core.result import Result
from astarlab.core.trace import Trace
from astarlab.core.wording import number, plural
from astarlab.solver.algorithms import parameter
from astarlab.solver.checking import checked_query, world_for
from astarlab.solver.conventions import MAX_GENERATED, REPEATS
from astarlab.solver.fit import (
    algorithm_of,
    broken_by,
    cut_off_by,
    promise_of,
    rules_of,
    with_numbers,
)
from astarlab.solver.heuristics import HEURISTICS
from astarlab.solver.query import Query
from astarlab.solver.settings import (
    FROM_SETTINGS,
    PARAMETERS,
    AlgorithmName,
    Goal,
    HeuristicChoice,
    SolveOptions,
)
from astarlab.solver.solve import answer, solve, solve_exactly
from astarlab.worlds.world import World

Kind = Literal["shortest", "longer", "any angle", "no path", "limited", "unknown"]
Arguments = dict[str, Any]

TRIAL_LIMIT = 20_000  # expansions of a tree search: a fix that needs more is a poor one
NOT_THE_SETTINGS = (
    "The map and the settings do not explain this: the fault is in the search itself."
)
CHANGE_TITLES = {
    "algorithm": "use A*",
    "heuristic": "use the default heuristic",
    "repeats": "{repeats}",
    "goal_test": "test the goal on expansion",
    "depth": "search to depth {depth}",
    "limit": "lift the limit",
}


@dataclass(frozen=True, repr=False)
class Verdict(Generic[N]):
    """A `result`, compared with `best`, which an exact search found.

    kind     "shortest", "longer", "any angle", "no path" or "limited"; or "unknown" if the states
             are so many that even the exact search gave up
    summary  the same in words
    excess   how much more the path costs, as a share of the shortest: 0 without a path, infinite
             where the shortest is free, and negative for an any-angle path that beats the grid's
    cause    why the shortest path was missed; empty if it was not
    culprit  the node at which the heuristic or a convention misled the search, if one did
    fix      the arguments of `solve` to change for a shortest path; empty if none is needed
    fix_title  that change in words

    >>> from astarlab import Grid
    >>> verdict(Grid(2, 2), (0, 0), (1, 1))
    <Verdict: Shortest path>
    """

    kind: Kind
    result: Result[N]
    best: Result[N]
    excess: float
    summary: str
    cause: str = ""
    culprit: N | None = None
    fix: Arguments = field(default_factory=dict)
    fix_title: str = ""

    def __repr__(self) -> str:
        return f"<Verdict: {self.summary}>"

    @property
    def is_shortest(self) -> bool:
        """Whether there is a path, and none along the world's own moves is shorter."""
        return self.result.found and self.excess <= 0 and self.kind != "unknown"


def verdict(
    world: World[N],
    start: N,
    goal: Goal[N],
    algorithm: AlgorithmName = FROM_SETTINGS,
    heuristic: HeuristicChoice[N] = FROM_SETTINGS,
    *,
    result: Result[N] | None = None,
    best: Result[N] | None = None,
    **options: Unpack[SolveOptions],
) -> Verdict[N]:
    """Judge what `solve` gives for these arguments. Is it the shortest path, and if not, why?

    world, start, goal, algorithm, heuristic, options  as in `solve`
    result  what `solve` gives, if you have it already
    best    the result of an exact search, if you have that too

    Neither of those is believed: their paths go through `check_path`, which also gives their costs.

    >>> from astarlab import Grid
    >>> found = verdict(Grid.from_text("S2G\\n..."), (0, 0), (2, 0), "bfs")
    >>> found.summary, found.best.cost
    ('Shortest path', 3.0)
    >>> found = verdict(Grid.from_text("S4G\\n..."), (0, 0), (2, 0), "bfs")
    >>> found.summary, found.fix
    ('25% longer than the shortest', {'algorithm': 'astar'})
    """
    world = world_for(world, start, goal)
    arguments: Arguments = {"algorithm": algorithm, "heuristic": heuristic, **options}
    query = checked_query(world, start, goal, **arguments)
    is_given = result is not None
    if result is not None:
        result = _checked(query, result, algorithm_of(query.settings).promise == "any angle")
    result = solve(world, start, goal, **arguments) if result is None else result
    best = (
        solve_exactly(world, start, goal, query.settings) if best is None else _checked(query, best)
    )
    judged = _judged(query, result, best)
    if judged.is_shortest or not best.found:
        return judged

    def works(change: Arguments) -> bool:
        if _is_lost_in_repeats(query, result) and "repeats" not in change:
            return False  # that convention is the one to change, whatever else is
        has_no_promise = algorithm_of(query.settings).promise == "any path" and not result.limited
        if (
            has_no_promise
            and "algorithm" not in change
            and change.keys() & {"repeats", "goal_test"}
        ):
            return False  # it would help only by luck
        changed: Arguments = {**arguments, **change, "trace": False}
        trial = checked_query(world, start, goal, **changed)
        may_be_slow = trial.limit is None and (
            trial.rules.can_explode
            or algorithm_of(trial.settings).limit
            or trial.space.max_generated
        )
        found = answer(replace(trial, limit=TRIAL_LIMIT) if may_be_slow else trial)
        if may_be_slow and (found.generated or 0) > MAX_GENERATED:
            return False
        return excess_over(found.cost, best.cost, world.noise) <= 0

    is_exact = promise_of(query.settings, world) == "shortest" and not result.limited
    if is_given and is_exact and (not result.found or works({})):
        return replace(judged, cause=NOT_THE_SETTINGS)
    fix = _smallest_fix(_changes(query, result, best), works)
    cause, culprit = _cause(query, result, best, fix)
    return replace(judged, cause=cause, culprit=culprit, fix=fix, fix_title=_title(fix))


def _checked(query: Query, result: Result[Any], any_angle: bool = False) -> Result[Any]:
    """The result with the true costs of its path. An illegal path raises an error."""
    if not isinstance(result, Result):
        raise AstarlabError(f"result must be a Result, such as Result(path), not {result!r:.60}")
    if not (path := as_nodes(result.path)):
        return result if result.cost == math.inf else replace(result, cost=math.inf)
    costs = running_costs(query, path, any_angle=any_angle)
    if result.costs and math.isclose(result.cost, costs[-1], rel_tol=query.world.noise):
        return result
    return replace(result, path=path, cost=costs[-1], running_costs=costs.copy)


def _judged(query: Query, result: Result[Any], best: Result[Any]) -> Verdict:
    if best.limited:
        ending = "This may not be the shortest path" if result.found else "There may be a path"
        tried = f"an exact search gave up after {plural(best.expanded, 'expansion')}"
        return Verdict("unknown", result, best, 0.0, f"{ending}: {tried}")
    if result.limited:
        outlook = "but there is a path" if best.found else "and there is no path"
        ending = f"Gave up after {plural(result.expanded, 'expansion')}"
        if result.cutoff:
            ending = cut_off_by(query.settings)
        return Verdict("limited", result, best, 0.0, f"{ending}, {outlook}")
    if not result.found:
        summary = "No path found, but there is one" if best.found else "No path"
        return Verdict("no path", result, best, 0.0, summary)
    excess = excess_over(result.cost, best.cost, query.world.noise)
    if algorithm_of(query.settings).promise == "any angle":
        than = f"{percent(abs(excess))} {'longer' if excess > 0 else 'shorter'} than"
        summary = f"Any-angle path, {than if excess else 'as long as'} the shortest 8-way one"
        return Verdict("any angle", result, best, excess, summary)
    if excess <= 0:
        return Verdict("shortest", result, best, 0.0, "Shortest path")
    if math.isinf(excess):
        summary = "Costs {} where the shortest costs {}".format(*told_apart(result.cost, best.cost))
    else:
        summary = f"{percent(excess).capitalize()} longer than the shortest"
    return Verdict("longer", result, best, excess, summary)


def _changes(query: Query, result: Result[Any], best: Result[Any]) -> list[Arguments]:
    """The changes that could help. All of them together always give a shortest path."""
    algorithm, changes = algorithm_of(query.settings), list[Arguments]()
    if algorithm.promise != "shortest" or algorithm.limit:
        unused = [name for name in PARAMETERS if name in query.settings.chosen]
        changes.append({"algorithm": "astar", **dict.fromkeys(unused)})
    if changes or "repeats" not in algorithm.fixed:
        changes += _changes_for_a_star(query)
    if query.limit is not None:
        changes.insert(0 if result.limited else len(changes), {"limit": None})
    if query.heuristic is not None:
        # A change that keeps the algorithm comes first, where the algorithm itself is exact.
        is_exact = algorithm.promise in ("shortest", "any angle") and not result.limited
        changes.insert(0 if is_exact else len(changes), {"heuristic": None})
    own = _convention_changes(query, result, best)
    return own + [change for change in changes if change not in own]


def _smallest_fix(changes: list[Arguments], works: Callable[[Arguments], bool]) -> Arguments:
    def merged(some: tuple[Arguments, ...]) -> Arguments:
        fix = {name: value for change in some for name, value in change.items()}
        if "algorithm" in fix and "depth" in fix:
            fix["depth"] = None  # A* has none
        return fix

    for size in range(1, len(changes)):
        for fix in map(merged, combinations(changes, size)):
            if works(fix):
                return fix
    return merged(tuple(changes))


def _cause(
    query: Query, result: Result[Any], best: Result[Any], fix: Arguments
) -> tuple[str, Node | None]:
    """Explain why the shortest path was missed. The fix shows which setting caused it."""
    if result.limited:
        return _why_limited(query, result, best), None
    sentences, culprit = _conventions_at_fault(query, result, best, fix)
    needs_more = fix.keys() - {"repeats", "goal_test"}
    if not sentences or (needs_more and not _has_needless_steps(query, result, best)):
        sentence, misled_at = _other_cause(query, result, best, fix)
        sentences.insert(0, sentence)
        culprit = culprit if misled_at is None else misled_at
    return " ".join(sentences), culprit


def _other_cause(
    query: Query, result: Result[Any], best: Result[Any], fix: Arguments
) -> tuple[str, Node | None]:
    """The fault of the algorithm, or of the heuristic."""
    algorithm = algorithm_of(query.settings)
    own_fault = _algorithm_at_fault(query, result, best)
    if own_fault and not (algorithm.informed and "heuristic" in fix):
        return own_fault, None
    misled, culprit = _heuristic_at_fault(query, result, best)
    if culprit is None:
        return own_fault or misled, None
    weight_is_harmless = algorithm.promise == "within weight" and "algorithm" not in fix
    return misled if weight_is_harmless else f"{own_fault} {misled}".strip(), culprit


def _title(fix: Arguments) -> str:
    names = [name for name in fix if name != "depth" or fix[name] is not None]
    title = " and ".join(words for name, words in CHANGE_TITLES.items() if name in names)
    repeats = REPEATS[fix["repeats"]].action if "repeats" in fix else ""
    title = title.format(repeats=repeats, depth=fix.get("depth"))
    title = title.replace("A* and use", "A* with")
    return title[:1].upper() + title[1:]


def _algorithm_at_fault(query: Query, result: Result[Any], best: Result[Any]) -> str:
    """What the algorithm overlooks, if it is one that promises no shortest path."""
    cost, least = told_apart(result.cost, best.cost)
    algorithm = algorithm_of(query.settings)
    if algorithm.promise == "fewest steps":
        steps, best_steps = (plural(len(way.path) - 1, "step") for way in (result, best))
        missed = describer_of(query.world).missed_by_counting_steps(result.path, best.path)
        return (
            f"{algorithm.title} counts steps and ignores {missed}: its"
            f" path of {steps} costs {cost}, and the shortest, of {best_steps}, costs {least}."
        )
    flaw = with_numbers(algorithm.flaw, query.settings)
    if algorithm.bound and broken_by(algorithm, query.rules) and not flaw:
        flaw = f"With {REPEATS[query.rules.repeats].phrase}, {algorithm.title} skips cheaper ways"
    return flaw and f"{flaw}: its path costs {cost}, and the shortest {least}."


def _heuristic_at_fault(query: Query, result: Result[Any], best: Result[Any]) -> tuple[str, Node]:
    """How the heuristic misled the search, and the node where it did, if there is one.

    A* can pass over a shortest path only if h overestimates on it, or is negative at the goal.
    """
    world, noise, h = query.world, query.world.noise, query.problem().heuristic
    remaining = [best.costs[-1] - cost for cost in best.costs]
    space = query.space
    if worst := _worst(space.states_along(best.path), remaining, h, best.cost * noise):
        return _overestimates(query, worst, "on the shortest path"), space.place(worst.node)
    if result.found and (at_goal := h(space.states_along(result.path)[-1])) < 0:
        goal = result.path[-1]
        return (
            f"{_subject(query)} is {number(float(at_goal))} at the goal {world.name(goal)}, not 0,"
            " so the goal left the frontier before the shortest path had reached it."
        ), goal
    if algorithm_of(query.settings).frontiers == 2:
        back = query.reversed().heuristic
        if worst := _worst(best.path, best.costs, back, best.cost * noise):
            where = "on the shortest path, searching back to the start"
            return _overestimates(query, worst, where), worst.node
    # Jump point search follows only one of several equal paths, which need not be `best`.
    if not space.max_generated and (
        elsewhere := audit(world, set(query.goals), query.heuristic).overestimates
    ):
        return _overestimates(query, elsewhere[0], "and misleads the search"), elsewhere[0].node
    return f"{_subject(query)} misleads this search: the default one does not.", None


def _worst(
    path: Sequence[Node], distances: Sequence[float], h: Estimate, margin: float
) -> Overestimate | None:
    along = [
        Overestimate(node, float(h(node)), distance)
        for node, distance in zip(path, distances, strict=True)
    ]
    # Every path includes the start, so we blame the start only if no other node overestimates.
    for nodes in (along[1:], along[:1]):
        if over := [at for at in nodes if at.h - at.distance > margin]:
            return max(over, key=lambda at: at.h - at.distance)
    return None


def _overestimates(query: Query, at: Overestimate, where: str) -> str:
    h, distance = told_apart(at.h, at.distance)
    return (
        f"{_subject(query)} overestimates at {query.space.name(at.node)}, {where}:"
        f" h is {h}, but the true distance is {distance}."
    )


def _subject(query: Query) -> str:
    choice = query.heuristic
    return (
        f"The {HEURISTICS[choice].title} heuristic" if isinstance(choice, str) else "The heuristic"
    )


def _convention_changes(query: Query, result: Result[Any], best: Result[Any]) -> list[Arguments]:
    """The changes that give the algorithm its own promise back."""
    algorithm, rules, changes = algorithm_of(query.settings), query.rules, list[Arguments]()
    broken = broken_by(algorithm, rules)
    if "goal_test" in broken:
        changes.append({"goal_test": "expanded"})
    needs_consistency = algorithm.promise == "shortest" and rules.repeats in ("closed", "updated")
    if "repeats" in broken or needs_consistency or _is_lost_in_repeats(query, result):
        changes.append({"repeats": algorithm.repeats})
    steps = len(best.path) - 1
    if result.cutoff and algorithm.bound and steps > parameter(query.settings, "depth"):
        changes.append({"depth": steps})
    return changes


def _changes_for_a_star(query: Query) -> list[Arguments]:
    """The changes without which even A* could miss the shortest path."""
    rules = rules_of(replace(query.settings, algorithm="astar"), query.world)
    safe = {"goal_test": "expanded", "repeats": "cheaper"}
    return [{name: value} for name, value in safe.items() if getattr(rules, name) != value]


def _is_lost_in_repeats(query: Query, result: Result[Any]) -> bool:
    """Whether it reached the limit that a search has only because of its rule for repeats."""
    has_other_limit = query.limit is not None or algorithm_of(query.settings).limit
    return result.limited and query.rules.can_explode and not has_other_limit


def _why_limited(query: Query, result: Result[Any], best: Result[Any]) -> str:
    algorithm, repeats = algorithm_of(query.settings), query.rules.repeats
    if result.cutoff and not algorithm.bound:
        return f"{with_numbers(algorithm.flaw, query.settings)}, and it kept no way to the goal."
    if result.cutoff:
        steps, depth = len(best.path) - 1, parameter(query.settings, "depth")
        cause = f"The limit cut the search off at depth {depth}"
        if steps > depth:
            return f"{cause}, and the shortest path has {plural(steps, 'step')}."
        return (
            f"{cause}. The shortest path has only {plural(steps, 'step')}, but with"
            f" {REPEATS[repeats].phrase} a node that was met deep down is not tried higher up."
        )
    spent = plural(result.expanded, "expansion")
    cause = f"{algorithm.title} reached its limit of {spent} before the goal."
    if _is_lost_in_repeats(query, result):
        cause = f"{algorithm.title} reached its limit after {spent}."
    if repeats == "tree":
        cause += " Tree search does not check for repeats, so it can go round a cycle for ever."
    elif _is_lost_in_repeats(query, result):
        cause += f" With {REPEATS[repeats].phrase} it tries the same nodes again and again."
    return cause


def _conventions_at_fault(
    query: Query, result: Result[Any], best: Result[Any], fix: Arguments
) -> tuple[list[str], Node | None]:
    """A sentence for each convention that the fix changes, and the node where one did harm."""
    algorithm, sentences, culprit = algorithm_of(query.settings), [], None
    cost, least = told_apart(result.cost, best.cost)
    if "goal_test" in fix and query.rules.tests_early:
        sentences.append(
            f"The goal was tested when it was generated, so the search stopped at a cost of {cost}"
            f" before it could find the way that costs {least}."
        )
    if _has_needless_steps(query, result, best):
        steps, fewer = (plural(len(way.path) - 1, "step") for way in (result, best))
        sentences.append(
            f"With {REPEATS[query.rules.repeats].phrase}, {algorithm.title} does not always find"
            f" the fewest steps: its path has {steps}, and the shortest has {fewer}."
        )
    elif "repeats" in fix and (ignored := _ignored_way(query, best)):
        culprit, (kept, cheaper) = ignored[0], told_apart(*ignored[1:])
        name, ways = query.world.name(culprit), f"at g = {kept}, before the way of g = {cheaper}"
        if query.rules.repeats == "queued":
            sentences.append(f"{name} was queued only once: {ways} was found.")
        else:
            sentences.append(
                f"The closed set kept {name} from being reopened: it was expanded {ways} was found."
            )
    elif "repeats" in fix and not sentences and len(fix) == 1:
        phrase = REPEATS[query.rules.repeats].phrase
        sentences.append(f"With {phrase} its path costs {cost}, and the shortest {least}.")
    return sentences, culprit


def _has_needless_steps(query: Query, result: Result[Any], best: Result[Any]) -> bool:
    counts_steps = algorithm_of(query.settings).promise == "fewest steps"
    return counts_steps and len(result.path) > len(best.path)


def _ignored_way(query: Query, best: Result[Any]) -> tuple[Node, float, float] | None:
    """A node that the search offered a cheaper g, and dropped: the node, its g, and that offer."""
    if query.rules.repeats not in ("closed", "updated", "queued") or query.space.splits_nodes:
        return None
    trace = answer(replace(query, trace=Trace())).trace
    assert trace
    # When each node was first queued or expanded, and with which g.
    first: dict[str, dict[Node, tuple[int, float]]] = {"opened": {}, "expanded": {}}
    for at, event in enumerate(trace):
        if event.kind in first:
            first[event.kind].setdefault(event.node, (at, event.g))
    settled = first["opened" if query.rules.repeats == "queued" else "expanded"]
    stops = pairwise(zip(best.path, best.costs, strict=True))
    for (before, cost_before), (node, cost) in stops:
        if before in first["expanded"] and node in settled:
            (offered_at, g_before), (settled_at, g) = first["expanded"][before], settled[node]
            offer = g_before + cost - cost_before
            if settled_at < offered_at and exceeds(g, offer, query.world.noise):
                return node, g, offer
    return None
