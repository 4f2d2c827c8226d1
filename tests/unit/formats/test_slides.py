"""The table of steps, the frames in each kind of file, and what a notebook shows."""

import csv
import io
import pickle
import re
import shutil
import subprocess
from html import unescape
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

import astarlab as al
from astarlab.drawing.picture import circle, rounded
from astarlab.drawing.placed import placed_parts
from astarlab.formats.slides.gif import Gif
from astarlab.formats.slides.outlines import strokes_of
from astarlab.formats.slides.overlays import overlays
from astarlab.steps.frames import MAX_FRAMES, Frames
from astarlab.steps.traced import TracedSearch
from support.command import astarlab

# Berkeley CS188, discussion 1.
EDGES = ["Start A 2", "Start D 5", "Start B 3", "A C 4", "B D 4", "C Goal 2", "C D 1", "D Goal 5"]
ODD = ["=1+1", r"a|b*_\input{x}", "<b>50% & $#~^", "北京 [ș]"]


@pytest.fixture
def exam(tmp_path):
    graph = al.Graph.from_edges(
        [(a, b, int(c)) for a, b, c in map(str.split, EDGES)], directed=True
    )
    al.save(al.Scene(graph, "Start", "Goal"), file := tmp_path / "exam.json")
    return file


@pytest.fixture
def odd(tmp_path):
    graph = al.Graph.from_edges(list(pairwise(ODD)))
    al.save(al.Scene(graph, ODD[0], ODD[-1], title=ODD[2]), file := tmp_path / "odd.json")
    return file


def frames_of(scene):
    return Frames(TracedSearch.of(scene, scene.solve(trace=True)))


def test_the_exam_keeps_an_outdated_entry_until_its_turn(exam):
    def frontiers(*flags):
        text = astarlab("solve", exam, "--algorithm", "ucs", "--steps", "csv", *flags).out
        return [(row[1], row[-1]) for row in csv.reader(io.StringIO(text))][1:]

    assert frontiers("--course", "cs188-exam") == [
        ("Start", "A 2, B 3, D 5"),
        ("A", "B 3, D 5, C 6"),
        ("B", "D 5, C 6, D 7"),
        ("D", "C 6, (D 7), Goal 10"),
        ("C", "(D 7), Goal 8, Goal 10"),
        ("Goal", "(Goal 10)"),
    ]
    assert frontiers()[3:5] == [("D", "C 6, Goal 10"), ("C", "Goal 8")]


def test_names_stay_text_in_each_table(odd):
    markdown, latex, table = (
        astarlab("solve", odd, "--steps", kind).out for kind in ("markdown", "latex", "csv")
    )
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in markdown.splitlines()} == {7}
    assert r"\<b\>50% \& \$#\~^" in markdown
    assert r"\textless{}b\textgreater{}50\% \& \$\#" in latex and r"\input" not in latex
    assert [row[1] for row in csv.reader(io.StringIO(table))][1:] == [f"'{ODD[0]}", *ODD[1:]]
    assert astarlab("solve", odd, "--steps", "csv", "--json").status == 2


def test_a_long_search_is_sampled_and_says_so(tmp_path):
    al.save(
        al.Scene(al.Grid(12, 12), (0, 0), (11, 11), al.Settings("bfs")), file := tmp_path / "a.json"
    )
    outcome = astarlab("solve", file, "--export", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "144 steps, sampled to 60 frames" in outcome.err and "sampled to 60 frames" in page
    steps = list(map(int, re.findall(r"Step (\d+) of 144", page)))
    assert (len(set(steps)), steps[0], steps[-1]) == (MAX_FRAMES, 0, 144)
    assert not re.search(r"(src|href)=|url\(", page)


@pytest.mark.parametrize(
    "scene",
    [
        al.generate("exercise", seed=1),
        al.generate(seed=10),
        al.Scene(al.HexGrid(4, 3), (0, 0), (3, 2)),
    ],
)
def test_the_overlays_of_a_frame_are_that_frame(scene):
    def pieces(placed):
        return {
            (shape.fill, shape.stroke, shape.width, placed.scale, piece)
            for shape in placed.shapes
            for piece in shape.outline.split("M")[1:]
        }

    frames = frames_of(scene)
    for pictures in filter(None, (list(frames.maps()), frames.trees())):
        _, parts = overlays(pictures)
        for at, picture in enumerate(pictures):
            shown = [part for part in parts if part.span[0] <= at <= part.span[1]]
            drawn = set().union(*(pieces(part.placed) for part in shown if part.placed))
            assert drawn == set().union(*map(pieces, placed_parts(picture)))
            assert {label for part in shown for label in part.labels} == set(picture.labels)


def test_arcs_go_round_their_centres():
    [ring] = strokes_of(circle(10, 20, 5))
    assert [abs(point - (10 + 20j)) for point in ring.points()] == pytest.approx([5] * 26)
    assert {10 + 15j, 10 + 25j} <= {complex(round(p.real), round(p.imag)) for p in ring.points()}
    [box] = strokes_of(rounded(0, 0, 20, 20, 10))
    assert [abs(point) for point in box.points()] == pytest.approx([10] * len(box.points()))


@pytest.mark.parametrize("seed", range(6))
def test_pillow_reads_our_gif_back(seed):
    chance, gif, width = Random(seed), Gif(0.5), 150 + seed
    colours = [chance.randbytes(3) + b"\xff" for _ in range(100)]
    pixels, wanted = [colours[0]] * width * 90, []
    for _ in range(4):
        for _ in range(chance.choice((0, 5, 9000))):
            at, length = (
                chance.randrange(len(pixels) - 700),
                chance.choice((1, 1, 1, 2, 700 * (seed % 2))),
            )
            pixels[at : at + length] = [chance.choice(colours)] * length
        wanted.append(b"".join(pixels))
        gif.add(width, wanted[-1])
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif.file())))
    assert [frame.convert("RGBA").tobytes() for frame in frames] == wanted


