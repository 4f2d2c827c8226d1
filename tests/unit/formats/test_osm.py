import bz2
import gzip
import json
import math
import sys

import pytest

import astarlab as al
from astarlab import formats
from support.osm import DATA, STEP, answers_to, drawn, needs, osm_xml

GOTHENBURG = "gothenburg.overpass.json"
XML_FILES = ["West-Oakland.osm.bz2", "monaco.osm.gz", "andorra.osm.gz", "austin-capitol.osm"]
STREET = {"highway": "residential"}
SMALL = osm_xml(([1, 2, 3], STREET | {"name": "Rue d'Été"}))
POINTS = [{"lat": 0, "lon": node / 1000} for node in (1, 2, 3)]
WAY = {"type": "way", "id": 9, "nodes": [1, 2, 3], "tags": STREET | {"name": "Rue d'Été"}}
NODES = [{"type": "node", "id": node, **point} for node, point in enumerate(POINTS, 1)]


def overpass(*elements, **more):
    return json.dumps({"version": 0.6, "elements": elements, **more})


def wrong_pairs(graph, name, column):
    wrong = []
    for pair in answers_to(DATA / "osm" / name)["pairs"]:
        cost = al.solve(graph, str(pair["from"]), str(pair["to"])).cost
        if cost != pytest.approx(math.inf if pair[column] is None else pair[column], abs=0.01):
            wrong.append((pair["from"], pair["to"]))
    return wrong


def beside_a_street(tags, **options):
    """The edges of a way from 1 to 2, which is residential unless `tags` say otherwise."""
    tags = STREET | dict(tag.split("=") for tag in tags.split(",") if tag)
    graph = al.loads(osm_xml(([1, 2], tags), ([4, 5], STREET)), **options).world
    return graph.edges[:-1]


def directions(tags, profile):
    match beside_a_street(tags, profile=profile):
        case [edge]:
            return {"1": "forward", "2": "backward"}[edge.source] if edge.directed else "both"
        case []:
            return "closed"


@needs("osm")
@pytest.mark.parametrize("name", [*XML_FILES, GOTHENBURG])
def test_all_matches_the_reference(name):
    graph = al.load(DATA / "osm" / name, profile="all").world
    assert len(graph.nodes) == answers_to(DATA / "osm" / name)["graphs"]["all_twoway"]["nodes"]
    assert wrong_pairs(graph, name, "all_twoway") == []


@needs("osm")
@pytest.mark.parametrize("name", XML_FILES)
def test_car_matches_the_reference_which_knows_no_rules(name):
    assert wrong_pairs(al.load(DATA / "osm" / name).world.without_rules(), name, "car") == []


@needs("osm")
def test_gothenburg_differs_only_by_a_restriction_that_the_reference_ignores():
    path = DATA / "osm" / GOTHENBURG
    assert wrong_pairs(al.load(path).world, GOTHENBURG, "car") == [(5836837575, 30440956)]
    reply = json.loads(path.read_bytes())
    [way] = [e for e in reply["elements"] if (e["type"], e["id"]) == ("way", 724796527)]
    assert way["tags"].pop("vehicle") == "no"
    assert wrong_pairs(al.loads(json.dumps(reply)).world, GOTHENBURG, "car") == []


@pytest.mark.parametrize(
    ("tags", "car", "walk"),
    [
        ("", "both", "both"),
        ("oneway=yes", "forward", "both"),
        ("oneway=true", "forward", "both"),
        ("oneway=1", "forward", "both"),
        ("oneway=-1", "backward", "both"),
        ("oneway=alternating", "both", "both"),
        ("oneway=reversible", "closed", "both"),
        ("oneway:foot=yes", "both", "forward"),
        ("oneway:motor_vehicle=yes", "forward", "both"),
        ("oneway=yes,oneway:motorcar=no", "both", "both"),
        ("junction=roundabout", "forward", "both"),
        ("junction=circular", "forward", "both"),
        ("junction=roundabout,oneway=no", "both", "both"),
        ("highway=motorway", "forward", "closed"),
        ("highway=motorway,oneway=no", "both", "closed"),
        ("highway=motorway_link", "both", "closed"),
        ("highway=trunk,motorroad=yes", "both", "closed"),
        ("access=private", "closed", "closed"),
        ("access=destination", "both", "both"),
        ("access=taxi", "closed", "closed"),
        ("highway=service,service=emergency_access", "closed", "both"),
        ("highway=service,service=emergency_access,motorcar=yes", "both", "both"),
        ("impassable=yes", "closed", "closed"),
        ("access=no,foot=yes", "closed", "both"),
        ("access=no,motor_vehicle=permissive", "both", "closed"),
        ("access=no,motorcar=unknown", "closed", "closed"),
        ("vehicle=no", "closed", "both"),
        ("vehicle=no,motorcar=yes", "both", "both"),
        ("vehicle:backward=no", "forward", "both"),
        ("motor_vehicle=agricultural;forestry", "closed", "both"),
        ("motor_vehicle=delivery; destination", "both", "both"),
        ("foot=use_sidepath", "both", "closed"),
        ("highway=service,area=yes", "closed", "both"),
        ("highway=steps,motorcar=yes", "closed", "both"),
        ("highway=track,access=yes", "closed", "both"),
        ("highway=track,motor_vehicle=yes", "both", "both"),
        ("highway=cycleway", "closed", "closed"),
        ("highway=cycleway,foot=designated", "closed", "both"),
        ("highway=construction", "closed", "closed"),
    ],
)
def test_who_may_go_which_way(tags, car, walk):
    assert [directions(tags, name) for name in ("car", "walk", "all")] == [car, walk, "both"]


