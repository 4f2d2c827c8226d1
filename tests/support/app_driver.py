"""The page's app with no browser: its effects are carried out here, and its worker is a call."""

import re
from html import unescape
from pathlib import Path

from astarlab.app import effects
from astarlab.app.exports import share_link
from astarlab.app.page import Page
from astarlab.app.state.saved_work import SavedWork
from astarlab.drawing.palette import LIGHT
from astarlab.worker.session import MAX_STEPS, Session
from astarlab.worker.worker import handle

EXAMPLES = Path(__file__).parents[2] / "static" / "examples"


class Storage(dict):
    """A browser's storage, which refuses writes while it `is_full`."""

    is_full = False

    def __setitem__(self, key, value):
        if self.is_full:
            raise OSError("quota")
        super().__setitem__(key, value)


class Driver:
    """`visits` is the browser's history of this tab: a fragment and a state for each entry."""

    max_steps = MAX_STEPS

    def __init__(
        self,
        fragment="",
        *,
        storage=None,
        tab=None,
        size=(1000, 700),
        site="/site/",
        visits=None,
        is_embedded=False,
    ):
        self.storage = {} if storage is None else storage
        self.tab = {} if tab is None else tab
        saved_work = None if is_embedded else SavedWork(self.storage, self.tab, site)
        self.page = Page(saved_work, f"https://example.org{site}")
        self.state = self.page.state
        self.visits, self.size = visits or [(fragment, "")], size
        self.worker = Session(max_steps=self.max_steps)
        self.held = []  # requests that the worker has not answered yet
        self.other_effects = []
        self.restarts = 0
        self.asked_for_lasting_storage = 0
        for pane in (self.state.viewport, self.page.split, *self.state.trees):
            pane.resize(*size, 1)
        self.state.jobs.on_ready()
        self.page.opener.open_address(*self.visits[-1])
        self.settle()

    @property
    def fragment(self):
        return self.visits[-1][0]

    @property
    def code(self):
        """The text in the editor."""
        return self.state.code_book.shown(self.state.work)

    @property
    def scene(self):
        return self.state.scene

    def settle(self, *, answer=True):
        """Carry out effects until there are none. Without `answer`, the worker stays silent."""
        while (pending := self.page.take_effects()) or (answer and self.held):
            for effect in pending:
                self._carry_out(effect)
            if answer and self.held:
                self.answer_one()
        self.page.tick(0)

    def answer_one(self):
        reply, blobs = handle(self.worker, *self.held.pop(0)[:2])
        self.state.jobs.on_reply(reply, [bytes(blob) for blob in blobs])
        while (job := self.state.jobs._running) and job.rest:
            self.page.tick(0)

    def do(self, command, argument="", *, answer=True):
        self.page.do(command, str(argument))
        self.settle(answer=answer)

    def open(self, *texts, answer=True):
        self.page.file_import.open_files(
            [(f"file{n}.txt", text.encode()) for n, text in enumerate(texts)]
        )
        self.settle(answer=answer)

    def press(self, *keys, on="map"):
        for combination in keys:
            *held, key = combination.split("+") if len(combination) > 1 else [combination]
            self.page.key(key, ctrl="Ctrl" in held, shift="Shift" in held, on=on)
            self.settle()

    def spot(self, node):
        return self.state.viewport.point(self.scene.world, node)

    def drag_through(self, *points, release=True, button=0, answer=True):
        with self.page.showing_errors():
            self.page.pointer.down(*points[0], button=button)
            for point in points[1:]:
                self.page.pointer.move(*point)
                self.settle(answer=answer)
            if release:
                self.page.pointer.up()
        self.settle(answer=answer)

    def drag(self, *nodes, **options):
        self.drag_through(*map(self.spot, nodes), **options)

    def reloaded(self):
        self.state.save()  # the browser's event "pagehide"
        self.settle(answer=False)
        return type(self)(storage=self.storage, tab=self.tab, visits=self.visits[:], size=self.size)

    def back(self):
        self.visits.pop()
        self.page.opener.open_address(*self.visits[-1])
        self.settle()

    def by_link(self):
        """The link of Share, in another person's browser."""
        return type(self)(share_link(self.state).partition("#")[2], size=self.size)

    def pick(self, *nodes):
        for node in nodes:
            self.state.go_to(node)
            self.settle()

    def hear_of_storage(self):
        """The browser's event for a change that another tab made."""
        self.state.on_storage_changed()
        self.settle()

    def recent(self):
        """The keys of the entries in the Recent menu, from the top."""
        return re.findall(r'data-do="recent" data-arg="(\w+)"', self.view()["recent"]["html"])

    def paste(self, text):
        self.page.file_import.open_text(text)
        self.settle()

    def view(self):
        while self.page.is_moving and not (
            self.state.jobs.is_busy or self.state.playback.is_playing
        ):
            self.page.tick(0.1)
        return self.page.view()

    def text(self, id):
        shown = self.view()[id]
        return (
            shown["text"]
            if "text" in shown
            else unescape(re.sub("<[^>]*>", "", shown.get("html", shown.get("listing"))))
        )

    def picture(self):
        return self.page.pictures(LIGHT)[0]

    def download(self, kind):
        self.do("export", kind)
        return self.other_effects.pop()

    def _carry_out(self, effect):
        match effect:
            case effects.Send():
                self.held.append(effect)
            case effects.RestartWorker():
                self.worker, self.held = Session(max_steps=self.max_steps), []
                self.restarts += 1
                self.state.jobs.on_ready()
            case effects.FetchExample(name, files):
                contents = [(file, (EXAMPLES / file).read_bytes()) for file in files]
                self.page.opener.on_example_files(name, contents)
            case effects.SetAddress(fragment, work_id, is_new):
                self.visits[len(self.visits) - (not is_new) :] = [(fragment, work_id)]
            case effects.AskForLastingStorage():
                self.asked_for_lasting_storage += 1
            case _:
                self.other_effects.append(effect)
