"""JSON taken strictly: a value of the wrong kind, or under an unknown key, is never guessed at."""

import json
import math
import re
from collections.abc import Collection
from typing import Any

from astarlab.errors import AstarlabError

SURROGATE = re.compile("[\ud800-\udfff]")


def decode(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except AstarlabError:
        raise
    except json.JSONDecodeError as error:
        raise AstarlabError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise AstarlabError("not valid JSON") from None


def encode(data: Any) -> str:
    """Compact, and with only those characters escaped that JSON or UTF-8 cannot hold."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return SURROGATE.sub(lambda match: f"\\u{ord(match[0]):x}", text)


def as_object(value: Any, what: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    """`keys` are the ones that it may have."""
    if not isinstance(value, dict):
        raise wrong(value, what, "an object")
    for key in value:
        if keys is not None and key not in keys:
            raise AstarlabError(f"{what} has the unknown key {key!r}: it takes {', '.join(keys)}")
    return value


def as_list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise wrong(value, what, "a list")
    return value


def as_row(value: Any, what: str, lengths: Collection[int], form: str) -> list[Any]:
    """A list of one of the `lengths`. `form` shows in the error how to write it."""
    if not isinstance(value, list) or len(value) not in lengths:
        raise wrong(value, what, form)
    return value


def as_text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise wrong(value, what, "text")
    return value


def as_flag(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(value, what, "true or false")
    return value


def as_number(value: Any, what: str) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf:
        return value
    raise wrong(value, what, "a finite number")


def wrong(value: Any, what: str, expected: str) -> AstarlabError:
    found = "missing or null" if value is None else f"{value!r:.60}"
    return AstarlabError(f"{what} should be {expected}, but is {found}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise AstarlabError(f"the key {key!r} is given twice")
        data[key] = value
    return data
