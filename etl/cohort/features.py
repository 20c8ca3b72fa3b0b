"""The contract's features for each stay, from what had happened by the moment of prediction."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from contracts import features as kinds
from contracts.contract import CODED, STAY_COLUMNS
from etl.cohort import timing
from etl.cohort.code_lists import Matches
from etl.cohort.results import usable_results
from etl.cohort.rules import day
from etl.cohort.stays import Stays
from etl.frames import looked_up, matched, null
from etl.in_order import InOrder
from etl.site import Site


def scoring_table(stays: Stays, events: DataFrame, matches: Matches, site: Site) -> DataFrame:
    """A feature that the site lists as unavailable is missing, whatever its extract holds."""
    features = site.contract.features
    wanted = {
        name: each for name, each in features.items() if name not in site.settings.unavailable
    }
    table = stays.scored
    for part in (
        _results(stays, events, wanted, site),
        _counts(stays, matches, wanted),
        _priors(stays, wanted),
        _coded(stays, events, wanted),
    ):
        table = table.join(part, "stay_id", "left") if part else table
    has_dispositions = not stays.all.where(F.col("disposition").isNotNull()).isEmpty()

    def column(name: str, feature: kinds.Feature) -> Column:
        absent = {"disposition": not has_dispositions}.get(feature.kind, False)
        absent |= (
            isinstance(feature, kinds.Coded | kinds.IngredientCount) and name not in matches.present
        )
        value = null() if absent or name not in wanted else _value(name, feature)
        return value.cast(_type(feature)).alias(name)

    label = F.when(F.col("excluded").isNull(), F.col("positive").cast("bigint"))
    return table.select(
        *STAY_COLUMNS,
        *(column(*each) for each in features.items()),
        label.alias(site.contract.label.name),
        F.coalesce(_own(CODED), F.lit(False)).alias(CODED),
    )


def _type(feature: kinds.Feature) -> str:
    if isinstance(feature, kinds.Category):
        return "string"
    return "double" if isinstance(feature, kinds.LastResult) else "bigint"


def _own(name: str) -> str:
    """A contract may call a feature `age` or `death`, so its working column needs another name."""
    return f"_{name}"


def _value(name: str, feature: kinds.Feature) -> Column:
    match feature:
        case kinds.Age():
            return F.least("age", F.lit(feature.cap))
        case kinds.LengthOfStay():
            return F.datediff(day("discharged"), day("admitted"))
        case kinds.Category():
            given = F.col(feature.kind)
            known = F.coalesce(given, F.lit("unknown")) if feature.kind == "disposition" else given
            return F.when(known.isin(*feature.levels), known)
        case kinds.LastResult():
            return F.col(_own(name))
        case _:
            return F.coalesce(_own(name), F.lit(0))


def _beside_stays(events: DataFrame, stays: Stays) -> DataFrame:
    """Pair each event with its person's scored stays. It is `linked` to the one with its visit."""
    visits = stays.visits.select(
        "visit_id", F.col("stay_id").alias("own_stay"), F.col("start").alias("visit_start")
    )
    scored = stays.scored.select(*STAY_COLUMNS, "moment")
    paired = matched(looked_up(events, visits, "visit_id"), scored, "person_id")
    return paired.withColumn("linked", F.col("own_stay").eqNullSafe(F.col("stay_id")))


def _results(
    stays: Stays, events: DataFrame, features: dict[str, kinds.Feature], site: Site
) -> DataFrame | None:
    analytes = {n: f.analyte for n, f in features.items() if isinstance(f, kinds.LastResult)}
    if not analytes:
        return None
    results = _beside_stays(usable_results(events, set(analytes.values()), site), stays)
    latest_first = InOrder("stay_id", "analyte", F.desc("time"), F.desc("value"))
    in_time = results.where(timing.in_stay(stays.rules)).select(
        "stay_id", "analyte", "time", "value"
    )
    ranked = in_time.withColumn("outdated", latest_first.previous("analyte") == F.col("analyte"))
    values = (
        F.max(F.when(F.col("analyte") == analyte, F.col("value"))).alias(_own(name))
        for name, analyte in analytes.items()
    )
    return ranked.where(~F.col("outdated").eqNullSafe(True)).groupBy("stay_id").agg(*values)


def _counts(stays: Stays, matches: Matches, features: dict[str, kinds.Feature]) -> DataFrame | None:
    counted = {
        n: f for n, f in features.items() if isinstance(f, kinds.Coded | kinds.IngredientCount)
    }
    if not counted:
        return None
    events = _beside_stays(matches.events.where(F.col("member").isNotNull()), stays)
    in_time = F.coalesce(
        *(F.when(F.col("feature") == n, timing.counts(f, stays.rules)) for n, f in counted.items())
    )
    members = events.where(in_time).groupBy("stay_id", "feature")
    each = members.agg(F.count_distinct("member").alias("members"))
    counts = (
        F.max(F.when(F.col("feature") == n, F.col("members"))).alias(_own(n)) for n in counted
    )
    return each.groupBy("stay_id").agg(*counts)


def _priors(stays: Stays, features: dict[str, kinds.Feature]) -> DataFrame | None:
    days = {n: f.within_days for n, f in features.items() if isinstance(f, kinds.PriorStays)}
    if not days:
        return None
    earlier = stays.all.select("person_id", day("discharged").alias("ended"))
    pairs = stays.scored.select("stay_id", "person_id", "admitted").join(
        earlier, "person_id", "inner"
    )
    ago = F.datediff(day("admitted"), "ended")
    counts = (F.count_if(ago.between(1, limit)).alias(_own(name)) for name, limit in days.items())
    return pairs.groupBy("stay_id").agg(*counts)


def _coded(stays: Stays, events: DataFrame, features: dict[str, kinds.Feature]) -> DataFrame:
    """The stays whose diagnoses have arrived; all stays, if no feature waits for them."""
    arrived = stays.scored
    if stays.rules.at_discharge and any(f.kind == "condition" for f in features.values()):
        diagnoses = events.where(F.col("kind") == "diagnoses")
        during = day("time").between(day("admitted"), day("discharged"))
        own = F.col("linked") | (F.col("visit_id").isNull() & during)
        arrived = _beside_stays(diagnoses, stays).where(own)
    return arrived.select("stay_id").distinct().withColumn(_own(CODED), F.lit(True))
