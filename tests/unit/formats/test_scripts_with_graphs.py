"""Graphs inside programs, which are parsed and never run."""

from random import Random

import networkx as nx
import pytest

import astarlab as al
from support.reading import question

GRAPH = "graph = {'A': {'B': 3}, 'B': {'C': 4}, 'C': {}}\n"


def cost(text, **options):
    return al.solve(al.loads(text, **options).world, "A", "C").cost


@pytest.mark.parametrize(
    "text",
    [
        "graph = {'A': [Edge('B', 3)], 'B': [Edge('C', 4)]}",
        "graph = {'A': {'B': 1.5 * 2}, 'B': {'C': math.sqrt(16)}}",
        "edges = [('A', 'B', 3, 'red'), ('B', 'C', 4, 'blue')]",
        '[["A", "B", "3"], ["B", "C", "4"]]',
        "g = Graph(directed=True)\ng.add_edge('A', 'B', 3)\ng.add_edge('B', 'C', 4)",
        GRAPH + "def search(:\n      pass\n  print 1 2",
        "const g = {\n  A: {B: 3},\n  B: {C: 4}\n};\n/* g = {} */\nfunction f(g) {\n  return 1;\n}",
    ],
)
def test_data_in_other_spellings(text):
    assert cost(text) == 7


@pytest.mark.parametrize(
    "broken", ["g.addEdge('B' 'C' 4);", "for (;;) g.addEdge(a, b, 1);", "g.addEdge('B');"]
)
def test_a_line_with_edges_that_does_not_parse_is_never_left_out(broken):
    with pytest.raises(al.AstarlabError):
        al.loads(f"void f() {{\ng.addEdge('A', 'C', 7);\n{broken}\n}}", directed=True)


@pytest.mark.parametrize("kind", ["Graph", "DiGraph", "MultiGraph"])
def test_an_edge_that_is_added_again_is_treated_as_networkx_does(kind):
    chance, script = Random(4), f"G = nx.{kind}()\n"
    for _ in range(12):
        a, b = chance.sample("ABCD", 2)
        weight = chance.randint(2, 30)
        script += chance.choice(
            [
                f"G.add_edge({a!r}, {b!r}, weight={weight})\n",
                f"G.add_weighted_edges_from([({a!r}, {b!r}, {weight})])\n",
                f"G.add_edges_from([({a!r}, {b!r})])\n",
            ]
        )
    exec(script, variables := {"nx": nx})
    world = al.loads(script).world
    for node, lengths in nx.all_pairs_dijkstra_path_length(variables["G"]):
        assert al.distances_from(world, node) == lengths


@pytest.mark.parametrize("second", ["G", "H"])
def test_two_graphs_that_are_built_by_calls_stay_apart(second):
    text = "G = nx.Graph()\nG.add_edge('A', 'C', weight=7)\n"
    text += f"{second} = nx.DiGraph()\n{second}.add_edge('A', 'C', weight=2)"
    assert [cost(text, part=choice) for choice in question(text).choices] == [7, 2]


def test_the_positions_of_networkx_nodes():
    text = "G = nx.Graph()\nG.add_node('A', pos=(0, 1))\nG.add_edge('A', 'C')\n"
    assert al.loads(text + "G.nodes['C']['pos'] = (2, 3)", cost="none").world.positions["C"] == (
        2,
        3,
    )


def test_dijkstras_table_of_costs_is_not_h():
    assert not al.loads(GRAPH + "costs = {'A': 0, 'B': 3, 'C': float('inf')}").world.table
    assert al.loads(GRAPH + "to_go = {'A': 6, 'B': 3, 'C': 0}").world.table["A"] == 6


def test_lists_give_the_neighbours_and_the_h_of_numbered_nodes():
    graph = al.loads("adj = [[1, 2], [2], []]\nheuristic = [1, 1, 0]").world
    assert (len(graph.edges), graph.table) == (3, {"0": 1, "1": 1, "2": 0})


def test_a_list_of_what_is_blocked_is_a_question():
    assert "'blocked' may close" in question(GRAPH + "blocked = ['B']").question


def test_the_stations_of_metro_lines_are_no_neighbours():
    lines = {"Red": ["A", "B"], "Blue": ["B", "Park"], "Park": ["C", "D"], "Gold": ["D", "A"]}
    with pytest.raises(al.AstarlabError, match="spells out no map"):
        al.loads(f"lines = {lines}")


def test_a_matrix_takes_its_names_from_the_one_list_that_fits():
    text = "cities = ['A', 'B', 'C']\ncosts = [\\\n [0, 3, 0],\\\n [3, 0, 4],\\\n [0, 4, 0]]"
    assert cost(text, read_as="adjacency") == 7


def test_edges_with_unknown_keys_are_a_question_about_their_ends():
    text = '{"edges": [{"c": "red", "p": "A", "q": "B"}, {"c": "blue", "p": "B", "q": "C"}]}'
    assert cost(text, ends=question(text).choices[0]) == 2
