"""Checking files side by side, each in a process of its own that leaves nothing behind."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import astarlab
from astarlab.analysis.own_search.report import SearchCheck
from astarlab.cli.checking import child
from astarlab.cli.checking.child import Report, as_data
from astarlab.core.wording import number


class Running(NamedTuple):
    place: int  # of its file
    process: Any
    deadline: float


def check_all(
    files: Sequence[tuple[str, bytes]], options: dict[str, Any], seconds: float
) -> Iterator[tuple[int, Report]]:
    """Each file's place and its report, as they get ready."""
    context, waiting, running = (
        _context(is_class=len(files) > 1),
        list(enumerate(files))[::-1],
        list[Running](),
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            while waiting or running:
                while waiting and len(running) < (os.cpu_count() or 1):
                    place, (name, source) = waiting.pop()
                    arguments = source, name, options, seconds, Path(folder, str(place))
                    (process := context.Process(target=child.check, args=arguments)).start()
                    running.append(Running(place, process, time.monotonic() + seconds))
                # A process that it started may hold its sentinel open, so look again soon.
                wait([each.process.sentinel for each in running], timeout=0.1)
                for each in list(running):
                    is_alive = each.process.is_alive()
                    if not is_alive or time.monotonic() > each.deadline:
                        _end(each.process)
                        running.remove(each)
                        answer = Path(folder, str(each.place))
                        yield (
                            each.place,
                            _too_slow(seconds) if is_alive else _report_in(answer, each.process),
                        )
        finally:
            for each in running:
                _end(each.process)
            _stop_helpers()


def _context(*, is_class: bool) -> Any:
    ours = str(Path(astarlab.__file__).parents[1])
    if ours not in (paths := os.environ.get("PYTHONPATH", "")).split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (ours, paths)))
    # With a fixed seed, sets keep their order, so that a file gets the same report each time.
    # A safe path keeps a student's `random.py` from taking the place of Python's own.
    os.environ.update(PYTHONHASHSEED="0", PYTHONSAFEPATH="1")
    if sys.platform == "win32" or not is_class:
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload(["astarlab.cli.checking.warm_up"])
    return multiprocessing.get_context("forkserver")


def _end(process: Any) -> None:
    """End it, and whatever it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


def _stop_helpers() -> None:
    """Python's own helper processes would end only a moment after this one."""
    for name in "forkserver", "resource_tracker":
        with suppress(KeyError, AttributeError, OSError):
            getattr(sys.modules[f"multiprocessing.{name}"], f"_{name}")._stop()


def _too_slow(seconds: float) -> Report:
    message = f"The file was stopped after {number(seconds)} seconds."
    advice = "Does it wait for something, or take very long to build its data?"
    return as_data(SearchCheck(False, message, advice=advice)) | {"is_too_slow": True}


def _report_in(answer: Path, process: Any) -> Report:
    try:
        return dict(json.loads(answer.read_bytes()))
    except (OSError, ValueError):
        ending = f"Python ended with status {process.exitcode} before the check was done."
        return as_data(
            SearchCheck(False, ending, advice="A search must return its answer, and not exit.")
        )
