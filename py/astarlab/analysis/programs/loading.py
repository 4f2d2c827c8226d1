"""Loading a file's definitions, imports and constants, and not the demonstration under them."""

import __future__

import ast
import builtins
import importlib
import io
import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from astarlab.analysis.own_search.watch import Limits, Watch
from astarlab.analysis.programs import stand_ins
from astarlab.analysis.programs.parsing import Parsed, parse

MODULE = "submission"  # not "__main__"
LIMITS = Limits(0, 200_000, 200_000)  # for one statement
DRAWING = {"matplotlib", "pylab", "pygame", "tkinter", "Tkinter", "turtle", "cv2", "PIL"}
DRAWING |= {"seaborn", "graphviz", "colorama", "termcolor", "IPython"}
NOT_AT_THE_TOP = {"input", "raw_input", "open", "exit", "quit"}
DEFINITIONS = ast.FunctionDef | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom
ASSIGNMENTS = ast.Assign | ast.AnnAssign | ast.AugAssign


class Inert:
    """Stands for a package that draws. Whatever is done with it has no effect."""

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "Inert":
        return self

    def __iter__(self) -> Iterator[None]:
        return iter(())


class Missing:
    """Stands for what could not be loaded. That matters only if it is used."""

    def __init__(self, error: Exception) -> None:
        self._error, self.is_imported = error, isinstance(error, ImportError)

    def _fail(self, *_: object, **__: object) -> NoReturn:
        raise self._error.with_traceback(None)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self._fail()

    __call__ = __getitem__ = __iter__ = __len__ = __add__ = __radd__ = _fail


class Program:
    r"""Each `load` gives fresh names. `folder` has the modules that it may import.

    >>> Program.of("far = 9\nprint(input())").load()["far"]
    9
    """

    def __init__(self, parsed: Parsed, file: str, folder: Path | None = None) -> None:
        self.parsed, self.file, self.folder = parsed, file, folder
        self.given: dict[str, Any] = {"math": math}  # names that it need not import
        self._neighbours: dict[str, Program | None] = {}
        self._failed: dict[int, Exception] | None = None  # by statement, after the first load

    @classmethod
    def of(
        cls, source: str | bytes, file: str = "<your code>", folder: Path | None = None
    ) -> "Program":
        """It raises SyntaxError, or UnicodeError."""
        text = source if isinstance(source, str) else decode_source(source)
        return cls(parse(text.removeprefix("\ufeff"), file), file, folder)

    @cached_property
    def words(self) -> set[str]:
        """Every name of a variable or an attribute in it."""
        nodes = ast.walk(self.parsed.tree)
        return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes} - {""}

    @cached_property
    def imported(self) -> set[str]:
        return {node.name for node in ast.walk(self.parsed.tree) if isinstance(node, ast.alias)}

    @cached_property
    def raising_lines(self) -> set[int]:
        return {node.lineno for node in ast.walk(self.parsed.tree) if isinstance(node, ast.Raise)}

    @property
    def missing_modules(self) -> list[str]:
        errors = (self._failed or {}).values()
        return [str(error.name) for error in errors if isinstance(error, ImportError)]

    def table_read_on(self, line: int) -> str:
        """A global table that this line reads, and that its function or class never writes to."""
        body = self.parsed.tree.body
        tables = {
            name for each in body if isinstance(each, ASSIGNMENTS) for name in _targets_of(each)
        }
        holder = max(
            (each for each in body if each.lineno <= line),
            key=lambda each: each.lineno,
            default=ast.Pass(),
        )
        uses = [node for node in ast.walk(holder) if isinstance(node, ast.Subscript)]
        written = {ast.unparse(use.value) for use in uses if isinstance(use.ctx, ast.Store)}
        read = {ast.unparse(use.value) for use in uses if use.lineno == line}
        return min(read & tables - written - set(_names_set_in(holder)), default="")

    def load(self, modules: dict[str, Any] | None = None, name: str = MODULE) -> dict[str, Any]:
        """`modules` has its neighbours that are loaded already, or being loaded."""
        known = {} if modules is None else modules
        module = known[name] = sys.modules[MODULE] = ModuleType(MODULE)  # dataclasses look there
        names = vars(module)
        names |= self.given | {"__file__": self.file, "__builtins__": self._builtins(known)}
        is_first, failed = self._failed is None, self._failed or {}
        for at, (code, targets) in enumerate(self._statements):
            if at not in failed and (error := _run(code, names, is_watched=is_first)):
                failed[at] = error
            if at in failed:
                names |= {target: Missing(failed[at]) for target in targets if target not in names}
        self._failed = failed
        if self.parsed.is_python_2:
            _make_comparable(names)
        return names

    @cached_property
    def _statements(self) -> list[tuple[CodeType, list[str]]]:
        body = self.parsed.tree.body
        functions = {each.name for each in body if isinstance(each, ast.FunctionDef)}
        last = max((each.lineno for each in body if isinstance(each, DEFINITIONS)), default=0)
        flags = __future__.annotations.compiler_flag  # a type may be from a missing module
        return [
            (compile(ast.Module([each], []), self.file, "exec", flags), _targets_of(each))
            for each in _set_up(body, functions, last)
            if getattr(each, "module", "") != "__future__"
        ]

    def _builtins(self, modules: dict[str, Any]) -> dict[str, Any]:
        def import_module(
            name: str, _: Any = None, __: Any = None, parts: Any = (), level: int = 0
        ) -> Any:
            if name not in modules and (found := self._module(name, modules)):
                modules[name] = found
            return modules.get(name) or builtins.__import__(name, {}, {}, parts)

        old = {"xrange": range, "raw_input": input, "long": int, "unicode": str}
        return vars(builtins) | old | {"__import__": import_module}

    def _module(self, name: str, modules: dict[str, Any]) -> Any:
        """None if Python's own import is to find it."""
        if name not in self._neighbours:
            self._neighbours[name] = None
            with suppress(OSError, SyntaxError, ValueError):
                if (
                    self.folder
                    and (path := self.folder / f"{name}.py").name != Path(self.file).name
                ):
                    self._neighbours[name] = Program.of(path.read_bytes(), str(path), self.folder)
        if neighbour := self._neighbours[name]:
            neighbour.load(modules, name)
            return modules[name]
        if name.partition(".")[0] in DRAWING:
            return Inert()
        if name == "Queue":
            return importlib.import_module("queue")
        values = vars(time) | {"sleep": Inert()} if name == "time" else stand_ins.MODULES.get(name)
        if name.startswith("aima") and not importlib.util.find_spec(name.partition(".")[0]):
            values = stand_ins.MODULES.get(name.rpartition(".")[2])
        vars(module := ModuleType(name)).update(values or {})
        return module if values else None


