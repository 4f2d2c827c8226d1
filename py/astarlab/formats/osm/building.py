"""From a network of ways to the street map of one profile."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from astarlab.core.distances import great_circle
from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_EDGES, require_at_most
from astarlab.core.numbers import MAX_COST
from astarlab.core.wording import plural
from astarlab.formats.osm import tags as meaning
from astarlab.formats.osm.data import OsmData, Way, unpack
from astarlab.formats.osm.restrictions import Street, turns_of
from astarlab.formats.osm.tags import BOTH, NEITHER
from astarlab.scenes.graph_edits import with_ends_kept
from astarlab.scenes.scene import Scene
from astarlab.search.flood import reachable
from astarlab.worlds.graph.edges import METRES, SECONDS, Edge, GraphParts, Road, checked_edge
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import travel_seconds, with_costs_in
from astarlab.worlds.graph.rules import RoadRules, Turn
from astarlab.worlds.graph.stops import metres_along
from astarlab.worlds.graph.streets import Edit, Streets


class NoStreetsError(AstarlabError):
    """The network is whole, but the profile can travel none of it."""


class StreetBuilder:
    """What a profile makes of a network. `rates` multiply the lengths of the ways."""

    def __init__(
        self, network: OsmData, profile: str, *, fastest: bool = False, rates: Sequence[float] = ()
    ) -> None:
        self._network, self._profile = network, profile
        self._streets = _open_streets(network.ways, profile)
        self._open = [street for street in self._streets if street[1] != NEITHER]
        self._unapplied = 0
        self._roads: dict[Road, Road] = {}  # equal roads share their memory
        self._unit = "" if rates else SECONDS if fastest else METRES
        edges: list[Edge] = []
        for number, street in enumerate(self._streets):
            if street[1] != NEITHER:
                require_at_most(MAX_EDGES, len(edges) + len(street[0].nodes) - 1, "edges")
                edges += self._edges(street, rates[number] if rates else 1)
        for edge in edges:
            if not 0 <= edge.cost <= MAX_COST:
                checked_edge(edge)  # it raises the error
        if not edges:
            raise NoStreetsError(self._why_empty())
        places = {node: network.places[node] for edge in edges for node in edge[:2]}
        parts = GraphParts(places, edges, places, geographic=True, unit=self._unit)
        self.graph = Graph.from_parts(parts)
        self.graph.streets = Streets(self._rules())

    def scene(self, source: str, *about: str, noun: str = "way") -> Scene:
        """`source` is the packed network, if the map can be built again for another profile."""
        graph, one_way = self.graph, sum(passage != BOTH for _, passage in self._open)
        size = f"{plural(len(graph.nodes), 'node')} on {plural(len(self._open), noun)}"
        if source:
            graph.streets = Streets(graph.streets.rules, self._profile, source)
        return Scene(graph, notes=(f"{size}, {one_way:,} one-way", *about, *self._notes(noun)))

    def _why_empty(self) -> str:
        if not self._streets:
            return "there are no streets in it (ways with a highway tag)"
        if not self._open:
            return f"no way in it is open to the profile {self._profile}: try the profile all"
        return "the ways come without their nodes: ask Overpass for `out geom;`"

    def _notes(self, noun: str) -> list[str]:
        """What was closed, what is obeyed, and what is not."""
        network, rules = self._network, self.graph.streets.rules
        incomplete = sum(not all(map(network.places.get, way.nodes)) for way, _ in self._open)
        tagged = [way.tags for way in network.ways] + [*network.node_tags.values()]
        tagged += [restriction.tags for restriction in network.restrictions]
        conditional = sum(meaning.has_conditions(tags, self._profile) for tags in tagged)
        counts = (
            (len(self._streets) - len(self._open), noun, " closed to this profile"),
            (incomplete, noun, " with missing nodes kept in part"),
            (len(rules.turns), "turn restriction", ""),
            (len(rules.barriers), "barrier", ""),
            (len(rules.local), "edge", " for local traffic only"),
            (self._unapplied, "turn restriction", " not applied: incomplete or unclear"),
            (conditional, "condition", " not applied, such as a time of day"),
        )
        return [plural(count, things) + rest for count, things, rest in counts if count]

    def _edges(self, street: Street, rate: float) -> Iterator[Edge]:
        (nodes, tags), passage = street
        places, directed = self._network.places, passage != BOTH
        road = meaning.road_of(tags, passage, self._profile)
        if (hours := meaning.crossing_hours(tags)) and all(map(places.get, nodes)):
            speed = metres_along([places[node] for node in nodes]) / 1000 / hours
            road = road._replace(speed=speed or road.speed)
        road = self._roads.setdefault(road, road)
        for source, target in pairwise(nodes if passage.forward else nodes[::-1]):
            if source != target and source in places and target in places:
                metres = great_circle(places[source], places[target])
                cost = travel_seconds(metres, road) if self._unit == SECONDS else metres * rate
                yield Edge(source, target, cost, directed, road)

    def _rules(self) -> RoadRules:
        graph, profile = self.graph, self._profile
        tagged = {node: tags for node, tags in self._network.node_tags.items() if node in graph}
        beside: dict[str, set[str]] = {node: set() for node in tagged}
        for edge in graph.edges if tagged else ():
            if edge.source in beside or edge.target in beside:
                beside.get(edge.source, set()).add(edge.target)
                beside.get(edge.target, set()).add(edge.source)
        barriers = {
            node: what
            for node, tags in tagged.items()
            if len(beside[node]) > 1 and (what := meaning.barrier_of(tags, profile))
        }
        local = [
            (node, other)
            for node, tags in tagged.items()
            if len(beside[node]) == 2 and meaning.is_local(tags, profile)
            for other in sorted(beside[node])
        ]
        return RoadRules(barriers, tuple(self._turns()), tuple(local + self._local_edges()))

    def _local_edges(self) -> list[tuple[str, str]]:
        ways = [(way, meaning.is_local(way.tags, self._profile)) for way, _ in self._open]
        local = [pair for way, is_local in ways if is_local for pair in pairwise(way.nodes)]
        ends = {node for pair in local for node in pair if node in self.graph}
        near = (way for way, is_local in ways if not (is_local or ends.isdisjoint(way.nodes)))
        public = {frozenset(pair) for way in near for pair in pairwise(way.nodes)}
        return [pair for pair in local if ends.issuperset(pair) and frozenset(pair) not in public]

    def _turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for restriction in self._network.restrictions:
            if kind := meaning.restriction_of(restriction.tags, self._profile):
                found = turns_of(restriction, kind, self._streets, self._network.places)
                self._unapplied += found is None
                turns += filter(self._is_on_the_map, found or ())
        return turns

    def _is_on_the_map(self, turn: Turn) -> bool:
        """A mandatory turn holds even if only its first step is there."""
        return all(node in self.graph for node in turn.nodes[: 2 if turn.is_mandatory else None])


def _open_streets(ways: Sequence[Way], profile: str) -> list[Street]:
    """A ferry that leads to no other shore is closed: most run far out of the map."""
    streets = [(way, meaning.passage_of(way.tags, profile)) for way in ways]
    ferries = [way for way, passage in streets if any(passage) and meaning.is_ferry(way.tags)]
    if not ferries:
        return streets
    on_land = (way for way, passage in streets if any(passage) and not meaning.is_ferry(way.tags))
    land = {node for way in on_land for node in way.nodes}
    water: dict[str, list[tuple[str, float]]] = {}
    for a, b in (pair for way in ferries for pair in pairwise(way.nodes) if all(pair)):
        water.setdefault(a, []).append((b, 0))
        water.setdefault(b, []).append((a, 0))
    quays: Counter[str] = Counter()  # for each node, how many the ferries from it reach
    for node in water:
        if node not in quays:
            reached = list(reachable(node, water.__getitem__))
            quays.update(dict.fromkeys(reached, len(land.intersection(reached))))

    def is_useless(way: Way) -> bool:
        return meaning.is_ferry(way.tags) and all(quays[node] < 2 for node in way.nodes)

    return [(way, NEITHER if land and is_useless(way) else passage) for way, passage in streets]


def for_profile(scene: Scene, old: Graph, profile: str) -> Scene:
    """The same streets for another traveller, with the same edits, and the ends near the same."""
    if not old.streets.source:
        raise AstarlabError("this map has only the streets of one profile: open its file again")
    try:
        streets = StreetBuilder(unpack(old.streets.source), profile)
    except NoStreetsError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, zlib.error):
        raise AstarlabError("the map's source is damaged: open its file again") from None
    graph, notes = streets.graph, streets.scene("", f"profile {profile}").notes
    for edit in old.streets.edits:
        _redo(graph, edit)
    graph.streets = Streets(graph.streets.rules, profile, old.streets.source, [*old.streets.edits])
    graph = with_costs_in(graph, fastest=True) if old.unit == SECONDS else graph
    graph.credit = old.credit
    graph.labels = {node: label for node, label in old.labels.items() if node in graph}
    if old.table_goal is None or old.table_goal in graph:
        graph.set_table({node: h for node, h in old.table.items() if node in graph}, old.table_goal)
    return replace(with_ends_kept(scene, graph, routable=True), notes=notes)


def _redo(graph: Graph, edit: Edit) -> None:
    """Make an edit on a graph whose costs are metres, if the graph has what the edit is about."""
    action, (node, *rest) = edit
    if action == "add" or (action == "move" and node in graph):
        graph.add_node(node, (rest[0], rest[1]))
    elif action == "erase" and node in graph:
        graph.remove_node(node)
    elif action == "rename":
        with suppress(AstarlabError):
            graph.rename_node(node, rest[0])
    elif action == "join" and node in graph and rest[0] in graph:
        graph.add_edge(node, rest[0], rest[1], directed=rest[2])
    elif action in ("cut", "cost", "direction"):
        ends = (node, rest[0]), (rest[0], node)
        for index, edge in reversed([row for row in enumerate(graph.edges) if row[1][:2] in ends]):
            if action == "cut":
                graph.remove_edge(index)
            elif action == "cost":
                graph.replace_edge(index, edge._replace(cost=rest[1]))
            else:
                graph.replace_edge(index, Edge(node, rest[0], edge.cost, rest[1], edge.road))
