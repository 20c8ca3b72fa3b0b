"""Unit spellings against maps that others made, and UCUM against its functional tests."""

import csv
from decimal import Decimal
from functools import cache
from xml.etree import ElementTree

import pandas as pd

from benchmarks.units_data import ANALYTES, data, is_held_out, mimic_labs
from vocab.ucum import measure
from vocab.units import read_unit, ucum_of_omop_code

# Model-labelled meanings. OHDSI's map lacks some spellings, and cannot look at the test.
_UNMAPPED = {"g/dL": "g/dL", "mL/min": "mL/min", "mg/mg": "mg/mg"}
_ENZYMES = ("50861", "50863", "50867", "50878", "50910", "50927", "50954", "50956")
_FOR_THE_TEST = {
    **{(item, "IU/L"): "U/L" for item in _ENZYMES},
    **{(item, "units"): "[pH]" for item in ("50820", "50831", "51094", "51491")},
    ("51249", "%"): "g/dL",
}


@cache
def unit_concepts() -> dict[int, str]:
    concepts = pd.read_csv(
        data("reference/athena/CONCEPT.csv"), sep="\t", quoting=csv.QUOTE_NONE, na_filter=False
    )
    units = concepts[concepts["vocabulary_id"] == "UCUM"]
    return dict(zip(units["concept_id"], units["concept_code"], strict=True))


def mimic_spellings() -> pd.DataFrame:
    """Read each unit that a numeric lab result states, and compare it with OHDSI's map."""
    mapped = pd.read_csv(data("data/mimic_mappings/gcpt_meas_unit.csv")).set_index("concept_code")
    theirs = mapped["target_concept_id"].map(unit_concepts()).dropna().map(ucum_of_omop_code)
    labs = mimic_labs().query("unit != ''")
    rows = labs.groupby(["code", "loinc", "unit"]).size().rename("rows").reset_index()
    ours = [read_unit(row.unit, ANALYTES.of(row.loinc)) for row in rows.itertuples()]
    meant = [
        _FOR_THE_TEST.get((row.code, row.unit)) or theirs.get(row.unit) or _UNMAPPED[row.unit]
        for row in rows.itertuples()
    ]
    return rows.assign(
        ours=ours, meant=meant, right=list(map(_mean_the_same, ours, meant, strict=True))
    )


def claims_spellings() -> pd.DataFrame:
    """Read the spellings in OHDSI's JNJ_UNITS map whose concept has a UCUM meaning."""
    table = pd.read_csv(
        data("reference/ucum/ohdsi_jnj_units.tsv"),
        sep="\t",
        quoting=csv.QUOTE_NONE,
        na_filter=False,
    )
    codes = table["target_concept_id"].map(unit_concepts()).dropna()
    rows = pd.DataFrame({"text": table["source_code"], "theirs": codes.map(ucum_of_omop_code)})
    # Much of the map is whole results, such as `lb^value=01/06/09-216 status-lb`.
    rows = rows[~rows["text"].str.contains("^value=", regex=False)].dropna()
    rows = rows.assign(ours=rows["text"].map(read_unit))
    return rows.assign(
        held_out=rows["text"].str.lower().map(is_held_out),
        agrees=list(map(_mean_the_same, rows["ours"], rows["theirs"], strict=True)),
    )


def _mean_the_same(ours: str | None, theirs: str) -> bool:
    return isinstance(ours, str) and measure(ours) == measure(theirs)


def functional_tests() -> dict[str, list[bool]]:
    """Run the validation and conversion cases of the UCUM functional tests."""
    tests = ElementTree.parse(data("reference/ucum/ucum-functional-tests.xml"))
    return {
        "validation": [
            (measure(case.attrib["unit"]) is not None) == (case.get("valid") == "true")
            for case in tests.iterfind("validation/case")
        ],
        "conversion": [_converts(case.attrib) for case in tests.iterfind("conversion/case")],
    }


def _converts(case: dict[str, str]) -> bool:
    """An outcome is right to the digits that the case gives, or to those of a double."""
    source, target = measure(case["srcUnit"]), measure(case["dstUnit"])
    if source is None or target is None or source.dimension != target.dimension:
        return False
    outcome = Decimal(case["outcome"])
    last_digit = 10.0 ** int(outcome.as_tuple().exponent)
    error = abs(float(case["value"]) * float(source.size / target.size) - float(outcome))
    return error <= max(last_digit / 2, float(outcome) * 1e-14)
