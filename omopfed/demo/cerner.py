"""A population as Cerner Millennium's tables, from a database that stores UTC."""

from pathlib import Path

import pandas as pd

from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import Tables, in_turn, minutes, numbered, stack, table, text, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.writing import Setup, mapping

_FOREVER = pd.Timestamp("2100-12-31")
_STATUSES = {"valid": "AUTH", "preliminary": "UNAUTH", "not_done": "NOT DONE"}
_DISPOSITIONS = {
    "home": "Home",
    "facility": "Skilled Nursing Facility",
    "ama": "Against Medical Advice",
    "unknown": "Unknown",
    "death": "Expired",
    "hospice": "Hospice",
    "acute_transfer": "Transfer to Other Hospital",
}
_PROCEDURE_TERMS = 1000  # NOMENCLATURE numbers procedures from here.


def write(extract: Path, hospital: Hospital, population: Population) -> Setup:
    tables = {
        **_people(population.patients),
        **_encounters(population.visits),
        **_coded(population.diagnoses, population.procedures),
        **_orders(population.medications),
        **_events(population),
    }
    codes = _replace_words_with_codes(tables)
    stored = {name: _as_stored(rows, hospital.timezone) for name, rows in tables.items()}
    write_tables(extract, stored | {"CODE_VALUE": codes})
    events = codes[codes.CODE_SET == "EVENT_CD"].set_index("DISPLAY").CODE_VALUE
    tests = population.tests[population.tests.name.isin(events.index)]
    mappings = [
        mapping("results", text(events[tests.name]), "LOINC", tests.loinc),
        mapping("medications", text(DRUGS.number), "RxNorm", DRUGS.index),
    ]
    categories = {"disposition": {_DISPOSITIONS["acute_transfer"]: "acute_transfer"}}
    settings = {"source": "cerner", "database_time": "utc", "categories": categories}
    return Setup(settings, mappings)


def _replace_words_with_codes(tables: Tables) -> pd.DataFrame:
    """Number the words in every X_CD column, with 0 for none, and return CODE_VALUE."""
    codes: dict[tuple[str, str], int] = {}
    for rows in tables.values():
        for column in rows.filter(regex="(?<!CATALOG)_CD$").columns:
            places, words = rows[column].factorize(sort=True)
            numbers = [codes.setdefault((column, word), 600_001 + len(codes)) for word in words]
            rows[column] = pd.Series([*numbers, 0]).to_numpy()[places]
    sets, words = map(pd.Series, zip(*codes, strict=True))
    meanings = words.where(words.str.isupper())
    return table(
        CODE_VALUE=list(codes.values()), CODE_SET=sets, DISPLAY=words, CDF_MEANING=meanings
    )


def _as_stored(rows: pd.DataFrame, zone: str) -> pd.DataFrame:
    """Move times to UTC, and write two of the ids as doubles."""
    changed = {name: text(rows[name]) + ".00" for name in rows.filter(["PERSON_ID", "EVENT_ID"])}
    for name in rows.filter(regex="^(?!ABS_|VALID_).*_DT_TM$").columns:
        local = rows[name].dt.tz_localize(zone, ambiguous=False, nonexistent="shift_forward")
        changed[name] = local.dt.tz_convert(None)
    return rows.assign(**changed)


def _people(patients: pd.DataFrame) -> Tables:
    merged = patients[patients.merged_into.notna()]
    people = table(
        PERSON_ID=patients.patient,
        NAME_FULL_FORMATTED=patients.family_name + ", " + patients.given_name,
        BIRTH_DT_TM=patients.birth_date,
        ABS_BIRTH_DT_TM=patients.birth_date,
        SEX_CD=patients.sex.str.upper(),
        RACE_CD=patients.race.mask(patients.second_race.notna(), "multiple").str.upper(),
        ETHNIC_GRP_CD=patients.ethnicity.str.upper(),
        DECEASED_DT_TM=patients.death,
        ACTIVE_IND=patients.merged_into.isna().astype(int),
    )
    staff = table(PERSON_ID=[patients.patient.max() + 1], NAME_FULL_FORMATTED="Example, Nurse")
    return {
        "PERSON": stack(people, staff),
        "ADDRESS": table(
            ADDRESS_ID=patients.patient,
            PARENT_ENTITY_NAME="PERSON",
            PARENT_ENTITY_ID=patients.patient,
            ADDRESS_TYPE_CD="HOME",
            STREET_ADDR=patients.street,
            ZIPCODE=patients.postcode,
        ),
        "PERSON_COMBINE": table(
            FROM_PERSON_ID=merged.patient, TO_PERSON_ID=merged.merged_into, ENCNTR_ID=0
        ),
    }


