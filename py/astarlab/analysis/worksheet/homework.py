"""A different exercise of the same size for each student of a class."""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from astarlab.analysis.worksheet.moodle import cloze_question, question_bank
from astarlab.analysis.worksheet.sheet import Sheet, printable
from astarlab.core.errors import AstarlabError
from astarlab.drawing.markup import Markup, tag
from astarlab.formats.class_list import Student
from astarlab.formats.exports.csv_export import as_text, csv_text
from astarlab.scenes.generators import generate

FILES = ("sheets.html", "keys.html", "answers.csv", "moodle.xml")
MAX_ATTEMPTS = 100
COLUMNS = ("name", "id", "expanded", "f", "path", "cost")


class Assignment(NamedTuple):
    """One student's part of each of the `FILES`."""

    sheet: Markup
    key: Markup
    answers: list[str]
    question: Markup


def assignments(
    students: Iterable[Student], secret: str, options: Mapping[str, Any]
) -> Iterator[Assignment]:
    """A student's exercise follows from the secret and the name, so the class list may change."""
    taken = set()
    for student in students:
        for attempt in range(MAX_ATTEMPTS):  # very small exercises can come out the same
            key, message = secret.encode(errors="replace"), f"{student.label}\n{attempt}".encode()
            scene = generate(
                "exercise", seed=int.from_bytes(hmac.digest(key, message, "sha256")), **options
            )
            if (numbers := (scene.world.edges, *scene.world.table.items())) not in taken:
                break
        else:
            raise AstarlabError("there are too few different exercises of this size: add nodes")
        taken.add(numbers)
        yield _assignment(student, Sheet(replace(scene, title="")))


def _assignment(student: Student, sheet: Sheet) -> Assignment:
    _, order, _, _, priorities, _ = zip(*sheet.table.rows, strict=True)
    result = sheet.search.result
    answers = [" ".join(order), " ".join(priorities), " ".join(result.path), f"{result.cost:g}"]
    return Assignment(
        sheet.question(student.label),
        sheet.key(student.label),
        [as_text(student.name), as_text(student.id), *answers],
        cloze_question(student.label, sheet),
    )


def files_of(assignments: Iterable[Assignment], how_to_repeat: str) -> dict[str, bytes]:
    sheets, keys, answers, questions = zip(*assignments, strict=True)
    last_line = tag("p", tag("small", "To make these again: ", tag("code", how_to_repeat)))
    texts = (
        printable("Homework", sheets),
        printable("Homework: the answer keys", [*keys, last_line]),
        "\ufeff" + csv_text(COLUMNS, answers),  # Excel needs that mark for UTF-8
        question_bank(questions),
    )
    return {name: text.encode(errors="replace") for name, text in zip(FILES, texts, strict=True)}
