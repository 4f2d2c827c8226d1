"""What tags mean to a traveller, after the wiki's Key:access, barrier, oneway and maxspeed."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from astarlab.worlds.graph.edges import EXPRESSWAYS, FERRY, SPEEDS, WALKING_PACE, Road

Tags = Mapping[str, str]


class Passage(NamedTuple):
    """Whether a way may be travelled in the order of its nodes, and against it."""

    forward: bool
    backward: bool


BOTH, NEITHER = Passage(True, True), Passage(False, False)
FORWARD, BACKWARD = Passage(True, False), Passage(False, True)
ONEWAY = {
    **dict.fromkeys(("yes", "true", "1"), FORWARD),
    **dict.fromkeys(("-1", "reverse"), BACKWARD),
    **dict.fromkeys(("no", "false", "0", "alternating"), BOTH),
    "reversible": NEITHER,  # its direction changes during the day, so neither one is safe
}

# The most specific mode comes first, and overrides the others.
CAR_MODES, FOOT_MODES = ("motorcar", "motor_vehicle", "vehicle"), ("foot",)
MODES = {"car": CAR_MODES, "walk": FOOT_MODES}  # the profile all obeys no rules
PUBLIC = {"yes", "permissive", "designated", "official", "public", "discouraged"}
LOCAL = {"destination", "customers"}
CLOSED = {
    *("no", "private", "permit", "residents", "employees", "delivery", "agricultural", "forestry"),
    *("emergency", "military", "psv", "bus", "taxi", "share_taxi", "minibus", "hov", "disabled"),
    *("use_sidepath", "restricted", "emergency_vehicle"),
    # A value that names a mode is for that mode alone.
    *(*CAR_MODES, *FOOT_MODES, "bicycle", "horse", "moped", "motorcycle", "hgv", "goods"),
}

# An ordinary car, in metres and tonnes. A lower limit closes a way or a node to it.
CAR_SIZE = {
    **dict.fromkeys(("maxheight", "maxheight:physical"), 2.0),
    **dict.fromkeys(("maxwidth", "maxwidth:physical"), 1.9),
    **dict.fromkeys(("maxweight", "maxweightrating"), 2.0),
    "maxlength": 4.8,
}
SIZE = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?) *(m|cm|t|kg|lbs|st|ft|')? *(?:(\d{1,2})\")?")
SIZE_PER = {"cm": 0.01, "kg": 0.001, "lbs": 0.000454, "st": 0.907, "ft": 0.3048, "'": 0.3048}
INCH = 0.0254
SIDEWALK_KEYS = ("sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right")
SIDEWALKS = {"yes", "both", "left", "right"}

# Unless an access tag decides, any other barrier stops a car, and any other lets a walker pass.
OPEN_TO_CARS = {
    *("gate", "lift_gate", "swing_gate", "sliding_gate", "sliding_beam", "hampshire_gate"),
    *("bump_gate", "cattle_grid", "toll_booth", "border_control", "checkpoint", "sally_port"),
    *("entrance", "arch", "height_restrictor", "kerb", "no"),
}
CLOSED_TO_WALKERS = {"wall", "city_wall", "retaining_wall", "fence", "hedge", "ditch"}

ACCESS_KEYS = {"access", *CAR_MODES, *FOOT_MODES}
RULE_KEYS = {*ACCESS_KEYS, "oneway", "maxspeed", "restriction"}  # also with `:` and more after it
TIME_KEYS = {"day_on", "hour_on"}
OTHER_KEYS = {
    *("highway", "name", "ref", "area", "junction", "service", "motorroad"),
    *("impassable", "status", "smoothness", "route", "duration", "bicycle"),
    *("barrier", "locked", "kerb", "type", "except", *TIME_KEYS),
    *(*CAR_SIZE, *SIDEWALK_KEYS),
}

FERRY_SPEED = 20.0  # km/h, where no duration is known
# Hours, minutes and seconds, as in "1:15" and in "PT1H15M".
DURATION = re.compile(r"(?:(\d{1,3}):)?(\d{1,4})(?::(\d\d))?")
ISO_DURATION = re.compile(r"PT(?:(\d{1,3})H)?(?:(\d{1,4})M)?(?:(\d{1,6})S)?")
CAR_CLASSES = SPEEDS.keys() - {"track"}
CAR_CLASSES_IF_SIGNED = {"track", "pedestrian", "busway"}
FOOT_CLASSES_IF_SIGNED = {*EXPRESSWAYS, "cycleway", "bridleway", "busway"}
FOOT_CLASSES = {
    *(SPEEDS.keys() - FOOT_CLASSES_IF_SIGNED),
    *("footway", "path", "pedestrian", "steps", "corridor", "platform", "elevator"),
}
KNOWN_CLASSES = {
    *(CAR_CLASSES | CAR_CLASSES_IF_SIGNED | FOOT_CLASSES | FOOT_CLASSES_IF_SIGNED),
    *("construction", "proposed", "planned", "abandoned", "disused", "razed", "raceway", "escape"),
    *("bus_guideway", "bus_stop", "rest_area", "services", "via_ferrata", "emergency_bay"),
}

LIMIT = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) *(km/h|kmh|kph|mph|knots)?")
ZONE_LIMIT = re.compile(r"([A-Z]{2}):zone:?(\d{1,3})")
KMH_PER = {"mph": 1.609344, "knots": 1.852}


def is_way(tags: Tags) -> bool:
    return "highway" in tags or tags.get("route") == FERRY


def is_ferry(tags: Tags) -> bool:
    return "highway" not in tags and tags.get("route") == FERRY


def is_restriction(tags: Tags) -> bool:
    return tags.get("type", "").startswith("restriction")


def used_tags(tags: Tags) -> dict[str, str]:
    return {
        key: value
        for key, value in tags.items()
        if key in OTHER_KEYS or key.partition(":")[0] in RULE_KEYS
    }


def used_node_tags(tags: Tags) -> dict[str, str]:
    """Empty unless the node may stop someone."""
    may_stop = any(key == "barrier" or key.partition(":")[0] in ACCESS_KEYS for key in tags)
    return used_tags(tags) if may_stop or _limit_against_cars(tags) else {}


def passage_of(tags: Tags, profile: str) -> Passage:
    """A plain line, which is neither a highway nor a ferry, has only its direction."""
    return PASSAGES[profile](tags) if is_way(tags) else ONEWAY.get(tags.get("oneway", ""), BOTH)


def is_local(tags: Tags, profile: str) -> bool:
    """Whether a way or a node is only for routes that start or end there."""
    answers = (_access(tags, MODES[profile], way) for way in Passage._fields if profile in MODES)
    return any(answer and answer[1] in LOCAL for answer in answers)


def barrier_of(tags: Tags, profile: str) -> str:
    """What stops the traveller at a node, in words. Empty if nothing does."""
    if profile not in MODES:
        return ""
    barrier, (mode, value) = tags.get("barrier", "no"), _access(tags, MODES[profile]) or ("", "")
    what = {"no": "no access", "yes": "barrier"}.get(barrier, barrier.replace("_", " "))
    if profile == "car" and (limit := _limit_against_cars(tags)):
        return limit
    if value in CLOSED:
        return what if value == "no" else f"{what} ({mode}={value})"
    if tags.get("locked") == "yes" and mode in ("", "access"):
        return f"locked {what}"
    if value:
        return ""
    if profile == "walk":
        return what if barrier in CLOSED_TO_WALKERS else ""
    is_step = barrier == "kerb" and tags.get("kerb") == "raised" and "highway" not in tags
    return "" if barrier in OPEN_TO_CARS and not is_step else what


def restriction_of(tags: Tags, profile: str) -> str:
    """A relation's kind of restriction, such as "no_left_turn". Empty if it is for others."""
    modes = MODES.get(profile, ())
    if not modes or _values(tags.get("except", "")).intersection(modes):
        return ""
    keys = [f"restriction:{mode}" for mode in modes]
    if tags["type"] in keys or (tags["type"] == "restriction" and modes == CAR_MODES):
        keys.append("restriction")
    kind = next((tags[key] for key in keys if key in tags), "")
    return "" if kind == "none" or kind.endswith("_on_red") else kind


