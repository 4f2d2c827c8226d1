"""Whether a file holds a search that could be checked. Nothing is run to find out."""

import re

SEARCH = re.compile(
    rb"^(?:\xef\xbb\xbf)?[ \t]*+(?:def (?:search(?:_for_check)?\b|(?!test)\w{0,40}?a_*star)"
    rb"|class \w{0,40}?a_*star(?!\w*agent))"
    rb"|^[ \t]*+def \w++(?=\([^)]{0,99}?(?:start|src|source)"
    rb"[^)]{0,99}?(?:goal|end|dest|target|stop))",
    re.IGNORECASE | re.MULTILINE,
)
MAX_BYTES = 500_000


def holds_a_search(data: bytes) -> bool:
    return len(data) <= MAX_BYTES and bool(SEARCH.search(data))
