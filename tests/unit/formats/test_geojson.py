import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab import formats
from astarlab.formats.graphs import geojson
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import Road
from astarlab.worlds.graph.routes import cheapest_edges
from support.osm import DATA, STEP, answers_to, needs

A, B, C, D = ([step / 1000, 0] for step in range(4))


def line(*points):
    return {"type": "LineString", "coordinates": points}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties or None, "geometry": geometry}


def collection(*features, **more):
    return {"type": "FeatureCollection", "features": features, **more}


def read(data, **options):
    return al.loads(json.dumps(data), **options)


def cost(graph, start, goal):
    return al.solve(graph, *(graph.find(f"{lat},{lon}") for lon, lat in (start, goal))).cost


@needs("geojson")
@pytest.mark.parametrize(
    ("name", "loose_ends"), [("norway-network.geojson", 1), ("tokyo-otemachi.geojson", 0)]
)
def test_real_files_match_the_reference(name, loose_ends):
    graph = al.load(DATA / "geojson" / name, profile="all").world
    answers = answers_to(DATA / "geojson" / name)
    assert (len(graph.nodes), len(graph.edges)) == (answers["nodes"], answers["edges"] + loose_ends)
    for pair in answers["pairs"]:
        expected = pytest.approx(pair["length"] or math.inf, abs=1e-4)
        assert cost(graph, pair["from"], pair["to"]) == expected


@pytest.mark.parametrize(
    "data",
    [
        line(A, B, B, C),
        feature(line([*A, 5], [*B, 90], [*C, 7])),
        {"type": "MultiLineString", "coordinates": [[A, B], [C, B]]},
        {"type": "GeometryCollection", "geometries": [line(A, B), line(B, C)]},
        collection(feature(line(A, B)), feature(line([0.001, -0.0], C))),
        collection(feature(line(A, B, C)), crs={"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}),
    ],
)
def test_lines_join_at_shared_vertices(data):
    graph = read(data).world
    assert (len(graph.nodes), len(graph.edges)) == (3, 2)
    assert cost(graph, C, A) == pytest.approx(2 * STEP)


def test_what_is_not_used_is_said():
    point = feature({"type": "Point", "coordinates": D})
    notes = read(collection(point, point, feature(line([*A, 1], B), oneway="FT", cost=3))).notes
    for words in ("2 Points", "heights", "oneway 'FT'", "property cost"):
        assert any(words in note for note in notes)


@pytest.mark.parametrize(
    ("oneway", "directed", "there", "back"),
    [
        ("yes", None, STEP, math.inf),
        (True, None, STEP, math.inf),
        (-1, None, math.inf, STEP),
        (None, None, STEP, STEP),
        (None, True, STEP, math.inf),
        ("yes", False, STEP, STEP),
    ],
)
def test_oneway(oneway, directed, there, back):
    graph = read(feature(line(A, B), ONEWAY=oneway), directed=directed).world
    assert (cost(graph, A, B), cost(graph, B, A)) == pytest.approx((there, back))


def test_costs_from_a_property_or_from_speeds():
    data = feature(line(A, B, D), toll=9, maxspeed=36)
    assert [edge.cost for edge in read(data, cost="toll").world.edges] == pytest.approx([3, 6])
    assert cost(read(data, fastest=True).world, A, B) == pytest.approx(STEP / 10)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (line([500000, 4649776], [500100, 4649776]), "projected"),
        (collection(feature(line(A, B)), crs={"name": "EPSG:3857"}), "EPSG:3857"),
        (line([35.6, 139.7], [35.7, 139.7]), "longitude comes first"),
        (collection(feature(line(A, B)), feature(line(A, ["1", 2]))), "feature 2: a longitude"),
        (line(A, [math.nan, 0]), "finite"),
        (line(A, [1]), "a position"),
        (collection(feature({"type": "Polygon", "coordinates": []})), "only 1 Polygon"),
        (collection(feature({"type": "Line"})), "type"),
        (collection(feature(line(A, B)), astarlab={}), "feature 1"),
    ],
)
def test_bad_files_say_why(data, message):
    with pytest.raises(al.AstarlabError, match=message):
        read(data)


