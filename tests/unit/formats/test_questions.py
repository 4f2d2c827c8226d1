"""What is not explained is asked about, each choice loads, and the user can say the rest."""

import math
from random import Random

import pytest

import astarlab as al
from astarlab.formats.opening import answer
from astarlab.formats.registry import read
from support.command import astarlab
from support.data import REPOSITORY

SAMPLES = sorted((REPOSITORY / "tests" / "inputs").rglob("*.[ct][sx][vt]"))
ROADS = "from,to\nA,B\nB,C\nA,C\n"
PLACES = "city,x,y\nA,0,0\nB,3,4\nC,6,0\n"


def files(*texts):
    return [(f"{at}.csv", t if isinstance(t, bytes) else t.encode()) for at, t in enumerate(texts)]


def question(*texts, **options):
    with pytest.raises(al.AmbiguousError) as caught:
        read(files(*texts), **options)
    return caught.value


def leads_to_a_map(data, options):
    try:
        return bool(read(files(data), **options))
    except al.AmbiguousError as asked:
        return all(leads_to_a_map(data, answer(options, asked.option, c)) for c in asked.choices)
    except al.AstarlabError:
        return False


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_file_is_refused_at_once_or_not_at_all(path):
    try:
        assert read(files(path.read_bytes()))
    except al.AmbiguousError:
        assert leads_to_a_map(path.read_bytes(), {})
    except al.AstarlabError as error:
        assert "say which" not in str(error)


def test_only_encodings_that_load_and_differ_are_offered():
    assert question("from,to,km\nKöln,Bonn,3".encode("utf-16")).choices == ("utf-16",)
    assert question("from,to,km\nKöln,Bonn,3".encode("cp1252")).choices == ("cp1252", "cp1251")
    with pytest.raises(al.AstarlabError, match="no map in UTF-8, nor"):
        read(files(Random(1).randbytes(3000)))


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_each_file_has_its_own_encoding(encoding):
    texts = "from,to,km\nKöln,Bonn,3".encode("cp1252"), "city,x,y\nKöln,0,0\nBonn,1,1"
    choice = question(*texts, encoding=encoding).choices[0]
    assert list(read(files(*texts), encoding=choice).world.positions) == ["Köln", "Bonn"]


@pytest.mark.parametrize("text", ["1,7,1,1\n1,7,1,1", "S 5 5 2\n2 2 2 G", "1711\n1711"])
def test_of_two_numbers_either_may_be_the_wall(text):
    asked = question(text)
    high, low, neither = (al.loads(text, wall=choice).world for choice in asked.choices)
    assert high[1, 0] == math.inf > low[1, 0]
    assert neither[1, 0] == int(asked.choices[0])


@pytest.mark.parametrize("words", ["yes no", "WAHR FALSCH", "VRAI FAUX", "TRUE FALSE", "Y N"])
def test_yes_and_no_under_an_unknown_name(words):
    text = "from,to,km,zz\nA,B,1,{}\nB,C,2,{}".format(*words.split())
    graphs = {choice: al.loads(text, columns=choice).world for choice in question(text).choices}
    assert {choice: [edge[:4] for edge in graph.edges] for choice, graph in graphs.items()} == {
        "direction=zz": [("A", "B", 1, True), ("B", "C", 2, False)],
        "closed=zz": [("B", "C", 2, False)],
        "open=zz": [("A", "B", 1, False)],
        "direction=none": [("A", "B", 1, False), ("B", "C", 2, False)],
    }


def test_answers_add_up_on_the_command_line(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "from,to,km,p,q\nA,B,1,yes,no\nA,B,5,no,no\nA,B,0,no,yes"
    )
    given = "solve", path, "--from=B", "--to=A", "--columns", "direction=p"
    assert "--columns closed=q" in astarlab(*given).err
    assert '"cost": 5' in astarlab(*given, "--columns", "closed=q", "--json").out


def test_costs_from_positions():
    assert question(ROADS, PLACES).choices == ("straight-line", "none")
    graph = read(files(ROADS, PLACES), cost="straight-line").world
    assert [edge.cost for edge in graph.edges] == [5, 5, 6]
    with pytest.raises(al.AstarlabError, match="'A' has no position"):
        al.loads(ROADS, cost="straight-line")


