"""A value means the same in a file, in a constructor and in an edit, or each of them asks."""

import math
import random

import networkx as nx
import numpy as np
import pytest

import astarlab as al

MUD = [[0, 2, 2, 0], [0, 1, 1, 0], [0, 0, 0, 0]]


def outcome(make):
    try:
        return make()
    except al.AmbiguousError as question:
        return question.option, set(question.choices)


def as_file(rows, **options):
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    return al.loads(text, read_as="matrix", header=False, **options).world


@pytest.mark.parametrize("seed", range(20))
def test_a_matrix_means_what_its_file_means_and_each_choice_loads(seed):
    chance = random.Random(seed)
    for _ in range(30):
        values = chance.sample([0, 0, 0, 1, 1, 2, 3, 9, 255, 2.5, -1, math.inf], 3)
        size = chance.choice([2, 6])
        rows = [chance.choices(values, k=size + 2) for _ in range(size)]
        options = {"wall": chance.choice([None, None, 0, 1, 255, -1, {1, 2}])}
        found = outcome(lambda: al.Grid.from_matrix(rows, **options))  # noqa: B023
        expected = outcome(lambda: as_file(rows, **options))  # noqa: B023
        if isinstance(expected, al.Grid):
            assert found == expected, (rows, options)
            continue
        assert found[0] == expected[0], (rows, options)
        for choice in found[1]:
            answered = options | {found[0]: choice}
            again = outcome(lambda: al.Grid.from_matrix(rows, **answered))  # noqa: B023
            assert again != found, (rows, answered)


@pytest.mark.parametrize("wall", [1, None])
def test_a_third_number_does_not_make_the_floor_free(wall):
    with pytest.raises(al.AmbiguousError) as caught:
        al.Grid.from_matrix(MUD, wall=wall)
    grid = al.Grid.from_matrix(MUD, wall=wall, legend=caught.value.choices[0])
    assert al.solve(grid, (0, 0), (3, 0)).cost == 5


def test_a_wall_that_is_not_in_a_mask_is_a_question():
    mask = np.array([[0, 255, 0], [255, 255, 0]], dtype=np.uint8)
    assert outcome(lambda: al.Grid.from_matrix(mask, wall=1)) == ("wall", {"0", "255"})


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (np.array([[1, 9999.9, 2]], dtype=np.float32), {"wall": 9999.9}),
        (np.array([[1, -3.4028235e38, 2]], dtype=np.float32), {"wall": -3.4028235e38}),
        (np.array([[1, np.nan, 2]]), {"wall": np.nan}),
        ([[1, float("nan"), 2]], {"wall": math.nan}),
        ([[0, 1, 2]], {"wall": {1, 7}, "legend": {0: "floor"}}),
        ([[1, None, 2]], {}),
        ([["S", "#", "2"]], {}),
        ([["a", "b", "c"]], {"legend": {"a": "floor", "b": "wall", "c": 2}}),
        ([[np.int8(1), np.float32("inf"), np.float64(2)]], {}),
    ],
)
def test_ways_to_name_the_wall(rows, options):
    assert al.Grid.from_matrix(rows, **options) == al.Grid.from_text(".#2")


def test_nan_is_a_question_and_a_set_of_walls_leaves_plain_floor():
    assert outcome(lambda: al.Grid.from_matrix([[1, math.nan, 2]]))[0] == "legend"
    assert al.Grid.from_matrix(MUD, wall={1, 2}) == al.Grid.from_text(".##.\n.##.\n....")
    assert al.Grid.from_text("axb", wall={"a", "b"}, legend={"x": 1}) == al.Grid.from_text("#.#")


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (lambda: al.Grid.from_matrix([[True] * 3], wall=False), False),
        (lambda: al.Grid.from_matrix([[True] * 3], wall=False), 0),
        (lambda: al.Grid.from_matrix([[1, 2, 3]]), 0),
        (lambda: al.Grid.from_matrix([[1, 2, 3]]), np.float64(0)),
        (lambda: al.Grid.from_matrix([[0, 0, 0]], wall=1), 1),
        (lambda: al.Grid.from_matrix([[0, 0, 1]], wall=1), 0),
        (lambda: al.HexGrid.from_matrix([[0, 0, 0]], wall=255), 255.0),
        (lambda: al.Grid.from_text("001\n000", wall=1), 1),
        (lambda: al.loads("0,0,1,0\n0,0,0,0", wall=1).world.copy(), 1),
        (lambda: al.Grid(3, 1), True),
        (lambda: al.Grid(3, 1), np.False_),
    ],
)
def test_an_edit_that_could_mean_a_wall_is_refused(make, value):
    grid = make()
    with pytest.raises(al.AstarlabError, match=r"al\.WALL"):
        grid[1, 0] = value
    assert grid == make()


