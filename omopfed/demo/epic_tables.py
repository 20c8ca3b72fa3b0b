"""A population as Epic's tables, with each category as a label in X_C_NAME."""

import pandas as pd

from omopfed.demo.catalogue import DIAGNOSES, DRUGS, OUNCES_PER_KG, PROCEDURES
from omopfed.demo.frames import (
    Tables,
    by_line,
    in_turn,
    in_utc,
    line_numbers,
    minutes,
    numbered,
    stack,
    table,
    text,
)
from omopfed.demo.population import Population
from omopfed.demo.results import above_range, plain_numbers

# Flowsheets store these in ounces, inches and Fahrenheit: a factor and an offset.
_US_UNITS = {"weight": (OUNCES_PER_KG, 0), "height": (1 / 2.54, 0), "temperature": (1.8, 32)}
_VALUE_TYPES = {
    "weight": "Patient Weight",
    "height": "Patient Height",
    "temperature": "Temperature",
}

_RACES = {
    "white": "White or Caucasian",
    "black": "Black or African American",
    "asian": "Asian",
    "american_indian": "American Indian or Alaska Native",
    "pacific_islander": "Other Pacific Islander",
    "unknown": "Patient Refused",
}
_ETHNICITIES = {"hispanic": "Hispanic or Latino", "not_hispanic": "Not Hispanic or Latino"}
_DISPOSITIONS = {
    "home": "Home or Self Care",
    "facility": "Skilled Nursing Facility",
    "ama": "Left Against Medical Advice",
    "unknown": "Unknown",
    "death": "Expired",
    "hospice": "Hospice/Home",
    "acute_transfer": "Short Term Hospital",
}
_RESULT_STATUSES = {"valid": "Final", "preliminary": "Preliminary", "in_error": "Incomplete"}


def pat_id(patient: pd.Series) -> pd.Series:
    return "Z" + text(patient)


def _date_real(time: pd.Series) -> pd.Series:
    return (time - pd.Timestamp("1840-12-31")).dt.days


def patient_tables(patients: pd.DataFrame) -> Tables:
    mixed, merged = patients[patients.second_race.notna()], patients[patients.merged_into.notna()]
    races = [
        table(PAT_ID=pat_id(rows.patient), LINE=line, PATIENT_RACE_C_NAME=race.map(_RACES))
        for line, rows, race in ((1, patients, patients.race), (2, mixed, mixed.second_race))
    ]
    return {
        "PATIENT": table(
            PAT_ID=pat_id(patients.patient),
            PAT_NAME=patients.family_name.str.upper() + "," + patients.given_name.str.upper(),
            ADD_LINE_1=patients.street,
            ZIP=patients.postcode,
            BIRTH_DATE=patients.birth_date,
            SEX_C_NAME=patients.sex.str.title(),
            ETHNIC_GROUP_C_NAME=patients.ethnicity.map(_ETHNICITIES),
            DEATH_DATE=patients.death,
            PAT_STATUS_C_NAME=patients.death.notna().map({True: "Deceased", False: None}),
        ),
        "PATIENT_RACE": stack(*races),
        "PAT_MERGE_HISTORY": table(
            PAT_ID=pat_id(merged.merged_into), PATIENT_MRG_HIST=pat_id(merged.patient)
        ),
    }


def visit_tables(visits: pd.DataFrame) -> Tables:
    hospital = visits[visits.kind != "outpatient"]
    came = hospital.status != "planned"
    admitted = came & hospital.kind.isin(["inpatient", "non_acute"])
    confirmations = {"valid": "Completed", "cancelled": "Canceled", "planned": "Pending"}
    return {
        "PAT_ENC": _contacts(visits),
        "PAT_ENC_HSP": table(
            PAT_ENC_CSN_ID=hospital.visit,
            HSP_ACCOUNT_ID=hospital.account,
            INPATIENT_DATA_ID=hospital.visit,
            ADT_PAT_CLASS_C_NAME=hospital.kind.replace("non_acute", "inpatient rehab").str.title(),
            HOSP_ADMSN_TIME=hospital.start.where(came),
            INP_ADM_DATE=hospital.on_ward.fillna(hospital.start).where(admitted),
            HOSP_DISCH_TIME=hospital.end,
            DISCH_DISP_C_NAME=hospital.disposition.map(_DISPOSITIONS),
            HOSP_ADMSN_TYPE_C_NAME=hospital.planned.map({True: "Elective", False: "Emergency"}),
            ADMIT_CONF_STAT_C_NAME=hospital.status.map(confirmations),
        ),
    }


