"""What each command does. A docstring here is the command's help.

Imports wait inside the functions: the process must go private before a library starts a thread,
and no command should wait for Spark or PyTorch unless it uses them.
"""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields

from contracts.exits import DONE
from contracts.study import Study
from etl.isolation import ensure_private


def demo(options: Namespace) -> int:
    """write synthetic hospitals, run each, and federate them"""
    if not options.write_only:
        ensure_private()
    from omopfed.demo.study import write_study

    print(f"Writing the {options.preset} demo", flush=True)
    sites = write_study(Study().root, options.preset, options.scale, options.seed)
    print(f"Wrote the synthetic sites {', '.join(sites)} to sites/", flush=True)
    if options.write_only:
        return DONE
    others = [site for site in Study().sites() if site not in sites]
    return _run_sites(sites) or federate(Namespace(leave_out=others))


def init(options: Namespace) -> int:
    """write a new site's settings, and the queries for its database analyst"""
    from etl.onboarding.init import init_site

    covers = options.first, options.last
    print(init_site(Study(), options.site, options.source, *covers, options.notes))
    return DONE


def profile(options: Namespace) -> int:
    """show what a site's extract holds, with small counts hidden"""
    ensure_private()
    from etl.profiling import profile

    return _on_engine(profile, options.site)


def suggest(options: Namespace) -> int:
    """rank candidate concepts for a site's unmapped codes"""
    ensure_private()
    from etl.suggest import suggest

    return _on_engine(suggest, options.site)


def run(options: Namespace) -> int:
    """map a site's extract to OMOP, check it, and release it if it passes"""
    ensure_private()
    return _run_sites(Study().sites() if options.all else [options.site])


def federate(options: Namespace) -> int:
    """audit the sites' releases, train on them, and report"""
    from federation import command

    given = {field.name: getattr(options, field.name, None) for field in fields(command.Options)}
    return command.federate(Study(), command.Options(**{k: v for k, v in given.items() if v}))


def export(options: Namespace) -> int:
    """write a site's latest run as FHIR NDJSON"""
    ensure_private()
    from etl.export.command import export

    return _on_engine(export, options.site)


def vocabulary(options: Namespace) -> int:
    """report which of a site's maps a new vocabulary release changes"""
    from etl.site import load_site
    from etl.vocabulary_changes import compare

    print(compare(load_site(Study(), options.site), options.folder))
    return DONE


def _run_sites(sites: list[str]) -> int:
    from etl.commands import run_sites
    from etl.engine import embedded

    return run_sites(Study(), sites, embedded)


def _on_engine(work: Callable[..., str], code: str) -> int:
    from etl.engine import embedded
    from etl.site import load_site

    site = load_site(Study(), code)
    with embedded() as engine:
        print(work(engine, site, lambda step: print(f"  {step}", flush=True)))
    return DONE
