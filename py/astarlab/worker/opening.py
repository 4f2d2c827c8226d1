"""The jobs that open a map."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING, Any, cast

from astarlab.core.distances import great_circle
from astarlab.core.errors import AmbiguousError, AstarlabError, MissingFileError
from astarlab.drawing.kinds import drawing_of
from astarlab.formats.grids import maze
from astarlab.formats.options import Options
from astarlab.formats.scene import scene_json
from astarlab.formats.text.source import Source
from astarlab.protocol.messages import Choice, Failure, Generate, Opened, ReadFiles, SetTraveller
from astarlab.scenes.choices import rival_settings, with_usable_settings
from astarlab.scenes.scene import Scene
from astarlab.solver.fit import algorithm_of
from astarlab.solver.settings import Settings
from astarlab.worker.session import Session
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import ALLOWED
from astarlab.worlds.world import Ability, World

if TYPE_CHECKING:
    from astarlab.worlds.graph.graph import Graph
# The first map is in one of these formats, so the worker starts without importing the others.
FIRST_READERS = {"maze": maze.read, "scene": scene_json.read}
SCENES = ("scene", "link")
MAX_PREVIEWS = 8
MAX_NODES_IN_A_PREVIEW, MAX_CELLS_IN_A_PREVIEW = 40_000, 4_000_000

# By node number: a function that gives the neighbours, and a byte that is 1 for a free node.
Links = tuple[Callable[[int], Iterable[int]], bytearray]


def read_files(session: Session, request: ReadFiles) -> Opened | Failure:
    try:
        scene = _read(session, request, progress=session.progress)
        if parts := scene.reading.parts:  # the library uses no table unasked, but the page does
            raise AmbiguousError("there are several tables of h in it", "part", parts)
    except AmbiguousError as error:
        shown, others = error.choices[:MAX_PREVIEWS], error.choices[MAX_PREVIEWS:]
        choices = [_preview(session, request, error.option, value) for value in shown]
        choices += [Choice(error.option, value, "", "") for value in others]
        return Failure(error.question, choices=choices, reading=error.reading)
    except AstarlabError as error:
        lacks_map = isinstance(error, MissingFileError)
        return Failure(str(error), reading=error.reading, lacks_map=lacks_map)
    unmarked = tuple(role for role in ("start", "goal") if getattr(scene, role) is None)
    scene = _with_old_ends(scene, request.old_ends)
    scene = _drawable(scene)
    # A scene with no goal shows distances. The page's own file shows just what the page showed.
    is_as_meant = scene.view.tab or (scene.reading.format in SCENES and scene.start is not None)
    scene = _with_default_ends(scene) if request.choose_ends and not is_as_meant else scene
    if scene.world.table and scene.reading.format not in (*SCENES, ""):  # the user wants it used
        scene = replace(scene, settings=replace(scene.settings, heuristic="table"))
    opened = session.opened(_for_the_page(scene))
    picture = _picture(scene) if request.with_picture else ""
    return replace(opened, picture=picture, chosen_ends=unmarked)


def generate(session: Session, request: Generate) -> Opened:
    from astarlab.scenes.generators import generate

    recipe: dict[str, Any] = request.recipe
    return session.opened(_for_the_page(_drawable(generate(**recipe))))


def set_traveller(session: Session, request: SetTraveller) -> Opened:
    """An end that the new profile cannot reach moves, and goes back when another profile can."""
    from astarlab.scenes.graph_edits import with_ends_kept

    old = session.scene
    scene = scene_json.for_traveller(old, request.profile, request.fastest)
    graph, known = cast("Graph", scene.world), cast(Any, request.moved_ends)
    meant = {end: (lon, lat) for end, lon, lat in known}
    if graph.streets.profile == cast("Graph", old.world).streets.profile:
        return replace(session.opened(scene), moved_ends=request.moved_ends)
    ends, moved = [], []
    for role, end in (("start", old.start), *(("goal", goal) for goal in old.goals)):
        kept = getattr(with_ends_kept(Scene(old.world, end, end), graph, routable=True), role)
        place = None if end is None else meant.get(end) or old.world.position(end)
        if place and end in meant:
            kept = graph.moves.stops.snap(place, role, graph.routable(role), math.inf).node
        if place and great_circle(place, graph.position(kept)) >= 1:
            moved.append((kept, *place))
        ends.append(kept)
    scene = replace(scene, start=ends[0]).with_goals(ends[1:])
    return replace(session.opened(scene), moved_ends=moved)


def _read(session: Session, request: ReadFiles, **more_options: object) -> Scene:
    if request.is_the_scene:
        from astarlab.formats.editable_text import read_like

        return read_like(session.scene, request.files, request.options | more_options)
    if reader := FIRST_READERS.get(request.format):
        return reader([Source(*file) for file in request.files], Options())
    from astarlab.formats.registry import read

    options: dict[str, Any] = request.options | more_options
    return read(request.files, **options)


def _drawable(scene: Scene) -> Scene:
    world = drawing_of(scene.world).laid_out(scene.start)
    if world is scene.world:
        return scene
    return replace(scene, world=world, notes=(*scene.notes, "laid out for drawing only"))


def _for_the_page(scene: Scene) -> Scene:
    """`auto` cannot be replayed, so the page uses the algorithm that stands for it."""

    def named(settings: Settings) -> Settings:
        return replace(settings, algorithm=algorithm_of(settings).name)

    scene = with_usable_settings(replace(scene, settings=named(scene.settings)))
    if not scene.view.rival or scene.view.tab:
        return scene
    # A rival with conventions of its own is pinned, but only the page says so in a file.
    view = scene.view._replace(rival=named(scene.view.rival))
    pinned = view._replace(rival_is_pinned=True)
    same = rival_settings(replace(scene, view=view)) == rival_settings(replace(scene, view=pinned))
    return replace(scene, view=view if same else pinned)


def _preview(session: Session, request: ReadFiles, option: str, value: str) -> Choice:
    """What the files become if the option has this value."""
    from astarlab.formats.opening import answer

    try:
        scene = _read(session, request, **answer(request.options, option, value))
    except AstarlabError as error:
        cause = f"Then: {error.question}" if isinstance(error, AmbiguousError) else str(error)
        return Choice(option, value, cause, "")
    return Choice(option, value, " · ".join(scene.notes), _picture(scene))


def _picture(scene: Scene) -> str:
    """The map in SVG. Empty if it is too large to draw at once."""
    from astarlab.drawing import palette, picture, svg

    is_raster = scene.world.has(Ability.SQUARES)
    if scene.world.numbering.size > (
        MAX_CELLS_IN_A_PREVIEW if is_raster else MAX_NODES_IN_A_PREVIEW
    ):
        return ""
    drawing = drawing_of(_drawable(scene).world.without_picture())  # to show the walls as read
    marks = picture.Marks(scene.start, scene.goals, estimates=scene.world.table)
    return svg.document(drawing.picture(marks, drawing.whole_view(420), palette.LIGHT), scene.title)


def _with_old_ends(scene: Scene, ends: Sequence[object]) -> Scene:
    """Fill in a missing start or goal with the one that the user had, if it is still on the map."""
    if not ends:
        return scene
    start, *goals = (tuple(end) if isinstance(end, list) else end for end in ends)
    if scene.start is None and scene.can_end_at(start):
        scene = replace(scene, start=start)
    return scene if scene.goals else scene.with_goals(filter(scene.can_end_at, goals))


def _with_default_ends(scene: Scene) -> Scene:
    """Fill in a missing start or goal with the far ends of the largest region, to show a path."""
    world, start, nodes = scene.world, scene.start, scene.world.numbering
    missing = [role for role in ("start", "goal") if getattr(scene, role) is None]
    goal = world.table_goal if scene.goal is None else scene.goal
    if start is None and world.table_goal in (None, "G") and "S" in world and "G" in world:
        start, goal = "S", "G" if goal is None else goal  # as in most exercises
    known = start if start is not None else next(iter(scene.goals), goal)
    if start is None and known in world and not world.has(Ability.SQUARES):
        # Edges may be one-way, so look for the nodes that lead to the goal.
        from astarlab.solver.fields import distance_field

        leading = distance_field(world, known).nearest_first()
        first = next(iter(world.nodes))  # an exercise with h values lists its start first
        start = first if world.table and leading.get(first) else list(leading)[-1]
    region = missing and _largest_region(world, nodes.number(known) if known in world else None)
    if not region:
        return scene
    near, far = nodes.node(region[0]), nodes.node(region[-1])
    if start is None:
        start = near if goal is None else far
    goal = far if goal is None else goal
    goal_name = "the goals" if len(scene.goals) > 1 else world.name(goal)
    note = f"the page chose the {' and '.join(missing)}: {world.name(start)} to {goal_name}"
    return replace(scene, start=start, goal=goal, notes=(*scene.notes, note))


def _largest_region(world: World, known: int | None) -> list[int]:
    """Its nodes in breadth-first order. If a node is known, the region of that node."""
    links: Callable[[Any], Links] = FAST_LINKS.get(world.kind, _links)
    neighbours, unseen = links(world)
    largest: list[int] = []
    for first in compress(range(len(unseen)), unseen) if known is None else [known]:
        region, unseen[first] = [first], 0
        for node in region:
            for other in neighbours(node):
                if unseen[other]:
                    unseen[other] = 0
                    region.append(other)
        largest = max(largest, region, key=len)
    return largest


def _links(world: World) -> Links:
    (size, number, node), successors = world.numbering, world.space().successors
    free = bytearray(size)
    for each in world.nodes:
        free[number(each)] = 1
    return lambda at: [number(other) for other, _ in successors(node(at))], free


def _graph_links(graph: Graph) -> Links:
    """Where there are rules, only nodes that routes can both leave and reach."""
    (_, number, node), arcs = graph.numbering, graph.plain_moves.arcs
    starts, goals = (
        graph.routable(role) if graph.streets.rules else arcs for role in ("start", "goal")
    )
    free = bytearray(each in starts and each in goals for each in graph.nodes)
    return lambda at: [number(other) for other, _ in arcs[node(at)]], free


def _grid_links(grid: Grid) -> Links:
    masks = grid.steps.masks
    offsets = [[dy * grid.width + dx for dx, dy in steps] for steps in ALLOWED]
    return lambda at: map(at.__add__, offsets[masks[at]]), bytearray(grid.plane(math.isfinite))


# Any other kind uses `_links`.
FAST_LINKS: dict[str, Callable[[Any], Links]] = {"grid": _grid_links, "graph": _graph_links}
