"""A file's syntax tree. Python 2 is accepted too, since many courses still hand it out."""

import ast
import re
from typing import NamedTuple

# What Python 2 wrote, and what takes its place. These are tried only on a line that does not parse.
OLD_SYNTAX = (
    (r"\bprint\b(?! *\()(?: *>>[^,]*,)? *(.*?) *(#[^'\"]*)?$", r"print(\1)"),
    (r"\bprint *(\(.*?) *(#[^'\"]*)?$", r"print(\1)"),
    (r"\b(except [\w.]+) *, *(\w+) *:", r"\1 as \2:"),
    (r"\b(raise \w+) *, *(.*)", r"\1(\2)"),
    (r"<>", "!="),
)
OLD_METHODS = {"has_key": "__contains__", "iteritems": "items", "iterkeys": "keys"}
OLD_METHODS |= {"itervalues": "values", "maxint": "maxsize"}
MAX_OLD_LINES = 300


class Parsed(NamedTuple):
    tree: ast.Module
    is_python_2: bool


def parse(text: str, file: str) -> Parsed:
    """Each line keeps its number.

    >>> ast.unparse(parse("if seen.has_key(a): print 'again', a", "old.py").tree.body[0].body[0])
    "print('again', a)"
    """
    lines, first_error = re.split(r"\r\n?|\n", text), None
    for _ in range(MAX_OLD_LINES):
        try:
            tree = ast.parse("\n".join(lines), file)
        except SyntaxError as error:
            first_error = first_error or error
            if not _renew(lines, error):
                raise
        else:
            for node in list(ast.walk(tree)):
                if isinstance(node, ast.Attribute):
                    node.attr = OLD_METHODS.get(node.attr, node.attr)
                elif isinstance(node, ast.FunctionDef):  # `import *` may stand only at the top
                    stars = [each for each in node.body if _imports_all(each)]
                    node.body = [each for each in node.body if each not in stars] or node.body
                    tree.body[:0] = stars
            return Parsed(tree, first_error is not None)
    assert first_error
    raise first_error


def _imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def _renew(lines: list[str], error: SyntaxError) -> bool:
    """Write the line of the error in Python 3, if it is Python 2."""
    if isinstance(error, IndentationError) and any("\t" in line for line in lines):
        lines[:] = [line.expandtabs(8) for line in lines]
        return True
    at = min(error.lineno or 1, len(lines)) - 1
    for old, new in OLD_SYNTAX:
        if (
            "print((" not in lines[at]
            and (line := re.sub(old, new, lines[at], count=1)) != lines[at]
        ):
            lines[at] = line
            return True
    return False
