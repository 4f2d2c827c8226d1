"""The worker's answer to a scene, and the search that it replays as of one step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from typing import Any

from astarlab.app.replay import NONE, Replay
from astarlab.drawing.picture import Numbers
from astarlab.worlds.graph import Node
from astarlab.worlds.numbering import numbering
from astarlab.worlds.scene import Scene


def same_question(a: Scene, b: Scene) -> bool:
    """The page never edits a world in place, so its identity tells whether it changed."""
    return a.world is b.world and (a.start, a.goal, a.settings) == (b.start, b.goal, b.settings)


@dataclass(frozen=True)
class Answer:
    scene: Scene
    problem: str = ""  # why there is no result
    path: list[Node] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    expanded: int = 0
    seconds: float = 0.0
    best_path: list[Node] = field(default_factory=list)
    best_cost: float = math.inf
    replay: Replay | None = None

    @classmethod
    def from_reply(cls, scene: Scene, reply: dict[str, Any], blobs: Sequence[bytes]) -> "Answer":
        if "error" in reply:
            return cls(scene, f"The search failed: {reply['error']}")
        node = numbering(scene.world).node
        return cls(
            scene,
            path=list(map(node, reply["path"])),
            costs=list(map(float, reply["costs"])),
            expanded=int(reply["expanded"]),
            seconds=float(reply["seconds"]),
            best_path=list(map(node, reply["best_path"])),
            best_cost=float(reply["best_cost"]),
            replay=Replay.from_blobs(blobs),
        )

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else math.inf

    @property
    def is_shortest(self) -> bool:
        return self.cost <= self.best_cost * (1 + 1e-9)


class Moment:
    """One step of a replay, in terms of the world's own nodes."""

    def __init__(self, answer: Answer, replay: Replay, step: int) -> None:
        self.answer, self.replay, self.step = answer, replay, step
        self.nodes = numbering(answer.scene.world)
        self.is_last = step == replay.steps
        self.entry = replay.expands[step]  # NONE at step 0
        self._states: dict[str | None, bytearray] = {}

    @cached_property
    def frontier(self) -> list[int]:
        return self.replay.frontier(self.step)

    @cached_property
    def path(self) -> list[Node]:
        """The result at the last step, and before it the best way to the node just expanded."""
        if self.is_last:
            return self.answer.path
        if self.entry == NONE:
            return []
        return list(map(self.nodes.node, self.replay.path(self.replay.node[self.entry], self.step)))

    def states(self, measure: str | None) -> bytearray:
        if measure not in self._states:
            self._states[measure] = self.replay.states(self.step, self.frontier, measure)
        return self._states[measure]

    def next_up(self, most: int) -> list[int]:
        """The first entries of the frontier, in the order in which it would give them up."""
        f, h = self.replay.f, self.replay.h
        candidates = self.frontier
        if len(candidates) > most:
            last = sorted(map(f.__getitem__, candidates))[most - 1]
            candidates = [entry for entry in candidates if f[entry] <= last]
        return nsmallest(most, candidates, key=lambda entry: (f[entry], h[entry], entry))

    def node(self, entry: int) -> Node:
        return self.nodes.node(self.replay.node[entry])

    def numbers(self, node: Node) -> Numbers | None:
        entry = self.replay.entry(self.nodes.number(node), self.step)
        return None if entry == NONE else self.numbers_of(entry)

    def numbers_of(self, entry: int) -> Numbers:
        replay = self.replay
        parent = None if replay.parent[entry] == NONE else self.nodes.node(replay.parent[entry])
        waiting = replay.leaves[entry] > self.step
        reopened = bool(replay.reopenings) and replay.was_reopened(entry)
        return Numbers(replay.g[entry], replay.h[entry], replay.f[entry], parent, waiting, reopened)
