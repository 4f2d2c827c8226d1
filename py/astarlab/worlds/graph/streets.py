"""What a street map holds beyond its nodes and edges."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from astarlab.worlds.graph.edges import Edge, metres_of
from astarlab.worlds.graph.rules import RoadRules

# What each edit does, with the kinds of its values. Costs are in metres.
EDITS = {
    "add": ("node", "degrees", "degrees"),
    "move": ("node", "degrees", "degrees"),
    "erase": ("node",),
    "rename": ("node", "node"),
    "join": ("node", "node", "cost", "one-way"),
    "cut": ("node", "node"),
    "cost": ("node", "node", "cost"),
    "direction": ("node", "node", "one-way"),
}


class Edit(NamedTuple):
    action: str  # a key of EDITS
    values: tuple[Any, ...]


@dataclass
class Streets:
    """`source` holds the ways of every profile, packed by formats/osm/data.py.

    `edits` lists what was changed since, so that the same can be done for another profile.
    """

    rules: RoadRules = RoadRules()
    profile: str = ""
    source: str = ""
    edits: list[Edit] = field(default_factory=list)

    def note(self, action: str, *values: Any) -> None:
        if self.source:
            self.edits.append(Edit(action, values))

    def note_edge(self, old: Edge | None, new: Edge | None, unit: str) -> None:
        """Only what changed is noted: a new cost must not open a one-way street to cars."""
        if old and new and set(new[:2]) == set(old[:2]):
            if new.cost != old.cost:
                self.note("cost", *new[:2], metres_of(new, unit))
            if new.directed != old.directed or (new.directed and new.source != old.source):
                self.note("direction", *new[:2], new.directed)
            return
        if old:
            self.note("cut", *old[:2])
        if new:
            self.note("join", *new[:2], metres_of(new, unit), new.directed)

    def __copy__(self) -> "Streets":
        return replace(self, edits=list(self.edits))
