"""A search as an exercise to print, and its answer key."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from astarlab.analysis.describing import describer_of
from astarlab.analysis.practice import follow
from astarlab.analysis.practice_rules import rules_in_words, why_no_worksheet
from astarlab.analysis.worksheet.map_text import MAP_TEXTS, printed, spoken
from astarlab.core.errors import AstarlabError
from astarlab.core.name_order import name_key
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.markup import Markup, document_of, join, table, tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.svg import FONT, document
from astarlab.drawing.tree.tree_svg import printed_parts
from astarlab.scenes.scene import Scene
from astarlab.solver.checking import checked_query
from astarlab.solver.heuristics import HEURISTICS, default_heuristic, estimator
from astarlab.solver.settings import HeuristicChoice
from astarlab.steps.moment import Moment
from astarlab.steps.table import outcome_in_words, shown, table_of, tied_steps
from astarlab.steps.traced import TracedSearch, end_marks

MAX_STEPS = 30
MAX_LISTED = 12  # nodes of a frontier
MAX_ESTIMATES = 60  # above this, h is given only for the nodes that the steps reach
WIDTH = 700  # of the map, in pixels
TREE_HEIGHT = 860  # of a part of the tree, in pixels: a page of A4 or Letter, less a heading
STYLE = f"""
@page {{ margin: 12mm }}
body {{ font: 9.5pt/1.35 {FONT}; color: {LIGHT["ink"]}; background: #fff;
  max-width: 186mm; margin: auto; print-color-adjust: exact }}
