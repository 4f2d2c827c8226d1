"""The page's side of the worker. One job runs, and the newest job of each kind waits."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from astarlab.app.effects import Effect, RestartWorker, Send
from astarlab.core.gradual import Gradual, Value
from astarlab.formats.scene import scene_json
from astarlab.protocol.codec import BadMessageError, decode, encode
from astarlab.protocol.edits import edits_between
from astarlab.protocol.messages import Envelope, Failure, Open, Reply, Request
from astarlab.scenes.scene import Scene
from astarlab.worlds.world import World

# All in seconds. A restart is slow, so an unwanted job gets some time to end by itself.
MAX_UNWANTED = 1.5
MAX_FRAME = 0.25  # a longer frame means that the page was held up, not that the worker was slow
MAX_TURN = 0.025  # of the page's own part of a job, in one frame
MAX_SILENCE, MORE_SILENCE_PER_NODE = 3.0, 20e-6  # while the user's code runs


@dataclass
class Job:
    request: Request[Any]
    on_reply: Callable[[Any], object]
    scene: Scene | None
    even_if_late: bool  # whether its reply is still useful after the job was cancelled
    is_wanted: bool = True
    seconds: float = 0.0  # since it began
    silence: float = 0.0  # since it last reported
    is_in_our_code: bool = False  # by that report; only the user's code is stopped for silence
    rest: Gradual[Any] | None = None  # the page's own part of it, after the worker's

    @property
    def runs_code(self) -> bool:
        return bool(self.scene and self.scene.code.runs) and not isinstance(self.request, Open)


class JobQueue:
    def __init__(self, outbox: list[Effect]) -> None:
        self._outbox = outbox
        self._waiting: list[Job] = []
        self._running: Job | None = None
        self._is_ready = False
        self._has_run_code = False
        self._has_failed = False  # since the worker last got a whole map
        self.workers_world: World | None = None  # it need not be sent again
        self.progress: float | None = None  # of the running job, if that reports any

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def pending(self, kind: type[Request[Any]]) -> Job | None:
        jobs = filter(None, (self._running, *self._waiting))
        return next((job for job in jobs if job.is_wanted and isinstance(job.request, kind)), None)

    def submit(
        self,
        request: Request[Reply],
        on_reply: Callable[[Reply | Failure], object],
        scene: Scene | None = None,
        *,
        even_if_late: bool = False,
    ) -> None:
        self.cancel(type(request))
        self._waiting.append(Job(request, on_reply, scene, even_if_late))
        self._send_next()

    def finish_gradually(
        self, request: Request[Any], rest: Gradual[Value], on_end: Callable[[Value], object]
    ) -> None:
        """For a reply that takes long to use. Its job runs on, in the page, a little each frame."""
        self._running = Job(request, on_end, None, even_if_late=False, rest=rest)

    def cancel(self, *kinds: type[Request[Any]]) -> None:
        self._waiting = [job for job in self._waiting if not isinstance(job.request, kinds)]
        if self._running and isinstance(self._running.request, kinds):
            self._running.is_wanted = False

    def stop(self) -> None:
        self._waiting.clear()
        if self._running:
            self._restart()

    def tick(self, seconds: float) -> None:
        if not (job := self._running):
            return
        if job.rest:
            self._go_on(job, job.rest)
            return
        job.seconds += min(seconds, MAX_FRAME)
        job.silence += min(seconds, MAX_FRAME)
        nodes = job.scene.world.numbering.size if job.scene else 0
        is_watched = job.runs_code and not job.is_in_our_code
        if not job.is_wanted and job.seconds > MAX_UNWANTED:
            self._restart()
        elif is_watched and job.silence > MAX_SILENCE + MORE_SILENCE_PER_NODE * nodes:
            self.on_crash(f"it gave no answer for {MAX_SILENCE:g} seconds, so it was stopped")

    def on_ready(self) -> None:
        self._is_ready = True
        self._send_next()

    def on_progress(self, share: float | None) -> None:
        self.progress = share or None
        if self._running:
            self._running.silence, self._running.is_in_our_code = 0.0, share is not None

    def on_reply(self, text: str, blobs: Sequence[bytes]) -> None:
        job, self._running, self.progress = self._running, None, None
        try:
            if job and (job.is_wanted or job.even_if_late):
                expected = job.request.reply_type(), Failure
                reply = decode(text, blobs, expected, job.scene.world if job.scene else None)
                self._has_failed |= isinstance(reply, Failure)
                job.on_reply(reply)
        except BadMessageError:
            if not self._has_run_code:
                raise  # then the mistake is ours
            self._running = job
            self.on_crash("it damaged the worker, which was started again")
        finally:
            self._send_next()

    def on_crash(self, cause: str) -> None:
        job = self._running
        self._restart()
        if job and job.is_wanted:
            job.on_reply(Failure(cause, line=0 if job.runs_code else None))

    def _go_on(self, job: Job, rest: Gradual[Any]) -> None:
        self._running, until = None, time.monotonic() + MAX_TURN
        try:
            while job.is_wanted:
                next(rest)
                if time.monotonic() > until:
                    self._running = job
                    break
        except StopIteration as end:
            job.on_reply(end.value)
        finally:
            self._send_next()

    def _restart(self) -> None:
        self._running = self.workers_world = self.progress = None
        self._is_ready = self._has_run_code = False
        self._outbox.append(RestartWorker())

    def _send_next(self) -> None:
        if self._running or not self._is_ready or not self._waiting:
            return
        if self._has_run_code and self.pending(Open):
            self._restart()  # whatever that code did to the worker must not reach the next map
            return
        job = self._running = self._waiting.pop(0)
        world = job.scene.world if job.scene else None
        question = scene_json.question_data(job.scene) if job.scene else None
        new_world, edits = None, None
        if world is not None and world is not self.workers_world:
            # The user's code, or a failure halfway through an edit, may have changed its copy.
            if self.workers_world is not None and not (self._has_run_code or self._has_failed):
                edits = edits_between(self.workers_world, world)
            if edits is None:
                new_world = scene_json.dumps(Scene(world)).encode(errors="replace")
                self._has_failed = False
        self._has_run_code |= job.runs_code
        # The worker keeps a map that it opens, even if the page no longer wants it.
        self.workers_world = None if isinstance(job.request, Open) else world
        envelope = Envelope(*encode(job.request, world), question, new_world, edits or ())
        self._outbox.append(Send(*encode(envelope)))
