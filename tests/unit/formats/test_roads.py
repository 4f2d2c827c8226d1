import csv
import re
from itertools import permutations

import pytest

import astarlab as al
from astarlab.formats.registry import read
from support.data import GERMANY, ROMANIA
from support.oracle import assert_shortest, graph_network


@pytest.mark.parametrize("heuristic", [None, "table"])
def test_the_textbook_routes(heuristic):
    result = al.solve(al.load(*GERMANY).world, "Frankfurt", "Ulm", heuristic=heuristic)
    assert (result.path, result.costs) == (["Frankfurt", "Würzburg", "Ulm"], [0, 111, 294])
    assert al.solve(al.load(*ROMANIA).world, "Arad", "Bucharest", heuristic=heuristic).cost == 418


@pytest.mark.parametrize(("files", "pair_count"), [(GERMANY, 240), (ROMANIA, 380)])
def test_every_pair_of_cities_agrees_with_dijkstra(files, pair_count):
    _, *roads = csv.reader(files[0].read_text(encoding="utf-8").splitlines())
    network = graph_network([], [(a, b, int(km), False) for a, b, km in roads])
    graph = al.load(*files).world
    pairs = list(permutations(graph.nodes, 2))
    assert len(pairs) == pair_count
    for start, goal in pairs:
        assert_shortest(al.solve(graph, start, goal), network, start, goal)


def test_companions_come_in_any_order():
    scene = al.load(*reversed(GERMANY))
    graph = scene.world
    assert scene == al.load(*GERMANY)
    assert (scene.title, graph.unit, graph.table_goal) == ("germany-roads", "km", "Ulm")
    assert graph.nearest(lat=48.4, lon=10) == "Ulm"
    with pytest.raises(al.AstarlabError, match="holds only for the goal Ulm"):
        al.solve(graph, "Ulm", "Bern", heuristic="table")


SAVES = {
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace(",", "\t"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "header case": lambda text: re.sub(r"^.*", lambda header: header[0].upper(), text),
    "quotes": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "padding": lambda text: text.replace(",", " , "),
    "blank rows": lambda text: text.replace("\n", ",\n\n,,\n"),
    "title": lambda text: "Roads, as of 2024\n\n" + text,
    "decomposed accents": lambda text: text.replace("ü", "u\u0308"),
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_tables_as_people_save_them(save):
    files = [(path.name, save(path.read_text(encoding="utf-8")).encode()) for path in GERMANY]
    assert read(files) == al.load(*GERMANY)


def test_another_encoding_is_named_never_guessed():
    files = [("roads.csv", "from,to\nUlm,München".encode("cp1252"))]
    with pytest.raises(al.AstarlabError, match="line 2: this is not UTF-8"):
        read(files)
    assert "München" in read(files, encoding="cp1252").world


@pytest.mark.parametrize(
    ("text", "options", "edges"),
    [
        ("A,B,3", {}, [("A", "B", 3, False)]),
        ("1,2\n2,3", {}, [("1", "2", 1, False), ("2", "3", 1, False)]),
        ("von;nach;Entfernung\nA;B;1.234,5", {}, [("A", "B", 1234.5, False)]),
        ("line,km,to,from\n7,3,B,A", {}, [("A", "B", 3, False)]),
        ("from,to,km,time\nA,B,3,4", {"cost": "Time"}, [("A", "B", 4, False)]),
        ("from;to;km\nA;B;1,234", {"decimal": "comma"}, [("A", "B", 1.234, False)]),
        ("A,B,3", {"directed": True}, [("A", "B", 3, True)]),
        ("A,B,3\nB,A,4", {}, [("A", "B", 3, True), ("B", "A", 4, True)]),
        ("from,to,oneway\nA,B,1\nB,C,0", {}, [("A", "B", 1, True), ("B", "C", 1, False)]),
    ],
)
def test_columns_and_directions(text, options, edges):
    assert [edge[:4] for edge in al.loads(text, **options).world.edges] == list(edges)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("from,to,km,time\nA,B,3,4", "cost='km' or cost='time'"),
        ("from;to;km\nA;B;1.234", "decimal='point' or decimal='comma'"),
    ],
)
def test_two_readings_are_a_question(text, answers):
    with pytest.raises(al.AmbiguousError, match=answers):
        al.loads(text)


@pytest.mark.parametrize(
    ("roads", "cities", "message"),
    [
        ("from,to,km\n\nA,B,far", "", "roads: line 3: 'far' in column 'km' is not a number"),
        ("from,to,km\nA,B,-1", "", "roads: line 2: the cost of the edge is -1"),
        ("from,to,km\nA,B\nB,C,4", "", "roads: line 2: column 'km' is empty"),
        ("from,to,km\nA,B,1,5", "", "roads: line 2: 4 values for 3 columns"),
        ("from,km\nA,3\nA,4", "", "roads: a road list needs the columns from and to"),
        ("from,to,km", "", "roads: the table has no rows"),
        ("", "city,x,y\nA,0,0", "cities: a table of cities has no roads"),
        ("A,B,1", "city,x,y\nA,0,0\nA,1,1", "cities: line 3: 'A' is already on line 2"),
        ("A,B,1", "city,lat,lon\nA,100,0", "cities: line 2: 'A' is at latitude 100"),
        ("A,B,1", "city,x,y\nZ,0,0", "cities: no name in column 'city' is in the road list"),
    ],
)
def test_a_bad_table_names_file_line_and_cause(roads, cities, message):
    files = [(name, text.encode()) for name, text in (("roads", roads), ("cities", cities)) if text]
    with pytest.raises(al.AstarlabError, match=f"^{message}"):
        read(files)
