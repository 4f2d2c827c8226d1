"""Asks the worker about the scene, and keeps the answer with its reports."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from astarlab.app.editors.table import editor_of
from astarlab.app.state.answer import Answer, same_question
from astarlab.app.state.jobs import JobQueue
from astarlab.protocol.messages import (
    Analysis,
    Check,
    Count,
    Failure,
    Outcome,
    QuickSearch,
    Search,
)
from astarlab.scenes.choices import is_sure_of_shortest
from astarlab.scenes.scene import Scene

# After a change, the old map and its result stay on the screen for up to this many seconds.
# So a quick search replaces both at once, and nothing flickers.
KEEP_OLD_ANSWER = 0.12
STOPPED = "Stopped before the search ended."


class Searcher:
    """`wanted` gives the reports that the screen needs, apart from those that it always has."""

    def __init__(
        self,
        jobs: JobQueue,
        scene: Scene,
        on_answer: Callable[[Answer], None],
        wanted: Callable[[Answer], Iterable[Analysis[Any]]],
    ) -> None:
        self._jobs, self._scene, self._on_answer, self._wanted = jobs, scene, on_answer, wanted
        self._last: Answer | None = None
        self._map = 0  # counts the times that it forgot its answer
        self._is_draft = False
        self.waited = 0.0  # seconds since the page was last up to date

    @property
    def answer(self) -> Answer | None:
        """The answer to the present scene, if it has come."""
        return self._last if self._last and same_question(self._last.scene, self._scene) else None

    @property
    def shown_answer(self) -> Answer | None:
        return self.answer or (self._last if self.waited < KEEP_OLD_ANSWER else None)

    def tick(self, seconds: float) -> None:
        self._jobs.tick(seconds)
        self.waited = self.waited + seconds if self._jobs.is_busy or not self.answer else 0.0

    def forget(self) -> None:
        """The old answer must not be shown again, not even for a moment."""
        self._last, self._map = None, self._map + 1

    def ask(self, scene: Scene, refusal: str, is_draft: bool, is_brief: bool) -> None:
        """A draft is the scene during a drag. A brief replay leaves out the dropped children."""
        self._scene, self._is_draft = scene, is_draft
        answer, running = self.answer, self._jobs.pending(Search)
        is_asked = running and running.scene and same_question(running.scene, scene)
        if running and is_asked and (is_brief or running.request != Search(is_brief=True)):
            return
        self._jobs.cancel(QuickSearch, Search)
        if answer and answer.is_complete and (is_brief or not answer.is_brief):
            self._ask_for_reports()
            return
        self._jobs.cancel(Analysis)
        if refusal:
            self._accept(Answer(scene=scene, problem=refusal))
            return
        on_reply = partial(self._on_outcome, scene, self._map)
        is_large = scene.world.numbering.size > editor_of(scene.world).max_nodes_in_a_drag
        is_large = is_large or scene.has_many_states
        wants_path = scene.goals and not (answer or scene.view.exercise)
        if is_large and wants_path and is_sure_of_shortest(scene):
            self._jobs.submit(QuickSearch(), on_reply, scene, even_if_late=True)
        if not (is_large and is_draft):
            self._jobs.submit(Search(is_brief), on_reply, scene, even_if_late=True)

    def stop(self) -> None:
        self._jobs.stop()
        if not (answer := self.answer):
            self._accept(Answer(scene=self._scene, problem=STOPPED))
            return
        for request in self._missing_reports(answer):
            answer.add_report(type(request), Failure("Stopped."))

    def _on_outcome(self, scene: Scene, map: int, reply: Outcome | Failure) -> None:
        if self.answer:
            lacks_something = self.answer.is_brief or not self.answer.is_complete
            is_useful = same_question(scene, self._scene) and lacks_something
        else:  # during a drag, the answer to a slightly older scene is the newest that there is
            is_recent = self.waited < KEEP_OLD_ANSWER and map == self._map
            is_useful = is_recent or same_question(scene, self._scene)
        if is_useful:
            self._accept(Answer.from_reply(scene, reply))

    def _accept(self, answer: Answer) -> None:
        self._last, self.waited = answer, 0.0
        self._jobs.cancel(Analysis)
        self._on_answer(answer)
        self._ask_for_reports()

    def _ask_for_reports(self) -> None:
        """They are asked for after the answer, so that they never delay the picture."""
        if answer := self.answer:
            for request in self._missing_reports(answer):
                if not self._jobs.pending(kind := type(request)):
                    self._jobs.submit(request, partial(self._on_report, answer, kind), answer.scene)

    def _on_report(self, answer: Answer, kind: type, reply: object) -> None:
        """A tab may then want a further report, which must not hold up a drag."""
        answer.add_report(kind, reply)
        if not self._is_draft:
            self._ask_for_reports()

    def _missing_reports(self, answer: Answer) -> list[Analysis[Any]]:
        if not (answer.replay and answer.scene.goals):
            return []
        wanted = list(self._wanted(answer))
        # During a drag, a check that can only agree would delay the next search. It waits.
        if wanted or not (self._is_draft and is_sure_of_shortest(answer.scene)):
            wanted.insert(0, Check())
        if not all(side.totals for side in answer.sides):
            wanted.insert(1, Count())
        return [request for request in wanted if type(request) not in answer.reports]
