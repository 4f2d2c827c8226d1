"""Where a table begins and ends, and texts that hold more than one."""

import pytest

import astarlab as al
from astarlab.formats.registry import read
from astarlab.worlds.world import Ability
from support.reading import question

AB, BC = ("A", "B", 3), ("B", "C", 4)
ROADS = "| From | To | km |\n|---|---|---|\n| A | B | 3 |\n| B | C | 4 |\n"


def edges(text, **options):
    return [edge[:3] for edge in al.loads(text, **options).world.edges]


@pytest.mark.parametrize(
    "text",
    [
        "| From | To | km |\n| A | B | 3 |\n| B | C | 4 |\n",
        "Edge,km\nA → B,3\nB → C,4\n",
        "- A – B: 3 km\n- B – C: 4 km\n",
        "1. A B 3\n2. B C 4\n",
        "A-B 3, B-C 4\n",
        "id,road,km\n1,A-B,3\n2,B-C,4\n",
        "Node;Neighbours;Distances\nA;B;3\nB;C;4\nC;;\n",
        "Roads\nA: B 3\nB: C 4\n",
        "A to B 3\nB to C 4\n",
        "A B 3 red\nB C 4 blue\n",
        "2\nA,B,3,scenic\nB,C,4\n",
        "FromID,ToID,Cost,Lanes\nA,B,3,1\nB,C,4,2\n",
        "from,to,km\nA,B,3\nB,C,4\nA,C,inf\n",
        "VERTICES\nA;1;8\nB;2;9\nC;7;7\nEDGES\nA;B;3\nB;C;4\n",
    ],
)
def test_lists_of_edges(text):
    assert edges(text) == [AB, BC]


@pytest.mark.parametrize("row", ["H C", "Start End", "F1 F2", "X Y"])
def test_an_edge_whose_names_could_head_a_table_is_an_edge(row):
    first, second = row.split()
    pairs = [("7", first), (first, second), (second, "8")]
    assert edges("3\n" + "\n".join(map(" ".join, pairs))) == [(*pair, 1) for pair in pairs]


def test_a_first_row_that_is_joined_to_nothing_may_be_a_header():
    text = "alku,loppu\nA,B\nB,C\n"
    assert question(text).option == "header"
    assert (len(edges(text, header=True)), len(edges(text, header=False))) == (2, 3)
    assert edges("3 2\nA B\nB C\n") == [("A", "B", 1), ("B", "C", 1)]


@pytest.mark.parametrize("total", ["Total,7", "Sum,7", "Average,3.5"])
def test_a_last_row_of_totals_is_no_node(total):
    scene = read([("roads", b"A,B,7"), ("h", f"node,h\nA,7\nB,0\n{total}".encode())])
    assert (list(scene.world.nodes), scene.reading.unused) == (["A", "B"], ("line 4 of h",))


def test_a_city_on_no_road_is_named():
    scene = read([("roads", b"Arad,Iasi,7"), ("h", b"Arad,7\nLasi,0")])
    assert "1 node on no road, such as Lasi" in scene.notes


@pytest.mark.parametrize(
    "text", ["start: C\ngoal: A\nA B 3\nB C 4", "A,B,3\nB,C,4\nStart,C\nEnd,A"]
)
def test_two_lines_may_name_the_start_and_the_goal(text):
    assert (al.loads(text).start, al.loads(text).goal, edges(text)) == ("C", "A", [AB, BC])


def test_h_under_the_edges_is_used_and_pairs_to_solve_are_not():
    scene = al.loads("3 2\nA B 3\nB C 4\nA 6\nB 4\nC 0\n3\nA C\nB A\nC A\n")
    assert (scene.world.table, scene.reading.unused) == (
        {"A": 6, "B": 4, "C": 0},
        ("lines 8 to 10",),
    )


