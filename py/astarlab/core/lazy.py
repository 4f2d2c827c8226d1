"""Import a name, or work out a value, only when it is first used."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any


@cache
def imported(path: str) -> Any:
    """For a table whose rows are in many modules.

    >>> imported("core.wording:number")(3.0)
    '3'
    """
    module, _, name = path.partition(":")
    return getattr(import_module(f"astarlab.{module}"), name)


class OnDemand(dict[Any, Any]):
    """A table whose values are worked out when they are first looked up."""

    def __init__(self, value_of: Callable[[Any], Any]) -> None:
        self._value_of = value_of

    def __missing__(self, key: Any) -> Any:
        self[key] = value = self._value_of(key)
        return value


def on_first_use(
    package: dict[str, Any], source: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """`__getattr__` and `__dir__` for a package that offers all that `source` imports."""

    def names() -> list[str]:
        return sorted(_homes(source))

    def find(name: str) -> Any:
        if name == "__all__":
            return names()
        # Modules come first: the page asks for some before it has downloaded `source`.
        if name.isidentifier() and find_spec(module := f"{package['__name__']}.{name}"):
            return import_module(module)
        if home := _homes(source).get(name):
            package[name] = getattr(import_module(home), name)
            return package[name]
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return find, names


@cache
def _homes(source: str) -> dict[str, str]:
    """The module that each name of `source` comes from.

    `source` is only a list of imports. It runs here with an `import` that loads nothing.

    >>> _homes("astarlab.public")["astar"]
    'astarlab.search.astar'
    """

    def pretend(module: str, _globals: Any, _locals: Any, names: list[str], _level: int) -> Any:
        return SimpleNamespace(**dict.fromkeys(names, module))

    spec: Any = find_spec(source)
    scope: dict[str, Any] = {"__builtins__": {"__import__": pretend}}
    exec(spec.loader.get_code(source), scope)
    return {name: home for name, home in scope.items() if not name.startswith("_")}


def for_a_notebook(function: str, *arguments: Any) -> str | None:
    """Jupyter asks an object to draw itself. Only then is the code for that imported."""
    drawn: str | None = imported(f"formats.slides.notebook:{function}")(*arguments)
    return drawn


class Drawable:
    """An answer that a notebook can draw on its world. A copy of it leaves the world out."""

    def _remember(self, is_unchanged: Callable[[], bool], *question: Any) -> None:
        self.__dict__["_asked"] = is_unchanged, question

    def _in_a_notebook(self, function: str) -> str | None:
        is_unchanged, question = self.__dict__.get("_asked", (bool, ()))
        return for_a_notebook(function, self, *question) if is_unchanged() else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_asked"}
