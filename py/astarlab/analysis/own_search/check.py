"""`check_search`: is this search right? If not, on which small map does it fail, and why?"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from astarlab.analysis.own_search import cases
from astarlab.analysis.own_search.cases import BUILT, Case, Terms
from astarlab.analysis.own_search.imitation import Style, blame, fitting_styles
from astarlab.analysis.own_search.mistakes import MISTAKES, Mistake
from astarlab.analysis.own_search.report import (
    FINDINGS,
    STEP_THROUGH,
    TITLE,
    Findings,
    SearchCheck,
    report_of,
)
from astarlab.analysis.own_search.running import SIGNATURE, Adapted, Run, Search, observe, quiet
from astarlab.analysis.own_search.symptoms import Symptom, symptom_of
from astarlab.analysis.own_search.watch import Limits
from astarlab.core.errors import AstarlabError
from astarlab.drawing.kinds import drawing_of

SMALL_CASES, LARGE_CASES, PROBES = 150, 20, 120  # for each kind of heuristic
SMALL, LARGE = (3, 7), (10, 26)  # nodes
LIMITS = Limits(expansions=2_000, lines=300_000, idle_lines=100_000)
MAX_STOPS = 3  # probes on which it does not end; each of them is slow
MAX_SHRINKING = 1_500_000  # lines of their code
LINES_PER_TRY = 1_000  # what our own work for a try counts as
IGNORES_H = SearchCheck(
    False,
    "The heuristic does not change what it does, so it is not A* yet.",
    advice="Always take the state with the lowest f = g + h, and stop when that is a goal.",
)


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
    findings = findings_on_graphs(search, consistent_only, progress)
    required = [name for name in FINDINGS if name not in ("uses-h", "reopening" * consistent_only)]
    name = getattr(search, "__name__", None)
    return replace(report_of(findings, required), shape="search", function=name)


def findings_on_graphs(
    search: Search | Adapted, consistent_only: bool, progress: Callable[[], None]
) -> Findings:
    """Each finding is tried only on maps that ask for nothing else that the search has failed."""
    checker, found = _Checker(search, consistent_only, progress), Findings()
    for case in cases_for(checker.terms):
        is_left_out = "reopening" in case.demands and (consistent_only or not checker.terms.has_h)
        if not is_left_out and found.failures.keys().isdisjoint(case.demands):
            trial = checker.run(case)
            found.note(case.demands[-1], checker.report(trial) if trial.symptom else None)
            if (
                "keeps-state" in (each.mistake for each in found.failures.values())
                or not found.solved
            ):
                return found  # no other map would show anything else
    if not found.values["shortest"]:  # then these were tried on only some of their maps
        found.values = {
            k: v for k, v in found.values.items() if not v or k not in ("zero-costs", "reopening")
        }
    if checker.terms.has_h and (uses_h := checker.uses_h()) is not None:
        found.values["uses-h"] = uses_h
        found.failures |= {} if uses_h else {"uses-h": IGNORES_H}
    return found


@cache
def cases_for(terms: Terms) -> list[Case]:
    """The plain ones come first, so that a beginner meets one difficulty at a time."""
    listed = list(BUILT)
    for is_consistent in True, False:
        random = Random(is_consistent)
        for make, count, size in (
            (cases.random_case, SMALL_CASES, SMALL),
            (cases.large_case, LARGE_CASES, LARGE),
        ):
            listed += [
                make(random, random.randint(*size), is_consistent=is_consistent)
                for _ in range(count)
            ]
        listed += _probes(is_consistent)
    fitted = filter(terms.allows, map(terms.fitted, listed))
    # With no path, a fault could come from any of its other demands.
    fair = (case for case in fitted if "no-path" not in case.demands[:-1])
    return sorted(
        fair,
        key=lambda case: (case.demands[-1] == "reopening", case not in BUILT, len(case.demands)),
    )


@cache
def _probes(is_consistent: bool) -> list[Case]:
    random = Random(2 + is_consistent)
    return [cases.probe(random, is_consistent=is_consistent) for _ in range(PROBES)]


class _Checker:
    def __init__(
        self, search: Search | Adapted, consistent_only: bool, progress: Callable[[], None]
    ) -> None:
        self._search, self._progress = search, progress
        self.terms = search.terms if isinstance(search, Adapted) else Terms()
        self._consistencies = (True,) if consistent_only else (True, False)
        self._work = 0

    def uses_h(self) -> bool | None:
        """None if it reads h, but we can see neither that this matters nor that it does not."""
        first, second = (
            self.run(replace(self.terms.fitted(case), estimates=case.estimates)).run
            for case in cases.ABOUT_H
        )
        if (first.path, set(first.expanded)) != (second.path, set(second.expanded)):
            return True
        is_unseen = first.error or first.stopped or (first.used_heuristic and not first.expanded)
        return None if is_unseen else False

    def report(self, trial: Trial) -> SearchCheck:
        name: str | None
        # Only the very first call is sure to be free of what earlier calls left behind.
        first = cases_for(self.terms)[0]
        if trial.case is not first and (again := self.run(first)).symptom:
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

    def run(self, case: Case) -> Trial:
        self._progress()
        with quiet() as output:
            run = observe(self._search, case.query, LIMITS)
        self._work += run.lines_run + LINES_PER_TRY
        printed = "" if output.closed else output.getvalue()
        return Trial(case, run, symptom_of(run, case.query, case.best), printed)

    @cached_property
    def _evidence(self) -> tuple[list[Trial], list[Trial]]:
        """The probes on which it returns a longer path, and those with a shortest one."""
        longer, shortest, stops = list[Trial](), list[Trial](), 0
        for trial in map(self.run, chain(*map(_probes, self._consistencies))):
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
        is_longer = self.terms.is_general and first.symptom and first.symptom.kind == "longer"
        trials = [first, *(self._evidence[0] if is_longer else ())]
        named = ((trial, self._mistake(trial)) for trial in trials)
        alike = (pair for pair in named if pair[0].case.demands == first.case.demands)
        return next((pair for pair in alike if pair[1]), (first, None))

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
        symptom = self.run(case).symptom
        return not symptom or symptom.kind != "endless"

    def _shrunk(self, trial: Trial, mistake: str | None) -> Trial:
        """The smallest case that we find on which it fails in the same way."""
        is_built, enough = trial.case in BUILT, self._work + MAX_SHRINKING

        def is_fair(case: Case) -> bool:
            is_alike = case.demands == trial.case.demands and self.terms.allows(case)
            return is_alike and case.is_admissible

        def fails_alike(other: Trial) -> bool:
            return _outward(other) == _outward(trial) and self._mistake(other) == mistake

        # The built cases are as small as they can be and still show their point clearly.
        while not is_built:
            simpler = filter(is_fair, chain(cases.smaller(trial.case), cases.plainer(trial.case)))
            tries = (self.run(case) for case in simpler if self._work < enough)
            if not (better := next(filter(fails_alike, tries), None)):
                break
            trial = better
        return trial


def _outward(trial: Trial) -> tuple[object, ...]:
    return trial.symptom and trial.symptom.kind, type(trial.run.error), trial.run.stopped