@pytest.mark.parametrize(
    ("tags", "profile", "kmh"),
    [
        ("", "car", 30),
        ("highway=primary", "car", 60),
        ("maxspeed=45", "car", 45),
        ("maxspeed=25 mph", "car", 40.2336),
        ("maxspeed=10 knots", "car", 18.52),
        ("maxspeed=walk", "car", 5),
        ("maxspeed=DE:zone:20", "car", 20),
        *((f"maxspeed={value}", "car", 30) for value in ("none", "RO:urban", "0", "-5", "nan")),
        ("maxspeed:forward=70,maxspeed:backward=50", "car", 50),
        ("oneway=yes,maxspeed=50,maxspeed:forward=70", "car", 70),
        ("maxspeed=45", "walk", 5),
        ("highway=footway", "all", 5),
    ],
)
def test_fastest_costs_seconds(tags, profile, kmh):
    [edge] = beside_a_street(tags, profile=profile, fastest=True)
    assert edge.cost == pytest.approx(STEP / 1000 / kmh * 3600)


def test_what_a_scene_holds():
    scene = al.loads(SMALL)
    graph = scene.world
    assert dict(graph.positions) == {"1": (0.001, 0), "2": (0.002, 0), "3": (0.003, 0)}
    assert [edge.cost for edge in graph.edges] == pytest.approx([STEP, STEP])
    assert graph.edges[0].road is graph.edges[1].road
    assert graph.edges[0].road == ("Rue d'Été", "residential", 30, ())
    assert (graph.unit, graph.credit) == ("m", "© OpenStreetMap contributors")
    assert "profile car" in scene.notes


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(SMALL.encode(), mtime=0),
        bz2.compress(SMALL.encode()),
        SMALL.replace("\n", "\r\n").encode("utf-8-sig"),
        SMALL.encode("utf-16"),
        SMALL.replace("</osm>", '<relation><tag k="access" v="no"/></relation></osm>').encode(),
        osm_xml(([1, 2, 3], WAY["tags"]), nodes=())
        .replace('ref="', 'lat="0" ref="')
        .replace('ref="1"', 'ref="1" lon="0.001"')
        .replace('ref="2"', 'ref="2" lon="0.002"')
        .replace('ref="3"', 'ref="3" lon="0.003"')
        .encode(),
        overpass(WAY, *NODES).encode(),
        overpass(WAY | {"geometry": POINTS}, remark="runtime remark: fine").encode(),
    ],
    ids=["gz", "bz2", "bom", "utf-16", "relation", "xml geom", "json", "json geom"],
)
def test_every_form_gives_the_same_graph(data):
    assert formats.read([("map", data)]).world == al.loads(SMALL).world


def test_a_way_with_a_missing_node_is_kept_in_part():
    scene = al.loads(osm_xml(([1, 2, 3, 4, 5], STREET), nodes=(1, 2, 4, 5)))
    assert [edge[:2] for edge in scene.world.edges] == [("1", "2"), ("4", "5")]
    assert "1 way with missing nodes kept in part" in scene.notes
    clipped = al.loads(overpass(WAY | {"geometry": [*POINTS[:2], None]}))
    assert list(clipped.world.nodes) == ["1", "2"]


def test_a_deleted_way_is_left_out():
    text = osm_xml(([1, 2], STREET), ([2, 3], STREET)).replace('"203"', '"203" action="delete"')
    assert list(al.loads(text).world.nodes) == ["1", "2"]


def test_overlapping_files_join():
    west, east = osm_xml(([1, 2], STREET)), osm_xml(([1, 2], STREET), ([2, 3], STREET))
    assert len(formats.read([("w", west.encode()), ("e", east.encode())]).world.edges) == 2