def test_the_gif_has_a_frame_for_each_step_and_ends_as_the_png(exam, tmp_path):
    for name in ("a.gif", "a.png"):
        assert astarlab("solve", exam, "--export", tmp_path / name).status == 0
    frames = [
        frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))
    ]
    assert len({frame.tobytes() for frame in frames}) == 7

    def has_path(image):
        return any(
            colour == (0x17, 0x46, 0xC8) and count > 1500
            for count, colour in image.getcolors(2**24)
        )

    assert [
        has_path(image) for image in (frames[0], frames[-1], Image.open(tmp_path / "a.png"))
    ] == [False, True, True]


def test_the_slides_have_an_overlay_for_each_step_of_the_map_and_the_tree(odd, tmp_path):
    astarlab("solve", odd, "--export", file := tmp_path / "a.tex")
    text = file.read_text("utf-8")
    assert re.findall(r"\\only<(\d)>", text) == list("12345" * 2)
    assert r"\input" not in text and r"\DeclareUnicodeCharacter{5317}" in text
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", file.name]
        printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert b"(10 pages" in printed.replace(b"\n", b"")


def test_a_notebook_draws_worlds_scenes_and_fields():
    scene, town = al.generate("exercise", seed=1), al.generate("town", seed=1)
    grid = al.Grid.from_text(".#.\n...")
    fields = [al.distance_field(each.world, each.goal) for each in (scene, town)]
    fields.append(al.distance_field(grid, (0, 0), outward=True))
    for thing in (
        scene,
        scene.world,
        town,
        grid,
        grid.view([(0, 1)]),
        al.HexGrid(2, 2),
        al.SlidingPuzzle(),
        *fields,
    ):
        assert ElementTree.fromstring(thing._repr_svg_()).findall(".//{*}path")
    assert f">h={scene.world.table['S']}<" in scene._repr_svg_()
    assert f">g={fields[0]['S']:g}<" in fields[0]._repr_svg_()
    assert pickle.loads(pickle.dumps(fields[2])) == fields[2]
    grid[2, 0] = al.WALL
    for thing in (fields[2], al.Grid(2000, 2000), al.StateSpace(lambda n: [])):
        assert thing._repr_svg_() is None


def test_a_notebook_plays_a_traced_result_and_shows_tables(odd):
    scene, doubling = al.load(odd), al.StateSpace(lambda n: [(n + 1, 1), (n * 2, 1)])
    assert scene.solve()._repr_html_() is None
    for result, step in (
        (scene.solve(trace=True), "Step 4 of 4"),
        (al.solve(doubling, 1, 5, trace=True), "expand 5"),
    ):
        page = unescape(re.search('srcdoc="([^"]*)"', result._repr_html_())[1])
        assert step in page and "<b>50%" not in page
    rows = al.compare(scene.world, scene.start, scene.goal)
    assert len(ElementTree.fromstring(rows._repr_html_()).findall(".//tr")) == len(rows) + 1
    report = ElementTree.fromstring(al.check_search(lambda start, *_: [start])._repr_html_())
    assert report.find("b").text == "Not passed" and report.find("{*}svg") is not None


@pytest.mark.parametrize("never", ["inf", "∞", "Infinity", "99"])
def test_the_steps_use_the_files_table_of_h(tmp_path, never):
    lines = f"start S\ngoal G\nS A 1\nS B 1\nB G 2\nh(S) = 2\nh(A) = {never}\nh(B) = 1\nh(G) = 0"
    (file := tmp_path / "a.txt").write_text(lines, "utf-8")
    rows = csv.reader(io.StringIO(astarlab("solve", file, "--directed", "--steps", "csv").out))
    assert [row[1] for row in rows][1:] == ["S", "B", "G"]
    assert "add --heuristic table" in astarlab("audit", file, "--directed").err


def test_a_long_table_in_latex_can_go_over_pages(tmp_path):
    al.save(
        al.Scene(al.Grid(9, 9), (0, 0), (8, 8), al.Settings("bfs")), file := tmp_path / "a.json"
    )
    text = astarlab("solve", file, "--steps", "latex").out
    assert "% \\usepackage{longtable}\n\\begin{longtable}" in text
