"""Whatever a file holds, it gives a scene that works or an AstarlabError."""

import json
from random import Random

import pytest

import astarlab as al
from astarlab.formats.choosing import FORMATS
from astarlab.formats.options import Options
from astarlab.formats.text.source import Source
from fuzz.target import OPTIONS, check, examples, seeds

SEEDS = seeds()
HUGE = 10**400


def scene(**parts):
    return json.dumps({"format": "astarlab", "version": 1, **parts}).encode()


def street(speed=30, cost=1, name="A", place=(1, 1), **parts):
    nodes, edges = [[name, 0, 0], ["B", *place]], [[name, "B", cost, False, 0]]
    graph = {"nodes": nodes, "edges": edges, "roads": [["", "road", speed]], "unit": "m"}
    return scene(graph=graph | {"coordinates": "earth"}, **parts)


ODD_FILES = {
    "speed beyond a float": street(speed=HUGE),
    "weight beyond a float": street(settings={"algorithm": "weighted", "weight": HUGE}),
    "half a surrogate pair": street(name="\ud800"),
    "a line break that ends no row": "[[1,\u2028 0, 1], [1, 5, 1]]".encode(),
    "the same above single cells": 'maz\u2028e = [\n  "S.#",\n  "..G",\n]\n'.encode(),
    "tiny speed": street(speed=1e-320),
    "tiny cost": street(cost=5e-324),
    "tiny distance": street(place=(5e-324, 0)),
    "huge agent": scene(grid={"rows": [".."]}, settings={"agent": HUGE}),
    "tiny terrain": scene(grid={"rows": ["ab", "ba"], "terrain": {"a": 5e-324, "b": 1e100}}),
    "coordinate beyond a float": b"a 1 2 3\n@@@@\nv 1 1 %d" % HUGE,
}


@pytest.mark.parametrize("data", ODD_FILES.values(), ids=ODD_FILES)
def test_odd_files(data):
    for options in OPTIONS:
        check(data, options)


def test_the_examples_that_fuzzing_starts_from_pass_its_checks():
    assert sum(check(example) is not None for example in examples()) > 10


@pytest.mark.parametrize("seed", SEEDS, ids=range(len(SEEDS)))
def test_truncated_and_altered_files(seed):
    assert check(seed)
    chance = Random(1)
    for at in chance.sample(range(len(seed)), min(len(seed), 25)):
        check(seed[:at], chance.choice(OPTIONS))
        check(seed[:at] + bytes([chance.choice(seed)]) + seed[at + 1 :], chance.choice(OPTIONS))


@pytest.mark.parametrize("name", FORMATS)
def test_a_reader_given_every_other_format(name):
    refused = 0
    for data in SEEDS:
        try:
            FORMATS[name].read([Source("file", data)], Options())
        except al.AstarlabError:
            refused += 1
    assert refused > len(SEEDS) / 2


@pytest.mark.parametrize("data", [b"", b" \n", b"\xef\xbb\xbf", b"\0"])
def test_an_empty_file_is_refused(data):
    assert check(data) is None


def test_a_codec_that_is_not_for_files_is_refused():
    assert check(b"S.#\n..G", {"encoding": "punycode"}) is None
