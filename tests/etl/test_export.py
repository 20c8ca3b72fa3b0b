"""`omopfed export` to a real PostgreSQL, to DuckDB and to CSV."""

import csv
import shutil
import subprocess

import duckdb
import pyarrow.parquet as pq
import pytest

from contracts.cdm import all_tables, cdm_tables
from contracts.contents import CONTENTS, record_contents
from tests.etl.postgres import ELSEWHERE, PASSWORD, assert_every_key_is_enforced, server
from tests.etl.small_site import ACETAMINOPHEN, AWKWARD, small_site
from tests.hospital import BIN, Hospital, omopfed
from vocab.starter import write_as_download

NOTES = sorted([*(text.replace("\r", "") for text in AWKWARD), "a\ufffdb"])


@pytest.fixture(scope="module")
def postgres():
    with server() as running:
        yield running


@pytest.fixture
def database(postgres):
    return postgres.another()


@pytest.fixture(scope="module")
def _site(tmp_path_factory):
    return small_site(tmp_path_factory.mktemp("export")).published()


@pytest.fixture
def site(_site, tmp_path):
    return Hospital(shutil.copytree(_site.root, tmp_path / "study"))


def export(site, to, *more):
    return omopfed(site.root, "export", "--site", site.code, "--to", to, *more)


def exported(site, to, *more):
    ran = export(site, to, *more)
    assert ran.status == 0, ran.err
    return ran.out


def refused(site, to, *more):
    ran = export(site, to, *more)
    assert ran.status == 1
    assert "ZQ" not in ran.out + ran.err
    assert "The details are in" not in ran.err
    return ran.err


def assert_same_rows(ask, site):
    for table in cdm_tables():
        ours = [row.values() for row in site.table(f"omop/{table}")]
        assert comparable(ask(f"SELECT * FROM {table}")) == comparable(ours), table


def comparable(rows):
    return sorted(repr(tuple(row)).replace("\\x00", "\ufffd") for row in rows)


