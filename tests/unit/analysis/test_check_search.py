"""The checker passes right searches, names planted mistakes, and does not guess."""

import sys
from itertools import pairwise

import networkx as nx
import pytest

import astarlab as al
from support.searches import (
    CHEAPER,
    CLASSES,
    HEAP,
    IDA,
    LISTS,
    PLANTED,
    RIGHT,
    changed,
    function_in,
)

BEGIN = "def search(start, is_goal, successors, heuristic):\n"


def check(code, **options):
    return al.check_search(function_in(code), **options)


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_search_passes(style, capsys):
    found = check(RIGHT[style])
    assert found and found.passed, found
    assert (found.mistake, found.scene) == (None, None)
    assert found.cases > 500
    assert ("not A* yet" in found.advice) == ("heuristic(" not in RIGHT[style] or "slow" in style)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("mistake", "style"), [(name, at) for name in PLANTED for at in range(len(PLANTED[name]))]
)
def test_a_planted_mistake_is_named_on_a_small_fair_map(mistake, style):
    found = check(PLANTED[mistake][style])
    assert not found
    assert found.mistake == mistake, found
    scene = al.loads(al.dumps(found.scene))
    assert len(scene.world.nodes) <= 5
    audit = al.audit(scene.world, scene.goal, "table")
    assert audit.admissible
    assert audit.consistent == (mistake != "no-reopening")


def test_the_message_gives_both_paths_and_the_cause():
    assert check(PLANTED["early-goal-test"][0]).message == (
        "Yours returns S→G, cost 10; S→A→G costs 2. It seems to stop when the goal is generated."
    )


@pytest.mark.parametrize("code", PLANTED["no-reopening"])
def test_a_closed_set_is_right_for_a_consistent_h(code):
    assert check(code, consistent_only=True).passed


@pytest.mark.parametrize(
    "code",
    [
        changed(HEAP, "new + heuristic(child)", "new + 3 * heuristic(child)"),
        changed(HEAP, "new + heuristic(child)", "-new"),
        changed(HEAP, "heapq.heappop(frontier)", "frontier.pop()"),
        changed(HEAP, "heapq.heappush(frontier, ", "frontier.append("),
        changed(LISTS, "    waiting.sort", "    waiting = waiting[-4:]; waiting.sort"),
    ],
    ids=["weight", "longest first", "stack", "no heap", "beam"],
)
def test_a_mistake_that_it_does_not_know_is_caught_and_shrunk_but_not_named(code):
    found = check(code)
    assert (found.passed, found.mistake) == (False, None), found
    assert "seems" not in found.message
    scene, network = found.scene, found.scene.world.to_networkx()
    assert len(network) <= 7
    world = scene.world
    path = function_in(code)(
        scene.start, scene.goals.__contains__, world.successors, world.table.get
    )
    distances = nx.single_source_dijkstra_path_length(network, scene.start)
    least = min(distances[goal] for goal in scene.goals if goal in distances)
    assert not path or sum(network[a][b]["weight"] for a, b in pairwise(path)) > least


def test_of_two_mistakes_it_names_one_that_is_there_and_then_the_other():
    closed = CHEAPER, f"child not in closed and ({CHEAPER})"
    for name in ("early-goal-test", "h-added-into-g", "steps-for-costs", "parents-h"):
        both = changed(PLANTED[name][0], *closed)
        assert check(both).mistake == name
    assert check(changed(HEAP, *closed)).mistake == "no-reopening"


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("    while True: pass", {2}),
        ("    while True:\n        is_goal(start)", {2, 3}),
        ("    while 1:\n        try:\n            x = [\n1]\n        except: pass", range(2, 7)),
        ("    while 1:\n        try: successors(start)\n        except: pass", {3}),
        ("    return search(start, is_goal, successors, heuristic)", {1, 2}),
        ("    import queue\n    queue.PriorityQueue().get()", {3}),
    ],
)
def test_it_ends_a_search_that_never_would(body, lines):
    tracer = sys.gettrace()
    found = check(BEGIN + body)
    assert (found.passed, found.mistake) == (False, None)
    assert found.line in lines
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("1 / 0", "ZeroDivisionError on line 3"),
        ("raise SystemExit(0)", "SystemExit on line 3"),
        ("input()", "EOFError on line 3"),
        ("import heapq; heapq.heappush([(1, {})], (1, {1: 2}))", "Put a counter there"),
    ],
)
def test_an_exception_comes_with_its_line_and_what_was_printed(body, says):
    found = check(f"{BEGIN}    print('at', start)\n    {body}")
    assert (found.mistake, found.line, found.output) == ("exception", 3, "at S\n")
    assert says in str(found)


def test_what_is_no_search_is_refused():
    with pytest.raises(al.AstarlabError, match="needs a function"):
        al.check_search("search.py")
    assert "Define it as search(start," in al.check_search(lambda start: None).advice


def test_a_search_that_works_only_on_letters_fails():
    assert not check(changed(LISTS, "path + [there]", "path + list(there)"))


@pytest.mark.parametrize("code", [HEAP, LISTS, CLASSES, IDA])
def test_its_trace_follows_its_calls_of_successors(code):
    grid, calls = al.Grid.from_text("S.3.\n.#2.\n...G"), []

    def search(start, is_goal, successors, heuristic):
        def noted(state):
            calls.append(state)
            return successors(state)

        return function_in(code)(start, is_goal, noted, heuristic)

    result = al.run_search(search, grid, (0, 0), (3, 2))
    assert result.cost == 5
    assert [event.node for event in result.trace if event.kind == "expanded"] == [*calls, (3, 2)]
    assert result.expanded == len(calls) + 1


def test_run_search_does_not_believe_the_path():
    with pytest.raises(al.AstarlabError, match="begins at \\(1,0\\)"):
        al.run_search(
            lambda start, _, successors, h: [start, successors(start)[0][0]][::-1],
            al.Grid.from_text("S.G"),
            (0, 0),
            (2, 0),
        )
