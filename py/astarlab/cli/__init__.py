"""The command line: a module a command. `commands` has their table."""

import sys
from collections.abc import Sequence

from astarlab.cli.status import Status


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        # Most of a short run is this import, so it is where Ctrl-C is likeliest to land.
        from astarlab.cli.commands import run

        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except RuntimeError as error:
        # Python 3.11 wraps an interrupt that comes while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return Status.INTERRUPTED
        raise
