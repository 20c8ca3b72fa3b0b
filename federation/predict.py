"""`omopfed predict`: the shared model's risks for one site's stays, calibrated to that site."""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit

from contracts.contents import require_current
from contracts.contract import CODED, STAY_COLUMNS, Contract, load_contract
from contracts.exits import DONE, REFUSED
from contracts.matrix import feature_matrix
from contracts.publishing import publish, workspace
from contracts.release import Refusal, open_release
from contracts.spreadsheets import as_code, as_csv
from contracts.study import Study
from federation.inputs import Layout
from federation.models import Saved, load_model
from federation.plan import MODELS
from federation.site import MODELS_FOLDER
from vocab.errors import InputError


def predict(study: Study, site: str, name: str | None) -> int:
    contract, output = load_contract(study.root), study.output(site)
    path = _model_path(study.settings_path(site).with_name(MODELS_FOLDER), site, name)
    saved = load_model(path)
    if saved.contract_sha256 != contract.sha256:
        raise InputError(f"{path} was trained under another contract. Run `omopfed federate`.")
    if not saved.own:
        raise InputError(f"{path} is not adapted to site {site}. Run `omopfed federate`.")
    with workspace(output) as work:
        try:
            # A run that failed the contract may hold glucose in the wrong unit.
            unavailable = open_release(output, contract).manifest.unavailable
        except Refusal as refusal:
            print(f"Site {site} is refused: {refusal}.\nNothing was predicted.", file=sys.stderr)
            return REFUSED
        require_current(study.settings_path(site), output)
        table = _risks(pq.read_table(output / "detail" / "scoring"), saved, contract, unavailable)
        _write(table, work / "built")
        publish(work / "built", output / "predictions")
    waiting, uncoded = table[contract.label.name].null_count, table[CODED].to_pylist().count(False)
    warning = ", so their risks may be too low" if uncoded else ""
    print(
        f"Scored {len(table):,} stays with {path.stem} of study {saved.study}. {waiting:,} have no "
        f"label yet, and {uncoded:,} are not yet coded{warning}.\n"
        f"Open {output}/predictions/risks.csv"
    )
    return DONE


def _model_path(folder: Path, site: str, name: str | None) -> Path:
    present = [each for each in MODELS if (folder / f"{each}.safetensors").exists()]
    if not present:
        raise InputError(f"Site {site} has no model in {folder}. Run `omopfed federate` first.")
    if name and name not in present:
        raise InputError(f"The last study trained no {name}. Choose from: {', '.join(present)}.")
    return folder / f"{name or present[0]}.safetensors"


def _risks(stays: pa.Table, saved: Saved, contract: Contract, unavailable: list[str]) -> pa.Table:
    stays = stays.sort_by([("admitted", "descending"), ("stay_id", "ascending")])
    features = feature_matrix(stays, contract)
    inputs = Layout(contract).inputs(features, saved.own["fills"], unavailable)
    logits = saved.model.logits(inputs) + saved.own["offset"]
    columns = {name: stays[name] for name in STAY_COLUMNS}
    columns |= {"risk": np.round(expit(logits), 6), "flagged": logits >= saved.own["threshold"]}
    return pa.table(columns | {name: stays[name] for name in (CODED, contract.label.name)})


def _write(table: pa.Table, folder: Path) -> None:
    folder.mkdir()
    pq.write_table(table, folder / "risks.parquet")
    # A spreadsheet would round an id of 18 digits to another stay's.
    ids = ("stay_id", "person_id")
    rows = (row | {name: as_code(str(row[name])) for name in ids} for row in table.to_pylist())
    (folder / "risks.csv").write_text(as_csv(table.column_names, rows), encoding="utf-8")
