"""Conventions in the page, and faults that a teacher or a student once met there."""

import math
import re
from dataclasses import replace
from itertools import product

import pytest

import astarlab as al
from astarlab.app.tabs.compare import rows_so_far
from astarlab.solver.conventions import REPEATS
from support.app_driver import Driver

DIAMOND = [("S", "A", 1), ("S", "B", 1), ("A", "G", 5), ("B", "G", 5)]
KNOT = [("S", "B", 1), ("S", "A", 1), ("A", "C", 1), ("B", "C", 3), ("A", "B", 1), ("C", "G", 5)]
FAR = "def heuristic(node, goal):\n    return 1000 if node == 'Sibiu' else 0"


def opened(edges, table=None, directed=True, **settings):
    app, graph = Driver("example=barred"), al.Graph.from_edges(edges, directed, table=table)
    chosen = al.Settings(heuristic="table" if table else None, **settings)
    app.open(al.dumps(al.Scene(graph, "S", "G", chosen)))
    return app


def sentences(app):
    for step in range(1, app.state.playback.steps + 1):
        app.do("seek", step)
        yield app.text("sentence")


def run_script(app):
    names = {"print": lambda *_: None}
    exec(app.download("python").text, names)
    return names["result"]


@pytest.mark.parametrize(
    "algorithm", ["astar", "greedy", "bfs", "dfs", "dls", "ids", "ida", "hill-climbing", "beam"]
)
def test_under_each_convention_the_page_foretells_each_step_and_practice_agrees(algorithm):
    app = opened(KNOT, {"A": 6, "B": 1, "C": 1}, directed=False, algorithm=algorithm)
    for repeats, (goal_test, ties) in product(
        REPEATS, [("", "name"), ("generated", "last-in"), ("", "path")]
    ):
        if repeats == "tree" and algorithm in ("dfs", "dls", "greedy", "hill-climbing", "beam"):
            continue  # these go round a cycle, for many steps
        for command, value in ("repeats", repeats), ("goal-test", goal_test), ("ties", ties):
            app.do(command, value)
        app.do("tab", "code")
        replay, order = app.state.answer.replay, []
        for step in range(replay.steps + 1):
            app.do("seek", step)
            view, now = app.view(), app.state.step
            assert view["code"]["listing"].count("aria-current") == 1
            if step < replay.steps:
                assert now.next_entries(1) == [replay.expands[step + 1]]
                order.append(now.node(replay.expands[step + 1]))
        assert run_script(app).expanded == replay.steps
        app.do("practise")
        app.pick(*order)
        assert app.text("practice-rule") == "Done, with 0 wrong picks and 0 hints."
        app.do("end-practice")


def test_a_course_is_one_choice_and_travels_in_a_link():
    app = Driver("example=barred")
    app.do("ties", "name")
    app.do("course", "cs188")
    app.do("algorithm", "dfs")
    app = app.by_link()
    assert (app.text("conventions-state"), app.view()["ties"]["value"]) == (": CS188", "")
    assert app.text("order").startswith("Auto: Up, down, right, left")
    assert "course='cs188'" in app.download("python").text
    assert "Dijkstra (uniform-cost)" in app.text("algorithm")


@pytest.mark.parametrize(
    ("lesson", "step", "says", "fix", "cost"),
    [
        ("closed-set", 4, "ignored a cheaper way to C (g 4 → 2)", "Reopen nodes", 7),
        ("early-goal", 2, "G passes the goal test at once", "Test the goal on expansion", 7),
    ],
)
def test_the_convention_at_fault_is_told_and_fixed(lesson, step, says, fix, cost):
    app = Driver(f"example={lesson}")
    assert says in list(sentences(app))[step - 1]
    assert app.text("fix") == fix
    app.do("fix")
    assert app.text("status").startswith(f"Shortest path: cost {cost}")


def test_rounds_and_a_cutoff_are_told():
    app = Driver("example=deepening")
    assert next(sentences(app)).endswith(
        "at the depth limit, so it gets no children; nothing is left in this round, so the search"
        " starts again with depth ≤ 1."
    )
    app.do("algorithm", "dls")
    app.do("depth", 2)
    assert app.text("status").startswith("Cut off at depth 2: the shortest path has cost 3")
    assert app.text("fix") == "Search to depth 3"


def test_a_chosen_setting_stays_chosen_while_it_does_not_apply():
    app = Driver("example=barred")
    for command, value in ("algorithm", "weighted"), ("weight", 3), ("ties", "name"):
        app.do(command, value)
    app.do("algorithm", "bfs")
    assert app.scene.settings == al.Settings("bfs", ties="name")  # as `solve` would take them
    app = app.reloaded()
    app.do("algorithm", "weighted")
    assert (app.view()["ties"]["value"], app.view()["weight"]["value"]) == ("name", "3")


