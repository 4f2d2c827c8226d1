"""The colours of a picture. The page reads the same names from its CSS variables."""

from collections.abc import Mapping

Palette = Mapping[str, str]
Rgba = tuple[int, int, int, int]

LIGHT: Palette = {
    "ink": "#1b2330",
    "muted": "#566072",
    "floor": "#ffffff",
    "wall": "#303a4b",
    "rule": "#c9ced8",
    "road": "#aab2c0",
    "dear": "#9c7440",
    "cheap": "#8fd6b4",
    "expanded": "#c3dafb",
    "tint": "#6f9fe6",
    "tree": "#6f9fe6",
    "frontier": "#f7b733",
    "reopened": "#b565e0",
    "path": "#1746c8",
    "best": "#0a8754",
    "start": "#0a7d4f",
    "goal": "#cc2440",
    "low": "#fdf0b0",
    "middle": "#7fcdbb",
    "high": "#5b8fe0",
}


def rgba(colour: str, opacity: float = 1.0) -> Rgba:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue, round(255 * opacity)


def mix(first: str, second: str, share: float) -> str:
    """
    >>> mix("#000000", "#ff8000", 0.5)
    '#804000'
    """
    pairs = zip(rgba(first)[:3], rgba(second)[:3], strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def heat(palette: Palette, share: float) -> str:
    if share < 0.5:
        return mix(palette["low"], palette["middle"], share * 2)
    return mix(palette["middle"], palette["high"], share * 2 - 1)
