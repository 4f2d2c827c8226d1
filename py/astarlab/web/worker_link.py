"""The Python end of the worker that static/boot.js starts."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from astarlab.web import rest

COPIED_AT_ONCE = 4 * 2**20


class WorkerLink:
    def __init__(self, on_message: Callable[[str, str, list[bytes]], None]) -> None:
        self.on_message = on_message
        self._copying: asyncio.Task[None] | None = None
        js.astarlab.connect(create_proxy(self._receive))

    def send(self, message: str, blobs: Sequence[bytes]) -> None:
        js.astarlab.send(message, to_js(blobs), rest.is_rehearsed(message, blobs))

    def restart(self) -> None:
        if self._copying:
            self._copying.cancel()
        js.astarlab.restartWorker()

    def _receive(self, kind: str, message: str, blobs: Any) -> None:
        if sum(blob.byteLength for blob in blobs) < COPIED_AT_ONCE:
            self.on_message(kind, message, [blob.to_bytes() for blob in blobs])
        else:
            self._copying = asyncio.ensure_future(self._receive_slowly(kind, message, blobs))

    async def _receive_slowly(self, kind: str, message: str, blobs: Any) -> None:
        """A long search's replay is tens of megabytes, so frames get a turn between its parts."""
        copies = []
        for blob in blobs:
            copies.append(blob.to_bytes())
            await asyncio.sleep(0.001)
        self._copying = None
        self.on_message(kind, message, copies)
