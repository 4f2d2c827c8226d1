"""Every search under every convention, as on paper: a list for a frontier, and exact fractions.

It uses none of astarlab's code. A search node is a `Way`, which holds its whole path.
"""

import math
from fractions import Fraction
from itertools import count
from typing import NamedTuple


class Way(NamedTuple):
    path: tuple
    g: Fraction
    number: int  # in the order of generation

    @property
    def state(self):
        return self.path[-1]


class Answer(NamedTuple):
    path: list
    expanded: list
    generated: int
    ending: str  # "found", "failure", "cutoff" or "limit"


class Textbook:
    """`steps` maps a state to its (neighbour, cost) pairs, and `h` maps a state to a number."""

    def __init__(self, steps, h, goals, *, ties, repeats, goal_test, weight, limit, width=2):
        self.steps, self.h, self.goals = steps, h, goals
        self.ties, self.repeats, self.early = ties, repeats, goal_test == "generated"
        self.weight, self.limit, self.width = weight, limit, width
        self.expanded, self.generated = [], 0

    def solve(self, algorithm, start, depth=None):
        if algorithm == "ids":
            rounds = (self.search("dfs", start, max_depth=limit) for limit in count())
            path, ending = next(each for each in rounds if each[1] != "cutoff")
        elif algorithm == "ida":
            path, ending, self.over = [], "failure", [self.h[start]]
            while ending == "failure" and min(self.over, default=math.inf) < math.inf:
                bound, self.over = min(self.over), []
                path, ending = self.search("dfs", start, max_f=bound)
        else:
            path, ending = self.search(algorithm, start, max_depth=depth)
        return Answer(list(path), self.expanded, self.generated, ending)

    def rank(self, algorithm, way):
        g, h = way.g, self.h[way.state]
        first = {
            "astar": g + h,
            "dijkstra": g,
            "greedy": h,
            "weighted": g + self.weight * h,
            "bfs": len(way.path),
            "beam": (len(way.path), h),
            "hill-climbing": (-len(way.path), h),
            "dfs": -len(way.path),
            "dls": -len(way.path),
        }[algorithm]
        tie = {"lower-h": h, "first-in": 0, "last-in": -way.number, "name": way.state}
        return first, (tie | {"path": way.path})[self.ties], way.number

    def search(self, algorithm, start, max_depth=None, max_f=None):
        self.generated += 1
        frontier, done, best, ending = [Way((start,), 0, 0)], set(), {start: 0}, "failure"
        depth = 0
        while frontier:
            if algorithm == "beam":
                frontier = [w for w in frontier if self.repeats != "closed" or w.state not in done]
                if frontier and all(len(way.path) > depth for way in frontier):
                    ending = "cutoff" if len(frontier) > self.width else ending
                    frontier = sorted(frontier, key=lambda way: self.rank(algorithm, way))
                    frontier, depth = frontier[: self.width], depth + 1
                if not frontier:
                    break
            way = min(frontier, key=lambda way: self.rank(algorithm, way))
            frontier.remove(way)
            if self.repeats == "closed" and way.state in done:
                continue
            if not self.visit(way):
                return (), "limit"
            if way.state in self.goals:
                return way.path, "found"
            done.add(way.state)
            if len(way.path) - 1 == max_depth:
                ending = "cutoff"
                continue
            for state, cost in self.steps[way.state]:
                self.generated += 1
                child = Way((*way.path, state), way.g + cost, self.generated)
                if self.early and state in self.goals:
                    return (child.path, "found") if self.visit(child) else ((), "limit")
                if not self.accepts(child, done, best):
                    continue
                best[state] = child.g
                if self.repeats in ("cheaper", "updated"):
                    frontier = [other for other in frontier if other.state != state]
                if max_f is not None and child.g + self.h[state] > max_f:
                    self.over.append(child.g + self.h[state])
                else:
                    frontier.append(child)
        return (), ending

    def visit(self, way):
        if len(self.expanded) == self.limit:
            return False
        self.expanded.append(way.state)
        return True

    def accepts(self, child, done, best):
        is_cheaper = child.g < best.get(child.state, math.inf)
        return {
            "cheaper": is_cheaper,
            "updated": is_cheaper and child.state not in done,
            "closed": child.state not in done,
            "queued": child.state not in best,
            "path": child.state not in child.path[:-1],
            "tree": True,
        }[self.repeats]
