"""A path as the page holds it."""

import math
from dataclasses import dataclass, field
from typing import Any

from astarlab.worlds.graph import Node
from astarlab.worlds.numbering import numbering
from astarlab.worlds.scene import Scene


@dataclass(frozen=True)
class Route:
    path: list[Node] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    waypoints: list[Node] = field(default_factory=list)

    @classmethod
    def from_reply(cls, scene: Scene, reply: dict[str, Any]) -> "Route":
        node = numbering(scene.world).node
        path, waypoints = (list(map(node, reply[part])) for part in ("path", "waypoints"))
        return cls(path, list(map(float, reply["costs"])), waypoints)

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else math.inf
