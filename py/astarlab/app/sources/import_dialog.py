"""The import dialog: the role of each column or symbol, beside a preview of the map."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from astarlab.app.elements import View, button
from astarlab.app.sources.plain_words import choice_title, role_title
from astarlab.core.reading import LEGEND_ROLES, Column, Columns, Reading, Symbol
from astarlab.drawing.markup import Markup, join, tag
from astarlab.formats.scripts.searches import holds_a_search
from astarlab.protocol.messages import Choice, Files
from astarlab.scenes.scene import Scene

FIELDS = ("read_as", "directed", "names", "header", "decimal", "encoding", "cost", "part", "hex")
TEXT_FORMATS = ("", "maze", "matrix", "adjacency", "roads", "neighbours")
IMAGE = re.compile(rb"P[1-7]\s+[#\dW]")  # Netpbm; web/files.py turns other images into it
MAX_EDITED = 200_000  # bytes; of a longer file, the box shows only the top
MAX_COLUMNS = MAX_SYMBOLS = 40
USUAL_COST = "2"
HOW_TO_TYPE = "Type a graph with one edge on each line, or a maze. Or paste a file or a link."


@dataclass(frozen=True)
class Attempt:
    """Files, the options that they are read with, and what came of it."""

    files: Files
    options: dict[str, Any]
    reading: Reading = Reading()
    is_the_open_map: bool = False
    is_typed: bool = False
    replaces_edits: bool = False  # that the user has made since the files were read
    is_edited: bool = False  # whether the text of the first file was changed in the dialog
    says: str = ""
    choices: Sequence[Choice] = ()
    picture: str = ""
    is_read: bool = False

    @property
    def waits(self) -> bool:
        """Whether it is only a preview until the user says so."""
        return self.is_typed or self.is_edited or self.replaces_edits

    def read(self, scene: Scene) -> "Attempt":
        return replace(self, says=" · ".join(scene.notes), reading=scene.reading, is_read=True)

    def again(self) -> "Attempt":
        return replace(self, says="", choices=(), picture="", is_read=False)

    @property
    def symbols(self) -> list[Symbol]:
        """A role that the user gave is shown even if the file could not be read with it."""
        legend = {} if self.is_read else self.options.get("legend") or {}
        symbols = self.reading.symbols[:MAX_SYMBOLS]
        if not any(
            symbol.colour for symbol in symbols
        ):  # a row must not move when its role changes
            symbols = tuple(sorted(symbols, key=lambda symbol: (len(symbol.text), symbol.text)))
        return [replace(s, role=str(legend.get(s.text, s.role))) for s in symbols]

    @property
    def search(self) -> str:
        """The text of the first file that holds a search, if any does."""
        found = (data for _, data in self.files if holds_a_search(data))
        return next(found, b"").decode("utf-8-sig", "replace")

    @property
    def encodings(self) -> list[str]:
        """One for each file."""
        names = str(self.options.get("encoding") or "utf-8").split(",")
        return (names * len(self.files))[: len(self.files)]

    @property
    def text(self) -> tuple[str, bool]:
        """The text of the first file, and whether it is whole, so that it can be edited."""
        data = self.files[0][1] if self.files else b""
        top = data if self.is_typed else data[:MAX_EDITED]
        text = "" if not top or IMAGE.match(top) else top.decode(self.encodings[0], "replace")
        is_whole = top == data and not {"\0", "\ufffd"} & set(text)
        return "" if "\0" in text else text.removeprefix("\ufeff"), self.is_typed or is_whole


def is_image(files: Files) -> bool:
    return any(IMAGE.match(data) for _, data in files)


def view(attempt: Attempt) -> View:
    reading, says, is_typed = attempt.reading, attempt.says, attempt.is_typed
    text, is_editable = attempt.text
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
        "part": is_text and reading.format in TEXT_FORMATS,
        "cost": is_table or reading.format in ("graphml", "geojson"),
        "hex": reading.format in ("maze", "matrix") and not (is_typed and attempt.is_the_open_map),
    }
    offered |= {name: True for name in FIELDS if attempt.options.get(name) is not None}
    has_box = (
        is_typed or attempt.is_edited or bool(text and (offered["part"] or not attempt.is_read))
    )
    data = join([*(_table(*each) for each in enumerate(reading.tables)), _legend(attempt.symbols)])
    tone = "read" if attempt.is_read else "question" if attempt.choices else "error"
    tone = "read" if says == HOW_TO_TYPE else tone
    title = "Edit as text" if attempt.is_the_open_map else "Type or paste"
    shown: View = {
        "reading-says": {"text": says, "data-tone": tone},
        "reading-choices": {"html": join(map(_choice, attempt.choices))},
        "reading-data": {"html": data},
        "reading-preview": {"html": _image(attempt.picture, "The map as it is read")},
        "reading-title": {"text": title if is_typed else "Import settings"},
        "reading-typing": {"hidden": not has_box},
        "reading-text": {
            "value": text if has_box else "",
            "readonly": not is_editable,
            "data-focus": is_typed,
        },
        "reading-lines": {"hidden": not (text and offered["part"])},
        "reading-check": {"hidden": not attempt.search},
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
    titles = {role: role_title(role) for role in ("", *table.roles)}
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


def _choice(choice: Choice) -> Markup:
    title = choice_title(choice.option, choice.value)
    parts = _image(choice.picture, ""), tag("b", title), tag("small", choice.outcome)
    return button(join(parts), "decide", f"{choice.option}={choice.value}")


def _image(svg: str, description: str) -> Markup:
    """In an <img>, an SVG from the worker cannot run scripts."""
    data = base64.b64encode(svg.encode(errors="replace")).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{data}", alt=description) if svg else Markup()
