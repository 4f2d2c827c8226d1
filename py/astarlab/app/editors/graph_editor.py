"""Editing a graph: its nodes, its edges and their numbers."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from astarlab.app.editors.editor import END_TOOLS, FINGER, Commands, Editor
from astarlab.app.editors.workspace import Gesture
from astarlab.app.effects import Focus
from astarlab.app.elements import View, menu
from astarlab.app.typed import typed_cost, typed_h
from astarlab.core.distances import Point
from astarlab.core.name_order import name_key
from astarlab.core.nodes import Node
from astarlab.core.wording import node_name
from astarlab.drawing.graph.atlas import Atlas, is_large
from astarlab.drawing.graph.graph_plan import plan
from astarlab.drawing.graph.projection import spots, unproject
from astarlab.drawing.graph.signs import APPROACH, shows_signs, signs_by_node
from astarlab.drawing.markup import Markup, join, tag
from astarlab.scenes import graph_edits as edits
from astarlab.scenes.scene import Scene
from astarlab.solver.settings import Settings
from astarlab.worlds.derived import derived
from astarlab.worlds.graph.graph import Graph
from astarlab.worlds.graph.routes import has_streets

MAX_NODES_IN_A_MENU = 400
NO_LOOPS = (
    "A drawn edge joins two nodes. For a loop, which no shortest path takes,"
    " write it with More settings, Edit as text."
)
NUDGE = 12  # CSS pixels that a key moves a node
NODE_SPACING = 90  # CSS pixels around a node that a key adds


class GraphEditor(Editor[Graph]):
    title = "Blank graph"
    example_code = """\
def heuristic(node, goal):
    # (x, y), or (longitude, latitude).
    here = world.positions[node]
    there = world.positions[goal]
    return math.dist(here, there)
