"""A replay shows, at every step, what a plain reading of the trace up to that step gives."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import astarlab as al
from astarlab.app.state.answer import Answer, Step
from astarlab.core.nodes import Numbering
from astarlab.drawing.picture import EXPANDED, FRONTIER, HEAT, HEAT_LEVELS, REOPENED
from astarlab.protocol.codec import decode, encode
from astarlab.protocol.messages import Outcome, Route
from astarlab.search.problem import Node
from astarlab.steps.replay import Replay
from support.strategies import repeatable


def snapshots(trace):
    """After each step: every node's last event, and the nodes that have been reopened."""
    last, reopened = {}, set()
    for event in trace:
        if event.kind == "expanded":
            yield dict(last), set(reopened)
        last[event.node] = event
        reopened |= {event.node} if event.kind == "reopened" else set()
    yield last, reopened


def replayed(seed, moves):
    scene = al.generate(seed=seed, width=14, height=12, walls=0.2, moves=moves)
    chance = random.Random(seed)
    # Estimates this erratic make the search reopen nodes.
    table = {(x, y): chance.randrange(12) for x in range(14) for y in range(12)}
    result = al.solve(scene.world, scene.start, scene.goal, "astar", table, trace=True)
    replay = Replay.record(result.trace, scene.world.numbering)
    replay = Replay.from_blobs([bytes(blob) for blob in replay.to_blobs()])
    return result, Answer(scene=scene, route=Route(result.path, result.costs), replay=replay)


@settings(repeatable, max_examples=12)
@given(st.integers(0, 1000), st.sampled_from((4, 8)))
def test_every_step_agrees_with_the_trace(seed, moves):
    result, answer = replayed(seed, moves)
    number = answer.scene.world.numbering.number
    order = [event.node for event in result.trace if event.kind == "expanded"]
    assert answer.replay.steps == result.expanded
    for step, (last, reopened) in enumerate(snapshots(result.trace)):
        current = Step(answer, step)
        waiting = {node for node, event in last.items() if event.kind != "expanded"}
        assert {current.node(entry) for entry in current.frontier} == waiting
        if step < len(order):
            assert current.node(current.next_entries(3)[0]) == order[step]
        states = bytearray(14 * 12)
        for node, event in last.items():
            states[number(node)] = (
                REOPENED if node in reopened else FRONTIER if node in waiting else EXPANDED
            )
            known = event.g, event.h, event.g + event.h, event.parent
            assert current.numbers(node) == (*known, node in waiting, node in reopened)
        assert current.states(None) == states


def tree_search_trace(seed, duplicates):
    """Random steps among five states, so that a state waits and is expanded many times."""
    chance, trace, waiting = random.Random(seed), al.Trace(), []
    trace.duplicates = duplicates

    def reach(state, parent):
        g = chance.randrange(50)
        waiting.append(Node(state, g, 0, parent))
        trace.reached(waiting[-1], g)

    for bound in range(1 + seed % 3):
        if seed % 3:
            trace.new_round(bound)
        reach(0, None)
        expanded = 0
        while waiting:
            trace.expanded(node := waiting.pop(chance.randrange(len(waiting))))
            expanded += 1
            if duplicates == "wait":
                waiting[:] = [other for other in waiting if other.state != node.state]
            for _ in range(chance.randint(1, 2) if expanded < 40 else 0):
                reach(chance.randrange(5), node)
    return trace


@pytest.mark.parametrize("duplicates", ["stay", "wait"])
@pytest.mark.parametrize("seed", range(6))
def test_a_state_can_wait_and_be_expanded_many_times(seed, duplicates):
    trace = tree_search_trace(seed, duplicates)
    replay = Replay.record(trace, Numbering(5, int, int))
    waiting, expanded, paths, step = {}, {}, {-1: []}, 0
    for kind, state, _, g, *_, entry, parent in [*trace.tree_rows(), ["expanded", *[None] * 8]]:
        if kind == "withdrawn":
            del waiting[entry]
        elif kind != "expanded":
            waiting[entry], paths[entry] = (state, g), [*paths[parent], state]
        else:
            assert [(replay.node[e], replay.g[e]) for e in replay.frontier(step)] == [
                *waiting.values()
            ]
            shown = expanded | dict(sorted(waiting.values(), reverse=True))  # the lowest g stays
            states, heat = (replay.states(step, replay.frontier(step), by) for by in (None, "g"))
            for node in range(5):
                found = replay.entry(node, step)
                is_current = step and node == replay.path(step)[-1]
                g = expanded[node] if is_current else shown.get(node)
                assert (None if found == -1 else replay.g[found]) == g
                assert heat[node] == (replay.heat("g", [found])[0] if node in shown else 0)
                if states[node] != REOPENED:
                    is_waiting = node in dict(waiting.values())
                    assert states[node] == (FRONTIER if is_waiting else EXPANDED * (node in shown))
            if entry is not None:
                step += 1
                assert replay.path(step) == paths[entry]
                expanded = {} if parent == -1 else expanded  # a new round forgets
                expanded[state] = waiting.pop(entry)[1]


def test_a_world_without_numbers_gets_its_states_numbered_as_they_are_met():
    world = al.StateSpace(lambda state: [])
    result = al.astar(
        (1, "x"), (6, "x"), lambda s: [((s[0] * n, "x"), 1) for n in (2, 3)], trace=True
    )
    sent = Outcome(Route(result.path, result.costs), replay=Replay.record(result.trace, None))
    text, blobs = encode(sent, world)
    outcome = decode(text, list(map(bytes, blobs)), [Outcome], world)
    assert outcome.route.path == result.path
    step = Step(Answer.from_reply(al.Scene(world), outcome), 1)
    assert step.path == [(1, "x")]
    assert [step.node(entry) for entry in step.frontier] == [(2, "x"), (3, "x")]
    assert step.numbers((3, "x")).parent == (1, "x") and step.numbers((5, "x")) is None


@pytest.mark.parametrize("measure", ["g", "h"])
def test_heat_follows_the_value_at_that_step(measure):
    result, answer = replayed(3, 4)
    assert answer.replay.reopenings
    number = answer.scene.world.numbering.number
    values = [getattr(event, measure) for event in result.trace]
    scale = (HEAT_LEVELS - 1) / (max(values) - min(values))
    for step, (last, _) in enumerate(snapshots(result.trace)):
        expected = bytearray(14 * 12)
        for node, event in last.items():
            expected[number(node)] = HEAT + int((getattr(event, measure) - min(values)) * scale)
        assert Step(answer, step).states(measure) == expected


def test_a_node_knows_every_step_that_expands_it():
    result, answer = replayed(3, 4)
    order = [event.node for event in result.trace if event.kind == "expanded"]
    for node in set(order):
        steps = [step for step, expanded in enumerate(order, 1) if expanded == node]
        assert answer.replay.expansions(answer.scene.world.numbering.number(node)) == steps
