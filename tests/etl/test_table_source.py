"""The `table` source: a flat file with a row per stay."""

import json
import random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from contracts.contract import load_contract
from contracts.release import open_release
from tests.hospital import ENGINES, Hospital, omopfed

CONTRACT = """\
format: 1
name: falls
version: 1
seed: 0
cohort: {min_patients: 20}
label: {kind: flag, name: fell, about: The patient falls during the stay.}
limits: {max_quarantined: 0.2}
features:
  salt:
    {kind: number, unit: mmol/L, missing: [999], range: [100, 180], centre: [130, 150],
     min_complete: 0.8, fill: 140, spread: 4}
  reason: {kind: category, levels: [chest_pain, "<7", ">7"], min_complete: 0.8, fill: "<7"}
  frail: {kind: flag, min_complete: 0.8}
"""
COLUMNS = ("patient_id", "stay_id", "salt", "reason", "frail", "fell")
CLEAN = [
    dict(zip(COLUMNS, row, strict=True))
    for n in range(60)
    for row in [
        (
            f"MRN#{n // 2}",
            f"CSN#{n}",
            130 + n / 4,
            ("chest_pain", "<7", ">7")[n % 3],
            n % 2,
            int(n % 5 == 0),
        )
    ]
]


def odd(number, **cells):
    return CLEAN[0] | {"patient_id": f"MRN#-{number}", "stay_id": f"CSN#-{number}"} | cells


# What becomes of each row that follows the clean ones.
ODD = [
    (CLEAN[3], "duplicate"),
    (odd(1), "conflicting_rows"),
    (odd(1, patient_id="MRN#other"), "conflicting_rows"),
    (odd(2, patient_id=""), "no_id"),
    (odd(3, patient_id="1.23457E+11"), "id_lost_digits"),
    (odd(4, salt="140 mg/dL"), "no_number_in_salt"),
    (odd(5, salt="5f"), "no_number_in_salt"),
    (odd(6, salt="inf"), "no_number_in_salt"),
    (odd(7, fell=""), "no_label"),
    (odd(8, patient_id="863.0"), "left_out"),
    (odd(9, salt=999, reason="NA", frail="?"), None),
    (odd(10, salt="1.7e2", reason="Chest Pain", frail="TRUE", fell="1.0"), None),
    (odd(11, salt="NA", reason="n.k.", frail="no", fell="twice"), None),
]


def table_site(root, rows=CLEAN):
    (root / "contract.yaml").write_text(CONTRACT)
    site = Hospital(root).configure(source="table")
    site.write("stays", rows)
    return site


def tensors(site):
    return open_release(site.out, load_contract(site.root)).tensors


def features(site):
    """Each stay's features and label, as text so that NaN equals NaN."""
    released = tensors(site)
    return sorted(map(str, np.column_stack([released.features, released.labels]).tolist()))


@pytest.fixture(scope="module", params=ENGINES)
def site(request, tmp_path_factory):
    rows = [row | {"name": "Ada Lovelace"} for row in (*CLEAN, *(row for row, _ in ODD))]
    site = table_site(tmp_path_factory.mktemp("table"), rows)
    (site.folder / "opt-outs.csv").write_text("patient_id\n00863\n")
    words = {"reason": {"n.k.": "missing"}, "fell": {"twice": "yes"}}
    ran = site.configure(leave_out=["opt-outs.csv"], categories=words).run(request.param)
    assert ran.status == 0, ran.out + ran.err
    return site


def test_the_release_holds_what_the_cells_say(site):
    nan = float("nan")
    expected = [
        [
            row["salt"],
            *(row["reason"] == r for r in ("chest_pain", "<7", ">7")),
            row["frail"],
            row["fell"],
        ]
        for row in CLEAN
    ]
    expected += [[nan] * 5 + [1], [170, 1, 0, 0, 1, 1], [nan] * 4 + [0, 1]]
    assert features(site) == sorted(map(str, np.array(expected, float).tolist()))
    assert len(tensors(site).patient_keys) == 33


def test_every_row_is_accounted_for(site):
    rejected = {row["row"]: row["reason"] for row in site.table("quarantine")}
    assert rejected == {row: why for row, (_, why) in enumerate(ODD, len(CLEAN) + 2) if why}
    account = site.account("stays")
    assert (account["written"], sum(account.values())) == (63, len(CLEAN) + len(ODD))
    flow = {step["step"]: step["count"] for step in site.report()["flow"]}
    assert flow == {"visits": 64, "no_label": 1, "index_stays": 63, "positive": 15}


def test_a_stay_without_a_label_is_scored_only(site):
    labels = [row["fell"] for row in site.table("detail/scoring")]
    assert (len(labels), labels.count(None), len(site.table("cohort"))) == (64, 1, 63)


