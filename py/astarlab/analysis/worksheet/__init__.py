"""Searches as exercises on paper: for one scene, or a different one for each student."""

from astarlab.analysis.worksheet.sheet import worksheet as worksheet
