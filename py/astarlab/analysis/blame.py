"""How a convention made a search miss the shortest path, and the changes that would undo that."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from astarlab.analysis.rounding import exceeds, told_apart
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.core.trace import Trace
from astarlab.core.wording import plural
from astarlab.solver.algorithms import depth_of
from astarlab.solver.conventions import REPEATS
from astarlab.solver.fit import algorithm_of, broken_by, rules_of
from astarlab.solver.query import Query
from astarlab.solver.solve import answer

Change = dict[str, Any]  # arguments of `solve`


def convention_changes(query: Query, result: Result[Any], best: Result[Any]) -> list[Change]:
    """The changes that give the algorithm its own promise back."""
    algorithm, rules, changes = algorithm_of(query.settings), query.rules, list[Change]()
    broken = broken_by(algorithm, rules)
    if "goal_test" in broken:
        changes.append({"goal_test": "expanded"})
    needs_consistency = algorithm.promise == "shortest" and rules.repeats in ("closed", "updated")
    if "repeats" in broken or needs_consistency or is_lost_in_repeats(query, result):
        changes.append({"repeats": algorithm.repeats})
    if result.cutoff and (steps := len(best.path) - 1) > depth_of(query.settings):
        changes.append({"depth": steps})
    return changes


def changes_for_a_star(query: Query) -> list[Change]:
    """The changes without which even A* could miss the shortest path."""
    rules = rules_of(replace(query.settings, algorithm="astar"), query.world)
    safe = {"goal_test": "expanded", "repeats": "cheaper"}
    return [{name: value} for name, value in safe.items() if getattr(rules, name) != value]


def is_lost_in_repeats(query: Query, result: Result[Any]) -> bool:
    """Whether it reached the limit that a search has only because of its rule for repeats."""
    has_other_limit = query.limit is not None or algorithm_of(query.settings).limit
    return result.limited and query.rules.can_explode and not has_other_limit


def why_limited(query: Query, result: Result[Any], best: Result[Any]) -> str:
    algorithm, repeats = algorithm_of(query.settings), query.rules.repeats
    if result.cutoff:
        steps = len(best.path) - 1
        cause = f"The limit cut the search off at depth {depth_of(query.settings)}"
        if steps > depth_of(query.settings):
            return f"{cause}, and the shortest path has {plural(steps, 'step')}."
        return (
            f"{cause}. The shortest path has only {plural(steps, 'step')}, but with"
            f" {REPEATS[repeats].phrase} a node that was met deep down is not tried higher up."
        )
    spent = plural(result.expanded, "expansion")
    cause = f"{algorithm.title} reached its limit of {spent} before the goal."
    if is_lost_in_repeats(query, result):
        cause = f"{algorithm.title} reached its limit after {spent}."
    if repeats == "tree":
        cause += " Tree search does not check for repeats, so it can go round a cycle for ever."
    elif is_lost_in_repeats(query, result):
        cause += f" With {REPEATS[repeats].phrase} it tries the same nodes again and again."
    return cause


def conventions_at_fault(
    query: Query, result: Result[Any], best: Result[Any], fix: Change
) -> tuple[list[str], Node | None]:
    """A sentence for each convention that the fix changes, and the node where one did harm."""
    algorithm, sentences, culprit = algorithm_of(query.settings), [], None
    cost, least = told_apart(result.cost, best.cost)
    if "goal_test" in fix and query.rules.tests_early:
        sentences.append(
            f"The goal was tested when it was generated, so the search stopped at a cost of {cost}"
            f" before it could find the way that costs {least}."
        )
    if has_needless_steps(query, result, best):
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


def has_needless_steps(query: Query, result: Result[Any], best: Result[Any]) -> bool:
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
