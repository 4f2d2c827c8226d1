"""The "Load a place" dialog without a browser: what it asks, when, and what it says."""

import math
import random
import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from urllib.parse import parse_qs, urlsplit

import pytest

import astarlab as al
from astarlab import formats
from astarlab.app.sources.places import Places
from astarlab.formats.osm.services import bounded_box, pause_asked
from astarlab.worlds.graph.routes import cheapest_edges
from support.map_services import DUPLICATE_QUERY, MATCHES, TOWN, encoded, overpass, place


class Dialog(Places):
    def __init__(self):
        self.now, self.opened = 100.0, []
        urls = "https://names.example/search?key=k", "https://streets.example/api"
        super().__init__(*urls, self.opened.append, lambda: self.now)

    @property
    def message(self):
        return self.view()["place-message"]["text"]

    def listed(self, matches=MATCHES, text="Mären"):
        self.find(text)
        self.replied(self.pending, encoded(matches))

    def chosen(self):
        self.listed()
        self.choose(0)
        return self.pending


@pytest.fixture
def dialog():
    return Dialog()


def km(lat, lon, other_lat, other_lon):
    def point(lat, lon):
        lat, lon = math.radians(lat), math.radians(lon)
        return math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)

    return 6371 * math.dist(point(lat, lon), point(other_lat, other_lon))


def test_any_box_is_bounded_holds_the_centre_and_says_if_it_was_cut():
    rng = random.Random(1)
    for _ in range(500):
        lat, lon = rng.uniform(-70, 70), rng.uniform(-170, 170)
        down, up, left, right = (10 ** rng.uniform(-4, 0.5) for _ in range(4))
        south, north, west, east = lat - down, lat + up, lon - left, lon + right
        box = bounded_box(lat, lon, south, north, west, east)
        width, height = km(lat, box.west, lat, box.east), km(box.south, lon, box.north, lon)
        assert min(width, height) > 1.49 and width * height < 25.1
        assert box.south <= lat <= box.north and box.west <= lon <= box.east
        lost = max(box.south - south, north - box.north, box.west - west, east - box.east)
        assert box.is_cut == (lost > 1e-9)


@pytest.mark.parametrize(("lat", "lon"), [(90, 0), (-90, 180), (-16.8, 179.999), (0, -180)])
def test_a_point_at_the_edge_of_the_map_gets_a_valid_box(lat, lon):
    box = bounded_box(lat, lon, lat, lat, lon, lon)
    assert -90 <= box.south < box.north <= 90 and -180 <= box.west < box.east <= 180


def test_it_says_whom_it_asks_and_asks_nothing_for_a_blank(dialog):
    dialog.find("  ")
    assert dialog.pending is None
    assert re.search("names.example.*streets.example", dialog.view()["place-whom"]["text"])


def test_a_name_becomes_matches_and_a_match_a_file(dialog):
    dialog.find(" Mären  & more ")
    assert parse_qs(urlsplit(dialog.pending.url).query) == {
        "key": ["k"],
        "q": ["Mären & more"],
        "format": ["jsonv2"],
        "limit": ["5"],
    }
    dialog.replied(dialog.pending, encoded(MATCHES))
    choices = dialog.view()["place-choices"]["html"]
    assert "<b>" not in choices and choices.count("only the central 5 × 5 km") == 1
    dialog.choose(0)
    [query] = parse_qs(dialog.pending.form)["data"]
    assert "(49.99000,7.98000,50.01000,8.02000)" in query
    assert re.match(r"\[out:json]\[timeout:\d+]\[maxsize:\d+];", query)
    dialog.replied(dialog.pending, encoded(TOWN))
    assert dialog.opened == [[("St. Mären.json", encoded(TOWN))]]


def test_the_query_fetches_what_both_profiles_need(dialog):
    [query] = parse_qs(dialog.chosen().form)["data"]
    status, body, _ = overpass(query)
    assert (status, b"landuse" in body) == (200, False)
    car, walk = (al.loads(body.decode(), profile=name).world for name in ("car", "walk"))
    assert car.streets.rules.barriers == {"8": "bollard"}
    assert [turn.nodes for turn in car.streets.rules.turns] == [("2", "3", "6")]
    assert {("1", "5"), ("3", "7")} <= cheapest_edges(walk).keys() - cheapest_edges(car).keys()


