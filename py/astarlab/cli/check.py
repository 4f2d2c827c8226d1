"""`astarlab check`: is the search in this file right? Or in each file of a class?"""

import argparse
import json
import math
import sys
from pathlib import Path

from astarlab.analysis.own_search.report import FINDINGS
from astarlab.analysis.programs.check_file import COURSES, required_by
from astarlab.cli.checking import writing
from astarlab.cli.checking.child import Report
from astarlab.cli.checking.processes import check_all
from astarlab.cli.output import Status, note, require_not_an_input, say, with_progress, write_data
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import plural
from astarlab.formats.registry import write_atomically
from astarlab.formats.scripts.searches import holds_a_search
from astarlab.formats.text.source import read_bytes, read_stream

NO_SANDBOX = "This is no sandbox: the code runs with all your rights, so read it first."
USUAL_SECONDS, MAX_SECONDS = 30, 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Several files, or a folder, give CSV with a row for each. {NO_SANDBOX}"
    parser.epilog = "Exit status: 0 all passed, 1 failed, 2 bad input, 3 out of time."
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="Python with an A* in it, or a folder of such files",
    )
    add("--function", metavar="NAME", help="the search, such as a_star or Graph.a_star")
    add("--course", choices=list(COURSES), help="whose terms decide what a pass needs")
    add("--require", metavar="FINDING,...", help=f"what a pass needs, of: {', '.join(FINDINGS)}")
    add("--consistent-only", action="store_true", help="accept a search that never reopens a node")
    add(
        "--timeout",
        type=float,
        default=USUAL_SECONDS,
        metavar="SECONDS",
        help=f"for each file (default: {USUAL_SECONDS})",
    )
    add("--page", default="", metavar="ADDRESS", help="of your astarlab page, to make whole links")
    add("--json", action="store_true", help="print each report as a line of JSON")
    add("--gradescope", metavar="FILE", help="write results.json for one submission")


def run(args: argparse.Namespace) -> int:
    if math.isnan(args.timeout) or not 0 < args.timeout <= MAX_SECONDS:
        raise AstarlabError(f"--timeout must be above 0, and at most {MAX_SECONDS} seconds")
    wanted = None if args.require is None else [name.strip() for name in args.require.split(",")]
    options = {
        "function": args.function,
        "require": required_by(args.course, wanted),
        "consistent_only": args.consistent_only,
    }
    files = _files(args)
    names, page = [name for name, _ in files], args.page.partition("#")[0]
    note(f"Running {plural(len(files), 'file') if files[1:] else names[0]}. {NO_SANDBOX}")
    reports = _with_progress(files, options, args.timeout)
    is_class = len(files) > 1 or (Path(args.files[0]).is_dir() and not args.gradescope)
    is_slow = [report.pop("is_too_slow", False) for report in reports]
    is_bad = [report.pop("is_bad_input", False) for report in reports]
    if args.gradescope:
        write_atomically(
            args.gradescope, json.dumps(writing.for_gradescope(reports[0], page)).encode()
        )
    if is_bad[0] and not is_class:
        raise AstarlabError(f"{names[0]}: {reports[0]['message'].removesuffix('.')}")
    if args.json:
        for name, report in zip(names, reports, strict=True):
            say(json.dumps({"file": name} | {k: v for k, v in report.items() if k != "table"}))
    elif is_class:
        write_data(writing.as_csv(names, reports, page).encode("utf-8-sig", "replace"))
    else:
        say(writing.as_text(reports[0], page))
    if is_slow[0] and not is_class:
        return Status.LIMITED
    return Status.OK if all(report["passed"] for report in reports) else Status.MISMATCH


def _files(args: argparse.Namespace) -> list[tuple[str, bytes]]:
    if args.files == ["-"] and sys.stdin:
        return [("standard input", read_stream(sys.stdin.buffer, "standard input"))]
    paths = [path for name in args.files for path in _submissions(Path(name), args.gradescope)]
    if args.gradescope:
        require_not_an_input(args.gradescope, map(str, paths))
        if paths[1:]:
            raise AstarlabError(f"--gradescope is for one submission, not {len(paths)}")
    return [(str(path), read_bytes(path)) for path in paths]


def _submissions(path: Path, is_one: bool) -> list[Path]:
    """In a class's folder, each file and each folder is one student's."""
    if not path.is_dir():
        return [path]
    found = []
    for entry in [path] if is_one else sorted(path.iterdir()):
        files = sorted(entry.rglob("*.py")) if entry.is_dir() else [entry] * (entry.suffix == ".py")
        files = [
            each
            for each in files
            if each.is_file()
            and not any(p.startswith((".", "__")) for p in each.relative_to(path).parts)
        ]
        searches = [each for each in files if holds_a_search(read_bytes(each))]
        found += (searches or files[:1])[: 1 if is_one else None]
    if not found:
        raise AstarlabError(f"{path}: there is no Python file in it")
    return found


def _with_progress(
    files: list[tuple[str, bytes]], options: dict[str, object], seconds: float
) -> list[Report]:
    ready = with_progress(check_all(files, options, seconds), "Checking", len(files))
    return [report for _, report in sorted(ready, key=lambda pair: pair[0])]
