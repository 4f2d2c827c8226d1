"""How far a search with no goal has got at each step."""

from bisect import bisect_right
from functools import cached_property

from astarlab.steps.replay import Replay


class Reach:
    """Dijkstra expands the nodes in order of cost, so each range is a step of its replay."""

    def __init__(self, replay: Replay, noise: float) -> None:
        self._replay, self._noise = replay, noise
        # Near a forbidden turn a node is expanded again, but it is not reached again.
        again = (step for node in replay.changing for step in replay.expansions(node)[1:])
        self._repeats = sorted(again)

    @cached_property
    def typical_step(self) -> float:
        """The median cost of a step, among the first that it took."""
        g, above = self._replay.g, self._replay.above
        costs = sorted(g[entry] - g[above[entry]] for entry in self._replay.expands[2:1000])
        return costs[len(costs) // 2] if costs else 0.0

    def nodes(self, step: int) -> int:
        return step - bisect_right(self._repeats, step)

    def cost(self, step: int) -> float:
        """That of the furthest node so far."""
        while step and self.nodes(step) == self.nodes(step - 1):
            step -= 1
        return self._g(step) if step else 0.0

    def last_step_within(self, cost: float) -> int:
        steps = range(1, self._replay.steps + 1)
        return bisect_right(steps, cost * (1 + self._noise), key=self._g)

    def _g(self, step: int) -> float:
        return self._replay.g[self._replay.expands[step]]
