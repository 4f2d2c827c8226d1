"""Import a name only when it is first used, so that programs and the page start sooner."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any


@cache
def imported(path: str) -> Any:
    """For a table whose rows are in many modules.

    >>> imported("core.wording:number")(3.0)
    '3'
    """
    module, _, name = path.partition(":")
    return getattr(import_module(f"astarlab.{module}"), name)


def on_first_use(
    package: dict[str, Any], source: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__` for a package that offers all that `source` imports."""

    def names() -> list[str]:
        module = import_module(source)
        found = {name: getattr(module, name) for name in dir(module) if not name.startswith("_")}
        package.update(found, __all__=sorted(found))
        return sorted(found)

    def find(name: str) -> Any:
        # `from package import module` asks here first, and must not import everything.
        if not (name.isidentifier() and find_spec(f"{package['__name__']}.{name}")):
            names()
        if name not in package:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package[name]

    return find, names
