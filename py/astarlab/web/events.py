"""The browser's events, turned into plain calls on the app."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from astarlab.app.input.pointer import Pointer
from astarlab.app.tabs.table import TABS
from astarlab.app.views import trees
from astarlab.web import divider, files
from astarlab.web.dom import Event, element
from astarlab.web.shell import Shell

TEXT_FIELDS = "input:not([type=range], [type=checkbox]), textarea, python-editor"
LIVE_FIELDS = "[type=range], textarea"  # these act at each change, and others when left
OPEN_MENU = "details.menu[open]"
PIXELS_A_LINE = 30
OWN_KEYS = {  # the keys that a control needs for itself
    "button, summary, a, [type=checkbox]": (" ", "Enter"),
    "input[type=range], [role=tab], .scrolls": ("ArrowLeft", "ArrowRight", "Home", "End"),
}


def connect(shell: Shell) -> None:
    page, main = shell.page, element("map")
    for surface in (main, element("map-rival")):
        _pointing(shell, surface, page.pointer, main)
    _size(shell, main, page.state.viewport.resize)
    for id, pointer, pane in zip(trees.IDS, page.tree_pointers, page.state.trees, strict=True):
        _pointing(shell, element(id), pointer, element(id))
        _size(shell, element(id), pane.resize)
    _size(shell, element("stage"), page.split.resize)
    divider.connect(shell)
    _controls(shell)
    _keyboard(shell)
    _files(shell)
    _window(shell)
    _places(shell)


def _places(shell: Shell) -> None:
    dialog = None

    def show(event: Event) -> None:
        from astarlab.web.places import PlaceDialog  # not needed for the first picture

        nonlocal dialog
        dialog = dialog or PlaceDialog(shell)
        dialog.show(event)

    shell.on(element("load-place"), "click", show)


def _pointing(shell: Shell, surface: Any, pointer: Pointer, takes_focus: Any) -> None:
    def at(event: Event) -> tuple[float, float]:
        box = surface.getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def down(event: Event) -> None:
        js.document.documentElement.toggleAttribute("data-pointing", True)  # no focus ring
        # Taking the focus first saves what is being typed, before the selection changes.
        takes_focus.focus(preventScroll=True)
        event.preventDefault()
        surface.setPointerCapture(event.pointerId)
        pointer.down(*at(event), event.pointerId, event.button, event.pointerType == "touch")

    def move(event: Event) -> None:
        # A fast stroke comes as one event a frame, with the curve it took inside.
        inside = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else ()
        for part in inside if pointer.is_painting and len(inside) else [event]:
            pointer.move(*at(part), event.pointerId)

    def wheel(event: Event) -> None:
        if shell.page.state.is_embedded and not event.ctrlKey:
            return  # an embedded map lets the page around it scroll
        event.preventDefault()
        pixels = event.deltaY * (PIXELS_A_LINE if event.deltaMode else 1)
        pointer.wheel(*at(event), pixels * (3 if event.ctrlKey else 1))

    shell.on(surface, "pointerdown", down)
    shell.on(surface, "pointermove", move)
    shell.on(surface, "pointerup", lambda event: pointer.up(event.pointerId))
    shell.on(surface, "pointercancel", lambda event: pointer.lost(event.pointerId))
    shell.on(surface, "pointerleave", lambda event: pointer.leave(event.pointerType == "touch"))
    shell.on(surface, "wheel", wheel, passive=False)
    shell.on(surface, "contextmenu", lambda event: event.preventDefault())


def _size(shell: Shell, surface: Any, resize: Callable[[float, float, float], None]) -> None:
    def resized(*_: Any) -> None:
        box = surface.getBoundingClientRect()
        if box.width and box.height:
            resize(box.width, box.height, js.devicePixelRatio)
            shell.draw()

    shell.on(js.window, "resize", resized)  # also fires when only the pixel density changes
    js.ResizeObserver.new(create_proxy(resized)).observe(surface)
    resized()


def _controls(shell: Shell) -> None:
    def click(event: Event) -> None:
        button, menu = event.target.closest("button"), js.document.querySelector(OPEN_MENU)
        if menu and (button or not menu.contains(event.target)):
            menu.open = False
            if button and menu.contains(button):
                menu.querySelector("summary").focus()
        if button and event.detail > 1 and button.closest("[data-single-clicks]"):
            return  # the first click changed the rows, so the second would hit another button
        if button and button.id == "open":
            element("file").click()
        elif button and button.id == "reading-lines":
            shell.page.do("read-part", _selected_lines(element("reading-text")))
        elif button and button.hasAttribute("data-do"):
            shell.page.do(button.getAttribute("data-do"), button.getAttribute("data-arg") or "")

    def toggled(event: Event) -> None:
        """Older browsers do not close one menu when another opens."""
        if event.target.matches(OPEN_MENU):
            for menu in js.document.querySelectorAll(OPEN_MENU):
                menu.open = menu == event.target

    def changed(event: Event) -> None:
        field = event.target
        if field.hasAttribute("data-do") and (event.type == "input") == field.matches(LIVE_FIELDS):
            shell.painter.forget_value(field.id)
            unticked = field.type == "checkbox" and not field.checked
            shell.page.do(field.getAttribute("data-do"), "" if unticked else field.value)

    shell.on(element("reading-dialog"), "close", lambda _: shell.page.file_import.on_close())
    shell.on(js.document, "edited", lambda event: shell.page.do("type-code", event.target.value))
    shell.on(js.document, "run", lambda _: shell.page.do("run-code"))
    shell.on(js.document.querySelector("header"), "click", shell.add_menus)
    shell.on(js.document, "click", click)
    shell.on(js.document, "toggle", toggled, capture=True)
    shell.on(js.document, "change", changed)
    shell.on(js.document, "input", changed)


def _selected_lines(box: Any) -> str:
    """As the option `part` names them. With no selection it is empty, which means all lines."""
    text = js.Object(box.value)  # the browser counts the characters in its own way
    first = str(text.slice(0, box.selectionStart)).count("\n") + 1
    chosen = str(text.slice(box.selectionStart, box.selectionEnd)).rstrip("\n")
    last = first + chosen.count("\n")
    return f"lines {first} to {last}" if chosen else ""


def _keyboard(shell: Shell) -> None:
    def pressed(event: Event) -> None:
        target, key = event.target, getattr(event, "key", "")
        if not key:
            return  # a browser's autofill sends a keydown that has no key and no modifiers
        ctrl, alt_graph = event.ctrlKey or event.metaKey, event.getModifierState("AltGraph")
        if key == "Tab":
            js.document.documentElement.toggleAttribute("data-pointing", False)
        if (event.altKey and not alt_graph) or target.closest("dialog"):
            return
        if key == "Escape" and (menu := js.document.querySelector(OPEN_MENU)):
            menu.open = False
            menu.querySelector("summary").focus()
        elif target.matches("[role=tab]") and key in ("ArrowLeft", "ArrowRight"):
            at = TABS.index(shell.page.state.view.tab) + (1 if key == "ArrowRight" else -1)
            shell.page.do("tab", TABS[at % len(TABS)])
            element(f"tab-{shell.page.state.view.tab}").focus()
        elif target.matches("#strip input") and key in ("Enter", "Escape"):
            element("map").focus()
        elif _is_for_the_app(target, key, ctrl) and shell.page.key(
            key, ctrl=ctrl and not alt_graph, shift=event.shiftKey, on=target.id
        ):
            event.preventDefault()

    shell.on(js.document, "keydown", pressed)


def _is_for_the_app(target: Any, key: str, ctrl: bool) -> bool:
    if target.matches(f"{TEXT_FIELDS}, select"):
        # A field of the selection takes the focus by itself, so Undo there means the map's undo.
        undoes = ctrl and key.lower() in ("z", "y") and target.matches("#strip *, select")
        if undoes:
            element("map").focus()
        return bool(undoes)
    return not any(key in keys and target.matches(kind) for kind, keys in OWN_KEYS.items())


def _files(shell: Shell) -> None:
    page, app = shell.page, element("app")

    async def open_files(chosen: list[Any]) -> None:
        page.file_import.open_files(await files.read(chosen))

    def take(transfer: Any) -> None:
        if len(transfer.files):
            shell.later(open_files(list(transfer.files)))
        elif (text := transfer.getData("text/plain")).strip():
            page.file_import.open_text(text)

    def chosen(event: Event) -> None:
        if len(event.target.files):
            shell.later(open_files(list(event.target.files)))
            event.target.value = ""  # so that choosing the same file again counts as a change

    def over(event: Event) -> None:
        event.preventDefault()
        app.toggleAttribute("data-dropping", event.type == "dragover")
        if event.type == "drop":
            take(event.dataTransfer)

    def pasted(event: Event) -> None:
        if event.target.closest(TEXT_FIELDS):
            return
        # A spreadsheet copies its cells as text, and also as one picture of them.
        text = event.clipboardData.getData("text/plain").strip()
        if len(event.clipboardData.files) == 1 and ("\t" in text or "\n" in text):
            page.file_import.open_text(event.clipboardData.getData("text/plain"))
        else:
            take(event.clipboardData)

    if not page.state.is_embedded:
        shell.on(element("file"), "change", chosen)
        shell.on(js.document, "paste", pasted)
        for kind in ("dragover", "dragleave", "drop"):
            shell.on(js.document, kind, over)


def _window(shell: Shell) -> None:
    state = shell.page.state

    def went_elsewhere(event: Event) -> None:
        """Back, or an address that is typed. An open dialog is about the work before."""
        for dialog in js.document.querySelectorAll("dialog[open]"):
            shell.page.file_import.is_shown = False  # or its closing would cancel this step
            dialog.close()
        shell.open_address(event)

    def leaving(_: Event) -> None:
        if js.document.activeElement == (title := element("title")):  # it acts only when left
            shell.page.do("title", title.value)
        state.save()

    shell.on(js.window, "popstate", went_elsewhere)
    shell.on(
        js.matchMedia("(prefers-color-scheme: dark)"), "change", lambda _: shell.read_palette()
    )
    shell.on(js.window, "pagehide", leaving)
    for kind in ("storage", "pageshow"):  # a page that Back returns to has missed events
        shell.on(js.window, kind, lambda _: state.on_storage_changed())
