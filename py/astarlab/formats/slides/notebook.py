"""What Jupyter and Colab show. Where a function here gives None, they show the repr."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.drawing import picture as draw
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.markup import tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Growth, Marks, Numbers
from astarlab.drawing.svg import document
from astarlab.fast.fields.field import DistanceField
from astarlab.formats.slides.player import player
from astarlab.scenes.scene import Scene
from astarlab.solver.settings import HeuristicChoice, Settings
from astarlab.steps.frames import Frames
from astarlab.steps.moment import Moment
from astarlab.steps.traced import TracedSearch, end_marks, estimates_of
from astarlab.worlds.world import World

WIDTH, PLAYER_HEIGHT = 720, 600  # pixels


def world_svg(world: World) -> str | None:
    return _svg(world, Marks(), "The map")


def scene_svg(scene: Scene) -> str | None:
    has_table = scene.settings.heuristic == "table"
    estimates = estimates_of(scene, scene.settings.heuristic) if has_table else ()
    return _svg(scene.world, end_marks(scene, estimates), scene.title or "The map")


def result_svg(result: Result[Any], *question: Any) -> str | None:
    """If the search was traced, with the nodes that it reached."""
    (scene, heuristic), route = _asked(*question), result.nearest or result
    marks = replace(end_marks(scene), path=route.path, waypoints=route.waypoints)
    if result.trace and _fits(scene.world):
        search = TracedSearch.of(scene, result, heuristic)
        marks = Moment(search, search.replay.steps).marks()
    return _svg(scene.world, marks, "The path" if result.found else "No path found")


def result_player(result: Result[Any], *question: Any) -> str | None:
    """In a frame of its own, so that it and the notebook cannot disturb each other."""
    scene, heuristic = _asked(*question)
    if not result.trace or (scene.world.is_finite and not _fits(scene.world)):
        return None
    page = player(Frames(TracedSearch.of(scene, result, heuristic)))
    style = f"width: 100%; max-width: {WIDTH + 180}px; height: {PLAYER_HEIGHT}px; border: 0"
    about = {"title": "The search, step by step", "sandbox": "allow-scripts", "style": style}
    return str(tag("iframe", repr(result), srcdoc=page, **about))


def _asked(
    world: World, start: Node, goals: Sequence[Node], settings: Settings, h: HeuristicChoice
) -> tuple[Scene, HeuristicChoice]:
    return Scene(world, start, settings=settings).with_goals(goals), h


def field_svg(field: DistanceField[Any], world: World) -> str | None:
    """Each node has the colour of its cost, and an arrow to the next node."""
    if not (world.is_finite and _fits(world) and field):
        return None
    costs, number = dict(field.items()), world.numbering.number
    low, high = min(costs.values()), max(costs.values())
    states, branches, sources = bytearray(world.numbering.size), [], []
    for node, cost in costs.items():
        if node in world:
            heat = draw.HEAT + int((cost - low) / (high - low or 1) * (draw.HEAT_LEVELS - 1))
            states[number(node)] = heat
            if (before := field.next(node)) is None:
                sources.append(node)
            elif before in world:
                branches.append((heat, number(before), number(node)))

    def numbers(node: Node) -> Numbers | None:
        return Numbers(costs[node], 0, costs[node], None, False, False) if node in costs else None

    marks = Marks(states=states, growth=[Growth(branches)], came_from=field.next, numbers=numbers)
    if field.outward:
        marks = replace(marks, start=sources[0] if len(sources) == 1 else None)
    return _svg(world, marks if field.outward else replace(marks, goals=sources), "The field")


def _fits(world: World) -> bool:
    return drawing_of(world).notebook_view(WIDTH) is not None


def _svg(world: World, marks: Marks, title: str) -> str | None:
    if not _fits(world):
        return None
    drawing = drawing_of(drawing_of(world).laid_out(marks.start))
    camera = drawing.notebook_view(WIDTH)
    assert camera
    return str(document(drawing.picture(marks, camera, LIGHT), title, world.credit))
