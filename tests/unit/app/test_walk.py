"""One seeded random walk through the whole app, held to its three rules after each action.

1. No text or edit of the user's is beyond reach.
2. A reload, a link and a scene file give the same screen.
3. Every count and cost on the screen equals the library's.
"""

import math
import os
import random
import re
from functools import cache
from itertools import count

import networkx as nx
import pytest

import astarlab as al
from astarlab.app.exports import EXPORTS, share_link
from astarlab.app.sources.examples import EXAMPLES
from astarlab.app.tabs.table import TABS
from astarlab.app.views.controls import is_small
from astarlab.app.views.status import cost_in_words
from astarlab.drawing.palette import LIGHT
from astarlab.scenes.choices import settings_used
from astarlab.scenes.scene import CODE_MODES, COLOURINGS, PICTURES
from astarlab.search.frontier import TIES
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.heuristics import HEURISTICS
from support.app_driver import Driver, Storage
from support.oracle import graph_network, grid_network
from support.random_streets import random_streets
from support.searches import HEAP, PLANTED

SEEDS = range(int(os.environ.get("ASTARLAB_WALKS", "4")))
STEPS = 130
MAX_REPLAY = 60  # steps, so that small maps have cut replays too
LARGE = ("maze81", "town", "eight", "food")  # every algorithm would run on these many times
ARROWS = [f"{held}Arrow{way}" for held in ("", "Shift+") for way in ("Up", "Down", "Left", "Right")]
KEYS = [*ARROWS, *"sgtajk,.v", "Enter", "Backspace", "Escape", "Ctrl+z", "Ctrl+z", "Ctrl+y"]
QUICK = [name for name, row in ALGORITHMS.items() if not row.bound]
FILES = [
    "S..\n.#.\n..G",
    "from,to,km\nA,B,3\nB,C,4\nA,C,9",
    al.dumps(al.Scene(al.HexGrid(5, 4), (0, 0), (4, 3))),
    al.dumps(
        al.Scene(al.Grid(4, 3), (0, 0), frozenset({(3, 0), (0, 2)}), al.Settings(visit_all=True))
    ),
    random_streets(random.Random(1)),
]
BROKEN = "def heuristic(:"
PROBLEM = """start = 1
def is_goal(n): return n == 6
def successors(n): return [(n % 9 + 1, 1), (n * 2 % 9, 1)]"""
CODE = {
    "heuristic": ["def heuristic(node, goal): return len(str(node)) % 3", BROKEN],
    "search": [HEAP, HEAP, PLANTED["early-goal-test"][0]],
    "problem": [PROBLEM],
}
OPENING = {
    "example": [name for name in EXAMPLES if name not in LARGE],
    "blank": ["graph", "problem"],
}
SETTINGS = {
    "algorithm": [*QUICK, "astar", "astar"],
    "heuristic": ["", *HEURISTICS],
    "ties": ["", *TIES],
    "course": ["", "cs188", "cs50"],
    "goal-test": ["", "generated"],
    "moves": [4, 8],
    "agent": [1, 1, 2],
    "width": [3, 9],
    "title": ["Mine", "Ours"],
    "node-name": ["A", "Z", ""],
    "node-h": ["", 3, 900],
    "edge-cost": [0, 5, -1],
    "tiles": ["123456708", "213456780", "x"],
    "paint-cost": [0.25, 7, "x"],
    "tool": ["move", "start", "goal", "wall", "cost", "node", "edge", "erase"],
    **{name: ["", "on"] for name in ("nearest", "several-goals", "waypoints")},
    **{name: [""] for name in ("undo", "undo", "redo", "fix", "no-goal", "clear", "delete")},
}
LOOKING = {
    "tab": list(TABS),
    "view": PICTURES,
    "colour-by": COLOURINGS,
    "range": [0, 2.5, 300],
    "seek": [0, 3, 40, "end"],
    "export": list(EXPORTS),
    "rival-algorithm": ["", "python", *QUICK],
    "rival-heuristic": ["", "zero", "python"],
    **{name: [""] for name in ("swap", "pin", "practise", "end-practice")},
}
CODING = {
    "code-mode": [*CODE_MODES, "search"],
    "recall-code": [""],
    **{name: [""] for name in ("run-code", "check-search", "back-to-map")},
}
SHOWN = """title algorithm heuristic course ties lesson position sentence legend range-text caption
caption-rival frontier-rows so-far branching code verdict audit parting compare-rows rival-algorithm
practice-rule practice-rows"""


class SmallDriver(Driver):
    max_steps = MAX_REPLAY

    def __init__(self, fragment="", **options):
        super().__init__(fragment, **options | {"size": (600, 400)})


