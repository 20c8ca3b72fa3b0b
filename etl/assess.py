"""From written records to the OMOP tables and the cohort, and the contract's verdict on them."""

from functools import partial
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame

from contracts.checks.cohort import cohort_checks, summarise
from contracts.checks.omop import concepts_in_use, omop_checks, survey
from contracts.checks.records import record_checks
from contracts.checks.verdict import judge
from contracts.findings import Findings, UnknownValue
from contracts.report.documents import Evidence
from contracts.spreadsheets import as_csv
from etl.account import settle_account
from etl.cohort.code_lists import match_codes
from etl.cohort.evidence import analyte_tallies, coded_tallies
from etl.cohort.features import cohort_table
from etl.cohort.flow import flow, monthly_admissions
from etl.cohort.stays import find_stays
from etl.frames import save, together
from etl.mapping_files import COLUMNS, UNIT_COLUMNS
from etl.omop.detail import save_concepts, save_files
from etl.omop.tables import omop_tables
from etl.site import Site
from etl.transform import Progress, Transformed


def assess(
    data: Transformed, site: Site, scratch: Path, into: Path, progress: Progress
) -> tuple[DataFrame, Evidence]:
    """Write omop/, quarantine/ and cohort/ to `into`, and return the cohort and the evidence."""
    detail, contract, settings = data.detail, site.contract, site.settings

    progress("writing OMOP tables")
    frames = omop_tables(detail, site)
    tables = together({name: partial(save, frames[name], into / "omop" / name) for name in frames})

    progress("building the cohort")
    stays = find_stays(detail, contract, settings.covers, scratch)
    matches = match_codes(detail.events, site)
    cohort = save(cohort_table(stays, detail.events, matches, site), into / "cohort")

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
        proposed_mappings=as_csv((*COLUMNS, *UNIT_COLUMNS), fixes.values()) if fixes else None,
        **counted,
    )
