"""What the page asks of the worker, and what the worker replies.

A request names its reply: `Search(Request[Outcome])`. Any request can also get a `Failure`.
Each request has a row in worker/worker.py, and codec.py lists the types that a field can have.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from astarlab.core.nodes import Node
from astarlab.core.reading import Reading
from astarlab.core.result import Comparison
from astarlab.drawing.picture import Flags
from astarlab.steps.replay import Replay
from astarlab.worlds.graph.routes import Itinerary

Reply = TypeVar("Reply")
Files = Sequence[tuple[str, bytes]]  # the name and the content of each


@dataclass(frozen=True)
class Envelope:
    """An encoded request, with the scene that it is about."""

    text: str
    blobs: list[bytes]
    question: dict[str, object] | None = None  # all of the scene but its world
    world: bytes | None = None  # left out if the worker has it already
    edits: Sequence[object] = ()  # of the world that the worker has; see edits.py


@dataclass(frozen=True)
class Request(Generic[Reply]):
    @classmethod
    def reply_type(cls) -> Any:
        return get_args(cls.__orig_bases__[0])[0]  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Choice:
    """One of several ways to read a file."""

    option: str
    value: str
    outcome: str
    picture: str  # in SVG


@dataclass(frozen=True)
class Failure:
    cause: str
    line: int | None = None  # in the user's code; 0 if that code failed, but in no known line
    output: str = ""  # what the user's code printed
    choices: Sequence[Choice] = ()  # if the cause is a question about a file
    reading: Reading = Reading()  # what was understood of that file
    lacks_map: bool = False  # the file is only a companion, such as a table of cities


# Opening a map


@dataclass(frozen=True)
class Opened:
    scene: bytes  # as a scene file
    notes: tuple[str, ...]
    reading: Reading = Reading()
    picture: str = ""  # in SVG, if it was asked for
    chosen_ends: tuple[str, ...] = ()  # "start" and "goal", unless the files mark them
    moved_ends: Sequence[object] = ()  # as in `SetTraveller`
    compact: bytes = b""  # a street map as a link holds it, which is slow to work out


class Open(Request[Opened]):
    """Any request whose reply is a new map."""


@dataclass(frozen=True)
class ReadFiles(Open):
    files: Files
    options: dict[str, object] = field(default_factory=dict)  # as for `astarlab.load`
    format: str = ""  # if the page knows it
    with_picture: bool = False
    old_ends: Sequence[object] = ()  # the start, then the goals, if the files are read again
    choose_ends: bool = False  # if the files mark no start or no goal
    is_the_scene: bool = False  # the file is the scene of this request, as edited text


@dataclass(frozen=True)
class Generate(Open):
    recipe: dict[str, object]  # the arguments of `astarlab.generate`


@dataclass(frozen=True)
class SetTraveller(Open):
    """The same street map for this profile, with costs in seconds or in metres."""

    profile: str
    fastest: bool
    moved_ends: Sequence[object] = ()  # (end, longitude, latitude): where the user had put it


# Searching


@dataclass(frozen=True)
class Route:
    path: Sequence[Node] = ()
    costs: Sequence[float] = ()  # from the start to each node of the path
    waypoints: Sequence[Node] = ()

    @property
    def cost(self) -> float:
        return self.costs[-1] if self.costs else math.inf


class Totals(NamedTuple):
    """The counts of a whole search."""

    expanded: int
    generated: int
    branching_factor: float | None
    is_whole: bool = True  # False if the search was too long to count to its end


@dataclass(frozen=True)
class Outcome:
    route: Route = Route()
    nearest: Route = Route()
    limited: bool = False
    cutoff: bool = False
    trip: Itinerary | None = None  # on streets
    counted: Totals | None = None  # None if the path is from a quicker search; then see `Count`
    seconds: float = 0.0
    replay: Replay | None = None
    is_brief: bool = False  # as the search was asked
    is_cut: bool = False  # the replay ends before the search does
    estimates: Sequence[tuple[Node, float]] = ()  # h at each node of a small graph
    skipped_goals: Sequence[Node] = ()  # the agent does not fit there
    output: str = ""  # what the user's code printed
    rival: "Outcome | None" = None
    fault: str = ""  # of the user's own search, if it gave no legal path where it should
    advice: str = ""  # about that fault
    line: int = 0  # of the user's code, if the fault is there


class QuickSearch(Request[Outcome]):
    """A shortest path as soon as possible, with no replay."""


@dataclass(frozen=True)
class Search(Request[Outcome]):
    is_brief: bool = False  # then the replay leaves out the children that were dropped


# Analysing a search


class Analysis(Request[Reply]):
    """Any request about a search that is already on the screen."""


class Counted(NamedTuple):
    totals: Totals | None
    rival: Totals | None


class Count(Analysis[Counted]):
    """How much work is the whole search, where the replay holds only its beginning?"""


@dataclass(frozen=True)
class Checked:
    """The main parts of an `astarlab.analysis.verdict.Verdict`."""

    kind: str
    summary: str
    lines: list[str]
    best: Route
    fix: dict[str, object]
    fix_title: str
    flags: Flags
    rival: "Checked | None" = None


class Check(Analysis[Checked]):
    """Is the path a shortest one? If not, why not?"""


@dataclass(frozen=True)
class Audited:
    admissible: bool
    consistent: bool
    lines: list[str]
    flags: Flags
    states: bytes  # a byte for each node, which says whether h overestimates there
    complete: bool = True  # whether it covers every state
    ranges: Sequence[
        tuple[Node, list[str]]
    ] = ()  # on a graph: the values that h may have, in words


class Audit(Analysis[Audited]):
    """Is the heuristic admissible and consistent?"""


@dataclass(frozen=True)
class PathsFound:
    count: str  # in words, as it can have hundreds of digits
    shaded: bytes  # a byte for each node, which is 1 if it is on one of the paths


class AllPaths(Analysis[PathsFound]):
    """How many shortest paths are there, and which nodes are on them?"""


@dataclass(frozen=True)
class Compared:
    rows: list[Comparison]


class Compare(Analysis[Compared]):
    """How does every algorithm do on this map? This leaves out those that have a bound."""


class CompareBounded(Analysis[Compared]):
    """The rows that `Compare` leaves out. They can take seconds, so they come last."""


@dataclass(frozen=True)
class SearchChecked:
    """The main parts of what `astarlab.check_search` gives."""

    passed: bool
    message: str
    advice: str = ""
    scene: bytes = b""  # the failing map, as a scene file
    reading: str = ""
    table: Sequence[tuple[str, str, str]] = ()
    adapter: str = ""


@dataclass(frozen=True)
class CheckSearch(Request[SearchChecked]):
    """Is the user's own search right on all the checker's maps?"""

    consistent_only: bool


# Exporting


@dataclass(frozen=True)
class File:
    data: bytes


class StepTable(Request[File]):
    """Every event of the search, as CSV."""


class DistanceTable(Request[File]):
    """The cost from the start to every node, as CSV."""


@dataclass(frozen=True)
class ExamTable(Request[File]):
    """A row for each expansion."""

    format: str  # "markdown", "latex" or "csv"


@dataclass(frozen=True)
class Slides(Request[File]):
    """The frames of the search."""

    suffix: str  # ".tex" or ".html"


@dataclass(frozen=True)
class Worksheet(Request[File]):
    """An exercise to print, or its key, as HTML."""

    key: bool = False
