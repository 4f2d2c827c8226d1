"""The roles of a road list's columns: its cost and its direction, beside its two ends."""

import re

from astarlab.core.errors import AmbiguousError
from astarlab.formats.graphs.closed import ask_about_flags
from astarlab.formats.tables.ends import NOT_ENDS, end_columns, named_ends
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.text.table import NO, YES, Roles
from astarlab.reading.columns import NO_COST, is_cost_name, named_like_costs, which_is_the_cost

SURE_COSTS = {"cost", "weight"}
IDS = {"id", "key", "index", "no", "nr", "osmid", "fid", "gid"}
# Numbers that are not taken for the cost when another column is named like one.
NOT_COSTS = {"line", "route", "speed", "maxspeed", "limit", "lanes", "capacity", "year", "type"}
REVERSE_WORDS = {"reverse", "rev", "back", "return"}

FORWARD, BOTH, BACKWARD = 1, 0, -1
WAYS = {
    **dict.fromkeys(("directed", "oneway", "one-way", "one way", "forward", "->", "-->"), FORWARD),
    **{"→": FORWARD, "↔": BOTH, "←": BACKWARD},
    **dict.fromkeys(("undirected", "twoway", "two-way", "two way", "both", "mutual"), BOTH),
    **dict.fromkeys(("bidirectional", "<->", "--"), BOTH),
    **dict.fromkeys(("backward", "reverse", "<-"), BACKWARD),
}
ONE_WAY_NAMES = {"oneway", "one_way", "directed", "is_oneway", "is_one_way", "is_directed"}
TWO_WAY_NAMES = {"twoway", "two_way", "undirected", "bidirectional", "is_bidirectional"}
TWO_WAY_NAMES |= {"both_ways", "bothways", "both_directions", "is_two_way", "symmetric"}
DIRECTION_NAMES = {"direction", "dir", "richtung", "sentido", "sens", "senso", "dirección", "方向"}
DIRECTION_NAMES |= {"arrows"}
ABOUT_ONE_WAY = re.compile(r"one[-_ ]?way|\bdirected|unidirec|einbahn|eenrichting|_unique|_[uú]nic")
AMOUNT_OR_TIME = re.compile(r"\W{0,2}\d")  # how "1:30", "1h 30m" or "~12" begins


def find_road_roles(table: GraphTable, roles: Roles, directed: bool | None) -> None:
    """Add to `roles` those that the user did not give. Ask where two columns fit."""
    flags = ["closed", "open"] if directed is not None else ["direction", "closed", "open"]
    are_flags_refused = any(roles.get(role, 0) is None for role in ("direction", "closed", "open"))
    if "direction" not in roles:
        ends = {at for pair in named_ends(table.keys)[:1] for at in pair}
        spare = [at for at in _spare(table, roles) if at not in ends]
        roles["direction"] = _direction_column(table, spare, directed)
    if roles.get("from") is None or roles.get("to") is None:
        roles["from"], roles["to"] = end_columns(table, roles, _spare(table, roles))
    if not are_flags_refused:
        ask_about_flags(table, roles, flags)
    reverse = [at for at in _spare(table, roles) if _is_reverse(table.keys[at])]
    if "cost" not in roles:
        roles["cost"] = _cost_column(
            table, [at for at in _spare(table, roles) if at not in reverse]
        )
    if reverse and "reverse-cost" not in roles:
        cost = "" if roles["cost"] is None else table.keys[roles["cost"]]
        paired = [at for at in reverse if _without_reverse(table.keys[at]) == cost]
        if not paired and directed is None:
            raise _ask_direction(f"column {table.names[reverse[0]]!r} is about the way back")
        roles["reverse-cost"] = paired[0] if paired else None


def ways_of(table: GraphTable, column: int) -> dict[str, int]:
    """What each word in this column means. Yes and no depend on the column's name."""
    is_two_way = table.keys[column] in TWO_WAY_NAMES
    yes, no = (BOTH, FORWARD) if is_two_way else (FORWARD, BOTH)
    answers = dict.fromkeys(YES, yes) | dict.fromkeys(NO, no)
    return answers | WAYS | {"-1": BACKWARD, "-": BOTH, "": BOTH}


