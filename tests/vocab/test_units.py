import csv

import pytest

from vocab.analytes import Analytes
from vocab.datafiles import DATA, read_data
from vocab.ucum import measure
from vocab.units import Conversion, UnitConcepts, conversion, read_unit, ucum_of_omop_code

ANALYTES = Analytes.load()

SPELLINGS = {
    "mg/dL": ["mg/dL", "MG/DL", " mg / dl ", "mg%", "mg/100 ml", "milligrams per deciliter"],
    "g/dL": ["gm/dL", "GM%", "gms/dl", "G/DL", "g/100mL", "gm./dl.", "{G/DL}"],
    "ug/dL": ["mcg/dL", "µg/dL", "μg/dl", "Âµg/dL", "UG/DL", "micrograms/dL"],
    "mmol/L": ["MMOL/L", "mmol·L⁻¹", "mmol l-1", "mMol/l", "mM/L", "(mmol/L)", "millimolar"],
    "meq/L": ["mEq/L", "mval/l", "10*-3.eq/L"],
    "10*3/uL": ["K/uL", "k/mcL", "x10E3/uL", "10^3/µL", "THOUS/UL", "x1000/uL", "10(3)/mcL"],
    "10*3/mm3": ["thou/cumm", "K/cmm", "10³/mm³", "thousand per cubic millimeter", "K/cu.mm"],
    "10*6/uL": ["m/uL", "M/uL", "mil/uL", "million cells/uL", "x10^6/ul"],
    "10*9/L": ["x10E9/L", "10⁹/L", "×10^9/l", "10**9/L", "109/L", "10 9/L", "Gpt/l"],
    "10*12/L": ["T/L", "x10*12/l"],
    "U/L": ["U/L", "u/l", "units/L", "[U]/L"],
    "mU/g": ["milliunit per gram"],
    "u[IU]/mL": ["uIU/mL", "µIU/ml", "mcIU/mL", "10*-6.[iU]/mL", "u[IU]/mL"],
    "mL/min/{1.73_m2}": ["mL/min/1.73m2", "ML/MIN/1.73 M2", "mL/min/1.73 m²", "mL/min/1.73.m2"],
    "mm[Hg]": ["mmHg", "mm Hg", "MMHG", "mm[Hg]", "millimeters of mercury"],
    "Cel": ["°C", "℃", "deg C", "C", "Cel", "degrees Celsius"],
    "[degF]": ["°F", "ºF", "F", "DEGF", "[degF]"],
    "[lb_av]": ["lbs", "LB", "pounds", "[lb_us]", "[lb_av]"],
    "[ft_i]": ["ft"],
    "/min": ["bpm", "beats/min", "breaths per minute", "1/min", "min-1"],
    "kg/m2": ["kg/m²", "kg/m^2", "KG/SQM"],
    "%": ["%", "percent", "Per cent", "% of total"],
    "/[HPF]": ["#/hpf", "per HPF"],
    "mg/(24.h)": ["mg/24 hrs", "mg/(24.h)"],
    "mg/g{creat}": ["mg/g creat", "mg/g Cr"],
    "ng{FEU}/mL": ["ng/mL FEU", "ng FEU/mL", "ng/mL (FEU)", "ng/mL{FEU}"],
    "mm/h": ["mm/hr", "mm/1st hour"],
    "ug/kg/min": ["mcg/kg/min"],
    "mL": ["ML", "cc"],
    "ms": ["ms", "msec"],
    "10*6.U": ["million units", "10*6.[U]"],
    "{tbl}": ["TAB", "tablets"],
    "mPa.s": ["mPa.s"],
    "[Cal]": ["[Cal]"],
    "dyn.s/cm5": ["dyn.s/cm5"],
}


@pytest.mark.parametrize(("ucum", "texts"), SPELLINGS.items())
def test_spellings(ucum, texts):
    assert {text: read_unit(text) for text in texts} == dict.fromkeys(texts, ucum)


@pytest.mark.parametrize(
    "text", ["", " ", "/", "mg/", "EA", "pt", "NA", "n/a", "see note", "18.5-24.9", "/12", "MIU"]
)
def test_text_that_is_no_unit_even_if_it_is_valid_ucum(text):
    assert read_unit(text) is None


def test_every_code_in_the_word_list_is_valid():
    words = dict(read_data("unit_words.yaml"))
    sections = [words[name] for name in words if name not in ("prefixes", "undecided")]
    assert [code for section in sections for code in section if code and not measure(code)] == []


