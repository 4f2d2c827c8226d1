"""`check_search`: is this search right? If not, on which small map does it fail, and why?"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from astarlab.analysis.own_search import cases
from astarlab.analysis.own_search.cases import BUILT, Case
from astarlab.analysis.own_search.imitation import Style, blame, fitting_styles
from astarlab.analysis.own_search.mistakes import MISTAKES, Mistake
from astarlab.analysis.own_search.running import SIGNATURE, Run, Search, observe
from astarlab.analysis.own_search.symptoms import Symptom, symptom_of
from astarlab.analysis.own_search.watch import Limits
from astarlab.core.errors import AstarlabError
from astarlab.core.printed import LimitedOutput
from astarlab.core.wording import plural
from astarlab.drawing.kinds import drawing_of
from astarlab.scenes.scene import Scene

SMALL_CASES, LARGE_CASES, PROBES = 150, 40, 120  # for each kind of heuristic
SMALL, LARGE = (3, 7), (10, 26)  # nodes
LIMITS = Limits(expansions=2_000, lines=300_000, idle_lines=100_000)
MAX_STOPS = 3  # probes on which it does not end; each of them is slow
MAX_SHRINKING = 1_500_000  # lines of their code
LINES_PER_TRY = 1_000  # what our own work for a try counts as
TITLE = "Where your search fails"
NO_HEURISTIC = "It never calls heuristic, so it finds shortest paths, but it is not A* yet."
STEP_THROUGH = "Step through your search on this map, and see where it leaves the shortest path."


@dataclass(frozen=True, repr=False)
class SearchCheck:
    """What `check_search` found. It is true when the search `passed`.

    message  what it did, and what seems to be the cause
    mistake  the name of that cause; None if it passed, or if the evidence singles out none
    advice   what to try next
    scene    the small map on which it fails
    line     where it raised an exception or was stopped; 0 if there is no such line
    cases    how many maps it solved before its first failure, or in all
    output   what it printed on the map where it fails

    >>> check_search(lambda start, is_goal, successors, heuristic: [start])
    <SearchCheck: failed after 0 maps>
    """

    passed: bool
    message: str
    mistake: str | None = None
    advice: str = ""
    scene: Scene | None = field(default=None, repr=False)
    line: int = 0
    cases: int = 0
    output: str = field(default="", repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        outcome = "passed" if self.passed else "failed after"
        return f"<SearchCheck: {outcome} {plural(self.cases, 'map')}>"

    def __str__(self) -> str:
        return f"{self.message} {self.advice}".strip()


class Trial(NamedTuple):
    case: Case
    run: Run
    symptom: Symptom | None
    output: str


def check_search(
    search: Search, consistent_only: bool = False, *, progress: Callable[[], None] = lambda: None
) -> SearchCheck:
    """Check `search(start, is_goal, successors, heuristic)` on some hundreds of small maps.

    It must return a shortest path as a list of states, or None if there is no path. Every
    heuristic is admissible. With `consistent_only`, each is consistent too.
    `progress` is called often, to show that the check is still running.

    >>> print(check_search(lambda start, is_goal, successors, heuristic: [start]).message)
    Yours returns [S], but the path ends at S without reaching the goal.
    """
    if not callable(search):
        raise AstarlabError(f"this needs a function {SIGNATURE}, not {search!r:.60}")
    checker, solved, used_heuristic = _Checker(search, consistent_only, progress), 0, False
    for trial in checker.trials():
        if trial.symptom:
            return replace(checker.report(trial), cases=solved)
        solved += 1
        used_heuristic |= trial.run.used_heuristic
    kind = ", each with a consistent h" if consistent_only else ""
    advice = "" if used_heuristic else NO_HEURISTIC
    return SearchCheck(
        True, f"Yours is right on all {solved} maps{kind}.", None, advice, cases=solved
    )


class _Checker:
    def __init__(self, search: Search, consistent_only: bool, progress: Callable[[], None]) -> None:
        self._search, self._progress = search, progress
        self._consistencies = (True,) if consistent_only else (True, False)
        self._work = 0

    def trials(self) -> Iterator[Trial]:
        """Consistent heuristics come first, because reopening is the last thing to learn."""
        is_quick = True
        for is_consistent in self._consistencies:
            random = Random(is_consistent)
            yield from (self._try(case) for case in BUILT if case.is_consistent == is_consistent)
            for size in [SMALL] * SMALL_CASES + [LARGE] * LARGE_CASES:
                case = cases.random_case(random, random.randint(*size), is_consistent=is_consistent)
                if size is SMALL or is_quick:
                    trial = self._try(case)
                    if size is LARGE and trial.run.stopped in ("repeats", "idles"):
                        is_quick = False  # a right search may be slow, as IDA* is
                    else:
                        yield trial
            yield from self._probes(is_consistent)

    def report(self, trial: Trial) -> SearchCheck:
        name: str | None
        # Only the very first call is sure to be free of what earlier calls left behind.
        if trial.case is not BUILT[0] and (again := self._try(BUILT[0])).symptom:
            trial, name = again, "keeps-state"
        else:
            trial, name = self._explained(trial)
            trial = self._shrunk(trial, name)
        assert trial.symptom
        scene = trial.case.scene
        diagnosis, advice = MISTAKES[name] if name else Mistake("")
        return SearchCheck(
            False,
            f"{trial.symptom.facts} {diagnosis}".strip(),
            name,
            advice or trial.symptom.advice or STEP_THROUGH,
            replace(scene, world=drawing_of(scene.world).laid_out(scene.start), title=TITLE),
            trial.run.line,
            output=trial.output,
        )

    def _try(self, case: Case) -> Trial:
        self._progress()
        output, keyboard = LimitedOutput(), sys.stdin
        sys.stdin = io.StringIO()  # so that `input()` does not wait
        try:
            with redirect_stdout(output), redirect_stderr(output):
                run = observe(self._search, case.query, LIMITS)
        finally:
            sys.stdin = keyboard
        self._work += run.lines_run + LINES_PER_TRY
        printed = "" if output.closed else output.getvalue()
        return Trial(case, run, symptom_of(run, case.query, case.best), printed)

    def _probes(self, is_consistent: bool) -> Iterator[Trial]:
        random = Random(2 + is_consistent)
        for _ in range(PROBES):
            yield self._try(cases.probe(random, is_consistent=is_consistent))

    @cached_property
    def _evidence(self) -> tuple[list[Trial], list[Trial]]:
        """The probes on which it returns a longer path, and those with a shortest one."""
        longer, shortest, stops = list[Trial](), list[Trial](), 0
        for trial in chain(*map(self._probes, self._consistencies)):
            if (stops := stops + bool(trial.run.stopped)) > MAX_STOPS:
                return [], []
            if trial.run.path and (not trial.symptom or trial.symptom.kind == "longer"):
                (longer if trial.symptom else shortest).append(trial)
        return longer, shortest

    @cached_property
    def _styles(self) -> list[Style]:
        """The imitations that answer as the search does."""
        longer, shortest = self._evidence
        answers = [(trial.case, tuple(trial.run.path or ())) for trial in longer + shortest]
        return fitting_styles(answers, len(longer), self._progress)

    def _explained(self, first: Trial) -> tuple[Trial, str | None]:
        """A tie can hide the cause of the first failure. Then a probe may show it."""
        is_longer = first.symptom and first.symptom.kind == "longer"
        trials = [first, *(self._evidence[0] if is_longer else ())]
        named = ((trial, self._mistake(trial)) for trial in trials)
        return next((pair for pair in named if pair[1]), (first, None))

    def _mistake(self, trial: Trial) -> str | None:
        case, run, symptom, _ = trial
        assert symptom
        if case.start in case.goals and symptom.kind not in ("error", "endless"):
            return "start-is-goal"
        if symptom.kind == "longer":
            return blame(self._styles, case, tuple(run.path or ()))
        if symptom.kind == "endless":
            # Change one thing. If the search then ends, that thing was the cause.
            edges = tuple((a, b, cost or 1) for a, b, cost in case.edges)
            if edges != case.edges and self._ends(replace(case, edges=edges)):
                return "zero-cost-loop"
            edges = (*case.edges, (case.start, case.goals[0], 1))
            if not case.best.found and self._ends(Case(edges, {}, case.start, case.goals)):
                return "endless-without-path"
        return symptom.mistake

    def _ends(self, case: Case) -> bool:
        symptom = self._try(case).symptom
        return not symptom or symptom.kind != "endless"

    def _shrunk(self, trial: Trial, mistake: str | None) -> Trial:
        """The smallest case that we find on which it fails in the same way."""
        is_built, enough = trial.case in BUILT, self._work + MAX_SHRINKING

        def is_fair(case: Case) -> bool:
            is_as_consistent = case.is_consistent or not trial.case.is_consistent
            has_same_answer = case.best.found == trial.case.best.found
            return case.is_admissible and is_as_consistent and has_same_answer

        def fails_alike(other: Trial) -> bool:
            return _outward(other) == _outward(trial) and self._mistake(other) == mistake

        # The built cases are as small as they can be and still show their point clearly.
        while not is_built:
            simpler = filter(is_fair, chain(cases.smaller(trial.case), cases.plainer(trial.case)))
            tries = (self._try(case) for case in simpler if self._work < enough)
            if not (better := next(filter(fails_alike, tries), None)):
                break
            trial = better
        return trial


def _outward(trial: Trial) -> tuple[object, ...]:
    return trial.symptom and trial.symptom.kind, type(trial.run.error), trial.run.stopped
