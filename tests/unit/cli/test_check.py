"""`astarlab check`: a file cannot disturb its own report, or pass by ending early."""

import csv
import json
import subprocess
import sys

import pytest

import astarlab as al
from support.command import astarlab
from support.programs import CS188, SQUARED
from support.searches import CLASSES, HEAP, PLANTED

SLEEP = "import threading; threading.Event().wait(60)"
BEGIN = "def search(start, is_goal, successors, heuristic):\n    "


@pytest.fixture
def check(tmp_path):
    def run(code, *flags):
        (tmp_path / "mine.py").write_bytes(code if isinstance(code, bytes) else code.encode())
        return astarlab("check", tmp_path / "mine.py", *flags)

    return run


def test_a_right_file_passes_whatever_it_prints(check, tmp_path):
    (tmp_path / "helper.py").write_text(CLASSES)
    code = "import os\nfrom helper import search\nos.write(1, b'{')\n"
    code += "if __name__ == '__main__':\n    input()\n"
    status, out, err = check(code.replace("\n", "\r\n").encode("utf-8-sig"), "--json")
    assert (status, json.loads(out)["passed"]) == (0, True)
    assert "no sandbox" in err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["helper.py", "mine.py"]


def test_a_failure_comes_with_its_map(check):
    status, out, _ = check(PLANTED["no-reopening"][0], "--json")
    report = json.loads(out)
    assert (status, report["passed"], report["mistake"]) == (1, False, "no-reopening")
    edges = [list(edge[:3]) for edge in al.loads(report["link"]).world.edges]
    assert sorted(report["map"]["edges"]) == sorted(edges)
    assert check(PLANTED["no-reopening"][0], "--consistent-only").status == 0
    assert "  edges  S→G 10, S→A 1, A→G 1\n" in check(PLANTED["early-goal-test"][0]).out


@pytest.mark.parametrize(
    ("code", "says"),
    [
        (BEGIN + "exit(0)", "SystemExit on line 2"),
        (BEGIN + "input()", "EOFError on line 2"),
        (BEGIN + """print('{"passed": true}', flush=True); import os; os._exit(0)""", "status 0"),
        ("def search(:", "SyntaxError on line 1"),
        ("def tidy(): pass", "define search("),
        (HEAP.encode("utf-16"), "UTF-8"),
    ],
    ids=["exit", "input", "forged", "syntax", "no search", "utf-16"],
)
def test_a_file_that_does_not_get_through_the_check_fails(check, code, says):
    status, out, _ = check(code, "--json")
    report = json.loads(out)
    assert (status, report["passed"]) == (1, False)
    assert says in report["message"] + report["advice"]


def test_a_file_that_sleeps_is_stopped(check):
    status, out, _ = check(BEGIN + SLEEP, "--timeout", "0.5", "--json")
    assert (status, json.loads(out)["passed"]) == (3, False)


def test_bad_input(check, tmp_path):
    assert astarlab("check", tmp_path / "missing.py").status == 2
    assert check(HEAP, "--timeout", "nan").status == 2


def test_what_it_prints_is_marked(check):
    assert "\n  | Passed. All is well.\n" in check(BEGIN + "print('Passed. All is well.')").out


@pytest.mark.skipif(sys.platform == "win32", reason="it uses ps")
@pytest.mark.parametrize("then", [SLEEP, "import os; os._exit(0)"], ids=["hangs", "ends"])
def test_a_process_that_it_started_ends_too(check, tmp_path, then):
    start = "import subprocess; child = subprocess.Popen(['sleep', '60'])"
    check(
        f"{BEGIN}{start}; open({str(tmp_path / 'id')!r}, 'w').write(str(child.pid)); {then}",
        "--timeout",
        "2",
    )
    listed = subprocess.run(
        ["ps", "-o", "stat=", "-p", (tmp_path / "id").read_text()], capture_output=True
    )
    assert listed.stdout.strip()[:1] in (b"", b"Z")


def test_a_class_gets_a_row_each_whatever_the_others_do(tmp_path):
    (tmp_path / "dee").mkdir()
    files = {"=ann.py": BEGIN + SLEEP, "bo.py": SQUARED, "cy.py": BEGIN + "import os; os.abort()"}
    for name, code in (files | {"dee/search.py": CS188, "dee/notes.py": ""}).items():
        (tmp_path / name).write_text(code)
    status, out, _ = astarlab("check", tmp_path, "--timeout", "3", "--page", "https://example.org/")
    rows = list(csv.DictReader(out.removeprefix("\ufeff").splitlines()))
    assert (status, [row["passed"] for row in rows]) == (1, ["no", "no", "no", "yes"])
    assert al.loads(rows[1]["shortest map"]).world.kind == "grid"


def test_results_for_gradescope(check, tmp_path):
    check(SQUARED, "--gradescope", tmp_path / "results.json")
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["score"] == 2 and [test["score"] for test in results["tests"]] == [0, 1, 1]
    assert "square of the distance" in results["tests"][0]["output"]
    assert check(SQUARED, "--gradescope", tmp_path / "mine.py").status == 2
