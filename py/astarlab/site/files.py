"""Which files make up the site, wherever astarlab is installed."""

import hashlib
import json
import re
import threading
from pathlib import Path

from astarlab.site import precompile
from astarlab.site.runtime import CDN, PACKAGE, PAGE, Files

FILE_LIST = "static/files.json"
SOURCES_FILE = "py/astarlab.zip.gzip"  # our modules, in a site that is not compiled
NOT_IN_THE_BROWSER = ("astarlab/cli/", "astarlab/site/", "astarlab/page/", "astarlab/__main__.py")


class Site:
    """The site as it is published, with the Python modules in a zip file.

    Given the runtime's files, it hosts them itself and its modules are compiled. Otherwise it
    links to the CDN.
    """

    def __init__(self, runtime: Files | None = None, page: Path = PAGE) -> None:
        self.page = page
        self.runtime = {f"runtime/{address}": path for address, path in (runtime or {}).items()}
        self._lock = threading.Lock()  # a server asks from several threads
        self._built_from: object = None
        self._built: dict[str, bytes] = {}

    def addresses(self) -> list[str]:
        return [*self._own_files(), *self.runtime]

    def content(self, address: str) -> bytes | None:
        if address in self.runtime:
            return self.runtime[address].read_bytes()
        return self._own_files().get(address)

    def _own_files(self) -> dict[str, bytes]:
        """The files are built again after any edit, so that a running server shows the edit."""
        with self._lock:
            sources = {**checkout_files(self.page), "sw.js": self.page / "sw.js"}
            times = {path: path.stat().st_mtime_ns for path in sources.values()}
            if times != self._built_from:
                self._built = self._build({key: path.read_bytes() for key, path in sources.items()})
                self._built_from = times
            return self._built

    def _build(self, files: dict[str, bytes]) -> dict[str, bytes]:
        service_worker = files.pop("sw.js")
        in_package = [address for address in files if address.startswith("py/astarlab/")]
        modules = {address.removeprefix("py/"): files.pop(address) for address in in_package}
        compiled = {}
        if self.runtime:
            files["index.html"] = self_hosted(files["index.html"].decode()).encode()
            compiled = precompile.compiled_files(modules | _for_the_rehearsal(files))
        files |= compiled or {SOURCES_FILE: precompile.packed(precompile.zipped(modules))}
        listing = {"release": release_name(files), "files": list(files)}
        return {**files, FILE_LIST: json.dumps(listing, indent=0).encode(), "sw.js": service_worker}


def _for_the_rehearsal(files: dict[str, bytes]) -> dict[str, bytes]:
    examples = [address for address in files if address.startswith("static/examples/")]
    return {address.partition("/")[2]: files[address] for address in ["py/main.py", *examples]}


def checkout_files(page: Path) -> Files:
    """What a browser needs from a bare checkout, apart from sw.js and the list of these files."""
    files = {address: page / address for address in ("index.html", "pyscript.toml", "py/main.py")}
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE.parent).as_posix()
        if not name.startswith(NOT_IN_THE_BROWSER):
            files[f"py/{name}"] = path
    for path in (page / "static").rglob("*"):
        address = path.relative_to(page)
        if path.is_file() and not any(map(_is_private, address.parts)):
            files[address.as_posix()] = path
    return {address: files[address] for address in sorted(files) if address != FILE_LIST}


def checkout_file_list(page: Path) -> str:
    """The text of static/files.json, which lets a bare checkout be a site with no build."""
    return json.dumps({"files": list(checkout_files(page))}, indent=0) + "\n"


def release_name(files: dict[str, bytes]) -> str:
    """The hash of the files' hashes. sw.js computes it too, to check that it has every file."""
    digests = "".join(hashlib.sha256(content).hexdigest() for content in files.values())
    return hashlib.sha256(digests.encode()).hexdigest()[:16]


def _is_private(name: str) -> bool:
    return name.startswith(".") or name in ("node_modules", "package.json", "package-lock.json")


def self_hosted(html: str) -> str:
    """Point the CDN's links at ./runtime/.

    An address after a space is a source in the content security policy. A relative path is not
    valid there, and 'self' already covers it, so it is removed. So are the hashes of Pyodide's
    files: a download with a hash shows no progress, and these now come from the page's own host.

    >>> self_hosted(f"script-src 'self' {CDN}pyodide@1/; src='{CDN}pyodide@1/pyodide.mjs'")
    "script-src 'self'; src='./runtime/pyodide@1/pyodide.mjs'"
    """
    html = re.sub(r'\s*<meta name="pyodide-hashes"[^>]*>', "", html)
    return re.sub(rf"\s+{re.escape(CDN)}[^\s;\"]*", "", html).replace(CDN, "./runtime/")
