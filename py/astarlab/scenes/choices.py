"""The settings that a scene has chosen, and those that it can use now."""

from dataclasses import replace

from astarlab.scenes.scene import Scene
from astarlab.solver.conventions import USUAL_RULES
from astarlab.solver.fit import FALLBACKS, promises_shortest, rules_of, usable
from astarlab.solver.settings import Settings


def chosen_settings(scene: Scene) -> Settings:
    """The scene's settings, with those that were set aside put back."""
    settings = scene.settings
    aside = {name: value for name, value in scene.set_aside if name in FALLBACKS}
    return settings.changed(**{n: aside[n] for n in aside if getattr(settings, n) == FALLBACKS[n]})


def with_usable_settings(scene: Scene) -> Scene:
    """Set aside each setting that does not apply to the scene, until it applies again."""
    chosen = chosen_settings(scene)
    settings = usable(chosen, scene.world, scene.goals)
    aside = tuple(item for item in vars(chosen).items() if item[1] != vars(settings)[item[0]])
    return replace(scene, settings=settings, set_aside=aside)


def rival_settings(scene: Scene) -> Settings | None:
    """A rival that is not pinned has the first search's settings, with its own two choices."""
    if not (rival := scene.view.rival):
        return None
    if not scene.view.rival_is_pinned:
        first = chosen_settings(scene)
        rival = replace(first, algorithm=rival.algorithm, heuristic=rival.heuristic)
    same_question = replace(rival, visit_all=scene.settings.visit_all)
    return usable(same_question, scene.world, scene.goals)


def settings_used(scene: Scene) -> Settings:
    """Without a goal the page shows the distance to every node, which Dijkstra finds.

    The user's own search is given a heuristic and neighbours in order, as A* would be.
    """
    if scene.has_own_search:
        order = rules_of(scene.settings, scene.world).order
        kept = scene.settings.only("heuristic", "agent", "visit_all")
        return kept.changed(algorithm="astar", order=None if order == USUAL_RULES.order else order)
    if scene.goals:
        return scene.settings
    return scene.settings.only("ties", "order", "agent").changed(algorithm="dijkstra")


def is_sure_of_shortest(scene: Scene) -> bool:
    """Like `promises_shortest`, but the user's own code promises nothing."""
    return promises_shortest(settings_used(scene), scene.world) and not scene.code.is_used