def test_the_table_of_h_comes_back_with_its_goal():
    app = Driver("example=germany")
    app.state.tools.select(node="Würzburg")
    app.do("node-h", "170")
    for goal, heuristic in ("Stuttgart", ""), ("Ulm", "table"):
        app.do("goal", goal)
        assert app.view()["heuristic"]["value"] == heuristic
    assert app.state.step.numbers("Würzburg").h == 170


def test_decimals_tie_in_the_page_and_in_the_key():
    edges = [("S", "A", 1.1), ("S", "B", 1.2), ("A", "G", 2.5), ("B", "G", 2.4)]
    app = opened(edges, {"A": 2.2, "B": 2.1}, ties="name")
    said = list(sentences(app))
    assert said[1].startswith("Expanded A, which had the lowest f (1.1 + 2.2 = 3.3) and, of 2")
    assert not any("found a cheaper" in sentence for sentence in said)
    assert "<td>2*</td><td>A</td>" in app.download("key").data.decode()


def test_h_may_be_infinite_at_a_dead_end():
    app = opened([*DIAMOND, ("S", "D", 0)], {"A": 1})
    app.state.tools.select(node="D")
    app.do("node-h", "∞")
    app = app.reloaded()
    app.do("tab", "audit")
    assert app.scene.world.table["D"] == math.inf
    assert app.text("audit").startswith("AdmissibleConsistent")
    assert not any("Expanded D" in sentence for sentence in sentences(app))
    assert run_script(app).cost == 6


def test_progress_and_score_survive_a_reload_a_drag_and_leaving():
    app = Driver("example=romania")
    app.do("practise")
    app.pick("Arad", "Zerind", "Timisoara")
    app = app.reloaded()
    assert app.text("position") == "step 1"
    app.drag("Bucharest", "Craiova")
    app.pick("Sibiu")
    app.do("end-practice")
    assert (app.scene.goal, app.text("practice-start")) == ("Bucharest", "Continue")
    app.do("practise")
    app.pick("Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest")
    assert app.reloaded().text("practice-rule") == "Done, with 2 wrong picks and 0 hints."
    app.do("practise")
    assert (app.text("position"), app.reloaded().state.exercise.progress.misses) == ("step 0", 0)


def test_a_double_click_is_one_pick_and_a_tie_broken_by_the_student_is_told_truly():
    app = opened(DIAMOND)
    app.do("practise")
    app.pick("S", "S", "B", "B")
    app = app.reloaded()
    assert app.state.exercise.progress[:2] == ((("S", 0), ("B", 0)), 0)
    assert app.text("sentence").startswith("Expanded B, which had the lowest f (1 + 0 = 1), tied")


def test_a_courses_rule_for_ties_is_stated_and_holds():
    app = opened(DIAMOND, course="cs188")
    app.do("practise")
    app.pick("S", "B")
    assert "In a tie, take the longest wait" in app.text("practice-conventions")
    assert app.text("status").startswith("Not B: it and A both have f = 1. In a tie, take")


def test_an_exercise_with_python_waits_until_the_code_is_read_and_run():
    teacher = Driver("example=romania")
    teacher.do("code", FAR)
    teacher.do("practise")
    app = teacher.by_link()
    app.do("practise")
    assert (app.state.view.tab, app.state.exercise, app.scene.code.is_used) == (
        "python",
        None,
        False,
    )
    assert "press Run" in app.text("notice-text")
    app.do("run-code")
    app.pick("Arad", "Zerind")
    assert app.text("status").startswith("Right: Zerind")


def rows_of(app):
    app.do("tab", "compare")
    return {row.algorithm: row for row in rows_so_far(app.state.answer)}


def test_compare_equals_the_single_runs():
    app = Driver("example=romania")
    for command, value in (
        ("algorithm", "weighted"),
        ("weight", 2),
        ("algorithm", "dls"),
        ("depth", 2),
    ):
        app.do(command, value)
    for command, value in (
        ("course", "cs188"),
        ("ties", "name"),
        ("algorithm", "bfs"),
        ("code", FAR),
    ):
        app.do(command, value)
    for name, row in rows_of(app).items():
        app.do("show-row", name)
        beside = app.state.answer.rival
        app.do("algorithm", name)
        for answer in (beside, app.state.answer):
            counts = (
                answer.route.cost,
                answer.totals.expanded,
                answer.totals.generated,
                answer.cutoff,
            )
            assert counts == (row.cost, row.expanded, row.generated, row.cutoff)
        app.do("algorithm", "bfs")


def test_compare_lets_ida_star_finish_the_opening_maze():
    assert rows_of(Driver("example=maze81"))["ida"].cost == 339


