"""Whether an event, paired with a stay, was known at the moment of prediction."""

from pyspark.sql import Column
from pyspark.sql import functions as F

from contracts.features import Coded, Condition, IngredientCount, Procedure
from etl.cohort.rules import Rules, day


def in_stay(rules: Rules) -> Column:
    """What is linked to a stay may precede it: the emergency department's results, say."""
    time = F.col("time")
    known = time <= F.col("moment") if rules.at_discharge else _surely_before_the_moment()
    return known & (F.col("linked") | (time >= F.col("admitted")))


def counts(feature: Coded | IngredientCount, rules: Rules) -> Column:
    """Diagnoses and procedures are often dated but not timed, so they are compared by day."""
    linked, by_discharge = F.col("linked"), day("time") <= day("discharged")
    if isinstance(feature, Procedure):
        known = by_discharge if rules.at_discharge else _surely_before_the_moment()
        return known & (linked | (day("time") >= day("admitted")))
    if not isinstance(feature, Condition):
        return in_stay(rules)
    recent = day("time") >= F.date_sub(day("admitted"), feature.days_before)
    if not rules.at_discharge:
        # Coders give a stay's diagnoses the date of admission, long after it.
        return recent & ~linked & (day("time") < day("admitted"))
    return (by_discharge & (linked | recent)) | (linked & F.lit(feature.coded_after_discharge))


def _surely_before_the_moment() -> Column:
    """Midnight may stand for any time of that day, and a visit's start for any time in it."""
    time = F.col("time")
    untimed = time == day("time").cast("timestamp_ntz")
    before = F.when(untimed, day("time") < day("moment")).otherwise(time <= F.col("moment"))
    return before & ~time.eqNullSafe(F.col("visit_start"))
