"""`world.view`, against networkx on a copy of the map that was changed by hand."""

import math
import pickle
import random

import networkx as nx
import numpy as np
import pytest

import astarlab as al
from support.oracle import assert_shortest, graph_network, grid_network

WALL = math.inf
RULES = [(4, "avoid"), (6, None), (8, "avoid"), (8, "cut"), (8, "squeeze")]
GROUNDS = {
    "open": (0.02, [1]),
    "clutter": (0.3, [1]),
    "terrain": (0.1, [1, 1, 2, 7]),
    "floats": (0.1, [1 + n / 997 for n in range(9999)]),
}


def built(rows, moves, corners):
    costs = {cost: cost for row in rows for cost in row}
    rules = {} if moves == 6 else {"moves": moves, "corners": corners}
    return (al.HexGrid if moves == 6 else al.Grid).from_rows(rows, costs, **rules)


def changed_by(step, network):
    for a, b, data in list(network.edges(data=True)):
        if (cost := step(a, b, data["weight"])) is None:
            network.remove_edge(a, b)
        else:
            data["weight"] = cost
    return network


def downhill(a, b, cost):
    """Cliffs are one-way, and some steps are far cheaper than any cell."""
    rise = hash(b) % 5 - hash(a) % 5
    return None if rise > 2 else cost / 10 if rise < 0 else cost


@pytest.mark.parametrize(("moves", "corners"), RULES)
@pytest.mark.parametrize("ground", GROUNDS)
def test_grids_with_edits(moves, corners, ground):
    chance, (walls, costs) = random.Random(f"{moves} {corners} {ground}"), GROUNDS[ground]
    rows = [
        [WALL if chance.random() < walls else chance.choice(costs) for _ in range(21)]
        for _ in range(16)
    ]
    grid, cells = built(rows, moves, corners), [(x, y) for x in range(21) for y in range(16)]
    for turn in range(14):
        blocked = set(chance.sample(cells, chance.choice([0, 3, 18, 60])))
        extra = {cell: chance.choice([0, 0.5, 9]) for cell in chance.sample(cells, turn % 3 * 2)}
        step = downhill if turn % 4 == 3 else None
        view = grid.view(blocked, extra, step)
        for _ in range(2):
            free = list(grid.nodes)
            ends = chance.choice([*(blocked & set(free) or free)]), chance.choice(free)
            seen = [
                [
                    WALL if (x, y) in blocked - {*ends} else cost + extra.get((x, y), 0)
                    for x, cost in enumerate(row)
                ]
                for y, row in enumerate(rows)
            ]
            network = grid_network(seen, moves, corners)
            network = changed_by(step, network) if step else network
            for algorithm in ("auto", chance.choice(["astar", "bidirectional"])):
                assert_shortest(al.solve(view, *ends, algorithm), network, *ends)
            assert_shortest(al.solve(grid, *ends), grid_network(rows, moves, corners), *ends)
            x, y = chance.choice(cells)
            grid[x, y] = rows[y][x] = chance.choice([WALL, *costs[:2]])


@pytest.mark.parametrize("seed", range(12))
def test_graphs(seed):
    chance = random.Random(seed)
    at = {node: (chance.random(), chance.random()) for node in range(40)}
    near = [(a, b) for a in at for b in range(a) if math.dist(at[a], at[b]) < 0.28]
    edges = [(a, b, math.dist(at[a], at[b]), chance.random() < 0.2) for a, b in near]
    graph = al.Graph.from_edges([al.Edge(*edge) for edge in edges], positions=at)
    blocked, extra = set(chance.sample([*at], 6)), dict.fromkeys(chance.sample([*at], 6), 0.4)
    step = downhill if seed % 2 else None
    view = graph.view(blocked=blocked, extra=extra, step=step)
    index = al.prepare(view)

    def network_for(*ends):
        def rule(a, b, cost):
            if {a, b} & (blocked - {*ends}):
                return None
            return (step or (lambda *given: given[2]))(a, b, cost + extra.get(b, 0))

        return changed_by(rule, nx.DiGraph(graph_network(at, edges)))

    for _ in range(10):
        ends = chance.choices([*at, *blocked, *blocked], k=2)
        for result in (al.solve(view, *ends), al.solve(view, *ends, "astar"), index.solve(*ends)):
            assert_shortest(result, network_for(*ends), *ends)
    to_goal = nx.single_source_dijkstra_path_length(network_for(ends[1]).reverse(), ends[1])
    assert dict(al.distance_field(view, ends[1])) == pytest.approx(to_goal)