@st.composite
def geographic_scenes(draw):
    words = st.text(max_size=5)
    ids = words | st.integers(0, 9) | st.tuples(st.integers(0, 3), words)
    places = draw(
        st.dictionaries(ids, st.tuples(st.floats(-180, 180), st.floats(-90, 90)), min_size=1)
    )
    nodes, costs = st.sampled_from(list(places)), st.floats(0, 1e9)
    roads = st.none() | st.builds(Road, words, words, st.floats(1, 200), st.just(()))
    graph = al.Graph(geographic=True, unit=draw(words))
    for node, place in places.items():
        graph.add_node(node, place)
    for *edge, one_way, road in draw(
        st.lists(st.tuples(nodes, nodes, costs, st.booleans(), roads))
    ):
        graph.add_edge(*edge, directed=one_way, road=road)
    graph.credit, graph.labels = draw(words), draw(st.dictionaries(nodes, words))
    graph.set_table(draw(st.dictionaries(nodes, costs)), draw(st.none() | nodes))
    return Scene(graph, draw(st.none() | nodes), title="Title").with_goals(draw(st.sets(nodes)))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(geographic_scenes())
def test_what_is_written_reads_back(scene):
    assert formats.read([("map.geojson", geojson.write(scene))]) == scene


def test_only_a_graph_on_earth_is_written():
    with pytest.raises(al.AstarlabError, match="latitude"):
        geojson.write(Scene(al.Graph.from_edges([("A", "B")])))


@pytest.mark.parametrize(
    ("tags", "car", "walk"),
    [
        ({"highway": "steps"}, 0, 2),
        ({"highway": "service", "access": "no"}, 0, 0),
        ({"highway": "service", "other_tags": '"access"=>"no","foot"=>"yes"'}, 0, 2),
        ({"tags": {"highway": "primary", "junction": "roundabout"}}, 1, 2),
        ({"highway": "US 101", "oneway": "yes"}, 1, 1),
        ({"waterway": "river"}, 0, 0),
    ],
)
def test_openstreetmaps_tags_follow_the_profile(tags, car, walk):
    data = collection(feature(line(A, B), **tags), feature(line(C, D), highway="residential"))
    by_car = read(data)
    on_foot = al.loads(al.dumps(by_car), profile="walk")
    for graph, directions in ((by_car.world, car), (on_foot.world, walk)):
        assert len(cheapest_edges(graph)) == 2 + directions


def test_a_point_on_a_street_can_be_a_barrier():
    bollard = feature({"type": "Point", "coordinates": B}, barrier="bollard")
    graph = read(collection(feature(line(A, B, C), highway="service"), bollard)).world
    assert cost(graph, A, C) == math.inf


@pytest.mark.parametrize("lon", [0.001, 0.003], ids=["at a vertex", "between two"])
@pytest.mark.parametrize(("centimetres", "joins"), [(0, True), (9, True), (-9, True), (12, False)])
def test_a_loose_end_joins_a_line_within_ten_centimetres(lon, centimetres, joins):
    end, top = [lon, centimetres / 100 / STEP / 1000], [lon, 0.001]
    scene = read(collection(feature(line(A, B, [0.004, 0])), feature(line(top, end))))
    expected = (lon * 1000 + 1) * STEP if joins else math.inf
    assert cost(scene.world, A, top) == pytest.approx(expected, abs=0.2)
    assert not any("crossing" in note for note in scene.notes)


def test_lines_that_cross_without_a_vertex_are_counted_and_stay_apart():
    top = [0.001, 0.001]
    scene = read(collection(feature(line(A, D)), feature(line([0.001, -0.001], top))))
    assert cost(scene.world, A, top) == math.inf
    assert "1 crossing without a vertex not joined, as at a bridge" in scene.notes
