import random

import pytest
from pyspark.sql import functions as F

from etl.engine import embedded
from etl.frames import fetch, small
from etl.in_order import LANES, InOrder

EDGE = (1 << 62) - 1


@pytest.mark.parametrize("seed", range(3))
def test_owners_that_share_a_lane_see_only_their_own_rows(seed):
    rng = random.Random(seed)
    owners = [lane + step * LANES for lane in (0, 5) for step in (-2, -1, 0, 1, 1 << 51)]
    numbers = [None, 0, EDGE, -EDGE, *(rng.randint(-EDGE, EDGE) for _ in range(5))]
    rows = [
        {"owner": rng.choice(owners), "place": place, "number": rng.choice(numbers)}
        for place in range(60)
    ]
    in_order = InOrder("owner", "place")
    with embedded() as engine:
        frame = small(engine.spark, rows, dict.fromkeys(rows[0], "bigint"))
        asked = {
            "first": in_order.is_first,
            "last": in_order.is_last,
            "previous": in_order.previous("number"),
            "greatest": in_order.greatest_before(F.col("number")),
        }
        found = fetch(frame.withColumns(asked).orderBy("place"))

    def expected(row):
        own = [each["number"] for each in rows if each["owner"] == row["owner"]]
        before = [each["number"] for each in rows[: row["place"]] if each["owner"] == row["owner"]]
        return row | {
            "first": not before,
            "last": len(before) == len(own) - 1,
            "previous": before[-1] if before else None,
            "greatest": max((each for each in before if each is not None), default=None),
        }

    assert found == [expected(row) for row in rows]
