"""Grids whose symbols need a legend, and grids inside programs."""

import pytest

import astarlab as al

CLEAN = "S#..\n.#.#\n...G"
WALLS = al.Grid.from_text(CLEAN)
ROWS = [[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]


def written(symbols, between=""):
    """The maze, with other symbols for floor, wall, start and goal."""
    rows = ([symbols[".#SG".index(cell)] for cell in row] for row in CLEAN.split())
    return "\n".join(map(between.join, rows))


@pytest.mark.parametrize(
    "text",
    [
        written(".XSG"),
        written(" XSG"),
        written(".*SG"),
        written("-#sg"),
        written("-#sg", " "),
        written("OWSG", ","),
        written("0123"),
        written("0123", ","),
        written("0123", " "),
        written(["0", "100", "S", "G"], ";"),
        written(["0", "-1", "S", "G"], ","),
        written(["⬜\ufe0f", "🧱", "🐭", "🧀"]),
    ],
)
def test_one_choice_of_the_question_gives_the_maze(text):
    with pytest.raises(al.AmbiguousError) as caught:
        al.loads(text)
    question = caught.value
    assert sum(symbol.count for symbol in question.reading.symbols) == 12
    scenes = [al.loads(text, **{question.option: choice}) for choice in question.choices]
    assert al.loads(CLEAN) in scenes


@pytest.mark.parametrize("wall", "X0*")
def test_a_maze_with_blanks_is_not_taken_for_a_table(wall):
    clean = "#####\n#S  #\n### #\n#G  #\n#####"
    with pytest.raises(al.AmbiguousError, match="may be the wall"):
        al.loads(clean.replace("#", wall))
    assert al.loads(clean.replace("#", wall), wall=wall) == al.loads(clean)


@pytest.mark.parametrize("between", ["", ","])
def test_half_a_legend_is_still_a_question(between):
    with pytest.raises(al.AmbiguousError, match="'1' has no role"):
        al.loads(written("01SG", between), legend="0=floor")


def test_a_legend_goes_over_the_usual_roles():
    scene = al.loads("a~#\nS.b", legend={"a": "start", "b": "goal", "~": 3, "#": 2, "S": "wall"})
    assert scene == al.loads("S32\n#.G")
    assert {symbol.text: symbol.role for symbol in scene.reading.symbols}["~"] == "3"
    assert al.Grid.from_text(written("-XSG"), legend="-=floor,X=wall") == WALLS


@pytest.mark.parametrize(
    "text",
    [
        f"maze = {ROWS}".replace("], ", "],\n"),
        f"import numpy as np\nMOVES = [(0, 1), (1, 0)]\nm = np.array({ROWS})\nprint(m[0][1])",
        str(ROWS).replace("],", "],  # a row, [or so]\n"),
        str(ROWS).replace(",", "").replace("] ", "]\n "),
        str(ROWS).replace(",", ".").replace("]. ", "]\n "),
        str(ROWS)[1:-1].replace("], ", "],\n"),
        str(ROWS).replace("[", "{").replace("]", "}"),
        "int m[3][4] = " + str(ROWS).replace("[", "{").replace("]", "}") + "; /* walls */",
        str(tuple(map(tuple, ROWS))),
        str([[bool(cell) for cell in row] for row in ROWS]),
        f'{{"maze": {ROWS}, "start": [0, 0]}}',
        "3 4\n" + written("0100", " "),
        "3\n4\n" + written("0100", " "),
        "4 3\n" + written("0100", " ") + "\n0 0\n3 2",
        "3 4\n" + written("0100"),
        "[0 1 0 0; 0 1 0 1; 0 0 0 0]",
        "% the map\nmap = [0 1 0 0;\n0 1 0 1; % a row (of four)\n0 0 0 0];\nstart = [1 1];",
        "map = [\n0 1 0 0\n0 1 0 1\n0 0 0 0\n];",
        "A = [0, 1, ...\n0, 0; ...\n0, 1, 0, 1; 0, 0, 0, 0];\ncolormap([1 1 1; 0 0 0]);",
        "int map[W * H] = {\n0, 1, 0, 0, // top\n0, 1, 0, 1,\n0, 0, 0, 0,\n};",
        "int[][] m = {new int[] {0,1,0,0},\nnew int[] {0,1,0,1},\nnew int[] {0,0,0,0}};",
        "let m = " + str(ROWS).replace("[", "vec![") + ";",
        "val m = " + str(ROWS).replace("[", "arrayOf(").replace("]", ")"),
        f"m = {ROWS}".replace("0", "0.0f").replace("1", "1f"),
        f"/* the old one:\nm = {ROWS[::-1]}\n*/\nm = {ROWS}",
        "m = []\n" + "".join(f"m.append({row})\n" for row in ROWS),
        f">>> m = {ROWS}".replace("], ", "],\n... "),
        ",A,B,C,D\n1,0,1,0,0\n2,0,1,0,1\n3,0,0,0,0",
        "| 0 | 1 | 0 | 0 |\n|---|---|---|---|\n| 0 | 1 | 0 | 1 |\n| 0 | 0 | 0 | 0 |",
    ],
)
def test_zeros_and_ones_as_programmers_paste_them(text):
    with pytest.raises(al.AmbiguousError, match="wall=0 or wall=1"):
        al.loads(text)
    assert al.loads(text, wall=1).world == WALLS


@pytest.mark.parametrize(
    "text",
    [
        f"maze = {list(map(list, CLEAN.split()))}",
        "maze = [\n" + "".join(f'    "{row}",  # a row\n' for row in CLEAN.split()) + "]",
        f"maze = {CLEAN.split()}",
        f'MAZE = """\n{CLEAN}\n"""\nprint(MAZE)',
        f"The first maze\n3 4\n{CLEAN}",
        f"```\n{CLEAN}\n```",
        f"MAZE ONE\n{CLEAN}",
        f"{CLEAN}\n\nS is the start\nG is the goal\n# is a wall",
        'solve(["S#..",\n".#.#",\n\n# the last row\n"...G"], 3, 4)',
        'maze = [\n"S#..", ".#.#",\n"...G"]',
        '{"maze": ["S#..", ".#.#", "...G"]}',
        'char[][] m = {"S#..".toCharArray(),\n".#.#".toCharArray(),\n"...G".toCharArray()};',
        'String m = "S#..\\n" +\n".#.#\\n" +\n"...G\\n";',
        f"maze = {CLEAN!r}",
        f'''HELP = """\nIt solves a maze.\n"""\nMAZE = """{CLEAN}"""''',
        "[S, #, ., .]\n[., #, ., #]\n[., ., ., G]",
        "| S | # | . | . |\n|---|---|---|---|\n| . | # | . | # |\n| . | . | . | G |",
        "".join(f"+---+---+---+---+\n| {' | '.join(row)} |\n" for row in CLEAN.split())
        + "+---+---+---+---+",
        written(".#se"),
        written(".#SF"),
        written(".#AB", ","),
        written("\xa0#SG"),
    ],
)
def test_symbols_as_programmers_paste_them(text):
    assert al.loads(text) == al.loads(CLEAN)


def test_what_is_left_out_is_listed():
    assert al.loads(f"Level one\n{CLEAN}").reading.unused == ("line 1",)
    script = f"maze = {ROWS}\nstart = (0, 0)"
    assert al.loads(script, wall=1).reading.unused == ("the rest of the program",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"maze = {ROWS}\nmaze = {ROWS}", "part='maze in line 1' or part='maze in line 2'"),
        (f"maze = {ROWS}\nother_maze = {ROWS}", "part='maze' or part='other_maze'"),
        ("[[0 1 ... 0 0]\n ...\n [0 1 ... 0 0]]", "print the whole map"),
        (f"maze = [[0] * 4, {str(ROWS)[1:]}", "print the whole map"),
        (f"maze = {str(ROWS)[:-1]}, [0] * 4]", "print the whole map"),
        (f"m = {CLEAN.split()}\nn = {CLEAN.split()}", "part='m' or part='n'"),
        (f"m = {CLEAN.split()}\nmaze = {ROWS}", "part='m' or part='maze'"),
        (f"m = {CLEAN.split()}\nm[1] = '....'", "line 2 may change the map"),
        ('m = ["#" * 4, "S#..",\n".#.#",\n"...G"]', "print the whole map"),
        ("m = [0 1 0 0; 0 1 0 1];\nm(2, 2) = 0;", "line 2 may change the map"),
        ("m = [0 1 0 0; 0 1 0 1]';", "print the whole map"),
        ("public class A {\n  int size() {\n    return n;\n  }\n}", "this is a program"),
        ("#####\n#S\tG#\n#####", "a tab could be any number of cells"),
        ("0 1 0 0\n0 1 0\n0 0 0 0", "line 2 has only 3 of 4 cells"),
    ],
)
def test_no_part_of_a_grid_is_taken_for_the_whole(text, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(text, wall=1)


def test_zero_beside_nothing_but_walls_is_floor():
    grid = al.Grid.from_matrix([[0, 0, 0], [0, 0, 0], [0, 0, 100]], wall=100)
    assert al.solve(grid, (0, 0), (0, 2)).cost == 2


@pytest.mark.parametrize(
    ("text", "options", "ends"),
    [
        ("1,0,1,1,1\n1,0,0,0,0\n1,0,1,0,1\n1,1,1,1,1", {"wall": 1}, ((1, 0), (4, 1))),
        ("+  +--+\n|     |\n+--+  +", {}, ((1, 0), (4, 2))),
        ("#####\nS...#\n###.#", {}, ((0, 1), (3, 2))),
        ("#####\n...G#\n#####", {}, ((0, 1), (3, 1))),
        ("#.#.#\n#...#\n###.#", {}, (None, None)),
        ("..#..\n.....\n..#..", {}, (None, None)),
    ],
)
def test_gaps_in_the_outer_wall_are_the_ends(text, options, ends):
    scene = al.loads(text, **options)
    assert (scene.start, scene.goal) == ends


FRAMED = "#####\n#S..#\n###.#\n#G..#\n#####"


@pytest.mark.parametrize(
    ("symbols", "between"),
    [
        ("1.SG", ""),
        ("*.SG", ","),
        ("91SG", " "),
        ("4023", " "),
        (["-1", "0", "2", "3"], ","),
        ("#ESG", ","),
        ("@.SG", ""),
        ("#.Sx", ","),
        ("#.Ox", ","),
        ("#.@%", ""),
        ("▓▒SG", ""),
        ("+ SG", ","),
    ],
)
def test_a_usual_role_that_does_not_fit_is_a_question(symbols, between):
    rows = ([symbols["#.SG".index(cell)] for cell in row] for row in FRAMED.split())
    text = "\n".join(map(between.join, rows))
    assert al.loads(FRAMED) in answers(text)


def answers(text, **options):
    """The scene for each way to answer the questions. There must be one question at least."""
    with pytest.raises(al.AmbiguousError) as caught:
        al.loads(text, **options)
    scenes = []
    for choice in caught.value.choices:
        chosen = options | {caught.value.option: choice}
        try:
            scenes.append(al.loads(text, **chosen))
        except al.AmbiguousError:
            scenes += answers(text, **chosen)
    return scenes


@pytest.mark.parametrize("between", ["", ","])
def test_grids_with_an_empty_line_between_them_are_a_question(between):
    top, bottom = written(".#SG", between), written(".#..", between)
    first, second, both = answers(f"{top}\n\n{bottom}")
    assert (first, second.world, both.world.height) == (al.loads(CLEAN), WALLS, 6)
    assert first.reading.unused == ("all but lines 1 to 3",)


def test_each_grid_of_a_program_can_be_chosen():
    matrix, maze = answers(f"maze = {list(map(list, FRAMED.split()))}\nm = {CLEAN.split()}")
    assert (matrix, maze) == (al.loads(FRAMED), al.loads(CLEAN))


def test_a_costly_border_survives_writing(tmp_path):
    scene = al.loads(FRAMED, legend="#=9")
    al.save(scene, tmp_path / "m.csv")
    assert al.load(tmp_path / "m.csv").world == scene.world


def test_the_costs_between_nodes_are_not_taken_for_a_grid():
    with pytest.raises(al.AmbiguousError, match="costs between nodes"):
        al.loads("A = [0 4 2 7; 4 0 1 5; 2 1 0 3; 7 5 3 0];")


def test_numbers_that_are_no_codes_of_the_maze_are_left_out():
    maze = FRAMED.translate(str.maketrans("#.SG", "1000"))
    scene = al.loads("\n".join(map(" ".join, maze.split())) + "\n1 1\n1 3", wall=1)
    assert (scene.world, scene.reading.unused) == (al.loads(FRAMED).world, ("lines 6 to 7",))
