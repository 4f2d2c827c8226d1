"""`astarlab distances`: the least cost from one node to all others, as CSV."""

import argparse

from astarlab.cli import arguments
from astarlab.cli.output import Status, write_data
from astarlab.formats.exports.csv_export import distances_csv
from astarlab.solver.fields import distances_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_flags(parser, "--from", "--agent")
    arguments.add_files(parser)


def run(args: argparse.Namespace) -> int:
    scene = arguments.read_scene(args)
    agent = scene.settings.agent if args.agent is None else args.agent
    distances = distances_from(scene.world, arguments.named_start(scene, args.start), agent=agent)
    table = distances_csv(scene.world, distances)
    write_data(table.replace("\r\n", "\n").encode(errors="backslashreplace"))
    return Status.OK
