"""Each figure on the screen is that of the whole search, and of the right way to a node."""

import pytest

import astarlab as al
from support.app_driver import Driver

DIAMOND = [("S", "B", 1), ("S", "A", 1), ("A", "C", 1), ("B", "C", 1), ("C", "G", 1)]
SCRIPT = 'graph = {"A": [("B", 3), ("C", 9)], "B": [("C", 4)], "C": []}\n'


def practising(**settings):
    app, graph = Driver("example=barred"), al.Graph.from_edges(DIAMOND, directed=True)
    app.open(al.dumps(al.Scene(graph, "S", "G", al.Settings(**settings))))
    app.do("practise")
    return app


def entries(app, node):
    replay, step = app.state.step.replay, app.state.step
    return [e for e in range(replay.entries[step.number]) if step.node(e) == node]


def test_a_cut_replay_shows_the_count_of_the_whole_search():
    app = Driver("example=eight")
    app.do("heuristic", "manhattan")
    app.do("rival-algorithm", "astar")
    app.do("rival-heuristic", "misplaced", answer=False)
    while not (app.state.answer and app.state.answer.replay):
        app.answer_one()
        app.settle(answer=False)
    assert "over 5,000 expanded" in app.text("caption-rival")
    app.settle()
    assert "1,481 expanded" in app.text("caption") and "31,777 expanded" in app.text(
        "caption-rival"
    )
    assert app.text("position") == "step 5,000 of the first 5,000"


def test_the_label_at_the_end_of_a_tree_search_is_that_of_the_path():
    app = Driver("example=romania")
    app.do("repeats", "tree")
    labels = [label.text for label in app.picture().labels]
    assert {"418+0=418", "0+366=366", "140+253=393"} <= set(labels) and "450+0=450" not in labels
    app.page.pointer.move(*app.spot("Bucharest"))
    assert "g 418, h 0, f 418" in app.text("tooltip")


def test_a_pick_is_one_way_to_a_node():
    app = Driver("example=romania")
    app.do("course", "cs188")
    app.do("practise")
    app.pick("Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti")
    dear, cheap = entries(app, "Bucharest")
    app.do("jump", dear)
    assert app.text("status").startswith("Not this way to Bucharest: its f is 450 + 0 = 450")
    app.do("jump", cheap)
    assert app.text("practice-rule") == "Done, with 1 wrong pick and 0 hints."


def test_a_box_that_is_struck_out_is_a_wrong_pick():
    app = Driver("example=romania")
    app.do("practise")
    app.pick("Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti")
    app.do("jump", entries(app, "Bucharest")[0])
    assert "it is struck out" in app.text("status")


def test_of_two_tied_ways_to_a_node_the_search_goes_on_from_the_one_that_was_picked():
    app = practising(repeats="tree")
    app.pick("S", "B", "A")
    app.do("jump", entries(app, "C")[1])
    for shown in (app, app.reloaded(), app.by_link()):
        assert shown.state.step.path == ["S", "A", "C"]


def test_a_chosen_rule_for_ties_holds_without_a_course():
    app = practising(ties="name")
    app.pick("S", "B")
    assert "both have f = 1. In a tie, take the one with the first name" in app.text("status")


def test_where_arrival_decides_a_tie_the_rows_show_it():
    app = practising(course="cs188")
    app.pick("S")
    assert app.text("practice-rows").startswith("B") and not app.view()["practice-order"]["hidden"]


def test_dijkstra_speaks_of_g():
    app = Driver("example=romania")
    app.do("algorithm", "dijkstra")
    app.do("practise")
    app.pick("Arad", "Sibiu")
    assert app.text("status").startswith("Not Sibiu: its g is 140, and another node's is 75.")
    assert "f =" not in app.text("practice-conventions")


@pytest.mark.parametrize(("command", "km"), [("rival-algorithm", 1119), ("pin", 607)])
def test_the_second_map_follows_a_course_unless_it_is_pinned(command, km):
    app = Driver("example=romania")
    app.do("algorithm", "dfs" if command == "pin" else "astar")
    app.do(command, "dfs")
    app.do("course", "cs188")
    for shown in (app, app.reloaded(), app.by_link()):
        assert f"{km} km" in shown.text("caption-rival")


def test_a_dict_with_its_h_opens_from_a_start_that_leads_to_the_goal():
    app = Driver()
    app.open(SCRIPT + 'heuristic = {"A": 6, "B": 4, "C": 0}')
    assert "A 0 → B 3 → C 7" in app.text("status")
    assert app.view()["heuristic"]["value"] == "table"


def test_of_two_dicts_of_h_either_can_be_chosen():
    text = SCRIPT + 'h1 = {"A": 6, "B": 4, "C": 0}\nh2 = {"A": 1, "B": 1, "C": 0}'
    assert (al.loads(text).world.table, al.loads(text, part="h1").world.table["A"]) == ({}, 6)
    app = Driver()
    app.open(text)
    assert app.text("reading-says") == "there are several tables of h in it"
    app.do("decide", "part=h2")
    assert app.state.step.numbers("A").h == 1


def test_a_small_graph_shows_the_h_in_use_at_nodes_that_are_not_reached():
    def estimates():
        return {label.text for label in app.picture().labels if label.role == "estimate"}

    app = Driver("example=romania")
    assert "h=234" in estimates()  # Neamt
    app.do("code", "def heuristic(node, goal): return len(node)")
    assert "h=5" in estimates() and "h=234" not in estimates()
    app.do("algorithm", "dijkstra")
    assert estimates() == set()


def test_a_goal_where_the_agent_does_not_fit_is_named():
    app = Driver()
    app.open("S.G#.\n.....\n...G.\n.....")
    app.do("agent", 2)
    assert "the agent does not fit at the goal (2,0)" in app.text("status")


def test_one_dear_cell_does_not_make_the_range_coarse():
    app = Driver()
    app.open(al.dumps(al.Scene(al.Grid.from_matrix([[1] * 9 + [999]]), (0, 0))))
    assert app.view()["range"]["step"] == "1"


def test_a_long_solution_can_be_read_whole():
    app = Driver()
    app.do("whole-path")
    assert app.view()["path-rows"]["html"].count("<li>") == 340


def test_the_starter_problem_can_be_compared_though_its_numbers_grow_huge():
    app = Driver()
    app.do("blank", "problem")
    app.do("tab", "compare")
    assert app.text("compare-waiting") == "" and "Depth-first" in app.text("compare-rows")


@pytest.mark.parametrize(("size", "side"), [((930, 490), "beside"), ((600, 1100), "above")])
def test_both_splits_along_the_side_that_makes_the_pictures_larger(size, side):
    app = Driver("example=romania&view=both", size=size)
    assert app.view()["stage"]["data-split"] == side
