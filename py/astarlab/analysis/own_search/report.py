"""What a check found, and whether that is a pass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from astarlab.core.wording import plural
from astarlab.drawing.markup import Markup, table, tag
from astarlab.scenes.scene import Scene

Finding = Literal["shortest", "no-path", "start-is-goal", "zero-costs", "reopening", "uses-h"]
FINDINGS = {
    "shortest": "Finds a shortest path",
    "no-path": "Ends if there is no path",
    "start-is-goal": "Right if the start is the goal",
    "zero-costs": "Right with costs of zero",
    "reopening": "Right if h is not consistent",
    "uses-h": "Goes by h",
}
TITLE = "Where your search fails"
STEP_THROUGH = "Step through your search on this map, and see where it leaves the shortest path."


@dataclass(frozen=True, repr=False)
class SearchCheck:
    """What `check_search` or `check_file` found. It is true when the search `passed`.

    message  what it did, and what seems to be the cause
    mistake  the name of that cause; None if it passed, or if the evidence singles out none
    advice   what to try next
    scene    the small map on which it fails
    line     where it raised an exception or was stopped; 0 if there is no such line
    cases    how many maps it solved before its first failure, or in all
    output   what it printed on the map where it fails

    Those are about the first failure that counts. These are about all:

    findings  for each of "shortest", "no-path", "start-is-goal", "zero-costs", "reopening" and
              "uses-h": True, False, or None if it was not tried
    required  the findings that a pass needs
    failures  a report like this one for each finding that is False
    shape     "search", "cs188", "aima", "graph" or "grid"; None if no shape fits
    function  the one that was checked
    reading   how the code was read
    adapter   if no shape fits: code to finish and add to the file

    >>> from astarlab import check_search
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
    findings: Mapping[str, bool | None] = field(default_factory=lambda: dict.fromkeys(FINDINGS))
    required: Sequence[str] = ()
    failures: Mapping[str, "SearchCheck"] = field(default_factory=dict)
    shape: str | None = None
    function: str | None = None
    reading: str = ""
    adapter: str = ""

    @property
    def table(self) -> list[tuple[str, str, str]]:
        """For each finding that was tried: what it asks, "yes" or "no", and what else is to say."""
        rows = []
        for name, value in self.findings.items():
            failure, is_required = self.failures.get(name), name in self.required
            says = "" if failure is None else failure.message
            says = "" if says in (self.message, self.advice) else says
            says += "" if value or is_required else " A pass does not need this."
            if value is not None or is_required:
                rows.append(
                    (
                        FINDINGS[name],
                        {True: "yes", False: "no", None: "not tried"}[value],
                        says.strip(),
                    )
                )
        return rows

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        outcome = "passed" if self.passed else "failed after"
        return f"<SearchCheck: {outcome} {plural(self.cases, 'map')}>"

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        texts = (tag("p", text) for text in (self.reading, str(self)) if text)
        rows = (
            table(("Finding", "", ""), self.table, style="text-align: left") if self.table else ""
        )
        picture = Markup((self.scene and self.scene._repr_svg_()) or "")
        adapter = tag("pre", self.adapter) if self.adapter else ""
        return str(
            tag("div", tag("b", "Passed" if self else "Not passed"), *texts, rows, picture, adapter)
        )

    def __str__(self) -> str:
        return f"{self.message} {self.advice}".strip()


@dataclass
class Findings:
    """`values` has only the findings that were tried."""

    values: dict[str, bool] = field(default_factory=dict)
    failures: dict[str, SearchCheck] = field(default_factory=dict)
    solved: int = 0

    def note(self, finding: str, failure: SearchCheck | None) -> None:
        self.values[finding] = failure is None
        if failure is None:
            self.solved += 1
        else:
            self.failures[finding] = replace(failure, cases=self.solved)


def report_of(found: Findings, required: Sequence[str]) -> SearchCheck:
    failed = [name for name in found.failures if name in required]
    untried = [name for name in required if name not in found.values]
    if failed or (untried and found.failures):
        report = found.failures[next(iter(failed or found.failures))]
    elif untried:
        report = SearchCheck(
            False, f"{untried[0]!r} cannot be tried on a search of this shape.", cases=found.solved
        )
    else:
        maps = f"all {found.solved} maps" + (
            ""
            if found.values.get("reopening") or "uses-h" not in found.values
            else ", each with a consistent h"
        )
        if found.failures.keys() - {"uses-h"}:
            maps = "all the maps that count"
        advice = found.failures["uses-h"].message if "uses-h" in found.failures else ""
        report = SearchCheck(True, f"Yours is right on {maps}.", None, advice, cases=found.solved)
    findings = {name: found.values.get(name) for name in FINDINGS}
    return replace(report, findings=findings, required=tuple(required), failures=found.failures)
