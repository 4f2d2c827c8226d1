"""Past a limit of docs/limits.md, the refusal comes before the memory or the time is spent."""

import subprocess
import sys
from dataclasses import replace

import pytest

import astarlab as al
from astarlab.formats.text import source
from astarlab.scenes.generators import GENERATORS
from astarlab.scenes.scene import Code
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.checking import checked_query
from astarlab.solver.solve import answer
from support.data import REPOSITORY

CAPPED = """
import gzip, resource, struct, sys, zlib
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
import astarlab as al
from astarlab.formats.registry import read

def png(side):
    def chunk(content):
        return (len(content) - 4).to_bytes(4) + content + zlib.crc32(content).to_bytes(4)
    header = chunk(b"IHDR" + struct.pack(">IIB4x", side, side, 8))
    return b"\\x89PNG\\r\\n\\x1a\\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99)))

try:
    read([("big", {data})])
except al.AstarlabError as error:
    print(error)
"""
CELLS = "limit of 4096×4096 cells"
TOO_MUCH = {
    "map header": (r'b"type octile\nheight 99999\nwidth 99999\nmap\n."', CELLS),
    "DIMACS nodes": (r'b"p sp 999999999 1\na 1 2 3"', "4,000,000 nodes"),
    "DIMACS arcs": (r'b"a 1 2 3\n" * 2_000_002', "2,000,000 edges"),
    "ragged maze": (r'b"#" * 99_999 + b"\n#" * 99_999', CELLS),
    "maze of empty lines": (r'b"# #" * 33_333 + b"\n" * 99_999 + b"#"', CELLS),
    "ragged matrix": (r'b"2," * 30_000 + b"\n2,2,2,2" * 30_000', CELLS),
    "full matrix": (r'(b"2," * 4999 + b"2\n") * 5000', CELLS),
    "ragged JSON matrix": ('b"[[" + b"2," * 30_000 + b"2]" + b",[2]" * 30_000 + b"]"', CELLS),
    "PNG": ("png(5000)", CELLS),
    "PNG past Pillow's own limit": ("png(99_999)", CELLS),
    "gzip": ("gzip.compress(bytes(2**20)) * 2000", "256 MB"),
    "road list": (r'b"from,to\n" + b"A,B\n" * 2_000_100', "2,000,000 edges"),
    "one road too many": (r'b"from,to\n" + b"A,B\n" * 2_000_001', "2,000,000 edges"),
    "scene file": (
        """b'{"format":"astarlab","graph":{"edges":[' + b'["aa","bb",1.5],' * 2_000_001""",
        "2,000,000 edges",
    ),
    "columns": (r'b"from,to" + b",x" * 50_000 + b"\nA,B" * 50_000', "1,000 columns"),
    "lines": (r'b"#" + b"\n" * 66_000_000 + b"#"', "5,000,000 lines"),
    "JSON values": ("""b'{"a":[' + b"0," * 33_000_000""", "32,000,000 values"),
    "JSON depth": ("""b'{"a":' * 99_999""", "64 levels"),
    "matrix depth": ('b"[" * 900 + b"]" * 900', "nested deeper"),
    "GraphML depth": ('b"<graphml>" + b"<a>" * 9_000_000', "64 levels"),
    "GraphML edges": ('b"<graphml>" + b"<edge />" * 2_000_001', "2,000,000 edges"),
    "OSM depth": ('b"<osm>" + b"<a>" * 9_000_000', "64 levels"),
    "OSM tag": ("""b'<osm><node id="' + b"1" * 99_000_000""", "bytes in one XML tag"),
    "GraphML tag": ("""b'<graphml><node id="' + b"1" * 9_000_000""", "bytes in one XML tag"),
    "link": ('b"#scene=" + b"%41" * 9_000_000', "2,000,000 characters"),
}
# Each of these takes minutes if a pattern backtracks, or a loop goes over the same ground again.
SLOW_IF_QUADRATIC = {
    "scenario": (r'b"version 1\n0" + b" " * 200_000 + b"x"', "line 2"),
    "XML remarks": ('b"<!a>" * 4000 + b"<gexf>"', "a GEXF file"),
    "GraphML text": ('b"<graphml>" + (b"<a/>" + b" " * 40) * 100_000', "cut short"),
    "different costs": (
        r'(",".join(map(str, range(2, 60_000))).encode() + b",-1\n") * 2',
        "no role",
    ),
}
CASES = TOO_MUCH | SLOW_IF_QUADRATIC


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces both caps of setrlimit")
@pytest.mark.parametrize(("data", "cause"), CASES.values(), ids=CASES)
def test_a_refusal_fits_under_caps_on_memory_and_processor_time(data, cause):
    command = [sys.executable, "-X", "utf8", "-c", CAPPED.format(data=data)]
    run = subprocess.run(command, cwd=REPOSITORY / "py", capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("big: ")
    assert cause in run.stdout


def test_reading_a_pipe_without_an_end_stops_at_the_limit():
    class Endless:
        def read(self, size):
            return bytes(size)

    with pytest.raises(al.AstarlabError, match="pipe: the file is over the limit of 256 MB"):
        source.read_stream(Endless(), "pipe")


def test_brackets_inside_text_are_not_nesting():
    scene = al.Scene(
        al.Grid(1, 1), title='\\"' + "[" * 99 + "\\", code=Code({"heuristic": "{" * 99})
    )
    assert al.loads(al.dumps(scene)) == scene


@pytest.mark.parametrize("kind", [name for name, row in GENERATORS.items() if row.size])
def test_a_generator_refuses_too_many_cells(kind):
    with pytest.raises(al.AstarlabError, match=CELLS):
        al.generate(kind, width=10**6, height=10**6, seed=1)


def test_a_full_graph_takes_edges_but_no_more_nodes():
    full = al.Graph()
    for node in range(4_000_000):
        full.add_node(node)
    full.add_edge(0, 1)
    for add in (lambda: full.add_node("D"), lambda: full.add_edge(0, "D")):
        with pytest.raises(al.AstarlabError, match="limit of 4,000,000 nodes"):
            add()
    assert (len(full.nodes), len(full.edges)) == (4_000_000, 1)


def with_short_trace(max_events, world, start, goal, algorithm):
    query = checked_query(world, start, goal, algorithm=algorithm)
    return answer(replace(query, trace=al.Trace(max_events)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_cut_trace_is_the_start_of_the_whole_one_and_the_answer_stays(algorithm):
    question = al.Grid.from_text("...\n.#.\n...", moves=8), (0, 0), (2, 2), algorithm
    whole = al.solve(*question, trace=True)
    events = list(whole.trace)
    for max_events in range(len(events) + 1):
        result = with_short_trace(max_events, *question)
        assert result == whole
        assert list(result.trace) == events[:max_events]
        assert result.trace.cut == (max_events < len(events))


def test_a_cut_is_not_taken_for_a_difference():
    question = al.Grid(9, 1), (0, 0), (8, 0), "astar"
    whole = al.solve(*question, trace=True).trace
    with pytest.raises(al.AstarlabError, match="cut short"):
        al.first_difference(whole, with_short_trace(5, *question).trace)
