import re

import pytest

from vocab.analytes import Analytes
from vocab.unit_clues import UNIT_WINDOW, unit_in_comment, unit_in_name, unit_in_note

ANALYTES = Analytes.load()
GLUCOSE = ANALYTES["glucose"]
PADDING = "Specimen received in good condition and processed without delay on the day. " * 3

COMMENTS = [
    ("Result reported in mg/dL", "mg/dL"),
    ("Units: mg/dL", "mg/dL"),
    ("UOM=MMOL/L", "mmol/L"),
    ("mg/dL", "mg/dL"),
    ("(mg/dL)", "mg/dL"),
    ("mg/dL, fasting", "mg/dL"),
    ("Glucose § mg/dL, fasting", "mg/dL"),
    ("§mg/dL", "mg/dL"),
    ("Glucose § mg/dL (calculated)", "mg/dL"),
    ("Units: mmol/L (total)", "mmol/L"),
    ("Fasting specimen. Values are in milligrams per deciliter.", "mg/dL"),
    ("Critical result § mg/dL called to ward; previous 5.8 mmol/L", "mg/dL"),
    ("Hemolysed sample - result reported in mg/dL", "mg/dL"),
    ("Glucose measured by hexokinase and reported in mg/dL", "mg/dL"),
    ("insulin 4 units given", None),
    ("insulin § units given", None),
    ("previous 5.8 mmol/L", None),
    ("previous § mmol/L", None),
    ("potassium 4.1 mmol/L", None),
    ("potassium § mmol/L", None),
    ("Potassium reported in mmol/L", None),
    ("Potassium measured by ISE and reported in mmol/L", None),
    ("Previously reported in mmol/L", None),
    ("Result not reported in mmol/L", None),
    ("Glucose 1§ mg/dL", None),
    ("Glucose 0.§ g/L", None),
    ("Glucose § mg/dL per hour", None),
    ("Reported in mg/dL or mmol/L", None),
    ("Reported in mg/dL. Units: mmol/L", None),
    ("Reported in mmHg", None),
    ("For mmol/L, divide by 18", None),
    ("Potassium 4.1, mmol/L", None),
    ("", None),
]
NOTES = [
    ("Seen today. Glucose was § mg/dL this morning.", "mg/dL"),
    ("Na 139 mmol/L, blood sugar: § mg/dL, K 4.1 mmol/L", "mg/dL"),
    ("fasting glucose (POC) § mmol/L", "mmol/L"),
    ("§ mg/dL", None),
    ("Glucose 5.8 mmol/L", None),
    ("Glucose §, potassium 4.1 mmol/L", None),
    ("Glucose normal and potassium § mmol/L", None),
    ("Urine glucose § mg/dL", None),
    ("Previous glucose § mmol/L", None),
    ("Target glucose § mmol/L", None),
    ("Glucose § mg/dL. Glucose § mmol/L", None),
]


def windows(text):
    return "\n".join(dict.fromkeys(re.findall(UNIT_WINDOW, text)))


@pytest.mark.parametrize(
    ("find", "text", "unit"),
    [(unit_in_comment, *case) for case in COMMENTS] + [(unit_in_note, *case) for case in NOTES],
)
def test_a_unit_counts_only_if_it_belongs_to_the_result(find, text, unit):
    assert find(text, GLUCOSE) == unit
    for lead in range(0, len(PADDING), 7):
        around = f"{PADDING[:lead]}. Lot 4/5 used. {text}. {PADDING}"
        assert find(windows(around), GLUCOSE) == unit, around


@pytest.mark.parametrize(
    ("key", "text", "unit"),
    [
        ("body_weight", "Weight in pounds", "[lb_av]"),
        ("body_weight", "kg", "kg"),
        ("body_temperature", "Temp § F", "[degF]"),
        ("body_temperature", "F", None),
        ("body_height", "Height § in clinic", None),
        ("systolic_bp", "BP § mm Hg", "mm[Hg]"),
        ("hematocrit", "1", None),
    ],
)
def test_units_without_a_slash(key, text, unit):
    assert unit_in_comment(windows(text), ANALYTES[key]) == unit


def test_windows_leave_out_text_without_units():
    assert windows(PADDING.replace("Specimen", "Tube")) == ""
    assert not re.search(r"\(\?[=!<]|\\[dbws]|\((?!\?)", UNIT_WINDOW)


@pytest.mark.parametrize(
    ("key", "name", "unit"),
    [
        ("glucose", "Glucose (mg/dL)", "mg/dL"),
        ("glucose", "Glucose [mmol/L] fasting", "mmol/L"),
        ("glucose", "GLUCOSE, SERUM MG/DL", "mg/dL"),
        ("glucose", "GLUCOSE_MG_DL", "mg/dL"),
        ("body_weight", "Weight in kg", "kg"),
        ("body_weight", "Weight (Lbs)", "[lb_av]"),
        ("body_temperature", "Temperature F", "[degF]"),
        ("hematocrit", "Hematocrit %", "%"),
        ("glucose", "Glucose [Mass/volume] in Blood", None),
        ("glucose", "Glucose 2 h post 75 g", None),
        ("glucose", "Glucose > 200 mg/dL", None),
        ("glucose", "Glucose (mg/dL) (mmol/L)", None),
        ("body_weight", "Birth weight under 2500 g", None),
        ("hba1c", "Hemoglobin A 1", None),
        ("body_height", "Height at check in", None),
        ("prothrombin_time", "PT (H)", None),
        ("glucose", "", None),
    ],
)
def test_a_unit_in_a_name(key, name, unit):
    assert unit_in_name(name, ANALYTES[key]) == unit
