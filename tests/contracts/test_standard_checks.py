"""Each of DataQualityDashboard's check types passes on a clean site, and fails on a damaged one."""

import csv
import json
import shutil
from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from contracts.cdm import cdm_tables
from contracts.checks.dqd.rules import row_rules
from tests import download
from tests.hospital import Hospital, omopfed
from vocab.starter import starter_rows

PREGNANCY, PROSTATE, BELOW_PROSTATE = range(2_100_000_001, 2_100_000_004)
CONCEPTS = download.CONCEPTS | {
    PREGNANCY: ("ICD10CM", "O80", "Condition", False, "A delivery"),
    PROSTATE: ("SNOMED", "741007", "Procedure", True, "A root"),
    BELOW_PROSTATE: ("SNOMED", "9030", "Procedure", True, "Below it"),
}
ID = {row["concept_code"]: id_ for id_, row in starter_rows().items()}


def damage(site, table, change):
    folder = site.out / "omop" / table
    stored = pq.read_table(folder)
    rows = stored.to_pandas(types_mapper=pd.ArrowDtype)
    changed = change(rows)
    shutil.rmtree(folder)
    folder.mkdir()
    written = pa.Table.from_pandas(rows if changed is None else changed, preserve_index=False)
    pq.write_table(written, folder / "damaged.parquet")


def put(site, table, rows, **values):
    def change(frame):
        for name, value in values.items():
            frame.loc[frame.index[rows], name] = value

    damage(site, table, change)


def validated(site):
    ran = omopfed(site.root, "validate", "--site", site.code)
    assert ran.status in (0, 3), ran.err
    report = json.loads((site.root / "out" / "B.validate" / "report.json").read_text())
    return {check["name"].removeprefix("dqd."): check for check in report["checks"]}


@pytest.fixture(scope="module")
def damaged(_released, tmp_path_factory):
    site = Hospital(shutil.copytree(_released, tmp_path_factory.mktemp("dqd") / "study"))
    athena = download.write_download(site.root / "athena", CONCEPTS)
    with (athena / "CONCEPT_ANCESTOR.csv").open("a") as file:
        file.write(f"{PROSTATE}\t{BELOW_PROSTATE}\t1\t1\n")
    site.configure(vocabulary=athena)
    tenth, half, one = slice(None, None, 10), slice(1, None, 2), slice(0, 1)
    long_ago, far_ahead = date(1890, 1, 1), date.today() + timedelta(400)

    put(site, "visit_occurrence", one, visit_concept_id=None, visit_type_concept_id=ID["F"])
    put(site, "measurement", tenth, measurement_date=long_ago)
    put(site, "measurement", slice(1, 3), measurement_id=7, visit_occurrence_id=7)
    put(site, "measurement", half, unit_concept_id=ID["kg"])
    put(site, "measurement", slice(0, None, 2), unit_concept_id=ID["mmol/L"])
    put(site, "drug_exposure", tenth, drug_exposure_start_date=far_ahead, drug_concept_id=0)
    put(site, "drug_exposure", half, drug_source_concept_id=0)
    put(site, "drug_era", one, drug_concept_id=download.PILL)
    men = [p["person_id"] for p in site.table("omop/person") if p["gender_concept_id"] == ID["M"]]
    of_men = [row["person_id"] in men for row in site.table("omop/condition_occurrence")]
    put(site, "condition_occurrence", of_men, condition_source_concept_id=PREGNANCY)
    put(site, "condition_occurrence", one, condition_concept_id=download.OLD)
    put(site, "procedure_occurrence", half, procedure_concept_id=BELOW_PROSTATE)
    put(site, "death", slice(None), death_date=date(2015, 1, 1))
    damage(site, "condition_era", lambda rows: rows[:1])
    damage(
        site,
        "observation_period",
        lambda rows: pd.concat([rows, rows[:1].assign(observation_period_id=1)]),
    )
    return validated(site)


