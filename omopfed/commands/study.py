"""Setting a study up."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from contracts.exits import DONE
from contracts.study import Study
from etl.isolation import ensure_private
from omopfed.commands.shared import Commands, number_between, whole_number
from omopfed.commands.site import run_embedded
from omopfed.commands.training import federate
from omopfed.launcher import give_launcher
from vocab.errors import InputError, closest

PRESETS = "five-hospitals (the default), three-hospitals, diabetes-130 or heart-disease"
CONTRACTS = "readmission (the default), long-stay, diabetes-130 or heart-disease"


def add_to(commands: Commands) -> None:
    scale, seed = partial(number_between, 0.05, 1000), partial(whole_number, least=0)
    add = commands.add(demo).add_argument
    add("--preset", default="five-hospitals", metavar="NAME", help=PRESETS)
    add("--data", type=Path, metavar="DIR", help="the download of a real preset")
    add("--scale", type=scale, default=1, metavar="N", help="times the stays, from 0.05 to 1000")
    add("--seed", type=seed, default=0, metavar="N", help="gives other patients and another split")
    add("--write-only", action="store_true", help="do not run or train")
    add = commands.add(contract).add_argument
    add("name", nargs="?", help=CONTRACTS)
    add("--suite", action="store_true", help="print its suite; with no name, that of this study")


def demo(options: Namespace) -> int:
    """write demo hospitals, run each, and federate them"""
    if not options.write_only:
        ensure_private()
    from omopfed.demo.study import write_study

    print(f"Writing the {options.preset} demo", flush=True)
    written = write_study(Study().root, options.preset, options.scale, options.seed, options.data)
    print("\n".join(written.notes), flush=True)
    give_launcher(Study())
    if options.write_only:
        return DONE
    others = [site for site in Study().sites() if site not in written.sites]
    training = Namespace(leave_out=others, accept_waivers=written.with_waivers)
    return run_embedded(written.sites) or federate(training)


def contract(options: Namespace) -> int:
    """print a built-in contract to start from, or a contract's Great Expectations suite"""
    from contracts.contract import BUILT_IN, Contract, built_in_contracts, contract_path
    from contracts.documents import read_document

    known = built_in_contracts()
    if options.name and options.name not in known:
        raise InputError(
            f"There is no built-in contract `{options.name}`{closest(options.name, known)}. "
            f"Name one of: {', '.join(known)}."
        )
    if not options.suite:
        print(known.get(options.name, BUILT_IN).read_text(encoding="utf-8"), end="")
        return DONE
    from contracts.checks.suite import cohort_suite

    path = known.get(options.name, contract_path(Study().root))
    print(cohort_suite(read_document(path, Contract)))
    return DONE
