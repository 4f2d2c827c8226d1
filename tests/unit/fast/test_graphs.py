"""The tuned graph kernel and the contraction hierarchy, against networkx."""

import json
import math
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, pairwise, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import astarlab as al
from astarlab.fast.graph import arcs as graph_arcs
from astarlab.fast.graph import contraction as graph_contraction
from astarlab.fast.graph import index as graph_index
from support.data import MOVINGAI
from support.interrupt import interrupted
from support.oracle import assert_shortest, graph_network
from support.strategies import NODES, edge_lists, places, repeatable

ROME = MOVINGAI.parent / "dimacs" / "rome99.gr"


def auto(graph):
    return partial(al.solve, graph)


each_kernel = pytest.mark.parametrize("kernel", [auto, graph_index.build])


def graph_of(nodes, edges, positions=None, **options):
    graph = al.Graph(**options)
    for node in nodes:
        graph.add_node(node, positions[node] if positions else None)
    for source, target, cost, directed in edges:
        graph.add_edge(source, target, cost, directed=directed)
    return graph


def check(solvers, nodes, edges, queries):
    network = graph_network(nodes, edges)
    for solve, (start, goal) in product(solvers, queries):
        result = solve(start, goal)
        assert_shortest(result, network, start, goal)
        assert len(set(result.path)) == len(result.path)
        assert result.costs[-1:] == [result.cost] * result.found


def seeded_queries(nodes, count=15):
    chance = random.Random(2)
    return [tuple(chance.sample(list(nodes), 2)) for _ in range(count)]


def priced(network, costs, one_way=0.3):
    chance = random.Random(1)
    return [
        (*chance.sample(ends, 2), chance.choice(costs), chance.random() < one_way)
        for ends in network.edges
    ]


def mean_expanded(solve, queries):
    return sum(solve(*query).expanded for query in queries) / len(queries)


@repeatable
@given(edge_lists, st.sampled_from([0, 1, 2, 4, 400]), st.sampled_from(NODES))
def test_small_graphs_with_a_core_of_any_size(edges, max_pairs, start):
    graph = graph_of(NODES, edges)
    solvers = [auto(graph)]
    solvers += [graph_index.Hierarchy(graph, max_pairs, table) for table in (0, 3, 99)]
    check(solvers, NODES, edges, list(product(start, NODES)))


@repeatable
@given(edge_lists, st.lists(places, min_size=7, max_size=7), st.booleans(), st.sampled_from(NODES))
def test_positions_never_mislead(edges, points, geographic, start):
    at = dict(zip(NODES, points, strict=True))
    # Costs near the distances, or A* would not be chosen.
    edges = [(a, b, math.dist(at[a], at[b]) * (1 + c % 1) + c % 3, one) for a, b, c, one in edges]
    graph = graph_of(NODES, edges, at, geographic=geographic)
    check([auto(graph)], NODES, edges, list(product(start, NODES)))


SHAPES = {
    "lattice": lambda: nx.grid_2d_graph(18, 18),
    "random": lambda: nx.gnm_random_graph(200, 900, seed=1),
    "scattered": lambda: nx.gnm_random_graph(300, 380, seed=1),
    "dense": lambda: nx.complete_graph(35),
    "hubs": lambda: nx.barabasi_albert_graph(300, 2, seed=1),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("costs", [[1], [0, 0, 1, 2], [0.1, 0.2, 0.3, 0.7], range(1, 99)], ids=str)
def test_larger_graphs(shape, costs):
    network = SHAPES[shape]()
    edges = priced(network, costs)
    graph = graph_of(network, edges)
    check([auto(graph), graph_index.build(graph)], network, edges, seeded_queries(network))


@each_kernel
def test_a_path_far_longer_than_the_recursion_limit(kernel):
    last = 3 * sys.getrecursionlimit()
    result = kernel(al.Graph.from_edges((n, n + 1, 2) for n in range(last)))(last, 0)
    assert result.path == list(range(last, -1, -1))
    assert result.costs == list(range(0, 2 * last + 1, 2))
    assert {type(cost) for cost in [result.cost, *result.costs]} == {int}


@each_kernel
def test_nodes_that_cannot_be_ordered(kernel):
    start, *middles, goal = object(), 1, "one", (1,), frozenset(), 2j
    edges = [(end, middle, 1) for end in (start, goal) for middle in middles]
    result = kernel(al.Graph.from_edges(edges))(start, goal)
    assert (result.path[::2], result.cost) == ([start, goal], 2)


@each_kernel
def test_huge_whole_costs_beside_a_free_cycle(kernel):
    edges = [(0, 1, 2**53 + 1), (1, 2, 0.0), (1, 3, 2**53 + 1), (3, 4, 0.0), (3, 5, 2**53 + 1)]
    assert kernel(al.Graph.from_edges(edges))(0, 5).path == [0, 1, 3, 5]


def test_free_cycles_are_cut_out_of_a_path():
    result = graph_arcs.solved(
        *graph_arcs.without_cycles(list("ABCBDEDF"), [1, 0, 0, 2, 0, 0, 4]), expanded=1
    )
    assert (result.path, result.costs) == (list("ABDF"), [0, 1, 3, 7])


@each_kernel
def test_edits_reach_new_searches_but_not_old_results(kernel):
    graph = al.Graph.from_edges([("A", "B", 3), ("B", "C", 4)])
    before = kernel(graph)("A", "C")
    graph.replace_edge(0, al.Edge("A", "B", 1, False))
    assert kernel(graph)("A", "C").costs == [0, 1, 5]
    assert before.costs == [0, 3, 7]


@each_kernel
def test_an_interrupted_query_leaves_nothing_behind(kernel):
    network = nx.grid_2d_graph(8, 8)
    edges = priced(network, range(1, 9), one_way=0)
    solve = kernel(graph_of(network, edges))

    solve((0, 0), (7, 7))
    for calls in range(5, 60, 6):
        with interrupted(calls):
            solve((0, 7), (7, 0))
    check([solve], network, edges, seeded_queries(network))


@each_kernel
def test_threads_can_share_a_solver(kernel):
    network = nx.grid_2d_graph(20, 20)
    solve = kernel(graph_of(network, priced(network, range(1, 9))))
    queries = seeded_queries(network, 300)
    alone = [solve(*query) for query in queries]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda query: solve(*query), queries)) == alone


