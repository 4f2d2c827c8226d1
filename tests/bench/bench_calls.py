"""Every public call, small and large, against the best peer for that work. The worst is first."""

import argparse
import gc
import heapq
import itertools
import math
import random
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import made_maps as maps
import networkx as nx
import numpy as np
from grid_peers import PEERS, sparse_matrix
from measuring import require_same, timed
from report import figure, hardware, table
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from workloads import gridded_city

import astarlab as al

SEED = 1


def each(function, queries):
    """The seconds for one query, and the answers."""
    gc.collect()
    gc.freeze()
    seconds, answers = timed(lambda: [function(*query) for query in queries])
    return seconds / len(queries), answers


def warm(solve, queries):
    solve(*queries[0])
    return each(solve, queries[1:])


def best_peer(costs, moves, queries, expected=None, is_cold=False):
    grid, times = maps.grid_of(costs, moves), []
    for name, build in PEERS.items():
        if (is_cold and name == "SciPy" and costs.size > 10**6) or not build(costs[:9, :9], moves):
            continue
        if is_cold:
            seconds, paths = each(lambda a, b, build=build: build(costs, moves)(a, b), queries)
        else:
            seconds, paths = warm(build(costs, moves), queries)
        if expected and (name, moves) != ("scikit-image", 8):
            found = [al.check_path(grid, path, path[0], path[-1]) for path in paths]
            require_same(found, expected, f"astarlab and {name}")
        times.append((seconds, name))
    return min(times)


def situation(kind, size, moves, count=None):
    costs = maps.made(kind, *size, SEED)
    queries = maps.queries_on(costs, count or (200 if costs.size < 10_000 else 13), SEED)
    name = f"{'hexagons' if moves == 6 else f'{moves}-way'}, {kind.__name__.replace('_', ' ')}"
    return f"{name}, {size[0]}×{size[1]}", costs, maps.grid_of(costs, moves), queries


def paths():
    cases = [(kind, size, (4, 8)) for kind in (maps.rooms, maps.clutter) for size in GAME_SIZES]
    cases += [(kind, (n, n), (6,)) for kind in (maps.clutter, maps.few_costs) for n in (40, 200)]
    cases += [(kind, (n, n), (4, 8)) for kind in TERRAINS for n in (64, 400)]
    for kind, size, every_moves in cases:
        for moves in every_moves:
            name, costs, grid, queries = situation(kind, size, moves)
            seconds, results = warm(partial(al.solve, grid), queries)
            expected = [result.cost for result in results]
            yield f"`solve`: {name}", seconds, *best_peer(costs, moves, queries, expected)


GAME_SIZES, TERRAINS = ((40, 25), (80, 43)), (maps.hills, maps.speckled, maps.few_costs)


def rasters():
    costs = maps.made(maps.floats, 512, 512, SEED)
    builds = {name: PEERS[name] for name in ("w9-pathfinding", "scikit-image")}
    best = min((each(build, [(costs, 8)] * 3)[0], name) for name, build in builds.items())
    yield "`from_matrix`: floats, 512×512", each(maps.grid_of, [(costs, 8)] * 3)[0], *best
    for side in (500, 2000):
        costs, queries = maps.made(maps.floats, side, side, SEED), [((5, 5), (side - 5, side - 5))]
        seconds, [result] = each(lambda a, b, c=costs: al.solve(maps.grid_of(c, 8), a, b), queries)
        best = best_peer(costs, 8, queries, [result.cost], is_cold=True)
        yield f"`from_matrix` and `solve`: 8-way, floats, {side}×{side}", seconds, *best


def in_slices(grid, start, goal):
    search = al.begin(grid, start, goal)
    while not search.advance(500):
        pass
    return search.result


def options():
    for kind, size in (maps.rooms, (80, 43)), (maps.clutter, (256, 256)), (maps.rooms, (256, 256)):
        name, costs, grid, queries = situation(kind, size, 8, 60)
        best = best_peer(costs, 8, queries)
        for option, value in OPTIONS:
            solve = partial(al.solve, grid.copy(), **{option: value})
            yield f"`{option}={value}`: {name}", warm(solve, queries)[0], *best
        yield f"`prepare`d: {name}", warm(al.prepare(grid.copy()).solve, queries)[0], *best
        # A peer finds the closest cell in a whole field.
        walls = [(x, y) for y, x in np.argwhere(np.isinf(costs)).tolist()]
        aims = [(start, random.Random(at).choice(walls)) for at, (start, _) in enumerate(queries)]
        ours = warm(partial(al.solve, grid, nearest=True), aims)[0]
        yield f"`nearest=True`: {name}", ours, warm(partial(tcod_field, costs), aims)[0], "tcod"


