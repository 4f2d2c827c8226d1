"""The jobs that write a file. Each imports its writer, which the first result does not need."""

from dataclasses import replace
from typing import Any

from astarlab.core.result import Result
from astarlab.protocol.messages import ExamTable, File, Slides, Worksheet
from astarlab.scenes.choices import settings_used
from astarlab.steps.traced import TracedSearch
from astarlab.worker.session import Session


def step_table(session: Session, _: object) -> File:
    from astarlab.formats.exports.csv_export import steps_csv

    trace = _traced_result(session).trace
    assert trace
    return File(steps_csv(trace).encode("utf-8-sig"))


def exam_table(session: Session, request: ExamTable) -> File:
    from astarlab.formats.slides.tables import TABLE_WRITERS
    from astarlab.steps.table import table_of

    text = TABLE_WRITERS[request.format](table_of(_traced_search(session)))
    return File(text.encode("utf-8-sig" if request.format == "csv" else "utf-8", "replace"))


def slides(session: Session, request: Slides) -> File:
    from astarlab.formats.slides.writers import FRAME_WRITERS
    from astarlab.steps.frames import Frames

    return File(FRAME_WRITERS[request.suffix](Frames(_traced_search(session))))


def distance_table(session: Session, _: object) -> File:
    from astarlab.formats.exports.csv_export import distances_csv
    from astarlab.solver.fields import distances_from

    scene = session.scene
    distances = distances_from(scene.world, scene.start, agent=scene.settings.agent)
    return File(distances_csv(scene.world, distances).encode("utf-8-sig"))


def worksheet(session: Session, request: Worksheet) -> File:
    from astarlab.analysis.worksheet import worksheet

    heuristic = session.options(session.scene)["heuristic"]
    return File(worksheet(session.scene, heuristic, key=request.key).encode(errors="replace"))


def _traced_result(session: Session) -> Result[Any]:
    if (scene := session.scene).has_own_search:
        from astarlab.worker.own_search import run_on_map

        return run_on_map(session, scene).result
    return session.solve(scene, trace=True)


def _traced_search(session: Session) -> TracedSearch:
    scene, result = session.scene, _traced_result(session)
    as_it_ran = replace(scene, settings=settings_used(scene))
    search = TracedSearch.of(as_it_ran, result, session.options(scene)["heuristic"])
    session.progress()
    return search
