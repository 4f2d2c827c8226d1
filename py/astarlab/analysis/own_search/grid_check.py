"""Judging a search for grids. We know its moves, but not what a diagonal costs."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from astarlab.analysis.own_search.grid_cases import GridCase, GridSearch, grid_cases
from astarlab.analysis.own_search.mistakes import MISTAKES, Mistake
from astarlab.analysis.own_search.report import TITLE, Findings, SearchCheck
from astarlab.analysis.own_search.running import Run, quiet
from astarlab.analysis.own_search.symptoms import Symptom, arrows, symptom_of
from astarlab.analysis.own_search.watch import Limits, Watch, line_of
from astarlab.core.distances import ROOT_TWO
from astarlab.core.wording import number
from astarlab.scenes.scene import Scene
from astarlab.solver.checking import checked_query

DIAGONALS = {ROOT_TWO: "√2", 1: "1", 1.4: "1.4", 1.5: "1.5", 2: "2"}  # the costs that people use
LINES, LINES_PER_PAIR = 100_000, 40  # of cells: many programs go through a list for each cell
MAX_SHRINKING = 600_000  # lines of their code
MAX_STOPS = 3  # grids with a path on which it does not end; each of them is slow
COMPARE = "Compare your path with the shortest one on this grid."
NameMistake = Callable[[str, Callable[[Any], bool]], str | None]


class Trial(NamedTuple):
    case: GridCase
    run: Run
    output: str
    right_for: set[float]  # the costs of a diagonal with which its answer is right
    is_legal: bool = False

    @property
    def kind(self) -> str:
        if self.run.stopped or isinstance(self.run.error, RecursionError):
            return "endless"
        return (
            type(self.run.error).__name__
            if self.run.error
            else "longer"
            if self.is_legal
            else "other"
        )


def findings_on_grids(
    search: GridSearch, name_mistake: NameMistake, progress: Callable[[], None]
) -> Findings:
    """It finds shortest paths if one cost of a diagonal makes all its paths shortest."""
    found, diagonals, doubtful, stopped = Findings(), set(DIAGONALS), list[Trial](), list[Trial]()
    for case in filter(search.fits, grid_cases()):
        demand = case.demand(search.rules)
        if demand in found.failures or (demand == "shortest" and len(stopped) >= MAX_STOPS):
            continue
        progress()
        trial = _try(search, case)
        if demand == "shortest" and trial.kind == "endless":
            stopped.append(trial)  # a longer path, if there is one, shows more
        elif not trial.right_for:
            found.note(demand, _report(search, trial, name_mistake, set(DIAGONALS)))
        else:
            found.note(demand, None)
            doubtful += [trial] if ROOT_TWO not in trial.right_for else []
            diagonals &= trial.right_for
    if "shortest" not in found.failures and (stopped or not diagonals):
        trial = (stopped or doubtful)[0]
        found.note(
            "shortest",
            _report(search, trial, name_mistake, set(DIAGONALS) if stopped else {ROOT_TWO}),
        )
    found.failures = dict(sorted(found.failures.items(), key=lambda pair: pair[0] != "shortest"))
    return found


def _try(search: GridSearch, case: GridCase) -> Trial:
    lines = LINES + LINES_PER_PAIR * len(case.floor) ** 2
    run, watch = Run(is_adapted=True), Watch(Limits(0, lines, lines))
    try:
        with quiet() as output, watch:
            run.path = list(search.path_on(case) or [])
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        run.error, run.line = error, line_of(error)
    if watch.reason:
        run.error, run.stopped, run.line, run.path = None, watch.reason, watch.line, None
    run.lines_run = watch.lines
    path: list[Any] = run.path or []
    if not case.is_a_path(search.rules, path):
        is_right = run.path == [] and not case.best(search.rules).found
        return Trial(case, run, output.getvalue(), set(DIAGONALS) if is_right else set())
    right_for = {
        each for each in DIAGONALS if _cost(path, each) <= case.best(search.rules, each).cost + 1e-6
    }
    return Trial(case, run, output.getvalue(), right_for, is_legal=True)


def _cost(path: list[Any], diagonal: float) -> float:
    return sum(diagonal if a[0] != b[0] and a[1] != b[1] else 1 for a, b in pairwise(path))


def _report(
    search: GridSearch, trial: Trial, name_mistake: NameMistake, wrong_for: set[float]
) -> SearchCheck:
    trial = _shrunk(search, trial, wrong_for)
    case, grid = trial.case, trial.case.grid(search.rules)
    query, best = checked_query(grid, case.start, case.goal), case.best(search.rules)
    path: list[Any] = trial.run.path or []
    if trial.is_legal:
        yours, least = (number(_cost(each, ROOT_TWO)) for each in (path, best.path))
        facts = f"Yours returns {arrows(query, path)}, cost {yours};"
        symptom = Symptom("longer", f"{facts} {arrows(query, best.path)} costs {least}.")
    else:
        symptom = symptom_of(trial.run, query, best) or Symptom("no path", "Yours finds no path.")

    def is_mended(other: GridSearch) -> bool:
        again = _try(other, case)
        return again.kind == "endless" or not wrong_for.isdisjoint(again.right_for)

    name = name_mistake(trial.kind, is_mended)
    if any(not (0 <= x < case.width and 0 <= y < case.height) for x, y in path):
        name = "off-the-grid"
    name = name or symptom.mistake
    diagnosis, advice = MISTAKES[name] if name else Mistake("")
    scene = Scene(grid, case.start, case.goal, title=TITLE, style="lettered")
    message = f"{symptom.facts} {diagnosis}".strip()
    return SearchCheck(
        False,
        message,
        name,
        advice or symptom.advice or COMPARE,
        scene,
        trial.run.line,
        output=trial.output,
    )


def _shrunk(search: GridSearch, trial: Trial, wrong_for: set[float]) -> Trial:
    """The smallest grid that we find on which it fails in the same way."""
    work, demand, is_smaller = 0, trial.case.demand(search.rules), True
    while is_smaller:
        is_smaller = False
        for case in trial.case.smaller():
            if work < MAX_SHRINKING and case.demand(search.rules) == demand:
                other = _try(search, case)
                work += other.run.lines_run
                if other.kind == trial.kind and wrong_for.isdisjoint(other.right_for):
                    trial, is_smaller = other, True
                    break
    return trial
