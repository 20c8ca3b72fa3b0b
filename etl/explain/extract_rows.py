"""Reading a few rows of the extract again, as the run read them: its listed columns and no more."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow.dataset as ds

from etl.engine import THREADS, on_threads
from etl.explain.output import Output, Place
from etl.frames import Values
from etl.landing.extract import land
from etl.landing.fhir import land_fhir
from etl.landing.tables import ORIGIN, LandedFile
from etl.reading import landing_request
from vocab.errors import InputError


@dataclass
class ExtractRows:
    # A place has several rows if it is a FHIR resource with components, and none if it is ragged.
    values: dict[Place, list[Values]] = field(default_factory=lambda: defaultdict(list))
    unread: set[int] = field(default_factory=set)  # Files that are gone or have changed.


def read_again(output: Output, places: Collection[Place], scratch: Path) -> ExtractRows:
    """Only from files that are as they were: in any other, a number may be another patient's."""
    found, into = ExtractRows(unread={place.file for place in places}), scratch / "landed"
    numbers = {}  # Files are numbered in order, so a new one in the extract shifts the others.
    for file, then in _unchanged(output, into) if places else ():
        found.unread.discard(then)
        numbers[file.number] = then
    now = {then: number for number, then in numbers.items()}
    origins = [Place(now[file], row).origin for file, row in places if file in now]
    for path in sorted(into.glob("*/*.parquet")) if origins else ():
        for row in ds.dataset(path).to_table(filter=ds.field(ORIGIN).isin(origins)).to_pylist():
            place = Place.of(row.pop(ORIGIN))
            found.values[Place(numbers[place.file], place.row)].append(row)
    return found


def _unchanged(output: Output, into: Path) -> Iterator[tuple[LandedFile, int]]:
    """Land the extract, and yield each file that the run read too, with its number there."""
    lands = land_fhir if output.is_fhir else land
    try:
        landing = lands(landing_request(output.site, into, THREADS), on_threads)
    except InputError:  # The run could read it, so it has been moved or changed.
        return
    then = {
        (file["file"], file["sha256"], table): number
        for number, file in output.files.items()
        for table in file["tables"].splitlines()
    }
    for file in landing.files:
        if (key := (file.name, file.sha256, file.table)) in then:
            yield file, then[key]
