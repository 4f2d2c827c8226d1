"""The examples in docs/formats.md. A block's fence names its format, or calls it a companion."""

import re

import pytest

import astarlab as al
from astarlab.formats.choosing import FORMATS
from astarlab.formats.options import Options
from astarlab.formats.registry import read
from astarlab.formats.text.source import Source
from support.data import REPOSITORY

PAGE = "".join(
    (REPOSITORY / "docs" / name).read_text("utf-8")
    for name in ("formats.md", "grid-files.md", "graph-files.md")
)


def examples():
    found = []
    for name, text in re.findall(r"^```\w+ (\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        if name != "companion":
            found.append((name, []))
        found[-1][1].append(("example", text.encode()))
    return found


def test_every_format_has_a_row_and_an_example():
    assert {name for name, _ in examples()} == set(FORMATS)
    blocks = PAGE.count("```") / 2 - PAGE.count("```pycon")
    assert blocks == sum(len(files) for _, files in examples())
    for name, row in FORMATS.items():
        line = re.search(rf"^\| `{name}` \|.*", PAGE, re.MULTILINE)[0]
        assert not row.suffix or f"`{row.suffix}`" in line


@pytest.mark.parametrize(("name", "files"), examples(), ids=[name for name, _ in examples()])
def test_an_example_is_read_as_its_format_and_has_a_route(name, files):
    scene = read(files)
    world = scene.world
    assert world == FORMATS[name].read([Source(*file) for file in files], Options()).world
    if scene.start is not None:
        ends = scene.start, scene.goal
    elif isinstance(world, al.Graph):
        ends = world.edges[0].source, world.edges[-1].target
    else:
        ends = (0, 0), (world.width - 1, 0)
    assert al.solve(world, *ends).cost > 0
    assert al.solve(world, *ends).found
