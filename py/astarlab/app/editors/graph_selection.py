"""The form for a graph's selected node or edge: its name and h, or its cost and direction."""

from typing import Any

from astarlab.app.editors import graph_edits as edits
from astarlab.app.editors.editor import Commands, Editor
from astarlab.app.elements import View, options
from astarlab.app.typed import typed_cost, typed_h
from astarlab.core.wording import node_name
from astarlab.worlds.graph.graph import Graph


class SelectionForm:
    def __init__(self, editor: Editor[Graph]) -> None:
        self._editor = editor
        self.state, self.tools = editor.state, editor.tools

    @property
    def world(self) -> Graph:
        return self._editor.world

    def view(self) -> View:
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
            view["edge-direction"] = {
                "html": options((way, title, None) for way, title in ways.items()),
                "value": "forward" if edge.directed else "both",
            }
        return view

    def commands(self) -> Commands:
        return {
            "node-name": self._rename,
            "node-h": self._set_h,
            "edge-cost": lambda text: self._change_edge(cost=typed_cost(text, "the cost")),
            "edge-direction": self._set_direction,
        }

    def _rename(self, text: str) -> None:
        name = " ".join(text.split())
        old = self.tools.node
        if old not in (None, name) and self.state.edit(
            edits.rename_node(self.state.scene, old, name)
        ):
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
