"""Searches that read the cells of a grid of squares."""
