"""Graphs in the forms that courses give them, against networkx; and the questions about tables."""

import io
import json
from random import Random

import networkx as nx
import pytest

import astarlab as al
from astarlab.formats.registry import read

NAMES = ["Ash", "Bay", "Cove", "Dell", "Elm", "Fir", "Glen"]


def network(seed, *, directed, names=NAMES):
    """A connected graph. If it is directed, some pairs go both ways and some do not."""
    chance, graph = Random(seed), nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(names)
    pairs = [*nx.utils.pairwise(names), (names[1], names[0])]
    pairs += [chance.sample(names[:-1], 2) for _ in range(9)]
    graph.add_weighted_edges_from((a, b, chance.randint(2, 40)) for a, b in pairs)
    return graph


def costs(graph):
    return {a: {b: about["weight"] for b, about in graph[a].items()} for a in graph}


def lines(graph, form):
    return "".join(form.format(*edge) + "\n" for edge in graph.edges(data="weight"))


def each_node(graph, start, item, between):
    return "\n".join(
        start.format(a) + between.join(item.format(*pair) for pair in near.items())
        for a, near in costs(graph).items()
    )


def matrix(graph, none="0"):
    return [[str(costs(graph)[a].get(b, "0" if a == b else none)) for b in graph] for a in graph]


def named_matrix(graph, between=",", none="0"):
    rows = [[a, *row] for a, row in zip(graph, matrix(graph, none), strict=True)]
    return "\n".join(between.join(row) for row in [["", *graph], *rows])


def assigned(graph):
    head = "graph = {}\n" + "".join(f"graph[{a!r}] = {{}}\n" for a in graph)
    return head + lines(graph.to_directed(), "graph[{!r}][{!r}] = {}")


def pairs(graph):
    return {a: list(near.items()) for a, near in costs(graph).items()}


FORMS_WITH_DIRECTION = {
    "JSON dict": lambda g: json.dumps(costs(g), indent=1),
    "JSON pairs": lambda g: json.dumps({"graph": pairs(g), "title": "x"}),
    "Python pairs": lambda g: f"```python\nimport heapq\nroads = {pairs(g)}\nprint(roads)\n```",
    "cost first": lambda g: repr({a: [p[::-1] for p in near] for a, near in pairs(g).items()}),
    "in a class": lambda g: f"class Map:\n  def __init__(self):\n    self.g = Graph({costs(g)})",
    "Python 2": lambda g: f"g = {costs(g)}\nprint 'done'",
    "JavaScript": lambda g: f"// roads\nconst g = {costs(g)};".replace("'", ""),
    "assignments": assigned,
    "networkx's dicts": lambda g: repr(nx.to_dict_of_dicts(g)),
    "networkx's calls": lambda g: (
        f"G = nx.{type(g).__name__}()\n" + lines(g, "G.add_edge({!r}, {!r}, weight={})")
    ),
    "node-link": lambda g: json.dumps(nx.node_link_data(g)),
    "Cytoscape": lambda g: json.dumps(nx.cytoscape_data(g)),
    "named matrix": named_matrix,
    "matrix with blanks": lambda g: "Distances\n" + named_matrix(g, ";", ""),
    "matrix in two cases": lambda g: named_matrix(g).replace("Ash", "ASH", 1),
    "matrix with inf": lambda g: named_matrix(g, "  ", "inf"),
    "lines with colons": lambda g: each_node(g, "{}: ", "{} {}", ", "),
    "lines with arrows": lambda g: each_node(g, "{} -> ", "{}({})", " "),
    "lines with commas": lambda g: each_node(g, "{}\t", "{},{}", "\t"),
    "Gephi": lambda g: (
        "Source,Target,Type,Id,Weight\n"
        + lines(g, "{},{}," + ("Directed" if g.is_directed() else "Undirected") + ",7,{}")
    ),
}
LISTS = {
    "tuples": lambda g: f"edges = {list(g.edges(data='weight'))}",
    "records": lambda g: json.dumps(
        [{"from": a, "to": b, "km": km} for a, b, km in g.edges(data="weight")]
    ),
    "networkx's list": lambda g: "\n".join(nx.generate_edgelist(g)),
    "Markdown": lambda g: (
        "## Roads\n\n| **From** | To | km |\n|:--|---|--:|\n" + lines(g, "| {} | {} | {} |")
    ),
    "closed": lambda g: lines(g, "{} {} {}") + "END OF INPUT\n",
    "counted": lambda g: f"{len(g)} {g.size()}\n" + lines(g, "{} {} {}"),
    "with units": lambda g: "Origen;Destino;Distancia\n" + lines(g, "{};{};{} km"),
    "cost between": lambda g: lines(g, "{0},{2},{1}"),
}


