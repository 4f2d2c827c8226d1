"""The table of examples and lessons. `#example=NAME` opens one."""

from dataclasses import replace
from typing import NamedTuple

from astarlab.scenes.choices import with_usable_settings
from astarlab.scenes.scene import Scene

FIRST_EXAMPLE = "maze81"


class Example(NamedTuple):
    name: str
    title: str
    about: str
    files: tuple[str, ...] = ()  # in static/examples
    format: str = ""  # of the files; if it is named, the worker need not import every format
    recipe: dict[str, object] | None = None  # in place of files: the arguments of `generate`
    ends: tuple[str, str] | None = None

    def applied_to(self, scene: Scene) -> Scene:
        """The scene from its files, with the question that the example asks."""
        start, goal = self.ends or (scene.start, scene.goal)
        scene = replace(scene, start=start, goal=goal, title=self.title, notes=(self.about,))
        return with_usable_settings(scene)  # its table of h applies, now that it has its goal


def _problem(name: str, title: str, about: str) -> Example:
    return Example(name, title, about, (f"problem-{name}.json",), "scene")


def _roads(name: str, title: str, ends: tuple[str, str], about: str) -> Example:
    return Example(name, title, about, (f"{name}-roads.csv", f"{name}-cities.csv"), ends=ends)


_ROWS = (
    Example(
        "maze81",
        "Maze, 81×41",
        "Drag S or G, or press Play to watch the search.",
        ("maze81.txt",),
        "maze",
    ),
    Example(
        "random",
        "Random maze, 7×15",
        "30% walls: over half of these have no path.",
        recipe={"kind": "scatter", "seed": 10},
    ),
    Example(
        "barred",
        "Barred maze, 7×15",
        "Each cell shows f, with g to its left and h to its right.",
        ("barred-7x15.txt",),
        "maze",
    ),
    _roads(
        "germany",
        "German cities",
        ("Frankfurt", "Ulm"),
        "Roads in km, with a table of straight-line distances to Ulm.",
    ),
    Example(
        "town",
        "Generated town",
        "Not a real place. Click to set the goal.",
        recipe={"kind": "town", "seed": 1},
    ),
    _roads(
        "romania",
        "Romania",
        ("Arad", "Bucharest"),
        "From Russell and Norvig, with their straight-line distances to Bucharest.",
    ),
    _problem(
        "eight",
        "8-puzzle",
        "From Russell and Norvig. Click a tile to slide it, or use the arrow keys.",
    ),
    _problem(
        "food",
        "Visit every goal",
        "A state is a cell and the goals that are left. Drag a goal, or add more.",
    ),
    _problem(
        "jugs",
        "Water jugs",
        "Measure 4 litres with jugs of 3 and 5. The problem is written under Python.",
    ),
    _problem(
        "river",
        "River crossing",
        "The farmer must bring a wolf, a goat and a cabbage across, one at a time.",
    ),
    Example(
        "check",
        "Check my A*",
        "Drop your Python file on this page, or paste it into the editor. Then press Check.",
        ("check.json",),
        "scene",
    ),
)
# The chapters of the course link to these. The text of each is in its scene file.
LESSONS = {
    "dijkstra": "Why A* beats Dijkstra",
    "greedy": "The greedy trap",
    "manhattan": "Manhattan, 8-way",
    "reopening": "An inconsistent h",
    "ties": "Ties on open ground",
    "weighted": "Weighted A*",
    "breadth-depth": "Breadth against depth",
    "tree-search": "Tree or graph search",
    "closed-set": "The closed-set trap",
    "early-goal": "An early goal test",
    "deepening": "Iterative deepening",
    "dominance": "A dominant heuristic",
}
EXAMPLES = {row.name: row for row in _ROWS} | {
    name: Example(name, title, "", (f"lesson-{name}.json",), "scene")
    for name, title in LESSONS.items()
}