def test_edits_that_are_clear():
    grid = al.Grid.from_matrix([[0, 1, 0]], wall=1)
    for value, cost in (
        (grid[0, 0], 1),
        (None, al.WALL),
        ("floor", 1),
        ("wall", al.WALL),
        (0.0, 0),
    ):
        grid[1, 0] = value
        assert grid[1, 0] == cost


@pytest.mark.parametrize(("name", "is_a_cost"), [("speed", False), ("km", True), ("w", True)])
def test_an_attribute_is_a_cost_if_such_a_column_is(name, is_a_cost):
    network = nx.Graph([("A", "B", {name: 50}), ("B", "C", {name: 30})])
    makers = (
        lambda: al.Graph.from_networkx(network),
        lambda: al.loads("\n".join(nx.generate_graphml(network))).world,
        lambda: al.loads(f"from,to,{name}\nA,B,50\nB,C,30").world,
    )
    for found in map(outcome, makers):
        if is_a_cost:
            assert al.solve(found, "A", "C").cost == 80
        else:
            assert found[1] == {name, "none"}
    assert al.solve(al.Graph.from_networkx(network, "none"), "A", "C").cost == 2


@pytest.mark.parametrize("kind", [list, np.array, lambda rows: list(map(tuple, rows))])
def test_three_rows_of_three_could_be_an_adjacency_matrix(kind):
    rows = kind([[0, 1, 4], [1, 0, 2], [4, 2, 0]])
    assert outcome(lambda: al.Graph.from_edges(rows)) == ("read_as", {"roads", "adjacency"})
    assert al.solve(al.Graph.from_edges(rows, read_as="adjacency"), 2, 0).cost == 3
    assert al.solve(al.Graph.from_edges(rows, read_as="roads"), 4, 2).cost == 0


@pytest.mark.parametrize("seed", range(10))
def test_a_larger_adjacency_matrix_is_read_as_networkx_reads_it(seed):
    costs = np.random.default_rng(seed).choice([0, 0, 1, 5], (6, 6)) * (1 - np.eye(6, dtype=int))
    costs = costs + costs.T if seed % 2 else costs
    wanted = nx.shortest_path_length(nx.DiGraph(costs), 0, weight="weight")
    assert al.distances_from(al.Graph.from_edges(costs), 0) == wanted


def test_an_edge_of_infinite_cost_is_no_edge():
    edges = [("A", "B", math.inf), ("B", "C", 1)]
    network = nx.Graph([(a, b, {"weight": cost}) for a, b, cost in edges])
    graphs = (
        al.Graph.from_edges(edges),
        al.Graph.from_edges({"A": {"B": np.inf}, "B": {"C": 1}}),
        al.Graph.from_networkx(network),
        al.loads("from,to,cost\nA,B,inf\nB,C,1").world,
    )
    for graph in graphs:
        assert (len(graph), len(graph.edges)) == (3, 1)
        assert not al.solve(graph, "A", "C")
    with pytest.raises(al.AstarlabError, match="remove_edge"):
        graphs[0].replace_edge(0, al.Edge("B", "C", math.inf, False))


def test_a_board_as_rows_and_a_cell_as_floats():
    puzzle, rows = al.SlidingPuzzle(3), [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
    assert al.solve(puzzle, rows, np.array(puzzle.solved).reshape(3, 3)).cost == 1
    assert al.solve(puzzle, puzzle.solved, rows).cost == 1
    with pytest.raises(al.AstarlabError, match="no tile 8"):
        al.solve(puzzle, rows, [[1, 2, 3], [4, 5, 6], [7, 0, 7]])
    assert al.solve(al.Grid(5, 1), np.zeros(2), (4.0, 0.0)).path[-1] == (4, 0)
    with pytest.raises(al.AstarlabError, match="whole numbers"):
        al.solve(al.Grid(5, 1), (0, 0), (3.5, 0))
