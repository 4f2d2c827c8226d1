"""The table of exports, and the link to share. Each writer is imported when it is first used."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from astarlab.analysis.practice_rules import why_no_worksheet
from astarlab.app.effects import Copy, Download, DownloadGif, DownloadPng, ShowDialog
from astarlab.app.elements import View
from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.app_state import AppState
from astarlab.app.views import trees
from astarlab.app.views.map_labels import caption
from astarlab.app.views.marks import search_marks
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import plural
from astarlab.drawing import svg
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.markup import Markup, tag
from astarlab.drawing.palette import LIGHT
from astarlab.formats.options import Options
from astarlab.formats.scene import link, scene_json
from astarlab.formats.text.source import Source
from astarlab.protocol.messages import (
    DistanceTable,
    ExamTable,
    Failure,
    File,
    Request,
    Slides,
    StepTable,
    Worksheet,
)
from astarlab.solver.settings import Settings
from astarlab.worlds.graph.routes import has_streets
from astarlab.worlds.graph.streets import Streets
from astarlab.worlds.world import Ability


def share_link(state: AppState) -> str:
    """Empty if the scene is too large for a link."""
    scene = state.whole_scene
    packed = link.pack(scene)
    if len(packed) > link.MAX_SHARED_LINK:
        packed = link.pack(replace(scene, world=scene.world.without_picture()))
    if (
        len(packed) > link.MAX_SHARED_LINK
        and has_streets(graph := scene.world)
        and graph.streets.source
    ):
        smaller = graph.copy()  # it has only the streets of the present profile
        smaller.streets = Streets(graph.streets.rules)
        packed = link.pack(replace(scene, world=smaller))
    return f"{state.address}#scene={packed}" if len(packed) <= link.MAX_SHARED_LINK else ""


def share(state: AppState, _: str) -> None:
    address = share_link(state)
    embedded = address.replace("#", "?embed#", 1)
    frame = str(tag("iframe", src=embedded, title=state.scene.title, width=800, height=560))
    contents: View = {
        "share-fits": {"hidden": not address},
        "share-too-large": {"hidden": bool(address)},
        "share-code": {"hidden": not state.whole_scene.code.texts},
        "share-link": {"value": address},
        "share-embed": {"value": frame},
        "copy-link": {"data-arg": address},
        "copy-embed": {"data-arg": frame},
        "copied": {"text": ""},
    }
    state.outbox.append(ShowDialog("share-dialog", contents))


def export(state: AppState, name: str) -> None:
    if EXPORTS[name].applies(state):
        EXPORTS[name].write(state)


def _file_name(state: AppState, ending: str) -> str:
    words = re.findall(r"\w+", state.scene.title.replace("×", "x").lower())
    return ("-".join(words)[:60] or "astarlab") + ending


def _download(state: AppState, ending: str, text: str, media_type: str) -> None:
    data = text.encode(errors="replace")
    state.outbox.append(Download(_file_name(state, ending), data, media_type))


def _picture(state: AppState) -> str:
    """The whole map at the present step. It is on white, whatever the page's colours are."""
    scene, steps = state.shown_scene, [state.step, state.rival_step]
    drawing = drawing_of(scene.world)
    camera = drawing.whole_view(width=1200)

    def drawn(answer: Answer | None, step: Step | None) -> Markup:
        picture = drawing.picture(search_marks(state, answer, step), camera, LIGHT)
        return svg.document(picture, scene.title, scene.world.credit)

    if not all(steps):
        return drawn(state.shown_answer, state.step)
    sides = [(": ".join(caption(step)), drawn(step.answer, step)) for step in steps if step]
    return svg.side_by_side(sides, camera)


def _tree(state: AppState) -> str:
    """The tree at the present step, and beside it the rival's tree if there is one."""
    from astarlab.drawing.tree.tree_svg import trees_svg

    steps = [step for step in (state.step, state.rival_step) if step]
    sides = [(": ".join(caption(s)), s.search.tree, trees.search_marks(state, s)) for s in steps]
    return trees_svg(sides, state.scene.title)


def _png(draw: Callable[[AppState], str], ending: str, state: AppState) -> None:
    state.outbox.append(DownloadPng(_file_name(state, ending), draw(state)))


def _svg(draw: Callable[[AppState], str], ending: str, state: AppState) -> None:
    _download(state, ending, draw(state), "image/svg+xml")


def _scene_file(state: AppState, name: str = "") -> None:
    data = scene_json.dumps(state.whole_scene).encode(errors="replace")
    state.outbox.append(Download(name or _file_name(state, ".json"), data, "application/json"))


def _text_maze(state: AppState) -> None:
    """With its path, unless that would cover costs. A notice says what text cannot hold."""
    from astarlab.formats import losses
    from astarlab.formats.grids import maze

    scene, offer = state.whole_scene, ("Save the scene file", "export", "scene")
    try:
        read_back = maze.read([Source("", maze.write(scene))], Options())
        read_back = replace(read_back, settings=Settings("astar"))  # as the page would open it
        lost = losses.left_behind(scene, read_back, "a text maze")
    except AstarlabError as error:
        state.tell(f"Could not export this: {error}.", offer, is_error=True)
        return
    grid: Any = scene.world
    path = state.path if grid.floor_costs == [1] else ()
    _download(state, ".txt", maze.draw_maze(scene, path), "text/plain")
    if lost:
        text = f"A text maze cannot hold: {', '.join(lost)}. The scene file holds everything."
        state.tell(text, offer)


