"""Checking search settings, and fitting them to a scene."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from astarlab.errors import choose
from astarlab.search.algorithms import ALGORITHMS
from astarlab.search.heuristics import HEURISTICS
from astarlab.worlds.scene import Scene, Settings


def checked_settings(chosen: Mapping[str, Any]) -> Settings:
    for name in chosen:
        choose(vars(Settings()), name, "setting")
    settings = Settings(**chosen)
    choose({"auto": None, **ALGORITHMS}, settings.algorithm, "algorithm")
    if settings.heuristic is not None:
        choose(HEURISTICS, settings.heuristic, "heuristic")
    return settings


def fitted(scene: Scene) -> Scene:
    """The scene with each setting that no longer applies to it put back to its default."""
    settings = scene.settings
    if settings.heuristic and HEURISTICS[settings.heuristic].why_not(scene.world, scene.goal):
        settings = replace(settings, heuristic=None)
    return replace(scene, settings=settings)
