"""The command line. Each module in commands/ adds its own commands."""

import argparse
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version

from contracts.exits import guarded
from omopfed.commands import network, output, site, study, training
from omopfed.commands.shared import Commands

ABOUT = "Map hospitals' extracts to OMOP, check them, and train on them together."
EXIT_STATUS = (
    "Exit status: 0 done; 1 input or configuration cannot be used; 2 wrong usage; "
    "3 the contract or the audit said no."
)


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "omopfed", description=ABOUT, epilog=EXIT_STATUS, suggest_on_error=True
    )
    parser.add_argument("--version", action="version", version=version("omopfed"))
    commands = Commands(parser)
    for module in (study, site, output, training, network):
        module.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = command_parser().parse_args(arguments)
    return guarded(partial(options.command, options))
