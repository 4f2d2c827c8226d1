"""The roles of a road list's columns: its two ends, its cost and its direction."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import combinations

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.formats.graphs.closed import ask_about_flags
from astarlab.formats.tables.layout import GraphTable
from astarlab.formats.text.table import NO, YES, Roles
from astarlab.reading.columns import NO_COST, is_cost_name, named_like_costs, which_is_the_cost

FROM_WORDS = {"from", "source", "src", "origin", "start", "u", "von", "origen", "origem", "desde"}
TO_WORDS = {"to", "target", "dst", "dest", "destination", "end", "v", "nach", "destino", "hasta"}
JOINED_END = re.compile(rf"^({'|'.join(FROM_WORDS | TO_WORDS)})(id|node|city|stop|station|name)")
TWINS = re.compile(r"(.*[^\d_])_?([12])|(.+)_([ab])")  # such as city1 and city2
NOT_ENDS = {"x", "y", "lat", "lon", "lng", "latitude", "longitude", "date"}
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
MAX_CHOICES = 6
MAX_NAME_WORDS = 4


def named_ends(keys: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs of columns that are named like the two ends of an edge.

    >>> named_ends(["id", "from_stop", "to_stop"]), named_ends(["city1", "city2", "x1", "x2"])
    ([(1, 2)], [(0, 1)])
    """
    sides: dict[str, dict[bool, int]] = {}  # by the rest of the name, and then by being the start
    for at, name in enumerate(keys):
        words = JOINED_END.sub(r"\1_\2", name).split("_")
        if word := next((word for word in words if word in FROM_WORDS | TO_WORDS), None):
            rest, is_start = "_".join(other for other in words if other != word), word in FROM_WORDS
        elif (twin := TWINS.fullmatch(name)) and f"{name[:-1]}3" not in keys:
            rest, is_start = twin[1] or twin[3], (twin[2] or twin[4]) in "1a"
        else:
            continue
        if rest not in NOT_ENDS and not is_cost_name(rest):
            sides.setdefault(rest, {}).setdefault(is_start, at)
    pairs = {rest: (pair[True], pair[False]) for rest, pair in sides.items() if len(pair) == 2}
    return [pairs[""]] if "" in pairs else list(pairs.values())


def is_numbered_list(pairs: list[tuple[str, str]]) -> bool:
    """Whether the pairs join nodes that count up from 0 or 1, with no loop and no pair twice."""
    nodes = {end for pair in pairs for end in pair}
    first = 0 if "0" in nodes else 1
    is_simple = len(set(pairs)) == len(pairs) and all(a != b for a, b in pairs)
    is_joined = len(nodes) <= len(pairs) + 1
    return is_simple and is_joined and nodes == set(map(str, range(first, first + len(nodes))))


def find_road_roles(table: GraphTable, roles: Roles, directed: bool | None) -> None:
    """Add to `roles` those that the user did not give. Ask where two columns fit."""
    flags = ["closed", "open"] if directed is not None else ["direction", "closed", "open"]
    are_flags_refused = any(roles.get(role, 0) is None for role in ("direction", "closed", "open"))
    if "direction" not in roles:
        ends = {at for pair in named_ends(table.keys)[:1] for at in pair}
        spare = [at for at in _spare(table, roles) if at not in ends]
        roles["direction"] = _direction_column(table, spare, directed)
    if roles.get("from") is None or roles.get("to") is None:
        roles["from"], roles["to"] = _end_columns(table, roles)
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


def _end_columns(table: GraphTable, roles: Roles) -> tuple[int, int]:
    spare = _spare(table, roles)
    given = [roles[role] for role in ("from", "to") if roles.get(role) is not None]
    pairs = [
        pair
        for pair in named_ends(table.keys)
        if all(
            at in spare or at == roles.get(role)
            for at, role in zip(pair, ("from", "to"), strict=True)
        )
        and set(given) <= set(pair)
    ]
    is_refused = any(roles.get(role, 0) is None for role in ("from", "to"))
    if len(pairs) == 1 and not is_refused:
        return pairs[0]
    spare = [at for at in spare if not is_cost_name(table.keys[at])]
    if len(spare) + len(given) < 2:
        raise AstarlabError(
            f"a road list needs the columns from and to, but this has {', '.join(table.names)}"
        )
    start, end = roles.get("from"), roles.get("to")
    if start is not None:
        pairs = [(start, at) for at in spare]
    elif end is not None:
        pairs = [(at, end) for at in spare]
    elif not pairs:
        pairs = _likely_ends(table, spare)
    choices = [_as_option([table.names[at] for at in pair]) for pair in pairs[:MAX_CHOICES]]
    if not given and _could_be_prose(table):
        raise AmbiguousError("no name occurs twice, so these may not be edges", "ends", choices)
    if len(pairs) == 1 and not is_refused and (given or _could_be_ends(table, *pairs[0])):
        return pairs[0]
    raise AmbiguousError("the ends of the edges could be in several columns", "ends", choices)


def _could_be_ends(table: GraphTable, first: int, second: int) -> bool:
    """Words in one column and numbers in the other are not, unless the columns share a name."""
    are_alike = table.has_numbers(first) == table.has_numbers(second)
    return are_alike or not set(table.samples(first)).isdisjoint(table.samples(second))


def _could_be_prose(table: GraphTable) -> bool:
    """Any sentences with commas make a table, but not one whose rows share names."""
    columns = range(len(table.header))
    if table.has_header or any(map(table.has_numbers, columns)):
        return False
    cells = [cell for row in table.rows for cell in row.cells]
    is_one_edge = len(table.rows) == 1 and all(cell.count(" ") < MAX_NAME_WORDS for cell in cells)
    return len(set(cells)) == len(cells) and not is_one_edge


def _likely_ends(table: GraphTable, spare: list[int]) -> list[tuple[int, int]]:
    """The pairs of columns that could be the ends. Those that share most names come first."""
    names = {at: set(table.samples(at)) for at in spare}
    words = [at for at in spare if not table.has_numbers(at)]
    if not table.has_header and len(spare) == 3 and words in ([], [0, 1], [0, 1, 2], [2]):
        return [(spare[0], spare[1])]  # from, to and cost: the usual list
    sharing = [(a, b) for a, b in combinations(words[:20], 2) if names[a] & names[b]]
    if sharing == [(0, 1)]:
        return sharing
    if len(words) == 2 and (names[words[0]] & names[words[1]] or words == spare[:2] == spare[:-1]):
        return [(words[0], words[1])]
    pairs = [(a, b) for a, b in combinations(spare[:20], 2) if (a in words) == (b in words)]
    if len(pairs) < 2 and not any(names[a] & names[b] for a, b in pairs):
        pairs += [pair for pair in combinations(spare[:20], 2) if pair not in pairs]
    return sorted(pairs, key=lambda pair: -len(names[pair[0]] & names[pair[1]]))


def _as_option(names: list[str]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="").writerow(names)
    return text.getvalue()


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
