"""Which results may become a feature."""

from collections.abc import Iterable

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.frames import matched, small
from etl.site import Site


def judged_results(events: DataFrame, analytes: Iterable[str], site: Site) -> DataFrame:
    """These analytes' numeric results, with the flags `has_unit` and `possible`.

    The values that suggested a unit cannot also vouch for it, so an inferred unit does not count.
    """
    rows = (
        {"analyte": a.key, "canonical": a.unit, "least": a.possible[0], "most": a.possible[1]}
        for a in (site.analytes[key] for key in analytes)
    )
    types = {"analyte": "string", "canonical": "string", "least": "double", "most": "double"}
    limits = F.broadcast(small(events.sparkSession, rows, types))
    results = matched(events.where(F.col("value").isNotNull()), limits, "analyte")
    has_unit = F.col("unit").eqNullSafe(F.col("canonical")) & (F.col("unit_origin") != "inferred")
    return results.select(
        *("person_id", "visit_id", "analyte", "time", "value"),
        has_unit.alias("has_unit"),
        F.col("value").between(F.col("least"), F.col("most")).alias("possible"),
    )


def usable_results(events: DataFrame, analytes: Iterable[str], site: Site) -> DataFrame:
    return judged_results(events, analytes, site).where(F.col("has_unit") & F.col("possible"))
