"""HTML and SVG in which every value is escaped, so that users' text stays text."""

import html
import re
from collections.abc import Iterable

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """Text that is already markup. `str(markup)` is plain text again."""


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. In attribute names `_` stands for `-`, and a trailing one is dropped.

    >>> tag("td", "a<b", tag("b", 1), class_="x", data_n=2, hidden=False)
    '<td class="x" data-n="2">a&lt;b<b>1</b></td>'
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else _escaped(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>{join(children)}</{name}>")


def document_of(title: str, style: str, body: Markup) -> str:
    """A complete HTML file."""
    width = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    metas = Markup(f'<meta charset="utf-8">{width}')
    head = tag("head", metas, tag("title", title), tag("style", Markup(style)))
    return "<!doctype html>\n" + tag("html", head, body, lang="en") + "\n"


def table(
    columns: Iterable[object], rows: Iterable[Iterable[object]], **attributes: object
) -> Markup:
    head = tag("thead", tag("tr", *(tag("th", column) for column in columns)))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", head, tag("tbody", *body), **attributes)


def join(parts: Iterable[object]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else _escaped(part) for part in parts))


def _escaped(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return NOT_IN_XML.sub("\ufffd", html.escape(str(value)))
