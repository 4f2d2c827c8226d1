"""A file that is being read: its bytes, unpacked, and its text."""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import IO, Any, TypeVar

from astarlab.core.errors import AmbiguousError, AstarlabError, located
from astarlab.core.limits import MAX_BYTES

Parsed = TypeVar("Parsed")

HEAD, CHUNK = 2**14, 2**18  # bytes
OPENING_LINES, MAX_OPENING = 50, 2**18
LINE_BREAK = re.compile(r"\r\n?|\n")
USUAL_ENCODINGS = ("cp1252", "cp1250", "cp1251", "utf-16")
PACKINGS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY|\x17)": bz2.open,
}


@dataclass(frozen=True)
class Source:
    """`name` is empty for pasted text."""

    name: str
    stored: bytes  # perhaps compressed
    encoding: str | None = None
    left_out: str = ""  # the other text of the document that this was cut from
    is_cut: bool = False  # whether the user chose these lines
    _parsed: dict[object, Any] = field(default_factory=dict, init=False, compare=False)

    def parsed(self, parse: Callable[[Any], Parsed], given: object = None) -> Parsed:
        """`parse` of the text, or of what was made of it. Each file is parsed only once."""
        if parse not in self._parsed:
            whole = self.text if given is None else given
            with located(self.name):
                self._parsed[parse] = parse(whole)
        result: Parsed = self._parsed[parse]
        return result

    def cut(self, first: int, last: int) -> "Source":
        """Only these lines. They keep their numbers."""
        lines = LINE_BREAK.split(self.text, last)[:last]
        if not 0 < first <= len(lines):
            raise AstarlabError(f"there are no lines {first} to {last}")
        text = "\n" * (first - 1) + "\n".join(lines[first - 1 :])
        return Source(self.name, text.encode(errors="replace"), is_cut=True)

    @property
    def stem(self) -> str:
        return PureWindowsPath(re.sub(r"\.(gz|bz2)$", "", self.name)).stem  # either kind of slash

    @cached_property
    def head(self) -> bytes:
        """The first bytes of `data`. They show the format, with no need to unpack the rest."""
        return next(self.chunks(), b"")[:HEAD]

    @cached_property
    def data(self) -> bytes:
        return b"".join(self.chunks())

    def chunks(self, progress: Callable[[float], None] | None = None) -> Iterator[bytes]:
        """The content, unpacked as it is read."""
        stored, total = io.BytesIO(self.stored), 0
        opener = next((f for mark, f in PACKINGS.items() if re.match(mark, self.stored)), None)
        stream = opener(stored) if opener else stored
        while True:
            try:
                chunk = stream.read(CHUNK)
            except (OSError, EOFError, zlib.error):
                raise AstarlabError(
                    f"{self.name}: the compressed file is damaged or cut short"
                ) from None
            if not chunk:
                return
            if (total := total + len(chunk)) > MAX_BYTES:
                raise AstarlabError(f"{self.name}: unpacked, the file is over the limit of 256 MB")
            yield chunk
            if progress:
                progress(stored.tell() / len(self.stored))

    @cached_property
    def text(self) -> str:
        encoding = self.encoding or "utf-8-sig"
        data = self.data
        with located(self.name):
            try:
                return data.decode(encoding).removeprefix("\ufeff")
            except LookupError:
                raise AstarlabError(f"unknown encoding {encoding!r}") from None
            except UnicodeDecodeError as error:
                line = self.data.count(b"\n", 0, error.start) + 1
                question = (
                    f"line {line}: this is not {self.encoding or 'UTF-8'} text;"
                    " save it as UTF-8, or name its encoding"
                )
                raise AmbiguousError(question, "encoding", USUAL_ENCODINGS) from None
            except ValueError:  # from a codec that is not for files, such as punycode
                raise AstarlabError(f"this is not {encoding!r} text") from None


def only_file(sources: Sequence[Source]) -> Source:
    source, *others = sources
    if others:
        raise AstarlabError(
            f"{source.name} and {others[0].name} are not one map: open one at a time"
        )
    return source


def opening_lines(text: str) -> list[str]:
    """The first lines of a text. They are enough to recognise its format."""
    top = text.lstrip()[:MAX_OPENING].split("\n", OPENING_LINES)[:OPENING_LINES]
    return "\n".join(top).splitlines()[:OPENING_LINES]


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise AstarlabError(f"{path}: {error.strerror}") from None


def read_stream(stream: IO[bytes], name: str) -> bytes:
    """Read a file or a pipe. Reading stops at the limit, so an endless pipe is refused too."""
    content = io.BytesIO()
    while chunk := stream.read(CHUNK):
        if content.tell() + len(chunk) > MAX_BYTES:
            raise AstarlabError(f"{name}: the file is over the limit of 256 MB")
        content.write(chunk)
    return content.getvalue()
