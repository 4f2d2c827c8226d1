"""A search as an exercise to print, with its answer key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from astarlab.analysis.describing import describer_of
from astarlab.analysis.practice import Expansion, Waiting, follow, steps_of
from astarlab.analysis.practice_rules import rules_in_words, why_no_worksheet
from astarlab.core.errors import AstarlabError
from astarlab.core.name_order import name_key
from astarlab.core.nodes import Node
from astarlab.core.numbers import WALL
from astarlab.core.result import Result
from astarlab.core.wording import number, plural
from astarlab.drawing.kinds import drawing_of
from astarlab.drawing.markup import Markup, join, tag
from astarlab.drawing.palette import LIGHT
from astarlab.drawing.picture import Marks, Picture
from astarlab.drawing.svg import FONT, document, result_marks
from astarlab.drawing.tree.tree_svg import printed_parts
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import Algorithm
from astarlab.solver.checking import checked_query
from astarlab.solver.fit import algorithm_of, with_numbers
from astarlab.solver.heuristics import HEURISTICS, default_heuristic, estimator
from astarlab.solver.query import Query
from astarlab.solver.settings import HeuristicChoice
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.grid.cells import Cells
from astarlab.worlds.world import World

MAX_STEPS = 30
MAX_LISTED = 12  # nodes of a frontier
MAX_ESTIMATES = 60  # above this, h is given only for the nodes that the steps reach
WIDTH = 700  # of the map, in pixels
TREE_HEIGHT = 860  # of a part of the tree, in pixels: a page of A4 or Letter, less a heading
COLUMNS = ("Step", "Node expanded", "g", "h", "f", "Frontier afterwards")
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
tr {{ break-inside: avoid }}
.blank td {{ height: var(--row); padding-block: 0; font-size: 8pt; line-height: 1 }}
.blank th {{ min-width: 7mm }}
.signed {{ display: flex; gap: 8mm; margin: 4mm 0 2mm }}
.signed span {{ flex: 1; border-bottom: 1px solid }}
.signed span:first-child {{ flex: 2 }}
.estimates {{ display: grid; grid-template-columns: repeat(5, 1fr); gap: 0 5mm; margin: 2mm 0 }}
.estimates div {{ display: flex; gap: 1mm; overflow-wrap: anywhere }}
dt::after {{ content: ":" }}
dd {{ margin: 0; font-weight: 600; white-space: nowrap }}
.cells table {{ width: auto; font-size: 7pt; line-height: 1.1 }}
.cells :is(th, td) {{ width: auto; padding: 0 0.8mm; text-align: center }}
h2 {{ font-size: 11pt; margin: 4mm 0 1mm }}
.tree {{ text-align: center }}
.tree :is(h2, p) {{ text-align: left; break-after: avoid }}
.tree svg {{ display: inline-block; vertical-align: top; margin-top: 2mm }}
.key {{ break-before: page }}
.key table {{ font-size: 8pt; line-height: 1.2 }}
@media screen {{ body {{ padding: 8mm }} .key {{ margin-top: 20mm }} }}
"""


def worksheet(scene: Scene, heuristic: HeuristicChoice = None) -> str:
    """Return a complete HTML document. `heuristic` replaces the one in the scene's settings."""
    if reason := why_no_worksheet(scene):
        raise AstarlabError(f"there is no worksheet for this: {reason}")
    heuristic = scene.settings.heuristic if heuristic is None else heuristic
    options: dict[str, Any] = {"settings": scene.settings, "heuristic": heuristic}
    result = follow(scene.world, scene.start, scene.goal, (), **options)
    query = checked_query(scene.world, scene.start, scene.goal, **options)
    steps = list(islice(steps_of(result, query), MAX_STEPS))
    world, algorithm = scene.world, algorithm_of(scene.settings)
    title = algorithm.title + (f": {scene.title}" if scene.title else " by hand")
    ends = Marks(scene.start, scene.goals, scene.settings.agent)
    cut = _when_to_stop(result, len(steps), algorithm)
    picture = drawing_of(world).worksheet_picture(ends, WIDTH)
    has_ties = query.rules.ties != "name" and any(len(step.tied) > 1 for step in steps)
    rules = rules_in_words(scene.settings, query.rules, world)
    columns = (COLUMNS[0], "Bound", *COLUMNS[1:]) if algorithm.bound else COLUMNS
    question = [
        tag("h1", title),
        tag("p", tag("span", "Name"), tag("span", "Date"), class_="signed"),
        document(picture, "The map", world.credit),
        tag("p", _task(scene), " ", cut),
        tag("p", " ".join([*rules, describer_of(world).rules_in_words(scene.settings.agent)])),
        COSTS[world.kind](world, query, picture, bool(algorithm.order) or has_ties),
        _estimates(scene, heuristic, steps),
        _blank_table(columns, len(steps)),
    ]
    is_cut = result.expanded > len(steps)
    key = [
        tag("h1", f"Answer key. {title}"),
        _map(world, result_marks(result, world, ends)),
        tag("p", _outcome(world, result)),
        tag("p", _ties(steps), " ", cut if is_cut else ""),
        _table(columns, list(_rows(scene, steps))),
        tag("div", tag("h2", "The search tree"), _tree(scene, options), class_="tree"),
    ]
    head = tag("head", Markup('<meta charset="utf-8">'), tag("title", title), _style())
    body = tag("body", tag("section", *question), tag("section", *key, class_="key"))
    return "<!doctype html>\n" + tag("html", head, body, lang="en") + "\n"


