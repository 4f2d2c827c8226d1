"""A world with a question on it: what a file, a link or an example holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Unpack

from astarlab.core.errors import AstarlabError
from astarlab.core.lazy import for_a_notebook
from astarlab.core.nodes import Node, Numbering
from astarlab.core.reading import Reading
from astarlab.core.result import Result
from astarlab.core.wording import plural
from astarlab.solver.checking import goals_of
from astarlab.solver.settings import AlgorithmName, HeuristicChoice, Settings, SolveOptions
from astarlab.solver.solve import solve
from astarlab.worlds.world import World

if TYPE_CHECKING:  # before Python 3.13, only type checkers know a default
    from typing_extensions import TypeVar

    AnyWorld = TypeVar("AnyWorld", bound=World, default=World, covariant=True)
else:
    from typing import TypeVar

    AnyWorld = TypeVar("AnyWorld", bound=World, covariant=True)

PICTURES = ("map", "tree", "both")
COLOURINGS = ("state", "g", "h", "f", "paths")
# What a scene's code can be, each with the setting whose place it takes, if there is one.
CODE_MODES: dict[str, str | None] = {
    "heuristic": "heuristic",
    "search": "algorithm",
    "problem": None,
}


class SceneOptions(SolveOptions, total=False):
    algorithm: AlgorithmName
    heuristic: HeuristicChoice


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


@dataclass(frozen=True, repr=False)
class Scene(Generic[AnyWorld]):
    """A world with a question on it. `load`, `loads` and `generate` give one.

    world      the map
    start      a node, or None where the file marks none
    goal       the same; several goals are a frozenset, and `goals` lists them
    settings   how to search
    title      its name in the page
    style      the name of the text style that a maze came in, and is drawn in
    notes      what was understood from the file, a short phrase each
    reading    the role of each column or symbol of the file, and what was not used
    set_aside  settings that the user chose and that do not apply now, as (name, value)
    code, view what the page's Python tab holds, and how the page shows the scene

    >>> from astarlab import Grid
    >>> Scene(Grid(3, 2), (0, 0), (2, 1))
    <Scene of Grid(3, 2, moves=4, corners='avoid'), from (0,0) to (2,1)>
    """

    world: AnyWorld
    start: Node = None
    goal: Node = None
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    style: str = field(default="plain", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    reading: Reading = field(default=Reading(), compare=False)
    set_aside: tuple[tuple[str, Any], ...] = ()
    code: Code = Code()
    view: PageView = PageView()

    def solve(self, **options: Unpack[SceneOptions]) -> Result[Any]:
        """Search from its own start to its own goal. The keywords of `solve` go over its settings.

        >>> from astarlab import loads
        >>> loads("S.#\\n..G").solve(algorithm="bfs").cost
        3.0
        """
        options.setdefault("settings", self.settings)
        return solve(self.world, self.start, self.goal, **options)

    def __repr__(self) -> str:
        name, goals = self.world.name, self.goals
        title = f" {self.title[:40]!r}" if self.title else ""
        start = "" if self.start is None else f" from {name(self.start)}"
        goal = f" to {plural(len(goals), 'goal') if goals[1:] else name(goals[0])}" if goals else ""
        return f"<Scene{title} of {self.world!r}{',' if start or goal else ''}{start}{goal}>"

    def _repr_svg_(self) -> str | None:
        return for_a_notebook("scene_svg", self)

    @property
    def goals(self) -> tuple[Node, ...]:
        return goals_of(self.world, self.goal, self.start)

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