def _encounters(visits: pd.DataFrame) -> Tables:
    """Every fiftieth encounter was registered twice, and then combined."""
    came = visits.status != "planned"
    status = visits.status.map({"valid": "ACTIVE", "cancelled": "CANCELLED", "planned": "PREADMIT"})
    every = table(
        ENCNTR_ID=visits.visit,
        PERSON_ID=visits.patient,
        ENCNTR_TYPE_CD=visits.kind.replace("non_acute", "rehabilitation").str.upper(),
        ENCNTR_TYPE_CLASS_CD=visits.kind.replace("non_acute", "inpatient").str.upper(),
        ENCNTR_STATUS_CD=status.mask(visits.end.notna(), "DISCHARGED"),
        ARRIVE_DT_TM=visits.start.where(came),
        REG_DT_TM=(visits.start + minutes(10)).where(came),
        INPATIENT_ADMIT_DT_TM=visits.on_ward,
        DISCH_DT_TM=visits.end.fillna(_FOREVER),
        DISCH_DISPOSITION_CD=visits.disposition.map(_DISPOSITIONS),
        ADMIT_TYPE_CD=visits.planned.map({True: "ELECTIVE", False: "EMERGENCY"}),
        ACTIVE_IND=1,
    )
    kept = every.ENCNTR_ID[::50]
    twice = every[::50].assign(ENCNTR_ID=kept + visits.visit.max(), ACTIVE_IND=0)
    moved = every.loc[visits.on_ward.notna(), ["ENCNTR_ID", "ENCNTR_TYPE_CD"]]
    return {
        "ENCOUNTER": stack(every, twice),
        "ENCNTR_COMBINE": table(FROM_ENCNTR_ID=twice.ENCNTR_ID, TO_ENCNTR_ID=kept),
        "ENCNTR_LOC_HIST": stack(moved.assign(ENCNTR_TYPE_CD="EMERGENCY"), moved),
    }


def _coded(diagnoses: pd.DataFrame, procedures: pd.DataFrame) -> Tables:
    terms = [
        table(
            NOMENCLATURE_ID=listed.number + first,
            SOURCE_IDENTIFIER=listed.index,
            SOURCE_STRING=listed.name,
            SOURCE_VOCABULARY_CD=vocabulary,
        )
        for listed, first, vocabulary in (
            (DIAGNOSES, 0, "ICD10-CM"),
            (PROCEDURES, _PROCEDURE_TERMS, "ICD10-PCS"),
        )
    ]
    typed = diagnoses[::50].assign(code=None, words="Feels unwell")
    diagnoses = stack(diagnoses, typed)
    doubted = diagnoses.status == "unconfirmed"
    return {
        "NOMENCLATURE": stack(*terms),
        "DIAGNOSIS": table(
            PERSON_ID=diagnoses.patient,
            ENCNTR_ID=diagnoses.visit,
            NOMENCLATURE_ID=diagnoses.code.map(DIAGNOSES.number).fillna(0).astype("int64"),
            DIAG_FTDESC=diagnoses.words,
            DIAG_DT_TM=diagnoses.time,
            CONFIRMATION_STATUS_CD=doubted.map({True: "POSSIBLE", False: "CONFIRMED"}),
            ACTIVE_IND=(diagnoses.status != "in_error").astype(int),
        ),
        "PROCEDURE": table(
            PROCEDURE_ID=procedures.procedure,
            ENCNTR_ID=procedures.visit,
            NOMENCLATURE_ID=procedures.code.map(PROCEDURES.number) + _PROCEDURE_TERMS,
            PROC_DT_TM=procedures.time,
        ),
    }


def _orders(medications: pd.DataFrame) -> Tables:
    """Each dose has an order of its own, which is an instance of the prescription's template."""
    is_dose, code = medications.type == "administration", medications.code
    prescribed = medications[~is_dose]
    is_template = medications.order.isin(medications.order[is_dose])
    fields = {"STRENGTHDOSE": text(prescribed.code.map(DRUGS.dose)), "STRENGTHDOSEUNIT": "mg"}
    details = [
        table(ORDER_ID=prescribed.medication, ACTION_SEQUENCE=1, DETAIL_SEQUENCE=place).assign(
            OE_FIELD_MEANING=field, OE_FIELD_DISPLAY_VALUE=value
        )
        for place, (field, value) in enumerate(fields.items(), 1)
    ]
    cancelled = medications.status == "cancelled"
    orders = table(
        ORDER_ID=medications.medication,
        PERSON_ID=medications.patient,
        ENCNTR_ID=medications.visit,
        CATALOG_CD=code.map(DRUGS.number),
        CATALOG_TYPE_CD="PHARMACY",
        ORDER_MNEMONIC=code.map(DRUGS.name),
        CKI="MUL.ORD!d9" + text(code.map(DRUGS.number)),
        ORDER_STATUS_CD=cancelled.map({True: "CANCELED", False: "COMPLETED"}),
        ORIG_ORDER_DT_TM=medications.time,
        PROJECTED_STOP_DT_TM=medications.end,
        TEMPLATE_ORDER_FLAG=is_template.astype(int).mask(is_dose, 2),
    )
    return {"ORDERS": orders, "ORDER_DETAIL": stack(*details)}


