"""A user's program. A type checker must refuse exactly the lines that end in `# wrong`."""

from collections.abc import Iterator
from typing import assert_type

import astarlab as al

Cell = tuple[int, int]


def on_a_grid() -> None:
    grid = al.Grid.from_matrix([[0, 1], [0, 0]], wall={1, 2}, legend={0: "floor"}, moves=8)
    grid[0, 1] = 5
    grid[1, 1] = al.WALL
    result = al.solve(grid, (0, 0), (1, 1), "astar", "octile", ties="name", order="UDLR")
    assert_type(result.path, list[Cell])
    assert_type(al.solve(grid, (0, 0), {(1, 1), (0, 1)}).path, list[Cell])
    assert_type(al.solve(grid, (0, 0), [(1, 1), (0, 1)], limit=9).path, list[Cell])
    assert_type(al.prepare(grid).solve((0, 0), (1, 1)).path, list[Cell])
    assert_type(al.distance_field(grid, [(0, 0)]).path((1, 1)), list[Cell])
    assert_type(next(iter(al.shortest_paths(grid, (0, 0), (1, 1)))), list[Cell])
    assert_type(al.verdict(grid, (0, 0), (1, 1), "bfs").best.path, list[Cell])
    al.solve(grid, (0, 0), (1, 1), heuristic=lambda cell, goal: abs(cell[0] - goal[0]))
    al.solve(grid, (0, 0), (1, 1), heuristic={(0, 0): 1}, settings=al.Settings("greedy"))
    al.solve(grid, (0, 0), (1, 1), **al.verdict(grid, (0, 0), (1, 1)).fix)
    al.check_path(grid, result.path, (0, 0), (1, 1), agent=2)
    al.compare(grid, (0, 0), (1, 1), only=["astar", "bfs"], course="cs188")
    al.solve(al.Grid(3, 3), (0, 0), (2, 2))
    al.solve(al.Grid.from_text("S.G"), (0, 0), ((2, 0), (1, 0)))
    al.audit(al.HexGrid(3, 3), (0, 0), "hexagonal")

    al.solve(grid, "Paris", (1, 1))  # wrong
    al.solve(grid, (0, 0), 3.5)  # wrong
    al.solve(grid, (0, 0), (1, 1), "astr")  # wrong
    al.solve(grid, (0, 0), (1, 1), heuristic="manhatten")  # wrong
    al.solve(grid, (0, 0), (1, 1), ties="first")  # wrong
    al.solve(grid, (0, 0), (1, 1), limt=9)  # wrong
    al.verdict(grid, (0, 0), (1, 1), course="cs189")  # wrong
    al.distance_field(grid, "Paris")  # wrong
    al.Grid(3, 3, moves=6)  # wrong
    al.Grid.from_text("S.G", movs=8)  # wrong
    al.Settings(algorithm="a-star")  # wrong


def on_a_graph() -> None:
    graph = al.Graph.from_edges([("A", "B", 3), ("B", "C", 4.5)], positions={"A": (0, 0)})
    graph.add_edge("C", "D", 2, directed=True)
    assert_type(al.solve(graph, "A", ["C", "D"]).path, list[str])
    assert_type(al.distances_from(graph, graph.find("a")), dict[str, float])
    al.solve(al.Graph.from_edges({"A": [("B", 3)], "B": []}), "A", "B")
    al.solve(al.Graph.from_edges({(0, 0): {(0, 1): 3}}), (0, 0), (0, 1))
    al.solve(al.Graph.from_edges([["A", "B", 3]]), "A", "B")
    al.solve(al.Graph.from_edges([(1, 2), (2, 3)]), 1, (2, 3))
    al.solve(al.Graph.from_edges([("Ulm", "Bonn", 3)]), "Ulm", "Bonn")
    al.solve(al.Graph[Cell](), (0, 0), (0, 1))
    any_nodes = al.Graph()
    any_nodes.add_edge(1, "B")
    print(len(graph), [node.lower() for node in graph])

    al.solve(graph, 1, "C")  # wrong
    graph.add_edge("A", (0, 0))  # wrong


def from_files() -> None:
    scene = al.load("maze.txt", moves=8, wall=1)
    scene.world[0, 1] = 5
    al.solve(scene.world, scene.start, scene.goals).cost + scene.solve(algorithm="bfs").cost
    al.generate("maze", seed=1).world[1, 1] = al.WALL
    assert_type(al.Scene(al.Grid(2, 2)).world, al.Grid)
    al.save(scene, "maze.json")

    al.load("maze.txt", movs=8)  # wrong
    al.loads("S.G", profile="bike")  # wrong
    scene.solve(algorithm="astr")  # wrong
    al.generate("mase", seed=1)  # wrong
    al.slove(scene)  # wrong


def with_states_of_ones_own() -> None:
    def successors(n: int) -> Iterator[tuple[int, float]]:
        yield n + 1, 1

    numbers = al.StateSpace(successors)
    assert_type(al.solve(numbers, 1, 10).path, list[int])
    al.solve(numbers, 1, lambda n: n % 7 == 0, heuristic=lambda n: min(n % 7, 1))
    al.solve(al.StateSpace(lambda n: [(n + 1, 1)]), 1, 10)
    assert_type(al.astar(1, 10, successors).path, list[int])
    puzzle = al.SlidingPuzzle(3)
    al.solve(puzzle, puzzle.shuffled(seed=1), (1, 2, 3, 4, 5, 6, 7, 8, 0))

    al.solve(numbers, "one", 10)  # wrong
    al.astar(1, 10, successors, ties="lifo")  # wrong


def first_step(world: al.World[Cell], start: Cell) -> Cell:
    return world.successors(start)[0][0]


class WithPortal(al.Grid):
    def successors(self, cell: Cell) -> list[tuple[Cell, float]]:
        return [*super().successors(cell), ((0, 0), 1)]


first_step(WithPortal(3, 3), (0, 0))
first_step(al.SlidingPuzzle(3), (0, 0))  # wrong