def test_a_name_with_a_slash_is_the_whole_title(dialog):
    dialog.listed([place("Biel/Bienne", 47, 7, (47, 47, 7, 7))])
    dialog.choose(0)
    dialog.replied(dialog.pending, encoded(TOWN))
    assert re.fullmatch("Biel.Bienne", formats.read(dialog.opened[0]).title)


def test_searches_are_a_second_apart_and_the_last_one_wins(dialog):
    dialog.find("one")
    first = dialog.pending
    assert dialog.wait_before(first) == 0
    dialog.sent(first)
    dialog.find("One")
    assert dialog.pending is first
    dialog.now += 0.25
    dialog.find("two")
    assert 0.75 <= dialog.wait_before(dialog.pending) < 1
    dialog.replied(first, encoded(MATCHES))
    assert "Looking for “two”" in dialog.message


def test_repeats_are_answered_from_memory(dialog):
    dialog.replied(dialog.chosen(), encoded(TOWN))
    dialog.listed([], "other")
    assert "Nothing was found for “other”" in dialog.message
    dialog.find("MÄREN ")
    dialog.choose(0)
    assert dialog.pending is None and len(dialog.opened) == 2


def test_one_query_at_a_time_and_a_late_reply_never_opens(dialog):
    request = dialog.chosen()
    dialog.choose(1)
    dialog.find("elsewhere")
    assert dialog.pending is request
    dialog.cancel()
    dialog.choose(0)
    dialog.replied(request, encoded(TOWN))
    dialog.unreachable(request)
    assert not dialog.opened and "Fetching" in dialog.message


@pytest.mark.parametrize(("status", "header", "pause"), [(429, "90", 90), (504, "", 30)])
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(dialog, status, header, pause):
    dialog.refused(dialog.chosen(), status, header)
    assert f"({status}). Try again in {pause} seconds" in dialog.message
    dialog.now += pause - 1
    dialog.choose(1)
    assert dialog.pending is None and "in 1 second." in dialog.message
    dialog.now += 1
    dialog.choose(1)
    assert dialog.pending


def test_retry_after_may_be_a_date_or_nonsense():
    date = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert pause_asked(date) == pytest.approx(3600, abs=100)
    assert [pause_asked(text) for text in ("soon", "-5", "nan", "9" * 400)] == [30] * 4


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (encoded({**TOWN, "remark": "runtime error: Query timed out"}), "Query timed out"),
        (encoded({"elements": []}), "no streets on the map at St. Mären"),
        (encoded([1]), "not map data"),
        (encoded(TOWN)[:-9], "not JSON"),
        (b"<html>\xff", "not JSON"),
        (DUPLICATE_QUERY, "Overpass refused the query: “runtime error"),
    ],
    ids=["remark", "empty", "list", "cut short", "html", "duplicate"],
)
def test_a_bad_map_is_neither_opened_nor_remembered(dialog, body, said):
    dialog.replied(dialog.chosen(), body)
    assert said in dialog.message and dialog.pending is None
    dialog.choose(0)
    assert dialog.pending and not dialog.opened


def test_broken_matches_are_skipped(dialog):
    broken = [None, "x", {}, place("a", "nan", 0, (0, 0, 0, 0)), place("b", 0, 0, (0, 0))]
    dialog.listed(broken)
    assert "not a list of places" in dialog.message
    dialog.listed([*broken, {"display_name": "Spot, Land", "lat": "1", "lon": "2"}])
    assert "1 place found" in dialog.message
    assert "1.5 × 1.5 km" in dialog.view()["place-choices"]["html"]


def test_a_silent_service_is_named(dialog):
    dialog.timed_out(dialog.chosen())
    assert "Overpass did not answer within 90 seconds" in dialog.message
