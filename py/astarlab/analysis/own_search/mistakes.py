"""The table of mistakes that the checker can name."""

from typing import NamedTuple


class Mistake(NamedTuple):
    diagnosis: str  # empty where the facts say it all
    advice: str = ""


MISTAKES = {
    # One run shows these.
    "exception": Mistake(""),
    "not-a-path": Mistake(
        "",
        "Return the whole way as states, [start, …, goal], with no costs and no None. To know"
        " the way, remember the parent that each state was reached from.",
    ),
    "illegal-path": Mistake(""),
    "reversed-path": Mistake(
        "It seems to return the path backwards.", "Reverse the list: return path[::-1]."
    ),
    "missing-start": Mistake(
        "It seems to leave out the start.", "The path must begin with the start itself."
    ),
    "missing-goal": Mistake(
        "It seems to leave out the goal.", "The path must end with the goal itself."
    ),
    "start-is-goal": Mistake(
        "It seems to miss that the start can be a goal.", "The path is then [start]."
    ),
    # A second run, with one thing changed, shows these.
    "endless-without-path": Mistake("It seems never to end when there is no path."),
    "zero-cost-loop": Mistake(
        "It seems to go round a cycle of zero cost.",
        "Take a new way to a state only if it is strictly cheaper: use <, not <=.",
    ),
    "keeps-state": Mistake(
        "It seems to remember something from an earlier call: it solved this map the first time.",
        "Make every set, dict and list inside the function, not as a global or a default argument.",
    ),
    # On grids, the way that it fails and its code show these: see programs/grid_mistakes.py.
    "squared-distance": Mistake(
        "It seems to use the square of the distance as h, which overestimates.",
        "Take the square root. With 4-way moves, abs(dx) + abs(dy) is better still.",
    ),
    "manhattan-with-diagonals": Mistake(
        "It seems to use the Manhattan distance with diagonal moves, which overestimates.",
        "If a diagonal costs 1, use max(dx, dy). If it costs √2, add 0.41 * min(dx, dy) to that.",
    ),
    "g-estimated": Mistake(
        "It seems to measure g as the distance from the start, as if there were no walls.",
        "A cell's g is its parent's g plus the cost of the step.",
    ),
    "inner-continue": Mistake(
        "It seems to skip no cell that it has seen: a `continue` leaves only the inner loop.",
        "Test it in one line, as in `if child in closed: continue`.",
    ),
    "no-equality": Mistake(
        "It seems never to know a cell again: objects without __eq__ are all different.",
        "Keep the positions in your closed set, or give the class __eq__ and __hash__.",
    ),
    "off-the-grid": Mistake(
        "It seems to step off the grid. In Python, the index -1 is the last cell.",
        "Before you look at a neighbour, test that 0 <= row < rows and 0 <= column < columns.",
    ),
    # Many runs show these: see imitation.py.
    "early-goal-test": Mistake(
        "It seems to stop when the goal is generated.",
        "Test for the goal when a state leaves the frontier. Until then a cheaper way may turn up.",
    ),
    "cheaper-way-ignored": Mistake(
        "It seems to ignore a cheaper way to a state that it has already seen.",
        "Keep the least g of each state. When a new g is lower, take it and queue the state again.",
    ),
    "priority-not-updated": Mistake(
        "It seems to keep a waiting state's old priority when it finds a cheaper way to it.",
        "Push the state again with its new f, even if it is in the frontier already.",
    ),
    "no-reopening": Mistake(
        "It seems never to reopen a state that it has expanded. That is right only for a"
        " consistent h, and this h is admissible but not consistent.",
        "When you find a cheaper way to a state, queue it again, even if it was expanded before.",
    ),
    "h-added-into-g": Mistake(
        "It seems to add h into g, so the estimates pile up along the path.",
        "Keep g apart from f: a child's g is its parent's g plus the cost, and only f includes h.",
    ),
    "steps-for-costs": Mistake(
        "It seems to count steps, and not their costs.",
        "Add each step's own cost to g, and take the state with the lowest f = g + h first.",
    ),
    "last-step-only": Mistake(
        "It seems to use only the cost of the last step as g.",
        "A child's g is its parent's g plus the cost of the step.",
    ),
    "parents-h": Mistake(
        "It seems to use the parent's h for the child's.",
        "A child's priority is its own g plus heuristic(child).",
    ),
    "greedy": Mistake(
        "It seems to order the frontier by h alone, as greedy search does.",
        "The priority is f = g + h, where g is the cost from the start.",
    ),
    "wrong-parent": Mistake(
        "It seems to find the least cost, but to keep the parent from another way.",
        "Set a state's parent exactly when you lower its g.",
    ),
}
