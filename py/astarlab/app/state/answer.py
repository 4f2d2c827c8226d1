"""The worker's answer to a scene, and one step of the search in that answer."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any

from astarlab.core.nodes import Node
from astarlab.core.result import Result
from astarlab.core.wording import number
from astarlab.drawing.camera import Box
from astarlab.protocol.messages import (
    Analysis,
    Check,
    Checked,
    Count,
    Counted,
    Failure,
    Outcome,
    Reply,
    Totals,
)
from astarlab.protocol.reach import Reach
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import OWN_SEARCH, Algorithm
from astarlab.solver.conventions import SearchRules
from astarlab.solver.fit import algorithm_of, picks_of, rules_of
from astarlab.solver.settings import Settings
from astarlab.steps.moment import Moment
from astarlab.steps.replay import NONE
from astarlab.steps.traced import TracedSearch


def same_question(a: Scene, b: Scene) -> bool:
    """The page never edits a world in place, so a changed world is always another object."""
    return a.world is b.world and _question(a) == _question(b)


def _question(scene: Scene) -> tuple[object, ...]:
    code = scene.code._replace(consistent_only=False) if scene.code.runs else None
    return scene.start, scene.goal, scene.settings, scene.view.rival, scene.view.exercise, code


@dataclass(frozen=True, kw_only=True)
class Answer(Outcome):
    """Without a replay or a problem it is a quick answer, and the replay is still to come."""

    scene: Scene
    rival: "Answer | None" = None
    problem: str = ""  # why there is no result
    reports: dict[type, Any] = field(default_factory=dict)  # the reply to each kind of `Analysis`

    @classmethod
    def from_reply(cls, scene: Scene, reply: Outcome | Failure) -> "Answer":
        if isinstance(reply, Failure):
            what = "Cannot search" if reply.line is None else f"Your {scene.code.mode} failed"
            problem = f"{what}: {reply.cause}."
            return cls(scene=scene, problem=problem, output=reply.output, line=reply.line or 0)
        rival = reply.rival and scene.rival and cls.from_reply(scene.rival, reply.rival)
        return cls(**dict[str, Any](vars(reply), scene=scene, rival=rival))

    def add_report(self, kind: type, reply: object) -> None:
        self.reports[kind] = reply
        if self.rival and isinstance(reply, Checked):
            self.rival.reports[kind] = reply.rival
        elif self.rival and isinstance(reply, Counted):
            self.rival.reports[kind] = Counted(reply.rival, None)

    def report(self, kind: type[Analysis[Reply]]) -> Reply | None:
        """None until it has come, or if it failed."""
        reply = self.reports.get(kind)
        return None if isinstance(reply, Failure) else reply

    def failure(self, *kinds: type) -> str:
        """Why one of these reports failed, if one did."""
        replies = map(self.reports.get, kinds)
        return next((reply.cause for reply in replies if isinstance(reply, Failure)), "")

    @property
    def check(self) -> Checked | None:
        return self.report(Check)

    @property
    def totals(self) -> Totals | None:
        """Every count of the whole search is read from here. None until it is known."""
        report = self.report(Count)
        return self.counted or (report.totals if report else None)

    @property
    def sides(self) -> tuple["Answer", ...]:
        return (self, self.rival) if self.rival else (self,)

    @property
    def settings(self) -> Settings:
        return settings_used(self.scene)

    @property
    def is_complete(self) -> bool:
        return bool(self.replay or self.problem)

    @property
    def algorithm(self) -> Algorithm:
        return OWN_SEARCH if self.scene.has_own_search else algorithm_of(self.settings)

    @cached_property
    def rules(self) -> SearchRules:
        return rules_of(self.settings, self.scene.world, has_own_h=self.scene.has_own_h)

    @property
    def picks(self) -> str:
        return picks_of(self.algorithm, self.rules)

    @property
    def steps(self) -> int:
        """The length of its replay or of its rival's, whichever is longer."""
        return max(self.replay.steps if self.replay else 0, self.rival.steps if self.rival else 0)

    @cached_property
    def traced(self) -> TracedSearch:
        assert self.replay
        found, nearest = (
            Result(list(route.path), route.cost, waypoints=list(route.waypoints))
            for route in (self.route, self.nearest)
        )
        result = replace(found, nearest=nearest or None, limited=self.limited, cutoff=self.cutoff)
        scene = replace(self.scene, settings=self.settings)
        return TracedSearch(scene, self.replay, result, self.rules, self.estimates)

    @cached_property
    def tree_bounds(self) -> Box:
        """At the last step."""
        traced = self.traced
        return traced.tree.layouts.at(traced.replay.steps, hides_future=False).bounds

    @cached_property
    def reach(self) -> Reach | None:
        """For Distances to all, which is a search with no goal."""
        has_no_goal = not self.scene.goals
        return Reach(self.replay, self.scene.world.noise) if self.replay and has_no_goal else None

    @cached_property
    def first_difference(self) -> int | None:
        """The first step at which it and its rival do not expand the same node.

        None if the replays do not show one.
        """
        if not (self.replay and self.rival and self.rival.replay):
            return None
        world = self.scene.world
        orders = (
            map(r.numbering(world.numbering).node, map(r.node.__getitem__, r.expands[1:]))
            for r in (self.replay, self.rival.replay)
        )
        known = min((s.replay.steps for s in self.sides if s.is_cut and s.replay), default=None)
        pairs = enumerate(islice(zip_longest(*orders), known), 1)
        return next((step for step, (a, b) in pairs if a != b), None)


class Step(Moment):
    """A step as the page shows it."""

    def __init__(self, answer: Answer, number: int) -> None:
        super().__init__(answer.traced, number)
        self.answer = answer
        self.is_end = self.is_last and not answer.is_cut  # of the search, and not only the replay
        # During an exercise, the page must not show what the search does next.
        self.is_exercise = answer.scene.view.exercise is not None and not self.is_last

    def step_for(self, node: Node, entry: int) -> int | None:
        """The step that expands an entry, or else reaches it. For a node, its next expansion."""
        replay = self.replay
        if entry != NONE:
            is_expanded = replay.fate(entry, replay.steps) == "expanded"
            return replay.leaves[entry] if is_expanded else replay.arrival(entry)
        steps = replay.expansions(self.nodes.number(node))
        later = steps.index(self.number) + 1 if self.number in steps else 0
        return steps[later % len(steps)] if steps else None

    def f_in_words(self, entry: int) -> str:
        """An entry's f, and how it is worked out, such as "75 + 374 = 449"."""
        g, h, f = map(number, self.numbers_of(entry)[:3])
        formula = self.search.formula
        return f"{formula.replace('g', g).replace('h', h)} = {f}" if "+" in formula else f

    def came_from(self, node: Node) -> Node | None:
        """The parent of a node at its first expansion, if that has happened."""
        replay = self.replay
        steps = replay.expansions(self.nodes.number(node))
        has_happened = steps and steps[0] <= self.number
        parent = replay.parent[replay.expands[steps[0]]] if has_happened else NONE
        return None if parent == NONE else self.nodes.node(parent)
