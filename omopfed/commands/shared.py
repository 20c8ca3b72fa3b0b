"""What several commands need."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from contracts.exits import DONE
from contracts.study import Study

SITE_HELP = "the site's folder under sites/"


class Commands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(self, run: Callable[[Namespace], int], site: bool = False) -> ArgumentParser:
        added = self._choices.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(command=run)
        if site:
            added.add_argument("--site", required=True, help=SITE_HELP)
        return added


def whole_number(text: str, least: int = 1) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ArgumentTypeError(f"must be a whole number, {least} or more")
    return int(text)


def on_engine(work: Callable[..., str], code: str) -> int:
    from etl.engine import embedded
    from etl.site import load_site

    site = load_site(Study(), code)
    site.require_records()
    with embedded() as engine:
        print(work(engine, site, lambda step: print(f"  {step}", flush=True)))
    return DONE
