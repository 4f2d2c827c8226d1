"""What the import dialog calls each role, and each choice of a question."""

from astarlab.reading.pairs import pairs_in

ROLE_TITLES = {
    "": "Not used",
    "reverse-cost": "Cost back",
    "closed": "Closed if yes",
    "open": "Open if yes",
    "lat": "Latitude",
    "lon": "Longitude",
    "x": "x",
    "y": "y",
    "h": "Heuristic h",
}
CHOICE_TITLES = {
    ("directed", "True"): "One-way, as listed",
    ("directed", "False"): "Two-way",
    ("header", "True"): "The first row is a header",
    ("header", "False"): "The first row is part of the map",
    ("names", "loose"): "One node",
    ("names", "exact"): "Two nodes",
    ("cost", "none"): "Every edge costs 1",
    ("legend", "outside=wall"): "A maze: stay inside",
    ("legend", "outside=floor"): "Obstacles: paths may go round",
    ("legend", "missing=floor"): "The missing cells are floor",
    ("legend", "missing=wall"): "The missing cells are walls",
    ("legend", "shadow=floor"): "The dark part is floor",
    ("legend", "shadow=wall"): "The dark part is wall",
    ("read_as", "adjacency"): "Costs between nodes",
    ("read_as", "matrix"): "Cells of a grid",
    ("read_as", "roads"): "A list of edges",
    ("read_as", "maze"): "A text maze",
    ("cost", "straight-line"): "Each edge costs its length",
    ("decimal", "point"): "Decimals are like 1.5",
    ("decimal", "comma"): "Decimals are like 1,5",
    ("hex", "True"): "Hexagons",
    ("hex", "False"): "Squares",
    ("part", "all"): "One grid",
    ("wall", "none"): "No walls: both are costs",
    ("wall", "dark"): "Dark is wall",
    ("wall", "light"): "Light is wall",
}
ENCODINGS = {
    "cp1252": "Western European text",
    "cp1250": "Central European text",
    "cp1251": "Cyrillic text",
    "utf-16": "Unicode text, as Excel saves it",
}
SENTENCES = {"part": "Read {}", "wall": "{} is wall", "cost": "Costs from column {}"}


def role_title(role: str) -> str:
    return ROLE_TITLES.get(role) or role.capitalize()


def choice_title(option: str, value: str) -> str:
    """
    >>> choice_title("legend", "2=wall,-1=floor,3=wall,~=4")
    'Wall: 2 3 · Floor: -1 · Cost 4: ~'
    """
    if (option, value) in CHOICE_TITLES:
        return CHOICE_TITLES[option, value]
    if option == "encoding":
        return next((ENCODINGS[name] for name in value.split(",") if name in ENCODINGS), value)
    if option == "ends":
        return "From column {} to column {}".format(*value.partition(",")[::2])
    if option == "columns":
        roles = pairs_in(value, option, "").items()
        titles = (f"Column {name}: {role_title(role)}" for role, name in roles if name != "none")
        return ", ".join(titles) or "Not used"
    if option == "legend":
        symbols: dict[str, list[str]] = {}
        for symbol, role in pairs_in(value, option, "").items():
            title = role.capitalize() if role.isalpha() else f"Cost {role}"
            symbols.setdefault(title, []).append(symbol.strip() or "blank")
        return " · ".join(f"{title}: {' '.join(each)}" for title, each in symbols.items())
    return SENTENCES.get(option, f"{option}: {{}}").format(value)
