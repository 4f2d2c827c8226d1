"""`astarlab homework`: a different exercise for each student, with its key."""

import argparse
import secrets
import shlex
from pathlib import Path

from astarlab.analysis.worksheet.homework import FILES, assignments, files_of
from astarlab.cli.arguments import EXERCISE, READING, input_file
from astarlab.cli.output import Status, require_not_an_input, say, with_progress
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import plural
from astarlab.formats.class_list import read_class
from astarlab.formats.registry import write_atomically
from astarlab.formats.text.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"It writes {', '.join(FILES)}. Hand out only {FILES[0]}."
    add = parser.add_argument
    add("names", metavar="NAMES", help="the class list, as CSV or .xlsx; - is standard input")
    add("folder", metavar="DIR", help="where the files go")
    add(
        "--seed", metavar="SECRET", help="any text that the class cannot guess (default: a new one)"
    )
    for flag, details in {**EXERCISE, "--encoding": READING["--encoding"]}.items():
        add(flag, **details)
    add("--force", action="store_true", help="replace the files of an earlier run")


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder)
    if folder.exists() and not folder.is_dir():
        raise AstarlabError(f"{folder}: this is a file, and the homework needs a folder")
    for path in (folder / name for name in FILES):
        require_not_an_input(str(path), [args.names])
        if (path.exists() or path.is_symlink()) and not args.force:
            raise AstarlabError(f"{path} already exists: name another folder, or add --force")
    students = read_class(Source(*input_file(args.names), args.encoding))
    secret = args.seed or secrets.token_hex(8)
    options = {
        flag[2:]: value for flag in EXERCISE if (value := getattr(args, flag[2:])) is not None
    }
    flags = shlex.join(f"--{name}={value}" for name, value in {"seed": secret, **options}.items())
    made = assignments(students, secret, options)
    files = files_of(with_progress(made, "Writing", len(students)), flags)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_atomically(folder / name, data)
    say(f"{plural(len(students), 'student')}, from {students[0].label} to {students[-1].label}")
    say(f"Hand out {folder / FILES[0]}. The answers are in {', '.join(FILES[1:])}.")
    say(f"To make the same homework again, keep this secret: {flags}")
    return Status.OK
