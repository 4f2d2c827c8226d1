"""Columns which say that a road or a node is closed, such as `closed`, `open` or `status`."""

from collections.abc import Collection, Sequence

from astarlab.core.errors import AmbiguousError, AstarlabError
from astarlab.core.wording import plural
from astarlab.formats.text.table import NO, YES, Roles, Table

CLOSED = {"closed", "blocked", "impassable", "gesperrt", "cerrado", "cerrada", "fermé", "fermée"}
OPEN = {"open", "passable", "offen", "abierto", "abierta", "ouvert", "ouverte"}
# For each role: the names that surely give a column this role, and those that only may.
NAMES = {
    "closed": (CLOSED, {"disabled", "inactive", "unavailable", "removed", "deleted", "obstacle"}),
    "open": (OPEN, {"enabled", "active", "available", "usable", "walkable", "operational"}),
}
# What a column with one of these words says has no bearing on a route.
HARMLESS = {"toll", "bridge", "tunnel", "lit", "paved", "scenic", "reversed", "oneway", "directed"}
KNOWN = HARMLESS.union(*NAMES["closed"], *NAMES["open"])
PLAIN_WORDS = {"is", "road", "edge", "node"}  # `is_closed` means no more than `closed`
CLOSED_WORDS = CLOSED | {"under construction", "road closed"}
STATES = dict.fromkeys(CLOSED_WORDS, True) | dict.fromkeys((*OPEN, "ok", "normal", "-", ""), False)
# For each role: whether a word in its column means closed.
MEANINGS = {
    "closed": STATES | dict.fromkeys((*YES, "x"), True) | dict.fromkeys(NO, False),
    "open": STATES | dict.fromkeys(YES, False) | dict.fromkeys(NO, True),
}


def find_closing_roles(table: Table, roles: Roles, with_names: Collection[int] = ()) -> None:
    """Add `closed` and `open` to `roles`, where a column says so and the user did not.

    In the columns `with_names`, "closed" is the name of a node, such as the state of a door.
    """
    for at, name in enumerate(table.names):
        parts, words = set(table.keys[at].split("_")) - PLAIN_WORDS, table.words(at)
        has_names = at in with_names or table.keys[at] in ("name", "label")
        says_closed = not (has_names or CLOSED_WORDS.isdisjoint(words))
        named = (role for role, (sure, maybe) in NAMES.items() if parts & (sure | maybe))
        role = next(named, "closed" if says_closed else None)
        if role is None or at in roles.values() or roles.get(role, at) is None:
            continue
        meanings, is_named = MEANINGS[role], bool(parts) and parts <= NAMES[role][0]
        if not words <= meanings.keys():
            if is_named or says_closed:
                question = f"column {name!r} may close some rows, but not all its words are known"
                raise AmbiguousError(question, "columns", [f"{role}=none"])
        elif any(meanings[word] for word in words):
            if not (is_named or words <= STATES.keys()) and role not in roles:
                question = f"column {name!r} may or may not say what is closed"
                choices = [f"{role}={table.in_option(at)}", f"{role}=none"]
                raise AmbiguousError(question, "columns", choices)
            roles.setdefault(role, at)


def ask_about_flags(table: Table, roles: Roles, offered: Sequence[str]) -> None:
    """Yes and no under an unknown name may mean one-way, or closed. `offered` has such roles."""
    free = [role for role in offered if roles.get(role) is None]
    for at, name in enumerate(table.names) if free else ():
        is_known = not KNOWN.isdisjoint(table.keys[at].split("_"))
        words = set() if is_known or at in roles.values() else table.words(at)
        if words <= {*YES, *NO} and words - {"0", "1"}:
            question = f"column {name!r} has yes and no, but it is not known what they say"
            choices = [f"{role}={table.in_option(at)}" for role in free]
            raise AmbiguousError(question, "columns", [*choices, f"{free[0]}=none"])


def closed_rows(table: Table, roles: Roles) -> set[int]:
    """The places in `table.rows` of the rows that are closed."""
    closed = set()
    for role, meanings in MEANINGS.items():
        if (column := roles.get(role)) is None:
            continue
        if unknown := table.words(column) - meanings.keys():
            name = table.names[column]
            raise AstarlabError(
                f"unknown word {min(unknown)!r} in column {name!r}: write yes or no"
            )
        closed |= {at for at, row in enumerate(table.rows) if meanings[row.cell(column).lower()]}
    return closed


def closed_notes(count: int) -> list[str]:
    return [f"{plural(count, 'closed edge')} left out"] if count else []
