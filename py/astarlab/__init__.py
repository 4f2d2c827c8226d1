"""A* and its relatives in pure Python, on grids, graphs and any states of your own."""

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
