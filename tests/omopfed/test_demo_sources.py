"""One population, written as every source, gives the cohort that the generator drew."""

import pandas as pd
import pytest

from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import WRITERS, write_site
from tests.hospital import Hospital

# Between them: SI units, a unit that stands only in a comment, and many readmissions.
HOSPITAL = load_preset("five-hospitals")["D"].model_copy(update={"glucose_unit_in_comment": True})
# Traps that the cohort would not miss if a writer left them out: the reason that a table's account
# must hold, and values that the job must have written.
REASONS = {
    "epic": {"HNO_INFO": "in_error"},
    "epic-ehi": {"PATIENT": "left_out", "PAT_ENC_HSP": "left_out"},
    "cerner": {"PERSON_COMBINE": "encounter_moved", "CLINICAL_EVENT": "no_text"},
    "meditech-npr": {"AdmVitalSigns": "written", "AprEncVitalsSets": "written"},
    "meditech-mat": {"HimRec_Main": "in_error", "RegAcct_Main": "patient_skipped"},
}
VALUES = {
    "cerner": {
        ("persons", "birth_precision"): {"month", "year"},
        ("events", "vocabulary"): {"SNOMED", "ICD9CM"},
    },
    "meditech-mat": {("events", "source_code"): {"DEM:100.0010", "DEN:100.0010"}},
    "openmrs": {("persons", "birth_precision"): {"year"}},
}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def population():
    return draw_population(HOSPITAL, scale=0.4)


@pytest.fixture(scope="module", params=WRITERS)
def site(request, population, tmp_path_factory):
    """Released, and named after its writer."""
    site = Hospital(tmp_path_factory.mktemp("study"), request.param)
    write_site(site.folder, HOSPITAL, population, request.param)
    ran = site.configure(notes=True).run()
    assert ran.status == 0, ran.out + ran.err
    return site


def test_every_source_gives_the_true_cohort(site, population):
    truth = population.truth
    cohort = pd.read_parquet(site.out / "cohort").sort_values("admitted", ignore_index=True)
    pd.testing.assert_frame_equal(cohort[truth.columns], truth, check_dtype=False, rtol=1e-9)


def test_the_traps_were_met_and_added_no_person_or_note(site, population):
    written = {name: pd.read_parquet(site.out / "detail" / name) for name in ("persons", "events")}
    for table, reason in REASONS.get(site.code, {}).items():
        assert reason in site.account(table)
    for (table, column), values in VALUES.get(site.code, {}).items():
        assert values <= set(written[table][column])

    assert len(written["persons"]) == population.patients.merged_into.isna().sum()
    notes = written["events"].query("kind == 'notes'")
    true = population.notes if site.code != "meditech-npr" else population.notes[:0]  # No table.
    assert sorted(zip(notes.time, notes.value_text, strict=True)) == sorted(
        zip(true.time, true.text, strict=True)
    )