def test_no_id_or_unasked_column_is_kept(site):
    """The random name of a Parquet part can spell MRN, but has no #."""
    for path, content in site.snapshot().items():
        text = str(pq.read_table(path).to_pylist()) if path.suffix == ".parquet" else str(content)
        assert not any(marker in text for marker in ("MRN#", "CSN#", "Lovelace")), path
    assert (site.out / "report/index.html").exists() and (site.out / "share/index.html").exists()


def test_other_commands_check_it_again_or_say_that_it_has_no_records(site):
    assert omopfed(site.root, "validate", "--site", "B").status == 0
    refused = omopfed(site.root, "suggest", "--site", "B")
    assert (refused.status, refused.err[:30]) == (1, "Site B gives a table of stays,")


def test_a_file_as_a_spreadsheet_or_spark_saves_it_gives_the_same_release(tmp_path):
    site = table_site(tmp_path).published()
    clean = (site.out / "release/features.safetensors").read_bytes()
    rows = random.Random(0).sample(CLEAN, len(CLEAN))
    lines = [
        ";".join(str(row[name]).replace(".", ",") for name in COLUMNS[::-1]) for row in rows[:40]
    ]
    header = "Fell;Frail;Reason;Salt;Stay ID;Patient ID"
    (site.extract / "stays.csv").unlink()
    site.write(
        "Stays_1.csv", "\r\n".join(["\ufeffFalls, by stay", "", header, *lines, ";;;;;", ""])
    )
    typed = [row | {"frail": bool(row["frail"]), "fell": float(row["fell"])} for row in rows[40:]]
    pq.write_table(pa.Table.from_pylist(typed), site.extract / "stays_2.parquet")
    assert site.run().status == 0
    assert (site.out / "release/features.safetensors").read_bytes() == clean


def test_wrong_units_words_and_lost_rows_block_the_release(tmp_path):
    rows = [row | {"salt": row["salt"] * 2.3} for row in CLEAN]
    rows += [odd(0, reason="Smith's fall"), *(odd(n, salt="high") for n in range(1, 20))]
    site = table_site(tmp_path, rows)
    assert site.run().status == 3
    assert site.failed() == {"salt.range", "salt.centre", "categories.known", "rows.quarantined"}
    assert site.report()["unknown_values"] == [
        {"category": "reason", "value": "Smith's fall", "rows": 1}
    ]
    assert "Smith" not in json.dumps(site.report("share"))
    assert not (site.out / "release").exists()


def test_a_row_per_patient_with_a_feature_lacking_and_a_waiver(tmp_path):
    kept = ("patient_id", "reason", "frail")
    site = table_site(tmp_path, [{n: row[n] for n in kept} | {"fell": 1} for row in CLEAN[::2]])
    site.configure(unavailable=["salt"], waivers={"label.rate": "A falls clinic"})
    assert site.run().status == 0
    released = open_release(site.out, load_contract(tmp_path))
    assert released.manifest.waivers == {"label.rate": "A falls clinic"}
    assert np.isnan(released.tensors.features[:, 0]).tolist() == [True] * 30


def test_a_header_alone_is_refused(tmp_path):
    site = table_site(tmp_path, ",".join(COLUMNS) + "\n")
    assert (site.run().status, site.failed()) == (3, {"cohort.size"})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"source": "epic"}, "the contract falls reads a table of stays"),
        ({"mappings": ["labs.csv"]}, "`mappings` does not apply to a table"),
        ({"categories": {"frial": {"x": "yes"}}}, "no category or flag `frial` (closest: frail)"),
        ({"categories": {"reason": {"x": "chestpain"}}}, "(closest: chest_pain)"),
        ({"columns": {"stays": {"salt": "sodium"}}}, "stays.csv has no column sodium"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, settings, message):
    ran = table_site(tmp_path).configure(**settings).run()
    assert ran.status == 1
    assert message in ran.err


def test_a_table_cannot_bypass_a_study_s_rules(hospital):
    ran = hospital.configure(source="table").run()
    assert ran.status == 1
    assert "makes its features from records" in ran.err


def test_init_asks_for_the_contract_s_columns(tmp_path):
    (tmp_path / "contract.yaml").write_text(CONTRACT)
    assert omopfed(tmp_path, "init", "B", "--source", "table").status == 0
    site = Hospital(tmp_path).configure(name="x", timezone="UTC", governance={"irb": "1"})
    request = (site.folder / "request.txt").read_text()
    assert "A number from 100 to 180, in mmol/L." in request
    site.write("stays", CLEAN)
    assert site.run().status == 0
