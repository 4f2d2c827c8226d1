from dataclasses import replace
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.analysis.worksheet import worksheet
from support.data import EXAMPLES


def page(html):
    return ElementTree.fromstring(html[html.index("<body>") : html.index("</html>")])[0]


def pages(*arguments):
    return [page(worksheet(*arguments, key=key)) for key in (False, True)]


def rows(page):
    return [["".join(cell.itertext()) for cell in row] for row in page.find("div/table/tbody")]


def text(page):
    return " ".join(page.itertext())


@pytest.fixture
def romania():
    scene = al.load(EXAMPLES / "romania-roads.csv", EXAMPLES / "romania-cities.csv")
    return replace(scene, start="Arad", goal="Bucharest", settings=al.Settings(heuristic="table"))


def test_the_key_is_the_textbook_search_and_the_question_is_blank(romania):
    question, key = pages(romania)
    assert [row[2:5] for row in rows(key)] == [
        ["0", "366", "366"],
        ["140", "253", "393"],
        ["220", "193", "413"],
        ["239", "176", "415"],
        ["317", "100", "417"],
        ["418", "0", "418"],
    ]
    assert rows(key)[0][5].split() == ["Sibiu", "393,", "Timisoara", "447,", "Zerind", "449"]
    assert "cost 418: Arad → Sibiu" in text(key)
    assert "No step was a tie" in text(key)
    assert "Arad 366" in text(question)
    assert "418" not in text(question)
    assert "Answer" not in worksheet(romania)
    assert not any(cell for row in rows(question) for cell in row[1:])


def test_a_heuristic_overrides_the_settings(romania):
    question, key = pages(romania, lambda node, goal: len(node))
    assert "Arad 4" in text(question)
    assert rows(key)[0][3] == "4"


def test_the_order_of_neighbours_is_given_where_it_matters(romania):
    listed = "Arad: Zerind (75), Sibiu (140)"
    assert listed in text(pages(romania)[0].find("div[@class='spoken']"))
    question = pages(replace(romania, settings=al.Settings("bfs")))[0]
    assert any(listed in text(part) for part in question.findall("p"))


def test_ties_are_marked():
    _, key = pages(al.loads("S.\n.G"))
    assert [row[0] for row in rows(key)] == ["1", "2*", "3*"]


@pytest.mark.parametrize("algorithm", ["dijkstra", "bfs"])
def test_a_long_search_is_cut(algorithm):
    for page in pages(al.Scene(al.Grid(9, 9), (0, 0), (8, 8), al.Settings(algorithm))):
        assert len(rows(page)) == 30
        assert "first 30 steps" in text(page)


def test_names_stay_text():
    name = "<script>a&b</script>"
    scene = al.Scene(al.Graph.from_edges([(name, "B")]), name, "B", title=name)
    assert "<script" not in worksheet(scene) + worksheet(scene, key=True)
    assert rows(pages(scene)[1])[0][1] == name


def test_no_path_and_no_goal():
    assert "There is no path" in worksheet(al.loads("S.#G"), key=True)
    with pytest.raises(al.AstarlabError, match="a start and a goal"):
        worksheet(al.loads("S.#."))


def test_the_sheet_states_the_rules_that_the_key_follows():
    scene = al.loads("G.G\n.S.\nG.G", moves=8)
    question = text(pages(scene)[0])
    assert "order up, right, down, left, up-right, down-right, down-left, up-left." in question
    around = [(1, 0), (2, 1), (1, 2), (0, 1), (2, 0), (2, 2), (0, 2), (0, 0)]
    assert [cell for cell, _ in scene.world.successors((1, 1))] == around
    assert "even if it was expanded before" in question


def test_the_sheet_states_a_courses_conventions_and_the_key_has_the_tree():
    scene = replace(al.loads("S..\n..G"), settings=al.Settings("dfs", course="cs50"))
    question, key = pages(scene)
    for rule in ("take the last", "joins the frontier only once", "order up, down, left, right"):
        assert rule in text(question)
    assert [row[1] for row in rows(key)] == ["(0,0)", "(1,0)", "(2,0)", "(2,1)"]
    assert "search tree" not in text(question)
    assert "(2,1)" in text(key.find("div[@class='tree']"))


def test_dijkstras_sheet_does_not_break_ties_by_h(romania):
    question = text(pages(replace(romania, settings=al.Settings("dijkstra")))[0])
    assert "In a tie, take the longest wait." in question and "lowest h" not in question


def test_a_deepening_search_has_its_bounds_in_the_key(romania):
    _, key = pages(replace(romania, settings=al.Settings("ids")))
    assert [(row[1], row[2], row[-1] == "empty") for row in rows(key)[:3]] == [
        ("0", "Arad", True),
        ("1", "Arad", False),
        ("1", "Zerind", False),
    ]
    question, key = pages(replace(romania, settings=al.Settings("ida", "table")))
    assert list(dict.fromkeys(row[1] for row in rows(key))) == [
        "366",
        "393",
        "413",
        "415",
        "417",
        "418",
    ]
    assert "Zerind 374" in text(question)


def test_every_cost_of_a_terrain_map_is_printed():
    scene = al.generate("terrain", seed=1)
    printed = {}
    for head, *body in pages(scene)[0].findall("div[@class='cells']/table"):
        for y, *cells in body:
            pairs = zip(head[1:], cells, strict=True)
            printed |= {(int(x.text), int(y.text)): float(cell.text) for x, cell in pairs}
    assert printed == {cell: scene.world[cell] for cell in scene.world.nodes}
    assert "(2,0) costs 7." in text(pages(al.Scene(al.Grid.from_text(".57"), (0, 0), (2, 0)))[0])


def test_every_cost_of_a_large_graph_is_printed_or_the_sheet_is_refused():
    def sheet(size):
        places = {n: (n % 9, n // 9) for n in range(size)}
        graph = al.Graph.from_edges(
            [(n, n + 1, 1000 + n) for n in range(size - 1)], positions=places
        )
        return text(pages(al.Scene(graph, 0, 5))[0])

    question = sheet(80)
    assert all(str(1000 + n) in question for n in range(79))
    with pytest.raises(al.AstarlabError, match="at most 600"):
        sheet(700)


@pytest.mark.parametrize("algorithm", ["dijkstra", "dfs", "ids"])
@pytest.mark.parametrize(
    "scene",
    [
        al.Scene(al.Grid(9, 9, moves=8), (4, 4), (0, 8)),
        al.Scene(al.Graph.from_edges([("S", f"n{at}") for at in range(25)]), "S", "n24"),
    ],
)
def test_a_large_tree_is_printed_whole_and_at_a_size_that_can_be_read(scene, algorithm):
    key = pages(replace(scene, settings=al.Settings(algorithm)))[1]
    parts = key.findall("div[@class='tree']//{*}svg")
    assert all(int(part.get("width")) <= 700 and int(part.get("height")) < 900 for part in parts)
    labels = [label for part in parts for label in part.findall(".//{*}text")]
    sums = [label for label in labels if label.text.startswith("g = ")]
    assert min(float(label.get("font-size")) for label in sums) > 9  # pixels, or about 7 points
    trace = al.solve(scene.world, scene.start, scene.goal, algorithm, limit=30, trace=True).trace
    children = [row for row in trace.tree_rows() if row[0] not in ("expanded", "withdrawn")]
    assert len(sums) == len(parts) + sum(row[2] is not None for row in children)
