import pytest

from vocab.analytes import Analytes
from vocab.starter import starter_vocabulary
from vocab.suggest.ranking import SEARCHED, LocalCode, Ranker


@pytest.fixture(scope="module")
def rank():
    rankers = {kind: Ranker(kind, starter_vocabulary(), Analytes.load()) for kind in SEARCHED}
    return lambda kind, *seen: rankers[kind].rank(LocalCode(*seen))


@pytest.mark.parametrize(
    ("seen", "loinc"),
    [
        (("GLUCOSE", None, "mg/dL"), "2345-7"),
        (("GLUCOSE", None, "mmol/L"), "14749-6"),
        (("Glucose", "CSF", "mg/dL"), "2342-4"),
        (("Creatinine, urine", None, "mg/dL"), "2161-8"),
        (("Sodium, whole blood", "Blood", "mEq/L"), "2947-0"),
        (("NA",), "2951-2"),
        (("Haemoglobin", None, "g/dL"), "718-7"),
        (("Creatinin", None, "mg/dL"), "2160-0"),
        (("Potasium",), "2823-3"),
        (("Triglyc",), "2571-8"),
        (("White blood cells", None, "K/uL"), "6690-2"),
        (("Neutrophils", None, "%"), "770-8"),
        (("Neutrophils", None, "10^9/L"), "751-8"),
        (("BP", None, "mmHg", True, 125.0), "8480-6"),
        (("BP", None, "mmHg", True, 66.0), "8462-4"),
    ],
)
def test_a_test_is_found_by_its_name_specimen_unit_and_values(rank, seen, loinc):
    assert rank("results", *seen)[0].concept.code == loinc


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        ("diagnoses", "UTI", "urinary tract infect"),
        ("diagnoses", "AFib", "atrial fibrillation"),
        ("procedures", "Sigmoid colon excision", "excision of sigmoid colon"),
        ("medications", "PARACETAMOL 325MG TAB", "acetaminophen 325 mg oral tablet"),
        ("medications", "digoxin 125 mcg tablet", "digoxin 0.125 mg oral tablet"),
        ("medications", "levothyroxine 75 mg tablet", "levothyroxine"),
    ],
)
def test_other_kinds_are_found_by_name(rank, kind, name, expected):
    assert expected in rank(kind, name)[0].concept.name.lower()


@pytest.mark.parametrize("kind", SEARCHED)
@pytest.mark.parametrize("name", ["", "???", "Zzyzx", "血糖"])
def test_a_name_like_no_other_gets_no_candidate(rank, kind, name):
    assert rank(kind, name) == []


def test_what_does_not_fit_is_said(rank):
    best = rank("results", "Potassium", "Stool", "mmHg")[0]
    assert "ANOTHER SPECIMEN" in best.why and "ANOTHER KIND OF UNIT" in best.why
    assert "VALUES ARE UNUSUAL" in rank("results", "Potassium", None, "mmol/L", True, 140.0)[0].why


@pytest.mark.slow
def test_accuracy_on_mimic(public):
    from benchmarks import suggest

    athena = suggest.athena_vocabulary(public / "reference" / "athena")
    items = suggest.lab_items(athena)
    used, held_out = (
        suggest.accuracy(part, suggest.ours(list(part["code"]), athena))
        for part in (items[items["rows"] > 0], items[items["rows"] == 0])
    )
    assert used["rows first"] >= 0.85
    assert used["rows in five"] >= 0.97
    assert used["items in five"] >= 0.92
    assert held_out["items in five"] >= 0.80