def _path_table(state: AppState) -> None:
    from astarlab.formats.exports.csv_export import path_csv

    text = path_csv(state.scene.world, state.path, state.answer.route.costs if state.answer else ())
    _download(state, "-path.csv", "\ufeff" + text, "text/csv")  # Excel needs that mark for UTF-8


def _route_file(ending: str, state: AppState) -> None:
    from astarlab.formats.exports.route_export import ROUTE_WRITERS

    graph: Any = state.scene.world
    text = ROUTE_WRITERS[ending](graph, state.path, state.scene.title)
    _download(state, ending, text, f"application/{'gpx+xml' if ending == '.gpx' else 'geo+json'}")


def _from_worker(request: Request[File], ending: str, state: AppState) -> None:
    name = _file_name(state, ending)

    def on_reply(reply: File | Failure) -> None:
        if isinstance(reply, Failure):
            state.tell(f"Could not export this: {reply.cause}", is_error=True)
        else:
            state.outbox.append(Download(name, reply.data, f"text/{ending.rpartition('.')[2]}"))

    state.jobs.submit(request, on_reply, state.scene)


def _of_the_steps(request: Request[File], ending: str, state: AppState) -> None:
    if state.step and state.step.answer.is_cut:
        state.tell(f"The file holds the first {state.step.replay.steps:,} steps only.")
    _from_worker(request, ending, state)


def _gif(state: AppState) -> None:
    from astarlab.steps.frames import Frames

    if state.step:
        frames = Frames(state.step.search)
        pictures = frames.captioned_maps()
        state.outbox.append(DownloadGif(_file_name(state, ".gif"), pictures, frames.seconds_each))
        size = frames.sampling or plural(len(frames.steps), "frame")
        state.tell(f"The GIF takes a moment to draw: {size}.")


def _script(state: AppState) -> None:
    from astarlab.formats.exports.script import needs_file, python_script

    if needs_file(state.scene):
        _scene_file(state, name="scene.json")
    text = python_script(state.scene, with_code=True)
    dialog = ShowDialog("script-dialog", {"script": {"value": text}})
    state.outbox += [dialog, Copy(text, "script-copied")]


def _has_route_on_earth(state: AppState) -> object:
    return state.path and not state.scene.world.why_not([Ability.EARTH, Ability.POSITIONS])


class Export(NamedTuple):
    title: str
    write: Callable[[AppState], None]
    applies: Callable[[AppState], object] = lambda state: True


def _steps_export(title: str, request: Request[File], ending: str) -> Export:
    write = partial(_of_the_steps, request, ending)
    return Export(title, write, lambda state: state.answer and state.answer.replay)


EXPORTS = {
    "scene": Export("Scene file (JSON)", _scene_file),
    "png": Export("Picture (PNG)", partial(_png, _picture, ".png")),
    "svg": Export("Picture (SVG)", partial(_svg, _picture, ".svg")),
    "tree-png": Export("Search tree (PNG)", partial(_png, _tree, "-tree.png"), lambda s: s.step),
    "tree-svg": Export("Search tree (SVG)", partial(_svg, _tree, "-tree.svg"), lambda s: s.step),
    "gif": Export("Animation (GIF)", _gif, lambda state: state.step),
    "player": _steps_export("Player (HTML)", Slides(".html"), "-player.html"),
    "tikz": _steps_export("Slides (LaTeX, TikZ)", Slides(".tex"), "-slides.tex"),
    "exam-markdown": _steps_export("Exam table (Markdown)", ExamTable("markdown"), "-table.md"),
    "exam-latex": _steps_export("Exam table (LaTeX)", ExamTable("latex"), "-table.tex"),
    "exam-csv": _steps_export("Exam table (CSV)", ExamTable("csv"), "-table.csv"),
    "maze": Export("Text maze", _text_maze, lambda state: state.scene.world.has(Ability.SQUARES)),
    "path": Export("Path (CSV)", _path_table, lambda state: state.path),
    "steps": _steps_export("Step table (CSV)", StepTable(), "-steps.csv"),
    "distances": Export(
        "Distances from the start (CSV)",
        partial(_from_worker, DistanceTable(), "-distances.csv"),
        lambda state: state.scene.start is not None and state.scene.world.is_finite,
    ),
    "geojson": Export("Route (GeoJSON)", partial(_route_file, ".geojson"), _has_route_on_earth),
    "gpx": Export("Route (GPX)", partial(_route_file, ".gpx"), _has_route_on_earth),
    "worksheet": Export(
        "Worksheet (HTML)",
        partial(_from_worker, Worksheet(), "-worksheet.html"),
        lambda state: not why_no_worksheet(state.scene),
    ),
    "key": Export(
        "Answer key (HTML)",
        partial(_from_worker, Worksheet(key=True), "-key.html"),
        lambda state: not why_no_worksheet(state.scene),
    ),
    "python": Export("Copy as Python", _script, lambda state: state.scene.start is not None),
}
