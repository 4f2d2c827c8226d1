"""The exceptions that bad input raises."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from astarlab.core.reading import Reading

Row = TypeVar("Row")


class AstarlabError(ValueError):
    """Bad input. It is a ValueError, whose message is one line that names the cause.

    >>> from astarlab import Grid
    >>> Grid(3, 3)[5, 0]
    Traceback (most recent call last):
    astarlab.core.errors.AstarlabError: cell (5,0) is off the 3×3 map
    """

    reading = Reading()  # what was understood of a file before the error


class MissingFileError(AstarlabError):
    """The file is a companion, such as a table of cities, and its map was not given with it."""


class AmbiguousError(AstarlabError):
    """The input can be read in several ways. Set `option` to one of the `choices` to decide.

    `question` says what is unclear. It leaves out the option, which each interface names itself.
    The choices are text, as on the command line, and the option takes them as they are.
    `reading` is what was understood of a file.

    >>> print(AmbiguousError("either could be the wall", "wall", ["0", "1"]))
    either could be the wall: say which, with wall=0 or wall=1
    """

    def __init__(
        self, question: str, option: str, choices: Sequence[str], reading: Reading | None = None
    ) -> None:
        super().__init__(question, option, choices)
        self.question = question
        self.option = option
        self.choices = tuple(choices)
        self.reading = reading or Reading()

    def message(self, spell: Callable[[str, str], str]) -> str:
        """The question, with each answer as `spell(option, choice)` writes it."""
        answers = " or ".join(spell(self.option, choice) for choice in self.choices)
        return f"{self.question}: say which, with {answers}"

    def __str__(self) -> str:
        return self.message(_as_keyword)


def _as_keyword(option: str, choice: str) -> str:
    is_literal = choice.isdigit() or choice in ("True", "False")
    return f"{option}={choice if is_literal else repr(choice)}"


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where`, such as a file's name or a line, in front of any error raised inside."""
    prefix = f"{where}: " if where else ""
    try:
        yield
    except AstarlabError as error:
        if not str(error.args[0]).startswith(prefix):
            error.args = (prefix + str(error.args[0]), *error.args[1:])
            if isinstance(error, AmbiguousError):
                error.question = prefix + error.question
        raise


def choose(table: Mapping[str, Row], name: object, what: str) -> Row:
    """The row of `table` called `name`, or an error that lists the names."""
    if not isinstance(name, str) or name not in table:
        raise AstarlabError(f"unknown {what} {name!r}: choose from {', '.join(table)}")
    return table[name]
