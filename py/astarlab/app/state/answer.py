"""The worker's answer to a scene, and one step of the search in that answer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, Any

from astarlab.analysis.practice_rules import is_tie
from astarlab.core.nodes import Node
from astarlab.core.wording import number
from astarlab.drawing.camera import Box
from astarlab.drawing.picture import Growth, Numbers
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
from astarlab.protocol.replay import NONE, Replay
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import Order
from astarlab.solver.algorithms import OWN_SEARCH, Algorithm
from astarlab.solver.conventions import SearchRules
from astarlab.solver.fit import algorithm_of, rules_of, with_numbers
from astarlab.solver.settings import Settings

if TYPE_CHECKING:
    from astarlab.drawing.tree.tree_picture import TreeDrawing

STEPS_PER_GROWTH = 500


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
    growths: dict[str | None, list[Growth]] = field(default_factory=dict)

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

    @cached_property
    def order(self) -> Order:
        """That of its frontier, apart from the early goal test: see `Step.sort_key`."""
        return self.rules.frontier_order(self.scene.world, lambda _: False, lambda node: node)

    @property
    def steps(self) -> int:
        """The length of its replay or of its rival's, whichever is longer."""
        return max(self.replay.steps if self.replay else 0, self.rival.steps if self.rival else 0)

    @cached_property
    def tree(self) -> "TreeDrawing":
        from astarlab.drawing.tree.tree_picture import TreeDrawing  # the first screen has none

        assert self.replay
        formula = with_numbers(self.algorithm.f, self.settings)
        return TreeDrawing(self.replay, self.scene.world, formula, self.goals_left)

    @cached_property
    def tree_bounds(self) -> Box:
        """At the last step."""
        return self.tree.layouts.at(self.tree.tree.steps, hides_future=False).bounds

    def goals_left(self, entry: int) -> str:
        """For the name of an entry, when every goal is to be visited. Otherwise it is empty."""
        if not (self.scene.settings.visit_all and self.replay):
            return ""
        return f" [{self._unvisited[entry].bit_count()} left]"

    @cached_property
    def _unvisited(self) -> list[int]:
        """For each entry, a bit for each goal that is not on the way to it."""
        assert self.replay
        number = self.scene.numbering.number
        bits = {number(goal): 1 << at for at, goal in enumerate(self.scene.goals)}
        left, every = list[int](), sum(bits.values())
        for node, above in zip(self.replay.node, self.replay.above, strict=True):
            left.append((every if above == NONE else left[above]) & ~bits.get(node, 0))
        return left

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


