"""`World`, a map of any kind, and `Space`, the moves that a search can make in it."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from numbers import Number
from typing import Any, ClassVar, Generic, Self

from astarlab.core.distances import Distance, Point, great_circle
from astarlab.core.lazy import for_a_notebook, imported
from astarlab.core.nodes import Estimate, N, Node, Numbering, State
from astarlab.core.numbers import checked_cost
from astarlab.core.wording import node_name
from astarlab.search.problem import Successors
from astarlab.worlds.derived import Editable


class Ability(Enum):
    """What a world may offer. The value is the reason to give when a world lacks it."""

    POSITIONS = "it needs a true position for every node"
    PLANE = "it needs x and y"
    EARTH = "it needs latitudes and longitudes"
    TABLE = "this map has no table of h values"
    SQUARES = "it needs a grid of squares"
    HEXAGONS = "it needs a grid of hexagons"
    DIAGONALS = "it needs 8-way moves"
    ONE_COST = "it needs the same cost, above zero, in every free cell"
    WHOLE_CORNERS = "it never cuts corners"
    USUAL_MOVES = "it cannot follow the `successors` method that you wrote, nor a view's `step`"
    NO_NEW_STEPS = "it cannot follow the `successors` method that you wrote"
    NO_CHEAPER_STEPS = "your own moves may cost less than a distance"
    MAP = "it needs a map"
    REVERSIBLE = "it needs moves that it can follow backwards"
    STREETS = "it needs a street map"
    TILES = "it needs a sliding puzzle"


class World(Editable, ABC, Generic[N]):
    """A map whose nodes are of the type N. Every kind of world is one.

    It holds no search state, so edits and searches can follow in any order. To give a world moves
    of your own, write `successors(node)` in a subclass of it.

    >>> from astarlab import Grid
    >>> world: World[tuple[int, int]] = Grid(2, 1)
    >>> list(world.nodes), world.successors((0, 0))
    ([(0, 0), (1, 0)], [((1, 0), 1.0)])
    """

    kind: ClassVar[str]  # its row in the tables of drawings, editors and scene files
    noun: ClassVar[str] = "node"
    is_finite: ClassVar[bool] = True  # if not, a replay numbers the states that its search meets
    noise: ClassVar[float] = 1e-11  # the share by which rounding can make equal costs differ
    unit = ""  # what costs are measured in
    credit = ""  # whose data it is
    why_unsearchable = ""  # if it only stands for a problem that a scene's code defines
    _changes: Any = None  # if it stands for a view: what that does to each step

    def _repr_svg_(self) -> str | None:
        return for_a_notebook("world_svg", self)

    # Its nodes

    @property
    @abstractmethod
    def nodes(self) -> Iterable[N]:
        """Every node that a search can stand on."""

    @property
    @abstractmethod
    def numbering(self) -> Numbering: ...

    @property
    def usual_ends(self) -> tuple[N | None, N | None]:
        """The start and the goal of a scene that names none."""
        return None, None

    def stops_among(self, ends: Iterable[N | None]) -> list[N]:
        """The start and goals that lie between two nodes, as on a street. They have no numbers."""
        return []

    def numbering_with(self, ends: Iterable[N | None]) -> Numbering:
        return self.numbering.followed_by(self.stops_among(ends))

    @abstractmethod
    def __contains__(self, node: object) -> bool: ...

    @abstractmethod
    def node(self, value: Any, role: str = "node") -> N:
        """`value`, if a search can stand on it. `role` names it in the error."""

    def is_one_node(self, value: Sequence[Any]) -> bool:
        """Whether a list or a tuple is meant as one node, perhaps a wrong one, and not several."""
        if value in self:
            return True
        return bool(value) and all(isinstance(item, Number) and item not in self for item in value)

    def on_map(self, value: Any, role: str) -> N:
        """Like `node`, but it also accepts a wall."""
        return self.node(value, role)

    @abstractmethod
    def find(self, text: str, role: str = "node") -> N:
        """The node that someone typed."""

    def off_by(self, text: str, node: N) -> float:
        """How far, in metres, `find` went from a typed place to get to this node."""
        return 0.0

    def name(self, node: N) -> str:
        """The name of a node, as users see it."""
        return node_name(node)

    # Its moves

    def successors(self, node: N, /) -> list[tuple[N, float]]:
        """The nodes one step away, each with the cost of that step. A subclass may change this."""
        return self._steps_from(self.on_map(node, self.noun))

    def _steps_from(self, node: N) -> list[tuple[N, float]]:
        return list(self._usual_space(1).successors(node))

    def space(self, agent: int = 1) -> "Space":
        """What an agent of this size moves through."""
        if self._changes:
            return self._changes.space(self, agent)  # type: ignore[no-any-return]
        return self._usual_space(agent) if self.has(Ability.USUAL_MOVES) else self._own_space()

    def _own_space(self) -> "Space":
        return Space(self)

    @abstractmethod
    def _usual_space(self, agent: int) -> "Space": ...

    @property
    def has_decimal_costs(self) -> bool:
        """Whether its costs are typed decimals that its space leaves unrounded, such as 1.1."""
        return False

    @property
    def cost_scale(self) -> float:
        """What its space counts a cost of 1 as. That is not quite 1 if it rounds typed decimals."""
        return 1.0

    # Other rules for a while

    def view(
        self,
        blocked: Iterable[N] = (),
        extra: Mapping[N, float] | None = None,
        step: Callable[[N, N, float], float | None] | None = None,
    ) -> "World[N]":
        """This world with more rules, for any call that takes a world. It follows later edits.

        blocked  nodes that cannot be entered, unless they are the query's own start or goal
        extra    for some nodes, a cost that is added to the cost of entering them
        step     a function (from, to, cost) that gives the cost to use, or None for no step

        >>> from astarlab import Grid, solve
        >>> solve(Grid(3, 2).view(blocked={(1, 0)}), (0, 0), (2, 0)).cost
        4.0
        """
        return imported("worlds.view:View")(self, blocked, extra, step)  # type: ignore[no-any-return]

    def for_ends(self, ends: Collection[N]) -> "World[N]":
        """The world that a query with this start and these goals searches."""
        return self

    def _with_obstacles(self, blocked: Collection[N], extra: Mapping[N, float]) -> Self | None:
        """A twin that holds these as its own walls and costs, if this kind of world can."""
        return None

    def _whole_step(self, source: N, target: N) -> tuple[N, N]:
        """The ends of the edge that a step goes along, if it may be only a part of one."""
        return source, target

    # What it offers

    def has(self, ability: Ability) -> bool:
        if ability is Ability.USUAL_MOVES:
            return getattr(self.successors, "__func__", None) is World.successors
        if ability is Ability.NO_NEW_STEPS or ability is Ability.NO_CHEAPER_STEPS:
            if not self._changes:
                return self.has(Ability.USUAL_MOVES)
            may_be_cheaper = ability is Ability.NO_CHEAPER_STEPS and self._changes.step
            return not may_be_cheaper and bool(self._changes.world.has(ability))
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
    def position(self, node: N) -> Point: ...

    def gap(self, a: N, b: N) -> float:
        """The straight-line distance between two nodes."""
        distance: Distance = great_circle if self.has(Ability.EARTH) else math.dist
        return distance(self.position(a), self.position(b))

    @property
    @abstractmethod
    def best_heuristic(self) -> str:
        """The name of the best informed heuristic that never overestimates here."""

    @abstractmethod
    def estimate(self, distance: Distance, goal: N) -> Estimate:
        """h(node): the distance to the goal, scaled to the costs."""

    @property
    def own_heuristics(self) -> Mapping[str, Callable[[N], Estimate]]:
        """Consistent heuristics that it works out itself, by name. Each is given the goal."""
        return {}

    def can_overestimate(self, distance: Distance) -> bool:
        return False

    @property
    def table(self) -> Mapping[N, float]:
        """Values of h that came with the map."""
        return {}

    @property
    def table_goal(self) -> N | None:
        return None

    def without_picture(self) -> Self:
        """The world, drawn as it is searched, and not as the picture that it was read from."""
        return self


class Space:
    """The moves that one agent can make in a world. It lasts for one search.

    This class asks the world's `successors` method, so it follows whatever a subclass wrote there.
    Each kind of world has a quicker Space for its usual moves.

    A search moves through states. Usually a state is just a node. Where the next moves depend on
    the way so far, as at a forbidden turn, a space `splits_nodes`: one node has several states.
    Results and traces name only nodes, so a node can then be expanded, or be on a path, twice.
    """

    splits_nodes = False
    max_generated: int | None = None  # where states may be too many, a search gives up after these

    def __init__(self, world: World) -> None:
        self.world = world

    def between(self, start: Node | None, goals: Sequence[Node]) -> "Space":
        """The space for one question, if its ends add states or moves."""
        return self

    def steps_of_stops(self, ends: Sequence[Node], outward: bool) -> Successors[Any] | None:
        """Where a point between two nodes can be an end: its steps back towards a field's ends."""
        return None

    def start_at(self, node: Node) -> State:
        """The state of a search that starts at this node."""
        return node

    def states_at(self, node: Node) -> Collection[State]:
        """The states in which a search has arrived at this node."""
        return (node,)

    @staticmethod
    def place(state: State) -> Node:
        """The node of a state. It is static, so that a trace can keep it without the world."""
        return state

    def states_of(self, nodes: Iterable[Node]) -> list[State]:
        if not self.splits_nodes:
            return list(nodes)
        return [state for node in nodes for state in self.states_at(node)]

    def states_along(self, path: Sequence[Node]) -> Sequence[State]:
        """What a heuristic is asked about along a path."""
        return path

    def name(self, state: State) -> str:
        return self.world.name(self.place(state))

    def goal_test(self, goals: Sequence[Node]) -> Callable[[State], bool]:
        return set(self.states_of(goals)).__contains__

    def why_hopeless(self, start: Node, goals: Sequence[Node]) -> str:
        """Why there is no path, if that is known without a search of the states."""
        return ""

    def on_states(self, estimate: Estimate) -> Estimate:
        """h(state), from h(node)."""
        place = self.place
        return (lambda state: estimate(place(state))) if self.splits_nodes else estimate

    @cached_property
    def successors(self) -> Successors[Any]:
        return lambda node: [
            (other, checked_cost(cost, f"the cost from {node!r} to {other!r}"))
            for other, cost in self.world.successors(node)
        ]

    @cached_property
    def predecessors(self) -> Successors[Any]:
        """The nodes that lead to a node, each with the cost of that step."""
        inward = defaultdict(list)
        waiting = list(self.world.nodes)
        seen = set(waiting)
        for node in waiting:
            for other, cost in self.successors(node):
                inward[other].append((node, cost))
                if other not in seen:  # such as a wall that these moves may enter
                    seen.add(other)
                    waiting.append(other)
        return inward.__getitem__

    def require_room(self, node: Node, role: str) -> None:
        """Refuse a node where the agent cannot stand."""

    def unrounded(self) -> "Space":
        """A space may round its costs, so that equal paths tie exactly. This one does not."""
        return self

    def unrounded_costs(self, path: Sequence[Node]) -> list[float] | None:
        """The true cost from the start to each node of a path, if the space rounds its costs."""
        return None
