"""The exercise: the student picks the entry that is expanded next. Their progress is saved."""

from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.shelf import Shelf
from astarlab.core.nodes import Node
from astarlab.core.wording import number, plural
from astarlab.formats.scene.progress import key_of, saved_progress, with_progress
from astarlab.scenes.scene import Progress, Scene
from astarlab.steps.replay import NONE


class Exercise:
    """While the page has one, it shows the Practice tab, and the map cannot be changed."""

    def __init__(self, scene: Scene, shelf: Shelf, given: Progress) -> None:
        """It goes on as the student left it. If it is new to them, it begins as `given`."""
        self.key, self._shelf = key_of(scene), shelf
        self.progress = saved_progress(shelf.get(), scene) or given
        self.asked = self.progress.picks  # the picks that the worker has to follow
        self.feedback, self.was_right = "", True
        self._last_try: object = None

    def is_outdated(self, scene: Scene) -> bool:
        return saved_progress(self._shelf.get(), scene) not in (None, self.progress)

    def start_again(self) -> None:
        self.asked, self.feedback, self._last_try = (), "", None
        self._save(Progress())

    def pick(self, step: Step, node: Node, entry: int = NONE, *, is_hint: bool = False) -> None:
        """A pick on the map names no entry, so it means the best way to that node."""
        right, progress = step.right_entries(), self.progress
        ways = sorted(each for each in right if step.node(each) == node)
        if entry == NONE:
            waiting = [each for each in step.frontier if step.node(each) == node]
            entry = min(ways or waiting, key=step.sort_key, default=NONE)
        is_double_click = self._last_try in ((node, entry), (node, NONE))
        self._last_try = node, entry
        if entry in right:
            tie = f", tied with {plural(len(right) - 1, 'other')}" if len(right) > 1 else ""
            says = f"{step.name(entry)} {_merit(step, entry)}{tie}."
            self.feedback = says if is_hint else f"Right: {says}"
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
        nodes = replay.numbering(answer.scene.world.numbering)
        expanded = (nodes.node(replay.node[entry]) for entry in replay.expands[1:])
        same = [node == other for (node, _), other in zip(picks, expanded, strict=False)]
        step = [*same, False].index(False)
        progress = self.progress._replace(picks=picks[:step], is_done=step == replay.steps)
        if progress != self.progress:
            self._save(progress)
        return step

    def _save(self, progress: Progress) -> None:
        self.progress = progress
        self._shelf.keep("", with_progress(self._shelf.get(), self.key, progress))


def _merit(step: Step, entry: int) -> str:
    if step.is_early_goal(entry):
        return "is a goal, and is tested as soon as it is generated"
    merit = f"has {step.answer.picks}"
    if step.search.order.by == "priority" or step.search.order.then_priority:
        merit += f" ({step.f_in_words(entry)})"
    if step.answer.rules.strict_ties and step.tied_with(entry):
        merit += f" and, in the tie, {step.search.order.winner}"
    return merit


def _why_wrong(step: Step, node: Node, entry: int) -> str:
    name, replay, order = step.world.name(node), step.replay, step.search.order
    if entry == NONE:
        starts_again = replay.depth[step.frontier[-1]] == 0  # a new round forgets all
        is_expanded = step.numbers(node) and not starts_again
        cause = "it has been expanded already" if is_expanded else "it is not in the frontier"
        return f"Not {name}: {cause}."
    first = step.next_entries(1)[0]
    if ways := [e for e in step.frontier if e != entry and step.node(e) == node]:
        name = f"this way to {name}"
    fate = replay.fate(entry, step.number)
    measure, lowest = step.algorithm.measure, number(replay.f[first])
    if fate != "frontier":
        cause = "it has been expanded already" if fate == "expanded" else "it is struck out"
    elif step.is_early_goal(first):
        cause = "a goal has been generated, and it is tested at once"
    elif entry in step.tied_with(first):
        tie = (
            f"{measure} = {lowest}"
            if order.by == "priority" or order.then_priority
            else "the same depth"
        )
        other = "another way" if first in ways else step.name(first)
        cause = f"it and {other} both have {tie}. In a tie, take the one with {order.winner}"
    elif order.by != "priority":
        cause = f"another node has {step.answer.picks}"
    else:
        other = "another way's" if first in ways else "another node's"
        cause = f"its {measure} is {step.f_in_words(entry)}, and {other} is {lowest}"
    return f"Not {name}: {cause}."
