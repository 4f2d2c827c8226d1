"""Calling a function or a method, with each parameter and variable bound by its role."""

import ast
import inspect
import io
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from itertools import islice, permutations
from typing import Any, NamedTuple

from astarlab.analysis.programs.loading import Program
from astarlab.analysis.programs.roles import role_of

MAX_GUESSES = 8  # at the roles of parameters whose names say nothing
MAX_ITEMS = 100_000  # that a generator may give
Roles = tuple[tuple[str, str], ...]  # each parameter that is passed, and its role
Rebind = Callable[[Any], list[str]]  # puts our map into a module or an object; names what it set


class Target(NamedTuple):
    owner: str  # its class, if it is a method
    name: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    def found_in(self, names: Mapping[str, Any]) -> Any:
        return getattr(names[self.owner], self.name) if self.owner else names[self.name]


class Answer(NamedTuple):
    returned: Any
    printed: str
    instance: Any = None  # a method may leave its path there
    rebound: Sequence[str] = ()


def parameters_of(function: Any) -> list[inspect.Parameter]:
    listed = inspect.signature(function).parameters.values()
    named = [each for each in listed if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [each for each in named if each.name not in ("self", "cls")]


@dataclass(frozen=True)
class Call:
    program: Program
    target: Target
    roles: Roles
    made_with: Roles = ()  # for the constructor of a method's class

    def __str__(self) -> str:
        return f"{self.target}({', '.join(name for name, _ in self.roles)})"

    def run(
        self,
        names: dict[str, Any],
        values: Mapping[str, Any],
        rebind: Rebind,
        shown: Callable[[str], str] = str,
    ) -> Answer:
        """`names` are from a fresh `load`, since a program may be written to search only once."""
        instance, returned, output = None, None, io.StringIO()
        function = self.target.found_in(names)
        rebound = rebind(function.__globals__)
        try:
            with redirect_stdout(output):
                if self.target.owner:
                    instance = (owner := names[self.target.owner]).__new__(owner)
                    with suppress(Exception):  # it may read a file, whose data we put in anyway
                        instance.__init__(**arguments_for(self.made_with, values))
                    rebound += rebind(vars(instance))
                    function = getattr(instance, self.target.name)
                returned = function(**arguments_for(self.roles, values))
                if isinstance(returned, Iterator):
                    returned = list(islice(returned, MAX_ITEMS))
        except SystemExit:
            pass  # it has printed its answer
        except Exception as error:  # its own `raise` is a way to say that there is no path
            frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
            if (
                frame.f_code.co_filename != self.program.file
                or line not in self.program.raising_lines
            ):
                raise
        finally:
            print(end=shown(output.getvalue()))
        return Answer(returned, output.getvalue(), instance, rebound)


def calls_of(
    program: Program, names: Mapping[str, Any], target: Target, needed: Sequence[str]
) -> list[Call]:
    """Each likely way to give it the `needed` roles. The likeliest comes first."""
    own = parameters_of(target.found_in(names))
    has_constructor = target.owner and inspect.isfunction(names[target.owner].__init__)
    first = parameters_of(names[target.owner].__init__) if has_constructor else []
    listed = [*first, *own]
    roles = [role_of(each.name) for each in listed]
    is_passed = [
        each.default is each.empty or role in needed
        for each, role in zip(listed, roles, strict=True)
    ]
    unknown = [at for at, role in enumerate(roles) if is_passed[at] and not role]
    missing = [role for role in needed if not any(each.startswith(role) for each in roles)]
    choices = (re.search(r"Literal\[('\w+')", str(each.annotation)) for each in listed)
    own_values = {
        each.name: f"={choice[1]}" for each, choice in zip(listed, choices, strict=True) if choice
    }
    own_values |= _own_arguments(program, target, [each.name for each in own])
    guesses = dict.fromkeys(islice(permutations(missing + [""] * len(unknown), len(unknown)), 999))
    calls = []
    for guess in sorted(guesses, key=lambda guess: guess.count(""))[:MAX_GUESSES]:
        guessed = {
            at: role or own_values.get(listed[at].name, "")
            for at, role in zip(unknown, guess, strict=True)
        }
        pairs = [(each.name, guessed.get(at, roles[at])) for at, each in enumerate(listed)]
        made_with = tuple(pair for at, pair in enumerate(pairs[: len(first)]) if is_passed[at])
        passed = tuple(pair for at, pair in enumerate(pairs) if at >= len(first) and is_passed[at])
        calls.append(Call(program, target, passed, made_with))
    return calls


def arguments_for(roles: Roles, values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: ast.literal_eval(role[1:]) if role[:1] == "=" else values.get(role)
        for name, role in roles
    }


def _own_arguments(program: Program, target: Target, names: list[str]) -> dict[str, str]:
    """The plain values that the program itself passes, each as a role such as "=True"."""
    found = {}
    for node in ast.walk(program.parsed.tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == target.name:
            given = [
                *zip(names, node.args, strict=False),
                *((k.arg, k.value) for k in node.keywords),
            ]
            for name, value in given:
                is_empty = isinstance(value, ast.List | ast.Dict) and len(ast.unparse(value)) == 2
                if isinstance(value, ast.Constant) or is_empty:
                    found[str(name)] = f"={ast.unparse(value)}"
    return found
