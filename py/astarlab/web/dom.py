"""Small helpers for the DOM, and the class that writes a view into it."""

from functools import cache
from typing import Any

import js
from pyodide.ffi import to_js

Element = Any
Event = Any


@cache
def element(id: str) -> Element:
    return js.document.getElementById(id)


def js_object(**fields: object) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


class Painter:
    """Writes to the DOM only what differs from the last view."""

    def __init__(self) -> None:
        self._shown: dict[tuple[str, str], object] = {}

    def apply(self, view: dict[str, dict[str, Any]]) -> None:
        for id, properties in view.items():
            for name, value in properties.items():
                if self._shown.get((id, name), self) != value:
                    self._shown[id, name] = value
                    self._write(id, name, value)

    def forget_value(self, id: str) -> None:
        """The user changed this field, so it must be set again even to the value it had."""
        self._shown.pop((id, "value"), None)
        self._shown.pop((id, "checked"), None)

    def _write(self, id: str, name: str, value: Any) -> None:
        target = element(id)
        if name == "text":
            target.textContent = value
        elif name == "listing":
            self._write(id, "html", value)
            if line := target.querySelector("[aria-current]"):
                below = line.offsetTop + line.offsetHeight - target.clientHeight
                target.scrollTop = min(max(target.scrollTop, below + 8), line.offsetTop)
        elif name == "html":
            had_focus = target.matches(":focus-within:not(:focus)")
            focused = js.document.activeElement.id if had_focus else ""
            target.innerHTML = value
            self.forget_value(id)
            if focused and (successor := js.document.getElementById(focused)):
                successor.focus()
            elif had_focus and (holder := target.parentElement.closest("[tabindex]")):
                holder.focus()
        elif name in ("value", "checked"):
            if getattr(target, name) != value:  # or the cursor of a text box would jump
                setattr(target, name, value)
        elif name == "dialog":
            if value != target.open:
                show_dialog(target) if value else target.close()
        elif name == "code":
            target.show(*value)
        elif name == "share":
            target.setAttribute("value", value or 0)
            target.toggleAttribute("value", value is not None)
        elif name == "style":
            for key, setting in value.items():
                target.style.setProperty(key, setting)
        elif isinstance(value, bool):
            target.toggleAttribute(name, value)
        else:
            target.setAttribute(name, str(value))


def show_dialog(dialog: Any) -> None:
    """`autofocus` would do this too, but it is an error in another site's iframe."""
    dialog.showModal()
    if first := dialog.querySelector("[data-focus]"):
        first.focus()
        if first.matches("textarea"):  # a long text shows its beginning
            first.setSelectionRange(0, 0)
            first.scrollTop = 0
