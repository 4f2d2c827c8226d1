"""The table of jobs, and the worker that runs them for static/worker.js.

A job imports for itself what the first result does not need, so that the worker starts quickly.
"""

from collections.abc import Callable, Sequence
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.protocol import messages
from astarlab.protocol.codec import decode, encode
from astarlab.protocol.messages import Envelope, Failure
from astarlab.worker import analyse, exporting, opening, search
from astarlab.worker.session import Session
from astarlab.worker.user_code import CodeError

JOBS: dict[type[messages.Request[Any]], Callable[[Session, Any], object]] = {
    messages.ReadFiles: opening.read_files,
    messages.Generate: opening.generate,
    messages.SetTraveller: opening.set_traveller,
    messages.QuickSearch: search.quick_search,
    messages.Search: search.search,
    messages.CheckSearch: search.check_search,
    messages.Count: search.count,
    messages.Check: analyse.check,
    messages.Audit: analyse.audit,
    messages.AllPaths: analyse.all_paths,
    messages.Compare: analyse.compare,
    messages.CompareBounded: analyse.compare,
    messages.StepTable: exporting.step_table,
    messages.ExamTable: exporting.exam_table,
    messages.Slides: exporting.slides,
    messages.DistanceTable: exporting.distance_table,
    messages.Worksheet: exporting.worksheet,
}


def handle(session: Session, text: str, blobs: Sequence[bytes]) -> tuple[str, list[bytes]]:
    """Run the job that a request asks for, and return the encoded reply."""
    envelope = decode(text, blobs, [Envelope])
    reply: object
    try:
        session.receive(envelope)
        request = decode(envelope.text, envelope.blobs, JOBS, session.world)
        reply = JOBS[type(request)](session, request)
    except CodeError as error:
        reply = Failure(str(error), error.line, session.output)
    except AstarlabError as error:
        reply = Failure(str(error), output=session.output)
    except MemoryError:
        reply = Failure("the browser ran out of memory")
    return encode(reply, session.world)
