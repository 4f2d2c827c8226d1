"""A zip file of modules that arrives in two parts, so that the page can start with the first.

The first part is a whole zip file. The rest replaces its directory, which is at its end, with more
modules and a directory of them all. So Python finds every module in the same place.
"""

import importlib
import zlib
from collections.abc import Iterable
from pathlib import Path

CONTENTS = "first_download.json"  # in the package: the modules left out, and the jobs rehearsed


def directory_start(archive: bytes) -> int:
    """A zip file ends with this number in four bytes, and then two bytes that we do not use."""
    return int.from_bytes(archive[-6:-2], "little")


def add_rest(rest: bytes, archive: Path = Path(__file__).parents[2]) -> None:
    """Complete the zip file. By default that is the one from which this module came."""
    first = archive.read_bytes()
    archive.write_bytes(first[: directory_start(first)] + rest)
    importlib.invalidate_caches()


def fingerprint(message: str, blobs: Iterable[bytes]) -> int:
    """A number by which the page recognises a job that the build has rehearsed."""
    number = zlib.crc32(message.encode(errors="replace"))
    for blob in blobs:
        number = zlib.crc32(blob, number)
    return number
