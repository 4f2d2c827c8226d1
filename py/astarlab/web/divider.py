"""The divider between the map and the side panel. It is dragged, or moved with the arrow keys."""

import js

from astarlab.web.dom import Event, element
from astarlab.web.shell import Shell

MIN_SIDE, MIN_MAP = 356, 600  # CSS pixels
KEYS = {"ArrowLeft": 40, "ArrowRight": -40, "Home": 10_000, "End": -10_000}  # widen the panel by


def connect(shell: Shell) -> None:
    divider, side, kept = (
        element("divider"),
        element("side"),
        shell.page.state.saved_work.of_this_tab,
    )

    def set_width(wanted: float | None) -> None:
        """Without a width, each tab has the one that suits it."""
        width = wanted and max(min(wanted, js.innerWidth - MIN_MAP), MIN_SIDE)
        element("app").style.setProperty(
            "--side", f"{100 * width / js.innerWidth}vw" if width else ""
        )
        kept.put("side", {"width": width})
        tell_position()

    def tell_position(_: Event = None) -> None:
        divider.setAttribute("aria-valuenow", round(100 - 100 * side.offsetWidth / js.innerWidth))

    def moved(event: Event) -> None:
        if event.type == "pointerdown":
            divider.setPointerCapture(event.pointerId)
        elif divider.hasPointerCapture(event.pointerId):
            set_width(js.innerWidth - event.clientX)

    def pressed(event: Event) -> None:
        if event.key in KEYS:
            event.preventDefault()
            event.stopPropagation()  # elsewhere these keys play the search
            set_width(max(side.offsetWidth + KEYS[event.key], MIN_SIDE))

    shell.on(divider, "pointerdown", moved)
    shell.on(divider, "pointermove", moved)
    shell.on(divider, "keydown", pressed)
    shell.on(divider, "focus", tell_position)
    shell.on(divider, "dblclick", lambda _: set_width(None))
    if width := (kept.get("side") or {}).get("width"):
        set_width(width)
