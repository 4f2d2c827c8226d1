"""`DistanceField`: what every kind of field can do."""

import math
from abc import abstractmethod
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import cached_property
from importlib import import_module
from operator import itemgetter
from typing import Any, cast

from astarlab.core.errors import AstarlabError
from astarlab.core.lazy import Drawable
from astarlab.core.nodes import N
from astarlab.core.wording import plural

SLACK = 1 + 1e-12  # so that three steps of 0.1 are within 0.3


class DistanceField(Drawable, Mapping[N, float]):
    """A read-only mapping from each node reached to its cost. Later edits do not change it.

    `outward` says whether the costs are from the starts, rather than to the goals. On streets it
    also answers for a point between two nodes, which it does not list.

    >>> from astarlab import Grid, distance_field
    >>> field = distance_field(Grid(3, 1), (2, 0))
    >>> field[0, 0], field.next((0, 0))
    (2.0, (1, 0))
    """

    def __init__(self, outward: bool, shape: tuple[int, int] | None) -> None:
        self.outward = outward
        self._shape = shape  # the rows and columns of a grid

    def next(self, node: N) -> N | None:
        """The node one step nearer to the goal, or to the start if the field is outward.

        It is None at a goal or start, and for a node that was not reached.
        """
        way = self._way_back(node)
        next(way, None)
        return next(way, None)

    def path(self, node: N) -> list[N]:
        """A shortest path from the node to a goal, or from a start to it if the field is outward.

        It is empty for a node that was not reached.
        """
        nodes = list(self._way_back(node))
        return nodes[::-1] if self.outward else nodes

    def nearest_first(self) -> dict[N, float]:
        """The costs as a dictionary, with the cheapest first."""
        return dict(sorted(self._pairs(), key=itemgetter(1)))

    def items(self) -> ItemsView[N, float]:
        return self._dict.items()

    def values(self) -> ValuesView[float]:
        return self._dict.values()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For `numpy.asarray`: floats, indexed [y, x], with infinity where nothing was reached."""
        if self._shape is None:
            raise AstarlabError("only a field on a grid can be an array: use dict(field)")
        if copy is False:
            raise AstarlabError("the array of a field is always a copy")
        numpy = import_module("numpy")  # only numpy calls this method, so it is installed
        costs = numpy.full(self._shape, math.inf)
        self._fill(costs, numpy)
        return numpy.asarray(costs, dtype)

    def __repr__(self) -> str:
        return f"<DistanceField of {plural(len(self), 'node')}>"

    def _repr_svg_(self) -> str | None:
        return self._in_a_notebook("field_svg")

    @cached_property
    def _dict(self) -> dict[N, float]:
        return dict(self._pairs())

    def _fill(self, costs: Any, numpy: Any) -> None:
        rows, columns = costs.shape
        for (x, y), cost in cast("Iterator[Any]", self._pairs()):
            if 0 <= x < columns and 0 <= y < rows:  # a subclass's moves may leave the map
                costs[y, x] = cost

    @abstractmethod
    def _pairs(self) -> Iterator[tuple[N, float]]:
        """Each node with its cost."""

    @abstractmethod
    def _way_back(self, node: N) -> Iterator[N]:
        """The node, then each step nearer to where the field began. Empty if it was not reached."""
