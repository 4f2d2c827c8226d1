"""The command line as a real process: signals, pipes, encodings, terminals and full disks."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

import astarlab as al
from support.data import EXAMPLES, GERMANY, REPOSITORY

pty = pytest.importorskip("pty", reason="these tests use POSIX signals and terminals")

MAZE = EXAMPLES / "maze81.txt"
TO_ULM = *GERMANY, "--from", "Frankfurt", "--to", "Ulm"
ODD_NAME = "A\x1b[2J\x07\x9b\u202eB"
ODD_NAME_SPELT_OUT = rb"A\x1b[2J\x07\x9b\u202eB"
# A test run in the background inherits an ignored SIGINT.
PRELUDE = "import os, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)"
AS_MODULE = "import runpy; runpy.run_module('astarlab', run_name='__main__')"


@contextmanager
def started(*arguments, before="", env=(), **streams):
    """`before` is Python that runs first, in the command's own process."""
    command = [sys.executable, "-c", f"{PRELUDE}\n{before}\n{AS_MODULE}", *map(str, arguments)]
    usual = {"PYTHONPATH": str(REPOSITORY / "py"), "PYTHONIOENCODING": "utf-8", "TERM": "xterm"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    with subprocess.Popen(command, env=usual | dict(env), **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def ended(process):
    out, err = process.communicate(timeout=60)
    return process.returncode, out, err


def run(*arguments, **options):
    with started(*arguments, **options) as process:
        return ended(process)


def interrupt_at(event, condition):
    """Python that presses Ctrl-C at one exact moment."""
    send = "signal.raise_signal(signal.SIGINT)"
    return f"sys.addaudithook(lambda name, args: name == {event!r} and {condition} and {send})"


@contextmanager
def on_terminal(*arguments, **options):
    """The process, and an iterator over what reaches its screen."""
    screen, device = pty.openpty()

    def shown():
        with suppress(OSError):  # how Linux says that the other side has closed
            yield from iter(lambda: os.read(screen, 65536), b"")

    with started(*arguments, stdout=device, stderr=device, **options) as process:
        os.close(device)
        yield process, shown()
    os.close(screen)


@pytest.fixture
def odd_map(tmp_path):
    graph = al.Graph.from_edges([(ODD_NAME, "Z", 1)])
    al.save(al.Scene(graph, ODD_NAME, "Z", title=ODD_NAME), tmp_path / "odd.json")
    return tmp_path / "odd.json"


def test_the_version():
    assert run("--version") == (0, f"astarlab {al.__version__}\n".encode(), b"")


@pytest.mark.parametrize("module", ["argparse", "astarlab.formats", "rich"])
def test_ctrl_c_during_an_import(module):
    status, _, err = run("compare", MAZE, before=interrupt_at("import", f"args[0] == {module!r}"))
    assert status == 130
    assert b"Traceback" not in err


def test_ctrl_c_stops_the_server_quietly():
    with started("serve", "--cdn", "--port", 0) as process:
        assert b"Serving" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert ended(process) == (0, b"", b"")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_ctrl_c_during_a_scenario_gives_the_cursor_back(tmp_path, encoding):
    rows = ("." * 200 + "\n") * 200
    (tmp_path / "open.map").write_text(f"type octile\nheight 200\nwidth 200\nmap\n{rows}")
    query = "0\topen.map\t200\t200\t0\t0\t199\t0\t199\n"
    (tmp_path / "open.scen").write_text("version 1\n" + query * 2000)
    arguments = "scen", tmp_path / "open.scen", "--algorithm", "dijkstra"
    with on_terminal(*arguments, env={"PYTHONIOENCODING": encoding}) as (process, shown):
        seen = b""
        while seen.count(b"Solving") < 3:
            seen += next(shown)
        process.send_signal(signal.SIGINT)
        seen += b"".join(shown)
        assert process.wait(60) == 130
    assert seen.rindex(b"\x1b[?25h") > seen.rindex(b"\x1b[?25l")
    assert b"Traceback" not in seen
    assert b"\\u" not in seen


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", *TO_ULM),
        ("compare", *TO_ULM),
        ("distances", MAZE),
        ("convert", MAZE, "-", "--format", "scene"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_closed_pipe(arguments, closed_pipe):
    status, _, err = run(*arguments, stdout=closed_pipe)
    assert status == 141
    assert b"pipe" not in err.lower()


def test_help_into_a_closed_pipe(closed_pipe):
    assert run("--help", stdout=closed_pipe)[2] == b""


def test_a_closed_pipe_on_standard_error(closed_pipe):
    assert run("solve", MAZE, stderr=closed_pipe)[0] == 141
    assert run("solve", "absent.txt", stderr=closed_pipe)[0] == 2


def test_streams_that_were_closed_before_the_start():
    assert run("solve", MAZE, before="sys.stdout = sys.stderr = None")[0] == 0
    refusal = b"astarlab: standard input is closed\n"
    assert run("solve", "-", before="sys.stdin = None") == (2, b"", refusal)


@pytest.mark.parametrize(("encoding", "name"), [("ascii", r"W\xfcrzburg"), ("cp437", "Würzburg")])
def test_a_console_that_is_not_utf8(encoding, name):
    env = {"PYTHONIOENCODING": encoding, "COLUMNS": "40"}
    status, out, _ = run("compare", *GERMANY, "--from", "Würzburg", "--to", "Ulm", env=env)
    assert status == 0
    assert f"From {name} to Ulm" in out.decode(encoding)
    assert b"\\u" not in out
    status, _, err = run("solve", MAZE, env=env)
    assert status == 0
    assert rb"81\xd741" in err


def test_redirected_text_is_utf8_where_the_system_has_a_code_page(tmp_path):
    (tmp_path / "roads.csv").write_text("Рівне,Львів,210", "utf-8")
    as_on_windows = "[each.reconfigure(encoding='cp1252') for each in (sys.stdout, sys.stderr)]"
    arguments = "solve", tmp_path / "roads.csv", "--from", "Рівне", "--to", "Львів"
    _, out, _ = run(*arguments, before=as_on_windows, env={"PYTHONIOENCODING": ""})
    assert "Львів" in out.decode()


def test_data_is_utf8_whatever_the_console():
    _, out, _ = run("distances", *GERMANY, "--from", "Frankfurt", env={"PYTHONIOENCODING": "ascii"})
    assert "\nWürzburg,111\n" in out.decode()


@pytest.mark.parametrize(
    "arguments",
    [("solve",), ("compare",), ("distances",), ("convert", "-", "--format", "roads")],
    ids=lambda arguments: arguments[0],
)
def test_control_characters_do_not_reach_a_terminal(odd_map, arguments):
    with on_terminal(arguments[0], odd_map, *arguments[1:]) as (_, shown):
        seen = b"".join(shown)
    assert ODD_NAME_SPELT_OUT in seen
    assert not any(part.encode() in seen for part in ("\x1b[2J", "\x07", "\x9b", "\u202e"))


def test_control_characters_in_an_error():
    status, _, err = run("solve", ODD_NAME)
    assert status == 2
    assert ODD_NAME_SPELT_OUT in err


def test_redirected_data_keeps_names_as_they_are(odd_map):
    assert json.loads(run("solve", odd_map, "--json")[1])["path"] == [ODD_NAME, "Z"]
    assert ODD_NAME in run("distances", odd_map)[1].decode()


FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))"
NO_CACHE = {"PYTHONDONTWRITEBYTECODE": "1"}  # or the limit would cut .pyc files short


@pytest.mark.parametrize("command", ["convert", "export"])
@pytest.mark.parametrize(
    ("mishap", "status"),
    [(FULL_DISK, 2), (interrupt_at("os.rename", True), 130)],
    ids=["full disk", "Ctrl-C"],
)
def test_an_output_file_is_never_half_written(tmp_path, command, mishap, status):
    graph = al.Graph.from_edges([("A", "B", 200)], latlon={"A": (50, 8), "B": (50.001, 8)})
    source, target = tmp_path / "map.json", tmp_path / "old.geojson"
    al.save(al.Scene(graph, "A", "B"), source)
    target.write_text("the old content")
    words = (
        ("convert", "--force", source) if command == "convert" else ("solve", source, "--export")
    )
    assert run(*words, target, before=mishap, env=NO_CACHE)[0] == status
    assert target.read_text() == "the old content"
    assert set(tmp_path.iterdir()) == {source, target}


def test_a_full_disk_under_standard_output_is_one_line(tmp_path):
    with (tmp_path / "out.txt").open("wb") as out:
        status, _, err = run("solve", MAZE, "--json", stdout=out, before=FULL_DISK, env=NO_CACHE)
    notes = run("solve", MAZE, "--json")[2]
    assert (status, err.removeprefix(notes).count(b"\n")) == (2, 1)


def test_a_file_on_standard_input_is_not_replaced(tmp_path):
    (maze := tmp_path / "maze.txt").write_text("S..G")
    with maze.open() as source:
        status, _, err = run("convert", "-", maze, "--force", stdin=source)
    assert (status, maze.read_text()) == (2, "S..G")
    assert b"reads that file" in err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce these caps")
@pytest.mark.parametrize(("cap", "megabytes"), [("AS", 300), ("AS", 200), ("DATA", 250)])
def test_running_out_of_memory_is_one_line(tmp_path, cap, megabytes):
    roads = tmp_path / "roads.csv"
    roads.write_text("".join(f"n{at},n{at + 1},2\n" for at in range(900_000)))
    capped = f"from resource import *; setrlimit(RLIMIT_{cap}, [{megabytes} * 2**20] * 2)"
    status, out, err = run("solve", roads, "--from", "n0", "--to", "n5", before=capped)
    assert (status, out, err.count(b"\n")) == (2, b"", 1)
    assert b"out of memory" in err
    assert run("solve", *TO_ULM, before=capped)[0] == 0


@pytest.mark.parametrize(("event", "subject"), [("import", "argparse"), ("open", str(MAZE))])
def test_a_fault_is_one_line_and_does_not_mean_no_path(event, subject):
    fault = f"sys.addaudithook(lambda n, a: n == {event!r} and str(a[0]) == {subject!r} and 1 / 0)"
    status, out, err = run("solve", MAZE, before=fault)
    assert (status, out, err.count(b"\n")) == (70, b"", 1)
    assert b"ZeroDivisionError" in err
