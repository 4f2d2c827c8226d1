"""Options that give a value to each of several names."""

import re
from collections.abc import Mapping
from typing import Any

from astarlab.core.errors import AstarlabError

PAIR = re.compile(r"(.+?)=([^,=]+)(?:,|$)")  # the key may itself be a comma or an equals sign


def pairs_in(value: object, option: str, example: str) -> dict[str, Any]:
    """A mapping, or its text on the command line.

    >>> pairs_in("X=wall, ,=floor,==2", "legend", "")
    {'X': 'wall', ',': 'floor', '=': '2'}
    """
    if isinstance(value, Mapping):
        return {str(name): item for name, item in value.items()}
    if not isinstance(value, str) or PAIR.sub("", value):
        raise AstarlabError(f"{option} should be like {example}, but is {value!r}")
    return {name.strip() or " ": item.strip() for name, item in PAIR.findall(value)}
