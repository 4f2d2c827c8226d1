"""Which files make up the site, wherever astarlab is installed."""

import hashlib
import json
import re
from pathlib import Path

CDN = "https://cdn.jsdelivr.net/npm/"
PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the page inside the package; a checkout has it at the top.
PAGE = PACKAGE / "page" if (PACKAGE / "page").is_dir() else PACKAGE.parent.parent

SERVICE_WORKER, MODULES = "sw.js", "static/modules.json"
START_BUNDLE, REST_BUNDLE = "py/start.json", "py/rest.json"

Files = dict[str, Path]
"""Where each file lies on disk, by its address relative to the page."""


class Site:
    """The page's files: self-hosted if the runtime's files are given, else linked to the CDN.

    Its modules go in two bundles, which are smaller and quicker than 200 files. The checkout, as
    a site of its own, is not `bundled`.
    """

    def __init__(
        self, runtime: Files | None = None, page: Path = PAGE, *, bundled: bool = True
    ) -> None:
        self.bundled = bundled
        self.runtime = runtime or {}
        self.page = page

    def files(self) -> Files:
        """Listed afresh on each call, so that a running server follows edits."""
        entry_points = ("index.html", "pyscript.toml", "py/main.py", SERVICE_WORKER)
        return {
            **{address: self.page / address for address in entry_points},
            **self._modules(),
            **self._static_files(),
            **{f"runtime/{address}": path for address, path in self.runtime.items()},
        }

    def content(self, address: str, path: Path) -> bytes:
        """The bytes to publish for one of `files()`."""
        if address == SERVICE_WORKER:
            return self._service_worker(path.read_text(encoding="utf-8")).encode()
        if self.bundled and address in (MODULES, START_BUNDLE, REST_BUNDLE):
            return json.dumps(self._bundled(address), ensure_ascii=False).encode()
        if self.runtime and address in ("index.html", "pyscript.toml"):
            return self_hosted(path.read_text(encoding="utf-8")).encode()
        return path.read_bytes()

    def _service_worker(self, source: str) -> str:
        """With this release's files and their digests, so that any change makes a new release."""
        digests = {
            address: hashlib.sha256(self.content(address, path)).hexdigest()[:8]
            for address, path in sorted(self.files().items())
            if address != SERVICE_WORKER and not address.startswith("runtime/")
        }
        listing = f"const FILES = {json.dumps(digests, indent=0)};"
        return re.sub(
            r"const FILES = \{.*?\};", lambda _: listing, source, count=1, flags=re.DOTALL
        )

    def _modules(self) -> Files:
        if self.bundled:
            return dict.fromkeys((START_BUNDLE, REST_BUNDLE), self.page / MODULES)
        lists = json.loads((self.page / MODULES).read_bytes())
        return {
            f"py/{module}": PACKAGE.parent / module for part in lists.values() for module in part
        }

    def _bundled(self, address: str) -> dict[str, object]:
        lists: dict[str, list[str]] = json.loads((self.page / MODULES).read_bytes())
        if address == MODULES:
            bundles = {
                "page": [START_BUNDLE],
                "first": [START_BUNDLE],
                "rest": [START_BUNDLE, REST_BUNDLE],
            }
            return {**lists, "bundles": bundles}
        at_start = {*lists["page"], *lists["first"]}
        modules = at_start if address == START_BUNDLE else set(lists["rest"]) - at_start
        return {
            name: (PACKAGE.parent / name).read_text(encoding="utf-8") for name in sorted(modules)
        }

    def _static_files(self) -> Files:
        paths = (path.relative_to(self.page) for path in (self.page / "static").rglob("*"))
        return {
            path.as_posix(): self.page / path
            for path in paths
            if (self.page / path).is_file() and not any(map(_is_private, path.parts))
        }


def _is_private(name: str) -> bool:
    return name.startswith(".") or name in ("node_modules", "package.json", "package-lock.json")


def self_hosted(text: str) -> str:
    """Point the CDN's links at ./runtime/.

    The bare prefix after a space is a source in the content security policy. A relative path is
    not valid there, and 'self' already covers it, so it goes.

    >>> self_hosted(f"script-src 'self' {CDN}; src='{CDN}pyodide@1/pyodide.mjs'")
    "script-src 'self'; src='./runtime/pyodide@1/pyodide.mjs'"
    """
    return re.sub(rf"\s+{re.escape(CDN)}(?![\w@])", "", text).replace(CDN, "./runtime/")
