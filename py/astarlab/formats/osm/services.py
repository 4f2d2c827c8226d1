"""What to ask Nominatim and Overpass, and how to read what they answer."""

import json
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from astarlab.core.errors import AstarlabError

MAX_MATCHES = 5
QUERY_SECONDS = 60
QUERY_MEMORY = 256 * 2**20  # under load, Overpass admits the queries that ask for less
ERROR_IN_A_PAGE = re.compile(r">Error</strong>:\s*([^<]+)")
USUAL_PAUSE = 30.0  # seconds; a page can read Retry-After only if the server exposes it
MAX_REMARK = 200
KM_PER_DEGREE = 111.2
MAX_SQUARE_KM = 5.0  # a longer box may have the same area
MIN_SIDE_KM = 1.5


@dataclass(frozen=True)
class Box:
    """The piece of the Earth whose streets are asked for."""

    south: float
    west: float
    north: float
    east: float
    width_km: float
    height_km: float
    is_cut: bool


@dataclass(frozen=True)
class Match:
    name: str
    address: str
    kind: str
    box: Box


def bounded_box(
    lat: float, lon: float, south: float, north: float, west: float, east: float
) -> Box:
    """The part of a place's bounds that lies around its centre, at `lat` and `lon`."""
    km_across = KM_PER_DEGREE * max(math.cos(math.radians(lat)), 0.01)
    width = max((east - west) * km_across, MIN_SIDE_KM)
    height = max((north - south) * KM_PER_DEGREE, MIN_SIDE_KM)
    longest = MAX_SQUARE_KM**2 / min(width, height, MAX_SQUARE_KM)
    is_cut = max(width, height) > longest
    width, height = min(width, longest), min(height, longest)
    south, north = _window(lat, south, north, height / KM_PER_DEGREE, limit=90)
    west, east = _window(lon, west, east, width / km_across, limit=180)
    return Box(south, west, north, east, width, height, is_cut)


def _window(
    centre: float, low: float, high: float, span: float, limit: float
) -> tuple[float, float]:
    """A range of this span. It lies within `low` and `high` if it can, or else covers both."""
    if span < high - low:
        first = min(max(centre - span / 2, low), high - span)
    else:
        first = (low + high - span) / 2
    first = min(max(first, -limit), limit - span)
    return first, first + span


def search_url(endpoint: str, text: str) -> str:
    query = urlencode({"q": text, "format": "jsonv2", "limit": MAX_MATCHES})
    return f"{endpoint}{'&' if '?' in endpoint else '?'}{query}"


def streets_form(box: Box) -> str:
    """The body of a POST: the ways that touch the box, their nodes and their turn restrictions."""
    corners = ",".join(f"{edge:.5f}" for edge in (box.south, box.west, box.north, box.east))
    settings = f"[out:json][timeout:{QUERY_SECONDS}][maxsize:{QUERY_MEMORY}]"
    ways = f"(way[highway]({corners});way[route=ferry]({corners});)->.ways;"
    query = f'{settings};{ways}(.ways;node(w.ways);rel(bw.ways)[type~"^restriction"];);out body qt;'
    return urlencode({"data": query})


def read_matches(body: bytes) -> list[Match]:
    rows = _json(body, "Nominatim")
    if isinstance(rows, list):
        matches = [match for row in rows if (match := _match(row))]
        if matches or not rows:
            return matches[:MAX_MATCHES]
    raise AstarlabError("Nominatim’s reply is not a list of places.")


def has_streets(body: bytes) -> bool:
    # A query that is not started, such as a repeated one, comes back as 200 with a page of HTML.
    if error := body[:1] == b"<" and ERROR_IN_A_PAGE.search(body.decode(errors="replace")):
        said = " ".join(error[1].split())[:MAX_REMARK]
        raise AstarlabError(f"Overpass refused the query: “{said}” Try again in a minute.")
    reply = _json(body, "Overpass")
    # A query that fails midway still comes back as 200, with part of the data and a remark.
    if isinstance(reply, dict) and (remark := reply.get("remark")):
        said = str(remark).strip()[:MAX_REMARK]
        raise AstarlabError(f"Overpass could not finish: “{said}” Try a smaller place, or later.")
    if not isinstance(reply, dict) or not isinstance(reply.get("elements"), list):
        raise AstarlabError("Overpass’s reply is not map data.")
    return any(isinstance(item, dict) and item.get("type") == "way" for item in reply["elements"])


def pause_asked(retry_after: str) -> float:
    """The seconds to wait, from a Retry-After header: a number, a date, or nothing."""
    text = retry_after.strip()
    if text.isascii() and text.isdigit() and len(text) < 10:
        return float(text)
    try:
        until = datetime.strptime(text, "%a, %d %b %Y %H:%M:%S GMT").replace(tzinfo=UTC)
    except ValueError:
        return USUAL_PAUSE
    return max((until - datetime.now(UTC)).total_seconds(), 0.0)


def _json(body: bytes, service: str) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise AstarlabError(
            f"{service}’s reply is not JSON. It may be down, or your network may want a sign-in."
        ) from None


def _match(row: Any) -> Match | None:
    try:
        address, lat, lon = str(row["display_name"]), float(row["lat"]), float(row["lon"])
        south, north, west, east = map(float, row.get("boundingbox") or (lat, lat, lon, lon))
    except (KeyError, TypeError, ValueError):
        return None
    if not (abs(lat) <= 90 and abs(lon) <= 180 and math.isfinite(south + north + west + east)):
        return None
    name = str(row.get("name") or address.partition(",")[0])
    kind = str(row.get("addresstype") or row.get("type") or "place").replace("_", " ")
    return Match(name, address, kind, bounded_box(lat, lon, south, north, west, east))
