"""A file is checked as it was written, and no fault of the binder's is blamed on it."""

import textwrap

import networkx as nx
import pytest

import astarlab as al
from support.programs import AIMA, CS188, GRAPH, GRID, MANHATTAN, SQUARED
from support.searches import PLANTED

SIGNATURE = "a_star(graph, start, goal, h)"
EIGHT = "MOVES = [(1, 1), (1, -1), (-1, 1), (-1, -1), "
INSIDE = "0 <= row < len(maze) and 0 <= col < len(maze[0]) and "
SKIP_CLOSED = "if path[-1] in closed:\n            continue"


def changed(code, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def as_method(code):
    function = code[code.index("def a_star") : code.index("print(")]
    function = changed(function, SIGNATURE, "solve(self, src, dst)", "start", "src", "goal", "dst")
    function = changed(function, "graph[", "self.roads[", "h[child]", "self.h(child)")
    top = "import heapq\nclass AStar:\n    def __init__(self, file):\n"
    top += "        self.roads = eval(open(file).read())\n"
    return (
        top
        + "    def h(self, node):\n        return {'A': 9}[node]\n"
        + textwrap.indent(function, "    ")
    )


@pytest.fixture
def check(tmp_path):
    def run(code, **options):
        (tmp_path / "mine.py").write_text(code, encoding="utf-8")
        return al.check_file(tmp_path / "mine.py", **options)

    return run


RIGHT = {
    "cs188": CS188,
    "cs188 in Python 2": changed(
        CS188, "closed.add(state)", "closed.add(state); print 'at', state"
    ),
    "aima": AIMA,
    "graph": GRAPH,
    "graph of pairs": changed(GRAPH, ".items()", ""),
    "graph with the cost first": changed(
        GRAPH, "child, cost in graph[path[-1]].items()", "cost, child in graph[path[-1]]"
    ),
    "graph in another order": changed(GRAPH, SIGNATURE, "a_star(start, goal, h, graph)"),
    "graph in globals": "graph = {'A': {'B': 1}, 'B': {}}\nh = {'A': 1, 'B': 0}\n"
    + changed(GRAPH, SIGNATURE, "a_star(start, goal)"),
    "graph object": changed(
        GRAPH,
        "child, cost in graph[path[-1]].items():",
        "child in graph.neighbors(path[-1]):\n            cost = graph.cost(path[-1], child)",
        "h[child]",
        "h(goal, child)",
    ),
    "graph, printed": changed(GRAPH, "return path", "return print('Way:', ' -> '.join(path), g)"),
    "graph, backwards with its cost": changed(GRAPH, "return path", "return g, path[:0:-1]"),
    "graph, only the cost": changed(GRAPH, "return path", "return g"),
    "graph method": as_method(GRAPH),
    "graph from S to G": changed(
        GRAPH, SIGNATURE, "a_star(graph, h, a='S', b='G')", "start", "a", "goal", "b"
    ),
    "graph of node objects": "class Node:\n    def __init__(self, name, h):\n"
    + "        self.name, self.h, self.edges = name, h, {}\n"
    + "    def __lt__(self, other):\n        return False\n"
    + changed(
        GRAPH,
        SIGNATURE,
        "a_star(start, goal)",
        "graph[path[-1]]",
        "path[-1].edges",
        "h[child]",
        "child.h",
    ),
    "graph with a table for each goal": "def get_heuristics(goal):\n    return {}\n"
    + changed(
        GRAPH, SIGNATURE, "a_star(graph, start, goal)", "h[child]", "get_heuristics(goal)[child]"
    ),
    "grid": GRID,
    "grid where 0 is a wall": changed(GRID, "!= 1", "!= 0"),
    "grid of characters": changed(GRID, "!= 1", "!= '@'"),
    "grid with x first": changed(GRID, "row, col = cell", "col, row = cell"),
    "grid with an outer wall": changed(GRID, INSIDE, ""),
    "grid with its sizes": "ROW, COL = 9, 10\n"
    + changed(GRID, "len(maze[0])", "COL", "len(maze)", "ROW"),
    "grid with diagonals of 1": changed(
        GRID, "MOVES = [", EIGHT, MANHATTAN, "max(abs(a[0] - b[0]), abs(a[1] - b[1]))"
    ),
    "grid that draws": "import matplotlib.pyplot as plt\nimport no_such_module\n"
    + changed(GRID, "closed.add(", "plt.pause(9); closed.add("),
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_search_passes_unchanged(check, style, capsys):
    report = check(RIGHT[style])
    assert report.passed, report
    assert report.shape == style.replace(",", " ").split()[0]
    assert report.cases > 100 and report.function in report.reading
    assert capsys.readouterr().out == ""


def test_what_a_pass_needs_follows_the_course(check):
    report = check(CS188)
    assert report.findings == {
        "shortest": True,
        "no-path": False,
        "start-is-goal": True,
        "zero-costs": True,
        "reopening": False,
        "uses-h": True,
    }
    assert "cannot be reached" in report.failures["no-path"].advice
    assert "IndexError" in report.table[1][2]
    assert check(CS188, require=["reopening"]).mistake == "no-reopening"
    assert not check(CS188, course="aima")
    assert check(PLANTED["no-reopening"][0], course="cs188")
    assert not check(GRID, require=["reopening"])  # it cannot be tried


@pytest.mark.parametrize("code", [CS188, GRAPH], ids=["cs188", "graph"])
def test_a_search_that_ignores_h_is_not_a_star(check, code):
    report = check(code.replace("heuristic(child, problem)", "0").replace("h[child]", "0"))
    assert (report.findings["shortest"], report.findings["uses-h"]) == (True, False)
    assert "not A*" in str(report)


def test_a_map_that_was_stopped_is_no_pass(check):
    loop = "        while len(best) > 12: pass\n        _, g, path ="
    report = check(changed(GRAPH, "        _, g, path =", loop))
    assert not report and "does not end" in report.message


@pytest.mark.parametrize(
    ("mistake", "code"),
    [
        ("squared-distance", SQUARED),
        ("manhattan-with-diagonals", changed(GRID, "MOVES = [", EIGHT)),
        ("g-estimated", changed(GRID, "g + 1", "distance(start, cell)")),
        (
            "inner-continue",
            changed(
                GRID,
                SKIP_CLOSED,
                "for cell in closed:\n            if cell == path[-1]:\n                continue",
            ),
        ),
        (
            "no-equality",
            "class Node:\n    pass\n"
            + changed(
                GRID, SKIP_CLOSED, "node = Node()\n        if node in closed:\n            continue"
            ),
        ),
        ("off-the-grid", changed(GRID, "0 <= row", "-2 < row")),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_on_grids_is_named_on_a_small_grid(check, mistake, code):
    report = check(code)
    assert (report.passed, report.mistake) == (False, mistake), report
    assert report.scene.world.width * report.scene.world.height < 100


def test_the_failing_grid_shows_the_failure(check):
    scene, names = check(SQUARED).scene, {}
    exec(SQUARED, names)
    grid, network = scene.world, nx.grid_2d_graph(scene.world.width, scene.world.height)
    maze = [[int(grid[x, y] > 1) for x in range(grid.width)] for y in range(grid.height)]
    network.remove_nodes_from([cell for cell in network if grid[cell] > 1])
    path = names["astar"](maze, scene.start[::-1], scene.goal[::-1])
    assert len(path) > len(nx.shortest_path(network, scene.start, scene.goal))


def test_where_no_shape_fits_its_adapter_can_be_finished(check):
    code = changed(GRAPH, SIGNATURE + ":", "a_star(job):\n    graph, start, goal, h = job")
    report = check(code)
    assert (report.shape, report.function, set(report.findings.values())) == (
        None,
        "a_star",
        {None},
    )
    assert check(code + changed(report.adapter, "job=...", "job=(graph, start, goal, h)"))


def test_a_missing_module_is_not_the_fault_of_the_search(check):
    report = check("from mine_too import *\n" + changed(CS188, "util.PriorityQueue", "Fringe"))
    assert report.shape is None and "mine_too" in report.message


def test_an_error_in_another_file_names_the_students_own_line(check, tmp_path):
    (tmp_path / "util.py").write_text("\n" * 400 + "def PriorityQueue():\n    return 1 / 0")
    assert check(CS188).line == 10


def test_the_function_can_be_named(check):
    code = GRAPH + changed(GRAPH, "a_star", "other", "g + cost + h", "h")
    assert check(code) and not check(code, function="other")
    with pytest.raises(al.AstarlabError, match="choose from a_star, other"):
        check(code, function="third")


def test_a_table_of_its_own_states_is_not_the_fault_of_the_search(check):
    body = "    print(CITIES[problem.getStartState()])\n    fringe, closed"
    report = check("CITIES = {}\n" + changed(CS188, "    fringe, closed", body))
    assert report.shape is None and "`CITIES`" in report.message


def test_our_own_map_is_not_taken_for_the_answer(check):
    idle = "def other(graph):\n    pass\nclass Spot:\n    def make_path(self):\n        pass\n"
    assert check(idle).shape is None


def test_a_search_may_have_shortest_in_its_name(check):
    assert check(changed(GRAPH, "a_star", "shortest_path")).function == "shortest_path"
