"""`World.view`: a world with more rules, such as other units that stand in the way."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from astarlab.core.distances import Distance, Point
from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Estimate, N, Node, Numbering, State
from astarlab.core.numbers import MAX_COST, WALL, checked_cost, cost_or_infinity
from astarlab.core.wording import plural
from astarlab.search.problem import Successors
from astarlab.worlds.derived import edition
from astarlab.worlds.world import Ability, Space, World

StepRule = Callable[[Any, Any, float], float | None]
PLAIN = int, float


class View(World[N]):
    """It keeps only its rules. A query searches `for_ends`, a twin of the world that has them."""

    def __init__(
        self,
        world: World[N],
        blocked: Iterable[N],
        extra: Mapping[N, float] | None,
        step: StepRule | None,
    ) -> None:
        super().__init__()
        if step is not None and not callable(step):
            raise AstarlabError(f"step must be a function of (from, to, cost), not {step!r:.60}")
        if extra is not None and not isinstance(extra, Mapping):
            raise AstarlabError(f"extra must map each {world.noun} to a cost, not be {extra!r:.60}")
        if not isinstance(blocked, Iterable) or (isinstance(blocked, str) and blocked):
            raise AstarlabError(
                f"blocked must be a set or a list of {world.noun}s: use {{{blocked!r}}}"
            )
        self._origin, self._step, on_map = world, step, world.on_map
        self._blocked = {on_map(node, "blocked") for node in blocked}
        self._extra: dict[N, float] = {}
        for node, cost in (extra or {}).items():
            if type(cost) not in PLAIN or not 0 <= cost <= MAX_COST:
                cost = cost_or_infinity(cost, f"the extra cost of {node!r}")
            if cost == WALL:
                self._blocked.add(on_map(node, "extra"))
            else:
                self._extra[on_map(node, "extra")] = cost
        self._last: tuple[Any, ...] = (None, None, None, None)
        for name in ("kind", "noun", "is_finite", "noise", "unit", "credit", "why_unsearchable"):
            setattr(self, name, getattr(world, name))

    def for_ends(self, ends: Collection[N]) -> World[N]:
        world: World[N] = self._origin.for_ends(ends)
        spared = self._blocked.intersection(ends)
        if not self.is_finite:  # a goal may be a test
            spared.update(*(filter(test, self._blocked) for test in ends if callable(test)))
        last, now = self._last, edition(world)
        if last[0] is not world or last[1] is not now or last[2] != spared:
            self._last = last = world, now, spared, self._applied_to(world, self._blocked - spared)
        return last[3]  # type: ignore[no-any-return]

    def _applied_to(self, world: World[N], blocked: set[N]) -> World[N]:
        changes = Changes(blocked, self._extra, self._step, world)
        if (blocked or self._extra) and (twin := world._with_obstacles(blocked, self._extra)):
            world, changes = twin, Changes(set(), {}, self._step, twin)
        if not any(changes[:3]):
            return world
        successors = changes.applied_to(world.successors, Space.place, is_forward=True)
        return world._twin(_derived=dict(world._derived), _changes=changes, successors=successors)

    def __repr__(self) -> str:
        return (
            f"<View of {self._origin!r} with {plural(len(self._blocked), 'blocked ' + self.noun)}>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_last": (None, None, None, None)}

    # A blocked node may be a start or a goal, so the viewed world says what a node is.

    def __contains__(self, node: object) -> bool:
        return node in self._origin

    def node(self, value: Any, role: str = "node") -> Any:
        return self._origin.node(value, role)

    def on_map(self, value: Any, role: str) -> Any:
        return self._origin.on_map(value, role)

    def find(self, text: str, role: str = "node") -> Any:
        return self._origin.find(text, role)

    def name(self, node: N) -> Any:
        return self._origin.name(node)

    def position(self, node: N) -> Point:
        return self._origin.position(node)  # type: ignore[no-any-return]

    # All else is as for a query that spares no node. Its methods that edit are not offered.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name != "__array__":
            raise AttributeError(name)
        found = getattr(self.for_ends(()), name)
        if callable(found) and name not in ("__array__", "snap", "nearest", "around"):
            raise AttributeError(f"a view has no `{name}`: use that of the world itself")
        return found

    def __getitem__(self, node: N) -> Any:
        return self.for_ends(())[node]  # type: ignore[index]

    @property
    def nodes(self) -> Iterable[N]:
        return (node for node in self._origin.nodes if node not in self._blocked)

    @property
    def numbering(self) -> Numbering:
        return self._origin.numbering  # type: ignore[no-any-return]

    @property
    def best_heuristic(self) -> str:
        return self._origin.best_heuristic  # type: ignore[no-any-return]

    def estimate(self, distance: Distance, goal: N) -> Estimate:
        return self.for_ends(()).estimate(distance, goal)

    def successors(self, node: N, /) -> list[tuple[N, float]]:
        return self.for_ends([self.on_map(node, self.noun)]).successors(node)

    def space(self, agent: int = 1) -> Space:
        return self.for_ends(()).space(agent)

    _usual_space = space

    def _has(self, ability: Ability) -> bool:
        return (
            self.for_ends(()).has(ability)
            if ability is Ability.ONE_COST
            else bool(self._origin.has(ability))
        )


class Changes(NamedTuple):
    """What a view does to each step of `world`."""

    blocked: Collection[Node]
    extra: Mapping[Node, float]
    step: StepRule | None
    world: World

    def applied_to(
        self, steps: Successors[State], place: Callable[[State], Node], *, is_forward: bool
    ) -> Successors[State]:
        """`steps` gives the successors of a state, or else its predecessors."""
        blocked, extra, step, world = self
        if step and world.has(Ability.STREETS):
            step = partial(_on_whole_edge, step, world)
        is_a_node = place is Space.place

        def changed(state: State) -> list[tuple[State, float]]:
            here, kept = place(state), []
            for other, usual in steps(state) if is_forward or here not in blocked else ():
                there = other if is_a_node else place(other)
                if there in blocked:
                    continue
                source, target = (here, there) if is_forward else (there, here)
                cost: Any = usual + extra[target] if target in extra else usual
                if step:
                    cost = step(source, target, cost)
                    if type(cost) not in PLAIN or not 0 <= cost <= MAX_COST:
                        if cost is None or cost == WALL:
                            continue
                        cost = _checked(cost, f"what step gives from {source!r} to {target!r}")
                kept.append((other, cost))
            return kept

        return changed

    def space(self, twin: World, agent: int) -> Space:
        return ChangedSpace(twin, self.world.space(agent).unrounded(), self)


def _on_whole_edge(step: StepRule, world: World, source: Node, target: Node, cost: float) -> Any:
    return step(*world._whole_step(source, target), cost)


def _checked(cost: object, what: str) -> float:
    if type(cost).__name__.startswith("bool"):  # numpy's too
        raise AstarlabError(f"{what} is {cost}: give a cost, or None for no step")
    return checked_cost(cost, what)


class ChangedSpace(Space):
    """It lies over another space, and keeps its states. So the rules of the road still hold."""

    def __init__(self, world: World, usual: Space, changes: Changes) -> None:
        super().__init__(world)
        self.usual, self.changes = usual, changes
        self.splits_nodes, self.max_generated = usual.splits_nodes, usual.max_generated
        for name in (
            "start_at", "states_at", "place", "states_along", "name", "goal_test", "why_hopeless",
            "require_room",
        ):  # fmt: skip
            setattr(self, name, getattr(usual, name))

    def between(self, start: Node | None, goals: Sequence[Node]) -> Space:
        usual = self.usual.between(start, goals)
        return self if usual is self.usual else ChangedSpace(self.world, usual, self.changes)

    def steps_of_stops(self, ends: Sequence[Node], outward: bool) -> Successors[Any] | None:
        steps = self.usual.steps_of_stops(ends, outward)
        return steps and self.changes.applied_to(steps, self.place, is_forward=not outward)

    @cached_property
    def successors(self) -> Successors[Any]:
        return self.changes.applied_to(self.usual.successors, self.place, is_forward=True)

    @cached_property
    def predecessors(self) -> Successors[Any]:
        return self.changes.applied_to(self.usual.predecessors, self.place, is_forward=False)
