"""How sound the records behind each feature are."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts.checks.timeline import KIND_OF
from contracts.features import LastResult
from contracts.findings import AnalyteTally, Tally
from etl.cohort.code_lists import Matches
from etl.cohort.results import judged_results
from etl.frames import fetch
from etl.site import Site


def analyte_tallies(events: DataFrame, site: Site) -> dict[str, AnalyteTally]:
    keys = {f.analyte for f in site.contract.features.values() if isinstance(f, LastResult)}
    has_unit = F.col("has_unit")
    flags = {
        "results": F.lit(True),
        "without_unit": ~has_unit,
        "impossible": has_unit & ~F.col("possible"),
    }
    found = _tallies(judged_results(events, keys, site), "analyte", flags)
    return {
        key: AnalyteTally(**found.get(key, dict.fromkeys(flags, Tally()))) for key in sorted(keys)
    }


def coded_tallies(
    events: DataFrame, matches: Matches, site: Site
) -> dict[str, tuple[Tally, Tally]]:
    """For each feature: the records behind it, and those whose code is not understood."""
    features = {n: f for n, f in site.contract.features.items() if n in matches.present}
    first_part = F.col("part") == 0  # A record with several concepts counts once.
    behind = {
        name: (F.col("kind") == KIND_OF[type(feature)])
        & (F.col("type").isin(*types) if (types := getattr(feature, "types", ())) else F.lit(True))
        for name, feature in features.items()
    }
    if not behind:
        return {}
    totals = _tallies(
        events.where(first_part & F.col("kind").isin(*KIND_OF.values())), "part", behind
    )[0]
    unclear = _tallies(
        matches.events.where(first_part), "feature", {"unclear": ~F.col("understood")}
    )
    return {n: (totals[n], unclear[n]["unclear"] if n in unclear else Tally()) for n in features}


def _tallies(rows: DataFrame, by: str, flags: dict[str, Column]) -> dict[object, dict[str, Tally]]:
    """For each group, count the rows that have each flag, and their patients."""
    names = {name: f"_{number}" for number, name in enumerate(flags)}
    each = rows.groupBy(by, "person_id").agg(
        *(F.count_if(flags[n]).alias(c) for n, c in names.items())
    )
    totals = each.groupBy(by).agg(
        *(F.sum(c).alias(c) for c in names.values()),
        *(F.count_if(F.col(c) > 0).alias(f"{c}_patients") for c in names.values()),
    )
    return {
        row[by]: {name: Tally(row[c], row[f"{c}_patients"]) for name, c in names.items()}
        for row in fetch(totals)
    }
