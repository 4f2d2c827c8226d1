"""Each rule of the road as a small map, with the route that a traveller takes on it."""

from itertools import permutations

import pytest

import astarlab as al
from astarlab.worlds.graph.routes import cheapest_edges
from support.command import astarlab
from support.osm import STEP, drawn

CORNER = """
    d-----e
    |     |
    a-b---c-g
      |
      f
    """
CORNER_WAYS = "ab, bc, adec, bf, cg"
CROSSROADS = """
      n---k
      |   |
    w-x-m-e
      |
      s
    """
CROSSROADS_WAYS = "wx, xn, xme, xs, nke"
DUAL = """
    a---b---c
    |   |   |
    |   m   |
    |   |   |
    d---e---f
    """
DUAL_WAYS = "ab oneway=yes, bc oneway=yes, cf, fe oneway=yes, ed oneway=yes, da oneway=yes"
SHORT_CUT = """
    s-a-b-c-g
      |   |
      d---e
    """


def route(text, ends, **options):
    graph = al.loads(text, **options).world
    results = [al.solve(graph, *ends, name) for name in ("auto", "astar", "bidirectional")]
    results.append(al.prepare(graph).solve(*ends))
    [path] = {"".join(result.path) for result in results}
    return path


@pytest.mark.parametrize(
    ("tags", "car", "walk"),
    [
        ("restriction=no_left_turn", "wxsxn", "wxn"),
        ("restriction=no_left_turn except=psv;bicycle", "wxsxn", "wxn"),
        ("restriction=no_left_turn except=psv;motorcar", "wxn", "wxn"),
        ("restriction:motorcar=no_left_turn", "wxsxn", "wxn"),
        ("type=restriction:motorcar restriction=no_left_turn", "wxsxn", "wxn"),
        ("restriction:hgv=no_left_turn", "wxn", "wxn"),
        ("type=restriction:hgv restriction=no_left_turn", "wxn", "wxn"),
        ("restriction:foot=no_left_turn", "wxn", "wxsxn"),
        ("restriction:conditional=no_left_turn@(Mo)", "wxn", "wxn"),
        ("restriction=no_right_turn_on_red", "wxn", "wxn"),
    ],
)
def test_whom_a_forbidden_turn_stops_and_a_dead_end_is_a_place_to_turn(tags, car, walk):
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns=f"wx x xn {tags}")
    assert [route(text, "wn", profile=name) for name in ("car", "walk", "all")] == [
        car,
        walk,
        "wxn",
    ]


def test_a_forbidden_turn_holds_for_one_approach_only():
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns="wx x xn restriction=no_left_turn")
    assert [route(text, ends) for ends in ("sn", "nw", "xn", "wx")] == ["sxn", "nxw", "xn", "wx"]


def test_no_u_turn_in_the_middle_of_a_street_gets_round_a_mandatory_turn():
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns="wx x xme restriction=only_straight_on")
    assert [route(text, ends) for ends in ("wn", "ws")] == ["wxmekn", "wxmeknxs"]


def test_a_u_turn_at_a_junction_is_allowed_unless_it_is_forbidden():
    turn = "ab b bf restriction=no_right_turn"
    assert route(drawn(CORNER, CORNER_WAYS, turns=turn), "af") == "abcbf"
    both = f"{turn}, bc c bc restriction=no_u_turn"
    assert route(drawn(CORNER, CORNER_WAYS, turns=both), "af") == "abcgcbf"


def test_two_mandatory_turns_from_one_street_allow_both():
    turns = "wx x xn restriction=only_left_turn, wx x xs restriction=only_right_turn"
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns=turns)
    assert [route(text, ends) for ends in ("wn", "ws", "wm")] == ["wxn", "wxs", "wxsxm"]


def test_no_entry_has_several_streets_to_come_from():
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns="wx+xs x xn restriction=no_entry")
    assert [route(text, ends) for ends in ("wn", "sn", "mn")] == ["wxmekn", "sxmekn", "mxn"]


@pytest.mark.parametrize(("middle", "via"), [("bme", "bme"), ("emb", "emb"), ("bm, em", "em+bm")])
def test_a_forbidden_turn_via_ways(middle, via):
    text = drawn(DUAL, f"{DUAL_WAYS}, {middle}", turns=f"ab {via} ed restriction=no_u_turn")
    assert [route(text, ends) for ends in ("ad", "bd", "ae")] == ["abcfed", "bmed", "abme"]


@pytest.mark.parametrize("middle", ["be", "bme"])
def test_turning_back_twice_on_a_crossover_does_not_complete_a_forbidden_u_turn(middle):
    wide = DUAL.replace("b---c", "b" + "-" * 30 + "c").replace("e---f", "e" + "-" * 30 + "f")
    text = drawn(wide, f"{DUAL_WAYS}, {middle}", turns=f"ab {middle} ed restriction=no_u_turn")
    assert route(text, "ad") == "abcfed"


