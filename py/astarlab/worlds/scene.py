"""A world with a question on it: what a file, a link or an example holds."""

from dataclasses import dataclass, field

from astarlab.worlds.graph import Graph, Node
from astarlab.worlds.grid import Grid

World = Grid | Graph


@dataclass(frozen=True)
class Settings:
    """How to search. The fields are keyword arguments of `solve`."""

    algorithm: str = "auto"
    heuristic: str | None = None


@dataclass(frozen=True)
class Scene:
    """`start` and `goal` are None where the file marks none.

    step   the step of the search that the page shows, or None for the end
    style  the name of the text style that a maze came in, and is drawn in
    notes  what was understood from the file, a short phrase each
    """

    world: World
    start: Node | None = None
    goal: Node | None = None
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    step: int | None = None
    style: str = field(default="plain", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
