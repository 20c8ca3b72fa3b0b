"""Setting a study up."""

from argparse import ArgumentTypeError, Namespace
from functools import partial

from contracts.exits import DONE
from contracts.study import Study
from etl.isolation import ensure_private
from omopfed.commands.shared import Commands, whole_number
from omopfed.commands.site import run_embedded
from omopfed.commands.training import federate


def add_to(commands: Commands) -> None:
    parser = commands.add(demo)
    parser.add_argument("--preset", default="five-hospitals", metavar="NAME")
    parser.add_argument("--scale", type=_scale, default=1, metavar="N", help="times the stays")
    parser.add_argument("--seed", type=partial(whole_number, least=0), default=0, metavar="N")
    parser.add_argument("--write-only", action="store_true", help="do not run or train")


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
    return run_embedded(sites) or federate(Namespace(leave_out=others))


def _scale(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0.05 <= float(text) <= 1000:
        raise ArgumentTypeError("must be a number from 0.05 to 1000")
    return float(text)
