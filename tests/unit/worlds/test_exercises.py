"""Generated exercises, against networkx and a search as on paper."""

import hashlib
from collections import Counter

import networkx as nx
import pytest

import astarlab as al
from astarlab.drawing.kinds import drawing_of
from astarlab.steps.traced import end_marks, estimates_of
from support.textbook import Textbook

SIZES = [(4, 4), (6, 5), (8, 6), (8, 8), (11, 7), (16, 12)]


def on_paper(scene, algorithm, ties):
    graph = scene.world
    steps = {node: graph.successors(node) for node in graph.nodes}
    rules = {"repeats": "cheaper", "goal_test": "expanded", "weight": 1, "limit": 99}
    return Textbook(steps, graph.table, ["G"], ties=ties, **rules).solve(algorithm, "S")


@pytest.mark.parametrize("trap", [None, "cheaper", "greedy", "reopening"])
def test_it_has_its_size_and_its_trap_and_no_tie(trap):
    for seed in range(30):
        nodes, steps = SIZES[seed % len(SIZES)]
        steps += trap == "reopening"
        scene = al.generate("exercise", seed=seed, nodes=nodes, steps=steps, trap=trap)
        network, h = scene.world.to_networkx(), scene.world.table
        left = nx.shortest_path_length(network, target="G", weight="weight")
        answer, *others = (
            on_paper(scene, "astar", ties) for ties in ("name", "first-in", "last-in")
        )
        assert others == [answer, answer]
        assert (len(left), len(answer.expanded), scene.solve().expanded) == (nodes, steps, steps)
        assert nx.path_weight(network, answer.path, "weight") == left["S"]
        assert all(0 <= h[node] <= left[node] for node in left)
        is_consistent = all(abs(h[a] - h[b]) <= cost for a, b, cost in network.edges(data="weight"))
        is_reopened = max(Counter(answer.expanded).values()) > 1
        assert is_reopened == (not is_consistent) == (trap == "reopening")
        if trap == "greedy":
            assert (
                nx.path_weight(network, on_paper(scene, "greedy", "name").path, "weight")
                > left["S"]
            )
        if trap == "cheaper":
            assert scene.solve(repeats="queued").cost > left["S"]


@pytest.mark.parametrize("nodes", range(4, 17))
def test_every_number_is_on_the_sheet(nodes):
    for seed in range(4):
        scene = al.generate("exercise", seed=seed, nodes=nodes, steps=4)
        marks = end_marks(scene, estimates_of(scene, "table"))
        roles = Counter(
            label.role for label in drawing_of(scene.world).worksheet_picture(marks, 700).labels
        )
        assert (roles["name"], roles["estimate"], roles["cost"]) == (
            nodes,
            nodes,
            len(scene.world.edges),
        )


def test_a_seed_always_gives_the_same_graph():
    traps = (None, "cheaper", "greedy", "reopening")
    graphs = [al.generate("exercise", seed=7, trap=trap).world for trap in traps]
    text = repr(
        [[edge[:3] for edge in graph.edges] + sorted(graph.table.items()) for graph in graphs]
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "9789e1834825"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"steps": 9}, "steps must be 3 to 8"),
        ({"nodes": 30}, "nodes must be from 4 to 16"),
        ({"trap": "hole"}, "choose from cheaper, greedy, reopening"),
        ({"trap": "reopening", "steps": 4}, "steps must be 5 to 9"),
        ({"walls": 0.2}, "applies to scatter"),
    ],
)
def test_what_cannot_be_made_is_refused(options, says):
    with pytest.raises(al.AstarlabError, match=says):
        al.generate("exercise", seed=1, **options)
