"""The exercise: the student picks the entry that is expanded next. Their progress is saved."""

import base64
import zlib
from contextlib import suppress
from typing import Any

from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.shelf import Shelf
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import number, plural
from astarlab.formats.scene import link, page_json, scene_json
from astarlab.formats.text.json_values import encode
from astarlab.protocol.replay import NONE
from astarlab.worlds.nodes import Node
from astarlab.worlds.scene import Progress, Scene
from astarlab.worlds.world import World

MAX_SAVED = 50  # exercises; the one that was worked on longest ago is forgotten


class Exercise:
    """While the page has one, it shows the Practice tab, and the map cannot be changed."""

    def __init__(self, scene: Scene, shelf: Shelf, given: Progress) -> None:
        """It goes on as the student left it. If it is new to them, it begins as `given`."""
        self.key, self._shelf = key_of(scene), shelf
        self.progress = saved_progress(scene, shelf) or given
        self.asked = self.progress.picks  # the picks that the worker has to follow
        self.feedback, self.was_right = "", True
        self._last_try: object = None

    def is_outdated(self, scene: Scene) -> bool:
        return saved_progress(scene, self._shelf) not in (None, self.progress)

    def start_again(self) -> None:
        self.asked, self.feedback, self._last_try = (), "", None
        self._save(Progress())

    def pick(self, step: Step, node: Node, entry: int = NONE, *, is_hint: bool = False) -> None:
        """A pick on the map names no entry, so it means the best way to that node."""
        right, progress = _right_entries(step), self.progress
        ways = sorted(each for each in right if step.node(each) == node)
        if entry == NONE:
            waiting = [each for each in step.frontier if step.node(each) == node]
            entry = min(ways or waiting, key=step.sort_key, default=NONE)
        is_double_click, self._last_try = (
            self._last_try in ((node, entry), (node, NONE)),
            (node, entry),
        )
        if entry in right:
            tie = f", tied with {plural(len(right) - 1, 'other')}" if len(right) > 1 else ""
            self.feedback = (
                f"{'' if is_hint else 'Right: '}{step.name(entry)} {_merit(step, entry)}{tie}."
            )
            picks = (*progress.picks, (node, ways.index(entry)))
            if entry != step.replay.expands[step.number + 1]:
                self.asked = picks  # they broke a tie the other way, so the search must follow
            self.was_right, self._last_try = True, (node, NONE)
            self._save(progress._replace(picks=picks, hints=progress.hints + is_hint))
        elif not is_double_click:
            self.feedback, self.was_right = _why_wrong(step, node, entry), False
            self._save(progress._replace(misses=progress.misses + 1))

    def step_in(self, answer: Answer) -> int:
        """The step that the picks have reached. Any that the search does not follow is dropped."""
        picks = self.progress.picks
        if not (replay := answer.replay):
            return 0
        nodes = replay.numbering(answer.scene.world)
        expanded = (nodes.node(replay.node[entry]) for entry in replay.expands[1:])
        same = [node == other for (node, _), other in zip(picks, expanded, strict=False)]
        step = [*same, False].index(False)
        progress = self.progress._replace(picks=picks[:step], is_done=step == replay.steps)
        if progress != self.progress:
            self._save(progress)
        return step

    def _save(self, progress: Progress) -> None:
        self.progress, records = progress, self._shelf.get() or {}
        records = {key: record for key, record in records.items() if key != self.key}
        records[self.key] = progress._asdict()
        self._shelf.keep("", dict(list(records.items())[-MAX_SAVED:]))


def saved_progress(scene: Scene, shelf: Shelf) -> Progress | None:
    with suppress(AstarlabError, LookupError, TypeError, ValueError):  # it is new, or damaged
        record = (shelf.get() or {})[key_of(scene)]
        if isinstance(record, list):  # as version 2 saved it
            is_done, misses, hints, *picks = record
            nodes = map(scene.numbering.node, picks) if scene.world.is_finite else picks
            record = Progress(tuple((n, 0) for n in nodes), misses, hints, bool(is_done))._asdict()
        return page_json.progress_from(record, scene.world)
    return None


def key_of(scene: Scene) -> str:
    """A checksum of what decides the right picks, written as version 2 wrote a link to it."""
    question: dict[str, Any] = scene_json.question_data(
        Scene(scene.world, scene.start, scene.goal, scene.settings)
    )
    if scene.code.is_used:
        question |= {"code": scene.code.text, "uses_code": True}
    del question["style"]
    world = scene.world.derived(_as_version_2)
    text = world + encode(question | {"step": None, "style": "plain"})[1:] + "\n"
    packed = zlib.compress(text.encode(), link.packing_level(len(world.encode())))
    return str(zlib.crc32(base64.urlsafe_b64encode(packed).rstrip(b"=")))


def _as_version_2(world: World) -> str:
    text = scene_json.world_part(world, compact=True)
    return text.replace(f'"version":{scene_json.VERSION}', '"version":2', 1)


def _right_entries(step: Step) -> list[int]:
    """Every entry that is tied for the lowest f is right, unless there is a rule for ties."""
    first = step.next_entries(1)[0]
    if step.answer.rules.strict_ties or step.is_early_goal(first):
        return [first]
    return [first, *step.tied_with(first)]


def _merit(step: Step, entry: int) -> str:
    if step.is_early_goal(entry):
        return "is a goal, and is tested as soon as it is generated"
    merit = f"has {step.algorithm.picks}"
    if step.answer.order.by == "priority":
        merit += f" ({step.f_in_words(entry)})"
    if step.answer.rules.strict_ties and step.tied_with(entry):
        merit += f" and, in the tie, {step.answer.order.winner}"
    return merit


def _why_wrong(step: Step, node: Node, entry: int) -> str:
    name, replay, order = step.world.name(node), step.replay, step.answer.order
    if entry == NONE:
        starts_again = replay.depth[step.frontier[-1]] == 0  # a new round forgets all
        is_expanded = step.numbers(node) and not starts_again
        cause = "it has been expanded already" if is_expanded else "it is not in the frontier yet"
        return f"Not {name}: {cause}."
    first = step.next_entries(1)[0]
    if ways := [e for e in step.frontier if e != entry and step.node(e) == node]:
        name = f"this way to {name}"
    fate, measure = replay.fate(entry, step.number), step.algorithm.measure
    if fate != "frontier":
        cause = "it has been expanded already" if fate == "expanded" else "it is struck out"
    elif step.is_early_goal(first):
        cause = "a goal has been generated, and it is tested at once"
    elif entry in step.tied_with(first):
        tie = (
            f"{measure} = {number(replay.f[entry])}" if order.by == "priority" else "the same depth"
        )
        other = "another way" if first in ways else step.name(first)
        cause = f"it and {other} both have {tie}. In a tie, take the one with {order.winner}"
    elif order.by != "priority":
        cause = f"another node has {step.algorithm.picks}"
    else:
        other = "another way's" if first in ways else "another node's"
        cause = (
            f"its {measure} is {step.f_in_words(entry)}, and {other} is {number(replay.f[first])}"
        )
    return f"Not {name}: {cause}."