def _set_up(body: Sequence[ast.stmt], functions: set[str], last: int) -> Iterator[ast.stmt]:
    """The statements that prepare for the search. `last` is the line of the last definition."""
    for statement in body:
        calls = {ast.unparse(n.func) for n in ast.walk(statement) if isinstance(n, ast.Call)}
        is_harmless = calls.isdisjoint(NOT_AT_THE_TOP) and (
            statement.lineno < last or calls.isdisjoint(functions)
        )
        match statement:
            case ast.If(test) if "__name__" in ast.unparse(test):  # its data may be used as globals
                yield from (each for each in statement.body if _is_plain_data(each))
            case ast.If() | ast.Try() if any(isinstance(n, IMPORTS) for n in statement.body):
                yield statement
            case ast.Import(names):  # one of them may be missing
                yield from (ast.copy_location(ast.Import([name]), statement) for name in names)
            case ast.ImportFrom(module, names):
                parts = (ast.ImportFrom(module, [name], 0) for name in names)
                yield from (ast.copy_location(part, statement) for part in parts if module)
            case ast.ClassDef(body=inner) if calls & functions and not any(
                isinstance(each, DEFINITIONS) for each in inner
            ):
                pass  # as in `class main:`
            case ast.FunctionDef() | ast.ClassDef():
                yield statement
            case ast.Expr() if calls and calls <= {"print", "sys.setrecursionlimit"}:
                yield statement
            case _ if is_harmless and (
                isinstance(statement, ASSIGNMENTS) or _builds(statement, last)
            ):
                yield statement


def _builds(statement: ast.stmt, last: int) -> bool:
    """Whether it is a loop that fills a table, or sets where modules are."""
    is_path = isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("sys.path.")
    return is_path or (isinstance(statement, ast.For) and statement.lineno < last)


def _is_plain_data(statement: ast.stmt) -> bool:
    has_calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, IMPORTS) or (isinstance(statement, ast.Assign) and not has_calls)


def _targets_of(statement: ast.stmt) -> list[str]:
    if isinstance(statement, IMPORTS):
        return [(each.asname or each.name).partition(".")[0] for each in statement.names]
    if isinstance(statement, DEFINITIONS):
        return [statement.name]
    return _names_set_in(statement)


def _names_set_in(statement: ast.stmt) -> list[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def _run(code: CodeType, names: dict[str, Any], *, is_watched: bool) -> Exception | None:
    """What went wrong, if anything. Only the first load may print, and needs to be watched."""
    try:
        if is_watched:
            with Watch(LIMITS):
                exec(code, names)
        elif "print" in code.co_names:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                exec(code, names)
        else:
            exec(code, names)
    except Exception as error:
        return error
    except KeyboardInterrupt:
        raise
    except BaseException:
        if not is_watched:
            raise
        return RuntimeError(f"line {code.co_firstlineno} exits, or does not end")
    return None


def _make_comparable(names: dict[str, Any]) -> None:
    """In Python 2, a heap could compare any two objects."""
    for value in names.values():
        is_theirs = isinstance(value, type) and value.__module__ == names["__name__"]
        if is_theirs and not any("__lt__" in vars(each) for each in value.__mro__[:-1]):
            value.__lt__ = lambda a, b: hasattr(a, "__cmp__") and a.__cmp__(b) < 0