OPTIONS = ("limit", 100_000), ("fewest_turns", True), ("waypoints", True), ("algorithm", "astar")


def tcod_field(costs, start, *_):
    from tcod.path import dijkstra2d, maxarray

    field = maxarray(costs.shape)
    field[start[::-1]] = 0
    whole = np.where(np.isfinite(costs), costs, 0).astype(np.int8)
    return dijkstra2d(field, whole, 2378, 3363, out=field)


def mechanisms():
    for kind, size, moves in itertools.product(
        (maps.rooms, maps.clutter, maps.hills), ((80, 43), (256, 256)), (4, 8)
    ):
        name, costs, grid, queries = situation(kind, size, moves, 60)
        plain = warm(partial(al.solve, grid.copy()), queries)[0], "`solve`"
        yield f"`begin`: {name}", warm(partial(in_slices, grid.copy()), queries)[0], *plain
        cells = [cell for pair in maps.queries_on(costs, 10, SEED + 1) for cell in pair]
        for rule, value in ("blocked", set(cells)), ("extra", dict.fromkeys(cells, 5)):
            view = partial(grid.view, **{rule: value})
            seconds = warm(lambda a, b, view=view: al.solve(view(), a, b), queries)[0]
            yield f"`view({rule}=)` of 20 cells: {name}", seconds, *plain
    view = grid.view(step=lambda a, b, cost: cost)
    yield f"`view(step=)`: {name}", warm(partial(al.solve, view), queries[:4])[0], *plain


def fields():
    for kind, side in itertools.product((maps.clutter, maps.hills, maps.floats), (64, 400)):
        name, costs, grid, queries = situation(kind, (side, side), 8, 6)
        matrix = sparse_matrix(costs, 8)
        times = [
            (
                warm(lambda a, _, m=matrix, n=side: dijkstra(m, indices=a[1] * n + a[0]), queries)[
                    0
                ],
                "SciPy",
            )
        ]
        times += [(warm(partial(tcod_field, costs), queries)[0], "tcod")] * (kind != maps.floats)
        for label, ends in ("", lambda a, b: a), (" from costs", lambda a, b: {a: 0, b: 5}):
            field = partial(al.distance_field, grid)
            seconds = warm(lambda *pair, f=field, ends=ends: f(ends(*pair)), queries)[0]
            yield f"`distance_field`{label}: {name}", seconds, *min(times)


def heap_loop(start, goal, successors, heuristic):
    frontier, best, came_from = [(heuristic(start), 0, start)], {start: 0}, {}
    while frontier:
        _, minus_g, state = heapq.heappop(frontier)
        if state == goal:
            return -minus_g
        if -minus_g == best[state]:
            for child, cost in successors(state):
                if (g := cost - minus_g) < best.get(child, math.inf):
                    best[child], came_from[child] = g, state
                    heapq.heappush(frontier, (g + heuristic(child), -g, child))
    return math.inf


