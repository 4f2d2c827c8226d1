"""Choosing where to draw the nodes of a graph that has no positions."""

import math
from collections import deque
from operator import mul

from astarlab.core.distances import Point
from astarlab.core.nodes import Node
from astarlab.drawing.tidy import tidy
from astarlab.worlds.graph.graph import Graph

Neighbours = dict[Node, list[Node]]
PIVOTS = 12
MAX_RELAXED = 120  # relaxing looks at every pair of nodes


def drawable(graph: Graph, root: Node | None = None) -> Graph:
    """Return the graph if every node has a position, or else a copy with positions to draw.

    A tree is drawn downwards from `root`, unless its one-way edges all lead from another node.
    """
    if len(graph.positions) == len(graph.nodes):
        return graph
    neighbours: Neighbours = {node: [] for node in graph.nodes}
    for edge in graph.edges:
        neighbours[edge.source].append(edge.target)
        neighbours[edge.target].append(edge.source)
    known = dict(graph.positions)
    drawn = graph.copy()
    drawn.schematic = True
    if known:
        positions = _fill_in(neighbours, known)
    else:
        positions = _as_tree(graph, neighbours, root) or _lay_out(neighbours)
    for node, position in positions.items():
        drawn.add_node(node, position)
    return drawn


def _as_tree(graph: Graph, neighbours: Neighbours, root: Node | None) -> dict[Node, Point]:
    """Empty unless the graph is a tree with a fork. A chain reads better from left to right."""
    links = {frozenset(edge[:2]) for edge in graph.edges if edge.source != edge.target}
    if len(links) != len(neighbours) - 1:
        return {}
    entered = {edge.target for edge in graph.edges}
    sources = [node for node in neighbours if node not in entered]
    if len(sources) == 1 and (root is None or all(edge.directed for edge in graph.edges)):
        root = sources[0]
    depths = _hops(neighbours, root if root in neighbours else next(iter(neighbours)))
    if len(depths) < len(neighbours) or max(depths.values()) == len(depths) - 1:
        return {}
    index = {node: at for at, node in enumerate(depths)}
    xs = tidy([min(index[other] for other in neighbours[node]) for node in depths])
    # A wide tree gets levels that are further apart, so that it fills the screen.
    level = max(1, (max(xs) - min(xs)) * 0.55 / max(depths.values()))
    return {
        node: (round(x, 3), round(-depth * level, 3))
        for (node, depth), x in zip(depths.items(), xs, strict=True)
    }


def _fill_in(neighbours: Neighbours, known: dict[Node, Point]) -> dict[Node, Point]:
    """Put each node that lacks a position among its neighbours."""
    xs, ys = zip(*known.values(), strict=True)
    nudge = (max(max(xs) - min(xs), max(ys) - min(ys)) or 1) / 12
    middle = sum(xs) / len(xs), sum(ys) / len(ys)
    for turn, node in enumerate([node for node in neighbours if node not in known]):
        around = [known[other] for other in neighbours[node] if other in known] or [middle]
        x, y = (sum(values) / len(around) for values in zip(*around, strict=True))
        y += nudge * math.sin(turn * 2.4)
        known[node] = x + nudge * math.cos(turn * 2.4), min(max(y, min(ys)), max(ys))
    return known


def _lay_out(neighbours: Neighbours) -> dict[Node, Point]:
    """Lay out each connected part, and stack the parts in rows, the largest first."""
    parts: list[list[Node]] = []
    seen: set[Node] = set()
    for node in neighbours:
        if node not in seen:
            parts.append(list(_hops(neighbours, node)))
            seen.update(parts[-1])
    positions: dict[Node, Point] = {}
    left = top = row_height = 0.0
    row_width = 2 * math.sqrt(len(neighbours))
    for part in sorted(parts, key=len, reverse=True):
        xs, ys = _by_pivots(neighbours, part)
        if len(part) <= MAX_RELAXED:
            _relax(neighbours, part, xs, ys)
        low_x, low_y = min(xs), min(ys)
        width, height = max(xs) - low_x + 1, max(ys) - low_y + 1
        row_width = max(row_width, width)
        if left + width > row_width:
            left, top, row_height = 0, top + row_height, 0
        for node, x, y in zip(part, xs, ys, strict=True):
            positions[node] = round(left + x - low_x, 3), -round(top + y - low_y, 3)
        left, row_height = left + width, max(row_height, height)
    return positions


def _hops(neighbours: Neighbours, source: Node) -> dict[Node, int]:
    hops, queue = {source: 0}, deque([source])
    while queue:
        node = queue.popleft()
        for other in neighbours[node]:
            if other not in hops:
                hops[other] = hops[node] + 1
                queue.append(other)
    return hops


def _by_pivots(neighbours: Neighbours, part: list[Node]) -> tuple[list[float], list[float]]:
    """The two main axes of the hop counts from a few far-apart nodes (Harel and Koren, 2002)."""
    columns: list[list[float]] = []
    nearest = [len(part)] * len(part)
    for _ in range(min(PIVOTS, len(part))):
        hops = _hops(neighbours, part[nearest.index(max(nearest))])
        counts = [hops[node] for node in part]
        nearest = list(map(min, nearest, counts))
        mean = sum(counts) / len(counts)
        columns.append([count - mean for count in counts])
    spread = [[sum(map(mul, a, b)) for b in columns] for a in columns]
    axes: list[list[float]] = []
    for turn in (1, 2):
        axis = [math.sin(turn * n + 1) for n in range(len(columns))]
        for _ in range(40):  # power iteration, kept at right angles to the first axis
            axis = [sum(map(mul, row, axis)) for row in spread]
            for earlier in axes:
                shared = sum(map(mul, axis, earlier))
                axis = [a - shared * b for a, b in zip(axis, earlier, strict=True)]
            length = math.hypot(*axis) or 1
            axis = [a / length for a in axis]
        axes.append(axis)
    rows, scale = list(zip(*columns, strict=True)), 1.4 / math.sqrt(len(columns))
    xs, ys = (
        # Nodes with the same hop counts would coincide, so each gets its own small offset.
        [scale * sum(map(mul, row, axis)) + 0.2 * wave(n * 2.4) for n, row in enumerate(rows)]
        for axis, wave in zip(axes, (math.cos, math.sin), strict=True)
    )
    return xs, ys


def _relax(neighbours: Neighbours, part: list[Node], xs: list[float], ys: list[float]) -> None:
    """Move the nodes until the distances between them match their hop counts."""
    wanted = [[hops[node] for node in part] for hops in (_hops(neighbours, n) for n in part)]
    for _ in range(min(60, 2400 // len(part)) if len(part) > 1 else 0):
        for i, row in enumerate(wanted):
            x = y = total = 0.0
            for other_x, other_y, hops in zip(xs, ys, row, strict=True):
                if hops:
                    dx, dy = xs[i] - other_x, ys[i] - other_y
                    stretch, weight = hops / (math.hypot(dx, dy) or 1), hops**-2
                    x += weight * (other_x + dx * stretch)
                    y += weight * (other_y + dy * stretch)
                    total += weight
            xs[i], ys[i] = x / total, y / total
