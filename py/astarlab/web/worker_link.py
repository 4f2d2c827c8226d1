"""The Python end of the worker that static/boot.js starts."""

import io
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

PACKAGE = Path(__file__).parent.parent


class WorkerLink:
    def __init__(self) -> None:
        self.on_message: Callable[[str, str, list[bytes]], None]
        js.astarlab.connect(to_js(_modules()), create_proxy(self._receive))

    def send(self, message: str, blobs: Sequence[bytes]) -> None:
        js.astarlab.send(message, to_js(blobs))

    def restart(self) -> None:
        js.astarlab.restartWorker()

    def _receive(self, kind: str, message: str, blobs: Any) -> None:
        self.on_message(kind, message, [blob.to_bytes() for blob in blobs])


def _modules() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        for path in PACKAGE.rglob("*.py"):
            package.writestr(str(path.relative_to(PACKAGE.parent)), path.read_bytes())
    return archive.getvalue()
