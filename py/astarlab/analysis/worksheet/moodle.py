"""Exercises as a Moodle XML question bank. Each is a cloze question, with a mark for each field."""

from base64 import b64encode
from collections.abc import Iterable

from astarlab.analysis.worksheet.sheet import Sheet
from astarlab.drawing.markup import Markup, join, table, tag
from astarlab.formats.slides.painting import png
from astarlab.steps.table import outcome_in_words

CATEGORY = "$course$/top/A* homework"
PICTURE = "graph.png"
BETWEEN_NODES = (
    "",
    " ",
    ",",
    ", ",
    "-",
    " - ",
    "->",
    " -> ",
    "→",
    " → ",
)  # as students type a path


def question_bank(questions: Iterable[Markup]) -> str:
    category = tag("question", tag("category", tag("text", CATEGORY)), type="category")
    quiz = tag("quiz", *(part for question in (category, *questions) for part in ("\n", question)))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{quiz}\n'


def cloze_question(name: str, sheet: Sheet) -> Markup:
    """The student's name is not in the question's text, where it could be taken for a field."""
    nodes, result = sorted(sheet.world.nodes), sheet.search.result
    rows = [
        (
            step,
            _field("MULTICHOICE", (f"={each}" if each == node else each for each in nodes)),
            _number(f),
        )
        for step, node, _, _, f, _ in sheet.table.rows
    ]
    path = _field("SHORTANSWER", (f"={between.join(result.path)}" for between in BETWEEN_NODES))
    width = round(sheet.picture.camera.width)
    source, about = f"@@PLUGINFILE@@/{PICTURE}", "The graph. Its edges are listed below."
    picture = f'<img src="{source}" width="{width}" class="img-fluid" alt="{about}">'
    question = [
        tag("p", Markup(picture)),
        sheet.task(),
        table(("Step", "Node expanded", "f"), rows, class_="table"),
        tag("p", "The path, as letters, such as S X Y G: ", path),
        tag("p", "Its cost: ", _number(f"{result.cost:g}")),
    ]
    feedback = [table(*sheet.table, class_="table"), tag("p", outcome_in_words(sheet.search))]
    data = b64encode(png(sheet.picture, density=1)).decode()
    file = tag("file", data, name=PICTURE, path="/", encoding="base64")
    return tag(
        "question",
        tag("name", tag("text", name)),
        tag("questiontext", _html(question), file, format="html"),
        tag("generalfeedback", _html(feedback), format="html"),
        type="cloze",
    )


def _field(kind: str, answers: Iterable[str]) -> str:
    """A right answer begins with =."""
    return f"{{1:{kind}:{'~'.join(answers)}}}"


def _number(answer: str) -> str:
    return _field("NUMERICAL", [f"={answer}:0"])


def _html(parts: Iterable[Markup]) -> Markup:
    return tag("text", str(join(parts)))  # as plain text, it is escaped once more
