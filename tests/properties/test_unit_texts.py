"""Any spelling of a unit means what Pint says it does, and any text is safe to read."""

import math
from functools import cache
from itertools import product

import pint
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.properties.seeded import seeded
from vocab.analytes import Analytes
from vocab.ucum import measure
from vocab.unit_clues import OWN_VALUE, unit_in_comment, unit_in_name, unit_in_note
from vocab.units import conversion, read_unit

ANALYTES = Analytes.load()
GLUCOSE = ANALYTES["glucose"]
registry = cache(pint.UnitRegistry)

# By Pint's names.
PREFIXES = {
    "": [""],
    "deci": ["d", "deci"],
    "milli": ["m", "milli"],
    "micro": ["u", "µ", "mc", "micro"],
    "nano": ["n", "nano"],
    "pico": ["p", "pico"],
}
AMOUNTS = {"gram": ["g", "gm", "grams"], "mole": ["mol", "moles"]}
VOLUMES = {"liter": ["L", "litre", "liters"]}
PIECES = (
    "m|g|d|l|L|U|k|K|u|µ|mol|eq|IU|Cel|[degF]|[in_i]|Y|y|hr|min|cu|sq|per|x|e|E|FEU|creat| "
    "|/|/|.|*|^|-|(|)|[|]|{|}|{a}|%|²|°|0|1|2|9|10|99|100|10*|10*99.|1.73"
)


def spelt(bases):
    return st.sampled_from(
        [
            (prefix + base, start + rest)
            for (prefix, starts), (base, rests) in product(PREFIXES.items(), bases.items())
            for start, rest in product(starts, rests)
        ]
    )


@pytest.mark.parametrize("analyte", ANALYTES, ids=lambda analyte: analyte.key)
def test_a_value_survives_the_round_trip_through_any_two_units(analyte):
    for one, other in product(analyte.units_in_use, repeat=2):
        there, back = (analyte.substance.between(*ends) for ends in ((one, other), (other, one)))
        for value in analyte.possible:
            assert back(there(value)) == pytest.approx(value, rel=1e-12, abs=1e-9)
            direct = conversion(analyte, one)(value)
            assert conversion(analyte, other)(there(value)) == pytest.approx(direct, abs=1e-9)
    for unit in analyte.units_in_use:
        assert conversion(analyte, read_unit(unit, analyte)) == conversion(analyte, unit), unit


@seeded(150)
@given(
    spelt(AMOUNTS),
    st.sampled_from(["/", " / ", " per "]),
    st.sampled_from([1, 10, 100]),
    spelt(VOLUMES),
    st.sampled_from([str, str.lower, str.title]),
)
def test_a_concentration_converts_as_pint_converts_it(amount, per, count, volume, case):
    text = case(f"{amount[1]}{per}{count if count > 1 else ''}{volume[1]}")
    quantity = registry()(amount[0]) / (count * registry()(volume[0]))
    if amount[0].endswith("mole"):
        quantity *= GLUCOSE.substance.molar_mass * registry()("gram / mole")
    convert = conversion(GLUCOSE, read_unit(text, GLUCOSE))
    assert convert(1) == pytest.approx(quantity.m_as("mg / dL"), rel=1e-12), text


@pytest.mark.parametrize("text", ["[degF]{oral}", "[degF]/1", "{oral}.[degF]", "[degF]1"])
def test_a_temperature_keeps_its_zero_however_it_is_written(text):
    assert conversion(ANALYTES["body_temperature"], text)(98.6) == pytest.approx(37)


@seeded(300)
@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join) | st.text(max_size=100)
)
@example("10*99.10*99.10*99.10*99.mg/dL")
@example("ym99/Ym99.mg/dL")
def test_any_text_gives_valid_ucum_with_a_usable_factor_or_nothing(text):
    for analyte in (GLUCOSE, ANALYTES["leukocytes"], ANALYTES["body_temperature"]):
        if ucum := read_unit(text, analyte):
            assert measure(ucum)
            convert = conversion(analyte, ucum)
            assert convert is None or 0 < convert.scale < math.inf


WORDS = (
    "glucose potassium blood result units in reported was previous or per not by and 5.8 "
    "mg/dL mmol/L mmHg (calc) , . ; : - ( ) [ ] < = _ / § § \n"
)


@seeded(150)
@given(
    st.tuples(
        st.sampled_from(["", "Units:", "Glucose §", "Glucose", "Reported in"]),
        *[st.sampled_from(WORDS.split(" ")) | st.sampled_from(["", "mg/dL", "(mmol/L)"])] * 5,
    ).map(" ".join)
)
def test_a_unit_that_is_found_in_text_stands_in_it_and_can_measure_the_test(text):
    for find in (unit_in_comment, unit_in_name, unit_in_note):
        if unit := find(text, GLUCOSE):
            assert unit in ("mg/dL", "mmol/L")
            assert unit in text


def test_repeated_names_do_not_make_a_comment_slow_to_read():
    """Trying both readings of each name would take longer than anyone waits for a test."""
    names, systolic = "Systolic blood pressure " * 60, ANALYTES["systolic_bp"]
    assert unit_in_comment(f"{names}?", systolic) is None
    assert unit_in_comment(f"{names}{OWN_VALUE} mmHg", systolic) == "mm[Hg]"