def test_costs_from_positions_in_graphml():
    keys = "".join(f'<key id="{axis}" for="node" attr.name="{axis}"/>' for axis in "xy")
    nodes = "".join(
        f'<node id="{name}"><data key="x">{x}</data><data key="y">{y}</data></node>'
        for name, x, y in ("A00", "B34")
    )
    text = f'<graphml>{keys}<graph edgedefault="undirected">{nodes}'
    text += '<edge source="A" target="B"/></graph></graphml>'
    assert al.loads(text, cost=question(text).choices[0]).world.edges[0].cost == 5


def test_the_costs_under_a_drawn_path_are_not_known():
    assert question("@++\n99+\n..$").choices == ("+=floor",)
    assert al.loads("@++\n##+\n..$").solve().cost == 4


@pytest.mark.parametrize("text", ["s: h 2, a 1\na: h 0", "s h 2\ns a 1\na h 0"])
def test_h_may_be_a_node_or_the_heuristic(text):
    graphs = [al.loads(text, columns=choice).world for choice in question(text).choices]
    assert [(len(graph.edges), dict(graph.table)) for graph in graphs] == [
        (1, {"s": 2, "a": 0}),
        (3, {}),
    ]


@pytest.mark.parametrize("size", [4, 45, 60, 400])
def test_the_length_of_a_file_does_not_change_what_it_is(size):
    lines = (f"{at}\t{at % size + 1},7\t{(at + 1) % size + 1},9" for at in range(1, size + 1))
    assert len(al.loads("\n".join(lines)).world.edges) == 2 * size


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 0 5\n6 7 8",
        "1 2 3\n4 0 5\n6 7 8\n\n0 1 2\n3 4 5\n6 7 8",
        "1,2,3,4,0,5,6,7,8",
        "A: B5, C6\nB: A5\nC: A5, B3",
        "Ulm, Bad Ems: 5\nUlm, Hof: 7\nHof, Gera: 2",
        "2,3\n2,4\n2,5\n7,1",
        "Dear all,\nthe map is attached. Please check it!\nThanks",
    ],
)
def test_other_layouts_are_named_as_unknown(text):
    with pytest.raises(al.AstarlabError, match="layout that astarlab"):
        al.loads(text)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_lines_can_be_chosen_and_keep_their_numbers(ending):
    text = ending.join(["anything at all", "", "S.#", "..G", "A,B,1", "B,C,far"])
    assert al.loads(text, part="lines 3 to 4").solve().cost == 3
    with pytest.raises(al.AstarlabError, match="line 6: 'far'"):
        al.loads(text, part="lines 5 to 6")
    with pytest.raises(al.AstarlabError, match="no lines 9 to 12"):
        al.loads(text, part="lines 9 to 12")


SQUARE = "0 3 0 0 9\n3 0 4 0 0\n0 4 0 1 0\n0 0 1 0 2\n9 0 0 2 0\n"
NAMES = ["Mill", "Old Town", "Park", "Quay", "Royal Zoo"]


@pytest.mark.parametrize(
    "form", ["{0}\n", "{0} 6.{1} 107.{1}\n", "{1} {1} {0}\n", "{0}\n6.{1} 7\n"]
)
@pytest.mark.parametrize("is_first", [False, True])
def test_many_lines_are_never_left_out_without_a_question(form, is_first):
    nodes = "".join(form.format(name, at) for at, name in enumerate(NAMES, 1))
    text = "5\n" + (SQUARE + nodes if is_first else nodes + SQUARE)
    asked = question(text)
    assert asked.option == "part" and "several parts" in asked.question
    graph = al.loads(text, part=asked.choices[0], read_as="adjacency").world
    assert al.solve(graph, "0", "3").cost == 8


def test_a_long_title_above_a_header_is_no_question():
    assert len(al.loads("A remark\n" * 9 + "from,to,km\n" + "A,B,3\n" * 12).world.edges) == 12


@pytest.mark.parametrize(
    "text",
    [
        "Tower,London\nLouvre,Paris\nPrado,Madrid",
        "Sight,City\nTower,London\nLouvre,Paris\nPrado,Madrid",
        "node,delay\n0,0\n1,0\n2,0\n3,0",
    ],
)
def test_pairs_that_are_not_joined_may_not_be_edges(text):
    assert "may not be edges" in question(text).question
    assert al.loads(text, read_as="roads") == al.loads(text, ends=question(text).choices[0])


