"""A stand-in on loopback for Nominatim and Overpass, which knows one small invented town."""

import json
import select
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit


def place(name, lat, lon, bounds, kind="town"):
    """A row of Nominatim's jsonv2, whose bounds are south, north, west and east."""
    return {
        "name": name,
        "display_name": f"{name}, Testshire, Nowhere",
        "addresstype": kind,
        "lat": str(lat),
        "lon": str(lon),
        "boundingbox": [str(edge) for edge in bounds],
    }


def street(id, name, nodes):
    tags = {"highway": "residential", "name": name}
    return {"type": "way", "id": id, "nodes": nodes, "tags": tags}


MATCHES = [
    place("St. Mären", 50.001, 8.001, (49.99, 50.01, 7.98, 8.02)),
    place("Greater <b>Mären</b>", 50.2, 8.1, (49.5, 50.5, 7.5, 8.5), "county"),
]
TOWN = {
    "version": 0.6,
    "generator": "Overpass API",
    "elements": [
        street(101, "Low Street", [1, 2, 3]),
        street(102, "High Street", [4, 5, 6]),
        street(103, "Top Street", [7, 8, 9]),
        street(104, "West Lane", [1, 4, 7]),
        street(105, "Mill Lane", [2, 5, 8]),
        street(106, "East Lane", [3, 6, 9]),
        *(
            {"type": "node", "id": at + 1, "lat": 50 + at // 3 / 1000, "lon": 8 + at % 3 / 1000}
            for at in range(9)
        ),
    ],
}
HOLD, DROP = "hold the reply back", "hang up"


def encoded(value):
    return json.dumps(value).encode()


class StandIn(ThreadingHTTPServer):
    """`next` scripts the coming replies: HOLD, DROP or (status, body, headers)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.asked, self.next = [], []
        self.abandoned = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(urlsplit(self.path).query, MATCHES)

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])).decode(), TOWN)

    def answer(self, form, usual):
        reply = self.server.next.pop(0) if self.server.next else (200, encoded(usual), {})
        path, fields = urlsplit(self.path).path, parse_qs(form)
        self.server.asked.append(SimpleNamespace(path=path, fields=fields, headers=self.headers))
        if reply == HOLD:
            if select.select([self.connection], [], [], 30)[0]:  # readable once the page hangs up
                self.server.abandoned.set()
        elif reply != DROP:
            status, body, headers = reply
            self.send_response(status)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Expose-Headers", "Retry-After")
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)

    def log_message(self, *_):
        pass
