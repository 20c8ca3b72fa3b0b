"""A population in Epic's two dialects: Clarity, and the EHI export."""

from pathlib import Path

import pandas as pd

from omopfed.demo import epic_tables
from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import Tables, in_utc, stack, table, text, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.variants import with_false_patients
from omopfed.demo.writing import Setup, mapping

_TEST_PATIENTS = "test-patients"
# Categories whose lookups are left out of the extract.
_FIXED_NUMBERS = {
    "RESULT_STATUS_C": {"Preliminary": 2, "Final": 3, "Corrected": 4, "Incomplete": 5},
    "RESULT_FLAG_C": {"(NONE)": 1, "Abnormal": 2},
    "APPT_STATUS_C": {"Scheduled": 1, "Completed": 2, "Canceled": 3},
    "PAT_STATUS_C": {"Deceased": 2},
    "ENC_TYPE_C": {"Hospital Encounter": 3, "Telephone": 70, "Office Visit": 101},
}
# The others' lookup tables, and the key of each.
_LOOKUPS = {
    "SEX_C": ("ZC_SEX", "RCPT_MEM_SEX_C"),
    "ETHNIC_GROUP_C": ("ZC_ETHNIC_GROUP", "ETHNIC_GROUP_C"),
    "PATIENT_RACE_C": ("ZC_PATIENT_RACE", "PATIENT_RACE_C"),
    "ADT_PAT_CLASS_C": ("ZC_PAT_CLASS", "ADT_PAT_CLASS_C"),
    "DISCH_DISP_C": ("ZC_DISCH_DISP", "DISCH_DISP_C"),
    "HOSP_ADMSN_TYPE_C": ("ZC_HOSP_ADMSN_TYPE", "HOSP_ADMSN_TYPE_C"),
    "ADMIT_CONF_STAT_C": ("ZC_CONF_STAT", "ADMIT_CONF_STAT_C"),
    "PROBLEM_STATUS_C": ("ZC_PROBLEM_STATUS", "PROBLEM_STATUS_C"),
    "HV_DOSE_UNIT_C": ("ZC_MED_UNIT", "DISP_QTYUNIT_C"),
    "MED_ROUTE_C": ("ZC_ADMIN_ROUTE", "MED_ROUTE_C"),
    "ORDER_STATUS_C": ("ZC_ORDER_STATUS", "ORDER_STATUS_C"),
    "MAR_ACTION_C": ("ZC_MAR_RSLT", "RESULT_C"),
    "VAL_TYPE_C": ("ZC_VAL_TYPE", "VAL_TYPE_C"),
    "RXNORM_TERM_TYPE_C": ("ZC_RXNORM_TERM_TYPE", "RXNORM_TERM_TYPE_C"),
}


def write_clarity(extract: Path, hospital: Hospital, population: Population) -> Setup:
    tables = _labelled_tables(population, hospital.timezone) | {"RXNORM_CODES": _rxnorm_codes()}
    tables = _with_numbers(tables)
    icd10 = DIAGNOSES.index.to_series().replace("E11.22", "E11.22, N18.30")
    tables["CLARITY_EDG"]["CURRENT_ICD10_LIST"] = icd10
    tables["CL_ICD_PX"] = table(ICD_PX_ID=PROCEDURES.number, REF_BILL_CODE=PROCEDURES.index)
    write_tables(extract, tables)
    return Setup({"source": "epic"}, [_flowsheet_map(population.tests)])


def write_ehi(extract: Path, hospital: Hospital, population: Population) -> Setup:
    """The export holds no ICD or RxNorm codes, so the site maps its own ids."""
    population, test_patients = with_false_patients(population)
    tables = _labelled_tables(population, hospital.timezone)
    vitals, revisions = tables["IP_FLWSHT_MEAS"], tables["NOTE_ENC_INFO"]
    values = vitals.pop("MEAS_VALUE")
    tables["V_EHI_FLO_MEAS_VALUE"] = vitals[["FSD_ID", "LINE"]].assign(MEAS_VALUE_EXTERNAL=values)
    revisions["ENTRY_INSTANT_DTTM"] = in_utc(revisions.ENTRY_INSTANT_DTTM, hospital.timezone)
    tables[_TEST_PATIENTS] = table(patient_id=epic_tables.pat_id(test_patients))
    write_tables(extract, tables)
    mappings = [
        _flowsheet_map(population.tests),
        mapping("diagnoses", "DX:" + text(DIAGNOSES.number), "ICD10CM", DIAGNOSES.index),
        mapping("procedures", "PX:" + text(PROCEDURES.number), "ICD10PCS", PROCEDURES.index),
        mapping("medications", "MED:" + text(DRUGS.number), "RxNorm", DRUGS.index),
    ]
    settings = {
        "source": "epic",
        "options": {"note_times": "utc"},
        "leave_out": [f"{extract.name}/{_TEST_PATIENTS}.csv"],
    }
    return Setup(settings, mappings)


def _labelled_tables(population: Population, zone: str) -> Tables:
    results, tests = population.results, population.tests
    vital = results.test.map(tests.vital)
    charted = results[vital & (results.status == "valid")]
    return {
        **epic_tables.patient_tables(population.patients),
        **epic_tables.visit_tables(population.visits),
        **epic_tables.coded_tables(population),
        **epic_tables.lab_tables(results[~vital], tests[~tests.vital]),
        **epic_tables.flowsheet_tables(charted, tests[tests.vital]),
        **epic_tables.drug_tables(population.medications),
        **epic_tables.note_tables(population.notes, zone),
    }


def _with_numbers(tables: Tables) -> Tables:
    """Replace each X_C_NAME with a number in X_C, and add the lookups."""
    lookups = {}
    for rows in tables.values():
        for name in rows.filter(regex="_C_NAME$").columns:
            labels, column = rows.pop(name), name.removesuffix("_NAME")
            own = {label: n for n, label in enumerate(sorted(labels.dropna().unique()), 1)}
            rows[column] = labels.map(_FIXED_NUMBERS.get(column, own)).astype("Int64")
            if column not in _FIXED_NUMBERS:
                lookup, key = _LOOKUPS[column]
                lookups[lookup] = table(**{key: list(own.values())}, NAME=list(own))
    return tables | lookups


def _rxnorm_codes() -> pd.DataFrame:
    """A combination's first row is one of its ingredients."""
    combined = DRUGS[DRUGS.part != ""]
    return stack(
        table(MEDICATION_ID=combined.number, LINE=1, RXNORM_CODE=combined.part).assign(
            RXNORM_TERM_TYPE_C_NAME="Ingredient"
        ),
        table(MEDICATION_ID=DRUGS.number, LINE=2, RXNORM_CODE=DRUGS.index).assign(
            RXNORM_TERM_TYPE_C_NAME="Semantic Clinical Drug"
        ),
    )


def _flowsheet_map(tests: pd.DataFrame) -> pd.DataFrame:
    vitals = tests[tests.vital]
    return mapping("results", "FLO:" + text(vitals.number), "LOINC", vitals.loinc)
