"""Reads the students from a class list, as spreadsheets and course systems save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from astarlab.core.errors import AstarlabError, located
from astarlab.formats.text.rows import DELIMITERS
from astarlab.formats.text.source import Source
from astarlab.formats.text.table import Row, tidy
from astarlab.formats.text.workbook import sheets

MAX_STUDENTS = 5_000
MAX_TITLE_ROWS = 10
# The headings of each kind of column, without blanks or signs. Of two, the earlier is used.
HEADINGS = {
    "whole": r"(full|student|students|display)?names?|students?|participants?|nombre|nome?|naam",
    "first": r"(first|given|fore)names?|first|vorname|pr[ée]nom|voornaam",
    "last": r"(last|family|sur)name|last|(nach|familien)name"
    r"|nomdefamille|apellidos?|cognome|achternaam",
    # A column that only says "No." counts the rows, and changes when a student is added.
    "id": r"(student|sis|sisuser|user|s)?id(number|nummer)?|student(number|no)|matr(ikel)?n\w+"
    r"|n\w*(identification|étudiant)",
    "address": r"\w*(mail|courriel)\w*|username|login",
}
NOT_A_ROW = re.compile(r"^(sep=.|# |```).*", re.MULTILINE)  # Excel's hint, a comment, a code fence
# In Canvas's gradebook, the students come after this row, and the last one is not a real one.
CANVAS_ROW, CANVAS_STUDENT = "Points Possible", "Student, Test"


class Student(NamedTuple):
    name: str
    id: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def read_class(source: Source) -> list[Student]:
    """Students of one name get an id, if the list has none: 2 for the second, and so on."""
    source, *others = sheets(source).values() or [source]
    text = source.text
    with located(source.name):
        if others:
            raise AstarlabError("the workbook has several sheets: save the class's sheet as CSV")
        listed = _students(_rows(NOT_A_ROW.sub("", text)))
        if not 0 < len(listed) <= MAX_STUDENTS:
            raise AstarlabError(f"it has {len(listed):,} names, and needs 1 to {MAX_STUDENTS:,}")
    seen, students = Counter[str](), []
    for student in listed:
        unique = student
        while seen[unique.label]:
            seen[student.label] += 1
            unique = student._replace(id=f"{student.id} {seen[student.label]}".strip())
        seen[unique.label] += 1
        students.append(unique)
    return students


def _rows(text: str) -> list[Row]:
    """Split at the delimiter that the most rows have."""

    def split(delimiter: str) -> list[Row]:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        return [
            Row(reader.line_num, list(map(tidy, cells)))
            for cells in reader
            if "".join(cells).strip()
        ]

    try:
        ways = list(map(split, DELIMITERS.replace("|", "")))
    except csv.Error as error:
        raise AstarlabError(f"this is not a table: {error}") from None
    best = max(ways, key=lambda rows: sum(len(row.cells) > 1 for row in rows))
    headers = [row.cells for row in best[:MAX_TITLE_ROWS] if _is_header(row)]
    if headers and len(headers[0]) == 1:  # then a comma is part of a name
        return ways[0]
    return best if 2 * sum(len(row.cells) > 1 for row in best) > len(best) else ways[0]


def _students(rows: Sequence[Row]) -> list[Student]:
    for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if _is_header(row):
            columns = _columns(row.cells)
            if not columns.keys() & {"whole", "last"} and len(columns) < len(row.cells):
                raise AstarlabError("which column holds the last names? Write Last name above it")
            below = [each for each in rows[at + 1 :] if each.cells != row.cells]
            first = next((n + 1 for n, each in enumerate(below) if CANVAS_ROW in each.cells), 0)
            listed = (_student(each, columns) for each in below[first:])
            return [student for student in listed if student.name != CANVAS_STUDENT]
    filled = [list(filter(None, row.cells)) for row in rows]
    if any(len(cells) > 2 for cells in filled):
        raise AstarlabError(
            "which column holds the names? Write Name above it, or First name and Last name"
        )
    return [Student(" ".join(cells)) for cells in filled]


def _is_header(row: Row) -> bool:
    return bool(_columns(row.cells).keys() & {"whole", "first", "last"})


def _columns(header: Sequence[str]) -> dict[str, int]:
    columns = dict[str, int]()
    for at, cell in enumerate(header):
        word = re.sub(r"[\W_]", "", cell.casefold())
        for role, pattern in HEADINGS.items():
            if re.fullmatch(pattern, word):
                columns.setdefault(role, at)
    return columns


def _student(row: Row, columns: dict[str, int]) -> Student:
    cells = {role: "".join(row.cells[at : at + 1]) for role, at in columns.items()}
    # Beside only a first name or a last name, a column "Name" holds the other one.
    has_both = "first" in cells and "last" in cells
    roles = ("first", "last") if has_both else ("first", "whole", "last")
    name = " ".join(filter(None, map(cells.get, roles)))
    if not name:
        raise AstarlabError(f"line {row.line}: there is no name in this row")
    return Student(name, cells.get("id", "").removesuffix(".0") or cells.get("address") or "")
