"""The public FHIR, Synthea and OMOP sets, with the site settings in public/.

None holds all that the readmission contract asks for, so each test says which checks must fail.
"""

from pathlib import Path

import pytest
import yaml

from tests.etl.round_trip import assert_same_cohort, exported, read_back, validated

pytestmark = pytest.mark.slow

NO_RESIDENCE = {"residence.complete"}  # No set says urban or rural.
NO_VITALS = {"systolic_bp.complete", "diastolic_bp.complete", "heart_rate.complete"}
NO_LABS = {"glucose_mg_dl.complete", "creatinine_mg_dl.complete"}
NO_DISPOSITION = {"discharge_disposition.complete"}
DRUGS_UNKNOWN = {"medications_count.codes"}  # The test vocabulary has no NDC, and part of RxNorm.
FEW_PATIENTS = {"cohort.size"}


@pytest.fixture
def refused(hospital, public):
    """Runs a set, which must lose no row and be refused by the contract."""

    def run(name):
        settings = yaml.safe_load((Path(__file__).with_name("public") / f"{name}.yaml").read_text())
        paths = {"extract": public / "data" / name, "vocabulary": public / "reference" / "athena"}
        ran = hospital.configure(**settings, **paths).run()
        assert ran.status == 3, ran.err
        fates = [fate for table in hospital.report()["account"] for fate in table["fates"]]
        assert [fate for fate in fates if fate["outcome"] == "quarantined"] == []
        return hospital

    return run


def persons_stays_and_readmissions(site):
    labels = [stay["readmitted_30d"] for stay in site.table("cohort")]
    return len(site.table("omop/person")), len(labels), sum(labels)


def test_mimic_on_fhir_gives_the_cohort_of_its_csv(refused):
    site = refused("mimic_iv_demo_fhir")
    assert persons_stays_and_readmissions(site) == (100, 251, 50)
    assert site.account("Encounter") == {"written": 325, "merged_record": 312}
    # This copy has no laboratory Observations. Most of its procedures are the ICU's own items
    # and a SNOMED code for taking vital signs, which the test vocabulary lacks.
    assert site.failed() == NO_RESIDENCE | NO_LABS | DRUGS_UNKNOWN | {"procedure_flag.codes"}


def test_mimic_survives_export_to_fhir(refused):
    site = refused("mimic_iv_demo_fhir")
    copy = exported(site)
    assert len(validated(copy.extract, every=10)["Encounter"]) == 325
    read_back(copy)
    assert_same_cohort(site.table("cohort"), copy.table("cohort"))
    assert copy.failed() == site.failed()


def test_synthea_bundles(refused):
    site = refused("synthea_fhir_bundles")
    assert persons_stays_and_readmissions(site) == (203, 154, 27)
    assert site.account("Observation") == {"written": 27_694}
    # Synthea measures its patients at check-ups, and seldom in hospital. Four in five of its stays
    # have no diagnosis of their own, and one in three no drug.
    empty_stays = {"stays.diagnoses", "stays.medications"}
    assert site.failed() == NO_RESIDENCE | NO_VITALS | NO_LABS | empty_stays


def test_synthea_bulk_export(refused):
    site = refused("synthea_bulk_fhir")
    assert persons_stays_and_readmissions(site) == (13, 49, 12)
    assert len(site.table("omop/note")) == 1215
    # It has no Observations, and three dispositions.
    missing = NO_RESIDENCE | NO_VITALS | NO_LABS | NO_DISPOSITION
    assert site.failed() == missing | FEW_PATIENTS | DRUGS_UNKNOWN


def test_synthea_csv(refused):
    site = refused("synthea_csv")
    assert persons_stays_and_readmissions(site) == (27, 8, 0)
    assert sum(table["read"] for table in site.report()["account"]) == 3003
    missing = NO_RESIDENCE | NO_VITALS | NO_LABS | NO_DISPOSITION
    assert site.failed() == missing | FEW_PATIENTS | {"label.rate"}  # Nobody is readmitted.


def test_synthea_in_omop_5_4(refused):
    site = refused("synthea_omop54")
    assert persons_stays_and_readmissions(site) == (28, 13, 1)
    assert site.failed() == NO_RESIDENCE | NO_VITALS | FEW_PATIENTS


def test_mimic_in_omop_5_3(refused):
    site = refused("mimic_iv_demo_omop")
    # This older release has 270 of the CSV's 275 admissions, and this copy no measurements.
    assert persons_stays_and_readmissions(site) == (100, 246, 51)
    assert site.failed() == NO_RESIDENCE | NO_VITALS | NO_LABS | DRUGS_UNKNOWN