def screen(app):
    """All that it shows, but for times, and the remarks about the last click."""
    app.do("fit")
    view = app.view()
    shown = {id: view[id].get("value", view[id]) for id in SHOWN.split() if id in view}
    shown["compare-rows"] = re.sub(r"<td>[^<]*</td></tr>", "", str(shown.get("compare-rows")))
    status = re.sub(
        r" · ([\d,]+|under 1) ms| · the \w+ is .* from your point", "", app.text("status")
    )
    if "Which node" not in status:
        shown["status"] = status
    app.state.tools.deselect()
    app.state.tools.focus = app.state.tools.walk = None
    shown["pictures"] = [
        (p.labels, [bytes(r.cells) for r in p.rasters]) for p in app.page.pictures(LIGHT)
    ]
    editor = app.code if "editor" in view else None
    return shown | {"tab": app.state.view.tab, "view": view["stage"]["data-view"], "editor": editor}


def content(scene):
    return al.dumps(scene.bare())


@cache
def stored(packed):
    return al.loads(f"#scene={packed}")


class Walk:
    def __init__(self, seed):
        self.chance, self.numbers, self.log = random.Random(seed), count(), []
        self.storage = Storage()
        self.tabs = [SmallDriver("example=barred", storage=self.storage)]
        self.texts = set()  # what the user has typed, and has not typed over

    def step(self):
        actions = {
            self.change: 6, self.look: 6, self.point: 4, self.press: 3, self.pick: 3,
            self.code: 3, self.write: 2, self.recall: 1,
            self.open: 2, self.open_file: 1, self.open_link: 1, self.open_recent: 1, self.back: 1,
            self.reload: 1, self.new_tab: 1, self.edit_as_text: 1,
        }  # fmt: skip
        [act] = self.chance.choices(list(actions), list(actions.values()))
        app = self.chance.choice([self.tabs[-1]] * 4 + self.tabs)
        work, before = app.state.work, app.state.work.history
        entries = {content(stored(r.scene)): r.key for r in app.state.saved_work.records}
        self.log.append(act.__name__)
        act(app)
        for tab in self.tabs:
            tab.settle()
            tab.hear_of_storage()
            tab.other_effects.clear()
        self.assert_nothing_is_lost(app, work, before, entries)
        self.assert_the_screen_comes_back(app)
        self.assert_the_figures_are_true(app)

    # What a user does

    def do(self, app, commands):
        """Sometimes the worker is late, and the next command comes before its answer."""
        name = self.chance.choice(list(commands))
        self.log.append((name, argument := self.chance.choice(commands[name])))
        if not (name in ("rival-heuristic", "swap") and not app.scene.rival):
            app.do(name, argument, answer=self.chance.random() < 0.7)
        app.page.tick(self.chance.choice((0.01, 0.3)))
        app.page.view(), app.page.pictures(LIGHT), app.page.tree_pictures(LIGHT)

    def change(self, app):
        self.do(app, SETTINGS)

    def look(self, app):
        for _ in range(self.chance.randint(1, 3)):
            self.do(app, LOOKING)

    def code(self, app):
        app.do("tab", "python")
        self.do(app, CODING)

    def open(self, app):
        self.do(app, OPENING)

    def point(self, app):
        points = [(self.chance.uniform(0, 600), self.chance.uniform(0, 400)) for _ in range(3)]
        app.drag_through(*points[: self.chance.randint(1, 3)], answer=self.chance.random() < 0.7)

    def press(self, app):
        app.press(self.chance.choice(KEYS), on=self.chance.choice(["map", "map", "tree"]))

    def pick(self, app):
        for _ in range(3):
            if (step := app.state.step) and step.frontier:
                app.do("jump", self.chance.choice(step.next_entries(2)))

    def write(self, app):
        app.do("tab", "python")
        if not app.state.exercise:
            self.texts.discard(app.code)
            text = f"{self.chance.choice(CODE[app.state.work.code.mode])}\n# {next(self.numbers)}"
            app.do("type-code", text)
            app.page.tick(1)
            self.texts.add(text)

    def recall(self, app):
        if earlier := app.state.code_book.earlier(app.state.work):
            app.do("recall-code", self.chance.choice(earlier).key)

    def edit_as_text(self, app):
        if app.scene.is_written or app.state.exercise or not is_small(app.scene.world):
            return
        app.do("as-text")
        text = app.view()["reading-text"]["value"]
        old, new = self.chance.choice([(".", "#"), ("1\n", "7\n"), ("A", "New")])
        app.do("reading-text", text.replace(old, new, 1))
        ways_out = ["cancel-reading", *["finish-reading"] * 3 * app.page.file_import.last.is_read]
        app.do(self.chance.choice(ways_out))

    def open_file(self, app):
        app.open(self.chance.choice(FILES))

    def open_link(self, app):
        app.paste(share_link(self.chance.choice(self.tabs).state))

    def open_recent(self, app):
        if keys := app.recent():
            app.do("recent", self.chance.choice(keys))

    def back(self, app):
        if len(app.visits) > 1:
            app.back()

    def reload(self, app):
        self.tabs[self.tabs.index(app)] = app.reloaded()

    def new_tab(self, app):
        """The oldest tab is closed."""
        fragment = "" if app.recent() else "example=barred"
        self.tabs = [*self.tabs[-1:], SmallDriver(fragment, storage=self.storage)]

    # The rules

    def copy_of(self, app):
        """A reload in a copy of the browser, so that looking changes nothing."""
        app.state.save()
        app.settle()
        return SmallDriver(storage=dict(self.storage), tab=dict(app.tab), visits=app.visits[:])

    def assert_nothing_is_lost(self, app, work, before, entries):
        saved, book = self.tabs[-1].state.saved_work, self.tabs[-1].state.code_book
        scenes = [stored(record.scene) for record in saved.records]
        texts = {text for scene in scenes for text in scene.code.texts.values()}
        assert self.texts <= texts | {each.text for each in book._stored()}

        # Only the entry of the work that was changed may hold something else now.
        contents = set(map(content, scenes))
        assert {key for old, key in entries.items() if old not in contents} <= {work.key}
        if content(before.now.scene) != content(work.scene):
            assert content(work.scene) in contents
            again = self.copy_of(app)
            again.do("end-practice")
            again.do("redo" if len(work.history.past) < len(before.past) else "undo")
            assert content(again.scene) == content(before.now.scene) or "look" in self.log[-4:]

    def assert_the_screen_comes_back(self, app):
        shown = screen(app)
        newer_code = {} if app.code else {"editor": shown["editor"]}  # from another tab
        assert screen(self.copy_of(app)) | newer_code == shown
        app.do("export", "scene")
        from_file = SmallDriver("example=reopening")
        from_file.open(app.other_effects.pop().data.decode())
        work, book = app.state.work, app.state.code_book
        for other in (app.by_link(), from_file):
            if other.state.code_book.waits(other.state.work):
                assert not other.scene.code.runs
                if app.scene.code.runs or (work.code.runs and not book.waits(work)):
                    other.do("run-code")
                other.do("tab", shown["tab"])
            assert screen(other) == shown

    def assert_the_figures_are_true(self, app):
        answer, status = app.state.answer, app.text("status")
        if not answer.replay or "Which node" in status or answer.fault:
            return
        if not answer.scene.goals:
            costs = al.distances_from(
                app.scene.world, app.scene.start, agent=app.scene.settings.agent
            )
            assert answer.is_cut or status.startswith(f"Distances to {len(costs)} node")
            return
        if status.startswith("Shortest") and (best := shortest_by_networkx(app.scene)) is not None:
            assert answer.route.cost == pytest.approx(best)
        if app.state.exercise:  # the student may have broken the ties
            return
        result = by_the_library(answer.scene)
        assert f" {result.expanded:,} expanded · {result.generated:,} generated" in status
        assert answer.route.cost == pytest.approx(result.cost)
        for side, id in zip(
            answer.sides if answer.rival else (), ("caption", "caption-rival"), strict=False
        ):
            if app.state.playback.step >= side.replay.steps and not side.fault:
                result = by_the_library(side.scene)
                cost = f" · {cost_in_words(side, result.cost)}" if result else ""
                assert f"<span>{result.expanded:,} expanded{cost}" in app.view()[id]["html"]
        if app.state.view.tab == "compare" and not answer.scene.has_own_search:
            row = rf'data-arg="{answer.algorithm.name}".*?</td><td>([\d,]+)'
            counted = re.search(row, app.view()["compare-rows"]["html"])[1]
            assert counted == f"{by_the_library(answer.scene).expanded:,}"


