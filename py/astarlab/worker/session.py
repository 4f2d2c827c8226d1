"""What the worker remembers from one job to the next."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from astarlab.core.result import Result
from astarlab.formats.scene import scene_json
from astarlab.protocol.edits import apply_edits
from astarlab.protocol.messages import Envelope, Opened
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.solver.checking import checked_query
from astarlab.solver.fit import algorithm_of, rules_of
from astarlab.solver.heuristics import default_heuristic
from astarlab.solver.settings import HeuristicChoice, Settings
from astarlab.solver.solve import answer
from astarlab.worker.own_problem import OwnProblem
from astarlab.worker.user_code import UserCode
from astarlab.worlds.world import World

MAX_STEPS = 500_000  # of a replay: more would not fit in the memory that a browser gives
# Where the states are many. These count expansions, and keep each job to a few seconds.
MAX_TRIED = 20_000  # by each search of a comparison, and by an audit
MAX_UNNUMBERED_STEPS = 5_000  # of a replay whose states have to be sent along
MAX_EXACT = 1_000_000  # by a tuned search that only checks another one


class Session:
    """`report` tells the page that a job is still running.

    It gets None while the user's code runs, which the page stops if it falls silent. It gets the
    share that is done, or 0, while only our own code runs, which may take as long as it needs.
    """

    scene: Scene  # of the job that is running

    def __init__(
        self, report: Callable[[float | None], None] = lambda _: None, max_steps: int = MAX_STEPS
    ) -> None:
        self._report, self.max_steps = report, max_steps
        self.world: World | None = None
        self.results: list[tuple[Scene, Result[Any]]] = []  # of the last search, for its check
        self._code: UserCode | None = None
        self._problem: OwnProblem | None = None
        self._exact: tuple[Scene, Result[Any]] | None = None

    @property
    def output(self) -> str:
        """What the user's code has printed."""
        return self._code.output.getvalue() if self._code and self.scene.code.runs else ""

    def progress(self, share: float = 0.0) -> None:
        """Call this before any long work of our own."""
        self._report(share)
        if self._code:
            self._code.last_report = -math.inf  # so that it reports as soon as it runs again

    def receive(self, envelope: Envelope) -> None:
        self.progress()
        if envelope.world:
            self.world, self.results = scene_json.parse(envelope.world).world, []
        elif envelope.edits and self.world is not None:
            self.results, self._code, self._exact = [], None, None
            apply_edits(self.world, envelope.edits)
        if envelope.question and self.world is not None:
            scene = self.scene = scene_json.with_question(self.world, envelope.question)
            if scene.is_written and scene.code.is_used:
                code = self.code(scene)
                if not (self._problem and self._problem.code is code):
                    self._problem = OwnProblem(code)
                own = self._problem
                self.scene = replace(self.scene, world=own.world, start=own.start, goal=own.is_goal)

    def opened(self, scene: Scene) -> Opened:
        """The reply for a new map. The worker keeps its world, so the page need not send it."""
        self.world, self.results = scene.world, []
        written = scene_json.dumps(scene).encode(errors="replace")
        compact = scene_json.world_part(scene.world, compact=True) if b'"roads":' in written else ""
        return Opened(written, scene.notes, scene.reading, compact=compact.encode())

    def code(self, scene: Scene, *, afresh: bool = False) -> UserCode:
        """The scene's Python. It is loaded once for each text and map, unless `afresh`."""
        code = self._code
        if afresh or not (code and code.text == scene.code.text and code.world is scene.world):
            code = self._code = UserCode(scene.code.text, scene.world, self._report)
        return code

    def options(self, scene: Scene) -> dict[str, Any]:
        """The keyword arguments of `solve`."""
        options = dict(vars(settings_used(scene)))
        if scene.has_own_h:
            own = self._problem if scene.is_written and self._problem else self.code(scene)
            options["heuristic"] = own.heuristic
        return options

    def heuristic(self, scene: Scene) -> HeuristicChoice:
        """The one that the search uses. None if it uses none."""
        algorithm, chosen = algorithm_of(settings_used(scene)), self.options(scene)["heuristic"]
        usual = algorithm.usual_heuristic or default_heuristic(scene.world).name
        if scene.settings.visit_all and not chosen:
            return None  # its default has no name
        return (chosen or usual) if algorithm.informed else None

    def max_tried(self, scene: Scene) -> int:
        """Fewer expansions where each makes many states."""
        width = len(scene.world.successors(scene.start)) if scene.is_written else 0
        return max(MAX_TRIED * 4 // max(width, 4), 4)

    def replay_limit(self, scene: Scene) -> int:
        if not scene.has_many_states:
            return self.max_steps
        steps = self.max_tried(scene)
        steps = steps if scene.world.is_finite else steps * MAX_UNNUMBERED_STEPS // MAX_TRIED
        return min(steps, self.max_steps)

    def exact(self, scene: Scene, *, is_a_check: bool = False) -> Result[Any]:
        """A shortest path where the states are many. That can be slow, so the last one is kept."""
        settings = Settings(agent=scene.settings.agent, visit_all=scene.settings.visit_all)
        asked = Scene(scene.world, scene.start, scene.goal, settings)
        if not (self._exact and self._exact[0] == asked) or (
            self._exact[1].limited and not is_a_check
        ):
            has_limit = is_a_check and len(scene.goals) == 1 and not scene.world.is_finite
            limit = self.max_tried(scene) if scene.is_written else MAX_EXACT if has_limit else None
            question = scene.world, scene.start, set(scene.goals)
            self.progress()
            query = checked_query(*question, settings=settings, limit=limit)
            self._exact = asked, answer(replace(query, progress=self.progress))
        return self._exact[1]

    def solve(self, scene: Scene, *, trace: bool = False, is_brief: bool = False) -> Result[Any]:
        settings = settings_used(scene)
        has_own_limit = algorithm_of(settings).limit or rules_of(settings, scene.world).can_explode
        limit = self.max_steps if trace and not has_own_limit else None
        if scene.has_many_states and trace:
            limit = self.replay_limit(scene)
        elif scene.is_written:
            limit = self.max_tried(scene)
        options: dict[str, Any] = self.options(scene) | {"limit": limit, "trace": trace}
        query = checked_query(scene.world, scene.start, set(scene.goals), **options)
        if query.trace and is_brief:
            query.trace.leave_out_dropped()
        if scene.view.exercise:
            from astarlab.analysis.practice import with_picks

            query = with_picks(query, scene.view.exercise.picks)
        self.progress()
        return answer(query)
