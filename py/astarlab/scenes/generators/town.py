"""A made-up town as a street graph, in the empty South Pacific.

Main roads come first: radials, three rings, and a quay on each bank of the river. They cut the
land into districts. Each district then grows a grid of its own from one point, until its streets
run into main roads or the edge of town.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

from astarlab.core.distances import Point, great_circle
from astarlab.scenes.generators.recipe import Chance, Recipe, pick
from astarlab.scenes.generators.town_plan import Piece, Plan, cosine, sine
from astarlab.scenes.scene import Scene
from astarlab.search.flood import reachable
from astarlab.worlds.graph.edges import METRES, SPEEDS, Road
from astarlab.worlds.graph.graph import Graph

CREDIT = "Generated: not a real place"
LONGITUDE, LATITUDE = -130, -35
METRES_EAST, METRES_NORTH = 91_086, 111_195  # in a degree, there

# Metres from the centre, before the town is bent out of round.
CORE, AVENUE, RING_ROAD, EDGE, COUNTRY = 560, 1260, 2030, 2310, 2870
STEP = 70  # between the points of a main road; it divides each radius above
RADIALS, RIVER_WIDTH = 8, 130
BRIDGED = ("trunk", "primary")
JOINING = {"trunk": 0.2, "boundary": 0}  # the share of side streets that open on to such a road
BOUNDARY = Road("", "boundary", 0)  # laid like a main road, to stop the outer grids, then dropped

NAME_STARTS = (
    *("Alder", "Ash", "Bram", "Cold", "Dun", "Elm", "Fern", "Gold", "Hazel", "Iron", "Kings"),
    *("Lark", "Mill", "Nor", "Oak", "Pen", "Rush", "Salt", "Thorn", "Wick", "Wren", "Yew"),
)
NAME_ENDS = (
    *("bourne", "brook", "by", "combe", "croft", "dale", "field", "ford", "gate", "holm", "hurst"),
    *("ley", "mead", "mere", "moor", "ridge", "stead", "ton", "well", "wood", "worth"),
)

Corner = tuple[int, int]


class _Town:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.plan = Plan()
        self.names = [a + b for a, b in product(NAME_STARTS, NAME_ENDS)]
        self.names.sort(key=lambda name: chance())
        self.named = 0
        self.phases = [chance() for _ in range(7)]
        first = chance()
        self.bearings = [first + (index + 0.5 * chance()) / RADIALS for index in range(RADIALS)]
        self.sectors = list(pairwise([*self.bearings, self.bearings[0] + 1]))

    def streets(self) -> list[Piece]:
        """The first piece is on the ring road."""
        self._lay_main_roads()
        for seed, radius in self._districts():
            self._grow_grid(seed, radius)
        main = [
            piece
            for piece in self.plan.main_pieces()
            if piece.road is not BOUNDARY and (piece.road.kind in BRIDGED or not self._wet(piece))
        ]
        return main + self.plan.side_streets

    def _place(self, radius: float, bearing: float) -> Point:
        """Polar coordinates, bent so that no ring is round and no radial straight."""
        a, b, c, d, *_ = self.phases
        reach = radius * (1 + 0.07 * sine(2 * bearing + a) + 0.04 * sine(3 * bearing + b))
        x, y = 1.15 * reach * cosine(bearing), 0.9 * reach * sine(bearing)
        return x + 75 * sine(y / 1900 + c), y + 75 * sine(x / 2300 + d)

    def _river(self, x: float) -> float:
        """How far north the middle of the river is."""
        *_, a, b, slope = self.phases
        bends = 210 * sine(x / 3300 + a) + 55 * sine(x / 1250 + b)
        return -480 + (slope - 0.5) * 0.5 * x + bends

    def _wet(self, piece: Piece) -> bool:
        (ax, ay), (bx, by) = piece.source, piece.target
        return abs((ay + by) / 2 - self._river((ax + bx) / 2)) < RIVER_WIDTH / 2 - 4

    def _road(self, suffix: str, kind: str) -> Road:
        self.named += 1
        return Road(f"{self.names[self.named % len(self.names)]} {suffix}", kind, SPEEDS[kind])

    def _lay_main_roads(self) -> None:
        rings = (
            (RING_ROAD, Road("Ring Road", "trunk", 70.0)),
            (AVENUE, self._road("Avenue", "tertiary")),
            (CORE, self._road("Wall", "secondary")),
        )
        for radius, road in rings:
            steps = radius // 90
            bearings = [a + (b - a) * i / steps for a, b in self.sectors for i in range(steps)]
            points = [self._place(radius, bearing) for bearing in bearings]
            self.plan.add_main_road([*points, points[0]], road)
        for index, bearing in enumerate(self.bearings):
            kind, start = ("secondary", CORE) if index % 2 else ("primary", 0)
            points = [self._place(radius, bearing) for radius in range(start, COUNTRY + 1, STEP)]
            self.plan.add_main_road(points, self._road("Road", kind))
        for side in (-RIVER_WIDTH / 2, RIVER_WIDTH / 2):
            bank = [(x, self._river(x) + side) for x in map(float, range(-3640, 3641, STEP))]
            self.plan.add_main_road(bank, self._road("Quay", "tertiary"))
        outline = [self._outskirt(step / 60) for step in range(60)]
        self.plan.add_main_road([*outline, outline[0]], BOUNDARY)

    def _outskirt(self, bearing: float) -> Point:
        sprawl = sine(2 * bearing + self.phases[2]) * sine(5 * bearing + self.phases[3])
        return self._place(EDGE + 220 + 200 * sprawl, bearing)

    def _districts(self) -> Iterator[tuple[Point, int]]:
        """A point well inside each district, with the radius at which the district ends."""
        seeds: dict[tuple[int, int, bool], Point] = {}
        shares = (0.5, 0.3, 0.7, 0.12, 0.88)
        for (inner, outer), (sector, (left, right)), out, across in product(
            pairwise((0, CORE, AVENUE, RING_ROAD, EDGE)), enumerate(self.sectors), shares, shares
        ):
            x, y = self._place(inner + (outer - inner) * out, left + (right - left) * across)
            north = y - self._river(x)
            if abs(north) > RIVER_WIDTH / 2 + 25:
                # Only every other radial enters the core.
                seeds.setdefault((outer, sector if inner else sector // 2, north > 0), (x, y))
        return ((seed, outer) for (outer, _, _), seed in seeds.items())

    def _grow_grid(self, seed: Point, radius: int) -> None:
        chance, is_old = self.chance, radius == CORE
        turn, phase = chance(), chance()
        east, north = cosine(turn), sine(turn)
        long, short = (58, 52) if is_old else (80 + 45 * chance(), 58 + 22 * chance())
        wobble = 34 if is_old else 3
        bend = 26 if is_old else 45 * chance() if radius == EDGE else pick((0, 0, 22), chance)
        gaps = {CORE: 0.2, EDGE: 0.24}.get(radius, 0.09)
        has_one_ways = radius == AVENUE and chance() < 0.6
        suffixes = ("Lane", "Row") if is_old else ("Street", pick(("Way", "Grove"), chance))
        places: dict[Corner, Point] = {(0, 0): seed}
        roads: dict[tuple[bool, int], Road] = {}

        def place(corner: Corner) -> Point:
            if corner not in places:
                u, v = corner[0] * long, corner[1] * short
                u, v = u + bend * sine(v / 640 + phase), v + bend * sine(u / 760 + phase)
                u, v = u + wobble * (chance() - 0.5), v + wobble * (chance() - 0.5)
                places[corner] = seed[0] + u * east - v * north, seed[1] + u * north + v * east
            return places[corner]

        def lay(corner: Corner, onward: Corner, end: Point) -> None:
            is_row = corner[1] == onward[1]
            line = corner[is_row]
            if (is_row, line) not in roads:
                roads[is_row, line] = self._road(suffixes[is_row], "residential")
            one_way = has_one_ways and is_row
            source, target = places[corner], end
            if one_way and (onward > corner) == (line % 2 == 0):
                source, target = target, source
            self.plan.side_streets.append(Piece(source, target, roads[is_row, line], one_way))

        queue, reached, done = [(0, 0)], {(0, 0)}, set()
        for corner in queue:
            done.add(corner)
            i, j = corner
            for onward in ((i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)):
                if crossings := self.plan.crossings(places[corner], place(onward)):
                    first = min(crossings, key=lambda crossing: crossing.along_street)
                    if chance() < JOINING.get(first.stretch.road.kind, 0.85):
                        lay(corner, onward, first.join())
                elif onward not in done:
                    if chance() > gaps:
                        lay(corner, onward, places[onward])
                    if onward not in reached:
                        reached.add(onward)
                        queue.append(onward)


def town(recipe: Recipe, chance: Chance) -> Scene:
    """Every node can be reached from every other."""
    pieces = _strongly_connected(_Town(chance).streets())
    points = dict.fromkeys(point for piece in pieces for point in (piece.source, piece.target))
    ids = {point: str(number) for number, point in enumerate(points, 1)}
    graph = Graph(geographic=True, unit=METRES)
    graph.credit = CREDIT
    for (x, y), node in ids.items():
        lon, lat = LONGITUDE + x / METRES_EAST, LATITUDE + y / METRES_NORTH
        graph.add_node(node, (round(lon, 7), round(lat, 7)))
    positions = graph.positions
    for a, b, road, one_way in pieces:
        # Up to the millimetre, so that no street is shorter than the straight line.
        metres = math.ceil(great_circle(positions[ids[a]], positions[ids[b]]) * 1000) / 1000
        graph.add_edge(ids[a], ids[b], metres, directed=one_way, road=road)
    homes = [piece.source for piece in pieces if piece.road.kind == "residential"]
    homes.sort(key=lambda point: point[0] + point[1])
    margin = len(homes) // 30
    return Scene(graph, ids[homes[margin]], ids[homes[-margin]])


def _strongly_connected(pieces: list[Piece]) -> list[Piece]:
    """The pieces that one can drive to from the first, and back."""
    onward, back = defaultdict(list), defaultdict(list)
    for a, b, _, one_way in pieces:
        for source, target in [(a, b)] if one_way else [(a, b), (b, a)]:
            onward[source].append((target, 1.0))
            back[target].append((source, 1.0))
    home = pieces[0].source
    kept = set(reachable(home, onward.__getitem__)) & set(reachable(home, back.__getitem__))
    return [piece for piece in pieces if piece.source in kept and piece.target in kept]
