"""Loading an OpenStreetMap file: astarlab against OSMnx's graph_from_xml, in CPU time."""

import argparse
import gc
import platform
import sys
import time
from pathlib import Path

import osmnx
from report import hardware

import astarlab as al

ANDORRA = Path(__file__).resolve().parents[3] / "shared" / "data" / "osm" / "andorra.osm.gz"
RUNS, TARGET = 3, 3


def best_seconds(load):
    times = []
    for _ in range(RUNS):
        gc.collect()
        start = time.process_time()
        nodes = len(load().nodes)
        times.append(time.process_time() - start)
    return min(times), nodes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=ANDORRA)
    file = parser.parse_args().file
    if not file.exists():
        print(f"Skipped: {file} is absent. Name an .osm file to measure.")
        return
    loaders = {
        "astarlab, car": lambda: al.load(file).world,
        "astarlab, all": lambda: al.load(file, profile="all").world,
        # Its quickest setting, and the one that keeps every node of a way, as astarlab does.
        f"OSMnx {osmnx.__version__}": lambda: osmnx.graph_from_xml(
            file, simplify=False, retain_all=True
        ),
    }
    print(f"{file.name}, best of {RUNS}; Python {platform.python_version()}; {hardware()}\n")
    print("| Loader | Nodes | CPU seconds |\n|---|---|---|")
    times = []
    for name, load in loaders.items():
        seconds, nodes = best_seconds(load)
        times.append(seconds)
        print(f"| {name} | {nodes:,} | {seconds:.2f} |")
    ratio = times[-1] / max(times[:-1])
    print(f"\nastarlab's slower profile is {ratio:.1f} times as fast; the target is {TARGET}.")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    main()
