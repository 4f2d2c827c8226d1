"""Keeps the browser in step with the app: draws its frames and carries out its effects."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from astarlab.app import effects
from astarlab.app.page import Page
from astarlab.app.state.saved_work import SavedWork
from astarlab.app.views import trees
from astarlab.core.errors import AstarlabError
from astarlab.drawing.palette import LIGHT
from astarlab.web import files
from astarlab.web.dom import Event, Painter, element, js_object, show_dialog
from astarlab.web.map_view import Canvas, MapView
from astarlab.web.storage import BrowserStorage
from astarlab.web.worker_link import WorkerLink

IDLE_AFTER = 0.05  # seconds; by then the browser has painted the first result
MAX_TICK = 0.035  # seconds; after a longer one, as when a large map opens, drawing waits a frame


class Shell:
    def __init__(self) -> None:
        js.astarlab.progress(0.9, "Solving…")
        self._root = js.document.documentElement
        folder = js.location.pathname.removesuffix("index.html")
        saved_work = None
        if not self._root.hasAttribute("data-embed"):
            saved_work = SavedWork(
                BrowserStorage("localStorage"), BrowserStorage("sessionStorage"), folder
            )
        self.page = Page(saved_work, js.location.origin + folder)
        self.painter = Painter()
        self._worker = WorkerLink(self._on_worker_message)
        self._maps = [MapView(element("map")), MapView(element("map-rival"))]
        self._trees = [Canvas(element(id).firstElementChild) for id in trees.IDS]
        self.read_palette()
        self._frame = create_proxy(self._on_frame)
        self._frame_asked = False
        self._last_frame: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_ready = False  # the first result is on the screen
        self._has_menus = False

    def on(
        self, target: Any, kind: str, handler: Callable[[Event], object], **options: bool
    ) -> None:
        """Listen for as long as the page lives."""

        def handle(event: Event) -> None:
            with self.page.showing_errors():
                handler(event)
            self.update()

        target.addEventListener(kind, create_proxy(handle), js_object(**options))

    def update(self) -> None:
        """Call this after anything that may have changed the app."""
        for effect in self.page.take_effects():
            self._carry_out(effect)
        if not self._frame_asked:
            self._frame_asked = True
            js.requestAnimationFrame(self._frame)

    def later(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except AstarlabError as error:
                self.page.opener.fail(str(error))
            self.update()

        task = asyncio.ensure_future(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def open_address(self, _: Event = None) -> None:
        work_id = js.history.state
        self.page.opener.open_address(js.location.hash, work_id if isinstance(work_id, str) else "")

    def read_palette(self) -> None:
        style = js.getComputedStyle(self._root)
        self._palette = {name: style.getPropertyValue(f"--{name}").strip() for name in LIGHT}

    def _on_worker_message(self, kind: str, message: str, blobs: list[bytes]) -> None:
        jobs = self.page.state.jobs
        with self.page.showing_errors():
            if kind == "ready":
                jobs.on_ready()
            elif kind == "progress":
                jobs.on_progress(float(message) if message else None)
            elif kind == "reply":
                jobs.on_reply(message, blobs)
            elif kind == "crashed" and self._is_ready:
                jobs.on_crash(message.strip().rpartition("\n")[2])
            elif self._is_ready:
                self.page.state.searcher.stop()
                self.page.state.tell("Python could not restart: reload the page.", is_error=True)
            else:
                js.console.error(message)
                js.astarlab.failed(message)
        self.update()

    def _on_frame(self, milliseconds: float) -> None:
        self._frame_asked = False
        last, self._last_frame = self._last_frame, milliseconds
        began = time.monotonic()
        self.page.tick(0 if last is None else (milliseconds - last) / 1000)
        has_time = time.monotonic() - began < MAX_TICK
        if has_time:
            self.draw()
        if self.page.is_moving or self.page.state.outbox or not has_time:
            self.update()
        else:
            self._last_frame = None

    def draw(self) -> None:
        state = self.page.state
        if not state.is_open:
            return
        view = self.page.view(with_menus=self._has_menus)
        self.painter.apply(view)
        for shown, picture in zip(self._maps, self.page.pictures(self._palette), strict=False):
            shown.draw(picture, self._palette["floor"], is_moving=self.page.camera_is_moving)
        for canvas, tree in zip(self._trees, self.page.tree_pictures(self._palette), strict=False):
            canvas.draw(tree, self._palette["floor"])
        if not self._is_ready and state.answer:
            self._is_ready = True
            element("app").inert = False
            self._root.setAttribute("data-ready", "")
            js.astarlab.ready()
            self.later(self._add_menus_when_idle())

    def add_menus(self, _: Event = None) -> None:
        """Their modules are not in the first download, so this can fail until the rest has come."""
        self.painter.apply(self.page.view())
        self._has_menus = True

    async def _add_menus_when_idle(self) -> None:
        await js.astarlab.rest
        await asyncio.sleep(IDLE_AFTER)
        self.add_menus()

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Send(message, blobs):
                self._worker.send(message, blobs)
            case effects.RestartWorker():
                self._worker.restart()
            case effects.FetchExample(name, names):
                self.later(self._fetch_example(name, names))
            case effects.SetAddress(fragment, work_id, is_new):
                shown = js.location.hash.removeprefix("#"), js.history.state
                if is_new or shown != (fragment, work_id):
                    here = js.location.pathname + js.location.search
                    change = js.history.pushState if is_new else js.history.replaceState
                    change(work_id, "", f"{here}#{fragment}" if fragment else here)
            case effects.AskForLastingStorage():
                self.later(self._ask_for_lasting_storage())
            case effects.Download(name, data, media_type):
                files.save(name, data, media_type)
            case effects.DownloadPng(name, picture):
                self.later(files.save_as_png(name, picture))
            case effects.DownloadGif(name, pictures, seconds_each):
                self.later(files.save_as_gif(name, pictures, seconds_each))
            case effects.Focus(id):
                self.painter.apply(self.page.view())
                element(id).focus(js_object(preventScroll=True))
                if element(id).tagName == "INPUT":
                    element(id).select()
                elif id != "map":  # a panel, which on a phone lies below the fold
                    element(id).scrollIntoView(js_object(block="nearest"))
            case effects.ShowDialog(id, contents):
                self.painter.apply(self.page.view() | contents)
                show_dialog(element(id))
            case effects.Copy(text, report_in):
                self.later(self._copy(text, report_in))

    async def _ask_for_lasting_storage(self) -> None:
        saved_work = self.page.state.saved_work
        try:
            saved_work.may_be_cleared = not await js.navigator.storage.persist()
        except (JsException, AttributeError):  # plain HTTP and older browsers lack it
            saved_work.may_be_cleared = True

    async def _fetch_example(self, name: str, names: tuple[str, ...]) -> None:
        self.page.opener.on_example_files(name, await files.fetch_examples(names))

    async def _copy(self, text: str, report_in: str) -> None:
        try:
            await js.navigator.clipboard.writeText(text)
            report = "Copied."
        except (JsException, AttributeError):
            report = "The browser would not copy it: select it and copy it by hand."
        self.painter.apply({report_in: {"text": report}})
