"""Setting up and running a network of hospitals."""

from argparse import Namespace
from pathlib import Path

from contracts.study import Study
from omopfed.commands.shared import Commands

ABOUT = "set up and run a network for `federate --engine nvflare`"
PARTIES_HELP = "a site, or `coordinator`; default: every kit under kits/"


def add_to(commands: Commands) -> None:
    actions = commands.group("network", ABOUT)
    actions.add(provision).add_argument(
        "file", nargs="?", type=Path, default=Path("network.yaml"), help="default: network.yaml"
    )
    parsers = {action: actions.add(action) for action in (start, status, stop)}
    for parser in parsers.values():
        parser.add_argument("parties", nargs="*", metavar="PARTY", help=PARTIES_HELP)
    parsers[start].add_argument(
        "--foreground", action="store_true", help="stay in the foreground, as systemd expects"
    )


def provision(options: Namespace) -> int:
    """make a kit for each hospital and one for the coordinator"""
    from federation.network import commands

    return commands.provision(Study(), options.file)


def start(options: Namespace) -> int:
    """start this machine's party"""
    from federation.network import commands

    return commands.start(Study(), options.parties, options.foreground)


def status(options: Namespace) -> int:
    """say what is running and connected, and when the kits expire"""
    from federation.network import commands

    return commands.status(Study(), options.parties)


def stop(options: Namespace) -> int:
    """stop this machine's party"""
    from federation.network import commands

    return commands.stop(Study(), options.parties)
