"""`astarlab convert`: save a map in another format."""

import argparse
from dataclasses import replace

from astarlab.cli import arguments
from astarlab.cli.output import Status, note, require_new, require_not_an_input, write_data
from astarlab.core.errors import AstarlabError
from astarlab.formats import registry
from astarlab.worlds.graph.routes import has_streets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A format that cannot hold the costs, directions or rules of the road is refused."
        " Anything else that it cannot hold is named on standard error."
    )
    arguments.add_files(parser)
    parser.add_argument("output", metavar="OUTPUT", help="the file to write; - is standard output")
    parser.add_argument("--format", choices=registry.WRITTEN, help="default: by OUTPUT's suffix")
    parser.add_argument(
        "--force", action="store_true", help="replace OUTPUT if it exists, unless it is an input"
    )
    parser.add_argument(
        "--drop-rules",
        action="store_true",
        help="leave out a street map's turn restrictions, barriers and local streets",
    )


def run(args: argparse.Namespace) -> int:
    if args.output == "-" and args.format is None:
        raise AstarlabError("standard output has no suffix: name a format with --format")
    if args.output != "-":
        require_not_an_input(args.output, args.files)
        if not args.force:
            require_new(args.output)
    scene = arguments.read_scene(args)
    if args.drop_rules and has_streets(graph := scene.world):
        scene = replace(scene, world=graph.without_rules())
    if args.output == "-":
        data, left_behind = registry.export(scene, args.format)
        write_data(data)
    else:
        left_behind = registry.save(scene, args.output, args.format)
    arguments.say_notes(scene)
    if left_behind:
        note(f"left behind: {'; '.join(left_behind)}")
    return Status.OK