def _events(population: Population) -> Tables:
    """Results, the rows that group them, doses and notes, which all share CLINICAL_EVENT."""
    tests, medications = population.tests, population.medications
    results = population.results_with_pressures_apart()
    results = results.assign(name=results.test.map(tests.name), kind="NUM")
    groups = results.loc[results.test == "systolic_bp", ["patient", "visit", "time", "status"]]
    doses = medications[medications.type == "administration"]
    every = stack(
        results,
        groups.assign(name="Vital signs", kind="GRP"),
        groups[::50].assign(name="Last seen", kind="DATE", value="0:2020010100000000:0.000000:0:0"),
        doses.assign(name=doses.code.map(DRUGS.name), kind="MED"),
        population.notes.assign(name="Discharge note", kind="DOC", status="valid"),
    )
    every = numbered(every, "event")
    given, noted = every[every.kind == "MED"], every[every.kind == "DOC"]
    remarked, current = every[every.comment.notna()], {"VALID_UNTIL_DT_TM": _FOREVER}
    return {
        "CLINICAL_EVENT": _versions(every, tests),
        "CE_MED_RESULT": table(
            EVENT_ID=given.event,
            ADMIN_DOSAGE=given.code.map(DRUGS.dose),
            DOSAGE_UNIT_CD="mg",
            ADMIN_ROUTE_CD="Oral",
            **current,
        ),
        "CE_EVENT_NOTE": table(EVENT_ID=remarked.event, CE_EVENT_NOTE_ID=remarked.event, **current),
        "LONG_BLOB": table(
            PARENT_ENTITY_ID=remarked.event,
            PARENT_ENTITY_NAME="CE_EVENT_NOTE",
            LONG_BLOB=remarked.comment + "ocf_blob",
        ),
        "CE_BLOB": stack(
            table(
                EVENT_ID=noted.event, BLOB_SEQ_NUM=2, BLOB_CONTENTS=noted.text.str[2:] + "ocf_blob"
            ),
            table(EVENT_ID=noted.event, BLOB_SEQ_NUM=1, BLOB_CONTENTS=noted.text.str[:2]),
        ).assign(COMPRESSION_CD="NOCOMP", **current),
    }


def _versions(events: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """A corrected or withdrawn result keeps its earlier, authenticated version."""
    corrected = events.earlier_value.notna()
    changed = events[corrected | (events.status == "in_error")]
    status = events.status.map(_STATUSES).mask(corrected, in_turn(events, "MODIFIED", "ALTERED"))
    status = status.mask(
        events.status == "in_error", in_turn(events, "INERROR", "IN ERROR", "AUTH")
    )
    deleted = (events.status == "in_error") & (status == "AUTH")
    earlier_value = changed.earlier_value.fillna(changed.value)
    rows = stack(
        events.assign(status=status, until=_FOREVER, record=deleted.map({True: "DELETED"})),
        changed.assign(status="AUTH", until=changed.time + minutes(600), value=earlier_value),
    )
    return table(
        EVENT_ID=rows.event,
        PERSON_ID=rows.patient,
        ENCNTR_ID=rows.visit,
        ORDER_ID=rows.medication.fillna(0).astype("int64"),
        EVENT_CD=rows.name,
        EVENT_CLASS_CD=rows.kind,
        EVENT_END_DT_TM=rows.time,
        RESULT_VAL=rows.value,
        RESULT_UNITS_CD=rows.unit,
        NORMAL_LOW=rows.test.map(tests.low),
        NORMAL_HIGH=rows.test.map(tests.high),
        RESULT_STATUS_CD=rows.status,
        RECORD_STATUS_CD=rows.record.fillna("ACTIVE"),
        VIEW_LEVEL=(rows.kind != "GRP").astype(int),
        VALID_UNTIL_DT_TM=rows.until,
    )