def _style() -> Markup:
    return tag("style", Markup(STYLE))


def _map(world: World, marks: Marks) -> Markup:
    return document(drawing_of(world).worksheet_picture(marks, WIDTH), "The map", world.credit)


def _tree(scene: Scene, options: dict[str, Any]) -> Markup:
    """The tree of the steps that the sheet holds."""
    result = follow(scene.world, scene.start, scene.goal, (), **options, limit=MAX_STEPS)
    formula = with_numbers(algorithm_of(scene.settings).f, scene.settings)
    parts = printed_parts(result, scene.world, formula, (WIDTH, TREE_HEIGHT))
    key = "The numbers in circles are the steps. A node that is struck out is never expanded."
    if any(shape.role == "folds" for part in parts for shape in part.shapes):
        key += " Where a node has a triangle, its children are drawn further on, below its step."
    return join([tag("p", key), *(document(part, "The search tree") for part in parts)])


def _when_to_stop(result: Result[Any], steps: int, algorithm: Algorithm) -> str:
    if result.expanded > steps:
        is_endless = result.limited and not result.cutoff
        whole = "" if is_endless else f" of the {result.expanded:,}"
        return f"This sheet has only the first {steps}{whole} steps."
    if algorithm.bound and algorithm.promise != "within depth":
        return "Stop at a goal, or after a round in which the bound stopped no branch."
    return "Stop at a goal, or when the frontier is empty."


def _task(scene: Scene) -> str:
    start: Node = scene.start
    name = scene.world.name
    return (
        f"Search from {name(start)} to {' or '.join(map(name, scene.goals))}, with one row for"
        " each expansion. g is the cost so far, and h estimates the cost that remains."
    )


def _estimates(scene: Scene, heuristic: HeuristicChoice, steps: Sequence[Expansion]) -> Markup:
    """The formula for h, or its values."""
    world, settings = scene.world, scene.settings
    algorithm, space = algorithm_of(settings), world.space(settings.agent)
    has_rules = bool(describer_of(world).rules_in_words(settings.agent))
    reached = {entry.node for step in steps for entry in (step.expanded, *step.frontier)}
    if algorithm.bound:  # a child that is pruned needs its h too
        reached |= {to for step in steps for to, _ in space.world.successors(step.expanded.node)}
    lists_all = not has_rules and world.numbering.size <= MAX_ESTIMATES
    # In order of name, so that the list does not reveal the answer.
    listed = world.nodes if lists_all else reached
    nodes = sorted(listed, key=lambda node: name_key(node if has_rules else world.name(node)))
    if not algorithm.informed:
        return join([])
    if heuristic is None:
        heuristic = algorithm.usual_heuristic
    if has_rules and (formula := _formula(scene, heuristic)):
        return tag("p", formula)
    h = estimator(space.world, scene.goals, heuristic)
    cells = (tag("div", tag("dt", world.name(n)), tag("dd", shown(h(n)))) for n in nodes)
    return join([tag("p", tag("b", "Values of h")), tag("dl", *cells, class_="estimates")])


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


def _table(
    columns: Sequence[str], rows: Sequence[Sequence[object]], **attributes: object
) -> Markup:
    head = tag("thead", tag("tr", *(tag("th", column) for column in columns)))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", head, tag("tbody", *body), **attributes)


def _blank_table(columns: Sequence[str], steps: int) -> Markup:
    count = min(steps + 2, MAX_STEPS)  # extra rows hide how many steps there are
    rows = [[at, *[""] * (len(columns) - 1)] for at in range(1, count + 1)]
    return _table(
        columns, rows, class_="blank", style=f"--row: {min(max(64 / count, 4.4), 8):.1f}mm"
    )


def _rows(scene: Scene, steps: Sequence[Expansion]) -> Iterator[list[object]]:
    bound = None
    for at, step in enumerate(steps, 1):
        bound = bound if step.new_bound is None else step.new_bound
        if any(later.new_bound is not None for later in steps[at : at + 1]):
            step = step._replace(frontier=[])  # it holds only the start of the next round
        number, *rest = _row(scene, at, step)
        yield [number, *rest] if bound is None else [number, shown(bound), *rest]


