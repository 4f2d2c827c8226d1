"""Reports as text, as CSV and for Gradescope. `page` is the address that goes before a link."""

from collections.abc import Sequence
from typing import Any

from astarlab.analysis.own_search.report import FINDINGS
from astarlab.cli.checking.child import Report
from astarlab.core.wording import number
from astarlab.formats.exports.csv_export import csv_text

WORDS = {True: "yes", False: "no", None: ""}


def as_text(report: Report, page: str) -> str:
    verdict = (
        "Passed"
        if report["passed"]
        else "Failed"
        if report["shape"] or not report["function"]
        else "Not checked"
    )
    lines = [f"{verdict}. {report['message']}", report["advice"], report["adapter"].rstrip()]
    lines += _about_map(report, page)
    lines += [report["reading"]]
    lines += [f"  {title:<32}{answer:<5}{says}".rstrip() for title, answer, says in report["table"]]
    if report["output"]:  # marked, so that it cannot be taken for the report
        lines += ["It printed:", *(f"  | {line}" for line in report["output"].splitlines())]
    return "\n".join(filter(None, lines))


def _about_map(failure: Report, page: str) -> list[str]:
    if not (case := failure["map"]):
        return []
    lines = [f"  from   {case['start']} to {' or '.join(case['goals'])}"]
    if "rows" in case:
        lines += [f"         {row}" for row in case["rows"]]
    else:
        edges = ", ".join(f"{a}→{b} {number(cost)}" for a, b, cost in case["edges"])
        estimates = ", ".join(f"{node} {number(h)}" for node, h in case["h"].items())
        lines += [f"  edges  {edges or 'none'}", f"  h      {estimates}"]
    how = "Open this map" if page else "To open this map, add this to the page's address"
    return [*lines, f"{how}: {page}{failure['link']}"]


def as_csv(names: Sequence[str], reports: Sequence[Report], page: str) -> str:
    on_maps = [name for name in FINDINGS if name != "uses-h"]
    header = ["file", "passed", "shape", "function", *FINDINGS, "mistake", "message"]
    rows = []
    for name, report in zip(names, reports, strict=True):
        row = [name, WORDS[report["passed"]], report["shape"] or "", report["function"] or ""]
        row += [WORDS[report["findings"][each]] for each in FINDINGS]
        links = (report["failures"].get(each, {}).get("link") for each in on_maps)
        row += [report["mistake"] or "", report["message"]]
        rows.append(row + [page + link if link else "" for link in links])
    return csv_text([*header, *(f"{name} map" for name in on_maps)], rows)


def for_gradescope(report: Report, page: str) -> dict[str, Any]:
    """One point for each finding that counts."""
    tests = []
    for name in report["required"]:
        failure = report["failures"].get(name)
        lines = (
            [failure["message"], failure["advice"], *_about_map(failure, page)] if failure else []
        )
        output = (
            "\n".join(lines) if report["findings"][name] is not None else "It could not be tried."
        )
        score = int(report["findings"][name] is True)
        tests.append({"name": FINDINGS[name], "score": score, "max_score": 1, "output": output})
    summary = report["reading"] or as_text(report, page)
    return {"score": sum(test["score"] for test in tests), "output": summary, "tests": tests}
