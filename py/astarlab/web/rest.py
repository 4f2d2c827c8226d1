"""The modules that a built site leaves out of its first download. static/rest.js fetches them."""

import json
import pkgutil
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

import js

from astarlab.core import archive
from astarlab.core.errors import AstarlabError

try:
    _contents = json.loads(pkgutil.get_data("astarlab", archive.CONTENTS) or "")
except OSError:  # a site that is not compiled has every module from the start
    _contents = {"left_out": [], "jobs": []}


def is_rehearsed(message: str, blobs: Sequence[bytes]) -> bool:
    """Whether the worker is known to need only the first download for this job."""
    return archive.fingerprint(message, blobs) in _contents["jobs"]


class RestFinder:
    """Python asks this for a module that it has not found anywhere else."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name not in _contents["left_out"]:
            return None
        if not (rest := js.astarlab.restAtOnce()):
            raise AstarlabError("a part of this page could not be downloaded")
        archive.add_rest(rest.to_bytes())
        sys.meta_path.remove(self)
        return PathFinder.find_spec(name, path)


def import_when_needed() -> None:
    sys.meta_path.append(RestFinder())
