"""What a car may do, worked out from OpenStreetMap XML with none of astarlab's code.

It knows only the tags that the Moscow extract and the random maps have.
"""

import heapq
import math
from collections import defaultdict
from itertools import pairwise
from xml.etree import ElementTree

MAIN = ("motorway", "trunk", "primary", "secondary", "tertiary")
DRIVEN = {*MAIN, *(f"{kind}_link" for kind in MAIN)}
DRIVEN |= {"unclassified", "residential", "living_street", "service", "road"}
STARTING, PUBLIC, ARRIVING = range(3)


def tags_of(element):
    return {tag.get("k"): tag.get("v") for tag in element.findall("tag")}


def access(tags):
    keys = ("motorcar", "motor_vehicle", "vehicle", "access")
    return next((tags[key] for key in keys if key in tags), None)


def metres(a, b):
    (lat_a, lon_a), (lat_b, lon_b) = map(math.radians, a), map(math.radians, b)
    across = math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
    return 2 * 6_371_009 * math.asin(math.sqrt(math.sin((lat_b - lat_a) / 2) ** 2 + across))


class Roads:
    def __init__(self, xml):
        root = ElementTree.fromstring(xml)
        self.at, self.barriers = {}, set()
        for node in root.findall("node"):
            self.at[node.get("id")] = float(node.get("lat")), float(node.get("lon"))
            tags = tags_of(node)
            opens = tags.get("barrier") in (None, "gate", "lift_gate", "entrance")
            if access(tags) in ("no", "private") or not (opens or access(tags)):
                self.barriers.add(node.get("id"))
        self.onward, self.neighbours = defaultdict(dict), defaultdict(set)
        self.local, self.ways, self.on_expressways = set(), {}, set()
        for way in root.findall("way"):
            self._add_way(way.get("id"), [nd.get("ref") for nd in way.findall("nd")], tags_of(way))
        self.banned, self.only = set(), defaultdict(set)
        for relation in root.findall("relation"):
            self._add_restriction(relation)
        self.memory = max([2, *(len(row) - 1 for row in self.banned), *map(len, self.only)])

    def _add_way(self, id, nodes, tags):
        if tags.get("highway") not in DRIVEN or tags.get("area") == "yes":
            return
        if access(tags) in ("no", "private"):
            return
        self.ways[id] = nodes
        if tags["highway"].startswith(("motorway", "trunk")):
            self.on_expressways.update(nodes)
        oneway = tags.get("oneway", "yes" if tags.get("junction") == "roundabout" else "no")
        for a, b in pairwise(nodes):
            self.neighbours[a].add(b)
            self.neighbours[b].add(a)
            for step in {"yes": [(a, b)], "-1": [(b, a)], "no": [(a, b), (b, a)]}[oneway]:
                self.onward[step[0]][step[1]] = metres(self.at[a], self.at[b])
                if access(tags) in ("destination", "customers"):
                    self.local.add(step)

    def _add_restriction(self, relation):
        members = {member.get("role"): member for member in relation.findall("member")}
        kind = tags_of(relation).get("restriction")
        if not kind or members["from"].get("ref") not in self.ways:
            return
        source, target = (self.ways.get(members[role].get("ref")) for role in ("from", "to"))
        via = members["via"].get("ref")
        via = self.ways[via] if members["via"].get("type") == "way" else [via]
        via = via if via[0] in (source[0], source[-1]) else via[::-1]
        before = source[-2] if source[-1] == via[0] else source[1]
        # A street that is closed, or not in the file, leads nowhere.
        after = target and (target[1] if target[0] == via[-1] else target[-2])
        row = (before, *via, after)
        if kind.startswith("no_"):
            self.banned.add(row)
        elif not target or after in self.onward[via[-1]]:
            for end in range(2, len(row)):
                self.only[row[:end]].add(row[end])

    def fault(self, recent, on):
        """Why a car that has just driven through `recent` may not go on to `on`, if it may not."""
        here = recent[-1]
        if on not in self.onward[here]:
            return "no street"
        is_dead_end = len(self.neighbours[here]) == 1  # a car turns in front of a barrier there
        if len(recent) > 1 and here in self.barriers and not is_dead_end:
            return "barrier"
        for first in range(len(recent) - 1):
            row = recent[first:]
            if (*row, on) in self.banned or on not in self.only.get(row, [on]):
                return "forbidden turn"
        turns_back = recent[-2:-1] == (on,) and on not in self.only.get(recent[-2:], ())
        is_in_via = any(
            row[:length] == recent[-length:]
            for row in (self.banned if turns_back else ())
            for length in range(3, len(row))
        )
        is_no_place = len(self.neighbours[here]) == 2 or here in self.on_expressways or is_in_via
        return "U-turn" if turns_back and is_no_place else None

    def phase_after(self, phase, step):
        if step in self.local:
            return STARTING if phase == STARTING else ARRIVING
        return None if phase == ARRIVING else PUBLIC

    def faults(self, path):
        found, phase = [], STARTING
        for end in range(1, len(path)):
            found.append(self.fault(tuple(path[max(end - self.memory, 0) : end]), path[end]))
            if (phase := self.phase_after(phase, (path[end - 1], path[end]))) is None:
                found.append("through a local street")
        return list(filter(None, found))

    def length(self, path):
        return sum(self.onward[a][b] for a, b in pairwise(path))

    def distances(self, start):
        """Dijkstra's algorithm over edges: a state is the last few nodes."""
        least, done, frontier = {}, set(), [(0, (start,), STARTING)]
        while frontier:
            cost, recent, phase = heapq.heappop(frontier)
            if (recent, phase) in done:
                continue
            done.add((recent, phase))
            least.setdefault(recent[-1], cost)
            for on, step in self.onward[recent[-1]].items():
                after = self.phase_after(phase, (recent[-1], on))
                if after is not None and not self.fault(recent, on):
                    heapq.heappush(frontier, (cost + step, (*recent, on)[-self.memory :], after))
        return least
