"""A `View` says what the page's elements show, as {element id: {property: value}}.

web/dom.py writes whatever has changed since the last frame. The properties are:

    text, html, value, checked, style (a dict)
    dialog    whether it is open
    share     how full a progress bar is, or None
    code      for the Python editor: the text, the line of an error, and whose undo it has
    listing   like `html`, and it scrolls to the line that has `aria-current`
    any other name is an attribute, which False removes
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from astarlab.drawing.markup import Markup, join, tag

View = dict[str, dict[str, Any]]
Option = tuple[object, str, str | None]  # its value, its title, and why it is disabled


def button(label: object, command: str, argument: object = "", **attributes: object) -> Markup:
    return tag("button", label, data_do=command, data_arg=argument, **attributes)


def options(rows: Iterable[Option]) -> Markup:
    return join(_option(*row) for row in rows)


@lru_cache(maxsize=128)
def _option(value: object, title: str, why_not: str | None) -> Markup:
    text = f"{title} – {why_not}" if why_not else title
    return tag("option", text, value=value, disabled=bool(why_not))


def menu(rows: Iterable[Option], value: object, *, disabled: bool = False) -> dict[str, Any]:
    return {"html": options(rows), "value": value, "disabled": disabled}


def table_row(heading: object, *cells: object, **attributes: object) -> Markup:
    first = tag("th", heading, scope="row")
    return tag("tr", first, *(tag("td", cell) for cell in cells), **attributes)
