"""The user's own Python: loading it, calling it, and keeping what it prints."""

import math
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cached_property
from typing import Any

from astarlab.core.errors import AstarlabError
from astarlab.core.nodes import Node
from astarlab.core.printed import LimitedOutput
from astarlab.worlds.world import World

FILE = "<your code>"
MAX_H = 1e100  # so that sums stay finite
REPORT_EVERY = 0.25  # seconds; the page stops a worker that does not report


class CodeError(AstarlabError):
    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {message}" if line else message)
        self.line = line


class UserCode:
    """The text of the Python tab, in any mode. It runs when one of its names is first needed."""

    def __init__(self, text: str, world: World, report: Callable[[None], None]) -> None:
        self.text, self.world, self.output = text, world, LimitedOutput()
        self._report, self.last_report = report, -math.inf

    @cached_property
    def names(self) -> dict[str, Any]:
        # A copy, so that the code cannot change the map under its own search.
        names: dict[str, Any] = {"__name__": "__main__", "math": math, "world": self.world.copy()}
        self.run(lambda: exec(compile(self.text, FILE, "exec"), names))
        return names

    def function(self, signature: str) -> Any:
        """The function that the code must define, such as "heuristic(node, goal)"."""
        function = self.names.get(signature.partition("(")[0])
        if not callable(function):
            raise CodeError(f"the code must define {signature}")
        return function

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Keep what the code prints, and find the line of its error."""
        self.made_progress()
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                return function(*arguments)
        except SyntaxError as error:
            raise CodeError(f"{type(error).__name__}: {error.msg}", error.lineno or 0) from None
        except BaseException as error:  # `exit()` too: it must not end the worker
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
            if isinstance(error, AstarlabError) and not lines:  # about what the code has given us
                raise CodeError(str(error)[:300]) from None
            text = "it ran out of memory" if isinstance(error, MemoryError) else str(error)[:300]
            raise CodeError(f"{type(error).__name__}: {text}", lines[-1] if lines else 0) from None

    def made_progress(self) -> None:
        """Tell the page that the user's code runs, and has not hung."""
        if time.monotonic() - self.last_report > REPORT_EVERY:
            self.last_report = time.monotonic()
            self._report(None)

    @cached_property
    def heuristic(self) -> Callable[[Node, Node], float]:
        """It calls the user's function once for each node and goal, so all jobs agree on h."""
        known: dict[tuple[Node, Node], float] = {}

        def heuristic(node: Node, goal: Node) -> float:
            if (node, goal) not in known:
                h = self.run(self.function("heuristic(node, goal)"), node, goal)
                if isinstance(h, bool) or not isinstance(h, int | float) or h != h:
                    call = f"heuristic({node!r}, {goal!r})"
                    raise CodeError(f"{call} returned {h!r:.60}, which is not a number")
                known[node, goal] = h if h == math.inf else float(min(max(h, -MAX_H), MAX_H))
            self.made_progress()
            return known[node, goal]

        return heuristic
