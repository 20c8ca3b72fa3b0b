"""What in a study folder is the demo's own to replace, and what is someone else's."""

import re
import shutil
from pathlib import Path

from contracts.contract import BUILT_IN, OWN, Contract, load_contract
from contracts.documents import read_document, read_yaml
from contracts.release import digest, last_pass, latest_run_marker
from contracts.study import Study
from vocab.errors import InputError

MAPPINGS = "mappings.csv"
POSTCODE_LIST = "postcodes.csv"
TRUTH = "truth.parquet"
TABLE = "stays.csv"
_MARK = ".demo"  # In every site folder that the demo wrote.
_KEY = "pseudonym.key"
_HEADING = "# Written by `omopfed demo`, which replaces it unless it is edited. {}\n"
_ELSEWHERE = "Run the demo in another folder"


def make_room(study: Study, sites: list[str], contract: Path, seed: int) -> list[str]:
    """Clear another preset's sites away and put the contract in place. Return what to report."""
    for site in sites:
        _refuse_if_foreign(study.site_folder(site))
    others = [site for site in study.sites() if site not in sites]
    retired = [site for site in others if not _is_foreign(study.site_folder(site))]
    notes = [f"Removed the earlier demo's sites {', '.join(retired)}"] if retired else []
    # Sites of one's own depend on the contract in force, even if that is the built-in one.
    if retired != others or _has_own_contract(study):
        notes.append(_kept_contract(study, read_document(contract, Contract)))
    else:
        _write_contract(study, contract, seed)
    for site in retired:
        _remove(study, site)
    return notes


def empty_extract(folder: Path) -> Path:
    """Mark a site as the demo's, and return its extract folder with nothing in it."""
    _refuse_if_foreign(folder)
    _remove_inputs(folder)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / _MARK).write_text("")
    (folder / "extract").mkdir()
    return folder / "extract"


def seal(folder: Path) -> None:
    """Real data cannot say `synthetic`, so the mark tells the demo's copy from anyone else's."""
    (folder / _MARK).write_text(_extract_digest(folder))


def _extract_digest(folder: Path) -> str:
    table = folder / "extract" / TABLE
    return digest(table.read_bytes()) if list(folder.glob("extract/*")) == [table] else "other"


def _is_foreign(folder: Path) -> bool:
    """A demo site that someone has since turned into a real one counts as theirs."""
    mark, settings = folder / _MARK, folder / "site.yaml"
    if not mark.exists():
        return any(path.name != _KEY for path in folder.glob("*"))
    if not settings.exists():
        return False
    given = read_yaml(settings)
    if not isinstance(given, dict) or given.get("extract") != "extract":
        return True
    return given.get("synthetic") != "true" and mark.read_text() != _extract_digest(folder)


def _refuse_if_foreign(folder: Path) -> None:
    if _is_foreign(folder):
        raise InputError(
            f"{folder} is not a demo site, and the demo would overwrite it. "
            f"{_ELSEWHERE}, or move this site."
        )


def _remove_inputs(folder: Path) -> None:
    for name in ("site.yaml", MAPPINGS, POSTCODE_LIST, TRUTH):
        (folder / name).unlink(missing_ok=True)
    if (folder / "extract").exists():
        shutil.rmtree(folder / "extract")


def _remove(study: Study, site: str) -> None:
    """Files that the demo did not write stay, and with them the key that they may depend on."""
    folder, output = study.site_folder(site), study.output(site)
    for each in (output, last_pass(output)):
        if each.exists():
            shutil.rmtree(each)
    latest_run_marker(output).unlink(missing_ok=True)
    _remove_inputs(folder)
    if {path.name for path in folder.iterdir()} <= {_MARK, _KEY}:
        shutil.rmtree(folder)


def _signed(text: bytes) -> bytes:
    return _HEADING.format(digest(text)[:16]).encode() + text


def _has_own_contract(study: Study) -> bool:
    path = study.root / OWN
    if not path.exists():
        return False
    text = path.read_bytes()
    return text != _signed(text.partition(b"\n")[2])


def _kept_contract(study: Study, needed: Contract) -> str:
    """Any study of records can run on the generated hospitals. A table suits one study only."""
    kept = load_contract(study.root)
    if (kept.reads_table or needed.reads_table) and kept.name != needed.name:
        raise InputError(
            f"This folder has sites or a {OWN} of your own, for the study {kept.name}, "
            f"and this preset needs {needed.name}. {_ELSEWHERE}."
        )
    return f"Kept this folder's contract, {kept.name}. Its own seed fixes the split."


def _write_contract(study: Study, contract: Path, seed: int) -> None:
    if contract == BUILT_IN and not seed:
        (study.root / OWN).unlink(missing_ok=True)
        return
    text = re.sub(
        rb"(?m)^seed: (\d+)", lambda old: b"seed: %d" % (int(old[1]) + seed), contract.read_bytes()
    )
    study.root.mkdir(parents=True, exist_ok=True)
    (study.root / OWN).write_bytes(_signed(text))
