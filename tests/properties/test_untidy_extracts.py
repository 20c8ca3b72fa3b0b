"""The promises about rows and ids, on extracts drawn full of copies, conflicts and bad values."""

import random
import shutil
from collections import Counter

import pytest

from etl.pseudonyms import KEY_BYTES, KEY_FILE, write_key
from tests.hospital import Hospital

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]
PATIENTS = 25


def draw(seed, prefix):
    """Few ids, days and values, so that rows often tie or collide."""
    pick = random.Random(seed).choice

    def mostly(usual, *odd):
        return pick([usual] * 6 * len(odd) + list(odd))

    def time(day):
        return mostly(f"2023-03-{day:02} {pick(['08', '08', '20'])}:00", "", "soon", "2023-02-30")

    def patient(number):
        return {
            "patient_id": f"{prefix}{number}",
            "birth_date": mostly(pick(["1950-01-02", "1970"]), ""),
            "sex": pick("FM"),
            "death_date": mostly("", "2023-03-09", "2023-03-20"),
        }

    def visit(number):
        day = pick([1, 1, 5, 9, 20])
        return {
            "visit_id": mostly(f"{prefix}v{number}", "", f"{prefix}v0"),
            "patient_id": mostly(f"{prefix}{number % PATIENTS}", "nobody"),
            "class": mostly(pick(["inpatient", "inpatient", "emergency", "observation"]), "odd"),
            "start": time(day),
            "end": time(day + pick([0, 4, 4, 8])),
            "disposition": pick(["home", "facility", "acute_transfer", "ama", ""]),
        }

    def event(when, codes, **choices):
        number, (system, code) = pick(range(3 * PATIENTS)), pick([*codes, ("local", "X")])
        return {
            "patient_id": mostly(f"{prefix}{number % PATIENTS}", "", f"{prefix}1", "nobody"),
            "visit_id": mostly(f"{prefix}v{number}", "", "none"),
            "system": system,
            "code": mostly(code, ""),
            when: time(pick([1, 5, 9])),
            "status": mostly("final", "cancelled", "odd"),
        } | {name: pick(values) for name, values in choices.items()}

    results = {"value": ["99", "140", "<70", "pos", "120/80", ""], "unit": ["mg/dL", "mmHg", ""]}
    tests = [("LOINC", "2345-7"), ("LOINC", "85354-9")]
    tables = {
        "patients": [patient(n) for n in (*range(PATIENTS), 2, 3)],
        "visits": [visit(n) for n in range(3 * PATIENTS)],
        "diagnoses": [event("date", [("ICD10CM", "I10"), ("ICD10CM", "E11.9")]) for _ in range(90)],
        "results": [event("time", tests, **results) for _ in range(300)],
        "medications": [event("start", [("RxNorm", "313782")], dose="12") for _ in range(90)],
    }
    return {name: rows + [pick(rows) for _ in range(5)] for name, rows in tables.items()}


def run(site, tables):
    for name, rows in tables.items():
        site.write(name, rows)
    return site.published()


@pytest.fixture(scope="module", params=SEEDS)
def first(request, tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("untidy")).configure()
    write_key(site.folder / KEY_FILE, bytes(KEY_BYTES))
    tables = draw(request.param, "p")
    return run(site, tables), tables


@pytest.fixture
def copy(first, tmp_path):
    return Hospital(shutil.copytree(first[0].root, tmp_path / "study"))


def test_every_row_has_one_fate(first):
    site, tables = first
    set_aside = Counter((row["file"], row["row"]) for row in site.table("quarantine"))
    assert set(set_aside.values()) == {1}
    for name, rows in tables.items():
        fates = site.account(name)
        assert sum(fates.values()) == len(rows)
        numbers = {number for file, number in set_aside if file == f"{name}.csv"}
        assert numbers <= set(range(2, len(rows) + 2))
        assert 0 < fates["written"] == len(rows) - len(numbers) < len(rows)
    assert site.account("patients")["written"] == len(site.table("omop/person"))
    assert site.account("diagnoses")["written"] == len(site.table("omop/condition_occurrence"))
    assert site.account("medications")["written"] == len(site.table("omop/drug_exposure"))


def test_the_order_of_rows_settles_no_tie(first, copy):
    site, tables = first
    run(copy, {name: rows[::-1] for name, rows in tables.items()})
    assert copy.rows() == site.rows()
    assert all(copy.account(name) == site.account(name) for name in tables)
    assert site.table("cohort")


def test_other_patients_change_no_id_and_no_row(first, copy):
    site, tables = first
    others = draw(99, "a")
    # More results without a unit could be enough to infer it, which rightly changes the first.
    others["results"] = [row for row in others["results"] if row["unit"]]
    before = site.rows()
    after = run(copy, {name: others[name] + rows for name, rows in tables.items()}).rows()
    assert [table for table in before if not before[table] <= after[table]] == []
    assert before["omop/person"] < after["omop/person"]