def orphan_a_result(site):
    folder = site.out / "omop" / "measurement"
    table = pq.read_table(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    pq.write_table(table.set_column(1, "person_id", table[0]), folder / "rows.parquet")
    (site.out / CONTENTS).unlink()
    record_contents(site.out, [], b"")


def test_postgresql_gets_every_row_and_key(site, database):
    # As a process of its own, which could not reach the server from a private network.
    command = [BIN / "omopfed", "export", "--site", "B", "--to", database.url]
    done = subprocess.run(command, cwd=site.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert PASSWORD not in done.stdout
    assert "This run failed the contract" in done.stdout
    assert_same_rows(database.ask, site)
    assert_every_key_is_enforced(database)
    assert sorted(text for (text,) in database.ask("SELECT note_text FROM note")) == NOTES
    assert database.ask("SELECT 1 FROM pg_indexes WHERE indexname = 'idx_measurement_person_id'")
    assert database.ask(
        "SELECT count(*) FROM drug_exposure JOIN concept_ancestor "
        f"ON descendant_concept_id = drug_concept_id WHERE ancestor_concept_id = {ACETAMINOPHEN}"
    ) == [(4,)]


def test_postgresql_keeps_the_earlier_export_unless_all_of_the_new_one_fits(site, database):
    exported(site, database.url)
    exported(site, database.url)
    before = database.ask("SELECT * FROM measurement")
    assert len(before) == 3

    database.ask("CREATE VIEW mine AS SELECT * FROM person")
    assert "depends on the earlier export" in refused(site, database.url)
    database.ask("DROP VIEW mine; INSERT INTO cohort VALUES (1, 1, '2020-01-01', '2020-01-01')")
    assert "changed since omopfed wrote it: cohort." in refused(site, database.url)
    database.ask("DELETE FROM cohort")
    orphan_a_result(site)
    assert "measurement_person_id_fkey" in refused(site, database.url)
    assert database.ask("SELECT * FROM measurement") == before


def test_a_table_of_somebody_elses_is_left_alone(site, database):
    database.ask("CREATE TABLE person AS SELECT 7 AS theirs")
    assert "did not write for site B: person." in refused(site, database.url)
    schema = "b\"; DROP TABLE person; -- 100%s '"
    exported(site, database.url, "--schema", schema)
    assert database.ask("SELECT * FROM public.person") == [(7,)]
    found = database.ask("SELECT schemaname FROM pg_tables WHERE tablename = 'drug_era'")
    assert found == [(schema,)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ((PASSWORD, "ZQwrong"), "wants a password"),
        ((PASSWORD, "ZQ%zz"), "is not a URL"),
        ((PASSWORD, "ZQ@ZQ"), "is not a URL"),
        ((PASSWORD, "ZQ/ZQ"), "is not a URL"),
        (("/postgres$", "/absent"), "no such database"),
        (("postgresql:", "postgress:"), "--to takes"),
        (("127.0.0.1", ELSEWHERE), "offers no TLS"),
    ],
)
def test_no_refusal_repeats_the_password(site, postgres, change, message):
    assert message in refused(site, f"{postgres.url}$".replace(*change).removesuffix("$"))


def test_a_slip_is_not_taken_for_a_folder(site):
    before = sorted(site.root.iterdir())
    for to in ("fihr", "host=db password=ZQ/x"):
        assert "--to takes" in refused(site, to)
    assert "next run replaces" in refused(site, "out/B/csv")
    assert sorted(site.root.iterdir()) == before


def test_a_patient_who_opted_out_after_the_run_is_not_exported(site):
    (site.folder / "opt-outs.csv").write_text("patient_id\nZQB\n")
    site.configure(leave_out=["opt-outs.csv"])
    assert "opt-outs.csv has changed since the last run" in refused(site, "csv")
    assert not (site.root / "out" / "B.csv").exists()
    exported(site.published(), "csv")


def test_duckdb(site):
    path = site.root / "omop.duckdb"
    exported(site, path)
    exported(site, path)
    assert path.stat().st_mode & 0o077 == 0
    with duckdb.connect(path) as database:
        assert_same_rows(lambda sql: database.execute(sql).fetchall(), site)
        for change in ("person_id = 1", "measurement_id = 1", "unit_concept_id = -1"):
            with pytest.raises(duckdb.ConstraintException):
                database.execute(f"UPDATE measurement SET {change}")
    before = path.read_bytes()
    orphan_a_result(site)
    assert "measurement breaks a key" in refused(site, path)
    assert path.read_bytes() == before
    with duckdb.connect(path) as database:
        database.execute("CREATE VIEW mine AS SELECT 1")
    assert "did not write for site B: mine." in refused(site, path)
    path.write_text("A thesis")
    assert "not a DuckDB file" in refused(site, path)


def test_csv_holds_no_formula_and_loads_back_unchanged(site, database):
    exported(site, "csv")
    folder = site.out.with_suffix(".csv")
    assert {path.stem for path in folder.glob("*.csv")} == set(all_tables())
    with (folder / "note.csv").open(encoding="utf-8", newline="") as file:
        texts = [row["note_text"] for row in csv.DictReader(file)]
    assert sorted(text[:2] for text in texts) == ["''", "'-", "'=", "a\ufffd", "li", "lo"]
    command = [database.programs / "psql", "-X", database.url, "-f", "load.sql"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    assert_same_rows(database.ask, site)
    assert_every_key_is_enforced(database)


def test_csv_replaces_only_this_sites_own_files(site):
    folder = site.root / "shared"
    exported(site, "./shared")
    exported(site, "./shared")
    shutil.copytree(site.folder, site.folder.with_name("C"))
    shutil.copytree(site.out, site.out.with_name("C"))
    assert "did not write for site C" in refused(Hospital(site.root, "C"), folder)
    (folder / "person.csv").write_text("edited")
    assert "changed since omopfed wrote it: person.csv." in refused(site, folder)
    assert "did not write for site B" in refused(site, site.extract)
    assert (folder / "person.csv").read_text() == "edited"


def test_a_download_is_exported_whole_but_for_rows_that_would_break_its_keys(site, database):
    download = site.root / "athena"
    download.mkdir()
    write_as_download(download)
    with (download / "CONCEPT.csv").open("a", encoding="utf-8") as file:
        file.write('7777\tNone\tNA\tMetadata\tUndefined\t\tA 5" "cut\t19700101\t20991231\t\n')
    with (download / "CONCEPT_ANCESTOR.csv").open("a") as file:
        file.write("7777\t7777\t0\t0\n7777\t123456789\t1\t1\n")
    site.configure(vocabulary=download)
    assert "Left out 1 rows of concept_ancestor" in exported(site, database.url)
    found = database.ask("SELECT concept_code, concept_name FROM concept WHERE concept_id = 7777")
    assert found == [("NA", 'A 5" "cut')]

    visits = download / "CONCEPT.csv"
    visits.write_text(visits.read_text().replace("\n262\t", "\n263\t"))
    assert "visit_occurrence.visit_concept_id refers to a concept" in refused(site, "csv")
    (download / "DOMAIN.csv").unlink()
    assert "has no DOMAIN.csv" in refused(site, "csv")
    versions = download / "VOCABULARY.csv"
    versions.write_text(versions.read_text().replace("starter ", "later "))
    assert "but now has `later" in refused(site, "csv")
    assert not site.out.with_suffix(".csv").exists()
