import csv

import pytest

from vocab.analytes import PRESSURE_PAIRS, Analytes
from vocab.datafiles import DATA, read_data
from vocab.errors import InputError
from vocab.units import conversion
from vocab.values import OPERATORS

ANALYTES = Analytes.load()
LITHIUM = {"loinc": ["14334-7"], "unit": "mmol/L", "possible": ["0", "10"], "valence": "1"}


@pytest.fixture(scope="module")
def starter():
    with (DATA / "starter/measurements.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["concept_code"]: row["concept_name"] for row in rows}


def test_the_table_passes_the_checks_that_a_contract_has_to():
    assert Analytes.load({analyte.key: {} for analyte in ANALYTES}).sha256 == ANALYTES.sha256


def test_figures_agree_with_each_other():
    for analyte in ANALYTES:
        least, most = analyte.possible
        assert least <= analyte.typical[0] < analyte.typical[-1] <= most, analyte.key
        if analyte.normal:
            assert analyte.normal[0] < analyte.typical[4], analyte.key
            assert analyte.normal[1] > analyte.typical[1], analyte.key


def test_every_loinc_code_has_a_valid_check_digit():
    for code in (code for analyte in ANALYTES for code in analyte.loinc):
        digits = [int(digit) for digit in reversed(code.replace("-", ""))]
        doubled = (sum(divmod(2 * digit, 10)) for digit in digits[1::2])
        assert (sum(digits[::2]) + sum(doubled)) % 10 == 0, code


def test_the_starter_vocabulary_has_every_code_that_is_written(starter):
    written = {analyte.canonical_code(code) for analyte in ANALYTES for code in analyte.loinc}
    written |= {code for pair in PRESSURE_PAIRS.values() for code in pair}
    written |= {*PRESSURE_PAIRS, *OPERATORS.values(), *read_data("answers.yaml")}
    assert written <= set(starter)
    assert {operator: starter[code] for operator, code in OPERATORS.items()} == {
        operator: operator for operator in OPERATORS
    }


def test_a_canonical_code_has_the_property_of_the_canonical_unit(starter):
    for analyte in ANALYTES:
        wrong = "[Mass/volume]" if "mol" in analyte.unit else "[Moles/volume]"
        names = {starter[analyte.canonical_code(code)] for code in analyte.loinc}
        assert not [name for name in names if wrong in name]


def test_blood_is_kept_apart_from_other_fluids(starter):
    for key in ("glucose", "creatinine"):
        names = [starter[code] for code in ANALYTES[key].loinc if code in starter]
        assert all("blood" in name.lower() or "Serum" in name for name in names)
    assert ANALYTES.of("2161-8").key == "urine_creatinine"
    assert ANALYTES.of("2350-7") is None


def test_pressure_pairs_are_systolic_then_diastolic():
    keys = {tuple(ANALYTES.of(code).key for code in pair) for pair in PRESSURE_PAIRS.values()}
    assert keys == {("systolic_bp", "diastolic_bp")}


def test_a_contract_may_choose_si_units():
    si = Analytes.load({"glucose": {"unit": "mmol/L"}, "hba1c": {"unit": "mmol/mol"}})
    before, after = ANALYTES["glucose"], si["glucose"]
    assert (before.canonical_code("14749-6"), after.canonical_code("2345-7")) == (
        "2345-7",
        "14749-6",
    )
    assert after.possible[1] == pytest.approx(before.possible[1] / 18.0182)
    assert after.typical[3] == pytest.approx(before.typical[3] / 18.0182)
    assert conversion(after, "mmol/L").scale == 1
    assert conversion(after, "mg/dL")(180.182) == pytest.approx(10)
    assert conversion(si["hba1c"], "%")(6.543) == pytest.approx(48, abs=0.01)
    assert si["hba1c"].canonical_code("4548-4") == "59261-8"
    assert si.sha256 != ANALYTES.sha256


def test_every_unit_in_use_can_be_the_canonical_one():
    for choice in range(4):
        units = {
            each.key: each.units_in_use[:4][choice % len(each.units_in_use)] for each in ANALYTES
        }
        table = Analytes.load({key: {"unit": unit} for key, unit in units.items()})
        assert {analyte.key: analyte.unit for analyte in table} == units


def test_figures_beside_a_new_unit_are_in_that_unit():
    table = Analytes.load({"glucose": {"unit": "mmol/L", "possible": ["0.5", "100"]}})
    assert table["glucose"].possible == (0.5, 100)


def test_a_contract_may_add_an_analyte():
    table = Analytes.load({"lithium": LITHIUM})
    assert "lithium" in table
    assert "lithium" not in ANALYTES
    assert conversion(table.of("14334-7"), "meq/L").scale == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"glucos": {"unit": "mmol/L"}}, "closest: glucose"),
        ({"glucose": {"units": "mmol/L"}}, "closest: unit"),
        ({"glucose": "mmol/L"}, "must hold settings"),
        ({"glucose": {"unit": "kg"}}, "cannot be converted to kg"),
        ({"glucose": {"unit": "MMOL/L"}}, "Write `mmol/L`"),
        ({"platelets": {"unit": "K/uL"}}, r"Write `10\*3/uL`"),
        ({"glucose": {"possible": ["9", "1"]}}, "must rise"),
        ({"glucose": {"possible": ["low", "1"]}}, "glucose.possible"),
        ({"glucose": {"possible": ["0", "nan"]}}, "glucose.possible"),
        ({"glucose": {"possible": "5"}}, "Expected a list"),
        ({"glucose": {"molar_mass": "0"}}, "glucose.molar_mass"),
        ({"glucose": {"other_units": ["s"]}}, "s cannot be converted"),
        ({"lithium": LITHIUM | {"loinc": ["lithium"]}}, "Expected a LOINC code"),
        ({"lithium": LITHIUM | {"loinc": ["2345-7"]}}, "both glucose and lithium"),
    ],
)
def test_an_unusable_change_is_explained(changes, message):
    with pytest.raises(InputError, match=message):
        Analytes.load(changes)
