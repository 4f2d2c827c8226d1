"""Searches of each shape, written for these tests in the ways that students write them."""

CS188 = """\
import util
from game import Directions


def nullHeuristic(state, problem=None):
    return 0


def aStarSearch(problem, heuristic=nullHeuristic):
    fringe, closed = util.PriorityQueue(), set()
    fringe.push((problem.getStartState(), []), 0)
    while True:
        state, actions = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for child, action, _ in problem.getSuccessors(state):
                way = actions + [action]
                fringe.push((child, way), problem.getCostOfActions(way) + heuristic(child, problem))


astar = aStarSearch
"""

AIMA = """\
from utils import *


class Node:
    def __init__(self, state, parent=None, path_cost=0):
        self.state, self.parent, self.path_cost = state, parent, path_cost


def astar_search(problem, h=None):
    h, best = h or problem.h, {problem.initial: 0}
    frontier = PriorityQueue("min", lambda node: node.path_cost + h(node))
    frontier.append(Node(problem.initial))
    while frontier:
        node = frontier.pop()
        if problem.goal_test(node.state):
            return node
        for action in problem.actions(node.state):
            state = problem.result(node.state, action)
            cost = problem.path_cost(node.path_cost, node.state, action, state)
            if cost < best.get(state, infinity):
                best[state] = cost
                frontier.append(Node(state, node, cost))
"""

GRAPH = """\
import heapq


def a_star(graph, start, goal, h):
    frontier, best = [(0, 0, [start])], {start: 0}
    while frontier:
        _, g, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        for child, cost in graph[path[-1]].items():
            if g + cost < best.get(child, 9999):
                best[child] = g + cost
                heapq.heappush(frontier, (g + cost + h[child], g + cost, path + [child]))


print(a_star({"A": {}}, input("From? "), "A", {"A": 0}))
"""

GRID = """\
import heapq

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def astar(maze, start, end):
    frontier, closed = [(0, 0, [start])], set()
    while frontier:
        _, g, path = heapq.heappop(frontier)
        if path[-1] == end:
            return path
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        for down, across in MOVES:
            row, col = cell = path[-1][0] + down, path[-1][1] + across
            if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] != 1:
                new_g = g + 1
                heapq.heappush(frontier, (new_g + distance(cell, end), new_g, path + [cell]))
"""
MANHATTAN = "abs(a[0] - b[0]) + abs(a[1] - b[1])"
SQUARED = GRID.replace(MANHATTAN, "(a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2")
