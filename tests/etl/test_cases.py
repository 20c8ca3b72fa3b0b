"""Small cases for every source, through the whole job, on both engines.

Each file in cases/ is one extract and one run:

    settings:    added to a minimal site.yaml
    site_files:  text files beside it, by name
    shared:      rows that the cases rely on, by file; a name without an ending is a CSV file
    cases:       by title:
      rows:         the case's own rows, by file
      written:      for persons, visits or events: all that those rows gave, in any order.
                    Only the named columns are compared, and times as text. An event also has
                    `visit_start` and `birth_date`, to show which visit and person it went to.
                    A visit has `has_provider`, since the pseudonym differs from run to run.
      not_written:  the reasons of the case's other rows
"""

from collections import defaultdict
from datetime import date
from functools import cache
from pathlib import Path

import pytest
import yaml

from etl.landing.tables import ROWS_PER_FILE
from tests.hospital import ENGINES, Hospital, omopfed, spark_submit

FILES = {
    path.stem: yaml.load(path.read_bytes(), yaml.CSafeLoader)
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
}
CASES = [(name, title) for name, file in FILES.items() for title in file["cases"]]


@pytest.fixture(scope="module")
def outcome_of(tmp_path_factory):
    """Runs every file once on each engine, as the sites of one study, even if some fail."""

    @cache
    def on(engine):
        root = tmp_path_factory.mktemp(engine)
        sites = {name: Hospital(root, name) for name in FILES}
        titles = {name: write_site(sites[name], file) for name, file in FILES.items()}
        ran = spark_submit(root, "--all") if engine == "spark" else omopfed(root, "run", "--all")
        return {
            name: read_outcome(site, titles[name])
            if site.out.exists()
            else (ran.out + ran.err)[-3000:]
            for name, site in sites.items()
        }

    return lambda name, engine: on(engine)[name]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("name", "title"), CASES, ids=[f"{n}: {t}" for n, t in CASES])
def test_case(name, title, engine, outcome_of):
    case, outcome = FILES[name]["cases"][title], outcome_of(name, engine)
    assert not isinstance(outcome, str), outcome
    assert "written" in case or "not_written" in case
    for table, expected in case.get("written", {}).items():
        assert_same_rows(outcome[title][table], expected)
    assert sorted(outcome[title]["not_written"]) == sorted(case.get("not_written", []))


def write_site(hospital, file):
    hospital.configure(**file.get("settings", {}))
    for name, text in file.get("site_files", {}).items():
        (hospital.folder / name).parent.mkdir(exist_ok=True)
        (hospital.folder / name).write_text(text, encoding="utf-8")
    return write_extract(hospital, file)


def read_outcome(hospital, titles):
    outcome = defaultdict(lambda: defaultdict(list))
    for row in hospital.table("quarantine"):
        outcome[titles.get((row["file"], row["row"]))]["not_written"].append(row["reason"])
    names = {row["file_number"]: row["file"] for row in hospital.table("detail/files")}
    starts = {row["visit_id"]: row["start"] for row in hospital.table("detail/visits")}
    births = {row["person_id"]: row["birth_date"] for row in hospital.table("detail/persons")}
    for table in ("persons", "visits", "events"):
        for row in hospital.table(f"detail/{table}"):
            number, line = divmod(row["_origin"] % (1 << 56), ROWS_PER_FILE)
            links = {
                "visit_start": starts.get(row.get("visit_id")),
                "birth_date": births[row["person_id"]],
                "has_provider": row.get("provider_id") is not None,
            }
            outcome[titles.get((names[number], line))][table].append(links | row)
    return outcome


def write_extract(hospital, file):
    """Write every case's rows, and return the title that each (file, row) belongs to."""
    parts = {None: file.get("shared", {})} | {t: c["rows"] for t, c in file["cases"].items()}
    by_file = defaultdict(list)
    for title, tables in parts.items():
        for name, rows in tables.items():
            by_file[name] += [(title, row) for row in rows]
    titles = {}
    for name, rows in by_file.items():
        path = hospital.write(name, [row for _, row in rows])
        first = 1 if path.suffix == ".ndjson" else 2
        titles |= {(path.name, line): title for line, (title, _) in enumerate(rows, first)}
    return titles


def assert_same_rows(found, expected):
    named = {name for row in expected for name in row}
    shown = [{name: row[name] for name in named or row} for row in found]
    assert len(found) == len(expected), shown
    for wanted in sorted(expected, key=len, reverse=True):
        match = next(
            (row for row in found if all(same(row[n], v) for n, v in wanted.items())), None
        )
        assert match is not None, f"{wanted} is not among {shown}"
        found = [row for row in found if row is not match]


def same(found, wanted):
    if found is None or wanted is None:
        return found is wanted
    if isinstance(found, float):
        return found == pytest.approx(float(wanted), rel=1e-6)
    if isinstance(found, date):
        return str(found).removesuffix(":00") in (str(wanted).removesuffix(":00"), str(wanted))
    return str(found) == (
        {True: "yes", False: "no"}[wanted] if isinstance(wanted, bool) else str(wanted)
    )
