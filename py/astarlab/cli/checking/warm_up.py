"""Importing this builds the checker's maps. Every child that is forked afterwards has them."""

import gc

from astarlab.analysis.own_search.cases import Terms
from astarlab.analysis.own_search.check import cases_for
from astarlab.analysis.own_search.grid_cases import GridRules, grid_cases
from astarlab.cli import commands
from astarlab.cli.checking import child

__all__ = ["child", "commands"]

QUERIES = [case.query for case in cases_for(Terms())]
PLAIN_CASES = cases_for(Terms(is_general=False))
PATHS = [case.best(GridRules()) for case in grid_cases()]
gc.freeze()  # or each child would go through all of this, and so copy it