def assert_same_distances(world, graph):
    assert set(world.nodes) == set(map(str, graph))
    for node, lengths in nx.all_pairs_dijkstra_path_length(graph):
        assert al.distances_from(world, str(node)) == {str(n): d for n, d in lengths.items()}


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("form", FORMS_WITH_DIRECTION)
def test_a_form_that_has_a_direction_needs_no_option(form, directed):
    for seed in range(4):
        graph = network(seed, directed=directed)
        assert_same_distances(al.loads(FORMS_WITH_DIRECTION[form](graph)).world, graph)


@pytest.mark.parametrize("form", LISTS)
def test_a_list_is_two_way_unless_some_pairs_are_mirrored(form):
    for seed in range(4):
        graph = network(seed, directed=False)
        assert_same_distances(al.loads(LISTS[form](graph)).world, graph)
        graph = network(seed, directed=True)
        with pytest.raises(al.AmbiguousError, match="directed=True or directed=False"):
            al.loads(LISTS[form](graph))
        assert_same_distances(al.loads(LISTS[form](graph), directed=True).world, graph)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize(
    "form",
    [
        lambda rows: "\n".join(map(",".join, rows)),
        lambda rows: f"{len(rows)}\n" + "\n".join(map(" ".join, rows)),
        lambda rows: f"g.graph = {rows}\ng.dijkstra(0)".replace("'", ""),
        lambda rows: "int m[V][V] = {" + ",\n".join("{" + ", ".join(r) + "}" for r in rows) + "};",
    ],
)
def test_a_square_of_numbers_with_an_empty_diagonal_is_a_question(form, directed):
    graph = network(1, directed=directed, names=range(7))
    with pytest.raises(al.AmbiguousError, match="read_as='adjacency' or read_as='matrix'"):
        al.loads(form(matrix(graph)))
    assert_same_distances(al.loads(form(matrix(graph)), read_as="adjacency").world, graph)


@pytest.mark.parametrize("shape", [costs, pairs, nx.to_dict_of_dicts, lambda graph: graph.adj])
def test_from_edges_takes_a_dict_of_neighbours(shape):
    graph = network(3, directed=True)
    graph.add_node("Alone")
    assert_same_distances(al.Graph.from_edges(shape(graph)), graph)
    assert_same_distances(al.Graph.from_edges({"A": ["B"]}, False), nx.Graph(["AB"]))


def test_a_script_gives_h_positions_and_ends_and_is_never_run(tmp_path):
    script = f"""
open({str(tmp_path / "ran")!r}, "w")
graph = {{"S": [("A", 1)], "A": [("G", 2)], "G": None}}
places = {{"S": (0, 0), "A": (1, 0), "G": (2, 0)}}
best = {{"S": 0, "A": 9}}
def h(node):
    H_dist = {{"S": 3, "A": 2, "G": 0}}
start, other = "S", 1
goal = "G"
"""
    scene = al.loads(script)
    assert (scene.world.table, scene.goal) == ({"S": 3, "A": 2, "G": 0}, "G")
    assert scene.world.positions["G"] == (2, 0)
    assert scene.reading.unused == ("'best'", "the script's code, which is not run")
    assert not (tmp_path / "ran").exists()


def edges_of(scene):
    return [edge[:4] for edge in scene.world.edges]


