"""Large extracts to time: public sets copied under fresh ids, and demo hospitals."""

import json
import os
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml
from pyarrow import csv

from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import WRITERS, write_site

SITE = "B"
SEED = 9041  # Used nowhere else, so nothing was tuned on it.
SYNTHEA = ("patients", "encounters", "conditions", "procedures", "observations", "medications")
SYNTHEA += ("immunizations",)
MIMIC = ("patients", "admissions", "diagnoses_icd", "procedures_icd", "labevents", "omr")
MIMIC += ("prescriptions",)
SETTINGS = {
    "name": "Benchmark",
    "extract": "extract",
    "timezone": "America/New_York",
    "governance": {"irb": "none"},
}


def public() -> Path:
    return Path(os.environ["OMOPFED_DATA"]).resolve()


def site_folder(study: Path) -> Path:
    return study / "sites" / SITE


def write_synthea(study: Path, rows: int) -> None:
    files = [public() / "data" / "synthea_csv" / f"{name}.csv.gz" for name in SYNTHEA]
    _copy(files, ("Id", "PATIENT", "ENCOUNTER"), rows, study)
    configure(study, "synthea", "1900-01-01", "2025-01-01")


def write_mimic(study: Path, rows: int) -> None:
    folder = public() / "data" / "mimic_iv_demo" / "hosp"
    files = [folder / f"{name}.csv.gz" for name in MIMIC]
    _copy(files, ("subject_id", "hadm_id", "labevent_id"), rows, study)
    items = site_folder(study) / "extract" / "d_labitems.csv"
    csv.write_csv(_as_text(folder / "d_labitems.csv.gz"), items)
    configure(study, "mimic", "2100-01-01", "2250-01-01")


def write_demo(study: Path, writer: str, rows: int) -> None:
    """Site B as one of the demo's writers has it, scaled to about this many rows."""
    hospital, folder = load_preset("five-hospitals")[SITE], site_folder(study)
    scale = 1.0
    for _ in range(2):  # The first tells how many rows a scale of 1 gives.
        write_site(folder, hospital, draw_population(hospital, scale, (SEED, 0)), writer)
        scale *= rows / count_rows(study)


def write_omop(study: Path, rows: int, run: Callable[[Path], object]) -> None:
    """The OMOP tables that a run makes of a demo hospital, as CSV."""
    first = study / "first"
    write_demo(first, "plain", rows)
    run(first)
    extract = site_folder(study) / "extract"
    extract.mkdir(parents=True)
    for table in (first / "out" / SITE / "omop").iterdir():
        csv.write_csv(pq.read_table(table), extract / f"{table.name}.csv")
    configure(study, "omop", "2021-01-01", "2025-01-31")


def write_source(study: Path, source: str, rows: int, run: Callable[[Path], object]) -> None:
    if source in WRITERS:
        write_demo(study, source, rows)
    elif source == "omop":
        write_omop(study, rows, run)
    else:
        {"synthea": write_synthea, "mimic": write_mimic}[source](study, rows)


def extract_files(study: Path) -> list[Path]:
    return sorted(path for path in (site_folder(study) / "extract").rglob("*") if path.is_file())


def count_rows(study: Path) -> int:
    lines = 0
    for path in extract_files(study):
        with pa.input_stream(path) as stream:
            while block := stream.read(1 << 24):
                lines += block.count(b"\n")
    return lines


def rows_read(study: Path) -> int:
    report = json.loads((study / "out" / SITE / "report" / "report.json").read_text())
    return sum(table["read"] for table in report["account"])


def _as_text(path: Path) -> pa.Table:
    names = csv.open_csv(path).schema.names
    options = csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()), strings_can_be_null=True
    )
    return csv.read_csv(path, convert_options=options)


def _copy(files: list[Path], ids: tuple[str, ...], rows: int, study: Path) -> None:
    """Write each table again and again, with the number of the copy in every id."""
    tables = {path.name.removesuffix(".gz"): _as_text(path) for path in files}
    copies = -(-rows // sum(map(len, tables.values())))
    extract = site_folder(study) / "extract"
    extract.mkdir(parents=True)
    for name, table in tables.items():
        # Quoted as the original is: only where a value needs it.
        header = ",".join(table.column_names) + "\n"
        cells = [_quoted(table[column]) for column in table.column_names]
        marked = [
            pc.binary_join_element_wise(cell, "\0", "") if column in ids else cell
            for cell, column in zip(cells, table.column_names, strict=True)
        ]
        lines = pc.binary_join_element_wise(*marked, ",", null_handling="replace")
        body = "".join(f"{line}\n" for line in lines.to_pylist())
        with (extract / name).open("w", encoding="utf-8") as file:
            file.write(header)
            file.writelines(body.replace("\0", f"{copy:05}") for copy in range(copies))


def _quoted(column: pa.ChunkedArray) -> pa.ChunkedArray:
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(column, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(column, '[",\n]'), quoted, column)


def configure(study: Path, source: str, first: str, last: str) -> None:
    settings = SETTINGS | {"source": source, "covers": {"from": first, "to": last}}
    settings |= {"vocabulary": str(public() / "reference" / "athena")}
    (site_folder(study) / "site.yaml").write_text(yaml.safe_dump(settings))
