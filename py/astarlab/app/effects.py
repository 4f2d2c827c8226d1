"""What the app asks the browser to do. These are plain data, which wait in an outbox."""

from collections.abc import Iterator
from typing import NamedTuple

from astarlab.app.elements import View
from astarlab.drawing.picture import Picture


class Send(NamedTuple):
    """Send a request to the worker."""

    message: str
    blobs: list[bytes]


class RestartWorker(NamedTuple):
    pass


class FetchExample(NamedTuple):
    name: str
    files: tuple[str, ...]


class SetAddress(NamedTuple):
    """The browser's history remembers the id, for a reload and for Back."""

    fragment: str
    work_id: str
    is_new: bool = False  # then it is a new entry in that history


class AskForLastingStorage(NamedTuple):
    """Ask the browser not to clear the saved work by itself."""


class Download(NamedTuple):
    name: str
    data: bytes
    media_type: str


class DownloadPng(NamedTuple):
    name: str
    svg: str


class DownloadGif(NamedTuple):
    name: str
    pictures: Iterator[Picture]  # each is made when it is needed
    seconds_each: float


class Focus(NamedTuple):
    element: str


class ShowDialog(NamedTuple):
    element: str
    contents: View


class Copy(NamedTuple):
    text: str
    report_in: str  # the element that says whether it worked


Effect = tuple[object, ...]  # any of the above; web/shell.py carries them out
