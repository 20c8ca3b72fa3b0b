"""The three questions: a check's rows, an output row's sources, and a source row's fate."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from contracts.checks.dqd.survey import in_context, open_tables
from etl.explain.lineage import DETAIL, ID, Link, links, with_merged
from etl.explain.output import Output, Place, keys_of
from etl.frames import Values, fetch, save, stacked
from etl.landing.tables import ORIGIN

MOST_SOURCES = 50_000


@dataclass(frozen=True)
class Source:
    """A row of the extract, and how it fared."""

    place: Place
    outcome: str
    reason: str | None = None


@dataclass(frozen=True)
class Explained:
    """A row of the output."""

    table: str
    values: Values
    sources: list[Source]


@dataclass
class Answer:
    found: Counter[str] = field(default_factory=Counter)  # All the rows, by table.
    rows: list[Explained] = field(default_factory=list)  # Those of them that were followed.
    cut_short: bool = False  # Some have more sources than are listed.


def of_check(output: Output, check: Values, limit: int, scratch: Path) -> Answer:
    conditions = defaultdict(list)
    for trace in check["traces"]:
        conditions[trace["table"]].append(trace["where"])
    feature = output.site.contract.features.get(check["name"].rpartition(".")[0])
    answer = Answer()
    for table, each in conditions.items():
        rows = _where_any(output, table, each)
        answer.found[table] = rows.count()
        first = save(rows.orderBy(*keys_of(table)).limit(limit), scratch / table)
        _follow_back(output, table, first, links(output, feature), answer)
    return answer


def of_output_row(output: Output, table: str, key: int, scratch: Path) -> Answer:
    answer = Answer()
    rows = save(output.read(table).where(F.col(keys_of(table)[0]) == key), scratch / table)
    _follow_back(output, table, rows, links(output), answer)
    answer.found[table] = len(answer.rows)
    return answer


def of_source_row(output: Output, place: Place, scratch: Path) -> Answer:
    answer = Answer()
    is_it = (F.col("file") == output.files[place.file]["file"]) & (F.col("row") == place.row)
    for row in fetch(output.read("quarantine").where(is_it)):
        answer.rows.append(Explained("quarantine", row, [_rejected(output, row)]))
    for detail in (name for name in DETAIL if output.has(f"detail/{name}")):
        own = with_merged(output, detail).where(output.is_from(place))
        own = save(own, scratch / detail)
        if own.isEmpty():
            continue
        for link in links(output):
            if link.detail == detail and not link.table.startswith("detail/"):
                rows = output.read(link.table)
                answer.rows += _became(link.table, rows, link.pairs(rows, own), place)
    answer.found.update(row.table for row in answer.rows)
    return answer


def _became(table: str, rows: DataFrame, pairs: DataFrame, place: Place) -> list[Explained]:
    reasons = {pair[ID]: pair["merged"] for pair in fetch(pairs.select(ID, "merged").distinct())}
    (key,) = keys_of(table)
    found = fetch(rows.where(F.col(key).isin(list(reasons))).orderBy(key)) if reasons else []
    return [Explained(table, row, [_written(place, reasons[row[key]])]) for row in found]


def _where_any(output: Output, table: str, conditions: list[str]) -> DataFrame:
    """A condition may hold a window, which only a column can."""
    own = rows = output.read(table)
    folder, _, name = table.partition("/")
    if folder == "omop":
        rows = in_context(name, open_tables(output.spark, output.site.output / "omop"))
    elif table in ("detail/visits", "detail/events") and output.has("detail/stays"):
        rows = rows.join(output.read("detail/stays").drop("person_id"), "visit_id", "left")
    flags = {f"_at_fault_{number}": F.expr(each) for number, each in enumerate(conditions)}
    return rows.withColumns(flags).where(reduce(or_, map(F.col, flags))).select(*own.columns)


def _follow_back(
    output: Output, table: str, rows: DataFrame, ways: Iterable[Link], answer: Answer
) -> None:
    keys = keys_of(table)
    chosen = fetch(rows.orderBy(*keys))
    if table == "quarantine":
        answer.rows += [Explained(table, row, [_rejected(output, row)]) for row in chosen]
        return
    pairs = _sources(output, rows, [way for way in ways if way.table == table]) if chosen else []
    answer.cut_short |= len(pairs) > MOST_SOURCES
    sources = defaultdict(list)
    for pair in pairs[:MOST_SOURCES]:
        sources[pair[ID]].append(_written(Place.of(pair[ORIGIN]), pair["merged"]))
    answer.rows += [Explained(table, row, sources[row[keys[0]]]) for row in chosen]


def _sources(output: Output, rows: DataFrame, ways: list[Link]) -> list[Values]:
    pairs = [
        link.pairs(rows, with_merged(output, link.detail)).select(ID, ORIGIN, "merged")
        for link in ways
    ]
    if not pairs:
        return []
    # A row that gave two equal records is written, and not also a duplicate of itself.
    merged = F.when(F.count("merged") == F.count("*"), F.min("merged")).alias("merged")
    each = stacked(pairs).groupBy(ID, ORIGIN).agg(merged)
    return fetch(each.orderBy(ID, ORIGIN).limit(MOST_SOURCES + 1))


def _written(place: Place, merged: str | None) -> Source:
    return Source(place, "merged" if merged else "written", merged)


def _rejected(output: Output, row: Values) -> Source:
    return Source(
        Place(output.file_numbers[row["file"]], row["row"]), row["outcome"], row["reason"]
    )
