"""A step of the search, and a node, in plain words."""

from collections.abc import Sequence

from astarlab.analysis.rounding import exceeds, told_apart
from astarlab.app.elements import View
from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.app_state import AppState
from astarlab.core.nodes import Node
from astarlab.core.search_tree import ALL_KINDS
from astarlab.core.wording import number, plural
from astarlab.search.frontier import NAME_KEYS, TIES
from astarlab.solver.algorithms import parameter
from astarlab.steps.replay import NONE

MAX_LISTED = 4


def view(state: AppState) -> View:
    step = state.step
    text = sentence(step) if step else ""
    view: View = {"sentence": {"text": text}}
    if not state.playback.is_racing:
        view["step-spoken"] = {"text": f"Step {step.number}. {text}" if step else ""}
    return view


def sentence(step: Step) -> str:
    """What the step did, and why."""
    if step.entry == NONE:
        sources = listed([step.name(entry) for entry in step.frontier])
        if len(step.frontier) > 1:
            return f"The search begins from both ends, with {sources} in the frontier."
        return f"The search begins with only the start, {sources}, in the frontier."
    name, answer = step.name(step.entry), step.answer
    if answer.scene.has_own_search:
        return _own_step(step)
    if step.is_early_goal(step.entry):
        return f"{name} is the goal. It was tested when it was generated, so the search ends."
    half = " backwards" if step.replay.backward[step.entry] else ""
    opening = f"Expanded {name}{half}, which had {_reason(step)}"
    if step.is_last and answer.is_cut:
        return f"{opening}; the replay is cut here, though the search went on."
    if step.is_last and answer.route.path and step.algorithm.frontiers < 2:
        return f"{opening}; it is the goal, so the search ends."
    takes_cheaper_ways = answer.rules.repeats == "cheaper"
    nothing = "it led to nothing new or cheaper" if takes_cheaper_ways else "it opened nothing"
    clauses = _consequences(step) or [nothing]
    if cut := [step.name(entry) for entry in step.replay.cut_at(step.number)]:
        clauses.append(f"the level is complete, and the beam has no room for {listed(cut)}")
    if (root := new_round(step)) is not None:
        bound = f"{step.algorithm.bound} ≤ {number(step.replay.bound(root))}"
        clauses.append(f"nothing is left in this round, so the search starts again with {bound}")
    if step.is_last:
        clauses.append(_ending(answer))
    return f"{opening}; {'; '.join(clauses)}."


def _own_step(step: Step) -> str:
    """We see what the user's search did, but not why, nor what it kept."""
    replay, entry, answer = step.replay, step.entry, step.answer
    returns_path = step.is_last and answer.route.path
    text = f"Your search {'ended at' if returns_path else 'expanded'} {step.name(entry)}"
    text += f" (g + h = {step.f_in_words(entry)})"
    waiting = [other for other in step.frontier if replay.arrival(other) < step.number]
    lowest = min(waiting, key=replay.f.__getitem__, default=entry)
    if exceeds(replay.f[entry], replay.f[lowest], step.world.noise):
        text += f", though {step.name(lowest)} has a lower f ({number(replay.f[lowest])})"
    children = [e for e in replay.arrivals(step.number) if replay.above[e] == entry]
    if children:
        text += f"; it leads to {listed([step.name(child) for child in children])}"
    if step.is_last and not answer.fault:
        text += "; it returns its path" if returns_path else "; it returns no path"
    return f"{text}."


def arrivals(step: Step, kind: str) -> list[int]:
    """The children of this kind that the step generates."""
    replay = step.replay
    children = (entry for entry in replay.generated(step.number) if replay.parent[entry] != NONE)
    return [entry for entry in children if ALL_KINDS[replay.kind[entry]] == kind]


def new_round(step: Step) -> int | None:
    """The root of the next round, if this step is the last of a round."""
    replay = step.replay
    return next((e for e in replay.generated(step.number) if replay.parent[e] == NONE), None)


def is_at_depth_limit(step: Step) -> bool:
    replay, entry = step.replay, step.entry
    return step.algorithm.bound == "depth" and replay.depth[entry] == replay.bound(entry)


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["A"]), listed(["A", "B", "C"]), listed("ABCDEFG")
    ('A', 'A, B and C', 'A, B, C and 4 more')
    """
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1} more"]
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def describe(state: AppState, node: Node) -> list[str]:
    """A node's name, then a line for each thing that is known of it at this step."""
    scene, step = state.shown_scene, state.step
    roles = [
        role for role, ends in (("start", [scene.start]), ("goal", scene.goals)) if node in ends
    ]
    lines = [", ".join([scene.world.name(node), *roles, *state.describer.node(node)])]
    if not step or not scene.can_end_at(node):  # it is a wall
        return lines
    steps = [] if step.is_exercise else step.replay.expansions(step.nodes.number(node))
    if known := step.numbers(node):
        lines.append(f"g {number(known.g)}, h {number(known.h)}")
        lines[-1] += "" if step.is_exercise else f", f {number(known.f)}"
        if known.parent is not None:
            lines.append(f"from {scene.world.name(known.parent)}")
        if known.waiting:
            lines.append("reopened, in the frontier" if known.reopened else "in the frontier")
        elif step.nodes.number(node) in step.replay.waiting(step.number):
            lines.append("another way to it is in the frontier")
    else:
        lines.append("not reached" if step.is_end else "not reached yet")
    if steps:
        lines.append(f"expanded at step {listed([f'{each:,}' for each in steps])}")
    if state.rival_step and (other := state.rival_step.numbers(node)):
        lines.append(f"second map: g {number(other.g)}, h {number(other.h)}, f {number(other.f)}")
    return lines


