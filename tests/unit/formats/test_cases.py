"""Files of the kinds that people really have. Each cases.json says what each must give."""

import json

import pytest

from support.command import astarlab
from support.data import REPOSITORY

INPUTS = REPOSITORY / "tests" / "inputs"
CASES = [
    case | {"files": [listing.parent / name for name in case["files"]]}
    for listing in sorted(INPUTS.rglob("cases.json"))
    for case in json.loads(listing.read_text(encoding="utf-8"))
]


def solve(case, *more):
    return astarlab("solve", *case["files"], *case["args"], *more, "--json")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["files"][-1].name)
def test_a_file_gives_the_right_cost_or_a_question_that_leads_to_it(case):
    if case["files"][0].suffix == ".xlsx":
        pytest.importorskip("openpyxl")
    outcomes = [solve(case)]
    if case["outcome"] == "refuses":
        assert outcomes.pop().status == 2
    elif case["outcome"] == "asks":
        if outcomes[0].status == 2:
            assert case["decide"][0] in outcomes.pop().err
        outcomes.append(solve(case, *case["decide"]))
    for status, out, err in outcomes:
        assert status == (1 if case["cost"] is None else 0), err
        assert json.loads(out)["cost"] == pytest.approx(case["cost"], abs=case["tolerance"])