@pytest.mark.parametrize(
    ("text", "key", "ucum"),
    [
        ("G/L", "leukocytes", "10*9/L"),
        ("G/L", "hemoglobin", "g/L"),
        ("G/L", "heart_rate", None),
        ("IU/L", "alt", "U/L"),
        ("[IU]/L", "alt", "U/L"),
        ("mU/L", "tsh", "m[IU]/L"),
        ("mM", "glucose", "mmol/L"),
        ("mm", "body_height", "mm"),
        ("%", "mchc", "g/dL"),
        ("units", "ph", "[pH]"),
        ("K", "body_temperature", "K"),
    ],
)
def test_the_analyte_settles_what_is_ambiguous(text, key, ucum):
    assert read_unit(text, ANALYTES[key]) == ucum


@pytest.mark.parametrize(
    ("key", "value", "text", "canonical"),
    [
        ("body_temperature", 98.6, "°F", 37),
        ("body_weight", 16, "oz", 0.45359237),
        ("body_height", 67, "in", 170.18),
        ("leukocytes", 6.1, "K/uL", 6.1),
        ("platelets", 2.5, "lakhs/cumm", 250),
        ("egfr", 71, "mL/min/1.73m2", 71),
        ("calcium", 2.3, "mmol/L", 9.218),
        ("calcium", 4.6, "mEq/L", 9.218),
        ("urea_nitrogen", 5, "mmol/L", 14.007),
        ("hba1c", 48, "mmol/mol", 6.543),
        ("hematocrit", 0.42, "L/L", 42),
        ("alt", 1, "µkat/L", 60),
        ("pco2", 5.3, "kPa", 39.753),
        ("urine_albumin_creatinine_ratio", 3, "mg/mmol creat", 26.526),
        ("urine_albumin_creatinine_ratio", 30, "mcg/mg", 30),
        ("d_dimer", 500, "ng/mL FEU", 0.5),
    ],
)
def test_conversions(key, value, text, canonical):
    analyte = ANALYTES[key]
    assert conversion(analyte, read_unit(text, analyte))(value) == pytest.approx(
        canonical, rel=1e-4
    )


def test_the_customary_factors_are_exact():
    assert conversion(ANALYTES["glucose"], "mmol/L") == Conversion(18.0182, 0)
    assert 1 / conversion(ANALYTES["creatinine"], "umol/L").scale == pytest.approx(88.42, rel=1e-13)
    assert conversion(ANALYTES["platelets"], "10*9/L") == Conversion(1, 0)
    assert {conversion(analyte, analyte.unit) for analyte in ANALYTES} == {Conversion(1, 0)}


@pytest.mark.parametrize(
    ("key", "ucum"),
    [
        ("glucose", "mm[Hg]"),
        ("glucose", "meq/L"),
        ("glucose", "10*3/uL"),
        ("glucose", "not ucum"),
        ("leukocytes", "K/uL"),
        ("leukocytes", "[IU]/L"),
        ("leukocytes", "mmol/L"),
        ("total_protein", "mmol/L"),
        ("neutrophils", "%"),
        ("inr", "%"),
        ("hematocrit", "{score}"),
        ("egfr", "mL"),
        ("d_dimer", "ng{DDU}/mL"),
        ("body_temperature", "deg"),
    ],
)
def test_a_unit_of_the_wrong_dimension_is_never_converted(key, ucum):
    assert conversion(ANALYTES[key], ucum) is None


@pytest.fixture(scope="module")
def starter():
    with (DATA / "starter/units.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["concept_code"]: int(row["concept_id"]) for row in rows}


@pytest.mark.parametrize(
    ("ucum", "omop"),
    [
        ("U/L", "[U]/L"),
        ("[lb_av]", "[lb_us]"),
        ("meq/L", "10*-3.eq/L"),
        ("m[IU]/L", "10*-3.[iU]/L"),
        ("[pH]", "pH"),
        ("mL/min/{1.73_m2}", "mL/min/(173.10*-2.m2)"),
        ("/100{WBC}", "/100.{WBC}"),
        ("mg/g{creat}", "mg/g{creat}"),
    ],
)
def test_omop_spells_some_units_its_own_way(starter, ucum, omop):
    assert UnitConcepts(starter).concept_id(ucum) == starter[omop]
    assert measure(ucum_of_omop_code(omop)) == measure(ucum)


def test_concepts_of_annotated_and_unknown_units(starter):
    concepts = UnitConcepts(starter)
    assert concepts.concept_id("{beats}/min") == starter["/min"]
    assert concepts.concept_id("mg/{dose}") == 0
    assert concepts.concept_id("[smoot]") == 0
    assert ucum_of_omop_code("[of'normal]") is None


def test_the_starter_vocabulary_has_every_unit_in_use(starter):
    concepts = UnitConcepts(starter)
    units = {unit for analyte in ANALYTES for unit in analyte.units_in_use}
    assert [unit for unit in units if not concepts.concept_id(unit)] == []


def test_omop_codes_survive_the_round_trip(starter):
    concepts = UnitConcepts(starter)
    back = {code: concepts.concept_id(ucum_of_omop_code(code)) for code in starter}
    assert back == starter
