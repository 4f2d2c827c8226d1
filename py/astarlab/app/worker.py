"""The jobs that run in the worker. Requests and replies are JSON, with lists of bytes beside."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from astarlab import formats
from astarlab.app.examples import EXAMPLES
from astarlab.app.replay import Replay
from astarlab.app.staging import staged
from astarlab.errors import AmbiguousError, AstarlabError
from astarlab.formats import scene_json
from astarlab.formats.csv_export import steps_csv
from astarlab.result import Result
from astarlab.search.algorithms import ALGORITHMS
from astarlab.search.heuristics import HEURISTICS
from astarlab.solving import solve
from astarlab.worlds.generators import generate
from astarlab.worlds.numbering import numbering
from astarlab.worlds.scene import Scene, World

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

    def search(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        scene = self._scene(request, blobs)
        began = time.perf_counter()
        result = _solve(scene)
        seconds = time.perf_counter() - began
        assert result.trace
        nodes = numbering(scene.world)
        replay = Replay.record(result.trace, nodes, ALGORITHMS[scene.settings.algorithm].priority)
        best = result if _is_exact(scene) else solve(scene.world, scene.start, scene.goal)
        reply = {
            "path": list(map(nodes.number, result.path)),
            "costs": result.costs,
            "expanded": result.expanded,
            "seconds": seconds,
            "best_path": list(map(nodes.number, best.path)),
            "best_cost": best.cost,
        }
        return reply, replay.to_blobs()

    def step_table(self, request: Request, blobs: Sequence[bytes]) -> Reply:
        scene = self._scene(request, blobs)
        trace = _solve(scene).trace
        assert trace
        text = steps_csv(trace, ALGORITHMS[scene.settings.algorithm].priority)
        return {}, [text.encode("utf-8-sig")]

    def _scene(self, request: Request, blobs: Sequence[bytes]) -> Scene:
        if blobs:
            self._world = scene_json.parse(blobs[0]).world
        assert self._world is not None, "the first request carries a world"
        return scene_json.with_question(self._world, request["question"])


def _solve(scene: Scene) -> Result[Any]:
    return solve(scene.world, scene.start, scene.goal, **asdict(scene.settings), trace=True)


def _is_exact(scene: Scene) -> bool:
    name = scene.settings.heuristic
    return name is None or HEURISTICS[name].never_overestimates(scene.world)
