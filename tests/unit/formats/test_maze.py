import math
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import astarlab as al
from astarlab.formats.grids import maze, movingai
from astarlab.formats.grids.maze import draw_maze
from astarlab.formats.registry import read
from astarlab.reading.maze_styles import STYLES
from support.data import EXAMPLES
from support.strategies import cost_rows, repeatable


def solved(scene):
    return al.solve(scene.world, scene.start, scene.goal)


def test_the_large_maze_is_drawn_with_its_339_steps():
    scene = al.load(EXAMPLES / "maze81.txt")
    result = solved(scene)
    assert (scene.title, scene.start, scene.goal, result.cost) == ("maze81", (40, 39), (11, 1), 339)
    assert draw_maze(scene, result.path).encode() == (EXAMPLES / "maze81-solved.txt").read_bytes()


@pytest.mark.parametrize("name", ["barred-7x15.txt", "barred-7x15-solved.txt"])
def test_the_barred_mazes_take_20_steps(name):
    assert solved(al.load(EXAMPLES / name)).cost == 20


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ((EXAMPLES / "maze81.txt").read_text(), {}),
        ((EXAMPLES / "barred-7x15.txt").read_text(), {}),
        ("S#G\n...\n", {}),
        ("#####\n#S#G#\n#   #\n", {}),
        ("S1G\n1#1\n", {}),
        ("S#E\n...\n", {}),
        ("#####\n#A#B#\n#   #\n", {}),
        ("%%%%%\n%P%.%\n%   %\n%%%%%\n", {}),
        ("S%G\n...\n", {}),
        ("█████\n█S█E█\n█   █\n█████\n", {}),
        ("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n", {}),
        ("+-+-+\n|A|B|\n+ + +\n|   |\n+-+-+\n", {}),
        ("o---o---o\n| S | G |\no   o   o\n|     G |\no---o---o\n", {}),
        ("S1G\n000\n", {"wall": 1}),
        ("S0G\n111\n", {"wall": 0}),
    ],
)
def test_a_maze_keeps_its_style_and_reads_back_unsolved(text, options):
    scene = al.loads(text, **options)
    drawing = draw_maze(scene, solved(scene).path)
    assert drawing != text
    assert draw_maze(scene) == text
    assert al.loads(drawing, **options) == scene


@repeatable
@given(
    cost_rows([(1, 2, 9, math.inf)]),
    st.sampled_from(list(STYLES)),
)
def test_any_grid_of_digits_survives_drawing(rows, style):
    grid = al.Grid.from_matrix(rows, wall="none" if all(map(all, rows)) else None)
    assert al.loads(maze.write(al.Scene(grid, style=style)).decode()).world == grid


@pytest.mark.parametrize("name", ["maze81.txt", "barred-7x15.txt"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "\n    " + text.replace("\n", "\n    "),
        str.rstrip,
    ],
    ids=["bom", "crlf", "trailing blanks", "blank lines", "indented", "no last newline"],
)
def test_mazes_as_people_save_them(name, save):
    text = (EXAMPLES / name).read_text()
    assert al.loads(save(text)) == al.loads(text)


def test_trimmed_blanks_are_floor():
    assert al.loads("#S #\n\n#G").world == al.Grid.from_text("#..#\n....\n#...")


def test_zero_and_one_need_to_be_told_apart():
    with pytest.raises(al.AmbiguousError, match=r"^bits.txt: .* with wall=0 or wall=1$") as caught:
        read([("bits.txt", b"010\n000")])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, error.choices) == ("wall", ("0", "1"))
    assert "wall=" not in error.question
    assert al.loads("010\n000", wall="1").world == al.Grid.from_text(".#.\n...")
    assert al.loads("010\n000", wall=0).world == al.Grid.from_text("#.#\n###")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\nS.#\n.?G", "line 3, column 2: '?' has no role"),
        (b"  S. #\n  ...G", "line 1, column 5: ' ' has no role"),
        (b"S| |\n |x|", "line 2, column 3: 'x' has no role"),
        (b"S| |\nWW|G|", "line 2, column 1: a cell between bars is one character"),
        (b"S.G\n..S", "line 2: 'S' is a second start; the first is on line 1"),
        (b"S.\n\xfcG", "line 2: this is not UTF-8 text"),
        (b"S\0.\0", "this is binary data"),
        (b" \n", "there is no map in it"),
    ],
)
def test_a_bad_maze_names_file_line_and_cause(data, message):
    with pytest.raises(al.AstarlabError) as caught:
        read([("maze.txt", data)])
    assert str(caught.value).startswith(f"maze.txt: {message}")


