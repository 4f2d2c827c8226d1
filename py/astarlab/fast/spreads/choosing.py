"""The spread that suits a window."""

import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from astarlab.core.lazy import imported
from astarlab.fast.spreads.any_costs import AnyCosts
from astarlab.fast.spreads.spread import Spread
from astarlab.fast.spreads.whole_costs import WholeCosts
from astarlab.fast.spreads.window import Window

# The cells that a search must be likely to reach, for numpy to pay; and for importing it to pay.
MIN_FOR_NUMPY, MIN_FOR_IMPORT = 10_000, 150_000


def spread_in(window: Window, sources: Mapping[int, float], outward: bool, cells: float) -> Spread:
    """`cells` is about how many it will reach."""
    if not (any(sources.values()) or window.has_diagonals) and window.whole_costs:
        return WholeCosts(window, sources, outward)
    kind: type[AnyCosts] = (
        imported("fast.spreads.with_numpy:WithNumpy") if numpy_pays(cells) else AnyCosts
    )
    return kind(window, sources, outward)


def numpy_pays(cells: float) -> bool:
    return cells >= (MIN_FOR_NUMPY if "numpy" in sys.modules else MIN_FOR_IMPORT) and _has_numpy()


@cache
def _has_numpy() -> bool:
    try:
        version = import_module("numpy").__version__
    except ImportError:
        return False
    return tuple(map(int, version.split(".")[:2])) >= (1, 25)  # before, `minimum.at` was slow