h1 {{ font-size: 15pt; margin: 0 0 2mm }}
p {{ margin: 1.5mm 0 }}
svg {{ display: block; max-width: 100%; height: auto; margin: auto }}
table {{ width: 100%; border-collapse: collapse; margin-top: 2mm }}
th, td {{ border: 1px solid #8a93a3; padding: 0.3mm 1.5mm; text-align: left }}
th {{ background: #eef1f5; white-space: nowrap }}
th:last-child {{ width: 64% }}
tr, .whole {{ break-inside: avoid }}
section + section {{ break-before: page }}
.spoken {{ position: absolute; width: 1px; height: 1px; overflow: hidden }}
.blank td {{ height: var(--row); padding-block: 0; font-size: 8pt; line-height: 1 }}
.blank th {{ min-width: 7mm }}
.signed {{ display: flex; gap: 8mm; margin: 4mm 0 2mm }}
.signed span {{ flex: 1; border-bottom: 1px solid }}
.signed span:first-child {{ flex: 2 }}
.estimates {{ display: flex; flex-wrap: wrap; gap: 0 6mm; margin: 2mm 0 }}
.estimates div {{ display: flex; gap: 1mm; overflow-wrap: anywhere }}
dt::after {{ content: ":" }}
dd {{ margin: 0; font-weight: 600; white-space: nowrap }}
.cells table {{ width: auto; font-size: 7pt; line-height: 1.1 }}
.cells :is(th, td) {{ width: auto; padding: 0 0.8mm; text-align: center }}
h2 {{ font-size: 11pt; margin: 4mm 0 1mm }}
.tree {{ text-align: center }}
.tree :is(h2, p) {{ text-align: left }}
.tree svg {{ display: inline-block; vertical-align: top; margin-top: 2mm }}
.key + .key {{ padding-top: 6mm }}
.key.whole svg {{ max-height: 56mm }}
.key table {{ font-size: 8pt; line-height: 1.2 }}
@media screen {{ body {{ padding: 8mm }} section + section {{ margin-top: 20mm }} }}
"""


def worksheet(scene: Scene, heuristic: HeuristicChoice = None, *, key: bool = False) -> str:
    """A sheet to hand out or, with `key`, its answers. Each is a complete HTML document.

    `heuristic` replaces the one in the scene's settings.
    """
    sheet = Sheet(scene, heuristic)
    if key:
        return printable(f"Answer key. {sheet.title}", [sheet.key()])
    return printable(sheet.title, [sheet.question()])


def printable(title: str, sections: Iterable[Markup]) -> str:
    """Each section begins a new page."""
    return document_of(title, STYLE, tag("body", *sections))


class Sheet:
    """The first `MAX_STEPS` steps of a scene's search, as a question and as a key."""

    def __init__(self, scene: Scene, heuristic: HeuristicChoice = None) -> None:
        if reason := why_no_worksheet(scene):
            raise AstarlabError(f"there is no worksheet for this: {reason}")
        self.scene, self.world = scene, scene.world
        self.heuristic = scene.settings.heuristic if heuristic is None else heuristic
        options: dict[str, Any] = {"settings": scene.settings, "heuristic": self.heuristic}
        self._query = checked_query(scene.world, scene.start, scene.goal, **options)
        result = follow(scene.world, scene.start, scene.goal, (), **options)
        self.whole = self.search = TracedSearch.of(scene, result, self.heuristic)
        if result.expanded > MAX_STEPS:
            result = follow(scene.world, scene.start, scene.goal, (), **options, limit=MAX_STEPS)
            self.search = TracedSearch.of(scene, result, self.heuristic)
        self.table = table_of(self.search, MAX_LISTED)
        self.title = self.search.algorithm.title + (
            f": {scene.title}" if scene.title else " by hand"
        )
        self._tied, ends = tied_steps(self.search), end_marks(scene, self.search.estimates)
        self.picture = drawing_of(self.world).worksheet_picture(ends, WIDTH)

    def question(self, student: str = "") -> Markup:
        signed = tag(
            "p", tag("span", "Name ", tag("b", student)), tag("span", "Date"), class_="signed"
        )
        picture = document(self.picture, "The map", self.world.credit)
        parts = [tag("h1", self.title), signed, picture, self.task(), self._blank_table()]
        return tag("section", *parts)

    def task(self) -> Markup:
        """All that a student needs to know, in words."""
        scene, name = self.scene, self.world.name
        task = (
            f"Search from {name(scene.start)} to {' or '.join(map(name, scene.goals))}, with one"
            " row for each expansion. g is the cost so far, and h estimates the cost that remains."
        )
        rules = rules_in_words(scene.settings, self._query.rules, self.world)
        rules.append(describer_of(self.world).rules_in_words(scene.settings.agent))
        parts = tag("p", task, " ", self._when_to_stop()), tag("p", " ".join(rules))
        needs_order = bool(self.search.algorithm.order or self._tied)
        map_text = MAP_TEXTS[self.world.kind](self.world, self._query, self.picture, needs_order)
        return join([*parts, map_text, self._estimates()])

    def key(self, student: str = "") -> Markup:
        marks = replace(Moment(self.whole, self.whole.replay.steps).marks(), numbers=None)
        picture = drawing_of(self.world).worksheet_picture(marks, WIDTH)
        tied = self._tied
        rows = (
            [f"{at}*" if at in tied else at, *row[1:]] for at, row in enumerate(self.table.rows, 1)
        )
        notes = [_ties(tied), "The frontier is listed with the next node first."]
        if self.search is not self.whole:
            notes.append(self._when_to_stop())
        parts = [
            tag("h1", f"Answer key{f' for {student}' if student else ''}. {self.title}"),
            document(picture, "The map", self.world.credit),
            tag("p", outcome_in_words(self.whole)),
            tag("div", tag("p", " ".join(notes)), table(self.table.columns, rows), class_="whole"),
        ]
        if student:  # a whole class's keys would be too thick with their trees
            return tag("div", *parts, class_="key whole")
        return tag("section", *parts, self._tree(), class_="key")

    def _when_to_stop(self) -> str:
        algorithm = self.search.algorithm
        if self.search is not self.whole:
            return f"This sheet has only the first {MAX_STEPS} steps."
        if algorithm.bound and not algorithm.cutoff:
            return "Stop at a goal, or after a round in which the bound stopped no branch."
        return "Stop at a goal, or when the frontier is empty."

    def _estimates(self) -> Markup:
        """The formula for h, or its values."""
        world, algorithm, agent = self.world, self.search.algorithm, self.scene.settings.agent
        if not algorithm.informed:
            return join([])
        heuristic = algorithm.usual_heuristic if self.heuristic is None else self.heuristic
        is_regular = bool(describer_of(world).rules_in_words(agent))
        if is_regular and (formula := _formula(self.scene, heuristic)):
            return tag("p", formula)
        reached = set(map(self.search.nodes.node, self.search.replay.node))
        listed = (
            world.nodes if not is_regular and world.numbering.size <= MAX_ESTIMATES else reached
        )
        # In order of name, so that the list does not reveal the answer.
        nodes = sorted(listed, key=lambda node: name_key(node if is_regular else world.name(node)))
        h = estimator(world.space(agent).world, self.scene.goals, heuristic)
        cells = (tag("div", tag("dt", world.name(n)), tag("dd", shown(h(n)))) for n in nodes)
        values = tag("p", tag("b", "Values of h")), tag("dl", *cells, class_="estimates")
        is_in_picture = printed(self.picture, "estimate") == sorted(
            f"h={shown(h(n))}" for n in nodes
        )
        return spoken(*values) if is_in_picture else join(values)

    def _blank_table(self) -> Markup:
        columns = self.table.columns
        count = min(len(self.table.rows) + 2, MAX_STEPS)  # extra rows hide how many steps there are
        rows = [[at, *[""] * (len(columns) - 1)] for at in range(1, count + 1)]
        blank = table(columns, rows, style=f"--row: {min(max(64 / count, 6), 8):.1f}mm")
        outcome = tag("p", tag("span", "Path"), tag("span", "Cost"), class_="signed")
        return tag("div", blank, outcome if self.search is self.whole else "", class_="whole blank")

    def _tree(self) -> Markup:
        parts = printed_parts(self.search.tree, (WIDTH, TREE_HEIGHT))
        key = "The numbers in circles are the steps. A node that is struck out is never expanded."
        if any(shape.role == "folds" for part in parts for shape in part.shapes):
            key += (
                " Where a node has a triangle, its children are drawn further on, below its step."
            )
        first, *others = (document(part, "The search tree") for part in parts)
        opening = tag("div", tag("h2", "The search tree"), tag("p", key), first, class_="whole")
        return tag("div", opening, *others, class_="tree")


def _formula(scene: Scene, heuristic: HeuristicChoice) -> str | None:
    name = default_heuristic(scene.world).name if heuristic is None else heuristic
    if not isinstance(name, str):
        return None
    row = HEURISTICS[name]
    if not row.distance:
        return "h = 0 everywhere."
    formula = len(scene.goals) == 1 and describer_of(scene.world).formula(
        row.distance, scene.settings.agent
    )
    return f"h = {formula} ({row.title})." if formula else None


def _ties(steps: Sequence[int]) -> str:
    noun = "steps" if len(steps) > 1 else "step"
    broken = f"Ties (*) were broken at {noun} {', '.join(map(str, steps))}."
    return broken if steps else "No step was a tie."
