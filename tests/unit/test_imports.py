"""A name of the library loads only the modules that it needs."""

import subprocess
import sys

import pytest

import astarlab as al
import astarlab.public
from support.data import REPOSITORY


def modules_after(code):
    listing = "print(*(name for name in sys.modules if name.startswith('astarlab')))"
    command = [sys.executable, "-c", f"import sys, astarlab as al; {code}; {listing}"]
    done = subprocess.run(command, cwd=REPOSITORY / "py", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1].split()


@pytest.mark.parametrize(
    ("code", "most"), [("al.astar", 25), ("al.solve(al.Grid(3, 3), (0, 0), (2, 2))", 110)]
)
def test_a_search_imports_few_modules(code, most):
    assert len(modules_after(code)) <= most


def test_a_command_does_not_import_the_others():
    code = "from astarlab.cli import main; main(['solve', '../static/examples/maze81.txt'])"
    assert {"astarlab.cli.solve", "astarlab.cli.serve"} & {*modules_after(code)} == {
        "astarlab.cli.solve"
    }


def test_a_subpackage_needs_no_import_of_its_own():
    assert "astarlab.formats.registry" in modules_after("al.formats.export")


def test_every_public_name_is_offered():
    names = {name: each for name, each in vars(astarlab.public).items() if name[0] != "_"}
    assert {name: getattr(al, name) for name in al.__all__} == names
    assert not hasattr(al, "no_such_name")
