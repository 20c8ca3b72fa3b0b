"""What several commands need."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress

from contracts.exits import DONE
from contracts.study import Study

SITE_HELP = "the site's folder under sites/"


class Commands:
    """The choices after a command's name. Each is a function, whose name and docstring it takes."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(self, run: Callable[[Namespace], int], site: bool = False) -> ArgumentParser:
        added = self._choices.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(command=run)
        if site:
            added.add_argument("--site", required=True, help=SITE_HELP)
        return added

    def group(self, name: str, about: str) -> Commands:
        return Commands(self._choices.add_parser(name, help=about, description=about))


def whole_number(text: str, least: int = 1, most: int | None = None) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ArgumentTypeError(f"must be a whole number, {least} or more")
    if most is not None and int(text) > most:
        raise ArgumentTypeError(f"must be at most {most:,}")
    return int(text)


def number_between(least: float, most: float, text: str) -> float:
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise ArgumentTypeError(f"must be a number from {least} to {most}")


def on_engine(work: Callable[..., str], code: str) -> int:
    """Do some work on a site's records with the embedded engine, and print what it says."""
    from etl.engine import embedded
    from etl.site import load_site

    site = load_site(Study(), code)
    site.require_records()
    with embedded() as engine:
        print(work(engine, site, lambda step: print(f"  {step}", flush=True)))
    return DONE
