"""The tree of a traced search, in flat arrays.

Step 0 is the start alone in the frontier, and step n is the moment after the nth expansion.
An *entry* is one node of the tree: one way to a state. Entries are numbered in the order in which
they were generated, and a child that was dropped at once is an entry too. States are numbers.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, Self

from astarlab.core.nodes import Node, Numbering
from astarlab.core.trace import Trace

NONE = -1
NEVER = 2**31 - 1
KINDS = ("opened", "improved", "reopened")  # of an entry that joins the frontier
DROPPED_KINDS = {"repeated": "this state was met before", "pruned": "it is over the bound"}
ALL_KINDS = (*KINDS, *DROPPED_KINDS)
Fate = Literal["frontier", "expanded", "struck"]


def column(typecode: str) -> Any:
    return field(default_factory=partial(array, typecode))


@dataclass(eq=False)
class SearchTree:
    # By entry.
    node: "array[int]" = column("i")
    parent: "array[int]" = column("i")  # the parent's node
    above: "array[int]" = column("i")  # the parent's entry
    last_child: "array[int]" = column("i")
    elder: "array[int]" = column("i")  # the sibling before it
    depth: "array[int]" = column("i")
    kind: "array[int]" = column("B")  # its place in ALL_KINDS
    backward: "array[int]" = column("B")  # 1 in the half of a search that starts at the goal
    g: "array[float]" = column("d")
    h: "array[float]" = column("d")
    f: "array[float]" = column("d")
    leaves: "array[int]" = column("i")  # the step that expands it or strikes it out
    earlier: "array[int]" = column("i")  # the entry that it is a cheaper way than
    # By step.
    expands: "array[int]" = column("i")
    entries: "array[int]" = column("i")  # how many there are by the end of the step
    # Lists of entries.
    roots: "array[int]" = column("i")  # each round of a deepening search has one
    reopenings: "array[int]" = column("i")
    cut: "array[int]" = column("i")  # those that a beam had no room for
    found: "array[int]" = column("i")  # where the path ends; two, if two halves meet there
    bounds: "array[float]" = column("d")  # by round
    met: list[Node] = field(default_factory=list)  # the states that the world has no numbers for
    known: "array[int]" = column("i")  # how many numbers are the world's; empty if none is

    @classmethod
    def record(
        cls,
        trace: Trace[Any],
        nodes: Numbering | None,
        path: Sequence[Node] = (),
        stops: Sequence[Node] = (),
    ) -> Self:
        """Without `nodes`, the states are numbered as the trace meets them."""
        tree, met = cls(), dict[Node, int]()
        tree.known.extend([nodes.size] if nodes else [])
        nodes = nodes and nodes.followed_by(stops)
        number = nodes.number if nodes else lambda state: met.setdefault(state, len(met))
        tree._read(trace, number)
        if path and not trace.cut:
            tree.found.extend(tree._ends_of(list(map(number, path))))
        tree.met = list(met or stops)
        return tree

    def numbering(self, of_world: Numbering) -> Numbering:
        return of_world.followed_by(self.met) if self.known else self._own_numbering

    @property
    def steps(self) -> int:
        return len(self.expands) - 1

    @property
    def has_two_halves(self) -> bool:
        return bool(self.backward[self.roots[-1]])

    def arrival(self, entry: int) -> int:
        """The step that generates an entry."""
        return bisect_right(self.entries, entry)

    def is_dropped(self, entry: int) -> bool:
        return self.kind[entry] >= len(KINDS)

    def is_reopening(self, entry: int) -> bool:
        return ALL_KINDS[self.kind[entry]] == "reopened"

    def fate(self, entry: int, step: int) -> Fate:
        if self.leaves[entry] > step:
            return "frontier"
        return "expanded" if self.expands[self.leaves[entry]] == entry else "struck"

    def why_struck(self, entry: int) -> str:
        if entry in self.cut_at(self.leaves[entry]):
            return f"at step {self.leaves[entry]:,}, the beam had no room for it"
        otherwise = f"at step {self.leaves[entry]:,}, another way to this state took its place"
        return DROPPED_KINDS.get(ALL_KINDS[self.kind[entry]], otherwise)

    def cut_at(self, step: int) -> Sequence[int]:
        """The entries that a beam has no room for at this step."""
        first, end = (
            bisect_right(self.cut, s, key=self.leaves.__getitem__) for s in (step - 1, step)
        )
        return self.cut[first:end]

    def round_of(self, entry: int) -> int:
        return bisect_right(self.roots, entry) - 1

    def bound(self, entry: int) -> float:
        """The bound of the round that an entry belongs to."""
        return self.bounds[self.round_of(entry)]

    def children(self, entry: int) -> list[int]:
        """All that it ever gets, in order."""
        children, child = [], self.last_child[entry]
        while child > entry:
            children.append(child)
            child = self.elder[child]
        return children[::-1]

    def count_below(self, entry: int, step: int, enough: int) -> int:
        """The size of an entry's subtree at a step, without itself. It stops at `enough`."""
        below, count = [entry], self.entries[step]
        for parent in below:
            if len(below) > enough:
                break
            below += [child for child in self.children(parent) if child < count]
        return min(len(below) - 1, enough)

    def branch(self, entry: int, levels: int) -> list[int]:
        """The way down to an entry from its root, or the last `levels` entries of that way."""
        branch, above = [entry], self.above
        for _ in range(min(self.depth[entry], levels - 1)):
            branch.append(entry := above[entry])
        return branch[::-1]

    def tips(self, step: int) -> list[int]:
        """Where each half of the search is at a step. The half from the start comes first."""
        if step == self.steps and self.found:
            return list(self.found)
        if not self.has_two_halves:
            return [self.expands[step] if step else 0]
        latest = (0, self.roots[1], *self.expands[max(step - 1, 1) : step + 1])
        return list({self.backward[entry]: entry for entry in latest}.values())

    @cached_property
    def _own_numbering(self) -> Numbering:
        numbers = {state: at for at, state in enumerate(self.met)}
        return Numbering(len(self.met), lambda s: numbers.get(s, NONE), self.met.__getitem__)

    def _read(self, trace: Trace[Any], number: Callable[[Node], int]) -> None:
        leaves, expands, last_child, depth = self.leaves, self.expands, self.last_child, self.depth
        kinds = {kind: at for at, kind in enumerate(ALL_KINDS)}
        ours = array("i")  # for each entry of the trace, which does not count dropped children
        withdrawn = NONE
        expands.append(NONE)
        self.bounds.extend(trace.bounds)
        for kind, state, _, g, h, f, backward, traced, above in trace.tree_rows():
            entry = len(leaves)
            if kind == "expanded":
                self.entries.append(entry)
                leaves[ours[traced]] = len(expands)
                expands.append(ours[traced])
                continue
            if kind in ("withdrawn", "cut"):
                leaves[withdrawn := ours[traced]] = len(expands) - 1
                if kind == "cut":
                    self.cut.append(withdrawn)
                continue
            if traced == NONE:
                leaves.append(len(expands) - 1)
            else:
                leaves.append(NEVER)
                ours.append(entry)
            if above == NONE:
                self.roots.append(entry)
                parent, elder, level = NONE, NONE, 0
            else:
                above = ours[above]
                parent, elder, level = self.node[above], last_child[above], depth[above] + 1
                last_child[above] = entry
            if kind == "reopened":
                self.reopenings.append(entry)
            self.node.append(number(state))
            self.parent.append(parent)
            self.above.append(above)
            last_child.append(NONE)
            self.elder.append(elder)
            depth.append(level)
            self.kind.append(kinds[kind])
            self.backward.append(backward)
            self.g.append(g)
            self.h.append(h)
            self.f.append(f)
            self.earlier.append(withdrawn if kind == "improved" else NONE)
        self.entries.append(len(leaves))

    def _ends_of(self, path: Sequence[int]) -> list[int]:
        node, g = self.node, self.g
        kept = (entry for entry in reversed(range(len(node))) if not self.is_dropped(entry))
        if not self.has_two_halves:
            if self.steps and node[self.expands[-1]] == path[-1]:
                return [self.expands[-1]]
            # The goal was tested when it was generated.
            return [next((entry for entry in kept if node[entry] == path[-1]), self.expands[-1])]
        halves: tuple[dict[int, int], ...] = {}, {}
        for entry in sorted(kept, key=g.__getitem__, reverse=True):  # the cheapest stays
            halves[self.backward[entry]][node[entry]] = entry
        on_path = set(path)
        meetings = ([entry, halves[1][at]] for at, entry in halves[0].items() if at in halves[1])
        return min(meetings, key=lambda m: (node[m[0]] not in on_path, g[m[0]] + g[m[1]], max(m)))