def has_conditions(tags: Tags, profile: str) -> bool:
    """Whether a rule for this traveller holds only at some times, or for some vehicles."""
    if profile not in MODES:
        return False
    about = {"access", *MODES[profile], *(RULE_KEYS - ACCESS_KEYS if profile == "car" else ())}
    keys = (key.split(":") for key in tags if key.endswith(":conditional"))
    is_timed = profile == "car" and not TIME_KEYS.isdisjoint(tags)
    return is_timed or any({*parts[:-1]} - {*Passage._fields} <= about for parts in keys)


def crossing_hours(tags: Tags) -> float:
    """How long a ferry takes, or 0 if that is not known.

    >>> [crossing_hours({"route": "ferry", "duration": text}) for text in ("1:15", "PT45M", "soon")]
    [1.25, 0.75, 0]
    """
    text = tags.get("duration", "") if is_ferry(tags) else ""
    if not (match := DURATION.fullmatch(text) or ISO_DURATION.fullmatch(text)):
        return 0
    return sum(int(part or 0) / 60**place for place, part in enumerate(match.groups()))


def _by_car(tags: Tags) -> Passage:
    kind = tags.get("highway", FERRY)
    if _limit_against_cars(tags):
        return NEITHER
    if is_ferry(tags):  # one that names only walkers or cyclists takes no cars
        flow = ONEWAY.get(tags.get("oneway", ""), BOTH)
        return _permitted(tags, flow, CAR_MODES, usually=not tags.keys() & {"foot", "bicycle"})
    if tags.get("area") == "yes" or not (kind in CAR_CLASSES or kind in CAR_CLASSES_IF_SIGNED):
        return NEITHER
    if _is_impassable(tags) or tags.get("smoothness") == "impassable":
        return NEITHER
    circles = tags.get("junction") in ("roundabout", "circular")
    keys = (*(f"oneway:{mode}" for mode in CAR_MODES), "oneway")
    stated = next((ONEWAY[tags[key]] for key in keys if tags.get(key) in ONEWAY), None)
    flow = stated or (FORWARD if circles or kind == "motorway" else BOTH)
    usually = kind in CAR_CLASSES and tags.get("service") != "emergency_access"
    return _permitted(tags, flow, CAR_MODES, usually=usually)


