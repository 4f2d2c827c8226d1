"""The sets of characters that text mazes are written with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """A maze is drawn with the first six. `more_walls` and `more_floors` are read as well."""

    name: str
    wall: str
    floor: str
    start: str
    goal: str
    path: str
    more_walls: str = ""
    more_floors: str = ""

    @property
    def is_lined(self) -> bool:
        """Whether `wall` is a post, with thin walls between posts."""
        return self.more_walls == LINES


LINES = "-|"
BLOCKS = "▓▒■⬛" + "".join(map(chr, range(ord("─"), ord("╿") + 1)))  # and every box line
SHADES = " .·░□⬜"
LETTERS = {"": "SG", "-se": "SE", "-ab": "AB"}

# name, wall, floor, more walls, more floors: each comes with every pair of LETTERS
FAMILIES = (
    ("lettered", "#", ".", "", ""),
    ("lettered-blank", "#", " ", "", ""),
    ("lettered-digits", "#", "1", "", ""),
    ("percent", "%", ".", "", ""),
    ("percent-blank", "%", " ", "", ""),
    ("lines", "+", " ", LINES, ""),
    ("micromouse", "o", " ", LINES, ""),
    ("blocks", "█", ".", BLOCKS, SHADES),
    ("blocks-blank", "█", " ", BLOCKS, SHADES),
    ("wall-0", "0", "1", "", ""),
    ("wall-1", "1", "0", "", ""),
    ("barred", "W", " ", "", ""),
)

# Scene files hold these names.
STYLES = {
    row.name: row
    for row in (
        Style("plain", "#", ".", "@", "$", "+"),
        Style("plain-blank", "#", " ", "@", "$", "+"),
        Style("plain-digits", "#", "1", "@", "$", "+"),
        Style("pacman", "%", " ", "P", ".", "*", more_floors="oG1234"),  # capsules and ghosts
        *(
            Style(name + suffix, wall, floor, ends[0], ends[1], "*", more_walls, more_floors)
            for name, wall, floor, more_walls, more_floors in FAMILIES
            for suffix, ends in LETTERS.items()
        ),
    )
}
