"""What a site's records say about each code that has no standard concept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.frames import ROWS, Values, fetch
from etl.omop.terms import Part
from etl.records import CODED_KINDS
from etl.transform import Transformed
from vocab.concepts import LOCAL, ON_PURPOSE, Coding
from vocab.suggest.ranking import LocalCode


@dataclass(frozen=True)
class Unmapped:
    kind: str
    source: Coding
    rows: int
    seen: LocalCode
    public: Coding | None  # A published code that it has, which the vocabulary cannot map.


def unmapped_codes(data: Transformed) -> list[Unmapped]:
    """The codes with the most rows come first. Those that a site mapped to 0 are settled."""
    by_code = defaultdict(list)
    for part in data.terms.parts:
        settled = part.code.is_mapped or any(line.target == ON_PURPOSE for line in part.code.lines)
        if part.term["kind"] in CODED_KINDS and not settled:
            by_code[part.term["kind"], part.code.source].append(part)
    values = _values(data.detail.events)
    found = [
        Unmapped(
            kind=kind,
            source=source,
            rows=sum(part.term[ROWS] for part in parts),
            seen=_seen(source, parts, values[source.code] if kind == "results" else []),
            public=parts[0].code.public,
        )
        for (kind, source), parts in by_code.items()
    ]
    return sorted(found, key=lambda each: (-each.rows, each.kind, each.source))


def _values(events: DataFrame) -> defaultdict[str, list[Values]]:
    """The numbers and texts of each unmapped result code, under each of its units."""
    results = events.where((F.col("kind") == "results") & (F.col("concept_id") == 0))
    summary = results.groupBy("source_code", "unit_text").agg(
        F.count("value").alias("numbers"),
        F.count("value_text").alias("values"),
        F.median("value").alias("median"),
    )
    by_code = defaultdict(list)
    for row in fetch(summary):
        by_code[row["source_code"]].append(row)
    return by_code


def _seen(source: Coding, parts: list[Part], values: list[Values]) -> LocalCode:
    # A local code with no name is often a mnemonic, such as GLU.
    is_mnemonic = source.vocabulary == LOCAL and any(sign.isalpha() for sign in source.code)
    name = _commonest((part.term["name"], part.term[ROWS]) for part in parts)
    unit = _commonest((each["unit_text"], each["values"]) for each in values)
    numbers, given = (sum(each[count] for each in values) for count in ("numbers", "values"))
    return LocalCode(
        name=name or (source.code if is_mnemonic else ""),
        specimen=_commonest((part.term["specimen"], part.term[ROWS]) for part in parts),
        unit=unit,
        numeric=2 * numbers > given if given else None,
        median=next((each["median"] for each in values if each["unit_text"] == unit), None),
    )


def _commonest(counted: Iterable[tuple[str | None, int]]) -> str | None:
    totals = Counter[str]()
    for text, rows in counted:
        if text:
            totals[text] += rows
    return max(sorted(totals), key=totals.__getitem__, default=None)
