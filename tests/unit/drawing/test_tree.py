"""A search tree shows what a plain reading of its trace gives, and its nodes keep their places."""

import random
from collections import defaultdict
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import astarlab as al
from astarlab.core.search_tree import SearchTree
from astarlab.drawing.camera import Camera
from astarlab.drawing.graph.graph_drawing import GraphDrawing
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Face, Label
from astarlab.drawing.tree.tree_layout import MAX_UNFOLDED, TreeMarks
from astarlab.drawing.tree.tree_picture import TreeDrawing
from astarlab.drawing.tree.tree_svg import tree_picture
from astarlab.solver.algorithms import ALGORITHMS
from support.data import ROMANIA


def searched(algorithm, seed, size):
    scene = al.generate(seed=seed, width=size, height=size, walls=0.2, moves=8, solvable=True)
    chance = random.Random(seed)
    erratic = {cell: chance.randrange(size) for cell in scene.world.nodes} if seed % 2 else None
    result = al.solve(
        scene.world, scene.start, scene.goal, algorithm, erratic, limit=90, trace=True
    )
    tree = SearchTree.record(result.trace, None, result.path)
    return result, TreeDrawing(tree, scene.world)


def plain_trees(trace):
    """After each step, [state, parent's place in the list, fate] for each node of the tree."""
    nodes, place = [], {-1: -1}
    for kind, state, *_, entry, parent in trace.tree_rows():
        if kind == "expanded":
            yield nodes
            nodes[place[entry]][2] = "expanded"
        elif kind in ("withdrawn", "cut"):
            nodes[place[entry]][2] = "struck"
        else:
            nodes.append([state, place[parent], "struck" if entry < 0 else "frontier"])
            place |= {entry: len(nodes) - 1} if entry >= 0 else {}
    yield nodes


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("seed", "size"), [(1, 5), (2, 5), (3, 14)])
def test_every_step_agrees_with_the_trace_and_no_node_moves_or_overlaps(algorithm, seed, size):
    result, drawing = searched(algorithm, seed, size)
    tree, (width, height), places, pages = drawing.tree, drawing.layouts.size, {}, []
    for step, nodes in enumerate(plain_trees(result.trace)):
        entries = range(tree.entries[step])
        assert [[drawing.node(e), tree.above[e], tree.fate(e, step)] for e in entries] == nodes
        layout = drawing.layout(TreeMarks(step))
        shown = {entry: spot for entry, spot in layout.spots.items() if entry in entries}
        assert {tree.expands[step], *tree.tips(step)} - {-1} <= shown.keys() or step == tree.steps
        if len(nodes) <= MAX_UNFOLDED and not tree.bounds:
            assert len(shown) == len(nodes)
        for entry, spot in shown.items():
            spot = spot[0] if layout.is_folded and tree.has_two_halves else spot  # halves slide
            assert places.setdefault((entry, layout.is_folded), spot) == spot
        if layout.is_folded or layout not in pages:
            pages.append(layout)
            rows = defaultdict(list)
            for x, y in sorted(layout.spots.values()):
                rows[round(y)].append(x)
            assert all(b - a > height for a, b in pairwise(sorted(rows)))
            assert all(b - a > width for row in rows.values() for a, b in pairwise(row))
    if result.found:
        assert sum(tree.g[entry] for entry in tree.found) == pytest.approx(result.cost)
    assert drawing.picture(TreeMarks(tree.steps), Camera(), LIGHT).shapes


def texts(svg, role):
    return [e.text for e in ElementTree.fromstring(svg).iter() if e.get("class") == role]


def test_romania_has_the_textbooks_tree():
    scene = al.load(*ROMANIA)
    svg = al.tree_svg(scene.world, "Arad", "Bucharest", heuristic="table")
    nodes = zip(texts(svg, "name"), texts(svg, "sum"), strict=True)
    assert sorted((int(text.split()[-1]), name) for name, text in nodes) == [
        (366, "Arad"), (393, "Sibiu"), (413, "Rimnicu Vilcea"), (415, "Fagaras"), (417, "Pitesti"),
        (418, "Bucharest"), (447, "Timisoara"), (449, "Zerind"), (450, "Bucharest"),
        (526, "Craiova"), (553, "Sibiu"), (591, "Sibiu"), (607, "Rimnicu Vilcea"), (615, "Craiova"),
        (646, "Arad"), (671, "Oradea"),
    ]  # fmt: skip
    assert sorted(texts(svg, "order")) == list("123456")
    assert {"140", "80", "97", "101"} <= set(texts(svg, "cost"))


def test_each_round_and_each_half_has_a_tree_of_its_own():
    world = al.load(*ROMANIA).world
    rounds = texts(al.tree_svg(world, "Arad", "Bucharest", "ida", "table"), "heading")
    bounds = (366, 393, 413, 415, 417, 418)
    assert rounds == [f"Round {n}: f ≤ {bound}" for n, bound in enumerate(bounds, 1)]
    halves = texts(al.tree_svg(world, "Arad", "Bucharest", "bidirectional"), "heading")
    assert halves == ["From the start", "From the goal"]


def test_a_long_path_is_folded_to_its_last_levels():
    svg = al.tree_svg(al.Grid(3000, 1), (0, 0), (2999, 0))
    assert texts(svg, "heading") == ["2,960 levels above"] and "(2999,0)" in texts(svg, "name")


def test_a_fold_counts_the_nodes_that_are_under_it_at_that_step():
    edges = [("S", "A", 1), ("S", "B", 50), *(("A", f"a{n}", 1 + n * 10) for n in range(7))]
    edges += [("B", f"b{n}", 1) for n in range(MAX_UNFOLDED)] + [("a0", "C", 1), ("a6", "D", 1)]
    svg = al.tree_svg(al.Graph.from_edges(edges, directed=True), "S", "b0", "dijkstra")
    assert texts(svg, "folded") == ["8"] and "a0" not in texts(svg, "name")


def test_a_kind_of_world_can_draw_its_own_nodes(monkeypatch):
    class Boards(GraphDrawing):
        def tree_face(self):
            def draw(picture, node, at, palette):
                picture.labels.append(Label("board", str(node), *at, 10, palette["ink"]))

            return Face((150, 120), draw)

    monkeypatch.setattr("astarlab.drawing.tree.tree_picture.drawing_of", Boards)
    world = type("Endless", (al.Graph,), {"kind": "boards", "numbering": None})()
    result = al.astar(1, 4, lambda n: [(n * 2, 1)], trace=True)
    boards = [label for label in tree_picture(result, world).labels if label.role == "board"]
    assert [label.text for label in boards] == ["1", "2", "4"] and boards[1].y - boards[0].y > 120


def test_names_stay_text():
    names = ["<b>&", "]]>\x01"]
    svg = al.tree_svg(al.Graph.from_edges([(*names, 1)], directed=True), *names)
    assert texts(svg, "name") == ["<b>&", "]]>\ufffd"]
