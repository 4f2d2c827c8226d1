"""The table of tabs. A tab is one module, and one row here.

Its module has `MARKUP`, the HTML of its panel, and `view(state)`, which fills that in. It may have
`COMMANDS`, and `job(answer)`, which says what to ask the worker while the tab is open. It is
imported when it is first needed, so that the page starts sooner.
"""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from astarlab.app.elements import View, button
from astarlab.app.state.answer import Answer
from astarlab.app.state.app_state import AppState, Command
from astarlab.drawing.markup import join, tag
from astarlab.protocol.messages import Analysis

# The CSS class of each panel.
TABS = {
    "frontier": "scrolls",
    "code": "",
    "audit": "scrolls study",
    "python": "scrolls study",
    "compare": "scrolls study",
    "practice": "scrolls study",
}


def commands() -> dict[str, Command]:
    tables = (getattr(_module(name), "COMMANDS", {}) for name in TABS)
    return {name: command for table in tables for name, command in table.items()}


def job(name: str, answer: Answer) -> Analysis[Any] | None:
    return _module(name).job(answer) if hasattr(_module(name), "job") else None


def markup() -> View:
    """The buttons and the empty panels, which are put into the page once."""
    buttons, panels = [], []
    for name, css_class in TABS.items():
        id, panel = f"tab-{name}", f"panel-{name}"
        buttons.append(button(name.title(), "tab", name, id=id, role="tab", aria_controls=panel))
        roles = {"role": "tabpanel", "aria_labelledby": id, "tabindex": 0 if css_class else None}
        panels.append(tag("div", id=panel, class_=css_class, **roles))
    return {"tabs": {"html": join(buttons)}, "panels": {"html": join(panels)}}


def view(state: AppState, filled: Iterable[str]) -> View:
    """The open tab's panel has its markup, and so have those in `filled`."""
    tab = state.view.tab
    view: View = {"app": {"data-tab": tab, "data-practice": bool(state.exercise)}}
    for name in TABS:
        view[f"panel-{name}"] = {"hidden": name != tab}
        view[f"tab-{name}"] = {
            "aria-selected": str(name == tab).lower(),
            "tabindex": 0 if name == tab else -1,
            "disabled": bool(state.exercise) and name != tab,
        }
    for name in {tab, *filled}:
        view[f"panel-{name}"]["html"] = _module(name).MARKUP
    return view | dict(_module(tab).view(state))


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
