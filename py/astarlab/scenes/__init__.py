"""Scenes: a world with a start, a goal and settings. The generators make them."""