def _on_foot(tags: Tags) -> Passage:
    kind = tags.get("highway", FERRY)
    if is_ferry(tags):
        return _permitted(tags, ONEWAY.get(tags.get("oneway", ""), BOTH), FOOT_MODES, usually=True)
    if not (kind in FOOT_CLASSES or kind in FOOT_CLASSES_IF_SIGNED) or _is_impassable(tags):
        return NEITHER
    flow = ONEWAY.get(tags.get("oneway:foot", ""), BOTH)  # plain oneway is for vehicles only
    has_sidewalk = kind.startswith("trunk") and any(tags.get(k) in SIDEWALKS for k in SIDEWALK_KEYS)
    usually = (kind in FOOT_CLASSES or has_sidewalk) and tags.get("motorroad") != "yes"
    return _permitted(tags, flow, FOOT_MODES, usually=usually)


def _limit_against_cars(tags: Tags) -> str:
    """A limit of size or weight that an ordinary car is over. Empty if there is none.

    >>> [_limit_against_cars({"maxheight": text}) for text in ("1.8", "6'2\\"", "7'", "default")]
    ['maxheight=1.8', 'maxheight=6\\'2"', '', '']
    """
    for key in sorted(CAR_SIZE.keys() & tags.keys()):
        if match := SIZE.fullmatch(tags[key]):
            amount, unit, inches = match.groups()
            limit = float(amount.replace(",", ".")) * SIZE_PER.get(unit, 1)
            if 0 < limit + int(inches or 0) * INCH < CAR_SIZE[key]:
                return f"{key}={tags[key]}"
    return ""


def _is_impassable(tags: Tags) -> bool:
    return tags.get("impassable") == "yes" or tags.get("status") == "impassable"


PASSAGES: dict[str, Callable[[Tags], Passage]] = {
    "car": _by_car,
    "walk": _on_foot,
    "all": lambda tags: BOTH,
}


def road_of(tags: Tags, passage: Passage, profile: str) -> Road:
    kind = tags.get("highway", "road")
    if is_ferry(tags):
        kind, speed = FERRY, _limit(tags, passage) or FERRY_SPEED
    elif profile == "walk":
        speed = WALKING_PACE
    else:
        speed = _limit(tags, passage) or SPEEDS.get(kind, WALKING_PACE)
    return Road(tags.get("name") or tags.get("ref", ""), kind, speed)


def _permitted(tags: Tags, flow: Passage, modes: tuple[str, ...], *, usually: bool) -> Passage:
    def allows(direction: str) -> bool:
        if not (answer := _access(tags, modes, direction)):
            return usually
        mode, value = answer
        return value not in CLOSED and (usually or mode != "access")  # no car on any open track

    return Passage(flow.forward and allows("forward"), flow.backward and allows("backward"))


def _access(tags: Tags, modes: Sequence[str], direction: str = "") -> tuple[str, str] | None:
    """The most specific mode that has a known value, and the most open of its values."""
    for mode in (*modes, "access"):
        for key in (f"{mode}:{direction}", mode):
            if key in tags:
                values = _values(tags[key])
                if not values.isdisjoint(modes):
                    return mode, "yes"
                if known := values & PUBLIC or values & LOCAL or values & CLOSED:
                    return mode, min(known)
    return None


def _values(text: str) -> set[str]:
    return {value.strip() for value in text.split(";")}


def _limit(tags: Tags, passage: Passage) -> float | None:
    """One edge serves both directions, so it takes the lower of their limits."""
    limits = [
        speed_limit(tags.get(f"maxspeed:{direction}") or tags.get("maxspeed", ""))
        for direction, is_open in zip(Passage._fields, passage, strict=True)
        if is_open
    ]
    return min(filter(None, limits), default=None)


def speed_limit(value: str) -> float | None:
    """A maxspeed in km/h, or None where it gives no number. Of several, the lowest.

    >>> [speed_limit(value) for value in ("50", "25 mph", "50;30", "DE:zone30", "none")]
    [50.0, 40.2336, 30.0, 30.0, None]
    """
    limits = []
    for part in map(str.strip, value.split(";")):
        if part == "walk":
            limits.append(WALKING_PACE)
        elif match := LIMIT.fullmatch(part):
            limits.append(float(match[1]) * KMH_PER.get(match[2], 1))
        elif match := ZONE_LIMIT.fullmatch(part):
            limits.append(float(match[2]) * (KMH_PER["mph"] if match[1] in ("GB", "US") else 1))
    return min(filter(None, limits), default=None)
