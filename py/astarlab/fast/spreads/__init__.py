"""Dijkstra's algorithm on a grid, in rounds: for a field, or from both ends of a path."""