def by_the_library(scene):
    names, options = {"math": math, "world": scene.world}, vars(settings_used(scene)).copy()
    if scene.code.is_used and not scene.code.text.startswith(BROKEN):  # Dijkstra never calls that
        exec(scene.code.text, names)
    if scene.has_own_h:
        options["heuristic"] = names.get("heuristic")
    question = scene.world, scene.start, set(scene.goals)
    if scene.is_written:
        question = al.StateSpace(names["successors"]), names["start"], names["is_goal"]
    if scene.has_own_search:
        given = {name: options[name] for name in ("heuristic", "agent", "order", "visit_all")}
        return al.run_search(names["search"], *question, **given)
    return al.solve(*question, **options)


def shortest_by_networkx(scene):
    world = scene.world
    if scene.settings.agent > 1 or scene.has_many_states:
        return None
    if isinstance(world, al.Grid):
        rows = [[world[x, y] for x in range(world.width)] for y in range(world.height)]
        network = grid_network(rows, world.moves, world.corners)
    elif isinstance(world, al.Graph) and not (world.streets.rules or world.has_stops):
        network = graph_network(world.nodes, [edge[:4] for edge in world.edges])
    else:
        return None
    costs = nx.single_source_dijkstra_path_length(network, scene.start)
    return min(costs.get(goal, math.inf) for goal in scene.goals)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk_keeps_the_rules(seed):
    walk = Walk(seed)
    try:
        for _ in range(STEPS):
            walk.step()
    finally:
        print(*walk.log[-30:], sep="\n")  # pytest shows this after a failure
