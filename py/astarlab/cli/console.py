"""Standard output and standard error, made safe for any name on any console."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

# All that a terminal obeys but tab and line feed, and the marks that reverse the text after them.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
IN_ASCII = {"×": "x", "−": "-", "–": "-", "’": "'", "∞": "inf", "©": "(c)", "→": "->", "…": "~"}


def printable(text: str) -> str:
    r"""
    >>> print(printable("Ulm\x1b[2J"))
    Ulm\x1b[2J
    """
    return CONTROL.sub(lambda found: _escaped(found[0]), text)


class Escaping(io.TextIOBase):
    """Spells out control characters, so that no message has to remember to."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()

    def close(self) -> None:
        """The stream is borrowed."""


def unescaped(stream: TextIO) -> TextIO:
    """The stream itself, for colours and for text that holds no names."""
    wrapper: object = stream
    return wrapper.stream if isinstance(wrapper, Escaping) else stream


def write_data(data: bytes) -> None:
    """A file's content: exactly these bytes, unless they would go to a terminal."""
    stream = unescaped(sys.stdout)
    if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
        stream.flush()
        rest = memoryview(data)
        while rest:  # With `python -u`, a write to a pipe may take only a part.
            rest = rest[stream.buffer.write(rest) :]
    else:
        sys.stdout.write(data.decode(errors="backslashreplace").replace("\r\n", "\n"))


@contextmanager
def safe_streams() -> Iterator[None]:
    codecs.register_error("astarlab", _stand_in)
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="astarlab")
                stack.callback(_flush_or_discard, stream)
            # A stream that was closed before the start is None.
            stack.enter_context(redirect(cast(TextIO, Escaping(stream or io.StringIO()))))
        yield


def _flush_or_discard(stream: TextIO) -> None:
    """Python's own last flush would complain of a reader that has left, or of a full disk."""
    try:
        stream.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - pathlib is slow to import
            os.dup2(nowhere.fileno(), stream.fileno())


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """What to write for the characters that the console's encoding lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(IN_ASCII.get(letter) or _escaped(letter) for letter in lacking), error.end


def _escaped(letter: str) -> str:
    return letter.encode("unicode_escape").decode()
