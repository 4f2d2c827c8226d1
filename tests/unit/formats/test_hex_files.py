"""Hexagonal grids in files, links, scripts, worksheets and on the command line."""

import json

import pytest

import astarlab as al
from astarlab.analysis.worksheet import worksheet
from astarlab.formats import draw_maze, export, read
from astarlab.formats.exports.script import python_script
from astarlab.formats.scene import link
from support.command import astarlab
from support.data import REPOSITORY

FIXTURES = REPOSITORY / "tests" / "fixtures"
GRID = al.HexGrid.from_matrix([[1, 1, al.WALL], [1, 3, 1], [2, 1, 1]])
SCENE = al.Scene(GRID, (0, 0), (2, 1))


@pytest.mark.parametrize(
    "text",
    [
        "S.#\n.3G\n2..",
        "S . #\n . 3 G\n2 . .\n",
        "\ufeff\r\n   S . #  \r\n    . 3 G\r\n   2 . .\r\n\r\n",
        "@ . #\n . 3 $\n2 . .",
        "S . #\n. 3 G\n2 . .",
        "S,1,inf\n1,3,G\n2,1,1",
        "S\t1\t0\n1\t3\tG\n2\t1\t1",
    ],
)
def test_each_way_to_write_it_gives_the_same_scene(text):
    assert al.loads(text, hex=True) == SCENE


def test_a_narrow_table_of_numbers_is_not_taken_for_roads():
    assert al.loads("2,3,4\n5,6,7", hex=True).world == al.HexGrid.from_text("234\n567")


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (" S . #\n. 3 G", {}, "the wrong rows are shifted"),
        ("S.G", {"moves": 8}, "six neighbours"),
        ("from,to\nA,B", {}, "hex is for text mazes and matrices"),
        (al.dumps(al.loads("S.G")), {}, "hex is for text mazes and matrices"),
    ],
)
def test_hex_is_refused_where_it_cannot_apply(text, options, words):
    with pytest.raises(al.AstarlabError, match=words):
        al.loads(text, hex=True, **options)


@pytest.mark.parametrize("name", ["version-2-hex.json", "version-2-link.txt"])
def test_a_saved_scene_opens(name):
    grid = al.HexGrid.from_matrix([[1, 0.25, al.WALL], [9, 1, 1]])
    scene = al.Scene(grid, (0, 0), (2, 1), al.Settings(heuristic="hexagonal"), "Hive")
    assert al.load(FIXTURES / name) == al.loads(al.dumps(scene)) == scene
    assert al.loads(f"#scene={link.pack(scene)}") == scene


@pytest.mark.parametrize("style", ["plain", "lettered", "barred", "pacman", "lines", "wall-1"])
@pytest.mark.parametrize("name", ["maze", "matrix"])
def test_text_names_the_loss_and_reads_back_with_hex(name, style):
    scene = al.Scene(GRID, (0, 0), (2, 1), style=style)
    data, left_behind = export(scene, name)
    assert left_behind == ("that the cells are hexagons",)
    assert read([("", data)], hex=True) == SCENE


@pytest.mark.parametrize("name", ["image", "movingai", "roads"])
def test_other_formats_refuse(name):
    with pytest.raises(al.AstarlabError, match="cannot hold a HexGrid"):
        export(al.Scene(al.HexGrid(2, 2)), name)


@pytest.mark.parametrize("grid", [GRID, al.HexGrid(100, 3)], ids=["written out", "packed"])
def test_the_script_repeats_the_search(grid):
    names = {"print": lambda *_: None}
    exec(python_script(al.Scene(grid, (0, 0), (2, 1))), names)
    assert (names["world"], names["result"]) == (grid, al.solve(grid, (0, 0), (2, 1)))


def test_the_worksheet_gives_the_rules_and_h():
    assert "up-right, right, down-right" in (sheet := worksheet(SCENE))
    assert "h = the fewest steps to the goal" in sheet
    assert "Values of h" in worksheet(SCENE, "euclidean")


def test_every_command_takes_hex(tmp_path):
    (maze := tmp_path / "maze.txt").write_text("S.#\n.3G\n2..")
    assert astarlab("solve", maze, "--hex").out.startswith("S . #\n * 3 G\n2 * *\nPath")
    assert draw_maze(SCENE) == "@ . #\n . 3 $\n2 . .\n"
    assert json.loads(astarlab("compare", maze, "--hex", "--json").out)[0]["cost"] == 4
    assert "1,2,2\n" in astarlab("distances", maze, "--hex").out
    assert astarlab("audit", maze, "--hex", "--heuristic", "hexagonal").status == 0
    assert astarlab("convert", maze, tmp_path / "hex.json", "--hex").status == 0
    assert al.load(tmp_path / "hex.json").world == GRID
    _, _, err = astarlab("convert", tmp_path / "hex.json", tmp_path / "back.txt")
    assert "left behind: that the cells are hexagons" in err
