"""A* and its relatives in pure Python, on grids, graphs and any states of your own."""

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

__all__ = [
    "WALL",
    "AmbiguousError",
    "AstarlabError",
    "Edge",
    "Event",
    "Graph",
    "Grid",
    "Index",
    "Result",
    "Scene",
    "Settings",
    "Trace",
    "astar",
    "distances_from",
    "dumps",
    "generate",
    "load",
    "loads",
    "prepare",
    "save",
    "solve",
]