@pytest.mark.parametrize("kind", ["motorway_link", "trunk", "trunk_link"])
def test_no_u_turn_on_an_expressway(kind):
    ways = CORNER_WAYS.replace("bc", f"bc highway={kind}")
    text = drawn(CORNER, ways, turns="ab b bf restriction=no_right_turn")
    assert route(text, "af") == "abcgcbf"


def test_a_u_turn_is_a_leg_of_the_itinerary():
    ways = CORNER_WAYS.replace("bc", "bc name=High")
    graph = al.loads(drawn(CORNER, ways, turns="ab b bf restriction=no_right_turn")).world
    legs = al.itinerary(graph, al.solve(graph, "a", "f").path).legs
    assert [(name, round(metres / STEP)) for name, metres in legs] == [
        *[("", 1), ("High", 2), ("U-turn", 0), ("High", 2), ("", 1)]
    ]


def test_a_mandatory_turn_via_a_way_holds_to_its_end():
    text = drawn(DUAL, f"{DUAL_WAYS}, bme", turns="ab bme ed restriction=only_u_turn")
    assert [route(text, ends) for ends in ("ad", "ac", "bc")] == ["abmed", "", "bc"]


@pytest.mark.parametrize(
    "turn",
    [
        "wx x nke restriction=no_left_turn",
        "wx x xn restriction=give_way",
        "wx x xs restriction=only_right_turn",
    ],
    ids=["not joined", "unknown kind", "against a one-way street"],
)
def test_a_broken_restriction_is_counted(turn):
    text = drawn(CROSSROADS, CROSSROADS_WAYS.replace("xs", "xs oneway=-1"), turns=turn)
    assert route(text, "wn") == "wxn"
    assert "1 turn restriction not applied: incomplete or unclear" in al.loads(text).notes


PLUS = """
      n
    w-x-e
      s
    """


def forbidden_at_x(ways, turns):
    """The turns that no route takes straight away, each as the nodes before and after x."""
    scene = al.loads(drawn(PLUS, ways, turns=turns))
    assert not any("not applied" in note for note in scene.notes)
    graph = al.loads(al.dumps(scene)).world
    steps = cheapest_edges(graph)
    pairs = (a + b for a, b in permutations("wnes", 2) if (a, "x") in steps and ("x", b) in steps)
    pairs = (pair for pair in pairs if tuple(pair) not in steps)
    return {pair for pair in pairs if al.solve(graph, *pair).path != [pair[0], "x", pair[1]]}


@pytest.mark.parametrize(
    ("ways", "turns", "forbidden"),
    [
        # Streets that pass through the junction.
        ("wxe, xn, xs", "wxe x xn restriction=no_left_turn", "wn"),
        ("wxe, xn, xs", "wxe x xn restriction=no_right_turn", "en"),
        ("wx, xe, nxs", "wx x nxs restriction=no_left_turn", "wn"),
        ("wx, xe, nxs", "wx x nxs restriction=only_right_turn", "wn we"),
        ("wxe, nxs", "wxe x nxs restriction=no_left_turn", "wn es"),
        ("wxe, nxs", "wxe x wxe restriction=only_straight_on", "wn ws en es"),
        ("wxe, nxs", "wxe x wxe restriction=no_u_turn", ""),
        ("wxe, xn, xs", "wxe x xn restriction=no_entry", "wn en"),
        ("wx, xs, xnex", "wx x xnex restriction=no_left_turn", "wn"),
        # Mandatory turns into a street that is closed, or that the file does not hold.
        ("wx, xn, xe", "wx x zz restriction=only_right_turn", "wn we"),
        ("wx, xn, xe, xz", "wx x xz restriction=only_right_turn", "wn we"),
        ("wx, xn, xe, xs access=no", "wx x xs restriction=only_right_turn", "wn we"),
        ("wx, xn, xe, xs", "wx xs zz restriction=only_u_turn", "wn we"),
        ("wx oneway=yes, xn, xe", "wx yy zz restriction=only_u_turn", "wn we"),
        # Restrictions that no route on this map can break.
        ("wx, xn, xe", "wx x zz restriction=no_right_turn", ""),
        ("wx, xn, xe", "zz x xn restriction=only_left_turn", ""),
        # Several members, of which one is absent or elsewhere.
        ("wx, xn, xe, xs", "wx x xn+zz+xs restriction=no_exit", "wn ws"),
        ("wx, xn, xs, se", "wx+se+xs x xn restriction=no_entry", "wn sn"),
        ("wx, xn, xe", "wx x xn restriction=no_sharp_left", "wn"),
    ],
)
def test_restrictions_as_real_files_have_them(ways, turns, forbidden):
    assert forbidden_at_x(ways, turns) == set(forbidden.split())


