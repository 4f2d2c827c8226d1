"""The table of algorithms."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import add
from typing import Any

from astarlab.result import Result
from astarlab.search.best_first import Priority, best_first
from astarlab.search.problem import Problem


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    guarantee: str
    picks: str  # what is special about the node that it expands next
    informed: bool  # whether it uses a heuristic
    priority: Priority
    loop: Callable[[Problem[Any], Priority], Result[Any]] = best_first


ALGORITHMS = {
    row.name: row
    for row in (
        Algorithm(
            "astar", "A*", "A shortest path, if h never overestimates.", "the lowest f", True, add
        ),
        Algorithm("dijkstra", "Dijkstra", "Always a shortest path.", "the lowest g", False, add),
    )
}
