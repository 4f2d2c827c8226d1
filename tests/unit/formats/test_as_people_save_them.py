"""One small map in many people's hands: each file gives its cost, a question or a named refusal."""

import io

import pytest
from PIL import Image, ImageDraw

import astarlab as al
from astarlab.cli import main
from astarlab.formats.registry import read
from support.reading import question

GRAPH = "graph = {'A': {'B': 3, 'C': 50}, 'B': {'C': 4}, 'C': {}}\n"
GRID = "maze = [[1, 0, 1, 1], [1, 5, 1, 1]]\n"
CALLS = "import networkx as nx\nG = nx.Graph()\nG.add_edge('A', 'C', weight=7)\n"


def cost(text, start="A", goal="C", **options):
    return al.solve(al.loads(text, **options).world, start, goal).cost


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (GRAPH, "for a, b in pairs: graph[b][a] = graph[a][b]"),
        (GRAPH, "for near in graph.values(): near['C'] = 1"),
        (GRAPH, "del graph['A']['B']"),
        (GRAPH, "graph['A']['B'] += 100"),
        (GRAPH, "graph['A'].update({'C': 1})"),
        (GRAPH, "graph = mirrored(graph)"),
        (GRAPH, "def link(g, a, b): g[a][b] = 1\nlink(graph, 'A', 'C')"),
        (GRAPH, "g = Graph(graph); g.connect_all()"),
        (CALLS, "for a, b in pairs: G.add_edge(a, b)"),
        (GRAPH, "def add_route(a, b): graph[a][b] = 1\nadd_route('A', 'C')"),
        (CALLS, "G.remove_edge('A', 'C')"),
        (GRID, "maze[1][1] = 0"),
        (GRAPH, "def draw_path(g): g.pop('A')\ndraw_path(graph)"),
        (GRAPH, "def prepare_path(): graph['B'].pop('C')\nprepare_path()"),
        (GRAPH, "graph['A']['B'] = 99 $ 1"),
        ("const graph = {A: {B: 3}, B: {C: 4}};\n", "graph.A.B = 99;"),
        ("const graph = {A: {B: 3}, B: {C: 4}};\n", "delete graph.A.B;"),
        ("int m[2][4] = {{1, 0, 1, 1}, {1, 5, 1, 1}};\n", "for (i = 0; i < 2; i++) m[i][i] = 0;"),
        (GRID, "def draw_walls(rows): rows[0][0] = 0\ndraw_walls(maze)"),
        (GRID, "for x, y in rocks: maze[y][x] = 0"),
        ("int maze[2][4] = {{1, 0, 1, 1}, {1, 5, 1, 1}};\n", "maze[1][1] = 0;"),
    ],
)
def test_a_script_that_changes_its_map_is_a_question(data, code):
    asked = question(data + code)
    assert f"line {data.count(chr(10)) + 1} may change the map" in asked.question
    assert al.loads(data + code, part=asked.choices[0]).world == al.loads(data).world


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (GRAPH, "for a in graph:\n    best[a] = len(graph[a])"),
        (GRAPH, "for a in graph:\n    for b in graph[a]:\n        parent[b] = a"),
        (GRID, "maze = np.array(maze)"),
    ],
)
def test_code_that_only_uses_the_map_is_no_question(data, code):
    assert al.loads(data + code).world == al.loads(data).world


@pytest.mark.parametrize(
    "code",
    [
        "for a in graph:\n  for b, w in graph[a].items():\n    two.setdefault(b, {})[a] = w",
        "for a, near in graph.items():\n  for b in near:\n    graph[b][a] = near[b]",
        "def both(g):\n  for a in g:\n    for b in g[a]:\n      if b: two[b].append((a, 1))",
        "G = nx.Graph(graph)",
        "roads = to_undirected(graph)",
    ],
)
def test_a_script_that_may_make_its_graph_two_way_is_a_question(code):
    assert question(GRAPH + code).option == "directed"
    assert cost(GRAPH + code, "C", "A", directed=False) == 7
    assert cost("graph = {'A': {'C': 7}, 'C': {'A': 7}}\n" + code, "C", "A") == 7


