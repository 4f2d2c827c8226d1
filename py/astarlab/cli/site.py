"""`astarlab site`: the page as a folder that any static host can serve."""

from __future__ import annotations

import argparse
import hashlib
import json
from pathlib import Path

from astarlab.cli import runtime
from astarlab.cli.site_files import Site
from astarlab.errors import AstarlabError

# The hash of each file that a build wrote. It is how the next build tells them from the user's.
RECORD = ".astarlab-site.json"


def add_parser(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("site", help="write the page to a folder, for any static host")
    parser.add_argument("folder", type=Path, metavar="DIR", help="your own files in it are kept")
    parser.add_argument("--cdn", action="store_true", help="load Python from the jsDelivr CDN")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    site = Site(None if args.cdn else runtime.files_if_available())
    try:
        build(site, args.folder)
    except OSError as error:
        raise AstarlabError(f"{error.filename or args.folder}: {error.strerror}") from error
    print(f"Wrote the site to {args.folder}")
    return 0


def build(site: Site, folder: Path) -> None:
    """Write the site. Of what is in `folder`, only an earlier build's unedited files are lost."""
    contents = {address: site.content(address, path) for address, path in site.files().items()}
    replaceable = _left_by_last_build(folder)
    for target in (folder / address for address in contents):
        if target not in replaceable and (target.exists() or target.is_symlink()):
            raise AstarlabError(f"{target} would be overwritten: move it, or choose another folder")

    for path in replaceable:
        path.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    # The record goes first, so that an interrupted build can be run again.
    record = {address: _digest(content) for address, content in contents.items()}
    (folder / RECORD).write_text(json.dumps(record, indent=1, sort_keys=True), encoding="utf-8")
    for address, content in contents.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (folder / address).write_bytes(content)
    (folder / ".nojekyll").touch()  # Without it GitHub Pages drops every __init__.py.


def _left_by_last_build(folder: Path) -> set[Path]:
    if not (folder / RECORD).exists():
        return set()
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (TypeError, ValueError) as error:
        raise AstarlabError(f"{folder / RECORD} is damaged: choose another folder") from error
    return {
        path
        for path in folder.rglob("*")
        if (digest := record.get(path.relative_to(folder).as_posix()))
        and path.is_file()
        and _digest(path.read_bytes()) == digest
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