def test_bad_calls():
    with pytest.raises(al.AstarlabError, match="unknown option 'move'"):
        al.loads("S.G", move=8)
    with pytest.raises(al.AstarlabError, match="not one map"):
        read([("a", b"S.G"), ("b", b"S.G")])
    with pytest.raises(al.AstarlabError, match="do not belong together"):
        read([("a", b"S.G"), ("b", b"A,B,1")])


def test_drawing_never_drops_a_cost_silently():
    scene = al.loads("Sr5G", terrain={"r": 0.25})
    with pytest.raises(al.AstarlabError, match=r"cannot hold the cost 0\.25"):
        draw_maze(scene)
    assert draw_maze(scene, terrain={"r": 0.25}) == "Sr5G\n"
    with pytest.raises(al.AstarlabError, match="cost 5 under the goal"):
        draw_maze(replace(scene, goal=(2, 0)), terrain={"r": 0.25})


def test_a_short_line_is_a_question_unless_blanks_are_the_floor():
    with pytest.raises(al.AmbiguousError, match="line 3 has only 1 of 3 cells"):
        al.loads("S#G\n.#.\n.")
    assert al.loads("S.#\n.G", legend="missing=wall").world == al.Grid.from_text("..#\n..#")
    scene = al.loads("S.#\n.G\n#", legend="missing=floor")
    assert scene.world == al.Grid.from_text("..#\n...\n#..")
    assert "the missing cells of 2 short lines are floor" in scene.notes


def test_pacman_eats_any_dot_and_walks_through_ghosts():
    scene = al.loads("%%%%%%%%\n%.G2oP.%\n%%%%%%%%")
    assert (scene.start, scene.goals) == ((5, 1), ((1, 1), (6, 1)))
    assert al.solve(scene.world, scene.start, (1, 1)).cost == 4
    scene.world[2, 1] = 3  # which Pac-Man's style would take for a ghost
    assert al.loads(draw_maze(scene)) == scene


def test_blanks_after_every_line_of_a_layout_are_padding():
    assert al.loads("%%%% \n%P.% \n%%%% ") == al.loads("%%%%\n%P.%\n%%%%")


def test_thin_walls_say_what_a_cell_is():
    assert "one character is one cell" in al.loads("+--+\n|SG|\n+--+").notes


@repeatable
@given(cost_rows([(1, math.inf)]))
def test_walls_survive_a_moving_ai_map(rows):
    scene = al.Scene(al.Grid.from_matrix(rows, moves=8))
    assert al.loads(movingai.write(scene).decode()) == scene


def test_a_moving_ai_map_holds_no_costs():
    with pytest.raises(al.AstarlabError, match="cannot hold the cost 5"):
        movingai.write(al.loads("S5G"))


ROOMS = "#######\n#...#.#\n###.#.#\n#.....#\n#.###.#\n#...#.#\n#######"


@pytest.mark.parametrize(
    "text",
    [
        " _ _ _\n|_  | |\n|  _  |\n|_ _|_|",
        " _____\n|_  | |\n|  _  |\n|___|_|",
        "D3B\n942\nC7E",
        'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(1, 3)",0,0,0,1\n'
        '"(2, 1)",1,0,0,1\n"(2, 2)",1,1,1,0\n"(2, 3)",0,1,1,1\n'
        '"(3, 1)",1,0,1,0\n"(3, 2)",0,1,0,0\n"(3, 3)",0,0,1,0\n',
        ROOMS.replace(".", " ").replace("#", "╋"),
    ],
)
def test_the_walls_of_rooms_become_cells(text):
    assert al.loads(text).world == al.Grid.from_text(ROOMS)


def test_digits_that_do_not_fit_together_as_walls_are_costs():
    assert al.loads("913\n852\n445").world[1, 1] == 5


def test_a_spaced_wall_may_have_a_gap_and_a_title():
    assert al.loads("The maze\n# S # # #\n#       #\n# # # G #") == al.loads("#S###\n#   #\n###G#")


def test_thin_walls_need_no_posts():
    assert al.loads("-------\n|S | G|\n|     |\n-------") == al.loads(
        "#######\n#S # G#\n#     #\n#######"
    )


def test_a_row_of_small_letters_is_no_title():
    legend = "x=wall,s=start,e=goal"
    assert al.loads("xsxxex\nx....x\nxxxxxx", legend=legend) == al.loads("#S##G#\n#....#\n######")
