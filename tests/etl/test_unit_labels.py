"""A missing or wrong unit blocks the release, and the proposed line mends it."""

import shutil

import pytest


def in_mg_dl(row):
    return {"value": row["value"] and str(round(float(row["value"]) * 18.0182, 6)), "unit": "mg/dL"}


def is_glucose(row):
    return row["code"] == "GLUCOSE" and row["value"].replace(".", "").isdigit()


def accept_proposal(site):
    shutil.copy(site.out / "report" / "proposed_mappings.csv", site.folder / "units.csv")
    ran = site.configure(mappings=["mappings.csv", "units.csv"]).run()
    assert ran.status == 0, ran.out + ran.err


def glucose(site):
    return {stay["stay_id"]: stay["glucose_mg_dl"] for stay in site.table("cohort")}


def origins(site):
    return {
        row["unit_origin"] for row in site.table("detail/events") if row["analyte"] == "glucose"
    }


def test_an_inferred_unit_reaches_omop_but_no_feature_until_it_is_confirmed(released):
    before = glucose(released)
    released.edit("results", lambda row: row["code"] == "GLUCOSE" and {"unit": ""})
    assert released.run().status == 3
    assert released.failed() == {"glucose_mg_dl.unit", "glucose_mg_dl.complete"}
    measurements = [
        r for r in released.table("omop/measurement") if r["measurement_source_value"] == "GLUCOSE"
    ]
    assert {(r["unit_concept_id"], r["unit_source_value"]) for r in measurements} == {(8840, None)}
    assert origins(released) == {"inferred"}
    assert set(glucose(released).values()) == {None}

    accept_proposal(released)
    assert origins(released) == {"mapped"}
    assert glucose(released) == before


NO_RANGE = {"low": "", "high": ""}
MISLABELLED = {
    "all": (lambda row: True, "All results are labelled mg/dL but look like mmol/L."),
    "from a date": (lambda row: row["time"] >= "2024-03-01", "The results from 2024-03-0"),
    "a fifth": (lambda row: row["time"][-5:-3] < "12" and float(row["value"]) < 15, "those below"),
}


@pytest.mark.parametrize("extent", MISLABELLED)
def test_a_wrong_label_is_named_and_never_corrected_silently(released, extent):
    stays_molar, words = MISLABELLED[extent]
    before = glucose(released)

    def relabel(row):
        if is_glucose(row):
            return NO_RANGE | ({"unit": "mg/dL"} if stays_molar(row) else in_mg_dl(row))
        return None

    released.edit("results", relabel)
    assert released.run().status == 3
    assert "glucose_mg_dl.label" in released.failed()
    (doubted,) = (unit for unit in released.report()["units"] if unit["doubted"])
    assert (doubted["code"], doubted["fix"]["unit"]) == ("GLUCOSE", "mmol/L")
    assert words in doubted["problem"]
    assert origins(released) == {"stated"}

    accept_proposal(released)
    assert glucose(released) == pytest.approx(before)


def test_a_doubt_about_a_test_that_is_no_feature_is_reported_but_blocks_nothing(released):
    released.edit("results", lambda row: row["code"] == "WEIGHT" and {"unit": "oz"})
    assert released.run().status == 0
    assert [unit["code"] for unit in released.report()["units"] if unit["doubted"]] == ["WEIGHT"]


def test_a_series_too_large_to_judge_whole_is_sampled_in_every_month(released):
    rows = released.read("results")
    usual = [row | NO_RANGE | in_mg_dl(row) for row in rows if is_glucose(row)]
    many = [row | {"record_id": copy} for row in usual for copy in range(40_000 // len(usual))]
    new_analyser = [
        row | NO_RANGE | {"unit": "mg/dL", "time": "2025-02-10"} for row in rows if is_glucose(row)
    ]
    released.write(
        "results", [r for r in rows if r["code"] != "GLUCOSE"] + many + new_analyser[:150]
    )
    released.published()
    (doubted,) = (unit for unit in released.report()["units"] if unit["doubted"])
    assert doubted["rows"] > 30_000
    assert "2025-01-31" < doubted["fix"]["from"] <= "2025-02-10"
