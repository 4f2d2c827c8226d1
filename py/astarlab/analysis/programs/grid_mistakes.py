"""Naming the mistake of a search for grids, from how it fails and from its code."""

import ast
import copy
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from astarlab.analysis.programs.grids import BoundGridSearch
from astarlab.analysis.programs.loading import Program

Sign = Callable[[ast.AST], bool]
G = re.compile(r"(.*[._])?g(_?(cost|score|val\w*|new))?(\[.*\])?", re.IGNORECASE)


def mistake_of(
    search: BoundGridSearch, kind: str, is_right: Callable[[BoundGridSearch], bool]
) -> str | None:
    """`kind` is that of the symptom. `is_right` tries another search on the failing grid."""
    nodes = list(ast.walk(search.call.program.parsed.tree))
    if kind == "longer":
        # Change one thing: if the path is right with 0 for that distance, it was the cause.
        if is_right(_with_zero_for(search, _is_squared_distance)):
            return "squared-distance"
        if search.rules.moves == 8 and is_right(_with_zero_for(search, _is_manhattan)):
            return "manhattan-with-diagonals"
        return "g-estimated" if any(map(_measures_g_from_start, nodes)) else None
    if kind == "endless":
        if any(map(_has_idle_continue, nodes)):
            return "inner-continue"
        return "no-equality" if _lacks_equality(nodes) else None
    return None


def _with_zero_for(search: BoundGridSearch, sign: Sign) -> BoundGridSearch:
    class Zeroing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if _is_a_root(node):
                return node
            return (
                ast.copy_location(ast.Constant(0), node) if sign(node) else self.generic_visit(node)
            )

    old = search.call.program
    parsed = old.parsed._replace(tree=Zeroing().visit(copy.deepcopy(old.parsed.tree)))
    return replace(search, call=replace(search.call, program=Program(parsed, old.file, old.folder)))


def _is_a_root(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return ast.unparse(node.right) in ("0.5", "1 / 2")
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("sqrt")


def _is_a_sum_of(node: ast.AST, term: str) -> bool:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    sides = (side for side in ast.iter_child_nodes(node) if isinstance(side, ast.expr))
    return is_sum and all(re.fullmatch(term, ast.unparse(side)) for side in sides)


def _is_squared_distance(node: ast.AST) -> bool:
    return _is_a_sum_of(node, r"[^+]* \*\* 2|(.+) \* \1|(math\.)?pow\(.*, 2\)")


def _is_manhattan(node: ast.AST) -> bool:
    return _is_a_sum_of(node, r"(\w+\.)?f?abs\([^+]*\)")


def _measures_g_from_start(node: ast.AST) -> bool:
    if not isinstance(node, ast.Assign) or not G.fullmatch(ast.unparse(node.targets[0])):
        return False
    parts = [
        ast.unparse(part)
        for part in ast.walk(node.value)
        if isinstance(part, ast.Name | ast.Attribute)
    ]
    is_of_start = "start" in ast.unparse(node.targets[0]).lower()
    return (
        not is_of_start
        and any("start" in p.lower() for p in parts)
        and not any(map(G.fullmatch, parts))
    )


def _has_idle_continue(node: ast.AST) -> bool:
    """A loop whose only effect is `continue`, which was meant for the loop round it."""
    match node:
        case ast.For(body=[ast.If(body=[ast.Continue()], orelse=[])], orelse=[]):
            return True
    return False


def _lacks_equality(nodes: list[ast.AST]) -> bool:
    """Whether objects of a class with no `__eq__` are made, and then looked for with `in`."""
    plain = {
        node.name
        for node in nodes
        if isinstance(node, ast.ClassDef)
        and not (node.decorator_list or "__eq__" in ast.unparse(node))
    }
    texts = [ast.unparse(node) for node in nodes if isinstance(node, ast.Assign | ast.Compare)]
    has_tests = any(re.fullmatch(r"\w+ (not )?in \w+", text) for text in texts)
    return has_tests and any(f"= {name}(" in text for name in plain for text in texts)