@pytest.mark.parametrize(
    "text",
    [
        "graph = {'A': ['B', 3, 'C', 50], 'B': ['C', 4]}",
        "const graph = {\n A: {B: 3, C: 50}, // roads\n B: {C: 4}\n};",
        '{"A": [{"city": "B", "km": 3}], "B": [{"city": "C", "km": 4}]}',
        "A B 3\nB C 4\nEND OF INPUT\n\nthanks\n",
        "A B 3 C 50\nB C 4\n",
        "A->B:3\nB->C:4\nA->C:50\n",
        "B-A 3\nB-C 4\nA-C 50\n",
        "A-C 7\nC-A 1\n",
        "A - B : 3\nC - B : 4\n",
        "('A', 'B', 3)\n('B', 'C', 4)\n",
        "(A, B, 3)\r\n(B, C, 4)\r\n",
        "'A','B',3\n'B','C',4\n",
        "from,to,fare\nA,B,Rs. 3\nB,C,Rs. 4\n",
        "A B {'weight': np.float64(3.0)}\nB C {'weight': np.int64(4)}\n",
        "from | to | km\n--- | --- | ---\n`A` | `B` | 3\n`B` | `C` | 4\n",
        "No,City,A,B,C\n1,A,,3,50\n2,B,3,,4\n3,C,50,4,\n",
    ],
)
def test_graphs_with_names(text):
    assert cost(text) == 7


@pytest.mark.parametrize(
    "text",
    [
        "adj = [[(1, 3), (2, 50)], [(2, 4)], []]",
        "[[0, 1, 3], [1, 2, 4], [0, 2, 50], [2, 3, 1]]",
        "0: 1 3 2 50\n1: 2 4\n2:\n",
        "3 3 0 2\n0 1 3\n1 2 4\n0 2 50\n",
        "0 1 3\n1 2 4\n0 2 50\n-1 -1 -1\n",
        "source,target,cost,rcost\n1,0,90,3\n1,2,4,-1\n",
    ],
)
def test_graphs_with_numbers(text):
    assert cost(text, "0", "2") == 7


@pytest.mark.parametrize(
    "text",
    [
        "DIRECTED = True\nedges = [('A', 'B', 3), ('B', 'C', 4)]",
        '{"options": {"type": "directed"}, "edges": [{"source": "A", "target": "C"}]}',
        "from,to,km,both_ways\nA,B,3,no\nB,C,4,yes\n",
    ],
)
def test_other_words_for_one_way(text):
    assert not al.solve(al.loads(text).world, "C", "A").path


@pytest.mark.parametrize(
    ("text", "option", "choice", "expected"),
    [
        ("# Directed graph\nA B 3\nB C 4\n", "directed", "True", 7),
        ("g.connect('A', 'B', 3)\ng.connect('C', 'B', 4)", "directed", "False", 7),
        ("edges = [('A', 'C', 7)]\nfor a, b, w in edges: g[a][b] = w", "directed", "True", 7),
        ("from,to,km,type\nA,B,3,oneway\nB,C,4,normal\n", "directed", "True", 7),
        ("von;nach;km;Einbahn\nC;A;1;ja\nC;A;7;nein\n", "columns", "direction=Einbahn", 7),
        (
            "from,to,km,One-way street?\nC,A,1,yes\nC,A,7,no\n",
            "columns",
            "direction=One-way street?",
            7,
        ),
        ("A,B,1:30\nB,C,0:45\n", "cost", "none", 2),
        ("graph = {'A': ['B'], 'B': ['C']}\ncosts = {'AB': 3, 'BC': 4}", "part", "graph", 2),
        ("from,to,km\nA,New York,3\nNew_York,C,4\n", "names", "loose", 7),
        ("from,to,km\nA,2.0,3\n2,C,4\n", "names", "loose", 7),
    ],
)
def test_doubts_about_a_graph(text, option, choice, expected):
    asked = question(text)
    assert asked.option == option and choice in asked.choices
    assert cost(text, **{option: choice}) == expected


