"""Starts and goals between the nodes of a street, and streets with bends."""

import json
import math
import random

import networkx
import pytest

import astarlab as al
from astarlab.formats.exports.route_export import route_geojson
from astarlab.worlds.graph.stops import metres_along
from support.command import astarlab
from support.osm import DATA, STEP, drawn, needs
from support.random_streets import random_streets

LONG_STREET = """
    e---d
    |   c
    a-------b
    """
TEXT = drawn(LONG_STREET, "ab name=Long, cdea")
SOUTH = -0.001  # the latitude of a and b


def test_a_place_goes_to_the_nearest_point_of_a_street_and_changes_nothing():
    graph = al.loads(TEXT).world
    stop, metres = graph.snap(lat=SOUTH + 0.0001, lon=0.002)
    assert (stop, metres) == ("-0.001,0.002", pytest.approx(STEP / 10))
    assert graph.find("-0.0009,0.002") == stop
    result = al.solve(graph, stop, "b")
    assert (result.path, result.cost) == ([stop, "b"], pytest.approx(2 * STEP))
    assert [graph.positions[node] for node in result.path] == [(0.002, SOUTH), (0.004, SOUTH)]
    assert al.distances_from(graph, stop)["e"] == pytest.approx(3 * STEP)
    assert "<svg" in al.solve(graph, stop, "c", trace=True)._repr_svg_()
    assert graph == al.loads(TEXT).world
    with pytest.raises(al.AstarlabError, match="not in the graph"):
        al.solve(graph, "-0.0009,0.002", "b")


@pytest.mark.parametrize(("tags", "back"), [("", 2), ("oneway=yes", 10)])
def test_two_stops_on_one_edge(tags, back):
    graph = al.loads(drawn("d-------c\n\n\n\na-------b", f"ab {tags}, bcda")).world
    west, east = graph.find("-0.002,0.001"), graph.find("-0.002,0.003")
    for solve in (al.prepare(graph).solve, lambda *ends: al.solve(graph, *ends, "bidirectional")):
        assert solve(west, east).path == [west, east]
        assert solve(east, west).cost == pytest.approx(back * STEP)
        assert solve(west, west).path == [west]


def test_a_street_that_is_cut_off_is_passed_over():
    graph = al.loads(drawn("a-b-c-d\n\nx-y", "abcd, xy")).world
    assert graph.find("-0.001,0.0005") == "0,0.0005"
    assert graph.find("-0.001,0.001") == "y"


def test_a_stop_is_saved_with_its_scene():
    scene = al.loads(TEXT)
    scene = al.Scene(scene.world, scene.world.find("-0.001,0.003"), "c", title="t")
    assert al.loads(al.dumps(scene)) == scene


def test_snapping_finds_the_nearest_of_many_streets():
    graph, rng = al.generate("town", seed=1).world, random.Random(1)
    for lon, lat in rng.sample(list(graph.positions.values()), 20):
        place = {"lon": lon + rng.uniform(-1, 1) / 1000, "lat": lat + rng.uniform(-1, 1) / 1000}
        node = graph.nearest(**place, role="start")
        assert graph.snap(**place).metres <= 0.5 + graph.off_by("{lat},{lon}".format(**place), node)


def test_the_command_line_says_how_far_off_a_place_was(tmp_path):
    (file := tmp_path / "town.osm").write_text(TEXT)
    ends = "--from", "-0.0012,0.003", "--to", "b"
    assert "The start is 22 m from the place that you gave" in astarlab("solve", file, *ends).out
    found = json.loads(astarlab("solve", file, *ends, "--json").out)
    assert found["off_by"] == {"start": pytest.approx(STEP / 5)}


@pytest.mark.parametrize(("place", "hint"), [("10,0", True), ("0.03,10", False)])
def test_a_place_far_from_every_street_is_refused(place, hint):
    graph = al.loads(drawn("ab", "ab").replace('lon="0.0', 'lon="10.0')).world
    with pytest.raises(al.AstarlabError, match="from the nearest street") as error:
        graph.find(place, "start")
    assert ("did you mean 0,10?" in str(error.value)) == hint


@pytest.fixture
def bent():
    network = networkx.MultiDiGraph(crs="epsg:4326", created_with="OSMnx")
    network.add_nodes_from([("a", {"x": 0, "y": 0}), ("b", {"x": 0.002, "y": 0})])
    street = {"highway": "residential", "length": 4 * STEP}
    line = "LINESTRING (0 0, 0 0.001, 0.002 0.001, 0.002 0)"
    network.add_edge("a", "b", geometry=line, **street)
    network.add_edge("b", "a", geometry=line, **street)
    return al.loads("\n".join(networkx.generate_graphml(network)))


def exported(graph, path):
    return json.loads(route_geojson(graph, path, ""))["features"][0]["geometry"]["coordinates"]


@pytest.mark.parametrize("suffix", [".json", ".geojson", ".graphml"])
def test_bends_are_followed_and_saved(bent, tmp_path, suffix):
    al.save(bent, tmp_path / f"map{suffix}")
    graph = al.load(tmp_path / f"map{suffix}").world
    assert exported(graph, ["b", "a"]) == [[0.002, 0], [0.002, 0.001], [0, 0.001], [0, 0]]
    result = al.solve(graph, graph.find("0.0011,0.001"), "b")
    assert result.cost == pytest.approx(2 * STEP)
    assert exported(graph, result.path) == [[0.001, 0.001], [0.002, 0.001], [0.002, 0]]


@needs("graphml")
@pytest.mark.parametrize("name", ["campinas-osmnx.graphml", "nyc-projected-osmnx.graphml"])
def test_an_export_from_osmnx_is_as_long_as_its_cost(name):
    graph, rng = al.load(DATA / "graphml" / name).world, random.Random(1)
    for _ in range(10):
        result = al.solve(graph, *rng.sample(list(graph.nodes), 2))
        assert metres_along(exported(graph, result.path)) == pytest.approx(result.cost, rel=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_a_field_gives_at_a_stop_what_solve_gives(seed):
    chance = random.Random(seed)
    graph = al.loads(random_streets(chance)).world
    lons, lats = zip(*graph.positions.values(), strict=True)
    places = [(chance.choice(lats), chance.uniform(min(lons), max(lons))) for _ in range(6)]
    ends = [graph.snap(lat=lat, lon=lon).node for lat, lon in places]
    for a in ends:
        outward, inward = (al.distance_field(graph, a, outward=way) for way in (True, False))
        near = al.distance_field(graph, a, within=2.1 * STEP, outward=True)
        for b in ends:
            for field, pair in ((outward, (a, b)), (inward, (b, a))):
                cost = al.solve(graph, *pair, "dijkstra").cost
                assert field.get(b, math.inf) == pytest.approx(cost)
                if b in field:
                    assert al.check_path(graph, field.path(b), *pair) == pytest.approx(cost)
            assert (b in near) == (outward.get(b, math.inf) <= 2.1 * STEP)


def test_a_field_keeps_its_stops_after_an_edit():
    graph = al.loads(TEXT).world
    field = al.distance_field(graph, "a", outward=True)
    graph.remove_node("b")
    assert field["-0.001,0.002"] == pytest.approx(2 * STEP)
    assert field.get("1,1") is field.get("nowhere") is None
