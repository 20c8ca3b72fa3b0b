"""A population as Cerner Millennium's tables, from a database that stores UTC."""

from pathlib import Path

import pandas as pd

from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.cerner_events import FOREVER, event_tables
from omopfed.demo.frames import Tables, in_utc, minutes, stack, table, text, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.variants import with_vague_births
from omopfed.demo.writing import Setup, mapping

_DISPOSITIONS = {
    "home": "Home",
    "facility": "Skilled Nursing Facility",
    "ama": "Against Medical Advice",
    "unknown": "Unknown",
    "death": "Expired",
    "hospice": "Hospice",
    "acute_transfer": "Transfer to Other Hospital",
}
# Some clinicians pick these terms in place of the ICD-10-CM code that each is listed under.
_OTHER_TERMS = pd.DataFrame(
    {
        "vocabulary": ["SNMCT", "SNMCT", "ICD9", "ICD9"],
        "code": ["44054006", "59621000", "428.0", "496"],
    },
    ["E11.9", "I10", "I50.9", "J44.9"],
)
_FIRST_PROCEDURE, _FIRST_OTHER_TERM = 1000, 2000  # In NOMENCLATURE's numbering.


def write(extract: Path, hospital: Hospital, population: Population) -> Setup:
    tables = {
        **_people(with_vague_births(population, ("month", "year")).patients, population.visits),
        **_encounters(population.visits),
        **_coded(population.diagnoses, population.procedures),
        **_orders(population.medications),
        **event_tables(population),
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
    doubles = {name: text(rows[name]) + ".00" for name in rows.filter(["PERSON_ID", "EVENT_ID"])}
    times = rows.filter(regex="^(?!ABS_|VALID_).*_DT_TM$")
    return rows.assign(**doubles, **{name: in_utc(times[name], zone) for name in times})


def _people(patients: pd.DataFrame, visits: pd.DataFrame) -> Tables:
    """Every other duplicate record was merged into a second duplicate first."""
    last = patients.patient.max()
    chained = patients[patients.merged_into.notna()][::2]
    between = chained.assign(patient=chained.patient + last)
    patients = stack(
        patients.drop(chained.index), chained.assign(merged_into=between.patient), between
    )
    merged = patients[patients.merged_into.notna()]
    people = table(
        PERSON_ID=patients.patient,
        NAME_FULL_FORMATTED=patients.family_name + ", " + patients.given_name,
        BIRTH_DT_TM=patients.birth_date,
        ABS_BIRTH_DT_TM=patients.birth_date,
        BIRTH_PREC_FLAG=patients.born_within.map({"month": 2, "year": 3}).fillna(1).astype(int),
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
        "PERSON_COMBINE": stack(
            table(FROM_PERSON_ID=merged.patient, TO_PERSON_ID=merged.merged_into, ENCNTR_ID=0),
            _moved_encounters(visits),
        ),
    }


def _moved_encounters(visits: pd.DataFrame) -> pd.DataFrame:
    """A few encounters were first filed under whoever came next."""
    moves = table(
        FROM_PERSON_ID=visits.patient.shift(-1, fill_value=visits.patient.iloc[0]),
        TO_PERSON_ID=visits.patient,
        ENCNTR_ID=visits.visit,
    )
    return moves[moves.FROM_PERSON_ID != moves.TO_PERSON_ID][::200]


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
        DISCH_DT_TM=visits.end.fillna(FOREVER),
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


def _nomenclature() -> pd.DataFrame:
    others = DIAGNOSES.join(_OTHER_TERMS, how="inner").set_index("code")
    terms = [
        table(
            NOMENCLATURE_ID=listed.number + first,
            SOURCE_IDENTIFIER=listed.index,
            SOURCE_STRING=listed.name,
            SOURCE_VOCABULARY_CD=vocabulary,
        )
        for listed, first, vocabulary in (
            (DIAGNOSES, 0, "ICD10-CM"),
            (PROCEDURES, _FIRST_PROCEDURE, "ICD10-PCS"),
            (others, _FIRST_OTHER_TERM, others.vocabulary),
        )
    ]
    return stack(*terms)


def _coded(diagnoses: pd.DataFrame, procedures: pd.DataFrame) -> Tables:
    typed = diagnoses[::50].assign(code=None, words="Feels unwell")
    diagnoses = stack(diagnoses, typed)
    term = diagnoses.code.map(DIAGNOSES.number).fillna(0).astype("int64")
    other = diagnoses.code.isin(_OTHER_TERMS.index) & (diagnoses.diagnosis % 3 == 0)
    doubted = diagnoses.status == "unconfirmed"
    return {
        "NOMENCLATURE": _nomenclature(),
        "DIAGNOSIS": table(
            PERSON_ID=diagnoses.patient,
            ENCNTR_ID=diagnoses.visit,
            NOMENCLATURE_ID=term.mask(other, term + _FIRST_OTHER_TERM),
            DIAG_FTDESC=diagnoses.words,
            DIAG_DT_TM=diagnoses.time,
            CONFIRMATION_STATUS_CD=doubted.map({True: "POSSIBLE", False: "CONFIRMED"}),
            ACTIVE_IND=(diagnoses.status != "in_error").astype(int),
        ),
        "PROCEDURE": table(
            PROCEDURE_ID=procedures.procedure,
            ENCNTR_ID=procedures.visit,
            NOMENCLATURE_ID=procedures.code.map(PROCEDURES.number) + _FIRST_PROCEDURE,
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
