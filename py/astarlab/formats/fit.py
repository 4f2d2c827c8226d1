"""How well a text fits a format. Each format says so alone, and `choosing` compares them."""

from enum import IntEnum


class Fit(IntEnum):
    NO = 0
    LAST_RESORT = 1  # its reader can say what it does not know
    DOUBTFUL = 2
    WEAK = 3
    POSSIBLE = 4
    GOOD = 5
    SURE = 9
