"""The jobs that search."""

import time
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.protocol.messages import (
    CheckSearch,
    Counted,
    Outcome,
    Route,
    Search,
    SearchChecked,
    Totals,
)
from astarlab.scenes.choices import is_sure_of_shortest
from astarlab.scenes.scene import Scene
from astarlab.solver.conventions import NONE_CHOSEN
from astarlab.steps.traced import estimates_of, replay_of
from astarlab.worker.session import Session
from astarlab.worlds.graph.routes import has_streets, itinerary


def quick_search(session: Session, _: object) -> Outcome:
    return _outcome(session.scene, _shortest(session, session.scene))


def search(session: Session, request: Search) -> Outcome:
    scene, session.results = session.scene, []
    outcome = _recorded(session, scene, request)
    rival = _recorded(session, scene.rival, request) if scene.rival else None
    output = session.output  # before h is asked about nodes that the search never reached
    outcome = replace(outcome, estimates=estimates_of(scene, session.heuristic(scene)))
    if rival and scene.rival:
        rival = replace(rival, estimates=estimates_of(scene.rival, session.heuristic(scene.rival)))
    return replace(outcome, rival=rival, is_brief=request.is_brief, output=output)


def count(session: Session, _: object) -> Counted:
    def totals(scene: Scene) -> Totals | None:
        if not is_sure_of_shortest(scene):
            return None  # then the whole search has run already, to find its path
        result = session.solve(scene)
        return _totals(result)._replace(is_whole=not result.limited)

    scene = session.scene
    return Counted(totals(scene), totals(scene.rival) if scene.rival else None)


def check_search(session: Session, request: CheckSearch) -> SearchChecked:
    from astarlab.worker.own_search import check

    return check(session, request)


def route_of(result: Result[Any] | None) -> Route:
    return Route(result.path, result.costs, result.waypoints) if result else Route()


def _recorded(session: Session, scene: Scene, request: Search) -> Outcome:
    began = time.perf_counter()
    faults: dict[str, Any] = {}
    if scene.has_own_search:
        from astarlab.worker.own_search import run_on_map

        own = run_on_map(session, scene)
        result, faults = own.result, {"fault": own.fault, "advice": own.advice, "line": own.line}
    else:
        result = session.solve(scene, trace=True, is_brief=request.is_brief)
    seconds = time.perf_counter() - began
    session.progress()
    replay = replay_of(scene, result)
    result = replace(result, trace=None)
    is_cut = result.limited and result.expanded == session.replay_limit(scene)
    is_cut = is_cut and not (result.cutoff or scene.has_own_search)
    takes_quicker_search = is_cut and is_sure_of_shortest(scene)
    if is_cut:  # the replay stops early, but the answer must be that of the whole search
        result = _shortest(session, scene) if takes_quicker_search else session.solve(scene)
    session.results.append((scene, result))
    counted = None if takes_quicker_search else _totals(result)
    outcome = replace(_outcome(scene, result), counted=counted, seconds=seconds)
    return replace(outcome, replay=replay, is_cut=is_cut, **faults)


def _totals(result: Result[Any]) -> Totals:
    return Totals(result.expanded, result.generated or 0, result.branching_factor)


def _outcome(scene: Scene, result: Result[Any]) -> Outcome:
    trip = itinerary(scene.world, result.path) if result and has_streets(scene.world) else None
    routes = route_of(result), route_of(result.nearest)
    skipped = [goal for goal in scene.goals if not _has_room(scene, goal)]
    return Outcome(*routes, result.limited, result.cutoff, trip, skipped_goals=skipped)


def _has_room(scene: Scene, goal: Node) -> bool:
    try:
        if scene.settings.agent > 1:
            scene.world.space(scene.settings.agent).require_room(goal, "goal")
    except AstarlabError:
        return False
    return True


def _shortest(session: Session, scene: Scene) -> Result[Any]:
    if scene.has_many_states:
        return session.exact(scene)
    settings = replace(scene.settings, algorithm="auto", heuristic=None, course=None)
    return session.solve(replace(scene, settings=replace(settings, **NONE_CHOSEN)))
