import hashlib
from collections import defaultdict
from itertools import combinations, product

import networkx as nx
import pytest

import astarlab as al
from astarlab.core.distances import great_circle
from astarlab.worlds.graph.routes import has_streets
from support.command import astarlab


@pytest.fixture(scope="module", params=range(2))
def town(request):
    return al.generate(kind="town", seed=request.param, solvable=True)


def test_a_seed_decides_the_town():
    scene = al.generate("town", seed=1)
    text = repr((list(scene.world.positions.items()), list(map(tuple, scene.world.edges))))
    text = text.replace(", line=()", "")  # no street of a town has bends
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "666684ae6dad271a"
    assert al.generate("town", seed=2).world != scene.world


def test_thousands_of_junctions_all_reach_each_other(town):
    network = nx.DiGraph(edge[:2] for edge in town.world.edges)
    network.add_edges_from(edge[1::-1] for edge in town.world.edges if not edge.directed)
    assert set(network) == set(town.world.nodes)
    assert nx.is_strongly_connected(network)
    assert 2000 < sum(degree > 2 for _, degree in network.to_undirected().degree) < 6000


def test_it_has_every_kind_of_street_and_far_apart_ends(town):
    graph = town.world
    kinds = {edge.road.kind for edge in graph.edges}
    assert kinds == {"trunk", "primary", "secondary", "tertiary", "residential"}
    assert has_streets(graph)
    assert any(edge.directed for edge in graph.edges)
    assert great_circle(graph.positions[town.start], graph.positions[town.goal]) > 3000
    assert (town.title, graph.credit) == ("Generated town", "Generated: not a real place")


def test_streets_cross_only_at_junctions(town):
    def straddles(a, b, c, d):
        sides = [(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in (c, d)]
        return min(sides) < -1e-9 and max(sides) > 1e-9

    tiles = defaultdict(list)
    for edge in town.world.edges:
        ends = [town.world.positions[node] for node in edge[:2]]
        for tile in product(*({round(v * 600) for v in axis} for axis in zip(*ends, strict=True))):
            tiles[tile].append(ends)
    pairs = (pair for near in tiles.values() for pair in combinations(near, 2))
    assert not [(a, b) for a, b in pairs if straddles(*a, *b) and straddles(*b, *a)]


def test_the_command_prints_a_scene_file():
    assert al.loads(astarlab("generate", "town", "--seed", 5).out) == al.generate("town", seed=5)


@pytest.mark.parametrize("flags", [("--width", 9), ("--style", "plain"), ("--walls", 0.5)])
def test_options_for_grids_are_refused(flags):
    status, out, err = astarlab("generate", "town", *flags)
    assert (status, out, "not to town" in err) == (2, "", True)
