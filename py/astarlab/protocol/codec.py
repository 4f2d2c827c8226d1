"""Turns a message into JSON text with a list of bytes beside it, and back.

The types of a message's fields say how it is written. Reading checks each value against its type,
because the user's code runs in the worker and can send the page anything. A field can be:

    bool, int, float, str   as in JSON
    bytes, Replay           sent beside the text, so that they are not copied
    Node                    sent as its number, if it has one (`Node` is `Any`)
    object                  any JSON value, not checked
    X | None, list[X], Sequence[X], tuple[X, Y], tuple[X, ...], dict[str, X]
    a dataclass or a NamedTuple with such fields
"""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from astarlab.core.nodes import Node, Numbering
from astarlab.steps.replay import Replay, from_plain, to_plain
from astarlab.worlds.world import World

Message = TypeVar("Message")
Convert = Callable[[Any], Any]

_fields_of = cache(get_type_hints)


class BadMessageError(Exception):
    """What arrived is not one of the expected messages."""


def encode(message: object, world: World | None = None) -> tuple[str, list[bytes]]:
    """`world` is needed if the message holds nodes."""
    writer, kind = _Writer(world, []), type(message)
    return json.dumps([kind.__name__, writer.record(kind, message)]), writer.blobs


def decode(
    text: str, blobs: Sequence[bytes], expected: Iterable[type[Message]], world: World | None = None
) -> Message:
    try:
        name, data = json.loads(text)
        kind = {kind.__name__: kind for kind in expected}[name]
        message: Message = _Reader(world, list(blobs)).record(kind, data)
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadMessageError(repr(error)) from error
    return message


class _Converter(ABC):
    """Goes through lists, tuples and dicts, which are the same for writing and for reading."""

    def __init__(self, world: World | None, blobs: list[bytes]) -> None:
        self.world, self.blobs = world, blobs

    def converter(self, kind: Any) -> Convert:
        """The function that converts values of this type. It is made once for a whole list."""
        container, parts = get_origin(kind), get_args(kind)
        if container is None:
            return self.single(kind)
        each = [self.converter(part) for part in parts if part not in (NoneType, ...)]
        if NoneType in parts:
            return lambda value: None if value is None else each[0](value)
        if container is dict:
            return lambda value: {key: each[1](item) for key, item in dict.items(value)}
        if len(each) > 1:
            return lambda row: tuple(f(x) for f, x in zip(each, _listed(row), strict=True))
        collect = tuple if container is tuple else list
        return lambda value: collect(map(each[0], _listed(value)))

    @abstractmethod
    def single(self, kind: Any) -> Convert: ...


class _Writer(_Converter):
    def single(self, kind: Any) -> Convert:
        if kind in (bool, int, float, str, object):
            return lambda value: value
        if kind is Node and self.world is not None:
            return (
                partial(_write_node, self.world.numbering.number)
                if self.world.is_finite
                else to_plain
            )
        if kind is Replay:
            return lambda replay: list(map(self._blob, replay.to_blobs()))
        return self._blob if kind is bytes else partial(self.record, kind)

    def record(self, kind: Any, value: Any) -> dict[str, Any]:
        fields = _fields_of(kind).items()
        return {name: self.converter(part)(getattr(value, name)) for name, part in fields}

    def _blob(self, blob: bytes) -> int:
        self.blobs.append(blob)
        return len(self.blobs) - 1


class _Reader(_Converter):
    def single(self, kind: Any) -> Convert:
        if kind in (bool, int, float, str, object):
            return partial(_checked, kind)
        if kind is Node and self.world is not None:
            if not self.world.is_finite:
                return partial(_read_state, self.world)
            return partial(_read_node, self.world, self.world.numbering)
        if kind is Replay:
            return lambda places: Replay.from_blobs(list(map(self._blob, places)))
        return self._blob if kind is bytes else partial(self.record, kind)

    def record(self, kind: Any, data: Any) -> Any:
        fields = _fields_of(kind).items()
        return kind(**{name: self.converter(part)(data[name]) for name, part in fields})

    def _blob(self, place: Any) -> bytes:
        return self.blobs[_index(place, len(self.blobs))]


def _write_node(number: Callable[[Node], int], node: Node) -> Any:
    try:
        return number(node)
    except KeyError:  # an end between two nodes
        return node


def _read_state(world: World, value: Any) -> Node:
    return world.node(from_plain(value))


def _read_node(world: World, nodes: Numbering, value: Any) -> Node:
    return (
        world.node(value, "goal") if type(value) is str else nodes.node(_index(value, nodes.size))
    )


def _checked(kind: type, value: Any) -> Any:
    if kind is float and type(value) in (int, float) and not math.isnan(value):
        return float(value)
    if kind is object or (kind is not float and type(value) is kind):
        return value
    raise TypeError(f"{value!r:.40} is not a {kind.__name__}")


def _listed(value: Any) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{value!r:.40} is not a list")
    return value


def _index(value: Any, size: int) -> int:
    if type(value) is not int or not 0 <= value < size:
        raise IndexError(f"{value!r:.40} is not a number from 0 to {size - 1}")
    return value
