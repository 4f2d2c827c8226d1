"""Small OpenStreetMap files, and the real ones."""

import json
from xml.sax.saxutils import quoteattr

import pytest

from support.data import REPOSITORY

DATA = REPOSITORY.parent / "shared" / "data"
STEP = 111.195084  # metres in a thousandth of a degree, on a radius of 6,371,009


def needs(folder):
    reason = f"the real files are not redistributed, and ../shared/data/{folder} is absent"
    return pytest.mark.skipif(not (DATA / folder).is_dir(), reason=reason)


def answers_to(path):
    return json.loads(path.with_name(f"{path.name}.answers.json").read_text("utf-8"))


def osm_xml(*ways, nodes=range(1, 6)):
    """Node n is n steps east along the equator. A way is its nodes and its tags."""
    lines = [f'<node id="{node}" lat="0" lon="{node / 1000}"/>' for node in nodes]
    for refs, tags in ways:
        lines.append(f'<way id="{"0".join(map(str, refs))}">')
        lines += [f'<nd ref="{ref}"/>' for ref in refs]
        lines += [f'<tag k="{key}" v={quoteattr(value)}/>' for key, value in tags.items()]
        lines.append("</way>")
    return "\n".join(['<?xml version="1.0"?>', '<osm version="0.6">', *lines, "</osm>"])
