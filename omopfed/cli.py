"""The command line. Each command imports what it needs, after the process has gone private."""

import argparse
from collections.abc import Sequence
from functools import partial

from contracts.exits import guarded
from contracts.study import Study
from etl.isolation import ensure_private


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return guarded(partial(options.command, options))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("omopfed")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    run = commands.add_parser("run")
    which = run.add_mutually_exclusive_group(required=True)
    which.add_argument("--site")
    which.add_argument("--all", action="store_true")
    run.set_defaults(command=_run)
    return parser


def _run(options: argparse.Namespace) -> int:
    ensure_private()
    from etl.commands import run_sites
    from etl.engine import embedded

    return run_sites(Study(), Study().sites() if options.all else [options.site], embedded)
