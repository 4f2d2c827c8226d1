"""Huge and tiny numbers stay short, in labels and in messages."""

import math
from fractions import Fraction

import pytest

from astarlab.app.typed import typed_cost
from astarlab.core.errors import AstarlabError
from astarlab.core.numbers import checked_cost
from astarlab.core.wording import brief, duration, length, number


def test_a_cost_that_is_too_large_is_told_the_limit():
    with pytest.raises(AstarlabError) as refusal:
        typed_cost("1e308", "the cost")
    assert str(refusal.value) == "the cost is 1e+308: it must be at most 1e+100"


@pytest.mark.parametrize(
    "cost",
    [-(10**99), 10**5000, -1e-300, math.nan, Fraction(10**400, 3), "9" * 400],
    ids=lambda cost: type(cost).__name__,
)
def test_a_refusal_is_short(cost):
    with pytest.raises(AstarlabError) as refusal:
        checked_cost(cost, "the cost")
    assert len(str(refusal.value)) < 100


@pytest.mark.parametrize("write", [number, brief, length, duration])
def test_a_label_is_short(write):
    assert max(len(write(1.2345 * 10.0**power)) for power in range(-300, 300)) <= 20


def test_beyond_the_floats():
    assert [number(value) for value in (-math.inf, -25 * 10**399)] == ["-∞", "-2.5e+400"]
