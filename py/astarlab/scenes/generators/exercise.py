"""A small lettered graph for A* by hand.

It is built backwards. First we choose the order in which the nodes are to be expanded, and the h
and f of each. The costs of the edges follow from those. All numbers are whole, so that a seed
gives the same graph on every computer.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from astarlab.core.errors import AstarlabError
from astarlab.scenes.generators.recipe import Chance, Recipe, pick
from astarlab.scenes.scene import Scene
from astarlab.search.flood import flood
from astarlab.solver.settings import Settings
from astarlab.worlds.graph.graph import Graph

Trap = Literal["cheaper", "greedy", "reopening"]
NODES = range(4, 17)  # more would leave no room on a sheet for their numbers
MIN_STEPS, USUAL_STEPS, MAX_TRIES = 3, 6, 20_000
EVENTS: dict[str | None, str] = {"cheaper": "improved", "reopening": "reopened"}  # on the path
LETTERS = "ABCDEFHJKLMNPQ"  # without S and G, and without I and O, which look like digits
ACROSS = 14  # from one column to the next
HEIGHTS = {1: (0,), 2: (7, -7), 3: (11, 0, -11)}  # of the nodes in a column, by their number
MAX_RISE = 14  # of a link; a steeper one would pass close to another node

Place = tuple[int, int]
Link = tuple[Place, Place]


class Plan(NamedTuple):
    """`parents` has the nodes that are expanded, in that order, from the start to the goal."""

    parents: dict[Place, Place | None]
    h: dict[Place, int]


def exercise(recipe: Recipe, chance: Chance) -> Scene:
    if recipe.steps is None:
        most = recipe.nodes + (recipe.trap == "reopening") if recipe.nodes in NODES else USUAL_STEPS
        recipe = replace(recipe, steps=min(USUAL_STEPS, most))
    _require_possible(recipe)
    reopens = recipe.trap == "reopening"
    for _ in range(MAX_TRIES):
        links = _links(recipe.nodes, chance)
        if plan := _plan(links, recipe.steps - reopens, chance):
            costs = _costs(links, plan, chance, leaves_room=reopens)
            if reopens:
                _make_inconsistent(plan, costs, chance)
            if _is_as_asked(scene := _lettered(plan, costs), recipe):
                return scene
    raise AstarlabError(
        f"no exercise of {recipe.nodes} nodes and {recipe.steps} steps with the trap"
        f" {recipe.trap!r} was found: try another seed"
    )


def size_like(nodes: int, steps: int) -> dict[str, int]:
    """The size of an exercise that is as near as can be to that of another search."""
    nodes = min(max(nodes, NODES[0]), NODES[-1])
    return {"nodes": nodes, "steps": min(max(steps, MIN_STEPS), nodes)}


def _require_possible(recipe: Recipe) -> None:
    if recipe.trap not in (None, *get_args(Trap)):
        raise AstarlabError(
            f"unknown trap {recipe.trap!r}: choose from {', '.join(get_args(Trap))}"
        )
    if type(recipe.nodes) is not int or recipe.nodes not in NODES:
        raise AstarlabError(f"nodes must be from {NODES[0]} to {NODES[-1]}, not {recipe.nodes!r}")
    # A node that is reopened is expanded twice, and another node has to lead to it.
    fewest, most = (
        (5, recipe.nodes + 1) if recipe.trap == "reopening" else (MIN_STEPS, recipe.nodes)
    )
    if type(recipe.steps) is not int or not fewest <= recipe.steps <= most:
        raise AstarlabError(
            f"with {recipe.nodes} nodes, steps must be {fewest} to {most}, not {recipe.steps!r}"
        )


def _links(count: int, chance: Chance) -> list[Link]:
    """Nodes stand in columns, with a single node at each side. No two links cross."""
    inner = max(count // 3, min((count - 2) // 2, pick((2, 3), chance)))  # of two or three nodes
    sizes = sorted(((count - 2 + at) // inner for at in range(inner)), key=lambda _: chance())
    columns = [[(at * ACROSS, y) for y in HEIGHTS[size]] for at, size in enumerate([1, *sizes, 1])]
    links = [pair for column in columns for pair in pairwise(column) if chance() < 0.6]
    for left, right in pairwise(columns):
        a = b = 0
        links.append((left[0], right[0]))
        while (a + 1, b + 1) != (len(left), len(right)):
            # Go down the left column, the right one, or both.
            ways = [(a + 1, b), (a, b + 1), (a + 1, b + 1)]
            fitting = [(i, j) for i, j in ways if i < len(left) and j < len(right)]
            near = [(i, j) for i, j in fitting if abs(left[i][1] - right[j][1]) <= MAX_RISE]
            a, b = pick(near or fitting, chance)
            links.append((left[a], right[b]))
    return links


def _plan(links: list[Link], steps: int, chance: Chance) -> Plan | None:
    around = _neighbours(dict.fromkeys(links, 1))
    goal = max(around)
    hops = {place: int(count) for place, count in flood([goal], around.__getitem__)}
    # The start is near enough to the goal to leave a step for a node that is not on the way.
    near = [place for place in around if 0 < hops[place] < steps - 1]
    start = pick([place for place in near if place[0] == min(near)[0]], chance)
    # Each node has its own h, which is higher for a node that is further from the goal.
    h, total = {goal: 0}, 0
    for place in sorted(list(hops)[1:], key=lambda place: hops[place] + 1.3 * chance()):
        h[place] = total = total + pick((1, 1, 2) if total else (1, 2, 3), chance)
    parents: dict[Place, Place | None] = {start: None}
    while len(parents) < steps:
        left = steps - len(parents)
        is_late = min(map(hops.__getitem__, parents)) == left
        ways = [
            (child, parent)
            for parent in parents
            for child, _ in around[parent]
            if child not in parents and (child == goal) == (left == 1)
            if hops[child] < left or not is_late
        ]
        if not ways:
            return None
        child, parent = pick(ways, chance)
        parents[child] = parent
    return Plan(parents, h)


def _costs(links: list[Link], plan: Plan, chance: Chance, *, leaves_room: bool) -> dict[Link, int]:
    """No edge costs less than h changes along it, and no two ways have the same f.

    `leaves_room` keeps the goal's f well above the others, so that one of those can be raised.
    """
    parents, h = plan
    *_, goal = parents

    def least(a: Place, b: Place) -> int:
        return max(abs(h[a] - h[b]), 1)

    f, last = dict[Place, int](), 0
    for node, parent in parents.items():
        if parent is None:
            f[node] = last = h[node]
        else:
            lowest = f[parent] - h[parent] + least(parent, node) + h[node]
            gaps = (4, 5, 6) if node == goal and leaves_room else (1, 2, 2, 3)
            f[node] = last = max(last + pick(gaps, chance), lowest)
    costs, taken = {}, set(f.values())
    for link in links:
        a, b = sorted(link, key=lambda node: f.get(node, last + 1))
        free = f.get(a, 0) - h[a] + h[b]  # the f of b, if it is reached from a at no cost
        if parents.get(b) == a:
            cost = f[b] - free
        elif f.get(a, last) < last:  # a is expanded, and its way to b must lose
            cost = max(least(a, b), f.get(b, last) + 1 - free) + pick((0, 0, 1, 2), chance)
            while free + cost in taken:
                cost += 1
            taken.add(free + cost)
        else:
            cost = least(a, b) + pick(range(5), chance)
        costs[link] = cost
    return costs


def _make_inconsistent(plan: Plan, costs: dict[Link, int], chance: Chance) -> None:
    """Raise h at a node of the shortest path, so that the next one is first reached another way."""
    (start, *_, goal), around, h = plan.parents, _neighbours(costs), plan.h
    g, path = dict(flood([start], around.__getitem__)), [goal]
    while parent := plan.parents[path[-1]]:
        path.append(parent)
    choices = [
        (node, int(f + 1 - g[node]))
        for later, node in pairwise(path[1:-1])
        for other, cost in around[later]
        if other != node and (f := g[other] + cost + h[later]) < g[goal]  # h stays admissible
    ]
    if choices:
        node, h[node] = pick(choices, chance)


def _lettered(plan: Plan, costs: dict[Link, int]) -> Scene:
    """The letters go from left to right, so they say nothing about the order of expansion."""
    start, *_, goal = plan.parents
    others = sorted(plan.h.keys() - {start, goal}, key=lambda place: (place[0], -place[1]))
    names = {start: "S", **dict(zip(others, LETTERS, strict=False)), goal: "G"}
    edges = sorted((*sorted(map(names.__getitem__, link)), cost) for link, cost in costs.items())
    graph = Graph.from_edges(edges, positions={name: place for place, name in names.items()})
    graph.schematic = True  # its distances say nothing about the costs
    graph.set_table({name: plan.h[place] for place, name in names.items()}, "G")
    return Scene(graph, "S", "G", Settings("astar", "table"))


def _is_as_asked(scene: Scene, recipe: Recipe) -> bool:
    result = scene.solve(trace=True)
    events, frontier = list(result.trace or ()), {}
    for event in events:
        frontier[event.node] = event.g + event.h
        if event.kind == "expanded":
            del frontier[event.node]
        if len(set(frontier.values())) < len(frontier):
            return False
    on_the_path = {event.kind for event in events if event.node in result.path}
    if result.expanded != recipe.steps:
        return False
    if recipe.trap in EVENTS:
        return EVENTS[recipe.trap] in on_the_path
    if recipe.trap is None:
        return True
    misled = scene.solve(algorithm="greedy")
    return misled.cost > result.cost


def _neighbours(costs: dict[Link, int]) -> dict[Place, list[tuple[Place, float]]]:
    around: dict[Place, list[tuple[Place, float]]] = {}
    for (a, b), cost in costs.items():
        around.setdefault(a, []).append((b, cost))
        around.setdefault(b, []).append((a, cost))
    return around
