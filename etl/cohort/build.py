"""The cohort stage as a whole."""

from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame

from etl.cohort.code_lists import Matches, match_codes
from etl.cohort.features import cohort_table
from etl.cohort.stays import Stays, find_stays
from etl.frames import save
from etl.omop.detail import Detail
from etl.site import Site


@dataclass(frozen=True)
class Cohort:
    table: DataFrame
    stays: Stays
    matches: Matches


def write_cohort(detail: Detail, site: Site, scratch: Path, into: Path) -> Cohort:
    """`into` is the run's output folder."""
    stays = find_stays(detail, site.contract, site.settings.covers, scratch)
    matches = match_codes(detail.events, site)
    table = save(cohort_table(stays, detail.events, matches, site), into / "cohort")
    return Cohort(table, stays, matches)
