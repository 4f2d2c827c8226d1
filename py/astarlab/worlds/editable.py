"""What grids and graphs share: copying, and keeping derived things until the next edit."""

import copy
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

Derived = TypeVar("Derived")


class Editable:
    def __init__(self) -> None:
        self._derived: dict[Callable[..., Any], Any] = {}

    def derived(self, build: Callable[[Self], Derived]) -> Derived:
        """`build(self)`, worked out once and again only after an edit."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return cast(Derived, self._derived[build])

    def copy(self) -> Self:
        """A world that can be edited apart from this one."""
        twin = object.__new__(type(self))
        vars(twin).update({name: copy.copy(part) for name, part in self.__getstate__().items()})
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def _edited(self) -> None:
        self._derived = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_derived": {}}
