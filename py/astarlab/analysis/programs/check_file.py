"""`check_file`: find the search in a program, call it as it was written, and judge it."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from astarlab.analysis.own_search.check import findings_on_graphs
from astarlab.analysis.own_search.grid_check import findings_on_grids
from astarlab.analysis.own_search.report import FINDINGS, Finding, SearchCheck, report_of
from astarlab.analysis.own_search.running import quiet
from astarlab.analysis.own_search.watch import line_of
from astarlab.analysis.programs.grid_mistakes import mistake_of
from astarlab.analysis.programs.loading import Program
from astarlab.analysis.programs.shapes import SHAPES, Bound, bind
from astarlab.core.errors import AstarlabError, choose
from astarlab.formats.text.source import read_bytes

COURSES = {name: SHAPES[name].required for name in ("cs188", "aima")}
FINISH = "Add this adapter to the end of your file, and finish it. Then check again."


def check_file(
    path: str | os.PathLike[str],
    function: str | None = None,
    course: Literal["cs188", "aima"] | None = None,
    *,
    require: Collection[Finding] | None = None,
    consistent_only: bool = False,
) -> SearchCheck:
    """Check the A* in a Python file, as it was written. The file is run, with all your rights.

    path             the file. It can import the modules beside it
    function         the name of the search, such as "Graph.a_star"; by default it is looked for
    course           whose terms decide what a pass needs; by default, those of the code's shape
    require          the findings that a pass needs, in place of those terms
    consistent_only  whether a search that never reopens a node may pass

    >>> check_file("search.py").findings["shortest"]  # doctest: +SKIP
    True
    """
    check = partial(
        check_source, require=required_by(course, require), consistent_only=consistent_only
    )
    return check(read_bytes(path), os.fspath(path), Path(path).parent, function)


def required_by(course: str | None, require: Collection[str] | None) -> Collection[str] | None:
    for name in require or ():
        choose(FINDINGS, name, "finding")
    if isinstance(require, Collection) and not require:
        raise AstarlabError("name at least one finding")
    return require or (None if course is None else choose(COURSES, course, "course"))


def check_source(
    source: str | bytes,
    file: str = "<your code>",
    folder: Path | None = None,
    function: str | None = None,
    *,
    require: Collection[str] | None = None,
    consistent_only: bool = False,
    progress: Callable[[], None] = lambda: None,
) -> SearchCheck:
    try:
        with quiet():
            bound = bind(program := Program.of(source, file, folder), function, progress)
    except AstarlabError:
        raise
    except Exception as error:
        return _not_loaded(error)
    if not bound.shape:
        advice = FINISH if bound.adapter else ""
        return SearchCheck(
            False,
            bound.reading,
            advice=advice,
            function=bound.function or None,
            adapter=bound.adapter,
        )
    report = _judged(bound, require, consistent_only, progress)
    if cause := next(
        filter(None, (_our_fault(each, program) for each in report.failures.values())), ""
    ):
        return SearchCheck(False, cause, function=bound.function, line=report.line)
    return report


def _our_fault(failure: SearchCheck, program: Program) -> str:
    """Why an exception says nothing about the search. Empty if it does."""
    missing = program.missing_modules
    lacks_name = " NameError " in failure.message and missing and "*" in program.imported
    if lacks_name or re.search(r"raises (ModuleNotFound|Import)Error", failure.message):
        needs = f"It may need {', '.join(missing)}" if missing else "It needs a module"
        return f"{failure.message} {needs}: put that beside it, and use the command line."
    if re.search(r"(Cs188|Aima)Problem' object has no|module 'utils?' has no", failure.message):
        return f"{failure.message} The checker's version of the course's code does not have that."
    if " KeyError " in failure.message and (table := program.table_read_on(failure.line)):
        return f"{failure.message} It looks in its own `{table}`, which has none of our states."
    return ""


def _judged(
    bound: Bound,
    require: Collection[str] | None,
    consistent_only: bool,
    progress: Callable[[], None],
) -> SearchCheck:
    if bound.shape == "grid":
        findings = findings_on_grids(bound.search, partial(mistake_of, bound.search), progress)
    else:
        findings = findings_on_graphs(bound.search, consistent_only, progress)
    usual = [name for name in SHAPES[str(bound.shape)].required if name in findings.values]
    required = [name for name in require or usual if not (consistent_only and name == "reopening")]
    report = report_of(findings, required)
    return replace(report, shape=bound.shape, function=bound.function, reading=bound.reading)


def _not_loaded(error: Exception) -> SearchCheck:
    text, line = " ".join(str(error).split())[:300], line_of(error)
    if isinstance(error, SyntaxError):
        text, line = error.msg, error.lineno or 0
    is_encoding = isinstance(error, UnicodeError) or any(
        w in text for w in ("null bytes", "encoding")
    )
    where = f" on line {line}" if line else ""
    message = f"The file raises {type(error).__name__}{where}{text and ': '}{text.rstrip('.')}."
    return SearchCheck(
        False, message, "exception", "Save the file as UTF-8." * is_encoding, line=line
    )
