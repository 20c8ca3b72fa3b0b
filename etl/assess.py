"""From written records to the OMOP tables and the cohort, and the contract's verdict on them."""

from functools import partial
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame

from contracts.cdm import cdm_tables
from contracts.checks.cohort import cohort_checks, summarise
from contracts.checks.omop import concepts_in_use, omop_checks, survey
from contracts.checks.records import record_checks
from contracts.checks.verdict import judge
from contracts.findings import Findings, UnknownValue
from contracts.report.documents import Evidence
from etl.account import settle_account
from etl.cohort.build import write_cohort
from etl.cohort.evidence import analyte_tallies, coded_tallies
from etl.cohort.flow import flow, monthly_admissions
from etl.frames import together
from etl.mapping_files import as_mapping_file
from etl.omop.detail import save_concepts, save_files
from etl.omop.tables import write_omop
from etl.site import Site
from etl.transform import Progress, Transformed


def assess(
    data: Transformed, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[DataFrame, Evidence]:
    """Write omop/, quarantine/ and cohort/ to `into`, and return the cohort and the evidence."""
    detail, contract, settings = data.detail, site.contract, site.settings

    progress("writing OMOP tables")
    write_omop(detail, site, into / "omop")
    spark = detail.events.sparkSession
    tables = {
        n: spark.read.parquet(str(into.absolute() / "omop" / n))
        for n in cdm_tables()
        if (into / "omop" / n).exists()
    }

    progress("building the cohort")
    built = write_cohort(detail, site, scratch, into)
    cohort, stays, matches = built.table, built.stays, built.matches

    progress("checking the contract")
    fates = data.fates, data.patients, data.records
    counted: dict[str, Any] = together(
        {
            "account": partial(settle_account, *fates, site, scratch, into / "quarantine"),
            "summary": partial(summarise, cohort, contract),
            "analytes": partial(analyte_tallies, detail.events, site),
            "coded": partial(coded_tallies, detail.events, matches, site),
            "flow": partial(flow, stays, contract),
            "months": partial(monthly_admissions, stays, settings.covers),
        }
    )
    surveys = together({name: partial(survey, name, tables) for name in tables})
    save_concepts(detail, concepts_in_use(surveys), site.vocabulary, into / "detail" / "concepts")
    save_files(detail, data.records.landing, into / "detail" / "files")
    summary = counted.pop("summary")
    findings = _findings(data, site, counted)
    checks = [
        *omop_checks(surveys, site.vocabulary, site.analytes),
        *record_checks(findings, contract, settings.unavailable),
        *cohort_checks(summary, contract, settings.unavailable),
    ]
    rows = {name: each.rows for name, each in surveys.items()}
    return cohort, Evidence(findings, summary, judge(checks, cohort, settings.waivers), rows)


def _findings(data: Transformed, site: Site, counted: dict[str, Any]) -> Findings:
    landing = data.records.landing
    units = [series.finding() for series in data.terms.series]
    fixes = {tuple(unit.fix.values()): unit.fix for unit in units if unit.fix}
    unknown = sorted(site.categories.unknown.items(), key=lambda item: (-item[1], item[0]))
    return Findings(
        unused_files=list(landing.unused),
        unread=dict(landing.unread),
        unknown_values=[UnknownValue(*value, rows) for value, rows in unknown],
        unmapped=data.terms.unmapped(),
        mappings=data.terms.mapping_use(),
        units=units,
        proposed_mappings=as_mapping_file(fixes.values()) if fixes else None,
        **counted,
    )
