"""A world with a question on it: what a file, a link or an example holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from astarlab.core.errors import AstarlabError
from astarlab.core.reading import Reading
from astarlab.worlds.nodes import Node, Numbering
from astarlab.worlds.world import World

PICTURES = ("map", "tree", "both")
COLOURINGS = ("state", "g", "h", "f", "paths")
# What a scene's code can be, each with the setting whose place it takes, if there is one.
CODE_MODES: dict[str, str | None] = {
    "heuristic": "heuristic",
    "search": "algorithm",
    "problem": None,
}


@dataclass(frozen=True)
class Settings:
    """How to search. The fields are keyword arguments of `solve`.

    A convention that is None follows `course`, or else is the one that suits the algorithm.
    """

    algorithm: str = "auto"
    heuristic: str | None = None
    weight: float | None = None
    ties: str | None = None
    agent: int = 1
    fewest_turns: bool = False
    nearest: bool = False
    waypoints: bool = False
    depth: int | None = None
    course: str | None = None
    order: str | None = None
    repeats: str | None = None
    goal_test: str | None = None
    visit_all: bool = False


class Code(NamedTuple):
    """What the page's Python tab holds. The library keeps it as text, and never runs it."""

    texts: Mapping[str, str] = {}  # by mode
    mode: str = "heuristic"  # of the text in the editor, which is the only one that can be used
    is_used: bool = False
    is_used_by_rival: bool = False
    consistent_only: bool = False  # whether Check accepts a search that never reopens a node

    @property
    def text(self) -> str:
        return self.texts.get(self.mode, "")

    @property
    def runs(self) -> bool:
        return self.is_used or self.is_used_by_rival

    def unused(self) -> "Code":
        return self._replace(is_used=False, is_used_by_rival=False)


class Progress(NamedTuple):
    """How far a student has got in an exercise.

    A pick is a node, and which of the tied ways to that node it is. The first way is 0.
    """

    picks: tuple[tuple[Node, int], ...] = ()
    misses: int = 0
    hints: int = 0
    is_done: bool = False


class PageView(NamedTuple):
    """How the page shows a scene."""

    pictures: str = "map"  # one of PICTURES
    step: int | None = None  # None is the end of the search
    colouring: str = "state"  # one of COLOURINGS
    within: float | None = None  # the range, where there is no goal
    rival: Settings | None = None  # of a second search, beside the first
    rival_is_pinned: bool = False  # if not, only its algorithm and heuristic are its own
    tab: str = ""  # empty unless the page wrote this scene
    exercise: Progress | None = None
    lesson: str = ""  # a text above the map


@dataclass(frozen=True)
class Scene:
    """`start` and `goal` are None where the file marks none. Several goals are a frozenset.

    style      the name of the text style that a maze came in, and is drawn in
    notes      what was understood from the file, a short phrase each
    reading    the role of each column or symbol of the file, and what was not used
    set_aside  settings that the user chose and that do not apply now, as (name, value)
    """

    world: World
    start: Node | None = None
    goal: Node | None = None
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    style: str = field(default="plain", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    reading: Reading = field(default=Reading(), compare=False)
    set_aside: tuple[tuple[str, Any], ...] = ()
    code: Code = Code()
    view: PageView = PageView()

    @property
    def goals(self) -> tuple[Node, ...]:
        return goals_of(self.world, self.goal)

    @property
    def numbering(self) -> Numbering:
        return self.world.numbering_with([self.start, *self.goals])

    @property
    def is_written(self) -> bool:
        """Whether its code is the problem itself, which the rival then needs too."""
        return self.code.mode == "problem"

    @property
    def has_own_h(self) -> bool:
        if self.is_written:
            return self.code.is_used and not self.settings.heuristic
        return self.code.is_used and self.code.mode == "heuristic"

    @property
    def has_own_search(self) -> bool:
        return self.code.is_used and self.code.mode == "search" and bool(self.goals)

    @property
    def has_many_states(self) -> bool:
        """Whether its states are more than the nodes of a map, and perhaps too many to search."""
        return self.settings.visit_all or not self.world.is_finite

    @property
    def rival(self) -> "Scene | None":
        """The same question with the rival's settings, if there are any and there is a goal."""
        if not (self.view.rival and self.goals):
            return None
        is_used = self.code.is_used if self.is_written else self.code.is_used_by_rival
        code = self.code.unused()._replace(is_used=is_used)
        return replace(self, settings=self.view.rival, set_aside=(), code=code, view=PageView())

    def bare(self) -> "Scene":
        """Without what is only for the page."""
        return replace(self, code=Code(), view=PageView())

    def can_end_at(self, node: Node | None) -> bool:
        """Whether the node can be a start or a goal. A wall cannot."""
        try:
            return node is not None and self.world.node(node, "goal") is not None
        except AstarlabError:
            return False

    def with_goals(self, goals: Iterable[Node]) -> "Scene":
        several = frozenset(goals)
        return replace(self, goal=several if len(several) > 1 else next(iter(several), None))


def goals_of(world: World, goal: Any) -> tuple[Node, ...]:
    """A goal or a set of goals as a tuple, in an order that does not depend on hashing."""
    if isinstance(goal, set | frozenset) and not (isinstance(goal, frozenset) and goal in world):
        return tuple(sorted(goal, key=repr))
    return () if goal is None else (goal,)
