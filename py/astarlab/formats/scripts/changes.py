"""Finding the line where a program may change its own map.

What is written there may then not be the map that the program searches, so the readers ask. The
map is followed into each function that it is given to, whatever that function is called.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from astarlab.core.errors import AmbiguousError
from astarlab.formats.scripts.tokens import Token, names_in, shape, split

CHANGING_METHOD = re.compile(
    r"(add(?!_?(node|vert|heur))|remove|delete|pop|connect|make_|fill|set)\w*"
    r"|append|extend|insert|update|clear|discard|reverse|push|push_back|put|splice|erase",
    re.IGNORECASE,
)
CHAIN = re.compile(r"(?<!\.)n(?:\.n|[\[(r])*+")  # such as `graph[a].get(b)`
DEFINITION = re.compile(r"n[*&\[]*+n\((?:[:{-]|n|$)|^n\(\{")
SAME_DATA = re.compile(r"\w*(Graph|array|copy)|dict|list")  # calls that only wrap their argument
NO_TYPES = {"return", "await", "new", "if", "in", "not", "and", "or", "else", "while", "print"}
CONSTRUCTORS = ("__init__", "constructor")


class Change(NamedTuple):
    line: int
    variable: str
    rest: Sequence[Token]  # what follows the variable in that statement


class Changes:
    r"""`statements` are those whose effect has not been worked out.

    >>> from astarlab.formats.scripts.tokens import statements, tokens_of
    >>> code = tokens_of("def show(rows):\n    rows[0][1] = 0\nshow(maze)")
    >>> Changes(list(statements(code))).first_line({"maze"})
    2
    """

    def __init__(self, statements: Sequence[Sequence[Token]]) -> None:
        self._changes: list[Change] = []
        self._parts: dict[str, set[str]] = defaultdict(set)  # names for a variable, or part of it
        self._loops: dict[str, bool] = {}  # for each loop variable: whether it goes over a part
        parameters = dict(found for each in statements for found in _definitions(each))
        for statement in statements:
            self._read(statement, parameters)
        others = [change for change in self._changes if not self._is_a_way_back(change)]
        self.adds_ways_back = len(others) < len(self._changes)  # that is a question of direction
        self._changes = others

    def first_line(self, variables: Collection[str]) -> int | None:
        names, waiting = set(variables), list(variables)
        for name in waiting:
            waiting += (new := self._parts[name] - names)
            names |= new
        return min((line for line, name, _ in self._changes if name in names), default=None)

    def _read(self, tokens: Sequence[Token], parameters: dict[str, list[str]]) -> None:
        tokens = _without_self(tokens)
        form = shape(tokens)
        equals = re.search(r"[=!]", form)
        left = range(form.rfind(":", 0, equals.start()) + 1, equals.start()) if equals else range(0)
        for chain in CHAIN.finditer(form):
            first, end = chain.span()
            name, rest = tokens[first].text, tokens[first + 1 :]
            before = tokens[first - 1] if first else Token("", "", 0)
            is_declared = before.kind == "n" and before.text not in ("else", "del", "delete")
            is_set = first in left and not is_declared and (end > first + 1 or form[end] == "!")
            methods = [
                tokens[at + 1].text for at in range(first, end) if form[at : at + 3] == ".n("
            ]
            is_deleted = before.text in ("del", "delete") and end > first + 1
            if is_set or is_deleted or any(map(CHANGING_METHOD.fullmatch, methods)):
                self._changes.append(Change(tokens[first].line, name, rest))
            if before.text in ("in", "of") or (before.kind == ":" and form.startswith("nn")):
                self._note_loop(tokens[: first - 1], tokens[first:end])
        for call in re.finditer(r"n(?=\()", form):
            function, bracket = tokens[call.start() : call.end() + 1]
            is_class = function.text[0].isupper() and function.text not in parameters
            self._note_call(parameters.get("" if is_class else function.text, []), bracket)
        if equals and left and equals[0] == "=" and form[left[-1]] == "n":
            self._note_assignment(tokens[left[-1]], tokens[equals.end() :])

    def _note_loop(self, header: Sequence[Token], source: Sequence[Token]) -> None:
        """As in `for row in maze`, `for (const row of maze)` and `for (int[] row : maze)`."""
        words = [token.text for token in header]
        targets = header[words.index("for") + 1 :] if "for" in words else header[1:]
        is_wrapped = shape(source[:2]) == "n("  # as by `enumerate`
        for target in names_in(targets if "for" in words or shape(header)[:1] == "n" else ()):
            for name in names_in(source[1:2]) if is_wrapped else [source[0].text]:
                self._parts[name].add(target)
                self._loops.setdefault(target, "[" in shape(source) or name in self._loops)

    def _note_call(self, parameters: Sequence[str], bracket: Token) -> None:
        for at, argument in enumerate(map(_without_self, split(bracket.inner, ","))):
            is_named = shape(argument[:2]) == "n="
            value = argument[2:] if is_named else argument
            if value and (is_named or at < len(parameters)):
                name = argument[0].text if is_named else parameters[at]
                self._parts[value[value[0].kind == "&" and bool(value[1:])].text].add(name)

    def _note_assignment(self, target: Token, value: Sequence[Token]) -> None:
        used = set(names_in(value))
        if CHAIN.fullmatch(shape(value)) and shape(value[1:2]) != "(":
            self._parts[value[0].text].add(target.text)
        elif any(name.endswith("Graph") for name in used):  # a change of it is one of its data
            for name in used:
                self._parts[name].add(target.text)
        elif target.text in used and not any(map(SAME_DATA.fullmatch, used)):
            self._changes.append(Change(target.line, target.text, ()))

    def _is_a_way_back(self, change: Change) -> bool:
        """In `for a in graph: for b in graph[a]:`, a statement that lists `a` under `b`."""
        brackets = [token.inner for token in change.rest if token.inner][:3]
        is_inner = [{self._loops.get(name) for name in names_in(each)} for each in brackets]
        return len(brackets) > 1 and True in is_inner[0] and False in set().union(*is_inner[1:])


def ask_about_change(line: int, parts: list[str]) -> AmbiguousError:
    question = (
        f"line {line} may change the map, but a program is never run."
        " Print the finished map and open that, or read the data as it is written"
    )
    return AmbiguousError(question, "part", parts)


def _definitions(tokens: Sequence[Token]) -> Iterator[tuple[str, list[str]]]:
    """The name of the function that begins here, and its parameters. A constructor is ""."""
    form = shape(tokens)
    if found := DEFINITION.search(form):
        at, keyword = form.index("(", found.start()), tokens[found.start()].text
        if keyword not in NO_TYPES and (keyword == "def" or ":" not in found[0]):
            names = []
            for part in split(tokens[at].inner, ","):
                typed = re.split("[:=]", shape(part))[0]
                names += [part[typed.rindex("n")].text] if "n" in typed else []
            name = tokens[at - 1].text
            yield "" if name in CONSTRUCTORS else name, [each for each in names if each != "self"]


def _without_self(tokens: Sequence[Token]) -> Sequence[Token]:
    """`self.graph` and `this.graph` are the variable `graph`."""
    owners = [at for at, token in enumerate(tokens[:-1]) if token.text in ("self", "this")]
    gone = {at + step for at in owners if tokens[at + 1].kind == "." for step in (0, 1)}
    return [token for at, token in enumerate(tokens) if at not in gone] if gone else tokens
