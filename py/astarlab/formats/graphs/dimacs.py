"""The 9th DIMACS Challenge's shortest-path files: arcs in a .gr, and coordinates in a .co."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from astarlab.core.errors import AstarlabError, located
from astarlab.core.limits import MAX_EDGES, MAX_NODES, lines_of, require_at_most
from astarlab.formats.graphs.graph_files import direction_note, size_note, unplaced_notes
from astarlab.formats.options import Options
from astarlab.formats.text.source import Source
from astarlab.reading.columns import cost_among
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.graph import Graph

OPENING = re.compile(
    r"\s*+(?:c(?:[ \t][^\r\n]*+)?[\r\n]\s*+)*+"  # comments
    r"(?:(?P<arcs>p[ \t]+sp[ \t]+\d+[ \t]|a(?:[ \t]+\d+){2}[ \t]+-?\d)"
    r"|p[ \t]+aux[ \t]+sp[ \t]+co\b|v[ \t]+\d+(?:[ \t]+-?[\d.]+){2})",
    re.IGNORECASE,
)
MICRODEGREES = 1_000_000
MAX_WORDS = 20  # no valid line has this many
MAX_ID_DIGITS, MAX_INT_DIGITS = 18, 300  # a longer int does not fit in a float


class Syntax(NamedTuple):
    """The two kinds of line in a file. A word in capitals stands for a number."""

    problem: str
    record: str
    limit: int
    things: str


ARCS = Syntax("p sp NODES ARCS", "a FROM TO COST", MAX_EDGES, "edges")
COORDINATES = Syntax("p aux sp co NODES", "v NODE X Y", MAX_NODES, "nodes")
Record = tuple[int, str, str, str]  # the line, and the three numbers on it


def recognises(source: Source) -> bool:
    return bool(OPENING.match(source.text))


def read(sources: Sequence[Source], options: Options) -> Scene:
    arc_files = [s for s in sources if (match := OPENING.match(s.text)) and match["arcs"]]
    place_files = [source for source in sources if source not in arc_files]
    if len(arc_files) != 1 or len(place_files) > 1:
        names = ", ".join(source.name for source in sources)
        with located(names):
            raise AstarlabError("open one .gr file of arcs, with at most one .co of coordinates")
    places: list[Record] = []
    for source in place_files:
        with located(source.name):
            places = _records(source.text, COORDINATES)[1]

    graph = Graph(geographic=_are_microdegrees(places))
    with located(arc_files[0].name):
        notes = _add_arcs(graph, arc_files[0].text, options)
    for source in place_files:
        with located(source.name):
            _add_places(graph, places)
        reading = "longitude and latitude in millionths" if graph.geographic else "x and y"
        notes += [f"positions as {reading}", *unplaced_notes(graph)]
    notes = [size_note(graph), direction_note(graph), *notes]
    return Scene(graph, title=arc_files[0].stem, notes=tuple(notes))


def write(scene: Scene) -> bytes:
    """Write the .gr file. Nodes get the numbers 1, 2, 3 in order, unless they have them already."""
    graph = cast(Graph, scene.world)
    numbers = [str(number + 1) for number in range(len(graph.nodes))]
    names = list(map(str, graph.nodes))
    ids = dict(zip(graph.nodes, names if set(names) == set(numbers) else numbers, strict=True))
    arcs = []
    for source, target, cost, directed, _ in graph.edges:
        if cost != int(cost):
            raise AstarlabError(
                f"DIMACS cannot hold the cost {cost} from {source!r} to {target!r}:"
                " its costs are whole numbers"
            )
        arcs.append(f"a {ids[source]} {ids[target]} {int(cost)}\n")
        if not directed and source != target:
            arcs.append(f"a {ids[target]} {ids[source]} {int(cost)}\n")
    return f"p sp {len(ids)} {len(arcs)}\n{''.join(arcs)}".encode()


def _records(text: str, syntax: Syntax) -> tuple[int | None, list[Record]]:
    """The number of nodes that the problem line declares, if there is one, and the records."""
    require_at_most(syntax.limit, text.count(f"\n{syntax.record[0]} "), syntax.things)
    problem = re.compile(re.sub("[A-Z]+", r"([0-9]{1,18})", syntax.problem))
    counts: list[int] = []
    records: list[Record] = []
    problem_line = 0
    for line, content in enumerate(lines_of(text.lower()), 1):
        words = content.split(None, MAX_WORDS)
        if len(words) == 4 and words[0] == syntax.record[0]:
            records.append((line, words[1], words[2], words[3]))
        elif not counts and (declared := problem.fullmatch(" ".join(words))):
            counts, problem_line = list(map(int, declared.groups())), line
            with located(f"line {line}"):
                require_at_most(MAX_NODES, counts[0], "nodes")
                require_at_most(syntax.limit, counts[-1], syntax.things)
        elif words and words[0] != "c":
            wanted = syntax.problem if words[0] == "p" and not counts else syntax.record
            raise AstarlabError(f"line {line}: expected {wanted!r}, not {' '.join(words)[:40]!r}")
    if counts and counts[-1] != len(records):
        hint = ": is the file cut short?" if len(records) < counts[-1] else ""
        raise AstarlabError(
            f"line {problem_line}: the file declares {counts[-1]:,} {syntax.record[0]!r} lines,"
            f" but has {len(records):,}{hint}"
        )
    return (counts[0] if counts else None), records


def _add_arcs(graph: Graph, text: str, options: Options) -> list[str]:
    node_count, arcs = _records(text, ARCS)
    has_costs = cost_among(["cost"], bool, options.cost) is not None
    first = 0 if any("0" in arc[1:3] for arc in arcs) else 1
    for number in range(first, first + (node_count or 0)):
        graph.add_node(str(number))
    for line, *ends, cost in arcs:
        try:  # `located` would double the time that a line takes
            source, target = map(_id, ends)
            if node_count is not None and not (source in graph and target in graph):
                unknown = target if source in graph else source
                raise AstarlabError(
                    f"node {unknown} is beyond the {node_count:,} that are declared"
                )
            number_cost = _number(cost) if has_costs else 1
            graph.add_edge(source, target, number_cost, directed=options.directed is not False)
        except AstarlabError as error:
            raise AstarlabError(f"line {line}: {error}") from None
    notes = ["costs from the arcs" if has_costs else "every edge costs 1"]
    if node_count is None:
        notes.append("no 'p' line")
    return [*notes, "nodes count from 0"] if first == 0 else notes


def _add_places(graph: Graph, places: Sequence[Record]) -> None:
    scale = MICRODEGREES if graph.geographic else 1
    for line, node, x, y in places:
        with located(f"line {line}"):
            if (node := _id(node)) in graph.positions:
                raise AstarlabError(f"node {node} is placed twice")
            graph.add_node(node, (_number(x) / scale, _number(y) / scale))


def _are_microdegrees(places: Sequence[Record]) -> bool:
    """The challenge's own road maps are in millionths of a degree; no header says so."""
    if not all(re.fullmatch(r"-?[0-9]{1,9}", value) for place in places for value in place[2:]):
        return False
    east, north = (max((abs(int(str(place[at]))) for place in places), default=0) for at in (2, 3))
    return max(east, north) > MICRODEGREES and east <= 180e6 and north <= 90e6


def _id(text: str) -> str:
    if not (text.isdecimal() and len(text) <= MAX_ID_DIGITS):
        raise AstarlabError(f"{text!r} is not a node's number")
    return str(int(text))


def _number(text: str) -> float:
    try:
        return int(text) if text.isdecimal() and len(text) <= MAX_INT_DIGITS else float(text)
    except ValueError:
        raise AstarlabError(f"{text!r} is not a number") from None
