"""The menus and the list of keys, made from their tables."""

from collections.abc import Iterable
from functools import cache

from astarlab.app.editors.table import EDITORS, editor_class
from astarlab.app.elements import View, button
from astarlab.app.exports import EXPORTS
from astarlab.app.input import keys
from astarlab.app.sources.examples import EXAMPLES
from astarlab.app.state.app_state import AppState
from astarlab.app.state.record import Record
from astarlab.core.wording import age
from astarlab.drawing.markup import Markup, join, tag

MAY_BE_CLEARED = (
    "This browser has not promised to keep these maps. To be sure of one, export its scene file."
)


def view(state: AppState) -> View:
    exports = (
        button(row.title, "export", name, disabled=not row.applies(state))
        for name, row in EXPORTS.items()
    )
    return _fixed() | {"exports": {"html": join(exports)}, "recent": {"html": _recent(state)}}


@cache
def _fixed() -> View:
    from astarlab.scenes.generators import GENERATORS  # not needed for the first picture

    menus: dict[str, Iterable[Markup]] = {
        "examples": (button(r.title, "example", n) for n, r in EXAMPLES.items() if r.about),
        "blank-maps": (button(editor_class(kind).title, "blank", kind) for kind in EDITORS),
        "generators": (button(row.title, "generate", name) for name, row in GENERATORS.items()),
        "keys-anywhere": map(_keys, keys.ANYWHERE),
        "keys-on-map": map(_keys, keys.ON_THE_MAP),
        "keys-in-tree": map(_keys, keys.IN_THE_TREE),
    }
    return {id: {"html": join(items)} for id, items in menus.items()}


def _keys(row: keys.Keys) -> Markup:
    shown = (tag("kbd", key) for key in row.shown.split())
    return tag("div", tag("dt", *shown), tag("dd", row.does))


def _recent(state: AppState) -> Markup:
    saved = state.saved_work
    if not saved.records:
        return tag("p", "What you edit is kept here, in this browser.")
    rows = [_record(row, is_open=saved.is_shown(row, state.work)) for row in saved.records]
    if saved.may_be_cleared:
        rows.append(tag("p", MAY_BE_CLEARED))
    return join(rows)


def _record(record: Record, *, is_open: bool) -> Markup:
    title = record.title or "Untitled"
    details = tag("small", f"{record.size}, {'open now' if is_open else age(record.saved)}")
    delete = button("×", "forget", record.key, aria_label=f"Delete {title}")
    return tag("div", button(join([title, details]), "recent", record.key), delete)
