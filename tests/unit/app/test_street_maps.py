"""Street maps in the page: profiles after edits and reloads, clicks on streets, and signs."""

import json
import random

import pytest

import astarlab as al
from astarlab.app.exports import share_link
from astarlab.formats.scene import link
from astarlab.worlds.graph.edges import Edge
from astarlab.worlds.graph.routes import cheapest_edges, with_costs_in
from support.app_driver import Driver
from support.osm import DATA, STEP, drawn, needs

TOWN = """
    d-------e
    |       |
    a---b---c
    |       |
    |       |
    f-------g
    """
TEXT = drawn(TOWN, "abc highway=footway, adec oneway=yes, afgc")


def opened(text=TEXT, start="a", goal="c"):
    app = Driver()
    app.open(text)
    app.do("start", start)
    app.do("goal", goal)
    return app


def path(app):
    return "".join(app.state.answer.route.path)


def test_edits_hold_for_every_profile_and_after_a_reload():
    app = opened()
    app.do("tool", "erase")
    app.drag("d")
    app.do("profile", "walk")
    assert path(app) == "abc"
    app.drag("b")
    app = app.reloaded()
    assert app.view()["profile"] == {"hidden": False, "value": "walk"}
    for profile in ("car", "walk"):
        app.do("profile", profile)
        assert (app.scene.world.streets.profile, path(app)) == (profile, "afgc")


def test_walk_then_fastest_at_once_gives_both():
    app = opened()
    app.do("profile", "walk", answer=False)
    app.do("fastest", "yes", answer=False)
    app.do("goal", "g", answer=False)
    app.settle()
    assert (app.scene.world.streets.profile, app.scene.world.unit, app.scene.goal) == (
        "walk",
        "s",
        "g",
    )


def test_reading_the_file_again_keeps_the_profile_and_the_ends():
    app = opened()
    app.do("profile", "walk")
    app.do("start", "b")
    app.do("goal", "-0.0025,0.002")
    before = app.scene.world
    app.do("reading")
    app.do("read-encoding", "cp1252")
    assert app.scene.world is not before
    assert (app.scene.world.streets.profile, app.scene.start, app.scene.goal) == (
        "walk",
        "b",
        "-0.0025,0.002",
    )


def test_an_end_that_the_new_profile_lacks_moves_to_the_nearest_street():
    app = opened()
    app.do("profile", "walk")
    app.do("goal", "b")
    app.do("profile", "car")
    assert (app.scene.start, app.scene.goal) == ("a", "0,0.002")


def test_each_kind_of_edit_is_made_again_for_another_profile():
    scene = al.loads(TEXT, profile="walk", fastest=True)
    graph = scene.world

    def change(ends, **fields):
        [index] = [at for at, edge in enumerate(graph.edges) if set(edge[:2]) == set(ends)]
        if fields:
            graph.replace_edge(index, graph.edges[index]._replace(**fields))
        else:
            graph.remove_edge(index)

    change("de", cost=720)
    change("fg", source="g", target="f", directed=True)
    change("ec")
    graph.rename_node("a", "home")
    graph.add_node("b", (0.002, 0))
    graph.add_node("new", (0.01, 0))
    graph.add_edge("new", "c", 12)
    graph.add_edge("new", "b", 12)
    car = al.loads(al.dumps(scene), profile="car", fastest=False).world
    edges = {edge[:2]: edge for edge in car.edges}
    assert set(car.nodes) == {"home", "new", *"cdefg"}
    assert edges["d", "e"][2:4] == (pytest.approx(1000), True)
    assert edges["g", "f"].directed and ("e", "c") not in edges
    assert edges["new", "c"] == Edge("new", "c", pytest.approx(100), False)
    walk = al.loads(al.dumps(al.Scene(car)), profile="walk").world
    assert walk.positions["b"] == (0.002, 0) and ("b", "new") in cheapest_edges(walk)


@pytest.mark.parametrize("source", ["!", "eJwDAAAAAAE=", "eJyrrgUAAXUA+Q=="])
def test_a_damaged_source_is_named(source):
    data = json.loads(al.dumps(al.loads(TEXT)))
    data["graph"]["source"] = source
    with pytest.raises(al.AstarlabError, match="source is damaged"):
        al.loads(json.dumps(data), profile="walk")


