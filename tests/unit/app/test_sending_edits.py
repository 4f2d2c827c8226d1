"""The page sends the worker an edit, and the worker's map stays the same as the page's."""

import random

import pytest

import astarlab as al
from astarlab.protocol.codec import decode
from astarlab.protocol.messages import Envelope
from astarlab.scenes import graph_edits
from support.app_driver import Driver


def sent(app):
    """Let the worker answer, and return whether a whole map was sent to it."""
    is_whole = False
    app.settle(answer=False)
    while app.held:
        is_whole |= bool(decode(*app.held[0][:2], [Envelope]).world)
        app.answer_one()
        app.settle(answer=False)
    assert app.worker.world == app.state.jobs.workers_world
    cost = al.solve(app.scene.world.copy(), app.scene.start, app.scene.goal).cost
    assert app.state.answer.route.cost == pytest.approx(cost)
    return is_whole


def paint(app, cells, cost):
    grid = app.scene.world.copy()
    grid.fill(set(cells) - {app.scene.start, app.scene.goal}, cost)
    app.state.change(world=grid)


@pytest.mark.parametrize("kind", ["grid", "hex"])
def test_strokes_undo_and_redo(kind):
    app, chance = Driver(), random.Random(kind)
    app.do("blank", kind)
    cells = list(app.scene.world.nodes)
    for _ in range(3):
        paint(app, chance.sample(cells, 9), al.WALL)
        assert not sent(app)
    for _ in range(15):
        for _ in range(chance.randint(1, 2)):  # the worker may miss a version
            if chance.random() < 0.7 or len(app.state.work.history.past) < 3:
                paint(app, chance.sample(cells, 30), chance.choice([al.WALL, 1, 2.5, 9]))
            else:
                app.do(chance.choice(["undo", "redo"]), answer=False)
        assert not sent(app)


def test_other_rules_and_a_new_worker_get_the_whole_map():
    app = Driver()
    app.do("blank", "grid")
    grid = app.scene.world.copy()
    grid.moves = 12 - grid.moves
    app.state.change(world=grid)
    assert sent(app)
    paint(app, [(1, 1)], al.WALL)
    app.settle(answer=False)
    app.state.searcher.stop()
    paint(app, [(2, 1)], al.WALL)
    assert sent(app) and app.restarts == 1


def test_the_users_code_may_have_changed_the_workers_map():
    app = Driver()
    app.do("blank", "grid")
    app.state.write_code("def heuristic(node, goal): return 0")
    app.settle()
    app.worker.world[0, 0] = 7  # as that code could, through `gc`
    paint(app, [(1, 1)], al.WALL)
    assert sent(app)


def test_edits_of_a_graph():
    app = Driver("example=romania")
    for edit in (
        lambda scene: graph_edits.place_node(scene, "Sibiu", (200, -450)),
        lambda scene: graph_edits.place_node(scene, "New", (100, -400)),
        lambda scene: graph_edits.add_edge(scene, "New", "Arad"),
        lambda scene: graph_edits.replace_edge(scene, 2, scene.world.edges[2]._replace(cost=1)),
        lambda scene: graph_edits.remove_edge(scene, 4),
        lambda scene: graph_edits.remove_node(scene, "Pitesti"),
    ):
        app.state.edit(edit(app.scene))
        assert not sent(app)
    for command in ["undo"] * 6 + ["redo"] * 6:
        app.do(command, answer=False)
        sent(app)
        assert list(app.worker.world.nodes) == list(app.scene.world.nodes)
