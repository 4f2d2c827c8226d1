"""What is worked out from a world once, and kept until the world is edited."""

import copy
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from astarlab.core.gradual import Gradual, MadeGradually

Derived = TypeVar("Derived")
Owner = TypeVar("Owner", bound="Editable")


class Patchable:
    """Something derived from a world that can follow a small edit, so it need not be made again."""

    def patch(self, world: Any, edit: Any) -> bool:
        """Follow an edit that the world has just had, or return False to be dropped."""
        raise NotImplementedError


class Editable:
    """The part of a world that keeps what is derived. Each edit must call `_edited`."""

    _origin: Any = None  # if it stands for a view: the world that is viewed

    def __init__(self) -> None:
        self._derived: dict[Callable[..., Any], Any] = {}
        self._patches = 0  # since anything derived was last used

    def _edited(self, edit: object = None, max_patches: int = 0) -> None:
        """After `max_patches` edits with no search between, making things again is quicker."""
        before, self._derived = self._derived, {}
        patches = self._patches + 1
        if not before or patches > max_patches:
            return
        # The oldest first, so that each finds what it was derived from up to date.
        for build, value in before.items():
            if isinstance(value, Patchable):
                if not value.patch(self, edit):
                    break
                self._derived[build] = value
        self._patches = patches

    def copy(self) -> Self:
        """Return a copy. Editing it does not change this world."""
        twin = object.__new__(type(self))
        vars(twin).update({name: copy.copy(part) for name, part in self.__getstate__().items()})
        return twin

    def _twin(self, **parts: Any) -> Self:
        """It shares all but these parts, so it is never edited, and is good only until we are."""
        return twin_of(self, **{"_derived": {}, "_origin": self, **parts})

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_derived": {}, "_patches": 0, "_origin": None}


def derived(world: Owner, build: Callable[[Owner], Derived]) -> Derived:
    """`build(world)`, worked out once. An edit drops it, unless it is `Patchable`."""
    world._patches = 0
    if build not in world._derived:
        world._derived[build] = build(world)
    value: Derived = world._derived[build]
    return value


def derive_gradually(world: Editable, build: type[MadeGradually], *hints: Any) -> Gradual[None]:
    """Do the work of `derived(world, build)` now, with pauses. No edit may come in a pause."""
    value = build.__new__(build)
    yield from value.make(world, *hints)
    world._derived[build] = value


def has_derived(world: Owner, build: Callable[[Owner], Any]) -> bool:
    return build in world._derived


def until_edited(build: Callable[[Any], Derived]) -> Derived:
    """A property of a world that is computed once, and again only after an edit."""
    return cast(Derived, property(lambda world: derived(world, build), doc=build.__doc__))


def origin_of(world: Owner) -> Owner | None:
    return world._origin  # type: ignore[no-any-return]


def edition(world: Editable) -> object:
    """The same object until the world, or the one that it is a view of, is edited."""
    return derived(world, _new_edition) if world._origin is None else edition(world._origin)


def edit_watch(world: Editable) -> Callable[[], bool]:
    """A function that gives True for as long as the world stays as it is now."""
    then = edition(world)
    return lambda: edition(world) is then


def _new_edition(_world: Editable) -> object:
    return object()


def twin_of(thing: Derived, **parts: Any) -> Derived:
    """A shallow copy with some other attributes. `copy.copy` takes many times as long."""
    twin = object.__new__(type(thing))
    twin.__dict__ = thing.__dict__ | parts
    return twin