def states():
    def knight(at):
        x, y = at
        return [((x + dx, y + dy), 1 + (x * y + dx) % 3) for dx, dy in jumps]

    jumps = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if abs(dx * dy) == 2]
    for far in (9, 90):
        goal = far, far // 2

        def h(at, goal=goal):
            return max(abs(at[0] - goal[0]), abs(at[1] - goal[1])) // 2

        queries = [((0, 0), goal)] * (2000 // far**2 + 3)
        loop, expected = warm(lambda a, b, h=h: heap_loop(a, b, knight, h), queries)
        ways = {
            "`StateSpace`": partial(al.solve, al.StateSpace(knight), heuristic=h),
            "`astar`": partial(al.astar, successors=knight, heuristic=h),
        }
        for name, solve in ways.items():
            seconds, results = warm(solve, queries)
            require_same([result.cost for result in results], expected, name)
            yield f"{name}: a knight, {far} squares away", seconds, loop, "a plain heapq loop"


def graphs():
    def with_networkx(edges, start, goal):
        (network := nx.DiGraph()).add_weighted_edges_from(edges)
        return nx.bidirectional_dijkstra(network, start, goal)[0]

    def with_ours(edges, start, goal):
        return al.solve(al.Graph.from_edges(edges, directed=True), start, goal).cost

    for side in (12, 150):
        edges = [(*arc, cost) for arc, cost in gridded_city(side).items()]
        (network := nx.DiGraph()).add_weighted_edges_from(edges)
        nodes = sorted(max(nx.strongly_connected_components(network), key=len))
        starts, goals = (random.Random(SEED + n).sample(nodes, 50) for n in (0, 1))
        pairs, name = list(zip(starts, goals, strict=True)), f"{len(network):,} nodes"
        cold = [(edges, *pair) for pair in pairs[: 600 // side]]
        (ours, costs), (theirs, expected) = warm(with_ours, cold), warm(with_networkx, cold)
        require_same(costs, expected, "astarlab and networkx")
        yield f"`from_edges` and `solve`: {name}", ours, theirs, "networkx"
        graph = al.Graph.from_edges(edges, directed=True)
        peer = warm(partial(nx.bidirectional_dijkstra, network), pairs)[0], "networkx"
        yield f"`solve`: {name}", warm(partial(al.solve, graph), pairs)[0], *peer
        closed = warm(
            lambda a, b, g=graph, n=nodes: al.solve(g.view(n[7 :: len(n) // 20]), a, b), pairs
        )
        yield f"`view(blocked=)` and `solve`: {name}", closed[0], *peer
        sources, targets, prices = zip(*edges, strict=True)
        matrix = csr_array((prices, (sources, targets)), shape=(side**2, side**2))
        ours = warm(lambda a, _, g=graph: al.distance_field(g, a, outward=True), pairs[:6])[0]
        theirs = warm(lambda a, _, m=matrix: dijkstra(m, indices=a), pairs[:6])[0]
        yield f"`distance_field`: {name}", ours, theirs, "SciPy"
        index = al.prepare(graph)
        yield f"`prepare`d: {name}", warm(index.solve, pairs)[0], *peer
        ours, [rows] = each(index.costs, [(starts, goals)])
        theirs, [expected] = each(
            lambda a, b, m=matrix: dijkstra(m, indices=a)[:, b], [(starts, goals)]
        )
        require_same(np.ravel(rows), expected.ravel(), "astarlab and SciPy")
        yield f"`costs`, 50×50: {name}", ours, theirs, "SciPy"


def explaining():
    """No peer does these, so they are compared with the plain A* that they explain."""
    for size in (40, 25), (200, 200):
        name, _, grid, queries = situation(maps.clutter, size, 4, 5)
        plain = warm(partial(al.solve, grid, algorithm="astar"), queries)[0], '`"astar"`'
        calls = {
            call.__name__: partial(call, grid)
            for call in (al.verdict, al.shortest_paths, al.why_no_path)
        }
        calls["audit"] = lambda _, goal, grid=grid: al.audit(grid, goal)
        calls["compare"] = partial(al.compare, grid, only=["astar", "dijkstra", "bfs", "greedy"])
        for call, function in calls.items():
            yield f"`{call}`: {name}", warm(function, queries)[0], *plain


PEERS_SCRIPT = """import sys
from w9_pathfinding.envs import Grid
from w9_pathfinding.pf import AStar
rows = [[-1 if each == "#" else 1 for each in line] for line in open(sys.argv[1]).read().split()]
print(len(AStar(Grid(rows)).find_path(*eval(sys.argv[2]))))"""


def command_line():
    def cpu_time(*arguments):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    for size in (40, 25), (1000, 1000):
        name, _, grid, [(start, goal)] = situation(maps.clutter, size, 4, 1)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "maze.txt")
            file.write_text("\n".join(grid.rows(lambda cost: ".#"[cost > 1])))
            ends = "--from", "{},{}".format(*start), "--to", "{},{}".format(*goal)
            ours = min(cpu_time("-m", "astarlab", "solve", file, *ends, "--json") for _ in range(3))
            theirs = min(cpu_time("-c", PEERS_SCRIPT, file, (start, goal)) for _ in range(3))
        yield f"`astarlab solve`: {name}", ours, theirs, "a script with w9-pathfinding"


GROUPS = paths, rasters, options, mechanisms, fields, states, graphs, explaining, command_line


def main():
    global SEED
    groups = {group.__name__: group for group in GROUPS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups, help="groups to run")
    parser.add_argument("--seed", type=int, default=SEED, help="gives other maps and queries")
    chosen = parser.parse_args()
    SEED = chosen.seed
    rows = [row for name in chosen.only for row in groups[name]()]
    rows.sort(key=lambda row: -row[1] / row[2])
    table(
        ["Work", "Ours over theirs", "Ours, ms", "Theirs"],
        [
            [work, f"{ours / theirs:.2f}", figure(1000 * ours), peer]
            for work, ours, theirs, peer in rows
        ],
    )
    print(f"CPU time on {hardware()}; numpy {np.__version__}.")


if __name__ == "__main__":
    main()
