"""What the bench wants drawn on its map."""

from dataclasses import replace

from astarlab.app.replay import MEASURES, NONE
from astarlab.app.workbench import Workbench
from astarlab.drawing.atlas import is_large
from astarlab.drawing.picture import Marks
from astarlab.worlds.grid import Grid


def search_marks(bench: Workbench) -> Marks:
    scene, answer, moment = bench.shown_scene, bench.shown_answer, bench.moment
    marks = Marks(scene.start, scene.goals, agent=scene.settings.agent)
    if answer and (not moment or moment.is_last):
        route = answer.route if answer.route.path else answer.nearest
        best = () if answer.is_shortest else answer.best.path
        marks = replace(marks, path=route.path, waypoints=route.waypoints, best=best)
    if not moment:
        return marks
    replay = moment.replay
    large = not isinstance(scene.world, Grid) and is_large(scene.world)
    measure = bench.colour_by if bench.colour_by in MEASURES else None
    return replace(
        marks,
        path=moment.path,
        finished=moment.is_last,
        states=b"" if large else moment.states(measure),
        growth=moment.growth(measure) if large else (),
        waiting=list(map(replay.node.__getitem__, moment.frontier)),
        reopened=replay.reopened(moment.step),
        numbers=moment.numbers,
        current=None if moment.is_last or moment.entry == NONE else moment.node(moment.entry),
    )


def screen_marks(bench: Workbench) -> Marks:
    """With the cursor and the selection, which an exported picture leaves out."""
    tools, world = bench.tools, bench.shown_scene.world

    def present(*nodes: object) -> object:
        return next((node for node in nodes if node is not None and node in world), None)  # type: ignore[operator]

    source = present(tools.edge_from)
    band = None
    if source is not None:
        band = source, tools.band_to or bench.viewport.spot(world, present(tools.focus, source))
    return replace(
        search_marks(bench),
        focus=present(tools.focus, tools.node, source),
        focus_edge=tools.edge,
        brush=tools.brush if isinstance(world, Grid) and tools.paint is not None else 1,
        band=band,
    )
