import gzip
import json

import pyarrow.parquet as pq
import pytest

from etl.landing import fhir_files, fhir_json
from etl.landing.fhir import land_fhir
from etl.landing.fhir_tables import allowed_fields
from etl.landing.tables import ORIGIN, ROWS_PER_FILE, Reading, Request, Table
from etl.sources.source import load_source
from vocab.errors import InputError

PATIENT = {"resourceType": "Patient", "id": "p", "birthDate": "1950"}
ENCOUNTER = {"resourceType": "Encounter", "id": "e", "subject": {"reference": "Patient/p"}}


def observation(name, **more):
    return {"resourceType": "Observation", "id": name, "valueQuantity": {"value": 5.8}, **more}


def lines(*resources):
    return "".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in resources)


def bundle(*resources):
    entries = [r if "resourceType" not in r else {"resource": r} for r in resources]
    return {"resourceType": "Bundle", "link": [{"relation": "self"}], "entry": entries}


class Extract:
    def __init__(self, folder):
        self.folder, self.into = folder / "extract", folder / "landed"
        self.tables = dict(load_source("fhir", folder).description.tables)
        self.folder.mkdir()
        (self.folder / "zz.ndjson").write_text(lines(PATIENT, ENCOUNTER))

    def land(self, files):
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            (self.folder / name).write_bytes(data)
        request = Request(self.folder, self.into, self.tables, Reading(), {}, {}, self.folder)
        return land_fhir(request, lambda work, jobs: list(map(work, jobs)))

    def rows(self, table, *columns):
        rows = pq.read_table(self.into / table).sort_by(ORIGIN).to_pylist()
        return [
            tuple({**row, "row": row[ORIGIN] % ROWS_PER_FILE}[c] for c in columns) for row in rows
        ]


@pytest.fixture
def extract(tmp_path):
    return Extract(tmp_path)