def _contacts(visits: pd.DataFrame) -> pd.DataFrame:
    every = table(
        PAT_ENC_CSN_ID=visits.visit,
        PAT_ID=pat_id(visits.patient),
        CONTACT_DATE=visits.start.dt.normalize(),
        PAT_ENC_DATE_REAL=_date_real(visits.start),
        ENC_TYPE_C_NAME="Hospital Encounter",
    )
    clinic = visits[visits.kind == "outpatient"]
    seen = every.loc[clinic.index].assign(ENC_TYPE_C_NAME="Office Visit")
    calls = seen[::4].assign(ENC_TYPE_C_NAME="Telephone")
    calls[["PAT_ENC_CSN_ID", "PAT_ENC_DATE_REAL"]] += [len(visits), 0.01]
    booked = seen[1::4].assign(APPT_STATUS_C_NAME=in_turn(seen[1::4], "Scheduled", "Canceled"))
    booked["PAT_ENC_CSN_ID"] += len(visits)
    seen = seen.assign(
        APPT_STATUS_C_NAME="Completed",
        CHECKIN_TIME=clinic.start,
        CHECKOUT_TIME=clinic.end,
        INPATIENT_DATA_ID=clinic.visit,
        WEIGHT=2200 + clinic.patient * 37 % 1200,
        HEIGHT="5' " + text(clinic.patient % 12) + '"',
    )
    return stack(every.drop(clinic.index), seen, booked, calls.astype({"PAT_ENC_CSN_ID": "int64"}))


def coded_tables(population: Population) -> Tables:
    visits = population.visits.set_index("visit")
    every, done = population.diagnoses, population.procedures
    every = every.assign(DX_ID=every.code.map(DIAGNOSES.number), day=every.time.dt.normalize())
    at_clinic = every.visit.map(visits.kind) == "outpatient"
    final, clinic = every[~at_clinic], every[at_clinic & (every.status != "unconfirmed")]
    listed = (clinic.status == "in_error") | (clinic.diagnosis % 2 == 0)
    problems, seen = clinic[listed], clinic[~listed]
    return {
        "HSP_ACCT_DX_LIST": table(
            HSP_ACCOUNT_ID=final.visit.map(visits.account),
            LINE=line_numbers(final.visit),
            DX_ID=final.DX_ID,
        ),
        "PAT_ENC_DX": table(PAT_ENC_CSN_ID=seen.visit, CONTACT_DATE=seen.day, DX_ID=seen.DX_ID),
        "PROBLEM_LIST": table(
            PAT_ID=pat_id(problems.patient),
            DX_ID=problems.DX_ID,
            NOTED_DATE=problems.day,
            PROBLEM_STATUS_C_NAME=problems.status.map({"valid": "Active", "in_error": "Deleted"}),
        ),
        "CLARITY_EDG": table(DX_ID=DIAGNOSES.number, DX_NAME=DIAGNOSES.name),
        "HSP_ACCT_PX_LIST": table(
            HSP_ACCOUNT_ID=done.visit.map(visits.account),
            FINAL_ICD_PX_ID=done.code.map(PROCEDURES.number),
            PROC_DATE=done.time.dt.normalize(),
        ),
    }


def lab_tables(labs: pd.DataFrame, tests: pd.DataFrame) -> Tables:
    """Each result has an order of its own, and a correction is a second contact on it."""
    corrected = labs.earlier_value.notna()
    first = labs.assign(
        value=labs.earlier_value.fillna(labs.value),
        contact=_date_real(labs.time),
        label=labs.status.map(_RESULT_STATUSES),
    )
    second = labs[corrected].assign(contact=first.contact[corrected] + 0.01, label="Corrected")
    rows = stack(first, second)
    worded = rows.test == "covid"
    abnormal = above_range(rows, tests)
    return {
        "ORDER_PROC": table(ORDER_PROC_ID=labs.result, PAT_ENC_CSN_ID=labs.visit),
        "ORDER_PROC_2": table(ORDER_PROC_ID=labs.result, SPECIMN_TAKEN_TIME=labs.time),
        "ORDER_RESULTS": table(
            ORDER_PROC_ID=rows.result,
            ORD_DATE_REAL=rows.contact,
            LINE=1,
            COMPONENT_ID=rows.test.map(tests.number),
            COMPON_LNC_ID=rows.test.map(tests.number),
            ORD_VALUE=rows.value.mask(worded),
            ORD_RAW_VALUE=rows.value.mask(worded).str.replace(".", ","),
            ORD_NUM_VALUE=plain_numbers(rows).fillna(9999999),
            REFERENCE_UNIT=rows.unit,
            REFERENCE_LOW=rows.test.map(tests.low),
            REFERENCE_HIGH=rows.test.map(tests.high),
            RESULT_FLAG_C_NAME=abnormal.map({True: "Abnormal", False: "(NONE)"}),
            RESULT_STATUS_C_NAME=rows.label,
            RESULT_DATE=rows.time.dt.normalize(),
            COMPONENT_COMMENT=rows.comment,
        ),
        "ORDER_RES_COMMENT": table(
            ORDER_ID=rows.result,
            CONTACT_DATE_REAL=rows.contact,
            LINE=1,
            LINE_COMMENT=1,
            RESULTS_CMT=rows.value,
        )[worded],
        "CLARITY_COMPONENT": table(COMPONENT_ID=tests.number, NAME=tests.name.str.upper()),
        "LNC_DB_MAIN": table(RECORD_ID=tests.number, LNC_CODE=tests.loinc),
    }


