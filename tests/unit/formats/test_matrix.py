import json
import math

import pytest
from hypothesis import given

import astarlab as al
from astarlab.formats.grids import matrix
from astarlab.formats.registry import read
from support.strategies import cost_rows, repeatable

ROWS = [[1, 2.5, 0, 1], [3, 1, 1, 12], [0, 0, 4, 1]]
CLEAN = "1,2.5,0,1\n3,1,1,12\n0,0,4,1\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "  "),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " ").replace(".", ","),
        CLEAN.replace("2.5", '"2,5"'),
        CLEAN.replace("0", "#"),
        "Level 1,,,\n,,,\n" + CLEAN + ",,,\nDrawn by Ann,,,\n",
        "".join(f",,{line},\n" for line in CLEAN.splitlines()),
        ",0,1,2,3\n" + "".join(f"{y},{line}\n" for y, line in enumerate(CLEAN.splitlines())),
        ",X1,X2,X3,X4\n" + "".join(f"{y},{line}\n" for y, line in enumerate(CLEAN.split(), 1)),
        json.dumps(ROWS, indent=1),
        f"```json\n// level 1\n{ROWS}\n```",
        json.dumps([[cost or None for cost in row] for row in ROWS]),
    ],
)
def test_costs_as_people_save_them(text):
    grid = al.loads(text).world
    expected = [[cost or math.inf for cost in row] for row in ROWS]
    assert (grid.width, grid.height) == (4, 3)
    assert [[grid[x, y] for x in range(4)] for y in range(3)] == expected


@pytest.mark.parametrize(
    "text", ["S,1,G\n0,0,0", "S 1 G\n0 0 0", ";S;1;G\n;*;;*", '[["S", true, "G"], [0, 0, 0]]']
)
def test_zero_and_one_need_to_be_told_apart(text):
    with pytest.raises(al.AmbiguousError) as caught:
        al.loads(text)
    assert (caught.value.option, caught.value.choices) == ("wall", ("0", "1"))
    assert al.loads(text, wall="1") == al.loads("S#G\n...")


def test_blank_cells_and_rows_are_floor():
    scene = al.loads("S,,#,\n,,,\n#,,,G")
    assert scene == al.loads("S.#.\n....\n#..G")
    assert "blank and missing cells are floor" in scene.notes


def test_a_narrow_table_is_a_question_if_it_makes_a_poor_list_of_edges():
    edges, cells = "1,2,5\n2,3,4\n3,1,7\n4,1,2", "1,1,5\n2,2,4\n3,1,7"
    assert isinstance(al.loads(edges).world, al.Graph)
    assert al.loads(edges, wall=0).world[2, 2] == 7
    with pytest.raises(al.AmbiguousError, match="read_as='roads' or read_as='matrix'"):
        al.loads(cells)
    assert isinstance(al.loads(cells, directed=False).world, al.Graph)


@pytest.mark.parametrize("text", ["from,to,line,time\n1,2,3,4\n2,3,3,5", "S,G,3", "S,A,1\nA,G,2"])
def test_plain_edge_lists_stay_edge_lists(text):
    assert isinstance(al.loads(text).world, al.Graph)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("12", "l2"), "line 2, column 4: 'l2' has no role"),
        (CLEAN.replace("12", "-1"), "line 2, column 4: '-1' has no role"),
        ("S,1,2,3\n1,S,2,G", "line 2: 's' is a second start"),
        ("[[1, 2],\n[3", "line 1: this list is cut short"),
        ("[[1, 2], 3]", "this is a program, JSON or XML, but it spells out no map"),
        ("[[]]", "this is a program, JSON or XML, but it spells out no map"),
    ],
)
def test_a_bad_matrix_names_place_and_cause(text, message):
    with pytest.raises(al.AstarlabError) as caught:
        read([("m.csv", text.encode())])
    assert str(caught.value).startswith(f"m.csv: {message}")


@repeatable
@given(cost_rows([(1, math.inf), (1, 0.125, 1.234, 1500, 1e-7, math.inf)]))
def test_any_grid_survives_writing(rows):
    scene = al.Scene(al.Grid.from_matrix(rows))
    assert read([("m.csv", matrix.write(scene))]).world == scene.world


def test_writing_keeps_the_ends_and_never_drops_a_cost():
    scene = al.loads("S5G\n.#G")
    assert al.loads(matrix.write(scene).decode()) == scene
    scene.world[0, 0] = 2
    with pytest.raises(al.AstarlabError, match="cost 2 under the start"):
        matrix.write(scene)
    scene.world[0, 0] = 0
    with pytest.raises(al.AstarlabError, match="cannot hold the cost 0"):
        matrix.write(scene)


def test_an_array_is_read_through_its_tolist():
    array = memoryview(bytes([0, 1, 0, 0])).cast("B", (2, 2))
    assert al.Grid.from_matrix(array, wall=1) == al.Grid.from_text(".#\n..")
