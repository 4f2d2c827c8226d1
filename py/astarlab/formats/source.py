"""One file on its way in."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path, PureWindowsPath

from astarlab.errors import AstarlabError, located


@dataclass(frozen=True)
class Source:
    """`name` is empty for pasted text."""

    name: str
    data: bytes
    encoding: str | None = None

    @property
    def stem(self) -> str:
        return PureWindowsPath(self.name).stem  # this flavour splits at either kind of slash

    @cached_property
    def text(self) -> str:
        encoding = self.encoding or "utf-8-sig"
        with located(self.name):
            try:
                return self.data.decode(encoding).removeprefix("\ufeff")
            except LookupError:
                raise AstarlabError(f"unknown encoding {encoding!r}") from None
            except UnicodeDecodeError as error:
                line = self.data.count(b"\n", 0, error.start) + 1
                raise AstarlabError(
                    f"line {line}: this is not {self.encoding or 'UTF-8'} text;"
                    " save it as UTF-8, or name its encoding (such as cp1252 or utf-16)"
                ) from None


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise AstarlabError(f"{path}: {error.strerror}") from None
