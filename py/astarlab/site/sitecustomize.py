"""Makes imports quicker. A compiled site's Python runs this first, before Pyodide's modules."""

import gc
import marshal
from types import CodeType
from zipimport import zipimporter

# Each dataclass and named tuple writes the source of its methods, and then compiles it. The build
# saves what its rehearsal compiled, so that a visitor's browser need not do it again.
SAVED_METHODS = "compiled_methods.bin"
methods: dict[str, CodeType] = {}


def run_compiled(mode: str, source: str, *scopes: dict[str, object]) -> object:
    """Like `exec` or `eval`, whichever `mode` names."""
    if source not in methods:
        methods[source] = compile(source, "<string>", mode)
    return eval(methods[source], *scopes)


def file_name(importer: zipimporter, module: str) -> str:
    """Python's own method loads the whole module to find its name, so each is loaded twice."""
    name = module.rpartition(".")[2] + ("/__init__" if importer.is_package(module) else "")
    return f"{importer.archive}/{importer.prefix}{name}.py"


if __name__ == "sitecustomize":
    gc.disable()  # starting makes many objects and no garbage; main.py turns it on again
    zipimporter.get_filename = file_name  # type: ignore[method-assign, assignment]

    import collections
    import contextlib
    import dataclasses
    from functools import partial

    vars(dataclasses)["exec"] = partial(run_compiled, "exec")
    vars(collections)["eval"] = partial(run_compiled, "eval")
    with contextlib.suppress(OSError):  # the rehearsal begins with none
        methods |= marshal.loads(zipimporter(__file__.rpartition("/")[0]).get_data(SAVED_METHODS))