def _spare(table: GraphTable, roles: Roles) -> list[int]:
    """The columns without a role. One without a name is the index that pandas writes."""
    taken = set(roles.values())
    return [at for at, name in enumerate(table.header) if name and at not in taken]


def _direction_column(table: GraphTable, spare: list[int], directed: bool | None) -> int | None:
    for at in spare:
        name, words = table.keys[at], table.words(at)
        is_dash = words == {"-"} and at == 1
        if name in ONE_WAY_NAMES | TWO_WAY_NAMES or is_dash or (words and words <= WAYS.keys()):
            return at
        if name in DIRECTION_NAMES and words & WAYS.keys():
            return at
        if not words or directed is not None:
            continue
        if ABOUT_ONE_WAY.search(name) and words <= ways_of(table, at).keys():
            question = f"yes in column {table.names[at]!r} may or may not mean one-way"
            choices = [f"direction={table.in_option(at)}", "direction=none"]
            raise AmbiguousError(question, "columns", choices)
        if DIRECTION_NAMES & set(name.split("_")) or any(map(ABOUT_ONE_WAY.match, words)):
            raise _ask_direction(f"the words in column {table.names[at]!r} are not known")
    return None


def _ask_direction(cause: str) -> AmbiguousError:
    return AmbiguousError(f"{cause}, so the edges may be one-way", "directed", ["True", "False"])


def _cost_column(table: GraphTable, spare: list[int]) -> int | None:
    """The one column that can be meant."""
    keys = table.keys
    spare = [at for at in spare if keys[at] not in DIRECTION_NAMES]
    numeric = [at for at in spare if keys[at].split("_")[-1] not in IDS and table.has_numbers(at)]
    named = [at for at in spare if is_cost_name(keys[at])]
    if not (named or numeric):  # then choosing such a column names the cell that is no number
        spare = [at for at in spare if (IDS | NOT_COSTS).isdisjoint(keys[at].split("_"))]
        if odd := [at for at in spare if any(map(AMOUNT_OR_TIME.match, table.samples(at)))]:
            question = f"column {table.names[odd[0]]!r} may hold costs that are not plain numbers"
            raise AmbiguousError(question, "cost", [table.names[odd[0]], NO_COST])
    likely = named_like_costs([keys[at] for at in spare], {keys[at] for at in numeric}.__contains__)
    named = [at for at in spare if keys[at] in likely]
    unknown = [
        at
        for at in numeric
        if at not in named and (NOT_COSTS | NOT_ENDS).isdisjoint(keys[at].split("_"))
    ]
    if named and not any(map(table.samples, named)):
        question = f"column {table.names[named[0]]!r} is empty, so the costs are missing"
        raise AmbiguousError(question, "cost", [*(table.names[at] for at in numeric), NO_COST])
    if named and any(keys[at] in ("unit", "units") and len(table.words(at)) > 1 for at in spare):
        question = "the costs are in several units, which astarlab does not convert"
        raise AmbiguousError(question, "cost", [*(table.names[at] for at in named), NO_COST])
    if len(named) == 1 and (keys[named[0]] in SURE_COSTS or not unknown):
        return named[0]
    if not named and (not numeric or (len(numeric) == 1 and keys[numeric[0]].isdecimal())):
        return numeric[0] if numeric else None
    choices = [table.names[at] for at in (sorted(named + unknown) if named else numeric)]
    raise which_is_the_cost(choices, "cost", may_be_none=not named)


def _is_reverse(name: str) -> bool:
    return _without_reverse(name) != name and is_cost_name(_without_reverse(name))


def _without_reverse(name: str) -> str:
    name = re.sub(r"^(r|rev|reverse)cost$", "cost", name)
    return "_".join(word for word in name.split("_") if word not in REVERSE_WORDS)
