"""The table of commands, and the exit status for each kind of error."""

import argparse
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from astarlab import __version__
from astarlab.cli.output import Status, note, standard_streams
from astarlab.core.errors import AmbiguousError, AstarlabError

# Each has a module with `add_arguments(parser)`, and `run(args)`, which returns the exit status.
COMMANDS = {
    "solve": "find a path through a maze, a road map or a scene",
    "compare": "run every algorithm that applies, and print a table",
    "audit": "check whether a heuristic is admissible and consistent",
    "check": "check a search that you wrote in Python, and find its mistake",
    "distances": "print the cost from one node to all others",
    "convert": "save a map in another format",
    "generate": "print a random maze, town or exercise",
    "homework": "write a different exercise for each student of a class, with keys",
    "scen": "check a Moving AI scenario against its published lengths",
    "serve": "serve the page on this computer",
    "site": "write the page to a folder, for any static host",
}


class Parser(argparse.ArgumentParser):
    """Reports a bad argument like any other bad input: in one line."""

    def error(self, message: str) -> NoReturn:
        raise AstarlabError(f"{message} (see {self.prog} --help)")


def run(argv: Sequence[str]) -> int:
    parser = Parser(prog="astarlab", description="A* on mazes, grids and road maps.")
    parser.add_argument("--version", action="version", version=f"astarlab {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in argv:  # importing every command would slow a short run
            module = import_module(f"astarlab.cli.{name}")
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    with standard_streams():
        try:
            args = parser.parse_args(_with_places_attached(argv))
            return int(args.run(args))
        except BrokenPipeError:  # The program that reads our output, such as `head`, has ended.
            return Status.BROKEN_PIPE
        except AmbiguousError as error:
            message = error.message(_as_flag)
        except (AstarlabError, OSError) as error:
            message = str(error)
        with suppress(OSError):
            note(" ".join(["astarlab:", *message.splitlines()]))
        return Status.BAD_INPUT


def _as_flag(option: str, choice: str) -> str:
    flag = option.replace("_", "-")
    if choice in ("True", "False"):
        return f"--{flag}" if choice == "True" else f"--no-{flag}"
    return f"--{flag}{'=' if choice.startswith('-') else ' '}{shlex.quote(choice)}"


def _with_places_attached(argv: Sequence[str]) -> list[str]:
    """argparse thinks that the place in `--from -33.9,18.4` is a flag, unless `=` attaches it."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] in ("--from", "--to", "--legend") and re.match(r"-[\d.=]", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