@pytest.mark.parametrize("geographic", [False, True])
def test_true_positions_narrow_the_search_and_schematic_ones_are_ignored(geographic):
    network = nx.grid_2d_graph(30, 30)
    edges = priced(network, [1], one_way=0)
    at = {(x, y): (x / 100, y / 100) for x, y in network}
    graph, query = graph_of(network, edges, at, geographic=geographic), ((0, 15), (29, 15))
    assert al.solve(graph, *query).expanded == 30
    graph.schematic = True
    assert al.solve(graph, *query) == al.solve(graph_of(network, edges), *query)


def test_one_cheap_edge_makes_positions_useless_so_both_ends_search():
    network = nx.grid_2d_graph(30, 30)
    edges = [*priced(network, [1], one_way=0), ((0, 0), (1, 1), 0.001, False)]
    graph, query = graph_of(network, edges, {cell: cell for cell in network}), ((9, 15), (21, 15))
    assert al.solve(graph, *query).expanded < 0.6 * al.solve(graph, *query, "astar").expanded


@pytest.mark.parametrize("shape", SHAPES)
def test_shortcuts_stay_in_proportion(shape):
    network = SHAPES[shape]()
    leaving, entering = graph_arcs.cheapest_arcs(graph_of(network, priced(network, range(1, 99))))
    arcs = sum(map(len, leaving))
    assert len(graph_contraction.Contraction(leaving, entering).bypassed) < 2.5 * arcs


def test_a_clique_is_left_as_the_core_and_its_tail_is_removed():
    edges = [*combinations(range(30), 2), *pairwise(range(29, 40))]
    contraction = graph_contraction.Contraction(
        *graph_arcs.cheapest_arcs(al.Graph.from_edges(edges)), max_pairs=400
    )
    assert sorted(contraction.order) == list(range(30, 40))


def test_a_gridded_city_is_not_searched_across_its_core():
    network = nx.grid_2d_graph(40, 40)
    edges = priced(network, range(100, 106), one_way=0.2)
    graph, queries = graph_of(network, edges), seeded_queries(network)
    solve = graph_index.build(graph)
    check([solve], network, edges, queries[:5])
    assert mean_expanded(solve, queries) < mean_expanded(auto(graph), queries) / 15


@pytest.mark.skipif(not ROME.exists(), reason="../shared/data/dimacs/rome99.gr is absent")
@pytest.mark.parametrize(("kernel", "most_expanded"), [(auto, 1000), (graph_index.build, 120)])
def test_rome(kernel, most_expanded):
    lines = [line.split() for line in ROME.read_text().splitlines() if line.startswith("a ")]
    solve = kernel(al.Graph.from_edges([tuple(map(int, line[1:])) for line in lines], True))
    pairs = json.loads(ROME.with_name("rome99.gr.answers.json").read_text())["pairs"]
    queries = [(pair["from"], pair["to"]) for pair in pairs]
    assert [solve(*query).cost for query in queries] == [pair["length"] for pair in pairs]
    assert mean_expanded(solve, queries) < most_expanded