FAILS_AT = {
    "isRequired": "visit_occurrence.visit_concept_id: 1 of",
    "measureValueCompleteness": "visit_occurrence.visit_concept_id: 1 of",
    "isPrimaryKey": "measurement.measurement_id: 1 of",
    "isForeignKey": "measurement.visit_occurrence_id: 2 of",
    "fkDomain": "visit_occurrence.visit_type_concept_id: 1 of",
    "fkClass": "drug_era.drug_concept_id: 1 of",
    "isStandardValidConcept": "condition_occurrence.condition_concept_id: 1 of",
    "measurePersonCompleteness": "condition_era: ",
    "measureConditionEraCompleteness": "condition_era: ",
    "measureObservationPeriodOverlap": "observation_period.person_id: 1 of",
    "standardConceptRecordCompleteness": "drug_exposure.drug_concept_id: ",
    "sourceConceptRecordCompleteness": "drug_exposure.drug_source_concept_id: ",
    "sourceValueCompleteness": "drug_exposure.drug_source_value: ",
    "plausibleValueLow": "measurement.measurement_date: ",
    "plausibleValueHigh": "drug_exposure.drug_exposure_start_date: ",
    "plausibleTemporalAfter": "drug_exposure.drug_exposure_end_date: ",
    "plausibleStartBeforeEnd": "drug_exposure.drug_exposure_start_date: ",
    "plausibleAfterBirth": "measurement.measurement_date: ",
    "plausibleDuringLife": "visit_occurrence.visit_start_date: ",
    "plausibleBeforeDeath": "measurement.measurement_date: ",
    "withinVisitDates": "measurement.measurement_date: ",
    "plausibleGender": "condition_occurrence.condition_concept_id of sex F: ",
    "plausibleGenderUseDescendants": "procedure_occurrence.procedure_concept_id of sex M: ",
    "plausibleUnitConceptIds": "measurement.LOINC 2345-7: ",
}
OF_SHAPE = {
    "cdmTable": "specimen: ",
    "cdmField": "measurement.range_low: ",
    "cdmDatatype": "drug_exposure.refills: ",
}


@pytest.fixture(scope="module")
def misshapen(_released, tmp_path_factory):
    site = Hospital(shutil.copytree(_released, tmp_path_factory.mktemp("dqd") / "study"))
    shutil.rmtree(site.out / "omop" / "specimen")
    damage(site, "measurement", lambda rows: rows.drop(columns="range_low"))
    damage(site, "drug_exposure", lambda rows: rows.assign(refills="two"))
    return validated(site)


@pytest.mark.parametrize("kind", FAILS_AT | OF_SHAPE)
def test_each_type_fails_where_the_damage_is(kind, damaged, misshapen, _released):
    check, place = (misshapen if kind in OF_SHAPE else damaged)[kind], (FAILS_AT | OF_SHAPE)[kind]
    assert check["status"] == "fail"
    assert any(line.startswith(place) for line in check["details"]), check["details"]
    (clean,) = (c for c in Hospital(_released).report()["checks"] if c["name"] == f"dqd.{kind}")
    assert not any(line.startswith(place.partition(":")[0]) for line in clean["details"])


def test_swapped_sexes_and_unconverted_units_block(damaged):
    for name in ("sex.agrees", "units.canonical"):
        assert (damaged[name]["status"], damaged[name]["blocks"]) == ("fail", True)


def test_a_check_that_could_not_run_blocks_even_if_it_only_warns(misshapen):
    check = misshapen["withinVisitDates"]
    assert (check["status"], check["only_warns"], check["blocks"]) == ("could not run", True, True)


def test_a_check_with_nothing_to_look_at_has_neither_passed_nor_failed(_released):
    checks = {check["name"]: check for check in Hospital(_released).report()["checks"]}
    check = checks["dqd.plausibleGender"]
    assert (check["status"], check["blocks"]) == ("not applicable", False)


def reference(public, level):
    path = public / "reference" / "dqd" / f"OMOP_CDMv5.4_{level}.csv"
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return list(csv.DictReader(file))


def test_the_types_are_the_dashboards(public):
    published = {row["checkName"] for row in reference(public, "Check_Descriptions")}
    assert published == set(FAILS_AT | OF_SHAPE)


def test_every_row_check_of_the_dashboard_is_generated_with_its_limit(public):
    ours = {
        (rule.type, table, rule.field): rule.most
        for table in cdm_tables()
        for rule in row_rules(table, date.today())
    }
    types = {kind for kind, _, _ in ours} - {"isForeignKey", "measureObservationPeriodOverlap"}
    theirs = {
        (kind, row["cdmTableName"].lower(), row["cdmFieldName"].strip('"')): int(limit) / 100
        for row in reference(public, "Field_Level")
        for kind in types
        if row["databaseSchema"] != "vocab" and row[kind] not in ("", "No")
        if (limit := row[f"{kind}Threshold"])
    }
    assert len(theirs) > 800
    assert {key: limit for key, limit in theirs.items() if ours.get(key) != limit} == {}
