"""A compiled site has this in its standard library, so Python runs it before Pyodide starts."""

import gc
from zipimport import zipimporter


def file_name(importer: zipimporter, fullname: str) -> str:
    """Python's own method loads the whole module to find its name, so each is loaded twice."""
    name = fullname.rpartition(".")[2] + ("/__init__" if importer.is_package(fullname) else "")
    return f"{importer.archive}/{importer.prefix}{name}.py"


if __name__ == "sitecustomize":
    zipimporter.get_filename = file_name  # type: ignore[method-assign, assignment]
    gc.disable()  # starting makes many objects and no garbage; main.py turns it on again
