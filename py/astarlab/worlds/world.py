"""`World`, a map of any kind."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from operator import methodcaller
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, cast

from astarlab.core.distances import Distance, Point, great_circle
from astarlab.core.gradual import Gradual, MadeGradually
from astarlab.core.wording import node_name
from astarlab.worlds.ability import Ability
from astarlab.worlds.nodes import Estimate, Node, Numbering
from astarlab.worlds.space import Space

Derived = TypeVar("Derived")


class Obstacles(NamedTuple):
    """The fewest walls to remove, one-way edges to make two-way, or rules to lift, for a path."""

    walls: Sequence[Node] = ()
    one_way: Sequence[tuple[Node, Node]] = ()
    rules: Sequence[tuple[Node, str]] = ()  # where each one is, and what it says


class Patchable:
    """Something derived from a world that can follow a small edit, so it need not be made again."""

    def patch(self, world: Any, edit: Any) -> bool:
        """Follow an edit that the world has just had, or return False to be dropped."""
        raise NotImplementedError


class World(ABC):
    """A map. It holds no search state, so edits and searches can follow in any order."""

    kind: ClassVar[str]  # its row in the tables of drawings, editors and scene files
    noun: ClassVar[str] = "node"
    is_finite: ClassVar[bool] = True  # if not, a replay numbers the states that its search meets
    noise: ClassVar[float] = 1e-11  # the share by which rounding can make equal costs differ
    unit = ""  # what costs are measured in
    credit = ""  # whose data it is
    why_unsearchable = ""  # if it only stands for a problem that a scene's code defines

    def __init__(self) -> None:
        self._derived: dict[Callable[..., Any], Any] = {}
        self._patches = 0  # since anything derived was last used

    # Its nodes

    @property
    @abstractmethod
    def nodes(self) -> Iterable[Node]:
        """Every node that a search can stand on."""

    @property
    @abstractmethod
    def numbering(self) -> Numbering: ...

    @property
    def usual_ends(self) -> tuple[Node | None, Node | None]:
        """The start and the goal of a scene that names none."""
        return None, None

    @property
    def has_stops(self) -> bool:
        """Whether a route can start or end between two nodes."""
        return False

    def stops_among(self, ends: Iterable[Node | None]) -> list[Node]:
        """The start and goals that lie between two nodes, as on a street. They have no numbers."""
        return []

    def numbering_with(self, ends: Iterable[Node | None]) -> Numbering:
        return self.numbering.followed_by(self.stops_among(ends))

    @abstractmethod
    def __contains__(self, node: object) -> bool: ...

    @abstractmethod
    def node(self, value: Any, role: str = "node") -> Node:
        """`value`, if a search can stand on it. `role` names it in the error."""

    def on_map(self, value: Any, role: str) -> Node:
        """Like `node`, but it also accepts a wall."""
        return self.node(value, role)

    @abstractmethod
    def find(self, text: str, role: str = "node") -> Node:
        """The node that someone typed."""

    def off_by(self, text: str, node: Node) -> float:
        """How far, in metres, `find` went from a typed place to get to this node."""
        return 0.0

    def name(self, node: Node) -> str:
        """The name of a node, as users see it."""
        return node_name(node)

    # Its moves

    def successors(self, node: Node) -> list[tuple[Node, float]]:
        """The nodes one step away, each with the cost of that step. A subclass may change this."""
        return self._steps_from(self.on_map(node, self.noun))

    def _steps_from(self, node: Node) -> list[tuple[Node, float]]:
        return list(self._usual_space(1).successors(node))

    def space(self, agent: int = 1) -> Space:
        """What an agent of this size moves through."""
        return self._usual_space(agent) if self.has(Ability.USUAL_MOVES) else Space(self)

    @abstractmethod
    def _usual_space(self, agent: int) -> Space: ...

    @abstractmethod
    def obstacles(self, start: Node, goals: set[Node], agent: int) -> Obstacles: ...

    def rules_in_words(self, agent: int) -> str:
        """The moves, for a worksheet. Empty if they differ from node to node."""
        return ""

    @property
    def directions(self) -> Sequence[str]:
        """The names of those moves, in the order of `successors`."""
        return ()

    @property
    def has_decimal_costs(self) -> bool:
        """Whether its costs are typed decimals that its space leaves unrounded, such as 1.1."""
        return False

    @property
    def cost_scale(self) -> float:
        """What its space counts a cost of 1 as. That is not quite 1 if it rounds typed decimals."""
        return 1.0

    def missed_by_counting_steps(self, path: Sequence[Node], best: Sequence[Node]) -> str:
        """Why `path` costs more than `best`, though it has no more steps."""
        return "what the edges cost"

    # What it offers

    def has(self, ability: Ability) -> bool:
        if ability is Ability.USUAL_MOVES:
            return getattr(self.successors, "__func__", None) is World.successors
        if self.is_finite and ability in (Ability.MAP, Ability.REVERSIBLE):
            return True
        return self._has(ability)

    @abstractmethod
    def _has(self, ability: Ability) -> bool: ...

    def why_not(self, needs: Collection[Ability]) -> str | None:
        """The reason for the first of these abilities that it lacks."""
        return next((ability.value for ability in needs if not self.has(ability)), None)

    # Distances and heuristics

    @abstractmethod
    def position(self, node: Node) -> Point: ...

    def gap(self, a: Node, b: Node) -> float:
        """The straight-line distance between two nodes."""
        distance: Distance = great_circle if self.has(Ability.EARTH) else math.dist
        return distance(self.position(a), self.position(b))

    @property
    @abstractmethod
    def best_heuristic(self) -> str:
        """The name of the best informed heuristic that never overestimates here."""

    @abstractmethod
    def estimate(self, distance: Distance, goal: Node) -> Estimate:
        """h(node): the distance to the goal, scaled to the costs."""

    @property
    def own_heuristics(self) -> Mapping[str, Callable[[Node], Estimate]]:
        """Consistent heuristics that it works out itself, by name. Each is given the goal."""
        return {}

    def can_overestimate(self, distance: Distance) -> bool:
        return False

    def formula(self, distance: Distance, agent: int) -> str | None:
        """How a student works out that h by hand, if one can."""
        return None

    @property
    def table(self) -> Mapping[Node, float]:
        """Values of h that came with the map."""
        return {}

    @property
    def table_goal(self) -> Node | None:
        return None

    # Editing

    def derived(self, build: Callable[[Self], Derived]) -> Derived:
        """`build(self)`, worked out once. An edit drops it, unless it is `Patchable`."""
        self._patches = 0
        if build not in self._derived:
            self._derived[build] = build(self)
        return cast(Derived, self._derived[build])

    def derive_gradually(self, build: type[MadeGradually], *hints: Any) -> Gradual[None]:
        """Do the work of `derived(build)` now, with pauses. No edit may come in a pause."""
        value = build.__new__(build)
        yield from value.make(self, *hints)
        self._derived[build] = value

    def has_derived(self, build: Callable[[Self], Any]) -> bool:
        return build in self._derived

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

    def without_picture(self) -> Self:
        """The world, drawn as it is searched, and not as the picture that it was read from."""
        return self

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_derived": {}, "_patches": 0}


def until_edited(build: Callable[[Any], Derived]) -> Derived:
    """A property of a world that is computed once, and again only after an edit."""
    return cast(Derived, property(methodcaller("derived", build), doc=build.__doc__))
