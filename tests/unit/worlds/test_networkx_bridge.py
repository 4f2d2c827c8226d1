import sys

import networkx as nx
import pytest
from hypothesis import given

import astarlab as al
from support.oracle import assert_shortest, graph_network
from support.strategies import NODES, edge_lists, repeatable


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_each_kind_of_graph_comes_and_goes(kind):
    network = kind()
    network.add_weighted_edges_from([(0, (1, 1), 5), (0, (1, 1), 2.5), ((1, 1), "c", 1)])
    network.add_node("alone", pos=(3, 4))
    graph = al.Graph.from_networkx(network)
    assert al.distances_from(graph, "c") == nx.single_source_dijkstra_path_length(network, "c")
    assert graph.positions == {"alone": (3, 4)}
    back = graph.to_networkx()
    assert type(back) is kind
    assert list(back.edges(data=True)) == list(network.edges(data=True))
    assert back.nodes["alone"]["pos"] == (3, 4)


@repeatable
@given(edge_lists)
def test_mixed_directions_keep_their_routes(edges):
    graph = al.Graph.from_edges([], positions=dict.fromkeys(NODES, (0, 0)))
    for *ends, directed in edges:
        graph.add_edge(*ends, directed=directed)
    back = al.Graph.from_networkx(graph.to_networkx("km"))
    assert_shortest(al.solve(back, "A", "B"), graph_network(NODES, edges), "A", "B")


def test_an_osmnx_graph():
    network = nx.MultiDiGraph(crs="EPSG:4326")
    network.add_nodes_from([(1, {"x": 7.42, "y": 43.73}), (2, {"x": 7.43, "y": 43.74})])
    street = {"osmid": 9, "name": ["Quai", "Rue"], "highway": "primary", "maxspeed": "30 mph"}
    network.add_edge(1, 2, length=1400.5, travel_time=104, **street)
    with pytest.raises(al.AmbiguousError, match="weight='length' or weight='travel_time'"):
        al.Graph.from_networkx(network)
    graph = al.Graph.from_networkx(network, weight="travel_time")
    assert graph.edges == (
        (1, 2, 104, True, ("Quai", "primary", pytest.approx(48.28, abs=0.01), ())),
    )
    assert (graph.unit, graph.nearest(lat=43.75, lon=7.44)) == ("s", 2)
    assert al.Graph.from_networkx(graph.to_networkx()) == graph


def test_a_missing_cost_is_1_only_by_the_name_weight():
    network = nx.Graph([(1, 2, {"weight": 3, "km": 4}), (2, 3, {})])
    assert [edge.cost for edge in al.Graph.from_networkx(network, "weight").edges] == [3, 1]
    with pytest.raises(al.AstarlabError, match="from 2 to 3 has no 'km'"):
        al.Graph.from_networkx(network, "km")


def test_an_edge_whose_weight_is_none_is_left_out_as_in_networkx():
    network = nx.Graph([(1, 2, {"weight": None}), (1, 3, {"weight": 4}), (3, 2, {"weight": 5})])
    lengths = nx.single_source_dijkstra_path_length(network, 1)
    assert al.distances_from(al.Graph.from_networkx(network), 1) == lengths == {1: 0, 3: 4, 2: 9}


def test_without_networkx(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(al.AstarlabError, match="pip install networkx"):
        al.Graph().to_networkx()


def test_solve_says_how_to_convert_a_graph_of_networkx():
    with pytest.raises(al.AstarlabError, match="from_networkx"):
        al.solve(nx.path_graph(2), 0, 1)
