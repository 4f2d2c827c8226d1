"""Trying a way to call a search, and keeping the most telling reason why none works."""

from collections.abc import Callable
from typing import TypeVar

from astarlab.analysis.own_search.running import quiet
from astarlab.analysis.own_search.watch import Limits, Watch, line_of
from astarlab.analysis.programs.calling import Call

Value = TypeVar("Value")
LIMITS = Limits(0, 40_000, 40_000)
MAX_LINES = 3_000_000  # of all tries together


class Tries:
    def __init__(self, progress: Callable[[], None]) -> None:
        self._progress, self._lines, self._last_lines = progress, 0, 0
        self._best = -1.0, ""  # how far a try came, and what happened then

    @property
    def reason(self) -> str:
        return self._best[1]

    def run(self, call: Call, attempt: Callable[[], Value]) -> Value | None:
        self._progress()
        watch = Watch(LIMITS)
        try:
            with quiet(), watch:
                return attempt() if self._lines < MAX_LINES else None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            what = f"raises {type(error).__name__} on line {line_of(error)}: {error!s:.200}"
            how_far = 0 if watch.reason else watch.lines
            self._note(how_far, f"{call} {'does not end' if watch.reason else what}")
            return None
        finally:
            self._lines += watch.lines
            self._last_lines = watch.lines

    def note_answer(self, call: Call, answer: str) -> None:
        self._note(
            self._last_lines,
            f"{call} returns {answer}, and no path was found in that or in what it prints",
        )

    def _note(self, how_far: float, what: str) -> None:
        if how_far > self._best[0]:
            self._best = how_far, what
