"""Routes on Moscow and on random streets, held to a checker that shares no code with astarlab."""

import gzip
import math
import random
from itertools import pairwise, product

import pytest

import astarlab as al
from astarlab.steps.replay import Replay
from astarlab.worlds.graph.routes import cheapest_edges
from support.osm import DATA, needs
from support.random_streets import random_streets
from support.road_oracle import Roads

EXACT = ("auto", "astar", "bidirectional")


def check(roads, result, least):
    assert result.cost == pytest.approx(least, abs=1e-6)
    assert roads.faults(result.path) == []
    assert not result or roads.length(result.path) == pytest.approx(result.cost, abs=1e-6)


@needs("osm")
def test_a_thousand_routes_in_moscow_are_legal_and_shortest():
    data = gzip.decompress((DATA / "osm" / "moscow.osm.gz").read_bytes())
    roads, graph, rng = Roads(data), al.loads(data.decode()).world, random.Random(1)
    index, lawless, nodes = al.prepare(graph), graph.without_rules(), sorted(graph.nodes)
    assert set(nodes) == set(roads.neighbours)
    longer = 0
    for start in rng.sample(nodes, 40):
        least = roads.distances(start)
        for goal in rng.sample(nodes, 25):
            results = [al.solve(graph, start, goal, name) for name in EXACT]
            for result in (*results, index.solve(start, goal)):
                check(roads, result, least.get(goal, math.inf))
            free = al.solve(lawless, start, goal)
            if roads.faults(free.path):
                longer += 1
            else:
                assert results[0].cost == pytest.approx(free.cost)
    assert longer > 200


@pytest.mark.parametrize("seed", range(40))
def test_every_algorithm_obeys_the_rules_on_random_streets(seed):
    text = random_streets(rng := random.Random(seed))
    roads, graph = Roads(text), al.loads(text).world
    index, nodes = al.prepare(graph), sorted(graph.nodes)
    for start in nodes:
        least = roads.distances(start)
        assert al.distances_from(graph, start) == pytest.approx(least)
        for goal in rng.sample(nodes, 3):
            results = [al.solve(graph, start, goal, name) for name in (*EXACT, "dijkstra", "ida")]
            for result in (*results, index.solve(start, goal)):
                check(roads, result, least.get(goal, math.inf))
            for name in ("bfs", "dfs", "greedy", "weighted"):
                result = al.solve(graph, start, goal, name)
                assert (result.found, roads.faults(result.path)) == (goal in least, [])
            assert (al.why_no_path(graph, start, goal) is None) == (goal in least)


@pytest.mark.parametrize("seed", range(15))
def test_a_route_between_two_stops_is_the_best_through_their_edges(seed):
    text = random_streets(rng := random.Random(seed))
    graph = al.loads(text).world
    index, steps = al.prepare(graph), list(cheapest_edges(graph))

    def stop_on(step):
        (x, y), (far_x, far_y) = map(graph.position, step)
        share = rng.uniform(0.1, 0.9)
        return f"{y + share * (far_y - y):.7f},{x + share * (far_x - x):.7f}"

    roads = Roads(text)
    for first, last in zip(rng.sample(steps, 6), rng.sample(steps, 6), strict=True):
        start, goal = stop_on(first), stop_on(last)
        results = [al.solve(graph, start, goal, name) for name in (*EXACT, "dijkstra")]
        results.append(index.solve(start, goal))
        assert [result.cost for result in results] == pytest.approx([results[-1].cost] * 5)
        for result in filter(None, results):
            assert al.itinerary(graph, result.path).metres == pytest.approx(result.cost)
            if inner := result.path[1:-1]:
                [behind], [ahead] = set(first) - {inner[0]}, set(last) - {inner[-1]}
                # The car starts and stops beside the ends of these edges, and passes neither.
                assert roads.faults([behind, *inner, ahead]) == []
        assert al.audit(graph, goal).consistent


@pytest.mark.parametrize(("seed", "name"), list(product(range(8), ("astar", "dijkstra"))))
def test_the_replay_follows_the_way_that_each_state_was_reached(seed, name):
    text = random_streets(random.Random(seed))
    roads, graph = Roads(text), al.loads(text).world
    start, *_, goal = sorted(graph.nodes)
    result = al.solve(graph, start, goal, name, trace=True)
    replay = Replay.record(result.trace, graph.numbering)
    assert replay.steps == result.expanded
    for step in range(1, replay.steps + 1):
        path = list(map(graph.numbering.node, replay.path(step)))
        assert (path[0], roads.faults(path)) == (start, [])
        assert sum(graph.gap(*pair) for pair in pairwise(path)) == pytest.approx(
            replay.g[replay.expands[step]]
        )
