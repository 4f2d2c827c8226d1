"""Small random street maps with every kind of rule."""

import networkx

from support.osm import drawn

LETTERS = "abcdefghijklmnop"


def random_streets(rng):
    """A 4×4 lattice with gaps, barriers, restrictions, and one-way, trunk and local streets."""
    rows = [
        "".join(" " * rng.randrange(1, 4) + node for node in LETTERS[at : at + 4])
        for at in (0, 4, 8, 12)
    ]
    pairs = [LETTERS[at : at + 2] for at in range(15) if at % 4 < 3]
    pairs += [LETTERS[at] + LETTERS[at + 4] for at in range(12)]
    ways = [way[:: rng.choice((1, -1))] for way in rng.sample(pairs, rng.randrange(15, 24))]
    one_way = rng.sample(ways, rng.randrange(4))
    barriers = rng.sample(LETTERS, rng.randrange(2))
    local = rng.sample(ways, rng.randrange(5))
    public = networkx.Graph(tuple(way) for way in ways if way not in local)
    if barriers or not networkx.is_connected(public):
        local = []  # the checker does not know of public streets behind local ones
    turns = []
    for _ in range(rng.randrange(8)):
        row = [rng.choice(ways)]
        nodes = list(row[0])
        for _ in range(rng.choice((1, 1, 2))):
            row.append(rng.choice([way for way in ways if nodes[-1] in way]))
            nodes.append(row[-1].replace(nodes[-1], ""))
        if len(row) == 2 or len(set(row)) == 3:
            kind = rng.choice(("no", "no", "only")) + (
                "_u_turn" if row[0] == row[-1] else "_left_turn"
            )
            turns.append(f"{row[0]} {row[1] if row[2:] else nodes[1]} {row[-1]} restriction={kind}")
    trunks = rng.sample(ways, rng.randrange(5))
    tags = {" oneway=yes": one_way, " access=destination": local, " highway=trunk": trunks}
    tagged = (way + "".join(tag for tag in tags if way in tags[tag]) for way in ways)
    nodes = ",".join(f"{node} barrier=bollard" for node in barriers)
    return drawn("\n\n".join(rows), ",".join(tagged), nodes, ",".join(turns))
