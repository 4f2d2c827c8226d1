"""Itineraries, route files, and `solve` on streets."""

import json
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.formats.exports.route_export import route_geojson, route_gpx
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import Road
from astarlab.worlds.graph.routes import has_streets, itinerary, with_costs_in
from support.command import astarlab
from support.osm import STEP, osm_xml

GPX = {"": "http://www.topografix.com/GPX/1/1"}
CREDIT = "© OpenStreetMap contributors"
PATH = ["1", "2", "3", "4"]
TEXT = osm_xml(
    ([1, 2], {"highway": "primary", "name": "High Street", "maxspeed": "36"}),
    ([2, 3], {"highway": "residential", "name": "High Street", "maxspeed": "18"}),
    ([3, 4], {"highway": "residential", "ref": "B 7", "maxspeed": "36", "oneway": "yes"}),
)


@pytest.fixture
def graph():
    return al.loads(TEXT).world


@pytest.fixture
def file(tmp_path):
    (tmp_path / "town.osm").write_text(TEXT)
    return tmp_path / "town.osm"


@pytest.mark.parametrize("fastest", [False, True])
def test_an_itinerary_merges_the_pieces_of_a_street(fastest):
    metres, seconds, legs = itinerary(al.loads(TEXT, fastest=fastest).world, PATH)
    assert (metres, seconds) == pytest.approx((3 * STEP, 0.4 * STEP))
    assert legs == (("High Street", pytest.approx(2 * STEP)), ("B 7", pytest.approx(STEP)))


def test_of_parallel_streets_the_cheapest_is_named(graph):
    assert itinerary(graph, ["2", "1"]).legs[0].name == "High Street"
    graph.add_edge("1", "2", 150, road=Road("Bypass", "trunk", 90))
    assert itinerary(graph, ["2", "1"]).legs[0].name == "High Street"
    assert itinerary(with_costs_in(graph, fastest=True), ["2", "1"]).legs[0].name == "Bypass"


def test_recosting_makes_a_copy(graph):
    timed = with_costs_in(graph, fastest=True)
    assert timed == al.loads(TEXT, fastest=True).world
    assert graph == al.loads(TEXT).world
    assert al.solve(with_costs_in(timed, fastest=False), "1", "4").cost == pytest.approx(3 * STEP)


def test_what_is_no_street_is_refused(graph):
    plain = al.Graph.from_edges([("A", "B")])
    assert not has_streets(plain)
    with pytest.raises(al.AstarlabError, match="no streets"):
        itinerary(plain, ["A", "B"])
    with pytest.raises(al.AstarlabError, match="from '4' to '3'"):
        itinerary(graph, ["4", "3"])


def test_a_route_as_geojson(graph):
    [route] = json.loads(route_geojson(graph, PATH, 'a "b"'))["features"]
    assert route["geometry"]["coordinates"] == [[0.001, 0], [0.002, 0], [0.003, 0], [0.004, 0]]
    assert route["properties"] == {
        "name": 'a "b"',
        "metres": 333.59,
        "seconds": 44.5,
        "streets": ["High Street", "B 7"],
        "attribution": CREDIT,
    }
    [stay] = json.loads(route_geojson(graph, ["1"], ""))["features"]
    assert stay["geometry"] == {"type": "Point", "coordinates": [0.001, 0]}


def test_a_route_as_gpx(graph):
    graph.add_node("1", (180, 1e-6))
    graph.add_node("2", (190, 0))
    root = ElementTree.fromstring(route_gpx(graph, PATH[:2], '<a> & "b"\x01').encode())
    assert root.findtext("trk/name", namespaces=GPX) == '<a> & "b"'
    assert root.find("metadata/copyright", GPX).get("author") == CREDIT
    assert [point.attrib for point in root.findall("trk/trkseg/trkpt", GPX)] == [
        {"lat": "0.0000010", "lon": "-180.0000000"},
        {"lat": "0.0000000", "lon": "-170.0000000"},
    ]


def test_solve_takes_places_and_prints_streets(file):
    status, out, _ = astarlab("solve", file, "--from", "0,0.001", "--to", "0,0.004")
    high_street, b7, summary, credit = out.splitlines()
    assert (status, high_street, b7) == (0, "High Street  222 m", "B 7          111 m")
    assert summary.startswith("Path from 1 to 4: 334 m, 44 s, ")
    assert credit == CREDIT


def test_solve_takes_a_place_in_the_south(tmp_path):
    al.save(al.generate("town", seed=1), tmp_path / "town.json")
    status, out, _ = astarlab("solve", tmp_path / "town.json", "--to", "-35.01,-130.01")
    assert (status, out.splitlines()[-1]) == (0, "Generated: not a real place")


def test_solve_shows_labels(tmp_path):
    graph = al.Graph.from_edges([("n0", "n1", 2)])
    graph.labels = {"n0": "Home", "n1": "Work"}
    al.save(Scene(graph, "n0", "n1"), tmp_path / "graph.json")
    out = astarlab("solve", tmp_path / "graph.json").out
    assert out.startswith("Home  0\nWork  2\nPath from Home to Work")
    status, _, err = astarlab("solve", tmp_path / "graph.json", "--export", tmp_path / "a.gpx")
    assert (status, "latitude" in err) == (2, True)


@pytest.mark.parametrize(("suffix", "write"), [(".geojson", route_geojson), (".GPX", route_gpx)])
def test_solve_exports_only_a_route(file, graph, suffix, write):
    target = file.with_suffix(suffix)
    assert astarlab("solve", file, "--from", 1, "--to", 4, "--export", target).status == 0
    assert astarlab("solve", file, "--from", 4, "--to", 1, "--export", target).status == 1
    assert target.read_text("utf-8") == write(graph, PATH, "town: from 1 to 4")


@pytest.mark.parametrize("name", ["route.txt", "absent/route.gpx"])
def test_solve_refuses_a_bad_export(file, name):
    status, out, err = astarlab(
        "solve", file, "--from", 1, "--to", 4, "--export", file.parent / name
    )
    assert (status, out, name in err) == (2, "", True)
