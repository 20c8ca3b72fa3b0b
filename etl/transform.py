"""From an extract to written records, with an account of every row."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from etl.account import fate_of
from etl.engine import Engine
from etl.events import settle_events
from etl.frames import rows_in, save, stacked
from etl.landing.tables import ORIGIN
from etl.merged_rows import keep_merged
from etl.merges import Merges, read_merges
from etl.omop.detail import Detail, written_persons, written_visits
from etl.omop.mapping import map_events
from etl.omop.terms import Terms
from etl.origins import table_number
from etl.people import patient_index, settle_patients
from etl.pseudonyms import Pseudonyms
from etl.reading import Records, read_records
from etl.site import Site
from etl.visits import settle_visits, visit_index

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Transformed:
    records: Records
    detail: Detail
    terms: Terms
    patients: DataFrame  # Every patient row, with the source's ids.
    fates: DataFrame  # What became of each record.


@dataclass(frozen=True)
class Linked:
    """An extract's records, and whose they are. No code has been looked at."""

    records: Records
    merges: Merges
    patients: DataFrame
    people: DataFrame  # The patient index.
    visit_rows: DataFrame


def link(engine: Engine, site: Site, scratch: Path, progress: Progress) -> Linked:
    progress("reading the extract")
    records = read_records(engine, site, scratch)
    kinds = records.by_kind

    progress("linking patients, visits and events")
    pseudonyms = Pseudonyms.load(engine.spark, site, scratch)
    merges = read_merges(engine, kinds["merges"], site, scratch)
    patients = settle_patients(kinds["patients"], merges, pseudonyms, site, scratch)
    people = save(patient_index(patients, site), scratch / "people")
    visit_rows = settle_visits(kinds["visits"], people, merges, pseudonyms, site, scratch)
    return Linked(records, merges, patients, people, visit_rows)


def transform(
    engine: Engine, linked: Linked, site: Site, scratch: Path, into: Path, progress: Progress
) -> Transformed:
    """Write the detail tables to `into`. `scratch` gets the source's own ids, and is not kept."""
    records, patients, visit_rows = linked.records, linked.patients, linked.visit_rows
    visits = save(written_visits(visit_rows), into / "visits")
    persons = save(written_persons(patients, visits), into / "persons")
    index, index_rows = visit_index(visit_rows), rows_in(scratch / "visits")
    buckets = 1 + index_rows // (engine.rows_looked_up or sys.maxsize)
    index = F.broadcast(index) if index_rows < engine.rows_broadcast else index
    events = settle_events(records.by_kind, linked.people, index, buckets, site, scratch)

    progress("mapping codes and units")
    mapped, terms = map_events(events.kept, persons, site, scratch)
    written = save(mapped, into / "events")
    detail = Detail(persons, visits, written, into, terms.concepts_by_table())
    keep_merged(scratch, site, into / "merged")
    from_a_row = F.col(ORIGIN).isNotNull()  # A merged id may have none.
    fates = (
        fate_of("merges", _merges_to_account_for(linked.merges.rows, site), None),
        fate_of("patients", patients.where(from_a_row), "person_id"),
        fate_of("visits", visit_rows.where(from_a_row), "patient"),
        fate_of(F.col("kind"), detail.events, "person_id"),
        events.rejected,
    )
    return Transformed(records, detail, terms, patients, stacked(fates))


def _merges_to_account_for(rows: DataFrame, site: Site) -> DataFrame:
    """A patient's or visit's own row may state its merge, and is not `written` for doing so."""
    tables = enumerate(site.source.description.tables.values())
    of_others = [n for n, table in tables if table.drives and "merges" not in table.drives]
    return rows.where(F.col("reason").isNotNull() | ~table_number(F.col(ORIGIN)).isin(of_others))
