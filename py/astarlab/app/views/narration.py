"""A step of the search, and a node, in plain words."""

from collections.abc import Sequence

from astarlab.app.answer import Moment
from astarlab.app.replay import KINDS, NONE
from astarlab.app.workbench import Workbench
from astarlab.search.algorithms import ALGORITHMS
from astarlab.wording import node_name, number, plural
from astarlab.worlds.cell_values import WALL
from astarlab.worlds.graph import Graph, Node

MOST_LISTED = 4


def sentence(moment: Moment) -> str:
    """What the step did, and why."""
    if moment.entry == NONE:
        return (
            f"The search begins with only the start, {node_name(moment.node(0))}, in the frontier."
        )
    name = node_name(moment.node(moment.entry))
    if moment.is_last and moment.answer.path:
        return f"Expanded {name}, which had {_reason(moment)}; it is the goal, so the search ends."
    clauses = _consequences(moment) or ["it led to nothing new or cheaper"]
    if moment.is_last and not moment.frontier:
        clauses.append("the frontier is now empty, so there is no path")
    return f"Expanded {name}, which had {_reason(moment)}; {'; '.join(clauses)}."


def arrivals(moment: Moment, kind: str) -> list[int]:
    replay = moment.replay
    return [entry for entry in replay.arrivals(moment.step) if KINDS[replay.kind[entry]] == kind]


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["A"]), listed(["A", "B", "C"]), listed("ABCDEFG")
    ('A', 'A, B and C', 'A, B, C and 4 more')
    """
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1} more"]
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def describe(bench: Workbench, node: Node) -> list[str]:
    """A node's name, then a line for each thing that is known of it at this step."""
    scene, moment = bench.shown_scene, bench.moment
    roles = [role for role in ("start", "goal") if getattr(scene, role) == node]
    if not isinstance(scene.world, Graph) and (cost := scene.world[node]) != 1:
        roles.append("wall" if cost == WALL else f"costs {number(cost)}")
    lines = [", ".join([node_name(node), *roles])]
    if not moment or "wall" in roles:
        return lines
    steps = moment.replay.expansions(moment.nodes.number(node))
    if known := moment.numbers(node):
        lines.append(f"g {number(known.g)}, h {number(known.h)}, f {number(known.f)}")
        if known.parent is not None:
            lines.append(f"from {node_name(known.parent)}")
        if known.waiting:
            lines.append("reopened, in the frontier" if known.reopened else "in the frontier")
    else:
        lines.append("not reached" if moment.is_last else "not reached yet")
    if steps:
        lines.append(f"expanded at step {listed([f'{step:,}' for step in steps])}")
    return lines


def _reason(moment: Moment) -> str:
    replay, entry = moment.replay, moment.entry
    algorithm = ALGORITHMS[moment.answer.scene.settings.algorithm]
    g, h, f = replay.g[entry], replay.h[entry], replay.f[entry]
    value = f"{number(g)} + {number(h)} = {number(f)}" if algorithm.informed else number(f)
    older = replay.entries[moment.step - 1]
    tied = [other for other in moment.frontier if replay.f[other] == f and other < older]
    if not tied:
        return f"{algorithm.picks} ({value})"
    won_by = "the lowest h" if all(replay.h[other] > h for other in tied) else "the longest wait"
    return f"{algorithm.picks} ({value}) and, of {plural(len(tied) + 1, 'node')} tied, {won_by}"


def _consequences(moment: Moment) -> list[str]:
    replay = moment.replay

    def cheaper(entry: int) -> str:
        change = f"g {number(replay.g[replay.earlier[entry]])} → {number(replay.g[entry])}"
        return f"{node_name(moment.node(entry))} ({change})"

    clauses = []
    if opened := arrivals(moment, "opened"):
        clauses.append(f"opened {listed([node_name(moment.node(entry)) for entry in opened])}")
    if improved := arrivals(moment, "improved"):
        clauses.append(f"found a cheaper way to {listed(list(map(cheaper, improved)))}")
    if reopened := arrivals(moment, "reopened"):
        clauses.append(f"reopened {listed(list(map(cheaper, reopened)))}, now cheaper to reach")
    return clauses
