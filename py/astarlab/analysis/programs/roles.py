"""What a parameter, a global variable or an attribute is for, going by its name."""

import re
from functools import cache

START = r"start(ing)?|source|src|begin|initial|init|origin|root|from|s|inicio|origen|depart"
GOAL = r"goal|end(ing)?|stop|target|dest(ination|ino)?|dst|finish|final|to|t|e|exit|fin|objetivo"
NODE = r"(_?(node|state|city|vertex|pos\w*|point|cell|id|name|loc\w*|coord\w*))?"
FIRST, SECOND = r"x|row|r|i", r"y|col|column|c|j"
# The first pattern that matches a name decides. Its words are in small letters, with _ between.
PATTERNS = {
    "start-0": rf"({START})_?({FIRST})|({FIRST})_?({START})|x_?[01]",
    "start-1": rf"({START})_?({SECOND})|({SECOND})_?({START})|y_?[01]",
    "goal-0": rf"({GOAL}|g)_?({FIRST})|({FIRST})_?({GOAL}|g)|x_?2",
    "goal-1": rf"({GOAL}|g)_?({SECOND})|({SECOND})_?({GOAL}|g)|y_?2",
    "h": r"(.*_)?(h|hn|h(val|cost|score|dist|func|table)\w*"
    r"|\w*h[eu]+r[ie]s\w*|heur\w*|sld|estimat\w*|straight\w*)(_.*)?",
    "is-goal": r"is_(goal|end|target).*|goal_(test|reached|check).*",
    "start": rf"(.*_)?({START}){NODE}",
    "goal": rf"(.*_)?({GOAL}){NODE}",
    "rows": r"(.*_)?(n?rows?|height)(_(count|num|size))?",
    "columns": r"(.*_)?(n?col(umn)?s?|width)(_(count|num|size))?",
    "size": r"n|m|v|(.*_)?(size|dim)|(n|num|number_of)_?(nodes|vertices)",
    "nodes": r"(all_)?(nodes|vertices|cities)",
    "moves": r"moves|directions|dirs|movements",
    "is-free": r"(is_)?(valid|free|passable|walkable)",
    "floors": r"(passable|walkable|free)_(values|tiles|symbols)",
    "walls": r"(.*_)?(walls|obstacles|barriers|blocked)",
    "positions": r"(.*_)?(pos|positions|coords|coordinates|locations)",
    "costs": r"(.*_)?(costs?|weights?|distances?|dist)(_(between|fn|func\w*|map|matrix|dict))?",
    "map": r".*(graph|graf|adj|edges|tree|map|network|roads|neighbo|successors|children|connect"
    r"|links|maze|grid|board|matri|array|world|field|labyr|terrain).*|arr|mat",
}
# Even if it is empty or not defined, a variable with such a name is not the search's own scratch.
IS_INPUT = re.compile(
    r"graph|adj|heur|maze|grid|edges|roads|^(h|map|board)$|start|goal|source|target|dest", re.I
)


@cache
def role_of(name: str) -> str:
    """
    >>> [role_of(name) for name in ("stopNode", "H_dist", "adjacency_list", "sx", "verbose")]
    ['goal', 'h', 'map', 'start-0', '']
    """
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
    return next((role for role, pattern in PATTERNS.items() if re.fullmatch(pattern, words)), "")
