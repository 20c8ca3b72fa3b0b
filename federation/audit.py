"""Deciding which releases may be trained on. One refusal stops the study."""

from collections.abc import Collection

from contracts.contract import Contract
from contracts.release import SHARED_REPORT, Refusal, Release, open_release
from contracts.study import Study
from vocab.errors import InputError, closest


def audit(
    study: Study, contract: Contract, leave_out: Collection[str], accepted: Collection[str]
) -> dict[str, Release]:
    """Open every site's release. `accepted` names the sites whose waivers are accepted."""
    with_output = (path.parts[-3] for path in study.root.glob(f"out/*/{SHARED_REPORT}"))
    # A dot marks a site's other outputs, such as B.last-pass.
    sites = sorted({*study.sites(), *(site for site in with_output if "." not in site)})
    for site in {*leave_out, *accepted} - set(sites):
        raise InputError(f"There is no site {site}{closest(site, sites)}.")
    releases, refusals = {}, []
    for site in (site for site in sites if site not in leave_out):
        try:
            releases[site] = _accepted(open_release(study.output(site), contract), site in accepted)
        except Refusal as refusal:
            refusals.append(f"Site {site} is refused: {refusal}.")
    if refusals:
        left = " ".join(site for site in sites if site not in releases)
        advice = f"Nothing was trained. Mend and run these sites, or add: --leave-out {left}"
        raise Refusal("\n".join([*refusals, advice]))
    if not releases:
        raise InputError("There is no site to train on. Run `omopfed run` or `omopfed demo` first.")
    return releases


def _accepted(release: Release, waivers_accepted: bool) -> Release:
    manifest = release.manifest
    if manifest.waivers and not waivers_accepted:
        listed = "; ".join(f"{check} ({reason})" for check, reason in manifest.waivers.items())
        raise Refusal(f"it waives {listed}. To accept that, add: --accept-waivers {manifest.site}")
    return release
