"""`omopfed contract`, and the message that each mistake in a contract or site.yaml gets."""

import json
import subprocess
import sys

import pytest

from contracts.contract import built_in_contracts, load_contract
from contracts.documents import MAX_BYTES
from tests.hospital import omopfed

SITE = """\
name: Lakeside
source: plain
extract: extract
covers: {from: 2020-01-01, to: 2025-12-31}
timezone: UTC
governance:
  irb: TEST-1
"""


def refusal(root, contract=None, site=SITE):
    (root / "sites/B").mkdir(parents=True)
    (root / "sites/B/site.yaml").write_text(site)
    if contract is not None:
        (root / "contract.yaml").write_text(contract)
    ran = omopfed(root, "run", "--site", "B")
    assert ran.status == 1
    return ran.err


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize("name", built_in_contracts())
def test_a_printed_contract_can_be_used_as_it_is(tmp_path, name):
    (tmp_path / "contract.yaml").write_text(omopfed(tmp_path, "contract", name).out)
    contract = load_contract(tmp_path)
    assert contract.name.startswith(name)
    assert len(contract.columns) == len(contract.fills) == len(contract.spreads)


def test_the_default_is_the_built_in_one_however_it_is_saved(tmp_path):
    built_in = load_contract(tmp_path).sha256
    text = omopfed(tmp_path, "contract").out.replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):  # Notepad, and `>` in Windows PowerShell.
        (tmp_path / "contract.yaml").write_bytes(text.encode(encoding))
        assert load_contract(tmp_path).sha256 == built_in


def test_an_unknown_name(tmp_path):
    ran = omopfed(tmp_path, "contract", "longstay")
    assert (ran.status, ran.out) == (1, "")
    assert "(closest: long-stay)" in ran.err


def test_the_suite_is_of_the_study_s_own_contract(tmp_path):
    text = omopfed(tmp_path, "contract").out
    (tmp_path / "contract.yaml").write_text(text.replace("range: [18, 90]", "range: [21, 90]"))
    suite = json.loads(omopfed(tmp_path, "contract", "--suite").out)
    limits = [e["kwargs"] for e in suite["expectations"] if e["kwargs"]["column"] == "age"]
    assert (21, 90) in [(each["min_value"], each.get("max_value")) for each in limits]


STAY = "  stay: {kind: length_of_stay, range: [0, 365], spread: 5}\n  age:"
END = "  end: {kind: disposition, levels: [home, ama], fill: home}\n  age:"
MISTAKES = {
    "readmission": [
        ("min_age", "minimum_age", "under `cohort`, there is no setting `minimum_age` (closest:"),
        ("within_days: 30\n", "within_days: thirty\n", "under `label.within_days`, input should"),
        ("within_days: 30\n", "within_days: 0\n", "greater than or equal to 1"),
        ("observation]", "observaton]", "under `cohort.classes`, input should be 'inpatient'"),
        ("kind: procedure", "kind: procedures", "no kind `procedures` (closest: procedure)"),
        ("cap: 90, ", "kap: 90, ", "under `features.age`, there is no setting `kap`"),
        ("{kind: age, cap: 90,", "{kind: age ,", "`features.age`, the setting `cap` is required"),
        ("{kind: sex, ", "{ ", "under `features.sex`, the setting `kind` is required"),
        ("range: [0, 100]", "range: [100, 0]", "give the lower number first"),
        ("range: [0, 100]", "range: [7]", "the list is too short"),
        ("spread: 6", "spread: 0", "greater than 0"),
        ("fill: 8\n", "fill: nan\n", "finite number"),
        ("fill: 110,", "fill: 6.1,", "lies inside `range`"),
        ("[urban, rural]", "[urban, rurual]", "no residence `rurual` (closest: rural)"),
        (
            "features:",
            "analytes: {sodium: {unti: x}}\nfeatures:",
            ": under `analytes.sodium`, there",
        ),
        ("[E08-E13]", "[E08–E13]", "`E08–E13` matches no code"),
        ("[E08-E13]", "[E13-E08]", "`E13-E08` matches no code"),
        ("[E08-E13]", "[E11.x]", "`E11.x` matches no code"),
        ("[E08-E13]", "[E11*]", "`E11*` matches no code"),
        ("{ICD10CM: [E08", "{ICD-10-CM: [E08", "write `ICD-10-CM` as ICD10CM"),
        ("label_rate: [", "label_rate: [1", "give the lower number first"),
        ("  copd:", "  rows:", "the name `rows` is already taken"),
        ("  copd:", "  COPD:", "a name is a small letter"),
        ("  copd:", "  coded:", "the name `coded` is already taken"),
        ("  copd:", "  diabetes: ", "`diabetes` is given twice"),
        ("analyte: glucose", "analyte: glukose", "no analyte `glukose` (closest: glucose)"),
        ("unit: mg/dL", "unit: mmol/L", "add `analytes: {glucose: {unit: mmol/L}}`"),
        ("  age:", "  frail: {kind: flag}\n  age:", "label reads records, but this kind does not"),
    ],
    "long-stay": [
        ("  age:", STAY, "under `features.stay`, this is not known 24 hours after admission"),
        ("  age:", END, "would give the label away"),
        ("coded_after_discharge: false", "coded_after_discharge: true", "Set it to false"),
        ("after_hours: 24", "after_hours: 169", "by then it is known"),
    ],
    "heart-disease": [
        ("  min_patients", "  min_age: 18\n  min_patients", "`min_age` does not apply to a table"),
        ("260], centre: [100, 165],", "260] ,", "a table states no units"),
    ],
}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"), [(n, *each) for n, own in MISTAKES.items() for each in own]
)
def test_a_mistake_in_a_contract_gets_its_line(tmp_path, name, old, new, message):
    text = omopfed(tmp_path, "contract", name).out
    said = refusal(tmp_path, text.replace(old, new, 1))
    assert said.startswith(f"contract.yaml, line {line_of(text, old)}")
    assert message in said
    assert said.count("contract.yaml") == 1


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("  beds: many", "line 8: under `governance.beds`, input should be a valid integer"),
        ("unavailable:\n  - age\n  - residense", "line 10: under `unavailable`, the contract has"),
        ("waivers:\n  age.range: Old\n  dqd.isRequired: No", "line 10: under `waivers`, `dqd."),
        ("tables:\n  visit: stays", "line 9: under `tables`, the source has no table visit"),
        ("mappings: [a.csv\nnotes: true", "(while parsing a flow sequence from line 8)"),
    ],
)
def test_so_does_a_mistake_in_a_site_s_settings(tmp_path, added, message):
    said = refusal(tmp_path, site=SITE + added)
    assert said.startswith("sites/B/site.yaml, line")
    assert message in said


def test_a_mistake_is_reported_before_an_engine_is_loaded():
    heavy = "{'pyspark', 'pysail', 'pandas', 'pyarrow'}"
    script = f"import sys, etl.site; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOMB, "its aliases make it larger than 250,000 bytes"),
        (f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 30}]", "its aliases make it larger"),
        ("a: &a [*a]", "its aliases make it larger"),
        ("a: " + "[" * 50, "nested more than 20 deep"),
        ("#" * (MAX_BYTES + 1), "is larger than 250,000 bytes"),
        ("", "the setting `format` is required"),
        ("- a\n- b", "expected `name: value` settings"),
    ],
    ids=["bomb", "long text", "cycle", "deep", "large", "empty", "list"],
)
def test_a_document_past_its_limits_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)
