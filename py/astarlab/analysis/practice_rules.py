"""What can be an exercise, and the rules of one. The page asks without searching."""

from astarlab.analysis.describing import describer_of
from astarlab.scenes.scene import Scene
from astarlab.search.frontier import TIES
from astarlab.solver.conventions import LETTER_NAMES, REPEATS, SearchRules
from astarlab.solver.fit import algorithm_of, picks_of, with_numbers
from astarlab.solver.settings import Settings
from astarlab.worlds.world import World

MAX_NODES = 2_500


def why_no_practice(scene: Scene) -> str | None:
    """The reason why this scene cannot be an exercise, if there is one."""
    if scene.start is None or not scene.goals:
        return "it needs a start and a goal"
    if scene.has_own_search:
        return "it needs a built-in search"
    if (size := scene.world.numbering.size) > MAX_NODES:
        return f"it needs a map of at most {MAX_NODES:,} nodes, and this one has {size:,}"
    if scene.world.space().splits_nodes:
        return "it needs a map without turn restrictions, barriers or local streets"
    if scene.numbering.size > size:
        return "it needs a start and goals that are on nodes"
    return why_not_algorithm(scene.settings)


def why_no_worksheet(scene: Scene) -> str | None:
    return (
        "it needs a map, and a path to one goal"
        if scene.has_many_states
        else why_no_practice(scene)
    )


def why_not_algorithm(settings: Settings) -> str | None:
    if (algorithm := algorithm_of(settings)).frontiers > 1:
        return f"it needs one frontier to pick from, and {algorithm.title} has two frontiers"
    return None


def rules_in_words(
    settings: Settings, rules: SearchRules, world: World, *, any_tie: bool = False
) -> list[str]:
    """The conventions that a student must follow, one sentence each."""
    algorithm = algorithm_of(settings)
    tie = TIES[rules.ties].winner
    if rules.ties == "lower-h":
        tie += ", then the one that has waited longest"
    if rules.by == "arrival":
        pick = f"Expand the node with {algorithm.picks}."
    elif rules.by == "level" or rules.then_priority:
        pick = f"Expand the node with {picks_of(algorithm, rules)}. In a tie, take {tie}."
    elif rules.by == "depth":
        child = {"first-in": "the first", "last-in": "the last"}.get(rules.ties, f"that with {tie}")
        pick = f"Expand the deepest node. Of one node's children, take {child}."
    else:
        formula = algorithm.f if algorithm.measure != "f" else f"f = {algorithm.f}"
        pick = f"Expand the node with the lowest {formula}. "
        pick += "Every tied choice is right." if any_tie else f"In a tie, take {tie}."
    order = _order_in_words(rules.order, world)
    if not order and (rules.by != "priority" or rules.strict_ties):
        order = "in which their edges are listed"
    sentences = (
        pick,
        REPEATS[rules.repeats].rule,
        algorithm.special_rule,
        order and f"Neighbours arrive {'' if rules.order == 'name' else 'in the order '}{order}.",
        "Test for the goal when a node is generated: a goal goes first, and ends the search."
        if rules.tests_early
        else "Test for the goal when a node is expanded.",
    )
    return [with_numbers(sentence, settings) for sentence in sentences if sentence]


def _order_in_words(order: str, world: World) -> str:
    """Empty if the order differs from node to node."""
    if order == "name":
        return "by name"
    first = [] if order == "listed" else [LETTER_NAMES[letter] for letter in order]
    return ", ".join(dict.fromkeys([*first, *describer_of(world).directions]))