@pytest.mark.parametrize("is_large", [False, True])
def test_a_click_goes_to_the_nearest_point_of_a_street(is_large):
    far = "".join(f'<node id="{n}" lat="-0.0025" lon="{-n / 1e6}"/>' for n in range(1, 450))
    far += '<way id="far"><nd ref="f"/>' + "".join(f'<nd ref="{n}"/>' for n in range(1, 450))
    far += '<tag k="highway" v="road"/></way></osm>'
    app = opened(TEXT.replace("</osm>", far) if is_large else TEXT)
    world, ((left, y), (right, _)) = app.scene.world, map(app.spot, "fg")
    app.drag_through(((left + right) / 2, y - (right - left) / 20))
    assert app.scene.world is world
    assert app.state.answer.route.cost == pytest.approx(3.5 * STEP)
    assert "the goal is 22 m from your point" in app.text("status")
    for command in ("first", "forward", "last"):
        app.do(command)
        assert app.picture().shapes and app.text("sentence")
    app.do("tab", "audit")
    assert app.download("gpx").data.count(b"<trkpt") == 3
    assert app.reloaded().scene.goal == app.scene.goal == "-0.0025,0.002"
    app.do("start", "-0.0015,0")
    app.press("ArrowUp")
    app.do("tool", "erase")
    app.drag("g")
    assert app.scene.world.node(app.scene.goal, "goal") != "-0.0025,0.002"


def test_a_link_that_is_too_long_for_every_profile_keeps_the_present_one():
    assert al.loads(share_link(opened().state)).world.streets.source
    rng, ids = random.Random(1), range(1, 6000)
    trail = "".join(
        f'<node id="{n}" lat="{rng.random():.7f}" lon="{rng.random():.7f}"/>' for n in ids
    )
    trail += '<way id="trail">' + "".join(f'<nd ref="{n}"/>' for n in ids)
    app = opened(TEXT.replace("</osm>", trail + '<tag k="highway" v="path"/></way></osm>'))
    shared = al.loads(share_link(app.state)).world
    assert (shared.edges, shared.streets.source) == (app.scene.world.edges, "")


@pytest.mark.parametrize("units", [[], [True], [True, False]])
def test_a_link_holds_an_edited_street_map_exactly(units):
    graph = al.loads(TEXT).world
    for fastest in units:
        graph = with_costs_in(graph, fastest=fastest)
    graph.add_node("new", (0.123456789, 1 / 3))
    graph.add_edge("new", "a", 7, directed=True)
    graph.replace_edge(0, graph.edges[0]._replace(cost=0.1))
    packed = link.pack(scene := al.Scene(graph, "a", "c", title="t"))
    assert al.dumps(al.loads(f"#scene={packed}")) == al.dumps(scene)
    for key in (data := json.loads(link.unpack(packed)))["graph"]["columns"]:
        damaged = data["graph"] | {"columns": data["graph"]["columns"] | {key: [None]}}
        with pytest.raises(al.AstarlabError, match="are damaged"):
            al.loads(json.dumps(data | {"graph": damaged}))


@needs("osm")
def test_a_dense_place_of_the_largest_area_fits_in_the_browser():
    """Central Austin, with its pavements, has 4,400 nodes on about 1.3 km²."""
    scene = al.load(DATA / "osm" / "austin-capitol.osm", profile="walk")
    assert len(packed := link.pack(scene)) * 25 / 1.3 < 2_500_000
    assert al.loads(f"#scene={packed}").world == scene.world


def test_signs_are_drawn_and_named_on_hover():
    turn = "ab b bc restriction=no_straight_on"
    app = opened(drawn(TOWN, "ab name=West, bc, adec, afgc", "d barrier=bollard", turn))
    assert path(app) == "afgc"
    assert {"barrier", "forbidden-turn"} <= {s.role for s in app.picture().shapes if s.outline}
    assert "forbidden turn" in app.text("legend")
    for node, words in (("d", "bollard"), ("b", "no straight on from West"), ("e", "")):
        app.page.pointer.move(*app.spot(node))
        assert words in app.text("tooltip")
        assert app.view()["tooltip"]["hidden"] == (not words)