class Step:
    """One step of a replay, in terms of the world's own nodes."""

    def __init__(self, answer: Answer, replay: Replay, number: int) -> None:
        self.answer, self.replay, self.number = answer, replay, number
        self.world = answer.scene.world
        self.nodes = replay.numbering(self.world.numbering)
        self.algorithm = answer.algorithm
        self.is_last = number == replay.steps
        self.is_end = self.is_last and not answer.is_cut  # of the search, and not only the replay
        # During an exercise, the page must not show what the search does next.
        self.is_exercise = answer.scene.view.exercise is not None and not self.is_last
        self.entry = replay.expands[number]  # the one that it expands; NONE at step 0
        self._states: dict[str | None, bytearray] = {}

    @cached_property
    def frontier(self) -> list[int]:
        return self.replay.frontier(self.number)

    @cached_property
    def path(self) -> Sequence[Node]:
        """The result at the last step, and before it the best way to the node just expanded."""
        if self.is_last:
            return self.answer.route.path or self.answer.nearest.path
        if self.entry == NONE:
            return []
        return list(map(self.nodes.node, self.replay.path(self.number)))

    def states(self, measure: str | None) -> bytearray:
        if measure not in self._states:
            self._states[measure] = self.replay.states(self.number, self.frontier, measure)
        return self._states[measure]

    def next_entries(self, count: int) -> list[int]:
        """The first entries of the frontier, in the order in which they would be expanded."""
        replay = self.replay
        if self.answer.scene.has_own_search:  # we know its order only from what it did
            return nsmallest(count, self.frontier, key=self._turn)
        if not replay.has_two_halves:
            return self._lowest(self.frontier, count)
        # The halves take turns, and the forward one begins.
        halves = (
            self._lowest(
                [entry for entry in self.frontier if replay.backward[entry] == half], count
            )
            for half in (self.number % 2, 1 - self.number % 2)
        )
        in_turn = [entry for pair in zip_longest(*halves) for entry in pair if entry is not None]
        return in_turn[:count]

    def rank(self, entry: int) -> float:
        """The lowest leaves the frontier first, and entries of the same rank are tied."""
        return self.answer.order.rank(self.replay.f[entry], entry, self.replay.arrival(entry))

    def sort_key(self, entry: int) -> tuple[Any, ...]:
        key = self.answer.order.key
        place = key(self.rank(entry), self.node(entry), self.replay.h[entry], entry)
        return not self.is_early_goal(entry), *place

    def tied_with(self, entry: int) -> list[int]:
        """The other entries of the same rank that wait in the same frontier."""
        replay, by = self.replay, self.answer.order.by
        if by == "priority":
            f, half = replay.f[entry], replay.backward[entry]
            same = [
                e for e in self.frontier if is_tie(replay.f[e], f) and replay.backward[e] == half
            ]
        else:
            same = replay.arrivals(replay.arrival(entry)) if by == "depth" else []
        return [e for e in same if e != entry and replay.leaves[e] > self.number]

    def is_early_goal(self, entry: int) -> bool:
        """Whether it is a goal that goes first because it was tested when it was generated."""
        replay = self.replay
        is_found = entry in replay.found and replay.above[entry] != NONE
        return is_found and self.answer.rules.tests_early

    def _turn(self, entry: int) -> tuple[bool, float]:
        """Entries that are never expanded come last."""
        replay = self.replay
        is_expanded = replay.fate(entry, replay.steps) == "expanded"
        return not is_expanded, replay.leaves[entry] if is_expanded else replay.f[entry]

    def _lowest(self, entries: list[int], count: int) -> list[int]:
        # A frontier can be very large, so first leave out the entries that cannot be among them.
        f, by, newest = self.replay.f, self.answer.order.by, entries[-1:]
        if len(entries) > 2 * count and by == "priority":
            last = sorted(map(f.__getitem__, entries))[count - 1]
            entries = [entry for entry in entries if f[entry] <= last]
        elif len(entries) > 2 * count and by == "depth":
            first_sibling = self.replay.generated(self.replay.arrival(entries[-count])).start
            entries = entries[bisect_left(entries, first_sibling) :]
        elif by == "arrival":
            entries = entries[:count]
        # With the early goal test, the newest entry may be a goal, which goes first.
        return nsmallest(count, {*entries, *newest}, key=self.sort_key)

    def step_for(self, node: Node, entry: int) -> int | None:
        """The step that expands an entry, or else reaches it. For a node, its next expansion."""
        replay = self.replay
        if entry != NONE:
            is_expanded = replay.fate(entry, replay.steps) == "expanded"
            return replay.leaves[entry] if is_expanded else replay.arrival(entry)
        steps = replay.expansions(self.nodes.number(node))
        later = steps.index(self.number) + 1 if self.number in steps else 0
        return steps[later % len(steps)] if steps else None

    def node(self, entry: int) -> Node:
        return self.nodes.node(self.replay.node[entry])

    def name(self, entry: int) -> str:
        return self.world.name(self.node(entry)) + self.answer.goals_left(entry)

    def f_in_words(self, entry: int) -> str:
        """An entry's f, and how it is worked out, such as "75 + 374 = 449"."""
        g, h, f = map(number, self.numbers_of(entry)[:3])
        formula = with_numbers(self.algorithm.f, self.answer.settings)
        return f"{formula.replace('g', g).replace('h', h)} = {f}" if "+" in formula else f

    def growth(self, measure: str | None) -> list[Growth]:
        """The search's tree so far, in parts. A complete part is made only once."""
        done = self.answer.growths.setdefault(measure, [])
        whole = self.number // STEPS_PER_GROWTH
        for first in range(
            len(done) * STEPS_PER_GROWTH, whole * STEPS_PER_GROWTH, STEPS_PER_GROWTH
        ):
            done.append(Growth(self.replay.branches(first, first + STEPS_PER_GROWTH, measure)))
        rest = Growth(self.replay.branches(whole * STEPS_PER_GROWTH, self.number, measure))
        return [*done[:whole], rest]

    def numbers(self, node: Node) -> Numbers | None:
        entry = self.replay.entry(self.nodes.number(node), self.number)
        return None if entry == NONE else self.numbers_of(entry)

    def came_from(self, node: Node) -> Node | None:
        """The parent of a node at its first expansion, if that has happened."""
        replay = self.replay
        steps = replay.expansions(self.nodes.number(node))
        has_happened = steps and steps[0] <= self.number
        parent = replay.parent[replay.expands[steps[0]]] if has_happened else NONE
        return None if parent == NONE else self.nodes.node(parent)

    def numbers_of(self, entry: int) -> Numbers:
        replay = self.replay
        parent = None if replay.parent[entry] == NONE else self.nodes.node(replay.parent[entry])
        waiting = replay.leaves[entry] > self.number
        reopened = bool(replay.reopenings) and replay.was_reopened(entry)
        return Numbers(replay.g[entry], replay.h[entry], replay.f[entry], parent, waiting, reopened)