def _reason(step: Step) -> str:
    replay, entry, algorithm = step.replay, step.entry, step.algorithm
    order, value = step.search.order, step.f_in_words(entry)
    if order.by == "arrival":
        return step.answer.picks
    has_value = order.by == "priority" or order.then_priority
    reason = f"{step.answer.picks} ({value if has_value else replay.depth[entry]})"
    if algorithm.bound == "f":
        reason += f", with f = {value} within the bound of {number(replay.bound(entry))}"
    if not (tied := [e for e in step.tied_with(entry) if replay.arrival(e) < step.number]):
        return reason
    own, *others = map(step.sort_key, (entry, *tied))
    if own > min(others) or any(step.rank(e) != step.rank(entry) for e in tied):
        # A student broke the tie, or the values differ by a rounding error.
        return f"{reason}, tied with {plural(len(tied), 'other')}"
    # A key ends with the order of arrival, which decides where the rule itself does not.
    ties = step.answer.rules.ties
    by_arrival = ties in ("lower-h", *NAME_KEYS) and own[:-1] in [key[:-1] for key in others]
    winner = TIES["first-in"].winner if by_arrival else order.winner
    return f"{reason} and, of {plural(len(tied) + 1, 'node')} tied, {winner}"


def _ending(answer: Answer) -> str:
    if answer.cutoff and not answer.algorithm.bound:
        return "nothing is left in the beam, but there may be a path through a node that it cut"
    if answer.cutoff:
        depth = parameter(answer.settings, "depth")
        return f"nothing is left within depth {depth}, but there may be a deeper path: a cutoff"
    if answer.limited:
        return "the search has reached its limit"
    if answer.route.path:
        return "the halves have met and no cheaper meeting is possible, so the search ends"
    outcome = "there is no path" if answer.scene.goals else "every node has its distance"
    return f"nothing is left to try, so {outcome}"


def _consequences(step: Step) -> list[str]:
    replay = step.replay

    def names(entries: Sequence[int]) -> str:
        return listed([step.name(entry) for entry in entries])

    def cheaper(entry: int, earlier: int | None = None) -> str:
        before = replay.g[replay.earlier[entry] if earlier is None else earlier]
        return "{} (g {} → {})".format(step.name(entry), *told_apart(before, replay.g[entry]))

    if is_at_depth_limit(step):
        return ["it is at the depth limit, so it gets no children"]
    clauses = []
    if opened := arrivals(step, "opened"):
        clauses.append(f"{step.algorithm.reached_verb} {names(opened)}")
    if improved := arrivals(step, "improved"):
        clauses.append(f"found a cheaper way to {listed(list(map(cheaper, improved)))}")
    if reopened := arrivals(step, "reopened"):
        clauses.append(f"reopened {listed(list(map(cheaper, reopened)))}, now cheaper to reach")
    if ignored := [cheaper(*pair) for pair in _ignored_ways(step)]:
        clauses.append(f"ignored a cheaper way to {listed(ignored)}, which was met before")
    if pruned := arrivals(step, "pruned"):
        clauses.append(f"pruned {names(pruned)}, whose f is over the bound")
    joined = [entry for entry in replay.arrivals(step.number) if replay.parent[entry] != NONE]
    if joined and step.is_early_goal(joined[-1]):
        clauses.append(f"{step.name(joined[-1])} passes the goal test at once")
    for parent in {replay.parent[entry] for entry in joined} - {replay.node[step.entry]}:
        name = step.world.name(step.nodes.node(parent))
        clauses.append(f"those in sight of {name} join it directly")
    return clauses


def _ignored_ways(step: Step) -> list[tuple[int, int]]:
    """Each dropped child that is cheaper than the entry that its node keeps, with that entry."""
    replay, rules = step.replay, step.answer.rules
    if rules.by != "priority" or rules.repeats not in ("closed", "updated", "queued"):
        return []
    if step.answer.settings.visit_all:  # the entry that a node keeps may have other goals left
        return []
    pairs = ((e, replay.entry(replay.node[e], step.number)) for e in arrivals(step, "repeated"))
    noise = step.world.noise
    return [(e, kept) for e, kept in pairs if exceeds(replay.g[kept], replay.g[e], noise)]
