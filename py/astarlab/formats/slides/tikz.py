"""A Beamer document: the map and the search tree in TikZ, with an overlay for each step."""

import math
from collections.abc import Iterable, Iterator

from astarlab.core.errors import AstarlabError
from astarlab.drawing.picture import Label, Picture
from astarlab.drawing.placed import Placed
from astarlab.formats.slides.latex import in_latex, stand_ins
from astarlab.formats.slides.outlines import Stroke, strokes_of
from astarlab.formats.slides.overlays import Overlay, overlays
from astarlab.steps.frames import Frames

ROOM = 396, 196  # for a picture on a slide of 16:9, in points
MAP_WIDTH = 700  # pixels; on a small map, the text is larger in proportion
MAX_TREE_WIDTH = 2400  # pixels; on a slide, nobody could read a wider tree
FONT_SIZE = 10.95  # points, of \normalsize in Beamer
MAX_DRAWN = 150_000  # lines and labels on all slides together; each takes TeX some milliseconds
PREAMBLE = (
    r"\documentclass[aspectratio=169]{beamer}",
    r"\usepackage[T1]{fontenc}",
    r"\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}",
    r"\usepackage{tikz}",
    r"\setbeamertemplate{navigation symbols}{}",
)


def beamer(frames: Frames) -> str:
    """Each frame can be copied into other slides: it defines its own colours."""
    lines = list(_frame(frames, frames.title, frames.maps(width=MAP_WIDTH)))
    if (trees := frames.trees()) and trees[0].camera.width <= MAX_TREE_WIDTH:
        lines += _frame(frames, f"{frames.title}. The search tree", trees)
    body = "\n".join(lines)
    note = [f"% {frames.sampling}"] if frames.sampling else []
    preamble = [*note, *PREAMBLE, *stand_ins(body)]
    return "\n".join([*preamble, r"\begin{document}", "", body, r"\end{document}", ""])


def _frame(frames: Frames, title: str, pictures: Iterable[Picture]) -> Iterator[str]:
    camera, parts = overlays(pictures)
    if sum(_size(part) * (part.span[1] - part.span[0] + 1) for part in parts) > MAX_DRAWN:
        raise AstarlabError("this map is too large for TikZ: export it as .gif or .html")
    unit = min(ROOM[0] / camera.width, ROOM[1] / camera.height)
    whole = (0, len(frames.steps) - 1)
    yield rf"\begin{{frame}}[t]{{{in_latex(title)}}}"
    for colour in sorted({colour[1:7] for part in parts for colour in _colours(part)}):
        yield rf"\definecolor{{c{colour}}}{{HTML}}{{{colour.upper()}}}"
    yield r"\centering"
    yield (
        rf"\begin{{tikzpicture}}[x={unit:.4f}pt, y=-{unit:.4f}pt, line cap=round, line join=round,"
        " inner sep=0pt]"
    )
    yield rf"\useasboundingbox (0,0) rectangle ({camera.width:.0f},{camera.height:.0f});"
    for part in parts:
        commands = [_node(label, unit) for label in part.labels]
        commands += [_path(part.placed, unit)] if part.placed else []
        if part.span != whole:
            commands = [rf"\only<{part.span[0] + 1}-{part.span[1] + 1}>{{", *commands, "}"]
        yield from commands
    yield r"\end{tikzpicture}\par\footnotesize"
    for slide, (heading, detail) in enumerate(frames.captions(), 1):
        yield rf"\only<{slide}>{{\textbf{{{in_latex(heading)}}}\par {in_latex(detail)}}}%"
    yield from (r"\end{frame}", "")


def _size(part: Overlay) -> int:
    outline = part.placed.shapes[0].outline if part.placed else ""
    return len(part.labels) + outline.count("M") + outline.count("L")


def _colours(part: Overlay) -> Iterator[str]:
    for label in part.labels:
        yield from filter(None, (label.colour, label.halo))
    for shape in part.placed.shapes if part.placed else ():
        yield from filter(None, (shape.fill, shape.stroke))


def _node(label: Label, unit: float) -> str:
    style = [f"text=c{label.colour[1:7]}", f"scale={label.size * unit / FONT_SIZE:.2f}"]
    style += [r"font=\bfseries"] if label.bold else []
    if label.halo:
        style += [f"fill=c{label.halo[1:7]}", "fill opacity=0.8", "text opacity=1"]
    at = _point(complex(label.x, label.y + label.size * 0.35))
    return rf"\node[anchor=base, {', '.join(style)}] at {at} {{{in_latex(label.text)}}};"


def _path(placed: Placed, unit: float) -> str:
    shape, style = placed.shapes[0], []
    if shape.fill:
        style.append(f"fill=c{shape.fill[1:7]}")
        style += [f"fill opacity={int(shape.fill[7:], 16) / 255:.2f}"] if shape.fill[7:] else []
    if shape.stroke:
        style += [f"draw=c{shape.stroke[1:7]}", f"line width={shape.width * unit:.2f}pt"]
    if shape.dash:
        on, off = (length * unit for length in shape.dash)
        style.append(f"dash pattern=on {on:.2f}pt off {off:.2f}pt")
    strokes = (" ".join(_pieces(each)) for each in strokes_of(shape.outline, placed.on_screen))
    return rf"\path[{', '.join(style)}] " + "\n  ".join(strokes) + ";"


def _pieces(stroke: Stroke) -> Iterator[str]:
    here = stroke.start
    yield _point(here)
    for count, (end, arc, bend) in enumerate(stroke.segments, 1):
        if arc:
            first_angle, last_angle = map(math.degrees, (arc.first, arc.last))
            yield f"arc ({first_angle:.0f}:{last_angle:.0f}:{arc.radius:.1f})"
        elif bend is not None:  # TikZ has cubic curves, of which this is one
            first, second = (_point(point + (bend - point) * 2 / 3) for point in (here, end))
            yield f".. controls {first} and {second} .. {_point(end)}"
        else:
            yield f"-- {_point(end)}"
        yield from ["\n "] if count % 50 == 0 else ()  # TeX cannot read a very long line
        here = end
    yield from ["-- cycle"] if stroke.is_closed else ()


def _point(point: complex) -> str:
    return f"({point.real:.1f},{point.imag:.1f})"
