"""Shows the page's first screen with no browser, so that the build can see what that imports."""

from collections.abc import Callable, Iterator

from astarlab.app import effects
from astarlab.app.page import Page
from astarlab.app.state.saved_work import SavedWork
from astarlab.core.archive import fingerprint
from astarlab.drawing.palette import LIGHT
from astarlab.worker import worker
from astarlab.worker.session import Session


def first_jobs(read_example: Callable[[str], bytes]) -> Iterator[int]:
    """Visit the page, and then an embedded one. Yield the fingerprint of each job of the worker."""
    for saved_work in (SavedWork({}, {}, "/"), None):
        page, session = Page(saved_work), Session()
        page.state.viewport.resize(1000, 700, 1)
        page.state.jobs.on_ready()
        page.opener.open_address("")
        while waiting := page.take_effects():
            for effect in waiting:
                if isinstance(effect, effects.FetchExample):
                    files = [(name, read_example(name)) for name in effect.files]
                    page.opener.on_example_files(effect.name, files)
                elif isinstance(effect, effects.Send):
                    reply, blobs = worker.handle(session, effect.message, effect.blobs)
                    yield fingerprint(effect.message, effect.blobs)
                    page.state.jobs.on_reply(reply, [bytes(blob) for blob in blobs])
            page.tick(0)
            if page.state.is_open:
                page.view(with_menus=False)
                page.pictures(LIGHT)
                page.tree_pictures(LIGHT)