AB, BC = ("A", "B", 3, False), ("B", "C", 4, False)


@pytest.mark.parametrize(
    ("text", "option", "choice", "edges"),
    [
        ("Von;Nach;Entfernung;Fahrzeit (min)\nA;B;3;9", "cost", "Entfernung", [AB]),
        ("from,to,Strecke,min\nA,B,3,9", "cost", "Strecke", [AB]),
        ("from,to,weit\nA,B,3", "cost", "weit", [AB]),
        ("tie,alku,loppu,km\nE1,A,B,3\nE2,B,C,4", "ends", "alku,loppu", [AB, BC]),
        ("from,to,km\nA,B,3\nb,C,4", "names", "loose", [AB, BC]),
        ("from,to,km,dir\nA,B,3,0", "directed", "False", [AB]),
        ("a = {'A': {'B': 3}, 'B': {}}\nb = {'C': ['C']}", "part", "a", [("A", "B", 3, True)]),
        ("g.add_edge('A', 'B', 3)", "directed", "False", [AB]),
        ("3 1 9\n1 2 3", "header", "True", [("1", "2", 3, False)]),
        (",A,B,C\nA,0,3,999\nB,3,0,999\nC,999,999,0", "legend", "999=wall", [AB]),
        ("".join(f"{n} 7 {n + 8} 2\n" for n in range(5)), "read_as", "matrix", None),
    ],
)
def test_each_choice_of_a_question_can_be_passed_back(text, option, choice, edges):
    with pytest.raises(al.AmbiguousError) as caught:
        al.loads(text)
    assert caught.value.option == option and choice in caught.value.choices
    scene = al.loads(text, **{option: choice})
    assert edges_of(scene) == edges if edges else scene.world.width == 4


def test_the_reading_gives_each_column_its_role_and_lists_the_rest():
    scene = al.loads("Roads\nid,from,to,km,note\n1,A,B,3,x\nThe end")
    [table] = scene.reading.tables
    assert [column.role for column in table.columns] == ["", "from", "to", "cost", ""]
    assert table.columns[1].samples == ("A",)
    assert scene.notes[-1] == "not used: line 1, line 4, column 'id', column 'note'"


def test_counts_give_the_nodes_and_a_last_pair_the_ends():
    scene = al.loads("4 2\n1 2 5\n2 3 6\n1 3")
    assert (list(scene.world.nodes), scene.start, scene.goal) == (list("1234"), "1", "3")
    with pytest.raises(al.AstarlabError, match="counts 5 edges, but there are 2: is the file cut"):
        al.loads("4 5\n1 2 5\n2 3 6")


def test_words_under_the_edges_are_not_their_header():
    assert edges_of(al.loads("A B 3\nB C 4\nfrom start to end")) == [AB, BC]


def test_d3_links_may_give_places_in_the_list_of_nodes():
    data = {"nodes": [{"name": "A"}, {"name": "B"}], "links": [{"source": 1, "target": 0}]}
    assert al.loads(json.dumps(data)).world.labels == {"0": "A", "1": "B"}


@pytest.mark.parametrize(
    "text",
    [
        "0,3,9\n3,0,4\n9,4,0",
        "-,3,9\n3,-,4\n9,4,-",
        ",2,0,1\n2,0,9,4\n0,9,0,3\n1,4,3,0",
        ",0,1,2\n0,0,3,9\n1,3,0,4\n2,9,4,0",
    ],
)
def test_the_first_row_of_a_full_table_of_distances_is_not_its_header(text):
    assert al.distances_from(al.loads(text, read_as="adjacency").world, "0") == {
        "0": 0,
        "1": 3,
        "2": 7,
    }


def test_half_a_table_of_distances_is_two_way():
    scene = al.loads(",A,B,C\nA,0\nB,3,0\nC,9,4,0")
    assert al.solve(scene.world, "A", "C").cost == 7


ROADS = ("roads", b"Von;Nach;km\nUlm;Hof;3")