def test_the_ends_are_the_columns_that_share_most_names():
    text = "Park,Mill,Park\nPark,Park,Quay\nRed,Quay,Zoo\nRed,Zoo,Mill"
    assert question(text).choices[0] == "2,3"


def test_a_column_of_fractions_holds_no_ends():
    assert al.loads("11,21,9.5,Ring\n21,26,2.5,Bridge").world.edges[1][:3] == ("21", "26", 2.5)


def test_a_first_row_may_count_the_edges_before_the_nodes():
    assert question("3 8 1\n1 6 70\n1 2 20\n2 3 20").option == "header"


@pytest.mark.parametrize(
    "text",
    [
        "1 1 0 0\n1 1 1 0\n0 1 1 1\n0 0 1 1",
        '{"nodes": [{"id": 0}, {"id": 1}, {"id": 2}], "map": [[1, 4, 0], [2, 1, 5], [0, 3, 1]]}',
    ],
)
def test_a_square_may_join_nodes_though_its_diagonal_is_not_empty(text):
    assert question(text).choices == ("adjacency", "matrix")


def test_among_nothing_but_walls_one_kind_is_the_floor():
    text = "oo-oo\no--oo\no-o-o\no---o\nooo-o"
    assert al.loads(text, legend=question(text).choices[0]).solve().cost == 7


@pytest.mark.parametrize(
    "text", ["Lund: 12 Dalby\nDalby: 5 Lomma", "Steps: many\nRoute: NNE", "1 1 -1\n2 2 -1\n3 5 -2"]
)
def test_a_refusal_does_not_insist_on_a_guessed_layout(text):
    with pytest.raises(al.AstarlabError, match="layout that astarlab"):
        al.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        '{"G": {"A": 6, "B": 4, "G": 0}}',
        "from maps import roads, towns\n\nroads, towns",
        "int main() {\n  for (;;) {\n    n = 0;\n  }\n}",
    ],
)
def test_a_program_without_a_map_says_so(text):
    with pytest.raises(al.AstarlabError, match="spells out no map"):
        al.loads(text)


@pytest.mark.parametrize("top", ["8 5\n0 0\n3 4\n", "door:A,key:B\n" * 4])
def test_the_lines_above_a_grid_are_not_offered_in_its_place(top):
    assert question(top + "0 0 0 0 0\n0 0 1 0 0\n" * 4).option == "wall"


def test_two_numbers_beside_a_start_and_a_goal_may_be_codes():
    assert question("3,3,3,3,3\n1,4,4,4,3\n3,4,3,4,2\n3,3,4,4,3").choices == ("4", "3", "none")


def test_a_row_for_each_numbered_node_may_not_be_an_edge():
    assert "may not be edges" in question("1,7\n2,7\n3,6\n4,6\n5,7\n6,7\n7,6").question


def test_numbers_that_fit_together_as_the_walls_of_rooms_may_not_be_costs():
    rooms = "13 3 11 11\n9 4 2 10\n12 7 12 6"
    assert "walls round a room" in question(rooms).question
    assert al.loads(rooms, read_as="matrix").world[0, 0] == 13
    assert al.loads(rooms.replace("9 4", "9 8")).world[1, 1] == 8


@pytest.mark.parametrize("size", [9, 1500])
def test_a_cost_before_the_ends_is_noticed_in_a_list_of_any_length(size):
    text = "\n".join(f"{5000 + 7 * at} {at} {at + 1}" for at in range(size))
    assert question(text, directed=False).choices[0] == "2,3"


def test_the_corners_of_a_shape_may_not_be_edges():
    assert "may not be edges" in question("0,510\n90,510\n90,420\n0,420\n0,90\n300,90").question


def test_only_a_guessed_layout_is_doubted_in_a_refusal():
    rows = "Ulm,Hof,3\nHof,Gera,far"
    with pytest.raises(al.AstarlabError, match=r"not a number\. If it is not a list of edges, "):
        al.loads(rows)
    with pytest.raises(al.AstarlabError, match=r"not a number$"):
        al.loads(f"from,to,km\n{rows}")
