"""Files that are empty, cut short or changed during a run are named, and nothing is published."""

import gzip
import io
import json
import os
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from etl import job
from tests.etl.small_site import small_site
from tests.etl.test_table_source import CLEAN, table_site
from tests.faults.scenes import FEDERATE, export
from tests.hospital import Hospital, omopfed

STAYS = b"patient_id,stay_id,salt,reason,frail,fell\n" + b"MRN#1,CSN#1,140,chest_pain,0,1\n" * 9
PATIENT = {"resourceType": "Patient", "id": "p", "name": [{"family": "ZQ"}], "gender": "male"}
LINES = (json.dumps(PATIENT) + "\n").encode() * 9
BUNDLE = json.dumps({"resourceType": "Bundle", "entry": [{"resource": PATIENT}] * 9}).encode()
MAPPINGS = b"kind,code,vocabulary,concept_code\nresults,GLU,LOINC,2345-7\n"
OPT_OUTS = b"patient_id,since\nMRN#1,2024\nMRN#2,2024\n"


def as_parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), file := io.BytesIO())
    return file.getvalue()


def cut_gzip(content):
    """All of the text is there, and only the stream's end is not."""
    return gzip.compress(content)[:-4]


def refusal(site):
    ran = site.run()
    assert (ran.status, site.out.exists()) == (1, False), ran.err
    return ran.err


TABLES = {
    "empty.csv": (b"", "is empty"),
    "cut.csv": (STAYS[:-9], "ends in the middle of row 10"),
    "cut in quotes.csv": (STAYS + b'MRN#2,CSN#2,140,<7,0,"1', "ends in the middle of row 11"),
    "empty.csv.gz": (b"", "is empty"),
    "cut.csv.gz": (cut_gzip(STAYS), "is not a complete gzip file"),
    "empty.parquet": (b"", "is not a complete Parquet file"),
    "cut.parquet": (as_parquet(CLEAN)[:-4], "is not a complete Parquet file"),
}


@pytest.mark.parametrize("case", TABLES)
def test_a_table(tmp_path, case):
    (content, words), site = TABLES[case], table_site(tmp_path)
    name = f"stays_2.{case.partition('.')[2]}"
    (site.extract / name).write_bytes(content)
    assert refusal(site).startswith(f"sites/B/extract/{name} {words}")


FHIR = {
    "empty.ndjson": (b"", "is empty"),
    "empty.ndjson.gz": (b"", "is empty"),
    "cut.ndjson": (LINES[:-9], "ends in the middle of a resource"),
    "cut after a bracket.ndjson": (LINES[: LINES.rindex(b"]")], "ends in the middle"),
    "cut at once.ndjson": (LINES[:9], "ends in the middle of a resource"),
    "cut.ndjson.gz": (cut_gzip(LINES), "cannot be read to its end"),
    "empty.json": (b"", "is empty"),
    "cut before its entries.json": (BUNDLE[:28], "ends in the middle of a resource"),
    "cut.json": (BUNDLE[:-2], "holds a Bundle or document that is not valid JSON"),
    "cut.json.gz": (cut_gzip(BUNDLE), "cannot be read to its end"),
}


@pytest.mark.parametrize("case", FHIR)
def test_fhir(hospital, case):
    content, words = FHIR[case]
    hospital.configure(source="fhir").write("a.ndjson", [PATIENT])
    (hospital.extract / case).write_bytes(content)
    assert refusal(hospital).startswith(f"File 2 of sites/B/extract (sorted by path) {words}")


@pytest.mark.parametrize(
    ("name", "spoil", "words"),
    [
        ("own.csv", lambda _: b"", "is empty"),
        ("own.csv", lambda content: content[: content.rindex(b",")], "ends in the middle of row"),
        ("own.csv.gz", cut_gzip, "is not a complete gzip file"),
    ],
    ids=["empty", "cut", "gzip"],
)
@pytest.mark.parametrize("setting", ["mappings", "leave_out"])
def test_a_sites_own_list(tmp_path, setting, name, spoil, words):
    is_mapping = setting == "mappings"
    site = (small_site if is_mapping else table_site)(tmp_path).configure(**{setting: [name]})
    (site.folder / name).write_bytes(spoil(MAPPINGS if is_mapping else OPT_OUTS))
    assert refusal(site).startswith(f"sites/B/{name} {words}")


@pytest.mark.parametrize("name", ["extract/stays.csv", "extract/stays_2.csv", "out.csv"])
def test_a_file_that_changes_after_it_was_read(tmp_path, monkeypatch, name):
    def judge_later(*arguments):
        with (site.folder / name).open("a") as file:
            file.write("MRN#3,2025\n")
        return judge(*arguments)

    site, judge = table_site(tmp_path).configure(leave_out=["out.csv"]), job.judge_output
    (site.folder / "out.csv").write_bytes(OPT_OUTS)
    monkeypatch.setattr(job, "judge_output", judge_later)
    assert refusal(site).startswith(f"sites/B/{name} changed during the run")


@pytest.fixture(scope="module")
def _trained(tmp_path_factory):
    site = table_site(tmp_path_factory.mktemp("trained")).configure(leave_out=["out.csv"])
    (site.folder / "out.csv").write_bytes(OPT_OUTS)
    assert omopfed(site.published().root, *FEDERATE).status == 0
    return site.root


@pytest.fixture
def site(_trained, tmp_path):
    return Hospital(shutil.copytree(_trained, tmp_path / "study"))


PREDICT, VALIDATE = ("predict", "--site", "B"), ("validate", "--site", "B")


def test_an_opt_out_is_noticed_by_content_whatever_the_files_time(site):
    path = site.folder / "out.csv"
    os.utime(path, (2**32, 2**32))
    assert omopfed(site.root, *PREDICT).status == 0
    path.write_bytes(OPT_OUTS.replace(b"MRN#2", b"MRN#3"))
    os.utime(path, (0, 0))
    for command in (PREDICT, VALIDATE):
        assert omopfed(site.root, *command).err.startswith("sites/B/out.csv has changed since")
    assert "its opt-outs" in omopfed(site.root, *FEDERATE).err


def test_half_a_copy_of_the_output_is_refused(site):
    part = min((site.out / "cohort").glob("*.parquet"))
    part.write_bytes(part.read_bytes()[:-4])
    for command in (PREDICT, VALIDATE, ("explain", "--site", "B")):
        said = omopfed(site.root, *command).err
        assert said.startswith(f"out/B/cohort/{part.name} is missing, cut short or changed")


def test_a_table_that_lacks_a_part_is_not_exported(released):
    part = min((released.out / "omop" / "measurement").glob("*.parquet"))
    part.unlink()
    for to in ("csv", "duckdb", "fhir"):
        assert f"{part.name} is missing" in omopfed(released.root, *export(to)).err