@pytest.mark.parametrize("h", [b"A: 5\nB: 0\n", b"A = 5\nB = 0\n"])
def test_a_table_of_h_with_colons_or_equals_signs(h):
    assert read([("roads", b"A B 7"), ("h", h)]).world.table == {"A": 5, "B": 0}


def test_infinity_in_the_first_row_of_h_is_no_header():
    assert read([("roads", b"A,B,7"), ("h", b"A,inf\nB,0")]).world.table["A"] == float("inf")


@pytest.mark.parametrize(
    ("text", "option", "choice", "expected"),
    [
        ("5,9,1\n9,2,4\n2,5,7\n", "read_as", "matrix", 11),
        ("1,2,3,4,5\n5,5,5,5,5\n5,9,5,5,5\n", "header", "True", 14),
        ("0,1,2,3\n5,5,5,5\n5,9,5,5\n", "header", "True", 14),
        (f"{GRID}other_maze = [[1, 2, 1, 1], [3, 3, 1, 1]]", "part", "other_maze", 5),
    ],
)
def test_doubts_about_a_grid(text, option, choice, expected):
    asked = question(text)
    assert asked.option == option and choice in asked.choices
    assert cost(text, (0, 0), (1, 1), **{option: choice}) == expected


def test_tiles_inside_a_border_of_ones_may_be_codes():
    tiles = "1,1,1,1,1,1\n1,0,0,2,0,1\n1,0,1,2,0,1\n1,0,0,0,0,1\n1,1,1,1,1,1\n"
    assert "0=floor,1=wall" in question(tiles).choices


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(" ".join(f"{int(cell):.18e}" for cell in row) for row in ("0100", "0000")),
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  0\n",
    ],
)
def test_what_numpy_saves_and_pandas_prints(text):
    assert al.loads(text, wall=1).world == al.loads(".#..\n....").world


def test_blanks_between_cells_are_not_holes_in_the_walls():
    rows = ["#####", "#S#G#", "# # #", "#   #", "#####"]
    assert al.loads("\n".join(map(" ".join, rows))) == al.loads("\n".join(rows))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import maze\nm = maze.Maze(10, 10)\n", "this is a program"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 3\n", "a Matrix Market file"),
    ],
)
def test_refusals_by_name(text, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(text)


def test_too_many_links_are_counted_and_not_parsed():
    with pytest.raises(al.AstarlabError, match="limit of 2,000,000 edges"):
        al.loads('{"links": [' + '{"source":0},' * 2_000_001)


def test_three_coloured_spots_are_a_question():
    picture = Image.new("RGB", (120, 80), "white")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((55, 0, 62, 50), "black")
    for x, y, colour in (10, 10, "#00c000"), (100, 10, "red"), (100, 60, "red"):
        draw.ellipse((x - 4, y - 4, x + 4, y + 4), colour)
    picture.save(data := io.BytesIO(), "PNG")
    with pytest.raises(al.AmbiguousError, match="coloured spots") as caught:
        read([("", data.getvalue())])
    as_ends, as_floor, as_walls = (
        read([("", data.getvalue())], legend=choice) for choice in caught.value.choices
    )
    assert (as_ends.start, set(as_ends.goals)) == ((10, 10), {(100, 10), (100, 60)})
    assert as_floor.can_end_at((10, 10)) and not as_walls.can_end_at((10, 10))


def test_a_ros_map_finds_its_image_and_no_export_replaces_that(tmp_path):
    yaml, image = tmp_path / "map.yaml", tmp_path / "room.png"
    yaml.write_text(
        "image: ./room.png\nresolution: 0.5\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196"
    )
    Image.new("L", (3, 1), 254).save(image)
    before = image.read_bytes()
    assert al.solve(al.load(yaml).world, (0, 0), (2, 0)).cost == 1
    solve = ["solve", str(yaml), "--from", "0,0", "--to", "2,0"]
    assert (main(solve), main([*solve, "--export", str(image)])) == (0, 2)
    assert image.read_bytes() == before
