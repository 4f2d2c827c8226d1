"""The exceptions that bad input raises."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

Row = TypeVar("Row")


class AstarlabError(ValueError):
    """Bad input. The message is one line that names the cause."""


class AmbiguousError(AstarlabError):
    """Input with several readings. Giving `option` one of the `choices` decides."""

    def __init__(self, message: str, option: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = tuple(choices)


def choose(table: Mapping[str, Row], name: object, what: str) -> Row:
    """The row of `table` called `name`, or an error that lists the names."""
    if not isinstance(name, str) or name not in table:
        raise AstarlabError(f"unknown {what} {name!r}: choose from {', '.join(table)}")
    return table[name]