def test_pin_and_swap_keep_the_python_and_the_weight():
    app = Driver("example=romania")
    app.do("code", FAR)
    app.do("pin")
    app.do("heuristic", "table")
    assert app.text("caption-rival").startswith("A*, my Python")
    assert app.state.answer.rival.route.cost > 418 == app.state.answer.route.cost
    assert not app.by_link().scene.code.runs
    app = Driver("example=romania")
    for command, value in (
        ("algorithm", "weighted"),
        ("weight", 1.01),
        ("show-row", "bfs"),
        ("swap", ""),
    ):
        app.do(command, value)
    assert rows_of(app)["weighted"].expanded == app.state.answer.rival.totals.expanded


def test_audit_says_which_heuristic_dominates():
    app = Driver("example=barred")
    app.do("tab", "audit")
    assert re.search("h dominates Octile.*h dominates Euclidean", app.text("audit"))
    app.do("pin")
    app.do("heuristic", "zero")
    assert "h is dominated by Manhattan" in app.text("audit")


def test_the_script_of_the_starter_heuristic_runs_on_a_graph_without_positions():
    app = opened(DIAMOND)
    app.do("run-code")
    result = run_script(app)
    assert (result.path, result.expanded) == (
        app.state.answer.route.path,
        app.state.answer.totals.expanded,
    )


def test_an_emptied_editor_stays_empty():
    app = opened(DIAMOND)
    app.do("tab", "python")
    app.do("code", "")
    assert app.view()["editor"]["code"][0] == app.reloaded().code == ""


def test_compare_and_audit_name_an_error_in_the_code():
    app = opened(DIAMOND)
    app.do("code", "def heuristic(node, goal):\n    return oops")
    for tab, element in ("compare", "compare-waiting"), ("audit", "verdict"):
        app.do("tab", tab)
        assert "NameError" in app.text(element)


def test_with_fewest_turns_the_last_sentence_names_the_goal_of_the_path():
    app, text = Driver("example=barred"), "S.#\n..G\n...\nG.."  # plain A* ends at (2,1)
    app.open(al.dumps(replace(al.loads(text), settings=al.Settings(fewest_turns=True))))
    assert app.text("sentence").startswith(
        "Expanded ({},{})".format(*app.state.answer.route.path[-1])
    )


def test_a_goal_where_the_agent_does_not_fit_leaves_the_others():
    app = Driver("example=barred")
    app.open("S.G#.\n.....\n...G.\n.....")
    app.do("agent", 2)
    assert app.text("status").startswith("Shortest path: 5 steps")


def test_a_beam_says_what_it_cuts_and_its_width_travels_in_a_link():
    app = opened([*DIAMOND, ("S", "D", 1)], {"A": 2, "B": 3, "D": 1}, algorithm="beam")
    assert next(sentences(app)).endswith("the level is complete, and the beam has no room for B.")
    app.do("beam-width", 1)
    app = app.by_link()
    assert app.text("status").startswith("Cut off by the width 1: the shortest path has cost 6")
    app.do("fix")
    assert app.text("status").startswith("Shortest path: cost 6")


def test_audit_gives_the_range_of_h_for_the_selected_node():
    app = opened(KNOT, {"S": 7, "B": 1, "C": 5, "A": 6})
    app.do("tab", "audit")
    assert "Select a node" in app.text("audit")
    app.state.tools.select(node="B")
    assert "h is admissible for 0 ≤ h(B) ≤ 8.h is consistent for 6 ≤ h(B) ≤ 8." in app.text("audit")


def test_another_exercise_has_the_same_size_and_settings_and_is_not_solved():
    app = Driver("example=barred")
    app.do("generate", "exercise")
    app.do("course", "cs188-exam")
    app.do("tab", "practice")
    for each in (app, app.by_link()):
        before = each.scene.world
        each.do("another-exercise")
        assert each.scene.world != before and len(each.scene.world) == 8
        assert (each.state.step.number, each.state.answer.steps) == (0, 6)
        assert each.state.exercise and each.scene.settings.course == "cs188-exam"


@pytest.mark.parametrize("example", ["romania", "eight", "food"])
def test_the_steps_are_exported_in_each_form(example):
    app = Driver(f"example={example}")
    steps = app.state.answer.steps
    assert app.download("exam-markdown").data.count(b"\n") == steps + 2
    assert f"Step {steps:,} of {steps:,}".encode() in app.download("player").data
    assert app.download("tikz").data.endswith(b"\\end{document}\n")
    assert len(list(app.download("gif").pictures)) == min(steps + 1, 60)


def test_slides_do_not_say_there_is_no_path_where_the_users_search_gave_up():
    app = Driver("example=romania")
    app.do("code-mode", "search")
    app.do("run-code")  # the starter looks only one step ahead
    assert b"Your search gave no path." in app.download("player").data
