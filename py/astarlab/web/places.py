"""The "Load a place" dialog's events, and the fetching of what it asks for."""

import asyncio
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable

from astarlab.app.sources.places import Places, Request
from astarlab.protocol.messages import Files
from astarlab.web.dom import Event, element, js_object, show_dialog
from astarlab.web.shell import Shell


class PlaceDialog:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._dialog = shell, element("place-dialog")
        self._places = Places(_meta("nominatim"), _meta("overpass"), self._open)
        self._running: Request | None = None
        self._stopper: Any = js.AbortController.new()
        shell.on(element("place-form"), "submit", self.find)
        shell.on(element("place-choices"), "click", self.choose)
        shell.on(element("place-cancel"), "click", self.cancel)
        shell.on(element("place-dialog"), "close", self.cancel)

    def show(self, event: Event) -> None:
        self.cancel(event)
        # The menu is about to close, and the focus can only come back to something shown.
        if menu := element("load-place").closest("details"):
            menu.open = False
            menu.querySelector("summary").focus()
        show_dialog(self._dialog)
        element("place-name").select()

    def find(self, event: Event) -> None:
        event.preventDefault()
        self._places.find(element("place-name").value)
        self._update()

    def choose(self, event: Event) -> None:
        if button := event.target.closest("[data-match]"):
            self._places.choose(int(button.getAttribute("data-match")))
            self._update()

    def cancel(self, _: Event) -> None:
        self._places.cancel()
        self._update()

    def _open(self, files: Files) -> None:
        if self._dialog.open:  # its close event comes a moment after it has closed
            self._dialog.close()
            self._shell.page.file_import.open_files(files)

    def _update(self) -> None:
        """Make the network and the dialog match the state."""
        wanted = self._places.pending
        if wanted is not self._running:
            self._stopper.abort()
            self._running, self._stopper = wanted, js.AbortController.new()
            if wanted:
                self._shell.later(self._run(wanted, self._stopper))
        self._shell.painter.apply(self._places.view())
        if self._dialog.open and not self._dialog.querySelector(":focus:not(:disabled, [hidden])"):
            element("place-cancel" if wanted else "place-name").focus()

    async def _run(self, request: Request, stopper: Any) -> None:
        places = self._places
        while request is places.pending and (seconds := places.wait_before(request)):
            await asyncio.sleep(seconds)
        if request is not places.pending:
            return
        places.sent(request)
        deadline = js.AbortSignal.timeout(request.service.timeout * 1000)
        # The oldest browsers have no AbortSignal.any, which would join the two signals.
        deadline.onabort = create_once_callable(lambda _: stopper.abort())
        signal = stopper.signal
        try:
            response = await js.fetch(request.url, _options(request, signal))
            if not response.ok:
                places.refused(request, response.status, response.headers.get("Retry-After") or "")
            elif (body := await _read(response, request.service.max_bytes)) is None:
                places.too_large(request)
            else:
                places.replied(request, body)
        except JsException:
            if deadline.aborted:
                places.timed_out(request)
            elif await _is_there(request, signal):
                places.hid_its_answer(request)
            else:
                places.unreachable(request)
        self._update()


def _meta(name: str) -> str:
    return str(js.document.querySelector(f"meta[name={name}]").content)


def _options(request: Request, signal: Any) -> Any:
    form = {"method": "POST", "body": js.URLSearchParams.new(request.form)} if request.form else {}
    return js_object(
        signal=signal,
        credentials="omit",
        # Both services want to know the app, and by default a browser names only its host.
        referrer=js.location.origin + js.location.pathname,
        referrerPolicy="no-referrer-when-downgrade",
        **form,
    )


async def _is_there(request: Request, signal: Any) -> bool:
    """A refusal without CORS headers fails just as a lost connection does. This asks no query."""
    options = js_object(signal=signal, method="HEAD", mode="no-cors", credentials="omit")
    try:
        await js.fetch(request.service.url, options)
    except JsException:
        return False
    return True


async def _read(response: Any, max_bytes: int) -> bytes | None:
    """None as soon as there is too much."""
    body = bytearray()
    reader = response.body.getReader() if response.body else None
    while reader and not (part := await reader.read()).done:
        body += part.value.to_bytes()
        if len(body) > max_bytes:
            return None
    return bytes(body)
