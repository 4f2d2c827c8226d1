"""The nodes of any world, and their numbers."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

# `N` is the type of a world's nodes. A plain `World` is a `World[Any]`, but before Python 3.13
# only type checkers know such a default.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    N = TypeVar("N", default=Any)
else:
    from typing import TypeVar

    N = TypeVar("N")

Node = Any  # anything hashable
State = Any  # what a search stands on: a node, and perhaps what is known of the way to it
Estimate = Callable[[Any], float]


class Numbering(NamedTuple):
    """Nodes as the numbers 0 to size - 1, so that what is known of them fits in flat arrays."""

    size: int
    number: Callable[[Node], int]
    node: Callable[[int], Node]

    @classmethod
    def of(cls, nodes: Sequence[Node]) -> Self:
        numbers = {node: number for number, node in enumerate(nodes)}
        return cls(len(nodes), numbers.__getitem__, nodes.__getitem__)

    def followed_by(self, more: Sequence[Node]) -> "Numbering":
        if not more:
            return self
        size, number, node = self
        numbers = {each: at for at, each in enumerate(more, size)}
        return Numbering(
            size + len(more),
            lambda each: numbers[each] if each in numbers else number(each),
            lambda at: node(at) if at < size else more[at - size],
        )