def test_a_table_of_cities_in_any_language():
    files = [("cities", "Stadt;Breite;Länge\nUlm;48,4;9,99\nHof;50,3;11,9".encode()), ROADS]
    with pytest.raises(al.AmbiguousError) as caught:
        read(files)
    assert [column.role for column in caught.value.reading.tables[1].columns] == ["node", "", ""]
    graph = read(files, columns=caught.value.choices[0]).world
    assert (graph.geographic, graph.positions["Ulm"]) == (True, (9.99, 48.4))
    english = b"City;Latitude (deg);Longitude (deg)\nUlm;48,4;9,99\nHof;50,3;11,9"
    assert read([ROADS, ("cities", english)]).world == graph


@pytest.mark.parametrize(
    "h", [b"Ulm 3\nHof 0\nEND OF INPUT", b'{"Ulm": 3, "Hof": 0}', b"Ulm,3\nHof,0"]
)
def test_a_table_of_h_goes_with_roads_and_is_no_map_by_itself(h):
    assert read([("h", h), ROADS]).world.table == {"Ulm": 3, "Hof": 0}
    with pytest.raises(al.AstarlabError, match="has no roads"):
        read([("h", h)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,km\nA,B,3 km\nB,C,400 m", "line 3: the costs are in 'km' and in 'm'"),
        ("graph = {'A': {'B': 3},\n'B': {'A' 3}}", "line 1: this list is cut short, has a mistake"),
        ("g = {'A': ['B'], 'B': [], 'A': ['C']}", "line 1: the key 'A' is given twice"),
        (",A,B,C\nA,0,3,1\nB,3,0,1\nC,1,1,0\nTotal,4,4,2", "line 5: the row 'Total' has no column"),
        (",A,B,C\nA,0,3,1\nB,3,0,far\nC,1,1,0", "line 3: 'far' in column 'cost' is not a number"),
        (
            '{"links": [{"target": "B"}, {"source": "B", "target": "C"}]}',
            "entry 1: column 'source'",
        ),
        ("Hello, world.\nThis is prose, you see.", "these may not be edges"),
        ("A set of searches for a course, written in Python", "these may not be edges"),
        ("import os\nfor a, b in c:\n    f(a, b)", None),
    ],
)
def test_what_cannot_be_read_whole_is_refused(text, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(text)


def workbook(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return [("book.xlsx", data.getvalue())]


def test_a_workbook_gets_the_question_or_refusal_of_its_sheet():
    with pytest.raises(al.AmbiguousError, match="cost='km' or cost='min'"):
        read(workbook(roads=[("from", "to", "km", "min"), ("A", "B", 3, 4)]))
    with pytest.raises(al.AstarlabError, match="line 2: 'far' in column 'km'"):
        read(workbook(roads=[("from", "to", "km"), ("A", "B", "far")]))


def test_blank_rows_under_pasted_cells_do_not_hide_the_tabs():
    text = "km\tLe Mans\tDen Haag\nLe Mans\t0\t3\nDen Haag\t3\t0\n" + "\t\t\n" * 9
    assert edges_of(al.loads(text)) == [("Le Mans", "Den Haag", 3, False)]


def test_a_workbooks_sheets_are_companions_or_a_question():
    roads = [("from", "to", "km"), ("Den Haag", "Ulm", 1.234)]
    cities = [("city", "x", "y"), ("Ulm", 1, 2)]
    graph = read(workbook(cities=cities, roads=roads)).world
    assert (graph.edges[0].cost, graph.positions) == (1.234, {"Ulm": (1, 2)})
    book = workbook(roads=roads, maze=[("S#G",), ("...",)])
    with pytest.raises(al.AmbiguousError, match="part='roads' or part='maze'"):
        read(book)
    assert read(book, part="maze").goal == (2, 0)
    with pytest.raises(al.AstarlabError, match="the workbook is damaged"):
        read(
            [
                (
                    "book.xlsx",
                    book[0][1].replace(b"PK\x03\x04", b"PK\x03\x05").replace(b"\x05", b"\x04", 1),
                )
            ]
        )
