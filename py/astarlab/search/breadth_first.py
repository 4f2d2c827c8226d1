"""Breadth-first search, which finds a path of the fewest steps and ignores their costs."""

from typing import Any

from astarlab.search.best_first import Loop, Nodes, Priority
from astarlab.search.frontier import Frontier
from astarlab.search.problem import Node, Problem


def queue_once(problem: Problem[Any], frontier: Frontier, priority: Priority) -> Nodes:
    """Only the first way to a state joins the frontier."""
    seen = {problem.start}
    h = problem.heuristic(problem.start)
    frontier.push(Node(problem.start, 0, h), priority(0, h))  # START
    for node in frontier:
        yield node  # EXPAND
        for state, cost in problem.successors(node.state):
            if state not in seen:
                seen.add(state)
                g, h = node.g + cost, problem.heuristic(state)
                frontier.push(Node(state, g, h, node), priority(g, h))  # REACH


def breadth_first(problem: Problem[Any], queue: Frontier, loop: Loop = queue_once) -> Nodes:
    """A queue ignores the priority: the oldest node leaves."""
    return loop(problem, queue, lambda g, h: g)


def beam_search(problem: Problem[Any], beam: Frontier, loop: Loop = queue_once) -> Nodes:
    """Level by level. Of each level, the frontier keeps only a few nodes with the lowest h."""
    return loop(problem, beam, lambda g, h: h)
