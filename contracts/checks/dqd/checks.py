"""Folding the thousands of counts into one check of each type, which its worst count decides."""

from collections.abc import Iterator
from pathlib import Path

from contracts.cdm import cdm_tables, primary_key
from contracts.checks.check import A_FAULT_OF_OURS, Check, Trace
from contracts.checks.dqd.concepts import ConceptJudge
from contracts.checks.dqd.counts import Count
from contracts.checks.dqd.survey import Surveyed
from contracts.documents import read_yaml

# The share of persons who may have no row in a table. In any other, all may.
_MAY_LACK = {"observation_period": 0.0} | dict.fromkeys(
    (
        *("visit_occurrence", "condition_occurrence", "procedure_occurrence", "drug_exposure"),
        *("measurement", "observation", "condition_era", "drug_era"),
    ),
    0.95,
)
_NEED_NO_ROWS = ("cdmTable", "cdmField", "cdmDatatype")


def standard_counts(surveyed: Surveyed, judge: ConceptJudge) -> list[Count]:
    counts = [*_of_shape(surveyed), *_of_keys(surveyed)]
    for table, survey in surveyed.surveys.items():
        for rule in survey.rules:
            among = survey.where(rule.among)
            rows = survey.rows(among & survey.where(rule.fault)), survey.rows(among)
            where = f"({rule.among}) AND ({rule.fault})"
            counts.append(Count(rule.type, table, rule.field, *rows, rule.most, where))
        counts += judge.counts(table, survey)
    return counts


def standard_checks(counts: list[Count], surveyed: Surveyed) -> list[Check]:
    unread = [
        name
        for name, table in surveyed.stored.items()
        if not table.readable or (table.rows and name not in surveyed.surveys)
    ]
    return [
        _check(
            name,
            about,
            [count for count in counts if count.type == name and count.among],
            [] if name in _NEED_NO_ROWS else unread,
        )
        for name, about in read_yaml(Path(__file__).with_name("types.yaml")).items()
    ]


def _check(name: str, about: dict[str, str], counts: list[Count], unread: list[str]) -> Check:
    failing = sorted((c for c in counts if c.share > c.most), key=lambda c: c.most - c.share)
    # A limit of 100% cannot be passed, so such a count says nothing of how near one came.
    worst = max(counts, key=lambda count: (count.most < 1, count.share - count.most), default=None)
    partial = bool(unread) and not failing
    return Check(
        name=f"dqd.{name}",
        title=about["title"],
        observed=worst.share if worst and not partial else None,
        form="share",
        most=worst.most if worst else 0,
        patients=None if worst and worst.violated else 0,
        advice=about.get("advice", A_FAULT_OF_OURS),
        details=[
            *(f"{c.place}: {c.violated:,} of {c.among:,}, over {c.most:.0%}" for c in failing),
            *(f"{table} could not be read" for table in unread),
        ],
        traces=[Trace(f"omop/{c.table}", c.where) for c in failing if c.where],
        applies=bool(counts or unread),
    )


def _of_shape(surveyed: Surveyed) -> Iterator[Count]:
    for table, stored in surveyed.stored.items():
        yield Count("cdmTable", table, None, int(not stored.present), 1)
        for field in cdm_tables()[table] if stored.present else ():
            there = field.name not in stored.missing
            yield Count("cdmField", table, field.name, int(not there), 1)
            wrong = field.name in stored.mistyped
            yield Count("cdmDatatype", table, field.name, int(wrong), int(there))


def _of_keys(surveyed: Surveyed) -> Iterator[Count]:
    counted, persons = surveyed.keys, surveyed.stored["person"].rows
    for table, stored in surveyed.stored.items():
        if not stored.readable:
            continue
        if (key := primary_key(table)) and stored.rows:
            repeats = stored.rows - counted[table, "keys"]
            where = f"count(*) OVER (PARTITION BY {key}) > 1"
            yield Count("isPrimaryKey", table, key, repeats, stored.rows, 0, where)
        if table != "person" and any(field.name == "person_id" for field in cdm_tables()[table]):
            lacking = max(persons - counted.get((table, "persons"), 0), 0)
            most = _MAY_LACK.get(table, 1)
            yield Count("measurePersonCompleteness", table, None, lacking, persons, most)
    due, built = (counted.get(("condition_era", what), 0) for what in ("due", "built"))
    yield Count("measureConditionEraCompleteness", "condition_era", None, due - built, due)
