"""The cohort stage as a whole."""

from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from contracts.contract import CODED, Contract
from etl.cohort.code_lists import Matches, match_codes
from etl.cohort.features import scoring_table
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
    matches = match_codes(detail.events, site, scratch)
    scoring = scoring_table(stays, detail.events, matches, site)
    return Cohort(save_cohort(scoring, site.contract, into), stays, matches)


def save_cohort(scoring: DataFrame, contract: Contract, into: Path) -> DataFrame:
    """Keep every stay that a model can score, and as the cohort those that have a label."""
    labelled = save(scoring, into / "detail" / "scoring").where(
        F.col(contract.label.name).isNotNull()
    )
    return save(labelled.drop(CODED), into / "cohort")
