"""Rows under a header, and the numbers in them, as people type them."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from string import digits
from typing import NamedTuple

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.reading import SAMPLE_ROWS, SAMPLE_WIDTH, Column, Columns
from astarlab.formats.options import DECIMAL_MARKS
from astarlab.formats.text.source import OPENING_LINES
from astarlab.reading.columns import key

# A number for each decimal mark. Thousands may be set apart by the other mark or by a space.
NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?=\{mark}?\d)([1-9]\d{{0,2}}([{other}'’\s]\d{{3}})+|\d*)"
        rf"(\{mark}\d*)?([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}

# A number with a currency before it or a unit after it, such as "$3" or "12.5 km".
AMOUNT = re.compile(
    r"([$€£¥₹]|R\$|R[sp]\.?|[A-Z]{3} )? ?([-−]?\d[\d.,'’ ]*+)((?:[$€£¥₹°]|[^\W\d_]++)\.?)?"
)

# After an apostrophe, a name is not read as a spreadsheet's formula or as our comment.
# A spreadsheet set to split at `;` starts a cell there, even inside quotes.
RISKY = r"""(?=['\s"]*(?:[-=+@＝＋－＠]|# |```))"""  # noqa: RUF001
UNGUARDED, GUARD = re.compile(f"(^|;){RISKY}"), re.compile(f"(^|;)'{RISKY}")


INFINITY = ("inf", "infinity", "∞")
# With the words that spreadsheets in other languages have for TRUE and FALSE.
YES = re.findall(
    r"\S+",
    "yes true 1 y t ja oui si sí sim да wahr vrai vero verdadero verdadeiro waar sant sand sann"
    " tosi prawda pravda igaz doğru истина",
)
NO = re.findall(
    r"\S+",
    "no false 0 n f nein nee non não нет falsch faux falso onwaar falskt falsk usann epätosi fałsz"
    " nepravda hamis yanliş ложь",
)
MAX_WORDS = 50  # different ones, in a column of yes, no and the like

Roles = dict[str, int | None]  # the column of each role; None if the user said that none has it


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """Without a header in the file, the columns are called 1, 2, 3 and so on."""

    header: list[str]
    rows: list[Row]
    delimiter: str
    decimal: str | None

    @cached_property
    def keys(self) -> list[str]:
        return [key(name) for name in self.header]

    @cached_property
    def names(self) -> list[str]:
        """The header, with a name of its own for each blank or repeated cell."""
        names: dict[str, None] = {}
        for at, name in enumerate(self.header, 1):
            while not name or name in names:
                name = f"{name} {at}".strip()
            names[name] = None
        return list(names)

    def column(self, keys: Collection[str]) -> int | None:
        """The column with the first of `keys` that any column has."""
        return next((self.keys.index(each) for each in keys if each in self.keys), None)

    def find(self, name: str) -> int | None:
        """The column that someone means by this name, or by this number."""
        if name in self.names:
            return self.names.index(name)
        if key(name) and key(name) in self.keys:
            return self.keys.index(key(name))
        return next((at for at in range(len(self.header)) if name == str(at + 1)), None)

    def samples(self, column: int) -> list[str]:
        """The first cells that are not blank."""
        return list(islice(filter(None, (row.cell(column) for row in self.rows)), OPENING_LINES))

    def words(self, column: int) -> set[str]:
        """The different cells that are not blank, in lower case. Of many, only the first."""
        words: set[str] = set()
        for row in self.rows:
            if cell := row.cell(column):
                words.add(cell.lower())
                if len(words) > MAX_WORDS:
                    break
        return words

    def in_option(self, column: int) -> str:
        """A name with a comma or an equals sign does not fit in `columns`, so it goes by number."""
        return str(column + 1) if re.search("[,=]", self.names[column]) else self.names[column]

    def shown(self, title: str, offered: tuple[str, ...], roles: Roles) -> Columns:
        """The top of the table with each column's role, for the import dialog."""
        role_of = {column: role for role, column in roles.items()}
        top = self.rows[:SAMPLE_ROWS]
        columns = (
            Column(name, tuple(row.cell(at)[:SAMPLE_WIDTH] for row in top), role_of.get(at, ""))
            for at, name in enumerate(self.names)
        )
        return Columns(title, offered, tuple(columns))

    def has_numbers(self, column: int) -> bool:
        return any(readings(without_unit(cell)[0]) for cell in self.samples(column))

    def text(self, row: Row, column: int) -> str:
        if not row.cell(column):
            raise AstarlabError(f"column {self.header[column]!r} is empty")
        return row.cell(column)

    def name(self, row: Row, column: int) -> str:
        """The text, without the apostrophes that stopped a spreadsheet from running it."""
        text = self.text(row, column)
        return GUARD.sub(r"\1", text) if "'" in text else text

    def value(self, text: str, column: int) -> float:
        values = readings(text)
        if not values:
            raise AstarlabError(f"{text!r} in column {self.header[column]!r} is not a number")
        if self.decimal:
            if DECIMAL_MARKS[self.decimal] not in values:
                raise AstarlabError(f"{text!r} is not a number with a decimal {self.decimal}")
            return values[DECIMAL_MARKS[self.decimal]]
        if len(set(values.values())) == 1:
            return next(iter(values.values()))
        if len(self._proven_marks) == 1:
            return values[self._proven_marks[0]]
        if "." in text and self.delimiter != ";":
            return values["."]
        question = f"{text!r} is {values['.']} with a decimal point, or {values[',']} with a comma"
        raise AmbiguousError(question, "decimal", list(DECIMAL_MARKS))

    @cached_property
    def _proven_marks(self) -> list[str]:
        """The decimal marks of the numbers that can be read only one way."""
        cells = (readings(without_unit(cell)[0]) for row in self.rows for cell in row.cells)
        return list({mark for values in cells if len(values) == 1 for mark in values})


def name_cell(name: str) -> str:
    """The cell that `Table.name` reads back as `name`. Extra spaces are removed.

    >>> name_cell("=1+1"), name_cell(" Den  Haag")
    ("'=1+1", 'Den Haag')
    """
    return UNGUARDED.sub(r"\1'", tidy(name))


@lru_cache(maxsize=2**12)
def readings(text: str) -> dict[str, float]:
    """The value of a number under each decimal mark that makes sense of it.

    >>> readings("1,5"), readings("1,500"), readings("far")
    ({',': 1.5}, {'.': 1500, ',': 1.5}, {})
    """
    if text.isdecimal() and len(text) < 16:  # most cells, at a tenth of the work
        return dict.fromkeys(NUMBERS, int(text))
    whole, _, places = text.partition(".")
    if whole.isdecimal() and places.isdecimal() and len(places) != 3:
        return {".": _without_needless_point(float(text))}
    text = text.replace("−", "-")
    values: dict[str, float] = {}
    for mark, pattern in NUMBERS.items():
        if pattern.fullmatch(text):
            digits = re.sub(rf"[^\deE+\-{mark}]", "", text).replace(mark, ".")
            values[mark] = _without_needless_point(float(digits))
    return values


def _without_needless_point(value: float) -> float:
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def without_unit(text: str) -> tuple[str, str]:
    """A cell's number and its unit.

    >>> without_unit("$3"), without_unit("12,5 km"), without_unit("A7")
    (('3', '$'), ('12,5', 'km'), ('A7', ''))
    """
    if text.isdecimal() or not (match := AMOUNT.fullmatch(text)):
        return text, ""
    return match[2].strip(), (match[1] or match[3] or "").strip(" .")


def count_up(labels: Sequence[str]) -> bool:
    """Whether they count from 0 or 1, perhaps after one word, as in V1, V2, V3."""
    word = labels[0].rstrip(digits) if labels else ""
    return len(labels) > 1 and any(
        all(label == f"{word}{at}" for at, label in enumerate(labels, first)) for first in (0, 1)
    )


def is_whole(text: str) -> bool:
    return text.isdecimal() and len(text) < 16


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
