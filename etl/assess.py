"""From written records to the OMOP tables and the cohort, and the contract's verdict on them."""

from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from contracts.checks.assessment import Evidence, evidence_of
from contracts.checks.cohort import summarise
from contracts.checks.omop import OmopChecks, check_omop
from contracts.findings import Coverage, Findings, UnknownValue
from etl.account import settle_account
from etl.cohort.build import write_cohort
from etl.cohort.evidence import analyte_tallies, coded_tallies
from etl.cohort.flow import flow, monthly_admissions
from etl.engine import Engine
from etl.frames import ROWS, together
from etl.mapping_files import as_mapping_file
from etl.omop.detail import keep_concepts, keep_files
from etl.omop.tables import write_omop
from etl.omop.terms import Terms
from etl.onboarding.queries import ROW_COUNTS
from etl.records import CODED_KINDS
from etl.site import Site
from etl.timeline import timeline
from etl.transform import Progress, Transformed
from vocab.concepts import Coding


def assess(
    data: Transformed, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[Findings, OmopChecks]:
    """Write omop/, quarantine/ and cohort/ to `into`, and count what the checks will judge."""
    detail, contract, settings = data.detail, site.contract, site.settings

    progress("writing OMOP tables")
    write_omop(detail, site, into / "omop")

    progress("building the cohort")
    cohort = write_cohort(detail, site, scratch, into)

    progress("checking the contract")
    fates, stays = (data.fates, data.patients, data.records), cohort.stays
    counted: dict[str, Any] = together(
        {
            "omop": partial(check_tables, detail.events.sparkSession, into, site),
            "account": partial(settle_account, *fates, site, scratch, into / "quarantine"),
            "analytes": partial(analyte_tallies, detail.events, site),
            "coded": partial(coded_tallies, detail.events, cohort.matches, site),
            "flow": partial(flow, stays, contract),
            "months": partial(monthly_admissions, stays, settings.covers),
            "timeline": partial(timeline, detail, stays, site),
        },
        detail.rows,
    )
    omop = counted.pop("omop")
    counted["streams"], counted["stays"] = counted.pop("timeline")
    keep_concepts(omop.concepts, site.vocabulary, into / "detail" / "concepts")
    keep_files(data.records.landing, into / "detail" / "files")
    return _findings(data, site, counted), omop


def judge_output(
    engine: Engine, site: Site, output: Path, findings: Findings, omop: OmopChecks
) -> Evidence:
    folder, settings = output.absolute() / "cohort", site.settings
    cohort = engine.spark.read.parquet(str(folder))
    summary = engine.elsewhere(summarise, folder, site.contract)
    excused = settings.unavailable, settings.waivers
    return evidence_of(findings, cohort, summary, site.contract, *excused, omop)


def check_tables(spark: SparkSession, output: Path, site: Site) -> OmopChecks:
    covered_until = site.settings.covers.last
    return check_omop(spark, output / "omop", covered_until, site.vocabulary, site.analytes)


def _coverage(terms: Terms) -> list[Coverage]:
    rows: dict[str, Counter[Coding]] = defaultdict(Counter)
    for part in terms.parts:
        if part.index == 0 and part.term["kind"] in CODED_KINDS:
            rows[part.term["kind"]][part.code.source] += part.term[ROWS]
    unmapped = terms.unmapped()

    def of(kind: str) -> Coverage:
        lacking = [code.rows for code in unmapped if code.kind == kind]
        total, codes = rows[kind].total(), len(rows[kind])
        return Coverage(kind, total, total - sum(lacking), codes, codes - len(lacking))

    return [of(kind) for kind in CODED_KINDS if kind in rows]


def _findings(data: Transformed, site: Site, counted: dict[str, Any]) -> Findings:
    landing = data.records.landing
    units = [series.finding() for series in data.terms.series]
    fixes = {tuple(unit.fix.values()): unit.fix for unit in units if unit.fix}
    unknown = sorted(site.categories.unknown.items(), key=lambda item: (-item[1], item[0]))
    return Findings(
        unused_files=[name for name in landing.unused if name.lower() != ROW_COUNTS],
        unread=dict(landing.unread),
        unknown_values=[UnknownValue(*value, rows) for value, rows in unknown],
        coverage=_coverage(data.terms),
        unmapped=data.terms.unmapped(),
        mappings=data.terms.mapping_use(),
        units=units,
        proposed_mappings=as_mapping_file(fixes.values()) if fixes else None,
        **counted,
    )