def _row(scene: Scene, at: int, step: Expansion) -> list[object]:
    name, algorithm = scene.world.name, algorithm_of(scene.settings)
    has_f = algorithm.informed or not algorithm.order

    def listed(entry: Waiting) -> str:
        return (
            f"{name(entry.node)}\N{NO-BREAK SPACE}{shown(entry.f)}" if has_f else name(entry.node)
        )

    frontier = list(map(listed, step.frontier[:MAX_LISTED]))
    if len(step.frontier) > MAX_LISTED:
        frontier.append(f"and {len(step.frontier) - MAX_LISTED} more")
    node, g, h, f = step.expanded
    return [
        f"{at}*" if len(step.tied) > 1 else at,
        name(node),
        shown(g),
        shown(h) if algorithm.informed else "–",
        shown(f) if has_f else "–",
        ", ".join(frontier) or "empty",
    ]


def _ties(steps: Sequence[Expansion]) -> str:
    tied = [str(at) for at, step in enumerate(steps, 1) if len(step.tied) > 1]
    order = "The frontier is listed with the next node first."
    if not tied:
        return f"No step was a tie. {order}"
    noun = "steps" if len(tied) > 1 else "step"
    return f"Ties (*) were broken at {noun} {', '.join(tied)}. {order}"


def _outcome(world: World, result: Result[Any]) -> str:
    if result.cutoff:
        return "A cutoff: no path was found within the depth limit, but there may be a deeper one."
    if result.limited:
        return f"The search was stopped at its limit, after {plural(result.expanded, 'step')}."
    if not result.found:
        return f"There is no path: the frontier is empty after {plural(result.expanded, 'step')}."
    path: list[Node] = result.path
    return f"Path, of cost {shown(result.cost)}: {' → '.join(map(world.name, path))}"


MAX_LISTED_EDGES = 600
MAX_CHARACTERS_ACROSS = 90  # of a table of cells; a wider one is printed in parts


def shown(value: float) -> str:
    """A typed decimal in full, and any other number to two places."""
    typed = round(float(value), 4)  # a grid searches with costs that are rounded in binary
    return number(typed, 4) if abs(typed - value) < 1e-7 else number(float(value), 2)


def _printed_costs(picture: Picture) -> list[str]:
    return sorted(label.text for label in picture.labels if label.role == "cost")


def _graph(graph: Graph, query: Query, picture: Picture, needs_order: bool) -> Markup:
    if query.space.splits_nodes or not graph.nodes >= {query.start, *query.goals}:
        raise AstarlabError(
            "there is no worksheet for this: a sheet cannot print rules for turning, or an end"
            " that is part of the way along a street"
        )
    names = sum(label.role == "name" for label in picture.labels)
    costs = sorted(shown(edge.cost) for edge in graph.edges)
    is_readable = names == len(graph.nodes) and _printed_costs(picture) == costs
    if is_readable and not needs_order:
        return join([])
    if len(graph.edges) > MAX_LISTED_EDGES:
        raise AstarlabError(
            f"there is no worksheet for this: it has {len(graph.edges):,} edges, and a sheet can"
            f" print the costs of at most {MAX_LISTED_EDGES}"
        )
    key = query.rules.neighbour_key(graph)

    def neighbours(node: Any) -> str:
        steps = graph.successors(node)
        if key:
            steps.sort(key=lambda step: key(node, step[0]))
        if is_readable:
            return ", ".join(graph.name(other) for other, _ in steps) if len(steps) > 1 else ""
        return ", ".join(f"{graph.name(other)} ({shown(cost)})" for other, cost in steps)

    nodes = sorted(graph.nodes, key=lambda node: name_key(graph.name(node)))
    lists = ((graph.name(node), neighbours(node)) for node in nodes)
    heading = "Neighbours arrive in this order"
    heading += ". " if is_readable else ", and each step costs what is in brackets. "
    return tag("p", heading, tag("small", " · ".join(f"{a}: {b}" for a, b in lists if b)))


def _cells(grid: Cells, query: Query, picture: Picture, needs_order: bool) -> Markup:
    ends = (query.start, *query.goals)
    costly = [cell for cell in grid.nodes if grid[cell] != 1]
    if _printed_costs(picture) != sorted(shown(grid[cell]) for cell in costly if cell not in ends):
        return join([tag("p", tag("b", "The cost of entering each cell")), *_cell_tables(grid)])
    hidden = [f"{grid.name(cell)} costs {shown(grid[cell])}." for cell in costly if cell in ends]
    return tag("p", " ".join(hidden)) if hidden else join([])


def _cell_tables(grid: Cells) -> Iterable[Markup]:
    texts = {cost: shown(cost) for cost in grid.floor_costs} | {WALL: "#"}
    across = MAX_CHARACTERS_ACROSS // (max(2, *map(len, texts.values())) + 1)
    for left in range(0, grid.width, across):
        columns = range(left, min(left + across, grid.width))
        rows = [tag("tr", tag("th", "y\\x"), *(tag("th", x) for x in columns))]
        for y in range(grid.height):
            rows.append(tag("tr", tag("th", y), *(tag("td", texts[grid[x, y]]) for x in columns)))
        yield tag("div", tag("table", *rows), class_="cells")


# By the kind of world. The last argument says whether the order of neighbours matters.
COSTS: dict[str, Callable[[Any, Query, Picture, bool], Markup]] = {
    "grid": _cells,
    "hex": _cells,
    "graph": _graph,
}
