"""Ends other people's loops, also those that call nothing of ours, by counting their lines."""

import math
import sys
import traceback
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from opcode import opmap
from types import FrameType
from typing import Any, Literal, NamedTuple, Self

NOT_THEIRS = sys.stdlib_module_names | {"astarlab"}
# Python 3.11 reports no lines for `while True: pass`, so there we count instructions.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])
Reason = Literal["repeats", "idles", "waits"]


class Limits(NamedTuple):
    """Counts, and not seconds, so that a slow computer gives the same answer."""

    expansions: int
    lines: float = math.inf  # of Python, in all; if infinite, lines are not counted
    idle_lines: float = math.inf  # from one expansion to the next


class Stopped(BaseException):
    """It is no Exception, so that `except Exception` lets it through."""

    def __init__(self, on_swallowed: Callable[[FrameType], None]) -> None:
        self._on_swallowed = on_swallowed

    def __del__(self) -> None:
        # Python stops counting lines once we raise. If a bare `except` ate this, count again.
        self._on_swallowed(sys._getframe().f_back or sys._getframe())


class Watch:
    """Inside `with`, their code is stopped at the limits. `reason` then says why, and `line` where.

    repeats  it expanded too often
    idles    it ran for too long without expanding
    waits    it asked an empty `queue.Queue` for an item, which would wait for ever
    """

    def __init__(self, limits: Limits) -> None:
        self.reason: Reason | None = None
        self.line = self.lines = 0
        self._limits, self._expansions, self._is_on = limits, 0, False
        self._last_line = limits.idle_lines

    def __enter__(self) -> Self:
        self._earlier_trace, self._is_on = sys.gettrace(), True  # such as a debugger's
        self._outside = sys._getframe(1)  # this frame, and those that called it, are not theirs
        if self._limits.lines < math.inf:
            sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        self._is_on = False
        sys.settrace(self._earlier_trace)

    def count_expansion(self) -> None:
        self._expansions += 1
        if self._expansions > self._limits.expansions or self.lines > self._limits.lines:
            raise self._stop("repeats", sys._getframe())
        self._last_line = self.lines + self._limits.idle_lines

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if _is_theirs(frame):
            frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
            return self._on_line
        caller = frame.f_back
        is_waiting = frame.f_code.co_name == "wait" and frame.f_locals.get("timeout", 0) is None
        if is_waiting and caller and caller.f_globals.get("__name__") == "queue":
            raise self._stop("waits", frame)
        return None

    def _on_line(self, frame: FrameType, event: str, _argument: object) -> Any:
        self.lines += 1
        if self.lines > self._last_line and event in ("line", "opcode"):
            raise self._stop("idles", frame)
        return self._on_line

    def _stop(self, reason: Reason, frame: FrameType) -> Stopped:
        if not self.reason:
            self.reason = reason
            stack = takewhile(
                lambda pair: pair[0] is not self._outside, traceback.walk_stack(frame)
            )
            self.line = their_line(list(stack)[::-1])
        self._last_line = 0  # none of their lines may run now
        return Stopped(self._count_again)

    def _count_again(self, frame: FrameType) -> None:
        if self._is_on and _is_theirs(frame):
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)


def their_line(frames: list[tuple[FrameType, int]]) -> int:
    """The innermost line in the file of their search, or 0. The outermost frame comes first."""
    theirs = [(frame.f_code, line) for frame, line in frames if _is_theirs(frame)]
    # A dataclass writes methods whose lines are in no file.
    written = [pair for pair in theirs if not _is_made_up(pair[0].co_filename, pair[0].co_name)]
    lines = [line for code, line in written if code.co_filename == written[0][0].co_filename]
    return lines[-1] if lines else 0


def line_of(error: BaseException) -> int:
    return their_line(list(traceback.walk_tb(error.__traceback__)))


def _is_made_up(file: str, function: str) -> bool:
    return file == "<string>" and function in ("__lt__", "__le__", "__gt__", "__ge__", "__hash__")


def _is_theirs(frame: FrameType) -> bool:
    return _is_their_module(frame.f_globals.get("__name__"))


@cache
def _is_their_module(name: object) -> bool:
    return str(name).partition(".")[0] not in NOT_THEIRS
