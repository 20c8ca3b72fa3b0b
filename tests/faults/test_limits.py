"""Input far past a stated limit is refused within a cap on memory and on CPU time."""

import gzip
import json
import re
import resource
from pathlib import Path

import pytest

from contracts import documents
from etl.landing import delimited, fhir_files
from tests.faults.children import in_child
from tests.hospital import CHECKOUT

CPU_SECONDS, MEMORY = 20, 1 << 30
MEBIBYTE = 1 << 20
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
OPENING = b'{"resourceType": "Patient", "id": "p", "birthDate": "1960", "x": '


def status(name):
    return int(re.search(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) << 10


def capped_run(site):
    """Allocators reserve far more than they touch, so the system's cap is only the backstop."""
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (status("VmData") + 4 * MEMORY,) * 2)
    before = status("VmHWM")
    ran = site.run()
    return ran, status("VmHWM") - before


def eight_gigabytes(name, opening, repeated):
    def write(site):
        site.write("visits", "visit_id,patient_id,class,start,end\n")
        site.configure(source="plain" if ".csv" in name else "fhir")
        member = gzip.compress(repeated * (MEBIBYTE // len(repeated)))
        (site.extract / name).write_bytes(gzip.compress(opening) + member * 8192)

    return write


def sparse_settings(site):
    with (site.folder / "site.yaml").open("ab") as file:
        file.truncate(8 << 30)


def text_in(name, text):
    return lambda site: (site.root / name).write_text(text)


HEADER = b"patient_id,birth_date,sex\n"
PAST_A_LIMIT = {
    "a row": (eight_gigabytes("patients.csv.gz", HEADER, b"x"), "limit of 16,000,000 characters"),
    "a quoted text": (
        eight_gigabytes("patients.csv.gz", HEADER + b'1,1960,"', b"x" * 1023 + b"\n"),
        "limit of 16,000,000 characters",
    ),
    "a line of JSON": (eight_gigabytes("a.ndjson.gz", OPENING + b'"', b"x"), "more than 128 MiB"),
    "nested lists": (eight_gigabytes("a.ndjson.gz", OPENING, b"["), "nested more than 99 deep"),
    "nested objects": (eight_gigabytes("a.ndjson.gz", OPENING, b'{"a":'), "more than 99 deep"),
    "large settings": (sparse_settings, "larger than 250,000 bytes"),
    "aliases in settings": (text_in("sites/B/site.yaml", BOMB), "its aliases make it larger"),
    "aliases in a contract": (text_in("contract.yaml", BOMB), "its aliases make it larger"),
    "nested settings": (text_in("sites/B/site.yaml", "- " * 100_000), "nested more than 20 deep"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_the_refusal_is_cheap(hospital, case):
    write, words = PAST_A_LIMIT[case]
    write(hospital)
    ran, grown = in_child(capped_run, hospital)
    assert (ran.status, words in ran.err) == (1, True), ran.err
    assert grown < MEMORY


def test_json_is_read_to_the_stated_depth_and_no_deeper(tmp_path):
    def nested(depth):
        return OPENING + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}\n"

    path = tmp_path / "a.ndjson"
    path.write_bytes(nested(fhir_files.MAX_DEPTH) + nested(fhir_files.MAX_DEPTH + 1))
    (entries,) = fhir_files.read_entries([fhir_files.FhirFile(path, 1, tmp_path)])
    assert entries["parsed"].to_pylist() == [True, False]
    assert json.loads(nested(fhir_files.MAX_DEPTH + 1))


def test_the_manual_states_the_limits_that_the_code_has():
    page = (CHECKOUT / "docs" / "faults.md").read_text()
    stated = re.findall(r"^\|.*?\| ([\d,]+) ", page.partition("## Limits")[2], re.MULTILINE)
    assert [int(each.replace(",", "")) for each in stated[:7]] == [
        delimited.MAX_ROW_CHARACTERS,
        delimited.MAX_RAGGED_ROWS,
        fhir_files.MAX_DOCUMENT_BYTES // MEBIBYTE,
        fhir_files.MAX_DEPTH,
        fhir_files.MAX_NESTED_BUNDLES,
        documents.MAX_BYTES,
        documents.MAX_DEPTH,
    ]
