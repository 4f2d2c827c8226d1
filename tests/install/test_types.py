"""mypy and pyright accept a user's right calls, and refuse each wrong one."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.data import REPOSITORY

PROGRAM = Path(__file__).with_name("users_program.py")
LINES = list(enumerate(PROGRAM.read_text("utf-8").splitlines(), 1))
WRONG = {number for number, line in LINES if line.endswith("# wrong")}


def checked(folder, *command):
    shutil.copy(PROGRAM, folder)
    env = os.environ | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}  # or it looks for a newer version
    env["PYTHONPATH"] = str(REPOSITORY / "py")  # as if it were installed
    command = [sys.executable, "-m", *command, PROGRAM.name]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


def test_mypy(tmp_path):
    said = checked(tmp_path, "mypy", "--strict")
    assert {int(line) for line in re.findall(r":(\d+): error", said)} == WRONG, said


def test_pyright(tmp_path):
    said = checked(tmp_path, "pyright", "--outputjson", "--pythonpath", sys.executable)
    errors = [
        each for each in json.loads(said)["generalDiagnostics"] if each["severity"] == "error"
    ]
    assert {error["range"]["start"]["line"] + 1 for error in errors} == WRONG, said
