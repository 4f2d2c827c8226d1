"""The user's own search: running it on the map, and checking it.

Its code is loaded afresh each time, so that no global variable is left over from an earlier run.
"""

from functools import partial

from astarlab.analysis.own_search.on_map import Attempt, attempt
from astarlab.analysis.programs.loading import Program
from astarlab.analysis.programs.shapes import Bound, bind
from astarlab.formats.scene import scene_json
from astarlab.protocol.messages import CheckSearch, SearchChecked
from astarlab.scenes.scene import Scene
from astarlab.solver.checking import checked_query
from astarlab.worker.session import Session
from astarlab.worker.user_code import FILE, CodeError, UserCode


def run_on_map(session: Session, scene: Scene) -> Attempt:
    code, world = session.code(scene, afresh=True), scene.world
    query = checked_query(world, scene.start, set(scene.goals), **session.options(scene))
    if not (bound := code.run(_bound, code)).search:
        raise CodeError("astarlab cannot call this code yet. Check says why, and what to do")
    search = bound.search
    found: Attempt = code.run(attempt, search, world, query, session.max_steps, code.made_progress)
    return found


def _bound(code: UserCode) -> Bound:
    program = Program.of(code.text, FILE)
    program.given["world"] = code.world.copy()
    return bind(program, progress=code.made_progress)


def check(session: Session, request: CheckSearch) -> SearchChecked:
    from astarlab.analysis.programs.check_file import check_source

    code = session.code(session.scene, afresh=True)
    check = partial(
        check_source, consistent_only=request.consistent_only, progress=code.made_progress
    )
    found = code.run(check, code.text, FILE)
    scene = scene_json.dumps(found.scene).encode() if found.scene else b""
    details = found.reading, found.table, found.adapter
    return SearchChecked(found.passed, found.message, found.advice, scene, *details)