@pytest.mark.parametrize(
    "text",
    [
        "A B 3\nB C 4\n\nh(A) = 6\nh(B) = 4\nh(C) = 0\n",
        "A B 3\rB C 4\r\rh(A) = 6\rH(B) = 4\rh(C) = 0\r",
        "A-B 3\nB-C: 4\nh(A) = 6\nh(B) = 4\nh(C) = 0\n",
        "h(A) = 6\nh(B) = 4\nh(C) = 0\n\nA: B 3\nB: C 4\n",
        "A B 3\nh(A) = 6\nh(B) = 4\nh(C) = 0\nB C 4\n",
        "start: A\ngoal: C\nA B 3\nB C 4\nh(A) = 6\nh(B) = 4\nh(C) = 0\n",
        "A B 3\nB C 4\nh A 6\nh B 4\nh C 0\n",
        "Edges:\n- A -> B (3)\n- B -> C (4)\n\nHeuristics:\n- h(A) = 6\n- h(B) = 4\n- h(C) = 0\n",
        "3 2\nA 6\nB 4\nC 0\nA B 3\nB C 4\nA C\n",
        "A 6 B 3\nB 4 C 4\nC 0\n",
        "{'A': {'B': 3, 'h': 6}, 'B': {'C': 4, 'h': 4}, 'C': {'h': 0}}",
        "g = DiGraph()\ng.add_edge('A', 'B', 3)\ng.add_edge('B', 'C', 4)\n"
        "g.add_heuristic('A', 6)\ng.add_heuristic('B', 4)\ng.add_heuristic('C', 0)",
    ],
)
def test_h_among_the_edges_is_no_edge(text):
    assert (edges(text), al.loads(text).world.table) == ([AB, BC], {"A": 6, "B": 4, "C": 0})


@pytest.mark.parametrize("text", ["- A B 3\r- B C 4\r", "('A', 'B', 3)\r('B', 'C', 4)\r"])
def test_a_line_may_end_with_a_lone_carriage_return(text):
    assert edges(text) == [AB, BC]


def test_a_file_of_h_lines_under_a_title_goes_with_a_file_of_edges():
    files = [("e", b"A B 3\nB C 4"), ("h", b"Heuristics:\nh(A) = 6\nh(B) = 4\nh(C) = 0")]
    assert al.formats.read(files).world.table == {"A": 6, "B": 4, "C": 0}


def test_a_name_may_begin_like_an_item_of_a_list():
    assert edges("1. Floor,2. Floor,3\n2. Floor,Roof,4")[1] == ("2. Floor", "Roof", 4)


def test_numbered_nodes_among_named_ones_start_no_table_of_cities():
    assert len(edges("from,to,km\nDepot,Hub,1\nHub,Bay,2\nHub,1,2\nDepot,2,3\nBay,1,4")) == 5


def test_a_node_may_be_called_h():
    assert len(edges("f g 3\nh f 6\nh g 4\ng i 0")) == 4
    assert len(edges("search,heuristic,3\nsearch,graph,1\ngraph,tree,2")) == 3


@pytest.mark.parametrize(
    "text",
    [
        "edges = [('A', 'B', 3), ('B', 'C', 4)]  # directed",
        "A B 3\nB C 4\nAll roads are one-way.",
        f"This graph is directed.\n\n{ROADS}",
        '{"dirigido": true, "aristas": [["A", "B", 3], ["B", "C", 4]]}',
        '{"edges": [{"from": "A", "to": "B", "arrows": "to"}]}',
        "# An undirected graph\ngraph = {'A': {'B': 3}, 'B': {'C': 4}}",
    ],
)
def test_words_about_direction_anywhere_in_the_file_are_a_question(text):
    assert question(text).option == "directed"


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("14 0 1\n18 0 2\n11 1 2\n14 1 3\n11 0 3\n11 2 3\n", "2,3"),
        ("edges = [(14, 0, 1), (18, 0, 2), (11, 1, 2), (17, 1, 3)]", "2,3"),
        ("graph = {0: [(14, 1), (18, 2)], 1: [(11, 2), (17, 3)], 2: [], 3: []}", "1,3"),
    ],
)
def test_a_cost_that_may_come_before_an_end_is_a_question(text, ends):
    assert ends in question(text).choices
    assert edges(text, ends=ends)[0] == ("0", "1", 14)


def test_an_answer_about_positions_leaves_the_table_of_h_alone():
    files = [("roads", b"A B 3"), ("places", b"A 0 0\nB 3 0"), ("h", b"A 2\nB 0\nB 0")]
    graph = read(files, columns="x=2,y=3").world
    assert (graph.positions["B"], graph.table) == ((3, 0), {"A": 2, "B": 0})


def test_cities_are_known_by_the_column_that_the_roads_use():
    airports = b"City,Code,lat,lon\nLondon,LHR,51.5,-0.5\nLondon,LGW,51.2,-0.2"
    assert read([("roads", b"LHR,LGW,40"), ("airports", airports)]).world.has(Ability.POSITIONS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,time\nA,B,2h\nB,C,45", "line 3: only some costs are in 'h'"),
        ("from,to,length,unit\nA,B,500,m\nB,C,2,km", "several units"),
        ("Red: Park, Hill\nBlue: Park, Bay", "not a layout that astarlab knows"),
        ("A -> B -> C\nA -> D -> C\n", "a list of chains"),
        ("road(a, b, 3).\nroad(b, c, 4).\n", "a Prolog program"),
        ("graph TD\nA --> B\n", "a Mermaid diagram"),
        ("line,rush,km\nRed,1,10\nRed,0,10\nBlue,1,7", "may not be edges"),
    ],
)
def test_what_would_be_another_map_is_not_read(text, message):
    with pytest.raises(al.AstarlabError, match=message):
        al.loads(text)


