"""The import dialog: the role of each column or symbol, beside a preview of the map."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from astarlab.app.elements import View, button
from astarlab.core.reading import LEGEND_ROLES, Column, Columns, Reading, Symbol
from astarlab.drawing.markup import Markup, join, tag
from astarlab.protocol.messages import Choice, Files
from astarlab.reading.pairs import pairs_in
from astarlab.scenes.scene import Scene

FIELDS = ("read_as", "directed", "names", "header", "decimal", "encoding", "cost", "part")
TEXT_FORMATS = ("", "maze", "matrix", "adjacency", "roads", "neighbours")
IMAGE = re.compile(rb"P[1-7]\s+[#\dW]")  # Netpbm; web/files.py turns other images into it
SAMPLE_LINES, SAMPLE_WIDTH = 8, 90
MAX_COLUMNS = MAX_SYMBOLS = 40
USUAL_COST = "2"
HOW_TO_TYPE = "Type a graph with one edge on each line, or a maze. Or paste a file or a link."
ROLE_TITLES = {
    "": "Not used",
    "reverse-cost": "Cost back",
    "closed": "Closed if yes",
    "open": "Open if yes",
    "lat": "Latitude",
    "lon": "Longitude",
    "x": "x",
    "y": "y",
    "h": "Heuristic h",
}
CHOICE_TITLES = {
    ("directed", "True"): "One-way, as listed",
    ("directed", "False"): "Two-way",
    ("header", "True"): "The first row is a header",
    ("header", "False"): "The first row is part of the map",
    ("names", "loose"): "One node",
    ("names", "exact"): "Two nodes",
    ("cost", "none"): "Every edge costs 1",
    ("legend", "outside=wall"): "A maze: stay inside",
    ("legend", "outside=floor"): "Obstacles: paths may go round",
    ("legend", "missing=floor"): "The missing cells are floor",
    ("legend", "missing=wall"): "The missing cells are walls",
    ("legend", "shadow=floor"): "The dark part is floor",
    ("legend", "shadow=wall"): "The dark part is wall",
    ("read_as", "adjacency"): "Costs between nodes",
    ("read_as", "matrix"): "Cells of a grid",
    ("read_as", "roads"): "A list of edges",
}


@dataclass(frozen=True)
class Attempt:
    """Files, the options that they are read with, and what came of it."""

    files: Files
    options: dict[str, Any]
    reading: Reading = Reading()
    is_the_open_map: bool = False
    is_typed: bool = False
    replaces_edits: bool = False  # that the user has made since the files were read
    says: str = ""
    choices: Sequence[Choice] = ()
    picture: str = ""
    is_read: bool = False

    @property
    def waits(self) -> bool:
        """Whether it is only a preview until the user says so."""
        return self.is_typed or self.replaces_edits

    def read(self, scene: Scene) -> "Attempt":
        return replace(self, says=" · ".join(scene.notes), reading=scene.reading, is_read=True)

    def again(self) -> "Attempt":
        return replace(self, says="", choices=(), picture="", is_read=False)

    @property
    def symbols(self) -> list[Symbol]:
        """A role that the user gave is shown even if the file could not be read with it."""
        legend = {} if self.is_read else self.options.get("legend") or {}
        symbols = self.reading.symbols[:MAX_SYMBOLS]
        return [replace(s, role=str(legend.get(s.text, s.role))) for s in symbols]


def is_image(files: Files) -> bool:
    return any(IMAGE.match(data) for _, data in files)


def view(attempt: Attempt) -> View:
    reading, says, is_typed = attempt.reading, attempt.says, attempt.is_typed
    text = attempt.files[0][1].decode() if is_typed and attempt.files else ""
    if is_typed and not text.strip():
        attempt, reading, says = replace(attempt, reading=Reading()), Reading(), HOW_TO_TYPE
    is_text = not is_image(attempt.files)
    is_table = reading.format in ("roads", "adjacency", "neighbours")
    offered = {
        "read_as": is_text and reading.format in TEXT_FORMATS,
        "directed": is_table or reading.format in ("graphml", "dimacs", "geojson"),
        "names": is_table,
        "header": reading.format == "roads" or "header" in attempt.options,
        "decimal": reading.format in ("roads", "adjacency", "matrix"),
        "encoding": is_text and not is_typed,
        "part": "part" in attempt.options,
        "cost": reading.format == "geojson",
    }
    data = join([*(_table(*each) for each in enumerate(reading.tables)), _legend(attempt.symbols)])
    tone = "read" if attempt.is_read else "question" if attempt.choices else "error"
    tone = "read" if says == HOW_TO_TYPE else tone
    title = "Edit as text" if attempt.is_the_open_map else "Type or paste"
    shown: View = {
        "reading-says": {"text": says, "data-tone": tone},
        "reading-choices": {"html": join(map(_choice, attempt.choices))},
        "reading-data": {"html": data},
        "reading-sample": {
            "text": "" if reading.tables or is_typed else _first_lines(attempt.files)
        },
        "reading-preview": {"html": _image(attempt.picture, "The map as it is read")},
        "reading-title": {"text": title if is_typed else "Import settings"},
        "reading-typing": {"hidden": not is_typed},
        "reading-text": {"value": text},
        "reading-warning": {"hidden": not attempt.replaces_edits},
        "reading-done": {"text": _done(attempt), "disabled": not attempt.is_read},
    }
    for name in FIELDS:
        value, id = attempt.options.get(name), f"read-{name.replace('_', '-')}"
        shown[id] = {"value": "" if value is None else str(value)}
        shown[f"{id}-field"] = {"hidden": not offered[name]}
    return shown


def _done(attempt: Attempt) -> str:
    if attempt.replaces_edits:
        return "Replace my edits"
    return "Open" if attempt.is_typed and not attempt.is_the_open_map else "Done"


def _table(number: int, table: Columns) -> Markup:
    columns = table.columns[:MAX_COLUMNS]
    menus = (tag("td", _column_menu(number, at, table, each)) for at, each in enumerate(columns))
    names = (tag("th", column.name, scope="col") for column in columns)
    looks = [None if column.role else "muted" for column in columns]
    rows = (
        tag("tr", *(tag("td", cell, class_=look) for look, cell in zip(looks, cells, strict=True)))
        for cells in zip_longest(*(column.samples for column in columns), fillvalue="")
    )
    head, body = tag("thead", tag("tr", *menus), tag("tr", *names)), tag("tbody", *rows)
    return tag("div", tag("table", tag("caption", table.title), head, body), class_="scrolls")


def _column_menu(number: int, at: int, table: Columns, column: Column) -> Markup:
    titles = {role: _title_of(role) for role in ("", *table.roles)}
    ids = {"id": f"role-{number}-{at}", "data_do": "column-role"}
    return _role_menu(f"column {column.name}", [number, column.name], titles, column.role, ids)


def _role_menu(of: str, key: list[Any], titles: dict[str, str], role: str, ids: Any) -> Markup:
    options = [
        tag("option", title, value=json.dumps([*key, each]), selected=each == role)
        for each, title in titles.items()
    ]
    unknown = [] if role in titles else [tag("option", "Choose…", selected=True, disabled=True)]
    return tag(
        "select", *unknown, *options, **ids, aria_label=f"Role of {of}", data_used=bool(role)
    )


def _legend(symbols: list[Symbol]) -> Markup:
    rows = [tag("li", *_symbol_row(*each)) for each in enumerate(symbols)]
    return tag("ul", *rows, aria_label="Legend") if rows else Markup()


def _symbol_row(at: int, symbol: Symbol) -> Iterator[Markup]:
    name = symbol.text.strip() or "blank"
    if symbol.colour:
        square = tag("rect", width=24, height=24, fill=symbol.colour[:7])
        yield tag("svg", square, role="img", aria_label=name)
    else:
        yield tag("code", name)
    yield tag("span", f"{symbol.count:,}×", class_="muted")
    is_cost = symbol.role not in ("", *LEGEND_ROLES)
    titles = {role: role.capitalize() for role in LEGEND_ROLES}
    titles[symbol.role if is_cost else USUAL_COST] = "Cost"
    ids = {"id": f"symbol-{at}", "data_do": "symbol-role"}
    yield _role_menu(name, [symbol.text], titles, symbol.role, ids)
    if is_cost:
        id, cost, label = f"symbol-cost-{at}", symbol.role.removesuffix(".0"), f"Cost of {name}"
        yield tag("input", id=id, data_do=id, value=cost, inputmode="decimal", aria_label=label)


def _first_lines(files: Files) -> str:
    """Empty unless the file is text."""
    data = files[0][1][:4000] if files else b""
    text = "" if b"\0" in data or IMAGE.match(data) else data.decode("utf-8-sig", "replace")
    return "\n".join(line[:SAMPLE_WIDTH] for line in text.splitlines()[:SAMPLE_LINES])


def _choice(choice: Choice) -> Markup:
    verb = "Read" if choice.option == "part" else f"{choice.option}:"
    title = CHOICE_TITLES.get((choice.option, choice.value), f"{verb} {choice.value}")
    if choice.option == "columns":
        title = ", ".join(map(_role_title, pairs_in(choice.value, "columns", "").items()))
    parts = _image(choice.picture, ""), tag("b", title), tag("small", choice.outcome)
    return button(join(parts), "decide", f"{choice.option}={choice.value}")


def _role_title(given: tuple[str, str]) -> str:
    role, column = given
    return "Not used" if column == "none" else f"Column {column}: {_title_of(role)}"


def _title_of(role: str) -> str:
    return ROLE_TITLES.get(role) or role.capitalize()


def _image(svg: str, description: str) -> Markup:
    """In an <img>, an SVG from the worker cannot run scripts."""
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{data}", alt=description) if svg else Markup()