def test_progress_is_reported():
    shares = []
    al.loads(osm_xml(([1, 2], STREET), nodes=range(20_000)), progress=shares.append)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL[:-20], "cut short"),
        (SMALL.replace('lon="0.002"', ""), "line 4: the attribute 'lon' is missing"),
        (SMALL.replace('lon="0.002"', 'lon="east"'), "node 2 .* not on Earth"),
        (SMALL.replace('lon="0.002"', 'lon="nan"'), "not on Earth"),
        (SMALL.replace("?>", '?><!DOCTYPE osm [<!ENTITY a "b">]>'), "entities"),
        (SMALL.replace("?>", ' encoding="nonsense"?>'), "encoding"),
        (SMALL.replace("</osm>", "<remark>runtime error: timed out</remark></osm>"), "timed out"),
        (osm_xml(([1, 2], {"building": "yes"})), "no streets"),
        (osm_xml(([1, 2], {"highway": "steps"})), "profile car"),
        (overpass(WAY), "without their nodes"),
        (overpass(WAY, *NODES)[:-9], "not valid JSON"),
        (overpass(WAY, *NODES, remark="runtime error: out of memory"), "out of memory"),
        (overpass(WAY, 7), "element 2"),
        (overpass(WAY | {"geometry": POINTS[:2]}), "element 1"),
        (overpass(), "no streets"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_say_why(text, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(text)


def test_a_compressed_file_cut_short_or_an_unknown_encoding():
    packed = gzip.compress(osm_xml(([1, 2], STREET), nodes=range(20_000)).encode())
    with pytest.raises(al.AstarlabError, match=r"^map\.gz: the compressed file is damaged"):
        formats.read([("map.gz", packed[:-99])])
    with pytest.raises(al.AstarlabError, match="encoding"):
        formats.read([("map", SMALL.encode())], encoding="nonsense")


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("newest", ['visible="false">', '><tag k="railway" v="rail"/>'])
def test_only_the_newest_version_counts(newest, newest_first):
    old = osm_xml(([1, 2], STREET), ([2, 3], STREET)).replace('"203"', '"203" version="9"')
    new = f'<osm><way id="203" version="10" {newest}</way></osm>'
    files = [("old", old.encode()), ("new", new.encode())][:: -1 if newest_first else 1]
    assert list(formats.read(files).world.nodes) == ["1", "2"]


def test_a_barrier_goes_with_its_version_but_not_with_a_copy_that_has_no_tags():
    bollard = NODES[1] | {"tags": {"barrier": "bollard"}, "version": 1}
    assert al.loads(overpass(WAY, bollard, *NODES)).world.streets.rules.barriers == {"2": "bollard"}
    assert not al.loads(
        overpass(WAY, *NODES, bollard, NODES[1] | {"version": 2})
    ).world.streets.rules


def test_a_way_is_kept_when_overpass_sends_it_again_without_tags():
    """`out body; >; out skel;` does that to each member of a restriction."""
    bare = {key: WAY[key] for key in ("type", "id", "nodes")}
    assert al.loads(overpass(WAY, *NODES, bare)).world == al.loads(SMALL).world


@pytest.mark.parametrize("form", ["xml", "json", "geojson"])
def test_too_many_edges_are_refused_before_the_rest_is_parsed(form):
    """Each file is cut short, which a parser would name instead."""
    nodes = 2_000_002
    way = '<way id="1">' + '<nd ref="1"/>' * nodes + '<tag k="highway" v="path"/></way>'
    text = {
        "xml": lambda: "<osm>" + way + "<",
        "json": lambda: overpass(WAY | {"nodes": [1] * nodes, "tags": {"highway": "path"}})[:-1],
        "geojson": lambda: '{"type": "LineString", "coordinates": [' + "[0,0]," * nodes + "}",
    }[form]()
    with pytest.raises(al.AstarlabError, match="over the limit of 2,000,000 edges"):
        al.loads(text, profile="walk")
    if form == "json":
        with pytest.raises(al.AstarlabError, match="not valid JSON"):
            al.loads(text, profile="car")


@pytest.fixture
def as_pbf(tmp_path):
    osmium = pytest.importorskip("osmium")
    text = drawn("a-b-c-d", "ab, bcd", "c barrier=block", "ab b bcd restriction=no_straight_on")
    for name, number in {"bcd": 8, "ab": 7, "a": 1, "b": 2, "c": 3, "d": 4}.items():
        text = text.replace(f'"{name}"', f'"{number}"')
    (tmp_path / "town.osm").write_text(text)
    with osmium.SimpleWriter(tmp_path / "town.osm.pbf") as writer:
        for element in osmium.FileProcessor(tmp_path / "town.osm"):
            writer.add(element)
    return tmp_path / "town.osm.pbf"


def test_pbf_gives_the_same_map_as_xml(as_pbf):
    graph, same = al.load(as_pbf).world, al.load(as_pbf.with_suffix("")).world
    assert (graph.edges, graph.streets.rules) == (same.edges, same.streets.rules)
    assert graph.streets.rules.turns and graph.streets.rules.barriers
    with pytest.raises(al.AstarlabError, match="damaged or cut short"):
        formats.read([("cut", as_pbf.read_bytes()[:-20])])


def test_without_osmium_pbf_is_named_with_the_way_to_convert_it(as_pbf, monkeypatch):
    monkeypatch.setitem(sys.modules, "osmium", None)
    with pytest.raises(al.AstarlabError, match=r"PBF file.*astarlab\[pbf\].*astarlab convert"):
        al.load(as_pbf)
