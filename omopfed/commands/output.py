"""Using a site's output inside the hospital."""

from argparse import Namespace

from etl.isolation import ensure_private
from omopfed.commands.shared import Commands, on_engine


def add_to(commands: Commands) -> None:
    commands.add(export, site=True).add_argument("--to", required=True, choices=["fhir"])


def export(options: Namespace) -> int:
    """write a site's latest run as FHIR NDJSON"""
    ensure_private()
    from etl.export.command import export

    return on_engine(export, options.site)
