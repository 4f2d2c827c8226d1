"""The choices on which textbooks differ, and the table of courses that make those choices."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from astarlab.core.name_order import name_key
from astarlab.core.nodes import Node
from astarlab.core.trace import Duplicates
from astarlab.core.wording import node_name
from astarlab.search.best_first import Loop, best_first, without_reopening
from astarlab.search.breadth_first import queue_once
from astarlab.search.depth_first import expand_once
from astarlab.search.frontier import QUEUE, STACK, TIES, Order, Ranking
from astarlab.search.tree_search import tree_search, without_cycles
from astarlab.worlds.world import World

MAX_GENERATED = 200_000  # for a search that may never end, if the caller gives no limit


class Repeats(NamedTuple):
    """What a search does with a node that it meets again.

    phrase  finishes "with …"
    action  says how to choose it, in a fix
    """

    title: str
    phrase: str
    action: str
    rule: str
    code: tuple[Loop, ...]  # the last of these is the loop to call
    duplicates: Duplicates = "replace"

    @property
    def is_tree(self) -> bool:
        return self.duplicates == "stay"


REPEATS = {
    "cheaper": Repeats(
        "Reopen if cheaper",
        "reopening",
        "reopen nodes",
        "A node that is reached more cheaply joins the frontier with its new g,"
        " even if it was expanded before.",
        (best_first,),
    ),
    "updated": Repeats(
        "Update until expanded",
        "no reopening",
        "update waiting nodes",
        "A node that is reached more cheaply joins the frontier with its new g,"
        " unless it was expanded before.",
        (best_first, without_reopening),
    ),
    "closed": Repeats(
        "Closed set",
        "a closed set",
        "use a closed set",
        "A node is expanded only once. Until then it joins the frontier each time that it is"
        " reached, and after that its other entries are skipped.",
        (expand_once,),
        "wait",
    ),
    "queued": Repeats(
        "Queue once",
        "each node queued once",
        "queue each node once",
        "A node joins the frontier only once.",
        (queue_once,),
    ),
    "path": Repeats(
        "Tree search, no cycles",
        "tree search",
        "skip only cycles",
        "This is a tree search: a node joins the frontier each time that it is reached,"
        " unless it is already on its own path.",
        (without_cycles,),
        "stay",
    ),
    "tree": Repeats(
        "Tree search, no check",
        "unchecked tree search",
        "check for no repeats",
        "This is a tree search: a node joins the frontier each time that it is reached,"
        " even on its own path.",
        (tree_search,),
        "stay",
    ),
}
GOAL_TESTS = {"expanded": "When expanded", "generated": "When generated"}
ORDERS = {"listed": "As the map lists them", "name": "By name"}
LETTERS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
LETTER_NAMES = {"U": "up", "D": "down", "L": "left", "R": "right"}
CONVENTIONS = ("ties", "order", "repeats", "goal_test")
NONE_CHOSEN: dict[str, Any] = dict.fromkeys(CONVENTIONS)


class Course(NamedTuple):
    """`shared` holds for each algorithm that can follow it, unless `by_algorithm` differs.

    `lists_outdated` says that its keys list an entry of an expanded node until its turn comes.
    """

    title: str
    source: str
    shared: Mapping[str, str]
    by_algorithm: Mapping[str, Mapping[str, str]]
    lists_outdated: bool = False

    def conventions(self, algorithm: str) -> dict[str, str]:
        return {**self.shared, **self.by_algorithm.get(algorithm, {})}


_DEEPENING = ("dls", "ids", "ida")
_LAST_PUSHED_FIRST = {
    "dfs": {"ties": "last-in"},
    **{name: {"ties": "last-in", "repeats": "path"} for name in _DEEPENING},
}
COURSES = {
    "aima": Course(
        "AIMA",
        "Russell and Norvig",
        {"repeats": "cheaper"},
        {
            "bfs": {"repeats": "queued", "goal_test": "generated"},
            **{name: {"repeats": "path"} for name in ("dfs", *_DEEPENING)},
        },
    ),
    "cs188": Course(
        "CS188",
        "Berkeley",
        {"repeats": "closed", "ties": "first-in", "order": "UDRL"},
        _LAST_PUSHED_FIRST,
    ),
    "cs188-exam": Course(
        "CS188 exam",
        "Berkeley",
        {"repeats": "closed", "ties": "name", "order": "name"},
        {name: {"repeats": "path"} for name in _DEEPENING},
        lists_outdated=True,
    ),
    "cs50": Course(
        "CS50",
        "Harvard",
        {"repeats": "queued", "ties": "first-in", "order": "UDLR"},
        _LAST_PUSHED_FIRST,
    ),
    "mit6034": Course(
        "6.034",
        "MIT",
        {"repeats": "path", "ties": "path", "order": "name"},
        {"astar": {"repeats": "closed"}, "bfs": {"ties": "first-in"}},
    ),
}


class SearchRules(NamedTuple):
    """The conventions of one search, with every choice made. `fit.rules_of` makes them.

    by, then_priority  what the frontier is ordered by, as in an `Order`
    strict_ties        whether an exercise accepts only the tied node that `ties` names
    """

    ties: str = "lower-h"
    order: str = "listed"
    repeats: str = "cheaper"
    goal_test: str = "expanded"
    by: Ranking = "priority"
    then_priority: bool = False
    strict_ties: bool = False

    @property
    def tests_early(self) -> bool:
        return self.goal_test == "generated"

    @property
    def can_explode(self) -> bool:
        """Whether its work can be endless, or grow exponentially with the map."""
        return REPEATS[self.repeats].is_tree or (self.by, self.repeats) == ("depth", "cheaper")

    def frontier_order(self, world: World, node_of: Callable[[Any], Node]) -> Order:
        order = TIES[self.ties]
        if self.by != "priority":
            order = order.with_key(order.key)._replace(by=self.by, then_priority=self.then_priority)
        if self.ties == "first-in" and not self.then_priority:
            order = {"arrival": QUEUE, "depth": STACK}.get(self.by, order)
        return order.by_names(
            self.ties, cache(lambda state: name_key(_shown(world, node_of(state))))
        )

    def neighbour_key(self, world: World) -> Callable[[Node, Node], Any] | None:
        """What sorts the neighbours of a node. Diagonal steps come after the lettered ones."""
        if self.order == "listed":
            return None
        if self.order == "name":
            return lambda _, other: name_key(_shown(world, other))
        places = {LETTERS[letter]: at for at, letter in enumerate(self.order)}
        return lambda a, b: places.get((b[0] - a[0], b[1] - a[1]), len(places))


USUAL_RULES = SearchRules()


def _shown(world: World, node: Node) -> object:
    """A node's label if it has one. Otherwise the node itself, so that numbers stay numbers."""
    name = world.name(node)
    return node if name == node_name(node) else name
