"""The jobs that run in the worker. Requests and replies are JSON, with lists of bytes beside."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from astarlab import formats
from astarlab.app.answer import settings_used
from astarlab.app.examples import EXAMPLES
from astarlab.app.replay import Replay
from astarlab.app.staging import staged
from astarlab.errors import AmbiguousError, AstarlabError
from astarlab.formats import scene_json
from astarlab.formats.csv_export import distances_csv, steps_csv
from astarlab.result import Result
from astarlab.search.settings import algorithm_of, promises_shortest
from astarlab.solving import distances_from, solve
from astarlab.worlds.generators import generate
from astarlab.worlds.grid import Grid
from astarlab.worlds.numbering import numbering
from astarlab.worlds.scene import Scene, Settings, World

Request = dict[str, Any]
Reply = tuple[dict[str, Any], list[Any]]


class Worker:
    """It remembers the last world, so that a request need not carry one that did not change."""

    def __init__(self) -> None:
        self._world: World | None = None

    def handle(self, message: str, blobs: Sequence[bytes]) -> tuple[str, list[Any]]:
        request = json.loads(message)
        try:
            reply, out = getattr(self, request["job"])(request, blobs)
        except AmbiguousError as error:
            reply = {"error": error.question, "option": error.option, "choices": error.choices}
            out = []
        except AstarlabError as error:
            reply, out = {"error": str(error)}, []
        except MemoryError:
            reply, out = {"error": "the browser ran out of memory"}, []
        return json.dumps(reply), out

    def open(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        if "recipe" in request:
            scene = generate(**request["recipe"])
        else:
            files = list(zip(request["names"], blobs, strict=True))
            scene = formats.read(files, **request["options"])
        if request.get("example"):
            scene = EXAMPLES[request["example"]].arranged(scene)
        scene = staged(scene, choose_ends=request.get("choose_ends", True))
        return {"notes": scene.notes}, [scene_json.dumps(scene).encode(errors="replace")]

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
        best = result
        if result.limited or not promises_shortest(settings, scene.world):
            best, _ = _timed(scene, Settings(agent=settings.agent), trace=False)
        return _outcome(scene, result, best, seconds), replay.to_blobs()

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
    result = solve(scene.world, scene.start, set(scene.goals), **asdict(settings), trace=trace)
    return result, time.perf_counter() - began


def _exact(settings: Settings) -> Settings:
    return Settings(agent=settings.agent, waypoints=settings.waypoints)


def _outcome(
    scene: Scene, result: Result[Any], best: Result[Any], seconds: float
) -> dict[str, Any]:
    number = numbering(scene.world).number

    def route(found: Result[Any]) -> dict[str, Any]:
        path, waypoints = (list(map(number, nodes)) for nodes in (found.path, found.waypoints))
        return {"path": path, "costs": found.costs, "waypoints": waypoints}

    return {
        "route": route(result),
        "best": route(best),
        "nearest": route(result.nearest or Result()),
        "expanded": result.expanded,
        "limited": result.limited,
        "seconds": seconds,
    }
