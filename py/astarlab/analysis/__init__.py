"""Questions about a search: is its path the shortest, is its heuristic sound, why is there none."""
