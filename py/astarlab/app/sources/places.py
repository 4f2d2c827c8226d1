"""The "Load a place" dialog: which request is wanted, when it may go, and what is shown."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from astarlab.app.elements import View
from astarlab.core.errors import AstarlabError
from astarlab.core.wording import number, plural
from astarlab.drawing.markup import Markup, join, tag
from astarlab.formats.osm import services
from astarlab.formats.osm.services import Match
from astarlab.protocol.messages import Files

MEGABYTE = 1_000_000
MAX_REMEMBERED_MAPS = 3
BUSY = {429: "has had too many requests", 503: "is unavailable", 504: "is too busy"}


@dataclass
class Service:
    name: str
    url: str
    timeout: int  # seconds for a whole reply
    max_bytes: int
    spacing: float  # seconds between two requests
    last_asked: float = -math.inf
    paused_until: float = -math.inf

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc or "this site"


@dataclass(frozen=True, eq=False)
class Request:
    """A GET of `url`, or a POST if it has a form."""

    service: Service
    url: str
    form: str = ""
    text: str = ""
    match: Match | None = None


class Places:
    """Only `find` and `choose` make a request, and only the reply to the pending one is used."""

    def __init__(
        self,
        nominatim: str,
        overpass: str,
        open_files: Callable[[Files], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._nominatim = Service("Nominatim", nominatim, 15, MEGABYTE, spacing=1.1)
        self._overpass = Service("Overpass", overpass, 90, 50 * MEGABYTE, spacing=0)
        self._open_files, self._clock = open_files, clock
        self.pending: Request | None = None
        self._matches: list[Match] = []
        self._message = ""
        self._known_names: dict[str, list[Match]] = {}
        self._known_streets: dict[str, bytes] = {}

    def find(self, typed: str) -> None:
        text = " ".join(typed.split())
        if self.pending and (self.pending.match or self.pending.text.lower() == text.lower()):
            return
        self.pending, self._matches = None, []
        if not text:
            self._message = "Type the name of a town or district."
        elif text.lower() in self._known_names:
            self._list(text)
        else:
            url = services.search_url(self._nominatim.url, text)
            self._ask(Request(self._nominatim, url, text=text), f"Looking for “{text}”…")

    def choose(self, index: int) -> None:
        if self.pending or not 0 <= index < len(self._matches):
            return
        match = self._matches[index]
        form = services.streets_form(match.box)
        if form in self._known_streets:
            self._open(match, self._known_streets[form])
        else:
            request = Request(self._overpass, self._overpass.url, form, match=match)
            self._ask(request, f"Fetching the streets of {match.name} ({_extent(match)})…")

    def cancel(self) -> None:
        self._message = "Cancelled." if self.pending else ""
        self.pending = None

    def wait_before(self, request: Request) -> float:
        """The seconds until this may be sent."""
        return max(request.service.last_asked + request.service.spacing - self._clock(), 0.0)

    def sent(self, request: Request) -> None:
        request.service.last_asked = self._clock()

    def replied(self, request: Request, body: bytes) -> None:
        if request is not self.pending:
            return
        self.pending = None
        try:
            if not request.match:
                self._known_names[request.text.lower()] = services.read_matches(body)
                self._list(request.text)
            elif services.has_streets(body):
                self._known_streets[request.form] = body
                if len(self._known_streets) > MAX_REMEMBERED_MAPS:
                    del self._known_streets[next(iter(self._known_streets))]
                self._open(request.match, body)
            else:
                self._message = f"There are no streets on the map at {request.match.name}."
        except AstarlabError as error:
            self._message = str(error)

    def refused(self, request: Request, status: int, retry_after: str = "") -> None:
        if status in BUSY:
            pause = services.pause_asked(retry_after)
            request.service.paused_until = self._clock() + pause
            why = f"{BUSY[status]} ({status}). Try again in {_duration(pause)}."
        elif status in (403, 406):
            why = f"refused the request ({status}). It may have blocked this site or your network."
        else:
            why = f"answered with an error ({status}). Try again later."
        self._failed(request, why)

    def hid_its_answer(self, request: Request) -> None:
        """The server is there, but its reply lacks the header that lets a page read it."""
        why = "It may be busy, or have blocked this site or your network. Try again in a minute."
        self._failed(request, f"refused the request, and the browser hides its reason. {why}")

    def unreachable(self, request: Request) -> None:
        host = request.service.host
        self._failed(request, f"could not be reached at {host}. Check your connection.")

    def timed_out(self, request: Request) -> None:
        timeout = _duration(request.service.timeout)
        self._failed(request, f"did not answer within {timeout}. Try again later.")

    def too_large(self, request: Request) -> None:
        megabytes = request.service.max_bytes // MEGABYTE
        self._failed(request, f"sent more than {megabytes} MB. Try a smaller place.")

    def view(self) -> View:
        fetching = bool(self.pending and self.pending.match)
        privacy = (
            f"Find sends what you type to Nominatim ({self._nominatim.host}). Choosing a match"
            f" sends its coordinates to Overpass ({self._overpass.host}). Both see your IP address"
            " and this page’s address, but never your maps."
        )
        choices = (_choice(at, match, fetching) for at, match in enumerate(self._matches))
        return {
            "place-whom": {"text": privacy},
            "place-find": {"disabled": fetching},
            "place-choices": {"html": join(choices)},
            "place-message": {"text": self._message},
            "place-cancel": {"hidden": not self.pending},
        }

    def _ask(self, request: Request, message: str) -> None:
        service = request.service
        if (left := service.paused_until - self._clock()) > 0:
            self._message = f"{service.name} needs a pause. Try again in {_duration(left)}."
        else:
            self.pending, self._message = request, message

    def _list(self, text: str) -> None:
        self._matches = self._known_names[text.lower()]
        if self._matches:
            self._message = f"{plural(len(self._matches), 'place')} found. Choose one to load."
        else:
            self._message = f"Nothing was found for “{text}”. Check the spelling."

    def _open(self, match: Match, streets: bytes) -> None:
        self._message = ""
        # The title comes from the file's name, in which a slash would start a folder.
        name = match.name.replace("/", "\u2215").replace("\\", "\u2216")
        self._open_files([(f"{name}.json", streets)])

    def _failed(self, request: Request, why: str) -> None:
        if request is self.pending:
            self.pending, self._message = None, f"{request.service.name} {why}"


def _choice(index: int, match: Match, disabled: bool) -> Markup:
    about = tag("small", f"{match.kind} · {_extent(match)}")
    return tag("button", match.address, about, data_match=index, disabled=disabled)


def _extent(match: Match) -> str:
    size = f"{number(match.box.width_km, 1)} × {number(match.box.height_km, 1)} km"
    return f"too large, so only the central {size}" if match.box.is_cut else size


def _duration(seconds: float) -> str:
    if seconds > 120:
        return plural(math.ceil(seconds / 60), "minute")
    return plural(max(math.ceil(seconds), 1), "second")