"""
    tool_hints = END_TOOLS | {
        "node": "Click to add a node or edit one; drag to move it.",
        "edge": "Drag from node to node to add an edge; click one to edit it.",
        "erase": "Click a node or an edge to delete it.",
    }
    blank_tool = "node"
    controls = ("typed-ends", "listed-ends", "node-options", "edge-options")

    @classmethod
    def blank(cls) -> Scene:
        return Scene(Graph(), settings=Settings("astar"), title="My graph")

    def first_tool(self) -> str:
        return "node" if not self.world.nodes else "goal" if has_streets(self.world) else "move"

    def why_no_search(self) -> str:
        if len(self.world.nodes) < 2:
            return "Add nodes with the Node tool, then join them with the Edge tool."
        return super().why_no_search()

    # What the page shows

    def view(self) -> View:
        graph = self.world
        has_menus = len(graph.nodes) <= MAX_NODES_IN_A_MENU
        view = super().view() | self._selection_view()
        view |= {"typed-ends": {"hidden": has_menus}, "listed-ends": {"hidden": not has_menus}}
        for role, end in self._ends().items() if has_menus else ():
            nodes, value = derived(graph, _node_menu), ""
            if end in graph:
                value = str(graph.numbering.number(end))
            elif end is not None:  # a stop between two nodes
                nodes = join([tag("option", end, value="", disabled=True), nodes])
            view[f"pick-{role}"] = {"html": nodes, "value": value}
        return view

    # The pointer

    def node_at(self, at: Point, reach: float = FINGER) -> Node | None:
        camera = self.viewport.camera
        if is_large(self.world):
            nearest = partial(derived(self.world, Atlas).nearest, camera.to_map(*at))
            if self.tools.tool in END_TOOLS and shows_signs(self.world, camera):
                sign = nearest(APPROACH / camera.scale, derived(self.world, signs_by_node))
                if sign is not None:
                    return sign
            return nearest(reach / camera.scale)
        return plan(self.world, camera).node_near(*at, reach)

    def snap(self, at: Point, role: str) -> Node | None:
        """On streets or a large graph, an end goes only to where routes can reach."""
        graph, point = self.world, self.viewport.camera.to_map(*at)
        if graph.has_stops and (is_large(graph) or self.node_at(at) is None):
            lon, lat = unproject(graph, point)
            self.tools.off_by[role] = snap = graph.snap(lat=lat, lon=lon, role=role)
            return snap.node
        if is_large(graph):
            return derived(graph, Atlas).nearest(point, math.inf, graph.routable(role))
        return self.node_at(at, math.inf)

    def end_at(self, at: Point, *, touch: bool = False) -> tuple[str, Node] | None:
        return None if self.tools.tool in ("node", "edge") else super().end_at(at, touch=touch)

    def begin(self, at: Point, button: int, *, touch: bool) -> Gesture:
        usual, tool = super().begin(at, button, touch=touch), self.tools.tool
        if button or tool not in ("node", "edge") or (node := self.node_at(at)) is None:
            return usual
        line = usual._replace(drag=partial(self._drag_line, node))
        if tool == "edge":
            return line._replace(drop=lambda _: self._connect(node, self.tools.focus, not touch))
        if is_large(self.world):  # it is too slow to draw again at each move
            return line._replace(drop=partial(self._drop_node, node))
        return usual._replace(drag=lambda _, to: self.state.preview(self._with_node_at(node, to)))

    def use_tool(self, node: Node, *, typing: bool) -> None:
        tools = self.tools
        if tools.tool == "erase":
            self._delete(node=node)
        elif tools.tool == "node":
            self._select(typing, node=node)
        elif tools.tool != "edge":
            super().use_tool(node, typing=typing)
        elif tools.line_from is not None and tools.line_from in self.world:
            self._connect(tools.line_from, node, typing)
        else:
            tools.deselect()
            tools.line_from = node

    def click_beside_nodes(self, at: Point, *, typing: bool) -> None:
        tool, edge = self.tools.tool, None
        if not is_large(self.world):  # on a large graph, the user picks an edge by its ends
            edge = plan(self.world, self.viewport.camera).edge_near(*at, FINGER * 0.7)
        if tool == "node":
            self._add_node(at, typing)
        elif tool == "erase":
            self._delete(edge=edge)
        elif tool == "edge" and edge is not None:
            self._select(typing, edge=edge)
        else:
            self.tools.deselect()

    def erase(self, nodes: Iterable[Node]) -> None:
        """A selected edge goes in place of the node."""
        for node in nodes:
            self._delete(node=node, edge=self.tools.edge)

    # The keyboard and the controls

    def commands(self) -> Commands:
        numbered = self.world.numbering.node
        return super().commands() | {
            "pick-start": lambda number: self.place_end("start", numbered(int(number))),
            "pick-goal": lambda number: self.place_end("goal", numbered(int(number))),
            "node-name": self._rename,
            "node-h": self._set_h,
            "edge-cost": lambda text: self._change_edge(cost=typed_cost(text, "the cost")),
            "edge-direction": self._set_direction,
            "delete": self._delete_selection,
            "add-node": self._add_node_by_key,
            "next-node": self._at_cursor(self._next_node),
            "next-edge": self._at_cursor(self._next_edge),
        }

    def neighbour(self, node: Node, dx: int, dy: int) -> Node:
        """The nearest node in that direction. The distance to the side counts double."""
        points = spots(self.world)
        x, y = points[node]
        scores = {
            other: ahead + 2 * abs((other_x - x) * dy - (other_y - y) * dx)
            for other, (other_x, other_y) in points.items()
            if (ahead := (other_x - x) * dx + (other_y - y) * dy) > 0
        }
        return min(scores, key=scores.__getitem__, default=node)

    def drag_by_key(self, node: Node, dx: int, dy: int) -> None:
        if self.tools.tool == "move":
            super().drag_by_key(node, dx, dy)
        else:
            x, y = self.viewport.point(self.world, node)
            self.state.edit(self._with_node_at(node, (x + dx * NUDGE, y + dy * NUDGE)))

    def press_enter(self, node: Node) -> None:
        if self.tools.edge is not None and self.tools.edge_by_key:
            self._select(True, edge=self.tools.edge)
        else:
            super().press_enter(node)

    def _next_node(self, node: Node, _: str) -> None:
        """In the order of adding, which reaches even nodes that lie on top of each other."""
        nodes = self.world.numbering
        self._move_cursor(nodes.node((nodes.number(node) + 1) % nodes.size))

    def _next_edge(self, node: Node, _: str) -> None:
        own = [index for index, edge in enumerate(self.world.edges) if node in edge[:2]]
        later = [index for index in own if self.tools.edge is None or index > self.tools.edge]
        self.tools.select(edge=next(iter(later or own), None))
        self.tools.edge_by_key = True

    def _add_node_by_key(self, _: str) -> None:
        """At the first free place on a spiral around the middle of the view."""
        camera = self.viewport.camera
        taken = [camera.to_screen(*point) for point in spots(self.world).values()]
        for turn in range(62):
            radius, angle = NODE_SPACING * 0.9 * math.sqrt(turn), turn * 2.4
            dx, dy = radius * math.cos(angle), radius * math.sin(angle)
            at = camera.width / 2 + dx, camera.height / 2 + dy
            if all(math.dist(at, other) >= NODE_SPACING for other in taken):
                break
        self.tools.by_keyboard = True
        self._add_node(at, typing=True)

    # Edits

    def _select(self, typing: bool, *, node: Node | None = None, edge: int | None = None) -> None:
        self.tools.select(node=node, edge=edge)
        if typing:
            # A chapter hides the field for a node's name.
            of_a_node = "node-h" if self.state.is_in_a_chapter else "node-name"
            self.state.outbox.append(Focus(of_a_node if edge is None else "edge-cost"))

    def _with_node_at(self, node: Node, at: Point) -> Scene:
        position = unproject(self.world, self.viewport.camera.to_map(*at))
        return edits.place_node(self.state.scene, node, position)

    def _drag_line(self, node: Node, _: Point, at: Point) -> None:
        self.tools.line_from, self.tools.line_to = node, at
        self.tools.focus = self.node_at(at, FINGER * 1.5)

    def _drop_node(self, node: Node, at: Point) -> None:
        self.tools.line_from = None
        self.state.edit(self._with_node_at(node, at))

    def _add_node(self, at: Point, typing: bool) -> None:
        """The first node is the start. The newest one is the goal, until there are edges."""
        node, newest = edits.unused_name(self.world), list(self.world.nodes)[-1:]
        scene = self._with_node_at(node, at)
        if scene.start is None:
            scene = replace(scene, start=node)
        elif not self.world.edges and scene.goal in (None, *newest):
            scene = replace(scene, goal=node)
        if self.state.edit(scene):
            self.tools.focus = node
            self._select(typing, node=node)

    def _connect(self, source: Node, target: Node | None, typing: bool) -> None:
        """Select the edge from source to target. Add it if there is none."""
        self.tools.deselect()
        if target == source:
            self.state.tell(NO_LOOPS)
        if target is None or target == source:
            return
        for index, edge in enumerate(self.world.edges):
            if edge[:2] == (source, target) or (edge[:2] == (target, source) and not edge.directed):
                self._select(typing, edge=index)
                return
        if self.state.edit(edits.add_edge(self.state.scene, source, target)):
            self._select(typing, edge=len(self.world.edges) - 1)

    def _delete_selection(self, _: str) -> None:
        self._delete(node=self.tools.node, edge=self.tools.edge)
        self.state.outbox.append(Focus("map"))

    def _delete(self, *, node: Node | None = None, edge: int | None = None) -> None:
        self.tools.deselect()
        if edge is not None:
            self.state.edit(edits.remove_edge(self.state.scene, edge))
        elif node is not None:
            self.state.edit(edits.remove_node(self.state.scene, node))

    # The form for the selected node or edge

    def _selection_view(self) -> View:
        graph, node, index = self.world, self.tools.node, self.tools.edge
        view: View = {
            "node-options": {"hidden": node is None},
            "edge-options": {"hidden": index is None},
        }
        if node is not None:
            h, goal = graph.table.get(node), graph.table_goal
            view["node-name"] = {"value": node_name(node)}
            view["node-h"] = {"value": "" if h is None else f"{h:.12g}"}
            view["node-h-label"] = {"text": "h" if goal is None else f"h to {node_name(goal)}"}
        if index is not None:
            edge = graph.edges[index]
            a, b = graph.name(edge.source), graph.name(edge.target)
            ways = {"both": f"{a} ↔ {b}", "forward": f"{a} → {b}", "back": f"{b} → {a}"}
            view["edge-cost"] = {"value": f"{edge.cost:.12g}"}
            rows = ((way, title, None) for way, title in ways.items())
            view["edge-direction"] = menu(rows, "forward" if edge.directed else "both")
        return view

    def _rename(self, text: str) -> None:
        name = " ".join(text.split())
        old, scene = self.tools.node, self.state.scene
        if old not in (None, name) and self.state.edit(edits.rename_node(scene, old, name)):
            self.tools.node = self.tools.focus = name

    def _set_h(self, text: str) -> None:
        if self.tools.node is not None:
            h = typed_h(text) if text.strip() else None
            scene = self.state.scene
            if self.state.edit(edits.set_h(scene, self.tools.node, h)) and scene.has_own_h:
                self.state.change_code(is_used=False)

    def _set_direction(self, way: str) -> None:
        if self.tools.edge is not None:
            a, b, *_ = self.world.edges[self.tools.edge]
            source, target = (b, a) if way == "back" else (a, b)
            self._change_edge(source=source, target=target, directed=way != "both")

    def _change_edge(self, **fields: Any) -> None:
        if (index := self.tools.edge) is not None:
            edge = self.world.edges[index]._replace(**fields)
            self.state.edit(edits.replace_edge(self.state.scene, index, edge))


def _node_menu(graph: Graph) -> Markup:
    names = sorted(enumerate(map(graph.name, graph.nodes)), key=lambda pair: name_key(pair[1]))
    return join(tag("option", name, value=at) for at, name in names)
