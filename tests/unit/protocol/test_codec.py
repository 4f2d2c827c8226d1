"""A message comes back as it was sent, and a forged one is refused."""

import json

import pytest

import astarlab as al
from astarlab.protocol.codec import BadMessageError, decode, encode
from astarlab.protocol.messages import Outcome, Route, Totals

GRID = al.Grid(3, 2)
SENT = Outcome(
    Route([(0, 0), (2, 1)], [0, 3], []),
    Route([], [], []),
    counted=Totals(2, 3, None),
    estimates=[((1, 1), 2.0)],
    skipped_goals=[],
)


def test_a_message_comes_back_with_its_nodes():
    assert decode(*encode(SENT, GRID), [Outcome], GRID) == SENT


@pytest.mark.parametrize(
    "forged",
    [
        {"counted": {"expanded": "2", "generated": 3, "branching_factor": None, "is_whole": True}},
        {"limited": 1},
        {"seconds": float("nan")},
        {"replay": [0]},
        {"route": None},
        {"route": {"path": [6], "costs": [], "waypoints": []}},
    ],
)
def test_a_wrong_value_is_refused(forged):
    name, fields = json.loads(encode(SENT, GRID)[0])
    with pytest.raises(BadMessageError):
        decode(json.dumps([name, fields | forged]), [], [Outcome], GRID)