def test_a_restriction_without_a_via_is_at_the_node_that_its_ways_share():
    text = drawn(CROSSROADS, CROSSROADS_WAYS, turns="wx x xn restriction=no_left_turn")
    assert route(text.replace('role="via"', 'role="location_hint"'), "wn") == "wxsxn"


def test_a_via_way_may_repeat_a_node():
    text = drawn(DUAL, f"{DUAL_WAYS}, bmme", turns="ab bmme ed restriction=no_u_turn")
    assert route(text, "ad") == "abcfed"


def test_restrictions_via_ways_may_overlap():
    turns = "ab bm+me ed restriction=no_u_turn, bm me ef restriction=no_left_turn"
    text = drawn(DUAL, "ab, bm oneway=yes, me oneway=yes, ed, ef", turns=turns)
    assert [route(text, ends) for ends in ("ad", "af", "bf", "mf")] == ["", "", "bmedef", "mef"]


def test_no_u_turn_where_two_ways_only_continue_each_other():
    ways = "wx, xn, xm, me, nke"
    assert (
        route(drawn(CROSSROADS, ways, turns="wx x xn restriction=no_left_turn"), "wn") == "wxmekn"
    )


def test_a_new_street_does_not_get_round_a_mandatory_turn():
    graph = al.loads(drawn(PLUS, "wx, xe, en", turns="wx x xe restriction=only_straight_on")).world
    graph.add_edge("x", "n", 1)
    assert "".join(al.solve(graph, "w", "n").path) == "wxen"


def test_conditions_are_counted():
    ways = CROSSROADS_WAYS + " access:conditional=no@(Su) hgv:conditional=no@(Sa)"
    text = drawn(CROSSROADS, ways, turns="wx x xn restriction:conditional=no_left_turn@(Mo)")
    assert "2 conditions not applied, such as a time of day" in al.loads(text).notes


@pytest.mark.parametrize(
    ("tags", "stopped"),
    [
        ("barrier=bollard", "car"),
        ("barrier=something_new", "car"),
        ("barrier=bollard motor_vehicle=yes", ""),
        ("barrier=gate", ""),
        ("barrier=toll_booth", ""),
        ("barrier=kerb", ""),
        ("barrier=kerb kerb=raised", "car"),
        ("barrier=gate access=private", "car walk"),
        ("barrier=gate access=private foot=yes", "car"),
        ("barrier=gate locked=yes", "car walk"),
        ("barrier=lift_gate foot=no", "walk"),
        ("barrier=fence", "car walk"),
        ("motorcar=no", "car"),
        ("barrier=height_restrictor maxheight=1.8", "car"),
        ("barrier=height_restrictor maxheight=2.1", ""),
        ("maxwidth=1.5", "car"),
        ("barrier=gate access=foot", "car"),
        ("barrier=gate access=customers", "car walk"),
        ("highway=traffic_signals", ""),
    ],
)
def test_who_passes_a_node(tags, stopped):
    text = drawn(SHORT_CUT, "sabcg, adec", f"b {tags}")
    for profile in ("car", "walk", "all"):
        assert route(text, "sg", profile=profile) == (
            "sadecg" if profile in stopped.split() else "sabcg"
        )
    assert [route(text, ends) for ends in ("sb", "gb", "bs", "bg")] == ["sab", "gcb", "bas", "bcg"]


@pytest.mark.parametrize(
    ("tags", "stopped"),
    [
        ("maxheight=1", "car"),
        ("maxheight=6'", "car"),
        ("maxheight=7'", ""),
        ("maxheight=default", ""),
        ("maxwidth=1,5", "car"),
        ("maxweight=0.5", "car"),
        ("maxweight=1500kg", "car"),
        ("maxweight=3.5", ""),
        ("maxlength=3", "car"),
        ("access=restricted", "car walk"),
        ("access=emergency_vehicle", "car walk"),
        ("access=foot", "car"),
        ("access=motorcar", "walk"),
        ("highway=trunk", "walk"),
        ("highway=trunk_link sidewalk=separate", "walk"),
        ("highway=trunk sidewalk=left", ""),
        ("highway=trunk sidewalk:right=yes", ""),
        ("highway=trunk foot=yes", ""),
        ("highway=trunk sidewalk=both foot=no", "walk"),
    ],
)
def test_who_uses_a_way(tags, stopped):
    text = drawn(SHORT_CUT, f"sa, abc {tags}, cg, adec")
    for profile in ("car", "walk", "all"):
        assert route(text, "sg", profile=profile) == (
            "sadecg" if profile in stopped.split() else "sabcg"
        )


