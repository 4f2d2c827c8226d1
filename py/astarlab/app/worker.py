"""The jobs that run in the worker. Requests and replies are JSON, with lists of bytes beside."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from astarlab.app.answer import settings_used
from astarlab.app.graph_edits import graph_of
from astarlab.app.replay import Replay
from astarlab.app.worker_opening import opened, previews, sample
from astarlab.errors import AmbiguousError, AstarlabError
from astarlab.formats import scene_json
from astarlab.formats.csv_export import distances_csv, steps_csv
from astarlab.result import Result
from astarlab.search.settings import algorithm_of, promises_shortest
from astarlab.solving import distances_from, solve
from astarlab.worlds.grid import Grid
from astarlab.worlds.numbering import numbering
from astarlab.worlds.scene import Scene, Settings, World
from astarlab.worlds.streets import has_streets, itinerary, recosted

MOST_STEPS = 500_000  # of a replay: more would not fit in the memory that a browser gives

Request = dict[str, Any]
Reply = tuple[dict[str, Any], list[Any]]


class Worker:
    """It remembers the last world, so that a request need not carry one that did not change."""

    def __init__(self, progress: Callable[[float], None] = lambda _: None) -> None:
        self._progress = progress
        self._world: World | None = None

    def handle(self, message: str, blobs: Sequence[bytes]) -> tuple[str, list[Any]]:
        request = json.loads(message)
        try:
            reply, out = getattr(self, request["job"])(request, blobs)
        except AstarlabError as error:
            reply, out = {"error": str(error)}, []
        except MemoryError:
            reply, out = {"error": "the browser ran out of memory"}, []
        return json.dumps(reply), out

    def open(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        files = list(zip(request.get("names", ()), blobs, strict=False))
        try:
            if "fastest" in request:
                scene = self._scene(request, blobs)
                scene = replace(scene, world=recosted(graph_of(scene), fastest=request["fastest"]))
            else:
                scene = opened(request, files, self._progress)
        except AmbiguousError as error:
            choices = previews(files, request["options"], error)
            return {"error": error.question, "previews": choices, "sample": sample(files)}, []
        except AstarlabError as error:
            return {"error": str(error), "sample": sample(files)}, []
        self._world = scene.world
        reply = {"notes": scene.notes, "sample": sample(files)}
        return reply, [scene_json.dumps(scene).encode(errors="replace")]

    def route(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        """A shortest path as quickly as can be, with no replay."""
        scene = self._scene(request, blobs)
        result, seconds = _timed(scene, _exact(scene.settings), trace=False)
        return _outcome(scene, result, result, seconds), []

    def search(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        scene = self._scene(request, blobs)
        settings = settings_used(scene)
        result, seconds = _timed(scene, settings, trace=True)
        assert result.trace
        priority = algorithm_of(settings).priority(settings)
        replay = Replay.record(result.trace, numbering(scene.world), priority)
        cut = result.limited and result.expanded == MOST_STEPS
        if cut:  # the replay stops short, but the answer is the whole search's
            quick = _exact(settings) if promises_shortest(settings, scene.world) else settings
            result = replace(_timed(scene, quick, trace=False)[0], expanded=MOST_STEPS)
        best = result
        if result.limited or not promises_shortest(settings, scene.world):
            best, _ = _timed(scene, Settings(agent=settings.agent), trace=False)
        return _outcome(scene, result, best, seconds) | {"cut": cut}, replay.to_blobs()

    def step_table(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        scene = self._scene(request, blobs)
        settings = settings_used(scene)
        trace = _timed(scene, settings, trace=True)[0].trace
        assert trace
        return {}, [steps_csv(trace, algorithm_of(settings).priority(settings)).encode("utf-8-sig")]

    def distance_table(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        scene = self._scene(request, blobs)
        distances = distances_from(scene.world, scene.start, agent=scene.settings.agent)
        text = distances_csv(distances, cells=isinstance(scene.world, Grid))
        return {}, [text.encode("utf-8-sig")]

    def _scene(self, request: Request, blobs: Sequence[bytes]) -> Scene:
        if blobs:
            self._world = scene_json.parse(blobs[0]).world
        assert self._world is not None, "the first request carries a world"
        return scene_json.with_question(self._world, request["question"])


def _timed(scene: Scene, settings: Settings, *, trace: bool) -> tuple[Result[Any], float]:
    began = time.perf_counter()
    limit = MOST_STEPS if trace and settings.algorithm != "ida" else None  # IDA* has a lower one
    goals = set(scene.goals)
    result = solve(scene.world, scene.start, goals, **asdict(settings), limit=limit, trace=trace)
    return result, time.perf_counter() - began


def _exact(settings: Settings) -> Settings:
    return replace(settings, algorithm="auto", heuristic=None, ties="lower-h")


def _outcome(
    scene: Scene, result: Result[Any], best: Result[Any], seconds: float
) -> dict[str, Any]:
    number = numbering(scene.world).number

    def route(found: Result[Any]) -> dict[str, Any]:
        path, waypoints = (list(map(number, nodes)) for nodes in (found.path, found.waypoints))
        return {"path": path, "costs": found.costs, "waypoints": waypoints}

    trip = None
    if result.found and not isinstance(scene.world, Grid) and has_streets(scene.world):
        found = itinerary(scene.world, result.path)
        trip = found.metres, found.seconds, found.legs
    return {
        "trip": trip,
        "route": route(result),
        "best": route(best),
        "nearest": route(result.nearest or Result()),
        "expanded": result.expanded,
        "limited": result.limited,
        "seconds": seconds,
    }
