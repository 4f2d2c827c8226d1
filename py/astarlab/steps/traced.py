"""A traced search, with all that it takes to show any of its steps."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node, Numbering
from astarlab.core.result import Result
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import Growth, Marks
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import Order
from astarlab.solver.algorithms import OWN_SEARCH, Algorithm
from astarlab.solver.conventions import SearchRules
from astarlab.solver.fit import algorithm_of, rules_of, with_numbers
from astarlab.solver.heuristics import estimator
from astarlab.solver.settings import HeuristicChoice
from astarlab.steps.replay import NONE, Replay

if TYPE_CHECKING:
    from astarlab.drawing.tree.tree_picture import TreeDrawing


@dataclass(frozen=True, eq=False)
class TracedSearch:
    """The scene's settings are those that it ran with. `estimates` is h on a small graph."""

    scene: Scene
    replay: Replay
    result: Result[Any]
    rules: SearchRules
    estimates: Sequence[tuple[Node, float]] = ()
    growths: dict[str | None, list[Growth]] = field(default_factory=dict)  # a cache

    @classmethod
    def of(
        cls, scene: Scene, result: Result[Any], heuristic: HeuristicChoice = None
    ) -> "TracedSearch":
        """`heuristic` is what took the place of the scene's own, if anything did."""
        settings = scene.settings
        has_own_h = not isinstance(heuristic, str | None)
        rules = rules_of(settings, scene.world, has_own_h=has_own_h)
        estimates = estimates_of(scene, settings.heuristic if heuristic is None else heuristic)
        return cls(scene, replay_of(scene, result), result, rules, estimates)

    @cached_property
    def algorithm(self) -> Algorithm:
        return OWN_SEARCH if self.scene.has_own_search else algorithm_of(self.scene.settings)

    @cached_property
    def formula(self) -> str:
        """How the algorithm works out f, such as "g + h"."""
        return with_numbers(self.algorithm.f, self.scene.settings)

    @cached_property
    def order(self) -> Order:
        """That of its frontier, apart from the early goal test: see `Moment.sort_key`."""
        return self.rules.frontier_order(self.scene.world, lambda node: node)

    @cached_property
    def nodes(self) -> Numbering:
        return self.replay.numbering(self.scene.world.numbering)

    @cached_property
    def tree(self) -> "TreeDrawing":
        from astarlab.drawing.tree.tree_picture import TreeDrawing  # the first screen has none

        return TreeDrawing(self.replay, self.scene.world, self.formula, self.goals_left)

    def goals_left(self, entry: int) -> str:
        """For the name of an entry, when every goal is to be visited. Otherwise it is empty."""
        if not self.scene.settings.visit_all:
            return ""
        return f" [{self._unvisited[entry].bit_count()} left]"

    @cached_property
    def _unvisited(self) -> list[int]:
        """For each entry, a bit for each goal that is not on the way to it."""
        number = self.scene.numbering.number
        bits = {number(goal): 1 << at for at, goal in enumerate(self.scene.goals)}
        left, every = list[int](), sum(bits.values())
        for node, above in zip(self.replay.node, self.replay.above, strict=True):
            left.append((every if above == NONE else left[above]) & ~bits.get(node, 0))
        return left


def replay_of(scene: Scene, result: Result[Any]) -> Replay:
    if result.trace is None:
        raise AstarlabError("this needs the search's trace: pass trace=True")
    nodes = scene.world.numbering if scene.world.is_finite else None
    stops = scene.world.stops_among([scene.start, *scene.goals])
    return Replay.record(result.trace, nodes, result.path, stops)


def estimates_of(scene: Scene, heuristic: HeuristicChoice) -> list[tuple[Node, float]]:
    """Empty where there is no room for them, or nothing to learn from them."""
    has_room = not scene.has_many_states and drawing_of(scene.world).shows_estimates()
    if not (has_room and scene.goals and algorithm_of(settings_used(scene)).informed):
        return []
    h, found = estimator(scene.world, scene.goals, heuristic), []
    for node in scene.world.nodes:
        with suppress(AstarlabError):  # the user's code may not know every node
            found.append((node, float(h(node))))
    return found if any(value for _, value in found) else []


def end_marks(scene: Scene, estimates: Sequence[tuple[Node, float]] = ()) -> Marks:
    """The question alone, before any search."""
    agent, is_tour = scene.settings.agent, scene.settings.visit_all
    return Marks(scene.start, scene.goals, agent, is_tour=is_tour, estimates=dict(estimates))