def test_two_lists_in_one_text_are_a_question():
    text = "3 3\n1 2 5\n2 3 6\n3 1 7\n3 2\n1 2 8\n2 3 9\n"
    first, second = (edges(text, part=choice) for choice in question(text).choices)
    assert ([cost for *_, cost in first], [cost for *_, cost in second]) == ([5, 6, 7], [8, 9])


def test_a_documents_other_tables_are_a_question():
    assert al.loads(f"Some roads:\n\n{ROADS}").reading.unused == ("the text outside the tables",)
    text = f"{ROADS}\n## Results\n\n| Search | Seconds |\n|--|--|\n| DFS | 2 |\n| BFS | 3 |\n"
    assert question(text).choices == ("table 1",)  # the other is no map
    assert edges(text, part="table 1") == [AB, BC]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 5 3 7\n2 1 5 3 1\n3 1 7 2 1\n",
        "1 2 3 4\n2 1 3 4\n3 1 2 4\n4 1 2 3\n",
        "1 2 5 90\n2 3 4 50\n1 3 12 70\n3 4 1 20\n2 4 9 20\n",
        "4 5\n1 2 5 90\n2 3 4 50\n1 3 12 70\n3 4 1 20\n2 4 9 20\n",
        "5 7\n7 2\n2 5\n",
    ],
)
def test_bare_numbers_that_make_a_grid_and_a_graph_are_a_question(text):
    assert (question(text).option, question(text).choices) == ("read_as", ("roads", "matrix"))


def test_every_second_number_may_be_a_cost_or_a_neighbour():
    text = "1: 2 3 4 5\n2: 3 4\n3:\n4: 5 1\n5:\n"
    as_costs, as_nodes = question(text).choices
    assert edges(text, cost=as_costs)[:2] == [("1", "2", 3), ("1", "4", 5)]
    assert edges(text, cost=as_nodes, directed=True)[:2] == [("1", "2", 1), ("1", "3", 1)]


def test_a_line_may_count_its_neighbours():
    assert edges("3\nA 2 B 3 C 9\nB 1 C 4\nC 0\n") == [AB, ("A", "C", 9), BC]


def test_a_matrix_above_blank_rows_and_a_remark():
    text = ",A,B,C\nA,0,3,0\nB,3,0,4\nC,0,4,0\nSource: an atlas,,,\n" + ",,,\n" * 500
    assert (edges(text), al.loads(text).reading.unused) == ([AB, BC], ("line 5",))


def test_a_table_of_distances_may_have_more_rows_than_columns():
    text = "km,A,B\nA,0,3\nB,3,0\nC,9,4\nD,20,30\nE,40,50\n"
    assert question(text).option == "directed"
    assert al.solve(al.loads(text, directed=False).world, "A", "C").cost == 7


def test_zero_beside_infinity_may_be_a_cost_or_no_edge():
    text = ",A,B,C\nA,0,3,0\nB,3,0,inf\nC,0,inf,0\n"
    answers = [edges(text, legend=choice) for choice in question(text).choices]
    assert answers == [[AB], [AB, ("A", "C", 0)]]


def test_a_bad_cost_among_neighbours_is_named():
    with pytest.raises(al.AstarlabError, match="line 2: 'far' in column 'cost' is not a number"):
        al.loads("A,B,3,C,9\nB,C,far\nC,A,9,B,4")


def test_what_only_looks_like_a_matrix_with_names_or_a_road_list():
    assert edges("a,b,km,min\nA,B,3,40\nB,C,4,50\nC,D,5,60", cost="km")[:2] == [AB, BC]
    assert al.loads(",V1,V2,V3,V4\n1,5,1,1,1\n2,1,1,7,1\n").world.width == 4


def test_an_empty_column_of_costs_is_a_question():
    assert question("Source,Target,Weight\nA,B\nB,C").choices == ("none",)


def test_yes_and_no_under_no_name_are_a_question():
    assert question("A,B,3,true\nB,C,4,false").choices[:2] == ("direction=4", "closed=4")
