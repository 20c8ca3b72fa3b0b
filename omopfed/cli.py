"""The command line: its arguments. What each command does is in commands.py."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from contracts.exits import guarded
from omopfed import commands

MODELS = ("lr", "mlp")
EXIT_STATUS = (
    "Exit status: 0 done; 1 input or configuration cannot be used; 2 wrong usage; "
    "3 the contract or the audit said no."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return guarded(partial(options.command, options))


def _parser() -> argparse.ArgumentParser:
    about = "Map hospitals' extracts to OMOP, check them, and train on them together."
    parser = argparse.ArgumentParser("omopfed", description=about, epilog=EXIT_STATUS)
    parser.add_argument("--version", action="version", version=version("omopfed"))
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        run: Callable[[argparse.Namespace], int], site: bool = False
    ) -> argparse.ArgumentParser:
        added = choices.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(command=run)
        if site:
            added.add_argument("--site", required=True, help="the site's folder under sites/")
        return added

    _demo_arguments(command(commands.demo))
    _init_arguments(command(commands.init))
    command(commands.profile, site=True)
    command(commands.suggest, site=True)
    which = command(commands.run).add_mutually_exclusive_group(required=True)
    which.add_argument("--site", help="the site's folder under sites/")
    which.add_argument("--all", action="store_true", help="every site, in one process")
    _federate_arguments(command(commands.federate))
    command(commands.export, site=True).add_argument("--to", required=True, choices=["fhir"])
    command(commands.vocabulary, site=True).add_argument(
        "folder", type=Path, help="the new Athena download"
    )
    return parser


def _demo_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", default="five-hospitals", metavar="NAME")
    parser.add_argument("--scale", type=_scale, default=1, metavar="N", help="times the stays")
    parser.add_argument("--seed", type=partial(_whole, least=0), default=0, metavar="N")
    parser.add_argument("--write-only", action="store_true", help="do not run or train")


def _init_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("site", help="a short name, such as B")
    parser.add_argument("--source", required=True, help="such as epic, cerner, fhir or plain")
    parser.add_argument("--from", dest="first", metavar="DATE", help="the study's first day")
    parser.add_argument("--to", dest="last", metavar="DATE", help="the study's last day")
    parser.add_argument("--notes", action="store_true", help="ask for clinical notes too")


def _federate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", choices=["local"], default="local")
    parser.add_argument("--models", type=_models, metavar=",".join(MODELS))
    parser.add_argument("--rounds", type=_whole, metavar="N")
    parser.add_argument("--local-epochs", type=_whole, metavar="N")
    sites = {"nargs": "+", "action": "extend", "metavar": "SITE"}
    parser.add_argument("--leave-out", **sites, help="train without these sites")  # type: ignore[arg-type]
    parser.add_argument("--accept-waivers", **sites, help="accept these sites' waivers")  # type: ignore[arg-type]


def _whole(text: str, least: int = 1) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"must be a whole number, {least} or more")
    return int(text)


def _scale(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0.05 <= float(text) <= 1000:
        raise argparse.ArgumentTypeError("must be a number from 0.05 to 1000")
    return float(text)


def _models(text: str) -> list[str]:
    models = list(dict.fromkeys(name.strip() for name in text.lower().split(",")))
    if not set(models) <= set(MODELS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(MODELS)}")
    return models
