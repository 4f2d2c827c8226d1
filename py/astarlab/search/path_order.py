"""Puts paths in alphabetical order, as words are in a dictionary: S A Z is before S B."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from astarlab.search.problem import Node

EMPTY = 0  # the number of the path that has no node


class Paths:
    """Each path has a number. It is kept as its last name and the path before that.

    A path also has a jump to a much shorter beginning of itself. So two long paths are compared in
    a few jumps, and not name by name (Myers, 1983).
    """

    def __init__(self, name_of: Callable[[Any], Any]) -> None:
        self._name_of = name_of
        self._of_node: dict[Node[Any] | None, int] = {None: EMPTY}
        self._numbers: dict[tuple[int, Any], int] = {}
        self._names: list[Any] = [None]
        self._before, self._jump, self._length = [EMPTY], [EMPTY], [0]

    def key(self, node: Node[Any]) -> "PathKey":
        """For sorting the path to this node."""
        new: list[Node[Any]] = []
        known: Any = node
        while known not in self._of_node:
            new.append(known)
            known = known.parent
        path = self._of_node[known]
        for each in reversed(new):
            path = self._of_node[each] = self._extended(path, each.state)
        return PathKey(path, self)

    def is_before(self, first: int, second: int) -> bool:
        before, jump, length = self._before, self._jump, self._length
        a, b = self._shortened(first, length[second]), self._shortened(second, length[first])
        if a == b:  # one begins with the other
            return length[first] < length[second]
        while before[a] != before[b]:
            a, b = (jump[a], jump[b]) if jump[a] != jump[b] else (before[a], before[b])
        return bool(self._names[a] < self._names[b])

    def _extended(self, path: int, state: Any) -> int:
        number = self._numbers.setdefault((path, state), len(self._names))
        if number == len(self._names):
            jump, length = self._jump, self._length
            far, further = jump[path], jump[jump[path]]
            are_alike = length[path] - length[far] == length[far] - length[further]
            self._names.append(self._name_of(state))
            self._before.append(path)
            jump.append(further if are_alike else path)
            length.append(length[path] + 1)
        return number

    def _shortened(self, path: int, most: int) -> int:
        while self._length[path] > most:
            far = self._jump[path]
            path = far if self._length[far] >= most else self._before[path]
        return path


@dataclass(slots=True)
class PathKey:
    number: int
    paths: Paths

    def __lt__(self, other: "PathKey") -> bool:
        return self.paths.is_before(self.number, other.number)
