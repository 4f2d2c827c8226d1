"""Solid rock, out of which mazes, rooms and caves are dug."""

from astarlab.core.numbers import WALL
from astarlab.scenes.scene import Scene
from astarlab.worlds.grid.grid import Grid
from astarlab.worlds.grid.steps import Cell


class Rock:
    """One byte a cell, 1 where it is dug. With a margin of rock, no bounds check is needed."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._stride = width + 1  # one column of margin serves both sides
        self._dug = bytearray(self._stride * (height + 2))

    def dig(self, corner: Cell, opposite: Cell) -> None:
        """Clear a rectangle, which may be a line or one cell."""
        left, right = sorted((corner[0], opposite[0]))
        top, bottom = sorted((corner[1], opposite[1]))
        floor = b"\1" * (right - left + 1)
        for y in range(top, bottom + 1):
            at = self._index(left, y)
            self._dug[at : at + len(floor)] = floor

    def dig_row(self, y: int, floor: bytes) -> None:
        at = self._index(0, y)
        self._dug[at : at + self._width] = floor

    def keep_largest_hollow(self) -> None:
        unseen = self._dug.copy()
        largest: list[int] = []
        at = 0
        while (at := unseen.find(1, at)) >= 0:
            largest = max(largest, self._flood(at, unseen), key=len)
        self._dug = bytearray(len(self._dug))
        for at in largest:
            self._dug[at] = 1

    def scene(self, moves: int) -> Scene:
        """The goal is the cell farthest from the start, which is the farthest from the first cell.

        What was dug must be in one piece. In a tree, these are the ends of the longest path.
        """
        if self._dug.count(1) < 2:  # too small a map for its kind: make room for both ends
            self._dug = bytearray(len(self._dug))
            self.dig((0, 0), (self._width - 1, 0))
            self.dig((0, 0), (0, self._height - 1))
        one_end = self._farthest_from(self._dug.index(1))
        ends = one_end, self._farthest_from(one_end)
        start, goal = sorted((at % self._stride, at // self._stride - 1) for at in ends)
        row_starts = (self._index(0, y) for y in range(self._height))
        rows = [self._dug[at : at + self._width] for at in row_starts]
        return Scene(Grid.from_rows(rows, {0: WALL, 1: 1}, moves=moves), start, goal)

    def _index(self, x: int, y: int) -> int:
        return (y + 1) * self._stride + x

    def _farthest_from(self, origin: int) -> int:
        return self._flood(origin, self._dug.copy())[-1]

    def _flood(self, origin: int, unseen: bytearray) -> list[int]:
        """The cells joined to `origin`, nearest first. They are removed from `unseen`."""
        reached, stride = [origin], self._stride
        unseen[origin] = 0
        for at in reached:  # it grows as it is read, and so serves as the queue
            for beside in (at + 1, at + stride, at - 1, at - stride):
                if unseen[beside]:
                    unseen[beside] = 0
                    reached.append(beside)
        return reached
