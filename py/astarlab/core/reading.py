"""What a reader understood of a file, as plain data. The page's import dialog shows it.

A scene that was read has a `Reading`, and so has a question about a file (`AmbiguousError`).
"""

from dataclasses import dataclass

LEGEND_ROLES = ("wall", "floor", "start", "goal")  # a legend can also give a cost
ROAD_ROLES = ("from", "to", "cost", "reverse-cost", "direction", "closed", "open")
NODE_ROLES = ("node", "label", "x", "y", "lat", "lon", "h", "closed", "open")
SAMPLE_ROWS, SAMPLE_WIDTH = 5, 40


@dataclass(frozen=True)
class Column:
    name: str
    samples: tuple[str, ...]  # its first cells
    role: str = ""  # empty if the column is not used


@dataclass(frozen=True)
class Columns:
    """The columns of one table. The option `columns` gives them other roles."""

    title: str
    roles: tuple[str, ...]  # that its columns can have
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Symbol:
    """A character, number or colour of a grid. The option `legend` gives it another role."""

    text: str  # its key in `legend`
    count: int  # of its cells or pixels
    role: str = ""  # one of LEGEND_ROLES, or a cost such as "2.5"; empty if it is not known
    colour: str = ""  # such as "#ff8800", if the symbol is a colour


@dataclass(frozen=True)
class Reading:
    format: str = ""  # its name for `read_as`
    tables: tuple[Columns, ...] = ()
    symbols: tuple[Symbol, ...] = ()
    unused: tuple[str, ...] = ()  # such as "column 'speed'" or "line 1"
    parts: tuple[str, ...] = ()  # values of `part`, one for each of several tables of h
    is_guessed: bool = False  # whether only the shape of the text speaks for its format
