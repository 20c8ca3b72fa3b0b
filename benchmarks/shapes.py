"""Time awkward extracts beside ordinary ones of the same size: `python -m benchmarks.shapes`."""

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.inputs import SEED, configure, rows_read, site_folder
from benchmarks.speed import run
from benchmarks.timing import apart

RESULTS, BUNDLES = 1_000_000, 100_000


def results_of(patients: int, extract: Path) -> str:
    random, ids = np.random.default_rng(SEED), np.arange(patients)
    stay = {"class": "inpatient", "start": "2022-01-01 08:00", "end": "2023-01-01 08:00"}
    minutes = pd.to_timedelta(random.integers(0, 500_000, RESULTS), "min")
    owners = random.choice(ids, RESULTS)
    glucose = {"system": "LOINC", "code": "2345-7", "unit": "mg/dL"}
    tables = {
        "patients": {"patient_id": ids, "birth_date": "1960-01-01", "sex": "F"},
        "visits": {"visit_id": ids, "patient_id": ids, **stay},
        "results": {"patient_id": owners, "visit_id": owners, **glucose}
        | {"time": pd.Timestamp("2022-01-02") + minutes}
        | {"value": random.lognormal(4.8, 0.3, RESULTS).round(1)},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(extract / f"{name}.csv", index=False)
    return "plain"


def bundles_in(files: int, extract: Path) -> str:
    for file in range(files):
        bundles = (_bundle(number) for number in range(file, BUNDLES, files))
        (extract / f"{file}.json").write_text("".join(json.dumps(b) + "\n" for b in bundles))
    return "fhir"


def _bundle(number: int) -> dict[str, object]:
    subject, day = {"reference": f"Patient/{number}"}, f"2022-03-{number % 20 + 1:02}"
    glucose = {"coding": [{"system": "http://loinc.org", "code": "2345-7"}]}
    resources = [
        {"resourceType": "Patient", "birthDate": "1960-01-01", "gender": "female"},
        {"resourceType": "Encounter", "status": "finished", "class": {"code": "IMP"}}
        | {"subject": subject, "period": {"start": day, "end": "2022-03-25"}},
        {"resourceType": "Observation", "status": "final", "code": glucose, "subject": subject}
        | {"effectiveDateTime": day, "valueQuantity": {"value": 80 + number % 90, "unit": "mg/dL"}},
    ]
    entries = [{"resource": each | {"id": str(number)}} for each in resources]
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


SHAPES: dict[str, Callable[[Path], str]] = {
    "A million results of 10,000 patients": partial(results_of, 10_000),
    "A million results of one patient": partial(results_of, 1),
    "100,000 Bundles in 10 files": partial(bundles_in, 10),
    "100,000 Bundles, a file each": partial(bundles_in, BUNDLES),
}

if __name__ == "__main__":
    print("| Extract | Rows | Seconds | Peak GB |\n|---|---|---|---|")
    for title, write in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder:
            study = Path(folder)
            extract = site_folder(study) / "extract"
            extract.mkdir(parents=True)
            configure(study, apart(write, extract), "2021-01-01", "2025-01-01")
            took = run(study)
            figures = f"{rows_read(study):,} | {took.seconds:.1f} | {took.peak_bytes / 1e9:.1f}"
            print(f"| {title} | {figures} |", flush=True)
