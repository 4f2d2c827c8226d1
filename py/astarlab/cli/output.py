"""What commands print, their exit statuses, and checks on the files that they will write."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import TypeVar

from astarlab.core.errors import AstarlabError

Item = TypeVar("Item")

# Characters that a terminal obeys (except tab and line feed), or that reverse the text after them.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Status(IntEnum):
    OK = 0
    NO_PATH = 1
    MISMATCH = 1
    BAD_INPUT = 2
    LIMITED = 3
    FAULT = 70  # in astarlab itself; the number is EX_SOFTWARE in sysexits.h
    INTERRUPTED = 130
    BROKEN_PIPE = 141


def say(text: str, end: str = "\n") -> None:
    print(_escaped(text), end=end, flush=True)


def note(text: str) -> None:
    print(_escaped(text), file=sys.stderr, flush=True)


def with_progress(items: Iterable[Item], doing: str, count: int) -> Iterable[Item]:
    """A terminal shows a bar while the items come."""
    if count < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console  # slow to import
    from rich.progress import track

    return track(items, doing, count, console=Console(stderr=True), transient=True)


def _escaped(text: str) -> str:
    """A name from a file must not be able to send commands to the terminal."""
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def write_data(data: bytes) -> None:
    """Print a file's content. A pipe or a file gets exactly these bytes, and a terminal text."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        rest = memoryview(data)
        while rest:  # With `python -u`, a write to a pipe may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.flush()
    else:
        say(data.decode(errors="backslashreplace").replace("\r\n", "\n"), end="")


@contextmanager
def standard_streams() -> Iterator[None]:
    """Escape the letters that the console lacks. At the end, drop text that cannot be written.

    A file or a pipe gets UTF-8 unless the user chose otherwise. Windows would use its code page.
    """
    streams = [each for each in (sys.stdout, sys.stderr) if isinstance(each, io.TextIOWrapper)]
    for stream in streams:
        keeps_its_own = stream.isatty() or os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding=None if keeps_its_own else "utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        for stream in streams:
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and change the exit status.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def require_not_an_input(output: str, inputs: Iterable[str]) -> None:
    """Files are compared, not names, because links and `..` give one file many names."""
    old_file = _replaced_by(output)
    if old_file and any(_is_read_from(old_file, name) for name in inputs):
        raise AstarlabError(
            f"{output}: this command reads that file, so it will not replace it;"
            " give the output another name"
        )


def require_new(output: str) -> None:
    if _replaced_by(output):
        raise AstarlabError(
            f"{output}: this file already exists, and the last name is the output;"
            " give the output a new name, or add --force to replace the file"
        )


def _replaced_by(output: str) -> os.stat_result | None:
    """The file that writing to `output` would replace. A pipe or a device is never replaced."""
    target = Path(os.path.realpath(output))  # as `write_atomically` finds it
    return target.stat() if target.is_file() else None


def _is_read_from(file: os.stat_result, name: str) -> bool:
    try:
        source = os.fstat(sys.stdin.fileno()) if name == "-" and sys.stdin else Path(name).stat()
    except OSError:  # A shared link is not a file. A missing file is reported when it is read.
        return False
    return os.path.samestat(file, source)
