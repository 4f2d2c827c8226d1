"""The table of tabs. A tab is a panel in index.html, a module, and a name here.

Its module has `view(state)`, which fills in the panel. It may have `COMMANDS`, and `job(answer)`,
which says what to ask the worker while the tab is open. It is imported when it is first needed.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

from astarlab.app.elements import View
from astarlab.app.state.answer import Answer
from astarlab.app.state.app_state import AppState, Command
from astarlab.protocol.messages import Analysis

TABS = "frontier", "code", "audit", "python", "compare", "practice"


def commands() -> dict[str, Command]:
    tables = (getattr(_module(name), "COMMANDS", {}) for name in TABS)
    return {name: command for table in tables for name, command in table.items()}


def job(name: str, answer: Answer) -> Analysis[Any] | None:
    return _module(name).job(answer) if hasattr(_module(name), "job") else None


def view(state: AppState) -> View:
    tab = state.view.tab
    view: View = {"app": {"data-tab": tab, "data-practice": bool(state.exercise)}}
    for name in TABS:
        view[f"panel-{name}"] = {"hidden": name != tab}
        view[f"tab-{name}"] = {
            "aria-selected": str(name == tab).lower(),
            "tabindex": 0 if name == tab else -1,
            "disabled": bool(state.exercise) and name != tab,
        }
    return view | dict(_module(tab).view(state))


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