def flowsheet_tables(vitals: pd.DataFrame, tests: pd.DataFrame) -> Tables:
    value = vitals.value.copy()
    for test, (factor, offset) in _US_UNITS.items():
        rows = vitals.test == test
        value[rows] = text((value[rows].astype(float) * factor + offset).round(1))
    records = vitals.visit.drop_duplicates()
    return {
        "IP_FLWSHT_MEAS": table(
            FSD_ID=vitals.visit,
            LINE=line_numbers(vitals.visit),
            FLO_MEAS_ID=vitals.test.map(tests.number),
            RECORDED_TIME=vitals.time,
            MEAS_VALUE=value,
        ),
        "IP_FLWSHT_REC": table(FSD_ID=records, INPATIENT_DATA_ID=records),
        "IP_FLO_GP_DATA": table(
            FLO_MEAS_ID=tests.number,
            FLO_MEAS_NAME=tests.name.str.upper(),
            UNITS=tests.unit,  # As displayed, not as stored.
            VAL_TYPE_C_NAME=[_VALUE_TYPES.get(test, "Numeric Type") for test in tests.index],
        ),
    }


def drug_tables(medications: pd.DataFrame) -> Tables:
    orders = medications[medications.type == "prescription"]
    doses = medications[medications.type == "administration"]
    not_given = in_turn(doses, "Missed", "Canceled Entry", "Stopped")
    return {
        "ORDER_MED": table(
            ORDER_MED_ID=orders.order,
            PAT_ENC_CSN_ID=orders.visit,
            MEDICATION_ID=orders.code.map(DRUGS.number),
            ORDER_START_TIME=orders.time,
            ORDER_END_TIME=orders.end,
            HV_DISCRETE_DOSE=orders.code.map(DRUGS.dose),
            HV_DOSE_UNIT_C_NAME="mg",
            MED_ROUTE_C_NAME="Oral",
            ORDER_STATUS_C_NAME=orders.status.map({"valid": "Completed", "cancelled": "Canceled"}),
        ),
        "MAR_ADMIN_INFO": table(
            ORDER_MED_ID=doses.order,
            LINE=line_numbers(doses.order),
            TAKEN_TIME=doses.time,
            MAR_ACTION_C_NAME=not_given.mask(doses.status == "valid", "Given"),
            SIG=doses.code.map(DRUGS.dose),
        ),
        "CLARITY_MEDICATION": table(MEDICATION_ID=DRUGS.number, NAME=DRUGS.name.str.upper()),
    }


def note_tables(notes: pd.DataFrame, zone: str) -> Tables:
    """Every fifth note has an earlier revision, and every twentieth a copy that was deleted."""
    copies = notes[::20]
    notes = stack(notes, copies.assign(note=copies.note + len(notes), deleted=copies.time))
    drafts = notes[::5].assign(text="Draft.", time=notes.time[::5] - minutes(5))
    revisions = numbered(stack(drafts, notes), "serial")
    lines = by_line(revisions, "text")
    return {
        "HNO_INFO": table(
            NOTE_ID=notes.note,
            PAT_ENC_CSN_ID=notes.visit,
            DELETE_INSTANT_DTTM=in_utc(notes.deleted + minutes(5), zone),
        ),
        "NOTE_ENC_INFO": table(
            CONTACT_SERIAL_NUM=revisions.serial,
            NOTE_ID=revisions.note,
            ENTRY_INSTANT_DTTM=revisions.time,
        ),
        "HNO_NOTE_TEXT": table(NOTE_CSN_ID=lines.serial, LINE=lines.line, NOTE_TEXT=lines.text),
    }
