"""The command line: a module a command, and their table."""

import argparse
import io
import os
import re
import shlex
import sys
from collections.abc import Sequence
from typing import NoReturn

from astarlab.cli import audit, compare, convert, distances, generate, scen, serve, site, solve
from astarlab.cli.status import Status
from astarlab.errors import AmbiguousError, AstarlabError

COMMANDS = (solve, compare, audit, distances, convert, generate, scen, serve, site)


class Parser(argparse.ArgumentParser):
    """Reports a bad argument like any other bad input: in one line."""

    def error(self, message: str) -> NoReturn:
        raise AstarlabError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    parser = Parser(prog="astarlab", description="A* on mazes, grids and road maps.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_parser(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can write every name
    try:
        args = parser.parse_args(_with_places_attached(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except AmbiguousError as error:
        return _refuse(error.message(_as_flag))
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python's last flush must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.BROKEN_PIPE
    except (AstarlabError, OSError) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    return status


def _with_places_attached(argv: Sequence[str]) -> list[str]:
    """argparse takes the place in `--from -33.9,18.4` for a flag, unless `=` attaches it."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] in ("--from", "--to") and re.match(r"-[\d.]", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _as_flag(option: str, choice: str) -> str:
    return f"--{option} {shlex.quote(choice)}"


def _refuse(message: str) -> int:
    print("astarlab:", *message.splitlines(), file=sys.stderr)
    return Status.BAD_INPUT
