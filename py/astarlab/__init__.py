"""A* and its relatives in pure Python, on grids, graphs and any states of your own."""

from typing import TYPE_CHECKING

from astarlab.lazy import on_first_use

__version__ = "0.1.0"

if TYPE_CHECKING:
    from astarlab.analysis.auditing import Audit, audit
    from astarlab.analysis.comparing import Comparison, compare, first_difference
    from astarlab.analysis.no_path import NoPath, why_no_path
    from astarlab.analysis.verdicts import Verdict, verdict
    from astarlab.errors import AmbiguousError, AstarlabError
    from astarlab.formats import dumps, load, loads, save
    from astarlab.preparing import Index, prepare
    from astarlab.result import Result
    from astarlab.search.best_first import astar
    from astarlab.solving import distances_from, solve
    from astarlab.trace import Event, Trace
    from astarlab.worlds.cell_values import WALL
    from astarlab.worlds.generators import generate
    from astarlab.worlds.graph import Edge, Graph
    from astarlab.worlds.grid import Grid
    from astarlab.worlds.scene import Scene, Settings
    from astarlab.worlds.streets import itinerary
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "analysis.auditing": "Audit audit",
            "analysis.comparing": "Comparison compare first_difference",
            "analysis.no_path": "NoPath why_no_path",
            "analysis.verdicts": "Verdict verdict",
            "errors": "AmbiguousError AstarlabError",
            "formats": "dumps load loads save",
            "preparing": "Index prepare",
            "result": "Result",
            "search.best_first": "astar",
            "solving": "distances_from solve",
            "trace": "Event Trace",
            "worlds.cell_values": "WALL",
            "worlds.generators": "generate",
            "worlds.graph": "Edge Graph",
            "worlds.grid": "Grid",
            "worlds.scene": "Scene Settings",
            "worlds.streets": "itinerary",
        },
    )

__all__ = [
    "WALL",
    "AmbiguousError",
    "AstarlabError",
    "Audit",
    "Comparison",
    "Edge",
    "Event",
    "Graph",
    "Grid",
    "Index",
    "NoPath",
    "Result",
    "Scene",
    "Settings",
    "Trace",
    "Verdict",
    "astar",
    "audit",
    "compare",
    "distances_from",
    "dumps",
    "first_difference",
    "generate",
    "itinerary",
    "load",
    "loads",
    "prepare",
    "save",
    "solve",
    "verdict",
    "why_no_path",
]


def __dir__() -> list[str]:
    return __all__
