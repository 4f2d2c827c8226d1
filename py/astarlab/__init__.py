"""A* and its relatives in pure Python, on grids, graphs and any states of your own."""

from typing import TYPE_CHECKING

from astarlab.core.lazy import on_first_use

__version__ = "0.3.0"

if TYPE_CHECKING:
    from astarlab.public import *  # noqa: F403
else:
    __getattr__, __dir__ = on_first_use(globals(), "astarlab.public")
