"""From a table of stays to the cohort, and the contract's verdict on it."""

from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.checks.omop import OmopChecks
from contracts.checks.verdict import import_ahead
from contracts.findings import Findings, FlowStep
from etl.account import fate_of, settle_account
from etl.cohort.build import save_cohort
from etl.cohort.flow import counted_steps
from etl.engine import Engine
from etl.frames import first_reason, save
from etl.landing.tables import ORIGIN, Landing
from etl.omop.detail import keep_files
from etl.reading import read_records
from etl.site import Site
from etl.sources.source import STAYS
from etl.table.rows import read_cells, scoring_table, settle_rows
from etl.transform import Progress


def assess_table(
    engine: Engine, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[Landing, Findings, OmopChecks]:
    """Write cohort/, quarantine/ and detail/ to `into`."""
    contract = site.contract

    progress("reading the extract")
    records = read_records(engine, site, scratch)
    import_ahead()
    landing = records.landing
    rows = settle_rows(engine.spark.table(STAYS), landing, site, scratch)

    progress("building the cohort")
    values, unknown = read_cells(rows, site)
    save_cohort(scoring_table(rows, values), contract, into)
    _save_origins(rows, landing, into / "detail")

    progress("checking the contract")
    label = values[contract.label.name]
    rows = rows.withColumn("reason", first_reason(no_label=label.isNull()))
    fates = fate_of("visits", rows, "person_id")
    findings = Findings(
        account=settle_account(fates, rows, records, site, scratch, into / "quarantine"),
        flow=_flow(rows, label, contract.label.name),
        unused_files=list(landing.unused),
        unknown_values=unknown,
    )
    return landing, findings, OmopChecks()


def _save_origins(rows: DataFrame, landing: Landing, detail: Path) -> None:
    """Keep the way back from a stay's pseudonym to its row."""
    kept = rows.where(F.col("reason").isNull())
    save(kept.select(F.col("stay").alias("visit_id"), "person_id", ORIGIN), detail / "visits")
    keep_files(landing, detail / "files")


def _flow(rows: DataFrame, label: Column, label_name: str) -> list[FlowStep]:
    index, unlabelled = F.col("reason").isNull(), F.col("reason").eqNullSafe("no_label")
    steps = {
        "visits": ("Stays in the table", index | unlabelled),
        "no_label": ("No label", unlabelled),
        "index_stays": ("Index stays", index),
        "positive": (f"With {label_name}", index & (label == 1)),
    }
    return counted_steps(rows, steps)