@pytest.mark.parametrize("tag", ["access=destination", "motor_vehicle=customers"])
def test_a_local_street_is_only_for_a_start_or_an_end(tag):
    text = drawn(SHORT_CUT, f"sa, abc {tag}, cg, adec")
    routes = [route(text, ends) for ends in ("sg", "sb", "bg", "ac")]
    assert routes == ["sadecg", "sab", "bcg", "abc"]


def test_streets_behind_a_local_street_can_be_reached_but_are_no_short_cut():
    picture = """
        s-a-b-p-q-c-g
          |       |
          d-------e
        """
    text = drawn(picture, "sa, ab access=destination, bpq, qc access=destination, cg, adec")
    assert [route(text, ends) for ends in ("sp", "pg", "sg")] == ["sabp", "pqcg", "sadecg"]


@pytest.mark.parametrize(
    ("tags", "carried"),
    [("", "car walk"), ("motorcar=yes foot=no", "car"), ("foot=yes", "walk"), ("access=no", "")],
)
def test_whom_a_ferry_carries(tags, carried):
    text = drawn("a-b~~~c-d", f"ab, bc highway= route=ferry {tags}, cd")
    for profile in ("car", "walk"):
        assert route(text, "ad", profile=profile) == ("abcd" if profile in carried.split() else "")


@pytest.mark.parametrize("duration", ["10", "0:10", "PT10M", "PT0H9M60S"])
def test_a_ferry_takes_its_duration_and_one_that_leaves_the_map_is_left_out(duration):
    ferry = f"highway= route=ferry duration={duration}"
    text = drawn("a-b~~~c-d~~z", f"ab, bc {ferry}, cd, dz {ferry}")
    graph = al.loads(text, fastest=True).world
    assert al.solve(graph, "b", "c").cost == pytest.approx(600)
    assert "z" not in graph
    assert graph.snap(lat=0, lon=0.0015).node == "b"


@pytest.mark.parametrize(
    ("nodes", "turns", "said"),
    [
        ("x barrier=gate access=private", "", "1 rule: gate (access=private) at x."),
        ("", "wx x xn restriction=no_left_turn", "1 rule: no left turn from West into North at x."),
    ],
)
def test_why_no_path_names_the_rule(nodes, turns, said):
    graph = al.loads(drawn(CROSSROADS, "wx name=West, xn name=North", nodes, turns)).world
    why = al.why_no_path(graph, "w", "n")
    assert why.region == {"w", "x"}
    assert why.lines()[-1] == f"The way is closed by {said}"


def test_traces_distances_and_the_audit_name_nodes():
    graph = al.loads(drawn(CORNER, CORNER_WAYS, turns="ab b bf restriction=no_right_turn")).world
    events = list(al.solve(graph, "a", "f", "dijkstra", trace=True).trace)
    assert {event.node for event in events} <= set(graph.nodes)
    assert [event.kind for event in events if event.node == "b"] == ["opened", "expanded"] * 2
    assert al.distances_from(graph, "a")["f"] == pytest.approx(6 * STEP)
    assert al.audit(graph, "f").consistent
    assert al.audit(graph, "f", {"a": 5 * STEP}).admissible
    [wrong] = al.audit(graph, "f", {"a": 7 * STEP}).overestimates
    assert (wrong.node, wrong.distance) == ("a", pytest.approx(6 * STEP))
    assert graph.successors("a") == [("b", pytest.approx(STEP)), ("d", pytest.approx(STEP))]


def test_rules_survive_files_and_edits(tmp_path):
    scene = al.loads(drawn(CORNER, CORNER_WAYS, turns="ab b bf restriction=no_right_turn"))
    scene.world.rename_node("b", "B")
    scene.world.remove_node("d")
    assert al.loads(al.dumps(scene)) == scene
    al.save(scene, tmp_path / "map.geojson")
    for graph in (scene.world, al.load(tmp_path / "map.geojson").world):
        assert "".join(al.solve(graph, "a", "f").path) == "aBcBf"


@pytest.mark.parametrize("name", ["map.graphml", "map.csv"])
def test_convert_drops_rules_only_when_asked(tmp_path, name):
    (file := tmp_path / "town.osm").write_text(drawn(SHORT_CUT, "sabcg, adec", "b barrier=block"))
    status, _, err = astarlab("convert", file, tmp_path / name)
    assert (status, "--drop-rules" in err, (tmp_path / name).exists()) == (2, True, False)
    assert astarlab("convert", file, tmp_path / name, "--drop-rules").status == 0
    assert "".join(al.solve(al.load(tmp_path / name).world, "s", "g").path) == "sabcg"


def test_the_nearest_node_is_not_one_that_is_cut_off():
    town = al.loads(drawn("a-b-c   y-z", "abc, yz")).world
    lon, lat = town.position("z")
    assert (town.nearest(lat=lat, lon=lon), town.nearest(lat=lat, lon=lon, role="")) == ("c", "z")
