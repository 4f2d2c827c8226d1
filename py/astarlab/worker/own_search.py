"""The user's own search: running it on the map, and checking it.

Its code is loaded afresh each time, so that no global variable is left over from an earlier run.
"""

from functools import partial

from astarlab.analysis.own_search.on_map import Attempt, attempt
from astarlab.analysis.own_search.running import SIGNATURE
from astarlab.formats.scene import scene_json
from astarlab.protocol.messages import CheckSearch, SearchChecked
from astarlab.scenes.scene import Scene
from astarlab.solver.checking import checked_query
from astarlab.worker.session import Session


def run_on_map(session: Session, scene: Scene) -> Attempt:
    code, world = session.code(scene, afresh=True), scene.world
    query = checked_query(world, scene.start, set(scene.goals), **session.options(scene))
    search = code.function(SIGNATURE)
    found: Attempt = code.run(attempt, search, world, query, session.max_steps, code.made_progress)
    return found


def check(session: Session, request: CheckSearch) -> SearchChecked:
    from astarlab.analysis.own_search.check import check_search

    code = session.code(session.scene, afresh=True)
    check = partial(check_search, progress=code.made_progress)
    found = code.run(check, code.function(SIGNATURE), request.consistent_only)
    scene = scene_json.dumps(found.scene).encode() if found.scene else b""
    return SearchChecked(found.passed, found.message, found.advice, scene)
