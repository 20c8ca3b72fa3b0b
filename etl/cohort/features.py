"""The contract's features for each index stay, from what had happened by discharge."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from contracts import features as kinds
from contracts.contract import STAY_COLUMNS
from etl.cohort.code_lists import Matches
from etl.cohort.results import usable_results
from etl.cohort.stays import Stays, day
from etl.frames import null
from etl.site import Site


def cohort_table(stays: Stays, events: DataFrame, matches: Matches, site: Site) -> DataFrame:
    """A feature that the site lists as unavailable is missing, whatever its extract holds."""
    features = site.contract.features
    wanted = {
        name: each for name, each in features.items() if name not in site.settings.unavailable
    }
    table = stays.index
    for part in (
        _results(stays, events, wanted, site),
        _counts(stays, matches, wanted),
        _priors(stays, wanted),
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

    label = F.col("readmitted").cast("bigint").alias(site.contract.label.name)
    return table.select(*STAY_COLUMNS, *(column(*each) for each in features.items()), label)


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
    """Pair each event with its person's index stays. It is `linked` to the one with its visit."""
    visits = stays.visits.select("visit_id", F.col("stay_id").alias("own_stay"))
    index = stays.index.select(*STAY_COLUMNS)
    paired = events.join(visits, "visit_id", "left").join(index, "person_id", "inner")
    return paired.withColumn("linked", F.col("own_stay").eqNullSafe(F.col("stay_id")))


def _in_stay() -> Column:
    """What is linked to a stay may precede it: the emergency department's results, say."""
    time = F.col("time")
    return (time <= F.col("discharged")) & (F.col("linked") | (time >= F.col("admitted")))


def _results(
    stays: Stays, events: DataFrame, features: dict[str, kinds.Feature], site: Site
) -> DataFrame | None:
    analytes = {n: f.analyte for n, f in features.items() if isinstance(f, kinds.LastResult)}
    if not analytes:
        return None
    results = _beside_stays(usable_results(events, set(analytes.values()), site), stays)
    latest_first = Window.partitionBy("stay_id", "analyte").orderBy(F.desc("time"), F.desc("value"))
    ranked = results.where(_in_stay()).withColumn("place", F.row_number().over(latest_first))
    values = (
        F.max(F.when(F.col("analyte") == analyte, F.col("value"))).alias(_own(name))
        for name, analyte in analytes.items()
    )
    return ranked.where(F.col("place") == 1).groupBy("stay_id").agg(*values)


def _counts(stays: Stays, matches: Matches, features: dict[str, kinds.Feature]) -> DataFrame | None:
    counted = {
        n: f for n, f in features.items() if isinstance(f, kinds.Coded | kinds.IngredientCount)
    }
    if not counted:
        return None
    events = _beside_stays(matches.events.where(F.col("member").isNotNull()), stays)
    in_time = F.coalesce(*(F.when(F.col("feature") == n, _in_time(f)) for n, f in counted.items()))
    members = events.where(in_time).groupBy("stay_id", "feature")
    each = members.agg(F.count_distinct("member").alias("members"))
    counts = (
        F.max(F.when(F.col("feature") == n, F.col("members"))).alias(_own(n)) for n in counted
    )
    return each.groupBy("stay_id").agg(*counts)


def _in_time(feature: kinds.Coded | kinds.IngredientCount) -> Column:
    """Diagnoses and procedures are often dated but not timed, so they are compared by day."""
    linked, by_discharge = F.col("linked"), day("time") <= day("discharged")
    if isinstance(feature, kinds.Condition):
        recent = day("time") >= F.date_sub(day("admitted"), feature.days_before)
        return (by_discharge & (linked | recent)) | (linked & F.lit(feature.coded_after_discharge))
    if isinstance(feature, kinds.Procedure):
        return by_discharge & (linked | (day("time") >= day("admitted")))
    return _in_stay()


def _priors(stays: Stays, features: dict[str, kinds.Feature]) -> DataFrame | None:
    days = {n: f.within_days for n, f in features.items() if isinstance(f, kinds.PriorStays)}
    if not days:
        return None
    earlier = stays.all.select("person_id", day("discharged").alias("ended"))
    pairs = stays.index.select("stay_id", "person_id", "admitted").join(
        earlier, "person_id", "inner"
    )
    ago = F.datediff(day("admitted"), "ended")
    counts = (F.count_if(ago.between(1, limit)).alias(_own(name)) for name, limit in days.items())
    return pairs.groupBy("stay_id").agg(*counts)
