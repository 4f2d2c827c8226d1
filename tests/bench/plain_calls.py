"""The calls for games against networkx, with no compiled package, so that it runs in Pyodide."""

import math
import random
from functools import partial

import networkx as nx
from measuring import require_same, timed
from report import table

import astarlab as al

SIDE, QUERIES = 100, 8
GROUNDS = {
    "one cost": [1],
    "costs 1 to 9": range(1, 10),
    "floats": [1 + n / 99 for n in range(891)],
}


def in_slices(grid, start, goal):
    search = al.begin(grid, start, goal)
    while not search.advance(500):
        pass
    return search.result


def rows_for(moves, ground):
    chance = random.Random(1)
    rows = [
        [chance.choice(GROUNDS[ground]) * (chance.random() > 0.2) for _ in range(SIDE)]
        for _ in range(SIDE)
    ]
    grid = (
        al.HexGrid.from_matrix(rows, wall=0)
        if moves == 6
        else al.Grid.from_matrix(rows, wall=0, moves=moves)
    )
    network = nx.DiGraph()
    network.add_weighted_edges_from((a, *step) for a in grid.nodes for step in grid.successors(a))
    cells = sorted(max(nx.weakly_connected_components(network), key=len))
    queries = [chance.sample(cells, 2) for _ in range(QUERIES)]

    def seconds(call):
        call(*queries[0][::-1])
        return timed(lambda: [call(*query) for query in queries])

    def h(a, b):
        return math.dist(grid.position(a), grid.position(b))

    theirs, costs = seconds(partial(nx.astar_path_length, network, heuristic=h))
    name, solve = (
        f"{'hexagons' if moves == 6 else f'{moves}-way'}, {ground}",
        partial(al.solve, grid),
    )
    calls = {
        "`solve`": solve,
        "`begin`": partial(in_slices, grid),
        "`limit=`": partial(solve, limit=10**6),
    }
    calls |= {"`fewest_turns`": partial(solve, fewest_turns=True)} if moves != 6 else {}
    for call, function in calls.items():
        ours, results = seconds(function)
        require_same([result.cost for result in results], costs, f"{call} and networkx")
        yield f"{call}: {name}", ours / theirs
    units = chance.sample(cells, 20)
    yield (
        f"`view(blocked=)`: {name}",
        seconds(lambda a, b: al.solve(grid.view(units), a, b))[0] / theirs,
    )
    field = seconds(lambda a, _: al.distance_field(grid, a, outward=True))[0]
    yield (
        f"`distance_field`: {name}",
        field / seconds(lambda a, _: nx.single_source_dijkstra_path_length(network, a))[0],
    )


def main():
    rows = [row for moves in (4, 6, 8) for ground in GROUNDS for row in rows_for(moves, ground)]
    rows.sort(key=lambda row: -row[1])
    table(
        [f"On {SIDE}×{SIDE} cells", "Ours over networkx"],
        [[work, f"{ratio:.2f}"] for work, ratio in rows],
    )