def test_the_rules_of_the_road_still_hold():
    osm = '<osm version="0.6">'
    for node, (lon, lat) in enumerate([(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (0, 1)], 1):
        osm += f'<node id="{node}" lon="{lon / 1000}" lat="{lat / 1000}"/>'
    for way, nodes in enumerate(["12", "23", "2453", "163"], 1):
        refs = "".join(f'<nd ref="{node}"/>' for node in nodes)
        osm += f'<way id="{way}">{refs}<tag k="highway" v="residential"/></way>'
    osm += """<relation id="1"><member type="way" ref="1" role="from"/>
        <member type="node" ref="2" role="via"/><member type="way" ref="2" role="to"/>
        <tag k="type" v="restriction"/><tag k="restriction" v="no_left_turn"/></relation></osm>"""
    town = al.loads(osm, profile="car").world
    one, two, three, four, five, six = (town.find(str(node)) for node in range(1, 7))
    view = town.view(blocked={six})
    for algorithm in ("auto", "astar"):
        assert al.solve(view, one, three, algorithm).path == [one, two, four, five, three]
    assert al.itinerary(view, [one, two]).metres == pytest.approx(111, abs=1)

    # A start between two nodes is on the edge that `step` is asked about.
    stop = town.snap(lat=0, lon=0.0002).node
    closed = town.view(step=lambda a, b, cost: None if (a, b) == (two, one) else cost)
    assert al.solve(town, stop, six).path == [stop, one, six]
    assert al.solve(closed, stop, six).path == [stop, two, four, five, three, six]
    assert al.distance_field(closed, six)[stop] == pytest.approx(al.solve(closed, stop, six).cost)


@pytest.mark.parametrize("step", [None, lambda a, b, cost: cost])
def test_it_works_wherever_a_world_does(step):
    grid, ends = al.Grid(4, 3), ((0, 0), (2, 0))
    view = grid.view({(1, 0), (1, 1), *ends}, step=step)
    path = al.solve(view, *ends).path
    assert al.check_path(view, path, *ends) == al.shortest_paths(view, *ends).cost == 6
    assert al.verdict(view, *ends, "bfs").summary == "Shortest path"
    assert {row.cost for row in al.compare(view, *ends, only=["astar", "dijkstra"])} == {6}
    assert al.audit(view, ends[1], "manhattan").admissible
    assert al.why_no_path(view, *ends) is None
    assert al.why_no_path(view.view({(1, 2)}), *ends).nearest.path == [(0, 0)]
    assert al.distances_from(view, ends[0])[3, 0] == 7
    assert al.prepare(view).costs([ends[0]], [ends[1], (3, 0)]) == [[6, 7]]
    assert al.solve(view, ends[0], {ends[1], (3, 2)}, visit_all=True).cost == 8
    assert al.Scene(view, *ends).solve().path == path
    assert "<svg" in al.tree_svg(view, *ends) and "<svg" in al.solve(view, *ends)._repr_svg_()
    assert al.run_search(lambda *given: al.astar(*given).path, view, *ends).cost == 6
    assert view.successors((0, 0)) == [((0, 1), 1)]
    assert (view.width, view[1, 0], np.asarray(view)[0, 1], grid[1, 0]) == (4, WALL, WALL, 1)
    assert al.solve(al.Grid(5, 5).view({(2, 0)}, step=step), (0, 0), (3, 0), agent=2).cost == 5
    with pytest.raises(al.AstarlabError, match="view"):
        al.dumps(al.Scene(view))


def test_problems_without_a_map():
    numbers = al.StateSpace(lambda n: [(n + 1, 1), (n * 2, 1)])
    assert al.solve(numbers.view({4, 10}), 1, 10).path == [1, 2, 3, 6, 7, 8, 9, 10]
    assert al.solve(numbers.view({8}), 1, lambda n: n % 8 == 0).path == [1, 2, 4, 8]
    assert al.solve(numbers.view(extra={4: 0.5}), 1, 8).cost == 3.5


def test_a_view_can_be_pickled_but_not_edited():
    view = al.Grid(3, 2).view({(1, 0)})
    assert al.solve(view, (0, 0), (2, 0)).cost == 4
    assert al.solve(pickle.loads(pickle.dumps(view)), (0, 0), (2, 0)).cost == 4
    with pytest.raises(AttributeError, match="the world itself"):
        view.fill([(0, 0)], 3)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"blocked": {(9, 9)}}, "off the"),
        ({"blocked": (1, 0)}, "not a cell"),
        ({"blocked": 3}, "a set or a list"),
        ({"extra": {(1, 0): -1}}, "zero or more"),
        ({"extra": [(1, 0)]}, "must map"),
        ({"step": 3}, "must be a function"),
        ({"step": lambda a, b, cost: -cost}, "zero or more"),
        ({"step": lambda a, b, cost: a < b}, "give a cost, or None"),
    ],
)
def test_mistakes_are_named(rules, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.solve(al.Grid(3, 2).view(**rules), (0, 0), (2, 0))
