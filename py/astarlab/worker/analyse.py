"""The jobs that analyse a search."""

from dataclasses import replace
from typing import Any

from astarlab.core.result import Comparison
from astarlab.core.wording import huge_plural
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.picture import OVERESTIMATED, Flags
from astarlab.protocol.messages import Audited, Checked, CompareBounded, Compared, PathsFound
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.conventions import CONVENTIONS
from astarlab.solver.fit import why_not
from astarlab.solver.settings import PARAMETERS, Settings
from astarlab.solver.solve import solve
from astarlab.worker.search import route_of
from astarlab.worker.session import Session
from astarlab.worlds.problems.tour import TourSpace
from astarlab.worlds.world import Space

MAX_FLAGS = 20_000  # nodes or edges, the worst first
FOR_SOME_ALGORITHMS = (*PARAMETERS, "fewest_turns", *CONVENTIONS)


def check(session: Session, _: object) -> Checked:
    scene = session.scene
    rival = _checked(session, scene.rival) if scene.rival else None
    return replace(_checked(session, scene), rival=rival)


def audit(session: Session, _: object) -> Audited:
    from astarlab.analysis.audit import audit

    scene, numbering = session.scene, session.scene.numbering
    heuristic = session.heuristic(scene)
    against = session.heuristic(scene.rival) if scene.rival else None
    against = None if against == heuristic else against
    options: dict[str, Any] = {"agent": scene.settings.agent, "against": against}
    if scene.has_many_states:
        options |= {"start": scene.start, "visit_all": scene.settings.visit_all}
        options["limit"] = session.max_tried(scene)
    found = audit(scene.world, set(scene.goals), heuristic, **options)
    place = TourSpace.place if scene.settings.visit_all else Space.place
    nodes = list(dict.fromkeys(place(overestimate.node) for overestimate in found.overestimates))
    edges = [(place(e.source), place(e.target)) for e in found.inconsistencies[:MAX_FLAGS]]
    if not scene.world.is_finite:  # there is no map to mark them on
        nodes, edges = [], []
    states = bytearray(numbering.size)
    for node in nodes:
        states[numbering.number(node)] = OVERESTIMATED
    worst = nodes[:1] or [source for source, _ in edges[:1]]
    flags = Flags(nodes[:MAX_FLAGS], edges, worst)
    has_ranges = not scene.has_many_states and drawing_of(scene.world).shows_estimates()
    listed = scene.world.nodes if has_ranges else ()
    ranges = [(node, found.h_range(node).lines(scene.world.name(node))) for node in listed]
    verdicts = found.admissible, found.consistent
    return Audited(*verdicts, found.lines(), flags, bytes(states), found.complete, ranges)


def all_paths(session: Session, _: object) -> PathsFound:
    from astarlab.analysis.shortest_paths import shortest_paths

    scene, shaded = session.scene, bytearray()
    options = {name: vars(scene.settings)[name] for name in ("agent", "visit_all")}
    paths = shortest_paths(scene.world, scene.start, set(scene.goals), **options)
    if scene.world.is_finite:
        numbering = scene.numbering
        shaded = bytearray(numbering.size)
        for node in paths.nodes:
            shaded[numbering.number(node)] = 1
    return PathsFound(huge_plural(paths.count, "shortest path"), bytes(shaded))


def compare(session: Session, request: object) -> Compared:
    from astarlab.analysis.compare import compare

    # Each row is what the page would show after a change of algorithm, and of nothing else.
    scene, options = session.scene, session.options(session.scene)
    options |= {name: value for name, value in scene.set_aside if name in FOR_SOME_ALGORITHMS}
    if options["order"] and why_not("order", Settings(order=options["order"]), scene.world, ()):
        options["order"] = None
    if scene.has_many_states:
        options |= {
            "limit": session.max_tried(scene),
            "best": session.exact(scene, is_a_check=True),
        }
    wants_bounded, rows = isinstance(request, CompareBounded), list[Comparison]()
    names = [row.name for row in ALGORITHMS.values() if bool(row.bound) == wants_bounded]
    for at, name in enumerate(names):
        session.progress(at / len(names))
        rows += compare(scene.world, scene.start, set(scene.goals), only=[name], **options)
    return Compared(rows)


def _checked(session: Session, scene: Scene) -> Checked:
    from astarlab.analysis.no_path import why_no_path
    from astarlab.analysis.verdict import verdict

    question = scene.world, scene.start, set(scene.goals)
    result = next((result for searched, result in session.results if searched == scene), None)
    if result is None and scene.has_own_search:  # the worker was started again since
        from astarlab.worker.own_search import run_on_map

        result = run_on_map(session, scene).result
    best = session.exact(scene, is_a_check=True) if scene.has_many_states else None
    session.progress()
    found = verdict(*question, result=result, best=best, **session.options(scene))
    session.progress()
    lines = [found.cause] if found.cause else []
    if scene.has_own_search and lines:
        lines.append("To find a mistake in your search, press Check in the Python tab.")
    flags = Flags(rings=[] if found.culprit is None else [found.culprit])
    fix, fix_title = found.fix, found.fix_title
    has_no_path = not (found.best.found or found.best.limited)
    agent, visit_all = scene.settings.agent, scene.settings.visit_all
    if has_no_path and (why := why_no_path(*question, agent=agent, visit_all=visit_all)):
        nearest = why.nearest.path[-1:] if why.nearest else ()
        lines, flags = why.lines(), Flags(why.walls, why.one_way, nearest, why.gap or ())
        if size := _largest_agent_with_a_path(scene):
            lines.insert(0, f"The agent is too large: one of {size}×{size} gets through.")
            fix, fix_title = {"agent": size}, f"Use a {size}×{size} agent"
    return Checked(found.kind, found.summary, lines, route_of(found.best), fix, fix_title, flags)


def _largest_agent_with_a_path(scene: Scene) -> int | None:
    goals, nearest = set(scene.goals), scene.settings.nearest
    for size in range(scene.settings.agent - 1, 0, -1):
        if solve(
            scene.world,
            scene.start,
            goals,
            agent=size,
            nearest=nearest,
            visit_all=scene.settings.visit_all,
        ):
            return size
    return None
