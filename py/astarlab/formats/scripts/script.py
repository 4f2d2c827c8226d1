"""The variables of a program or of JSON, with the data that each is given."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.limits import MAX_SCRIPT, require_at_most
from astarlab.formats.scripts.changes import Changes
from astarlab.formats.scripts.tokens import Token, names_in, shape, split, statements, tokens_of
from astarlab.formats.scripts.values import Items, NotDataError, arguments_of, plain, value_of
from astarlab.formats.text.json_values import decode
from astarlab.formats.text.source import opening_lines

ADDED_EDGES, ADDED_NODES = "add_edge", "add_node"  # the names of what such calls build
ADDS_EDGES = re.compile(r"add_?(weighted_?)?edge(?P<several>s(_from)?)?(_?to\w*)?|connect", re.I)
SETS_H = re.compile(r"(add|set)_?heur\w*", re.IGNORECASE)
NETWORKX = re.compile(r"(?:nx|networkx)\.(?P<multi>Multi)?(?P<one_way>Di)?Graph")
# A line of a program, or of the data in one.
CODE = re.compile(
    r"\s*+(?:[\[{](?![^\]}]*+[\]}] ?\w)|\(\(|<[?!]|#include|(?:import|def|class) [\w.]++[\s(:,]*+"
    r"(?:$|as |[\w=, ]*+\))|[\w.\[\]\"' ]++= *+(?:new )?[\w.]*+[\[{(]|[\w.]++\(.*\);"
    r"|from [\w.]++ import |(?:package|import|using) [\w. *]++;|public (?:class|enum|interface) "
    r"|\w[\w<>\[\] ]*+\([^()]*+\)\s*+\{)"
)
MAY_BE_CODE = re.compile(r"""[\[{(]\s*+[\[{("'\d]|\{\s*+\w++\s*+:|dict\(|= *+["'`]|\w\(\w++, """)
# What stands before a variable's `=`: perhaps types, its name, and perhaps sizes or a type.
VARIABLE = re.compile(r"(?:(?:n\.)*+(n)|n[n.,<>\[*&]*?(?<!\.)(n)\[*+)(?::[^=]*+)?=")
SEVERAL_ENTRIES = re.compile(r"[\[{r?s][,;\n]++[\[{r?s…]|s:[\[{?]|d[,\n]*+;|…")  # as a shape
KEYWORDS = {"for", "while", "if", "elif", "else", "try", "except", "with", "del", "def", "case"}
NOT_DATA = NotDataError, TypeError, ValueError, AttributeError, LookupError


def is_code(text: str) -> bool:
    """Whether it begins like a program. Its commas do not make it a table."""
    return any(map(CODE.match, opening_lines(text)))


def script_in(text: str) -> "Script | None":
    if is_code(text):
        return Script(text)
    has_marks = any(mark in text for mark in "[{(=")  # much quicker than the search
    if has_marks and len(text) <= MAX_SCRIPT and MAY_BE_CODE.search(text):
        with suppress(AstarlabError):
            return Script(text)
    return None


class Script:
    r"""`values` has each variable's data. A text that is only one value has it under "".

    >>> Script("far = 9\nroads = dict(A={'B': 3})\nroads['B'] = {'A': -1}").values
    {'far': 9, 'roads': {'A': {'B': 3}, 'B': {'A': -1}}}
    """

    def __init__(self, text: str) -> None:
        self.values: dict[str, Any] = {}
        self.lines: dict[str, int] = {}  # where each value is
        self.made_by: dict[str, str] = {}  # the call in each variable's value, such as "nx.DiGraph"
        self.unread: list[int] = []  # the lines of what looks like a map, but is not plain data
        self.code: list[Sequence[Token]] = []  # the statements whose effect is not in `values`
        self._latest: dict[str, Any] = {}  # each variable's value at the statement being read
        self._margins: dict[str, int] = {}  # how far the statement that set each was indented
        self._edges: dict[str, dict[object, Any]] = {}  # by graph, and then by their ends
        self._given_edges: set[str] = set()  # the variables that `add_edge` was called on
        self._is_json = False
        if re.match(r"\s*+[\[{]", text):
            try:
                self._keep("", decode(text), 1)
                self._is_json = True
                return
            except AstarlabError as error:
                if "the limit" in str(error) or "twice" in str(error):
                    raise
        require_at_most(MAX_SCRIPT, len(text), "characters of a program; save the data as JSON")
        tokens = tokens_of(text)
        if re.fullmatch(r"\n*+(?:[\[{r][,\n]*+){2,}+", shape(tokens)):  # the rows of a list
            tokens = [Token("[", "[", 1, 0, tokens)]
        self._read_all(tokens)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The `values` in which each name stands for something known."""
        data = {}
        for name, value in self.values.items():
            with suppress(NotDataError):
                data[name] = value if self._is_json else plain(value)
        return data

    @cached_property
    def names(self) -> set[str]:
        return {name for statement in self.code for name in names_in(statement)}

    @cached_property
    def changes(self) -> Changes:
        return Changes([each for statement in self.code for each in _with_inner(statement)])

    def first_change(self, names: Sequence[str]) -> int | None:
        """The first line that may change these entries of `values`."""
        variables = {name.partition(" in line ")[0] for name in names} - {ADDED_EDGES, ""}
        return self.changes.first_line(variables | self._given_edges)

    def _read_all(self, tokens: Sequence[Token]) -> None:
        for statement in split(tokens, ";\n"):
            try:
                self._read(statement)
            except AstarlabError:
                raise
            except NOT_DATA:
                self.code.append(statement)
                for block in statement:
                    if block.kind in "{?":
                        self._read_all(block.inner)

    def _read(self, tokens: Sequence[Token]) -> None:
        form, first = shape(tokens), tokens[0]
        is_entry = (
            form[:2] == "n." and "=" in form and isinstance(self._latest.get(first.text), dict)
        )
        if first.text in KEYWORDS or is_entry:
            raise NotDataError
        if variable := VARIABLE.match(form):
            name = tokens[variable.start(variable.lastindex or 0)].text
            self._assign(name, tokens[variable.end() :], first)
            return
        if first.text == "return" or len(form) == 1 or not re.match(r"n[.\[(]", form):
            self._keep("", self._data_in(tokens[first.text == "return" :]), first.line)
            return
        start = 2 if first.text in ("self", "this") else 0
        tokens, form = tokens[start:], form[start:]
        name, method = tokens[0].text, tokens[-2].text
        if first.column > self._margins.get(name, first.column):
            raise NotDataError  # it is in a loop, or under a condition
        if re.fullmatch(r"(?:n\.)*n\(", form) and (adds := ADDS_EDGES.fullmatch(method)):
            self._add_edges(tokens, several=bool(adds["several"]))
        elif form == "n.n(" and (method == "add_node" or SETS_H.fullmatch(method)):
            (node, *h), values = map(plain, arguments_of(tokens[-1], self._latest))
            self._add_node(node, values if method == "add_node" else {"h": h[0]})
        elif form.startswith("n.n[[=") and tokens[2].text in ("nodes", "node"):
            node, key = (plain(self._value(bracket.inner)) for bracket in tokens[3:5])
            self._add_node(node, {key: plain(self._value(tokens[6:]))})
        elif keys := re.fullmatch(r"n(\[*+)(?:=(.+)|\.n\()", form):
            self._add_item(name, tokens[1 : keys.end(1)], tokens[keys.end(1) :])
        else:
            self._keep("", self._data_in(tokens), first.line)

    def _assign(self, name: str, value: Sequence[Token], first: Token) -> None:
        self._latest.pop(name, None)
        self._edges.pop(name, None)
        self._margins[name] = first.column
        if re.fullmatch(r"n?(?:n\.)*n\(", shape(value)):
            self.made_by[name] = _class_in(value)
        self._keep(name, self._data_in(value), first.line)

    def _keep(self, name: str, value: Any, line: int) -> str:
        """A variable that gets data twice, as in a program with two examples, is kept twice."""
        self._latest[name] = value
        if (earlier := self.values.get(name)) and not isinstance(earlier, int | float):
            name = f"{name} in line {line}"
        self.values[name], self.lines[name] = value, line
        return name

    def _value(self, tokens: Sequence[Token]) -> Any:
        return value_of(tokens, self._latest)

    def _data_in(self, tokens: Sequence[Token]) -> Any:
        """A value, or the one that is given to a call, as in `Graph({...})`."""
        with suppress(NotDataError):
            value = self._value(tokens)
            return plain(value) if isinstance(value, str) else value
        if re.fullmatch(r"n?(?:n\.)*n\(", shape(tokens)):
            for argument in split(tokens[-1].inner, ","):
                given = argument[2:] if shape(argument[:2]) == "n=" else argument
                if given and shape(given) != "n":
                    with suppress(NotDataError):
                        if isinstance(value := self._data_in(given), dict | list):
                            return value
        elif tokens[0].kind == "?" or _is_like_a_map(tokens):
            self.unread.append(tokens[0].line)
        raise NotDataError

    def _add_item(self, name: str, keys: Sequence[Token], rest: Sequence[Token]) -> None:
        """As in `graph["A"]["B"] = 3`, `graph["A"].append("B")` and `maze.append(row)`."""
        holder, is_set = self._latest[name], rest[0].kind == "="
        if any(shape(key.inner) not in "sd" for key in keys):
            raise NotDataError
        path = [self._value(key.inner) for key in keys]
        value = self._value(rest[1:] if is_set else rest[-1].inner)
        for at, key in enumerate(path[: len(path) - is_set], 1):
            holder = holder.setdefault(key, Items() if at == len(path) else {})
        if is_set and isinstance(holder, dict):
            holder[path[-1]] = value
        elif not is_set and rest[1].text in ("append", "push"):
            holder.append(value)
        else:
            raise NotDataError

    def _add_node(self, node: Any, values: dict[Any, Any]) -> None:
        if values:
            self.values.setdefault(ADDED_NODES, {}).setdefault(node, {}).update(values)

    def _add_edges(self, call: Sequence[Token], *, several: bool) -> None:
        bracket, graph = call[-1], call[-4].text if call[3:] else call[0].text
        parts = split(bracket.inner, ",")
        if len(call) == 2 and parts[2:] and shape(parts[0])[-1] == "n":  # `add_edge(graph, …)`
            graph, bracket = (
                parts[0][-1].text,
                bracket._replace(inner=bracket.inner[len(parts[0]) :]),
            )
        self._given_edges.add(graph)
        if not several and any(shape(end) == "n" for end in split(bracket.inner, ",")[:2]):
            raise NotDataError
        values, named = map(plain, arguments_of(bracket, self._latest))
        made_by = self.made_by.get(graph, "")
        networkx = NETWORKX.fullmatch(made_by)
        if graph not in self._edges:
            name = self._keep(ADDED_EDGES, [], bracket.line)
            self._edges[graph], self.made_by[name] = {None: self.values[name]}, made_by
        for source, target, *more in values[0] if several else [values]:
            cost = "weight" if networkx else "cost"
            about = dict(zip((cost, "directed"), more, strict=False))
            record = {"from": source, "to": target}
            record |= more[0] if more and isinstance(more[0], dict) else about | named
            if networkx and not networkx["multi"]:  # a known edge only gets new values
                pair = (source, target) if networkx["one_way"] else frozenset((source, target))
                if (earlier := self._edges[graph].setdefault(pair, record)) is not record:
                    earlier.update(record)
                    continue
            self._edges[graph][None].append(record)


def _with_inner(statement: Sequence[Token]) -> list[Sequence[Token]]:
    """The statement, and what is in its round and square brackets. Blocks were read already."""
    inner = (token.inner for token in statement if token.kind in "([")
    return [statement, *(each for tokens in inner for each in statements(tokens))]


def _is_like_a_map(tokens: Sequence[Token]) -> bool:
    """Whether a bracket in it holds several rows, strings or named entries."""
    inner = shape(tokens[0].inner)
    is_block = tokens[0].kind == "{" and ";" in inner
    return not is_block and bool(SEVERAL_ENTRIES.search(inner))


def _class_in(call: Sequence[Token]) -> str:
    """`Graph(directed=True)` says as much as `DirectedGraph()`."""
    match [token.text for token in call[-1].inner]:
        case ["directed" | "is_directed", "=", flag]:
            return {"True": "DirectedGraph", "False": "UndirectedGraph"}.get(flag, "")
    return "".join(token.text for token in call[:-1] if token.text != "new")
