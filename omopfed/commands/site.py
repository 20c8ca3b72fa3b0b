"""Taking one hospital from an extract to a release."""

from argparse import Namespace
from pathlib import Path

from contracts.exits import DONE
from contracts.study import Study
from etl.isolation import ensure_private
from omopfed.commands.shared import SITE_HELP, Commands, on_engine
from omopfed.launcher import give_launcher


def add_to(commands: Commands) -> None:
    add = commands.add(init).add_argument
    add("site", help="a short name, such as B")
    add("--source", required=True, help="such as epic, cerner, fhir or plain, or a source's folder")
    add("--from", dest="first", metavar="DATE", help="the study's first day, as YYYY-MM-DD")
    add("--to", dest="last", metavar="DATE", help="its last day; default: the end of last month")
    add("--notes", action="store_true", help="ask for clinical notes too")
    commands.add(profile, site=True)
    commands.add(suggest, site=True)
    which = commands.add(run).add_mutually_exclusive_group(required=True)
    which.add_argument("--site", help=SITE_HELP)
    which.add_argument("--all", action="store_true", help="every site, in one process")
    commands.add(validate, site=True)
    add = commands.add(vocabulary, site=True).add_argument
    add("folder", type=Path, help="the new Athena download")


def init(options: Namespace) -> int:
    """write a new site's settings, and the queries for its database analyst"""
    from etl.onboarding.init import init_site

    covers = options.first, options.last
    print(init_site(Study(), options.site, options.source, *covers, options.notes))
    give_launcher(Study())
    return DONE


def profile(options: Namespace) -> int:
    """show what a site's extract holds, with small counts hidden"""
    ensure_private()
    from etl.profiling import profile

    return on_engine(profile, options.site)


def suggest(options: Namespace) -> int:
    """rank candidate concepts for a site's unmapped codes"""
    ensure_private()
    from etl.suggest import suggest

    return on_engine(suggest, options.site)


def run(options: Namespace) -> int:
    """map a site's extract to OMOP, check it, and release it if it passes"""
    ensure_private()
    return run_embedded(None if options.all else [options.site])


def validate(options: Namespace) -> int:
    """run the contract's checks again on a site's output"""
    ensure_private()
    from etl.engine import embedded
    from etl.site import load_site
    from etl.validate import validate

    site = load_site(Study(), options.site)
    with embedded() as engine:
        return validate(engine, site)


def vocabulary(options: Namespace) -> int:
    """report which of a site's maps a new vocabulary release changes"""
    from etl.site import load_site
    from etl.vocabulary_changes import compare

    site = load_site(Study(), options.site)
    site.require_records()
    print(compare(site, options.folder))
    return DONE


def run_embedded(codes: list[str] | None) -> int:
    """Run these sites, or else all."""
    from etl.site import load_sites

    sites = load_sites(Study(), codes)  # A mistake in the settings need not wait for Spark.

    from etl.commands import run_sites
    from etl.engine import embedded

    return run_sites(sites, embedded)
