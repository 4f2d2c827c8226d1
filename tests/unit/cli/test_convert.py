import csv
import io
import math
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab.formats import losses
from astarlab.formats.registry import WRITTEN, export, read
from support.command import astarlab
from support.data import EXAMPLES, GERMANY
from support.strategies import TERRAIN, WALLS_AND_FLOOR, cost_rows, edge_costs, repeatable

# What each format can hold, where that is less than everything.
DIGITS = (1, 2, 9, math.inf)
PALETTES = {"image": WALLS_AND_FLOOR, "movingai": WALLS_AND_FLOOR, "maze": DIGITS}
PALETTES["matrix"] = (*DIGITS, 0.25, 1.234)
COSTS = {"dimacs": st.integers(0, 10**9)}
NAMES = {"dimacs": list("1234567")}
AWKWARD_NAMES = ["=1+1", "'=2", "Würzburg", 'a,"b"; @c', "# 7", "1,5", "<-&>"]


def rows_holding(kind):
    return [name for name, row in WRITTEN.items() if kind in row.kinds]


def cheapest_arcs(edges):
    arcs = {}
    for source, target, cost, directed, *_ in sorted(edges, key=lambda edge: -edge[2]):
        arcs[source, target] = cost
        if not directed:
            arcs[target, source] = cost
    return arcs


@pytest.mark.parametrize("name", rows_holding("graph"))
@settings(repeatable, max_examples=60)
@given(st.data())
def test_graphs_round_trip(name, data):
    names = NAMES.get(name, AWKWARD_NAMES)
    ends, costs = st.sampled_from(names), COSTS.get(name, edge_costs | st.just(1.234))
    edges = data.draw(st.lists(st.tuples(ends, ends, costs, st.booleans()), min_size=1))
    places = {node: (at / 7, -at * at / 3) for at, node in enumerate(names)}
    graph = al.Graph.from_edges([], latlon=places)
    for *edge, directed in edges:
        graph.add_edge(*edge, directed=directed)
    written, left_behind = export(al.Scene(graph), name)
    back = read([("", written)]).world
    assert cheapest_arcs(back.edges) == cheapest_arcs(edges)
    assert (back.positions == graph.positions) or left_behind
    assert ("positions" in left_behind) == (not back.positions)


@pytest.mark.parametrize("name", rows_holding("grid"))
@settings(repeatable, max_examples=60)
@given(st.data())
def test_grids_round_trip(name, data):
    rows = data.draw(cost_rows([PALETTES.get(name, TERRAIN)]))
    grid = al.Grid(len(rows[0]), len(rows), moves=data.draw(st.sampled_from([4, 8])))
    cells = {(x, y): cost for y, row in enumerate(rows) for x, cost in enumerate(row)}
    for cell, cost in cells.items():
        grid[cell] = cost
    floor = [cell for cell, cost in cells.items() if cost == 1]
    scene = al.Scene(grid, *([floor[0], floor[-1]] if floor[1:] else []))
    written, left_behind = export(scene, name)
    back = read([("", written)])
    assert (back.world.width, back.world.height) == (grid.width, grid.height)
    assert {cell: back.world[cell] for cell in cells} == cells
    assert (f"{grid.moves}-way moves" in left_behind) == (back.world.moves != grid.moves)
    assert ("the start" in left_behind) == (scene.start not in (None, back.start))


def test_no_name_in_a_road_list_starts_a_formula():
    graph = al.Graph.from_edges([("=A1", " +B"), ("@C;-D", "\t=E")])
    text = export(al.Scene(graph), "roads").data.decode()
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


def test_a_lost_direction_is_a_refusal():
    one_way = al.Scene(al.Graph.from_edges([("A", "B", 3)], directed=True))
    with pytest.raises(al.AstarlabError, match="cannot hold this graph's costs and directions"):
        losses.left_behind(one_way, al.loads("A,B,3"), "a road list")


def test_convert_names_what_it_leaves_behind(tmp_path):
    status, out, err = astarlab("convert", *GERMANY, tmp_path / "roads.GR.gz")
    assert (status, out) == (0, "")
    assert "left behind: node ids; positions; the table of h values; the unit 'km'" in err
    assert (tmp_path / "roads.GR.gz").read_bytes().startswith(b"\x1f\x8b")
    assert len(al.load(tmp_path / "roads.GR.gz").world.nodes) == 16


def test_csv_is_a_matrix_or_a_road_list_as_the_map_needs(tmp_path):
    for scene in (al.load(EXAMPLES / "maze81.txt"), al.load(GERMANY[0])):
        assert al.save(scene, tmp_path / "map.csv") == ()
        assert al.load(tmp_path / "map.csv").world == scene.world


@pytest.mark.parametrize(
    ("text", "output", "message"),
    [
        ("A,B,2.5", "out.gr", "cannot hold the cost 2.5"),
        ("A,B,2", "out.txt", "text maze cannot hold a Graph: use .graphml"),
        ("S5G", "out.graphml", "GraphML cannot hold a Grid"),
        ("S5G", "out.map", "cost"),
        ("S5G", "out.xlsx", "cannot tell the format"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, text, output, message):
    (tmp_path / "in").write_text(text)
    (tmp_path / output).write_text("old")
    status, _, err = astarlab("convert", tmp_path / "in", tmp_path / output, "--force")
    assert (status, (tmp_path / output).read_text()) == (2, "old")
    assert message in err


def test_the_format_flag_overrides_the_suffix(tmp_path):
    astarlab("convert", *GERMANY, tmp_path / "out.csv", "--format", "graphml")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").startswith("<?xml")


def test_nodes_that_would_merge_are_refused():
    with pytest.raises(al.AstarlabError, match="1 and '1' would get the same name"):
        export(al.Scene(al.Graph.from_edges([(1, "1")])), "graphml")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "out.txt")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    al.save(al.loads("S.G"), pipe)
    assert (os.read(reader, 100), pipe.is_fifo()) == (b"S.G\n", True)
    os.close(reader)
