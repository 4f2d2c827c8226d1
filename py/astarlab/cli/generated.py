"""The page's files that are made from its other files. `python py/tasks.py files` writes them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from astarlab.app.examples import EXAMPLES
from astarlab.app.worker_opening import opened
from astarlab.cli import page_modules
from astarlab.cli.site_files import MODULES, SERVICE_WORKER, Site
from astarlab.drawing import svg
from astarlab.drawing.camera import Camera
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import EXPANDED, FRONTIER, Marks
from astarlab.drawing.projection import fit
from astarlab.solving import solve
from astarlab.worlds.numbering import numbering

PREVIEWED = ("maze81", "germany", "romania")  # static/boot.js names them too
USUAL_MAP_SIZE = 988, 666


def generated_files(page: Path) -> Iterator[tuple[Path, str]]:
    """Each file and its text. The service worker lists the others, so write each as it comes."""
    yield page / MODULES, json.dumps(page_modules.lists(), indent=0) + "\n"
    for name in PREVIEWED:
        yield page / "static" / "previews" / f"{name}.svg", _preview(page, name)
    yield (
        page / SERVICE_WORKER,
        Site(page=page, bundled=False).content(SERVICE_WORKER, page / SERVICE_WORKER).decode(),
    )


def _preview(page: Path, name: str) -> str:
    """The example as it looks when solved, to show while Python loads."""
    files = [
        (file, (page / "static/examples" / file).read_bytes()) for file in EXAMPLES[name].files
    ]
    scene = opened({"example": name}, files, lambda _: None)
    result = solve(scene.world, scene.start, scene.goal, **vars(scene.settings), trace=True)
    nodes = numbering(scene.world)
    states = bytearray(nodes.size)
    for event in result.trace or ():
        states[nodes.number(event.node)] = EXPANDED if event.kind == "expanded" else FRONTIER
    waiting = [number for number, state in enumerate(states) if state == FRONTIER]
    marks = Marks(scene.start, scene.goals, path=result.path, states=states, waiting=waiting)
    picture = svg.world_picture(
        scene.world, marks, fit(Camera(*USUAL_MAP_SIZE), scene.world), LIGHT
    )
    return (
        svg.document(picture, scene.title).replace("</title>", f"</title>{_dark_style(page)}")
        + "\n"
    )


def _dark_style(page: Path) -> str:
    in_the_dark = (page / "static" / "base.css").read_text(encoding="utf-8").partition("@media")[2]
    dark = dict(re.findall(r"--([\w-]+): (#\w+);", in_the_dark))
    rules = (
        f"[{part}='{colour}']{{{part}:{dark[name]}}}"
        for name, colour in LIGHT.items()
        for part in ("fill", "stroke")
    )
    return f"<style>@media (prefers-color-scheme:dark){{{''.join(rules)}}}</style>"
