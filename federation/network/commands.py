"""`omopfed network`: provision, start, status and stop."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from contracts.documents import read_document
from contracts.exits import DONE, UNUSABLE
from contracts.publishing import workspace
from contracts.study import Study
from federation.network import parties
from federation.network.console import Console, NoAnswer
from federation.network.kits import COORDINATOR, Kit, Network, choose_kits, find_kits, kits_folder
from federation.network.provision import provision as make_kits
from vocab.errors import InputError

EXAMPLE = "  coordinator: fl.example.org\n  sites: [A, B, C]"


def provision(study: Study, description: Path) -> int:
    if not description.exists():
        raise InputError(f"There is no {description}. Write one such as:\n{EXAMPLE}")
    network, target = read_document(description, Network), kits_folder(study)
    if target.exists() and any(target.iterdir()):
        raise InputError(
            f"{target} is not empty. New kits replace every party's: run `omopfed network stop`, "
            "remove that folder, and provision again."
        )
    with workspace(target) as work:
        kits = make_kits(network, target, work)
    print(f"Wrote {', '.join(str(kit.folder) for kit in kits)}")
    print(f"They are for {network.address}, and expire on {kits[0].expires:%Y-%m-%d}.")
    if not network.on_loopback:
        print(
            "Send each party its own kit only, by a secure channel, and delete your copies.\n"
            "A site's kit holds the secret key: the coordinator must never see one."
        )
    return DONE


def start(study: Study, names: list[str], foreground: bool) -> int:
    kits = choose_kits(study, names)
    for kit in kits:
        _check_place(kit, study)
        parties.check(kit)
    if foreground and (len(kits) > 1 or parties.running(kits[0])):
        raise InputError("--foreground runs one party, which must not be running yet. Name it.")
    for kit in kits:
        if parties.running(kit):
            print(f"{kit.title} is already running.")
            continue
        answers = parties.reaches_coordinator(kit)
        if foreground:
            parties.become(kit, study)
        parties.await_listening(kit, parties.start(kit, study))
        print(f"{kit.title} is running. {_contact(kit, answers)}", flush=True)
    return DONE


def status(study: Study, names: list[str]) -> int:
    """Exit status 0 means that all is ready for a study, as far as this machine can tell."""
    well = [_report(kit) for kit in choose_kits(study, names)]
    return DONE if all(well) else UNUSABLE


def stop(study: Study, names: list[str]) -> int:
    for kit in reversed(choose_kits(study, names)):
        was_running = parties.running(kit)
        parties.stop([kit])
        print(f"{kit.title} {'has stopped' if was_running else 'was not running'}.")
    return DONE


def _check_place(kit: Kit, study: Study) -> None:
    here = find_kits(study)
    if COORDINATOR in here and len(here) > 1 and not kit.network.on_loopback:
        raise InputError(
            f"{kits_folder(study)} holds the coordinator's kit beside a site's, whose secret key "
            "would let it read every update. Keep only this party's own kit here."
        )
    if not kit.coordinates:
        study.settings_path(kit.party)


def _contact(kit: Kit, answers: bool) -> str:
    if kit.coordinates:
        return f"It listens on port {kit.network.port}."
    how = "answers" if answers else "does not answer yet"
    return f"The coordinator at {kit.network.address} {how}."


def _report(kit: Kit) -> bool:
    parties.check(kit)
    days = (kit.expires - datetime.now(UTC)).days
    expiry = f"Its kit expires on {kit.expires:%Y-%m-%d}, in {days} days."
    if not parties.running(kit):
        print(f"{kit.title} is not running. {expiry}")
        return False
    answers = parties.reaches_coordinator(kit)
    print(f"{kit.title} is running. {_contact(kit, answers)} {expiry}")
    return _report_sites(kit) if kit.coordinates else answers


def _report_sites(kit: Kit) -> bool:
    with closing(Console(kit)) as console:
        try:
            jobs = console.jobs_at_sites()
        except NoAnswer:
            print(f"  It does not answer. See {kit.log}.")
            return False
    for site in kit.network.sites:
        state = "away" if site not in jobs else "in a study" if jobs[site] else "connected"
        print(f"  Site {site}: {state}")
    return set(jobs) >= set(kit.network.sites)