A, B = observation("a"), observation("b", note=[{"text": 'a "}]" and a \\'}])
SAVED_AS = {
    "2.Encounter.ndjson": lines(A, B),
    "no ending": lines(A, B).rstrip(),
    "windows.ndjson": "\ufeff" + lines(A, B).replace("\n", "\r\n"),
    "zipped.ndjson.gz": gzip.compress(lines(A, B).encode()),
    "indented.json": json.dumps(bundle(A, B), indent=2),
    "one line.json": json.dumps(bundle(A, B)),
    "sorted keys.json": json.dumps(bundle(A, B), indent=1, sort_keys=True),
    "a bundle a line.ndjson": lines(bundle(A), bundle(), bundle(B)),
    "nested.json": json.dumps(bundle(bundle(A), B)),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_resources_are_found_by_their_type_however_they_were_saved(extract, name):
    landing = extract.land({name: SAVED_AS[name]})
    assert extract.rows("observation", "row", "id", "value") == [(1, "a", "5.8"), (2, "b", "5.8")]
    assert (landing.unused, landing.unread) == ([], {})


def test_a_file_of_one_indented_resource(extract):
    extract.land({"a.json": json.dumps(A, indent=2)})
    assert extract.rows("observation", "id") == [("a",)]


def test_lines_keep_their_numbers_across_blocks(extract, monkeypatch):
    monkeypatch.setattr(fhir_files, "BLOCK_BYTES", 50)
    extract.land({"a.ndjson": lines(A, "", B, observation("c"))})
    assert extract.rows("observation", "row", "id") == [(1, "a"), (3, "b"), (4, "c")]


def test_broken_lines_count_against_a_table(extract):
    latin = json.dumps(observation("é"), ensure_ascii=False).encode("latin-1")
    cut = '{"resourceType": "Condition", "id": "c'
    wrong_type = observation("w", valueQuantity={"value": "5"})
    text = lines(json.dumps(A)[:-9], A, "null", cut, wrong_type, "<html>", B).encode() + latin
    landing = extract.land({"a.ndjson": text + b"\n"})
    found = [(file.table, file.rows, file.ragged) for file in landing.files if file.number == 1]
    assert found == [("Condition", 0, (4,)), ("Observation", 2, (1, 3, 5, 6, 8))]
    assert extract.rows("observation", "row", "id") == [(2, "a"), (7, "b")]


def test_a_file_of_nothing_but_broken_lines_is_refused(extract, monkeypatch):
    monkeypatch.setattr(fhir_json, "MAX_UNPARSABLE", 3)
    with pytest.raises(InputError, match="lines that are not FHIR R4"):
        extract.land({"a.ndjson": lines(*[json.dumps(A)[:-1]] * 5)})


def test_what_is_not_read_is_listed(extract):
    claim = {"resourceType": "Claim", "type": {"text": "x"}, "code": [1]}
    deletion = {"request": {"method": "DELETE", "url": "Patient/q"}}
    files = {
        "README.md": 'Each line has a "resourceType".',
        "log.ndjson": lines({"eventId": "kickoff"}),
        "claims.ndjson": lines(claim),
        "mixed.json": json.dumps(bundle(claim, A, deletion)),
    }
    landing = extract.land(files)
    assert landing.unused == ["README.md", "claims.ndjson", "log.ndjson"]
    assert landing.unread == {fhir_files.NO_RESOURCE: 1, "Claim": 2}


@pytest.mark.parametrize("wrap", [lines, lambda *all: json.dumps(bundle(*all), indent=1)])
def test_a_resource_of_several_megabytes(extract, wrap):
    data = "QUJD" * 600_000
    large = {"resourceType": "Binary", "id": "b", "contentType": "text/plain", "data": data}
    extract.land({"a.json": wrap(A, large, B)})
    assert extract.rows("binary", "row", "data") == [(2, data)]
    assert extract.rows("observation", "id") == [("a",), ("b",)]


def test_a_urn_is_resolved_within_its_own_bundle(extract):
    def about(patient):
        seen = observation(f"of-{patient}", subject={"reference": "urn:uuid:1"})
        return json.dumps(
            bundle(seen, {"fullUrl": "urn:uuid:1", "resource": {**PATIENT, "id": patient}})
        )

    nameless = {"fullUrl": "urn:uuid:2", "resource": {"resourceType": "Patient"}}
    third = bundle(nameless, observation("of-2", subject={"reference": "urn:uuid:2"}))
    extract.land({"a.json": about("x"), "b.json": about("y"), "c.json": json.dumps(third)})
    assert extract.rows("observation", "id", "patient") == [
        ("of-x", "x"),
        ("of-y", "y"),
        ("of-2", "2"),
    ]
    assert extract.rows("patient", "id") == [("x",), ("y",), ("2",), ("p",)]


def test_nothing_outside_the_request_is_stored(extract):
    patient = {
        **PATIENT,
        "name": [{"family": "SECRET"}],
        "telecom": [{"value": "SECRET"}],
        "identifier": [{"system": "mrn", "value": "SECRET"}],
        "address": [{"line": ["SECRET"], "postalCode": "SECRET"}],
        "text": {"div": "SECRET"},
    }
    by_number = observation(
        "a", subject={"reference": "Patient?identifier=SECRET", "display": "SECRET"}
    )
    pdf = {"resourceType": "Binary", "id": "b", "contentType": "application/pdf", "data": "SECRET"}
    note = {"resourceType": "DocumentReference", "id": "SECRET"}
    del extract.tables["DocumentReference"]
    extract.tables["Patient"] = extract.tables["Patient"].model_copy(update={"optional": ()})
    extract.land({"a.ndjson": lines(patient, by_number, pdf, note)})
    stored = list(extract.into.glob("*/*"))
    assert not any("SECRET" in path.read_text() for path in extract.into.glob("*.json"))
    assert {path.parent.name for path in stored} == {
        "patient",
        "encounter",
        "observation",
        "binary",
    }
    assert "SECRET" not in str([pq.read_table(path).to_pylist() for path in stored])


def test_a_source_cannot_ask_for_a_field_outside_the_allow_list(extract):
    extract.tables["Patient"] = Table(columns=("id", "name"))
    with pytest.raises(InputError, match=r"Patient\.name, which is not among"):
        extract.land({})


def test_the_source_uses_all_that_is_allowed(extract):
    declared = {name: set(table.all_columns) for name, table in extract.tables.items()}
    assert declared == {name: {"id", *columns} for name, columns in allowed_fields().items()}


WHOLE = json.dumps(bundle(A, B), indent=1)


@pytest.mark.parametrize(
    ("ending", "content", "complaint"),
    [
        ("json", WHOLE[:-20], "not valid JSON"),
        ("json", json.dumps(bundle(*[A] * 20_000))[:-20], "not valid JSON"),
        ("json", json.dumps(bundle(A, B), sort_keys=True)[:-60], "not valid JSON"),
        ("json", json.dumps(A, indent=1) + json.dumps(B, indent=1), "not valid JSON"),
        ("json.gz", gzip.compress(WHOLE.encode())[:-20], "cannot be read to its end"),
        ("json", WHOLE.encode("utf-16"), "is not JSON in UTF-8"),
        ("json", WHOLE.encode("utf-16-le"), "is not JSON in UTF-8"),
        ("json", json.dumps([A, B], indent=1), "neither NDJSON, a Bundle nor one resource"),
        ("ndjson", lines({**ENCOUNTER, "class": "inpatient"}), "resource 1, is FHIR DSTU2"),
        ("ndjson", lines(A, {**B, "context": {"reference": "e"}}), "resource 2, is FHIR STU3"),
        ("json", json.dumps(bundle({**ENCOUNTER, "actualPeriod": {}})), "is FHIR R5"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_refusal_gives_the_files_place_and_not_its_name(extract, ending, content, complaint):
    with pytest.raises(InputError, match=f"^File 1 of .*{complaint}") as refusal:
        extract.land({f"Ada_Example.{ending}": content})
    assert "Ada" not in str(refusal.value)


def test_a_bundle_past_the_limit_is_refused_before_it_is_read_whole(extract, monkeypatch):
    monkeypatch.setattr(fhir_files, "BLOCK_BYTES", 1 << 16)
    monkeypatch.setattr(fhir_files, "MAX_DOCUMENT_BYTES", 1 << 20)
    # Reading on would reach the damage, and complain of that instead.
    damaged = gzip.compress(json.dumps(bundle(*[A] * 50_000)).encode())[:-20]
    with pytest.raises(InputError, match=r"more than 1 MiB\. Export NDJSON"):
        extract.land({"a.json.gz": damaged})


def test_an_extract_without_patients_is_refused(extract):
    with pytest.raises(InputError, match=r"holds no Patient resource.*XML"):
        extract.land({"zz.ndjson": lines(ENCOUNTER), "a.xml": "<Patient/>"})
