"""Which free cells are joined to which, so that "no path" needs no search."""

import math
import re
from array import array
from bisect import bisect_right
from itertools import compress

from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.grid.steps import Cell


class Regions:
    """Union-find over runs of free cells in a row. There are far fewer runs than cells.

    >>> from astarlab import Grid
    >>> regions = Regions(Grid.from_text("..#.\\n.#.."))
    >>> regions.of((1, 0)) == regions.of((0, 1)), regions.of((1, 0)) == regions.of((2, 1))
    (True, False)
    """

    def __init__(self, grid: Cells) -> None:
        free, width = grid.plane(math.isfinite), grid.width
        # A wall after each row ends its last run.
        walled = b"\0".join(free[at : at + width] for at in range(0, len(free), width))
        self._stride = stride = width + 1
        self._starts, self._ends = starts, ends = array("i"), array("i")
        # For an even and an odd row: how far to the left and right a run touches the row above.
        squeezes = grid.moves == 8 and grid.rules["corners"] == "squeeze"
        reach = [(1, 0), (0, 1)] if grid.moves == 6 else [(int(squeezes), int(squeezes))] * 2
        self._size, self._planes = len(free), dict[int, bytes]()
        parent: list[int] = []
        above = 0
        for run, match in enumerate(re.finditer(b"\1+", walled)):
            start, end = match.span()
            starts.append(start)
            ends.append(end)
            parent.append(run)
            left, right = reach[start // stride % 2]
            while ends[above] <= start - stride - left:
                above += 1
            touching, own = above, run
            while touching < run and starts[touching] < end - stride + right:
                root = touching
                while parent[root] != root:
                    parent[root] = root = parent[parent[root]]
                if root < own:
                    parent[own] = own = root
                else:
                    parent[root] = own
                touching += 1
        for run, earlier in enumerate(parent):
            parent[run] = parent[earlier]
        self._labels = array("i", parent)

    def of(self, cell: Cell) -> int:
        """The number of a free cell's region. Cells that can reach each other have the same one."""
        return self._labels[bisect_right(self._starts, cell[1] * self._stride + cell[0]) - 1]

    def plane(self, label: int) -> bytes:
        """One byte a cell, which is 1 in this region. The last one is kept."""
        if (plane := self._planes.get(label)) is None:
            cells, stride = bytearray(self._size), self._stride
            runs = zip(self._starts, self._ends, strict=True)
            for start, end in compress(runs, map(label.__eq__, self._labels)):
                cells[start - start // stride : end - start // stride] = b"\1" * (end - start)
            self._planes = {label: (plane := bytes(cells))}
        return plane

    def members(self) -> list["array[int]"]:
        """The cells of each region, as `y * width + x`."""
        cells = {label: array("i") for label in set(self._labels)}
        for label, start, end in zip(self._labels, self._starts, self._ends, strict=True):
            y = start // self._stride
            cells[label].extend(range(start - y, end - y))
        return list(cells.values())
