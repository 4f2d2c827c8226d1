"""Which modules the browser needs and when, worked out from their imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent.parent
# Elsewhere, a function's own import is of something that the browser never uses.
PAGE_PACKAGES = ("astarlab.app", "astarlab.web")


def lists() -> dict[str, list[str]]:
    """The page's, the worker's for the first result, and the rest, which its jobs import."""
    page = _needed_by("astarlab.web.shell", inside_functions=True)
    first = _needed_by("astarlab.app.worker", inside_functions=False)
    everything = _needed_by("astarlab.app.worker", inside_functions=True)
    return {
        "page": page,
        "first": first,
        "rest": [name for name in everything if name not in first],
    }


def _needed_by(entry: str, *, inside_functions: bool) -> list[str]:
    found: dict[str, Path] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in found and (path := _file_of(name)):
            found[name] = path
            waiting += [
                name.rpartition(".")[0],
                *_imports(path, inside_functions and name.startswith(PAGE_PACKAGES)),
            ]
    return sorted(path.relative_to(SOURCE).as_posix() for path in found.values())


def _file_of(name: str) -> Path | None:
    stem = SOURCE.joinpath(*name.split("."))
    candidates = (
        (stem.with_suffix(".py"), stem / "__init__.py") if name.startswith("astarlab") else ()
    )
    # The name has to match in case too, which not every file system checks.
    return next((p for p in candidates if p.is_file() and p in p.parent.iterdir()), None)


def _imports(path: Path, inside_functions: bool) -> Iterator[str]:
    """Those under `if TYPE_CHECKING` never run, and are passed over."""
    for statement in ast.parse(path.read_bytes()).body:
        nested = inside_functions and isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for node in ast.walk(statement) if nested else [statement]:
            if isinstance(node, ast.ImportFrom) and node.module:
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
