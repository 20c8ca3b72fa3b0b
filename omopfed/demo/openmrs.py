"""A population as OpenMRS's tables. A visit's first encounter shares its id."""

from pathlib import Path

import pandas as pd

from omopfed.demo.catalogue import DIAGNOSES, DRUGS, PROCEDURES
from omopfed.demo.frames import Tables, minutes, numbered, stack, table, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.variants import with_vague_births
from omopfed.demo.writing import Setup

_SAME_AS, _NARROWER_THAN = 1, 2
_RACE_ATTRIBUTE = 1
_DISCHARGES = 10**9  # A discharge is a second encounter, numbered from here.
# Until this upgrade, diagnoses were obs, and the pulse had a concept that is now retired.
_UPGRADED = pd.Timestamp("2022-01-01")
_RETIRED = "old_heart_rate"
_WORDS = [
    *("Disposition", "Diagnosis", "Procedure done", "Clinical note", "Vital signs", "mg", "Oral"),
    *("Detected", "Not detected"),
    *("Home", "Facility", "Ama", "Unknown", "Death", "Hospice", "Acute transfer"),
]


def write(extract: Path, hospital: Hospital, population: Population) -> Setup:
    """OpenMRS has no booked visits and no record of doses, so those are left out."""
    tests = population.tests.copy()
    if hospital.glucose_unit_in_comment:
        tests.loc["glucose", "unit"] = None
    tests.loc[_RETIRED] = tests.loc["heart_rate"]
    concepts = _concepts(tests)
    ids = concepts.concept_id
    diagnoses = population.diagnoses
    as_obs = (diagnoses.time < _UPGRADED) & (diagnoses.status != "unconfirmed")
    tables = {
        **_people(with_vague_births(population, ("year",)).patients),
        **_visits(population.visits[population.visits.status != "planned"]),
        **_dictionary(concepts),
        **_orders(population.medications, ids),
        "encounter_diagnosis": _diagnoses(diagnoses[~as_obs], ids),
        "obs": _obs(population, diagnoses[as_obs], ids),
    }
    write_tables(extract, tables, null="\\N")
    options = {
        "race_attribute": str(_RACE_ATTRIBUTE),
        "disposition_concept": str(ids["Disposition"]),
        "diagnosis_concepts": str(ids["Diagnosis"]),
        "procedure_concepts": str(ids["Procedure done"]),
    }
    return Setup({"source": "openmrs", "options": options})


def _concepts(tests: pd.DataFrame) -> pd.DataFrame:
    """The site's dictionary, by test, code or word."""
    coded = {"ICD-10-CM": DIAGNOSES, "ICD-10-PCS": PROCEDURES, "RxNORM": DRUGS}
    parts = [
        tests[["name", "unit", "low", "high"]].assign(source="LOINC", code=tests.loinc),
        *(rows[["name"]].assign(source=source, code=rows.index) for source, rows in coded.items()),
        pd.DataFrame({"name": _WORDS}, _WORDS),
    ]
    return numbered(pd.concat(parts), "concept_id")


def _dictionary(concepts: pd.DataFrame) -> Tables:
    coded, measured = concepts[concepts.code.notna()], concepts[concepts.source == "LOINC"]
    source_ids, sources = coded.source.factorize()
    names = table(concept_id=concepts.concept_id, name=concepts.name, locale="en")
    same = table(concept_id=coded.concept_id, concept_reference_term_id=coded.concept_id)
    # A loose map, which would pass urine glucose off as blood glucose.
    loose = same.loc[["glucose"]].assign(concept_id=coded.concept_id["urine_glucose"])
    retired = (concepts.index.to_series() == _RETIRED).astype(int)
    return {
        "concept": table(concept_id=concepts.concept_id, retired=retired),
        "concept_name": stack(names.assign(name="(fr) " + names.name, locale="fr"), names),
        "concept_numeric": table(
            concept_id=measured.concept_id,
            units=measured.unit,
            low_normal=measured.low,
            hi_normal=measured.high,
        ),
        "concept_reference_map": stack(
            loose.assign(concept_map_type_id=_NARROWER_THAN),
            same.assign(concept_map_type_id=_SAME_AS),
        ),
        "concept_reference_term": table(
            concept_reference_term_id=coded.concept_id,
            concept_source_id=source_ids,
            code=coded.code,
            retired=retired[coded.index],
        ),
        "concept_reference_source": table(concept_source_id=range(len(sources)), name=sources),
    }


def _people(patients: pd.DataFrame) -> Tables:
    merged, person = patients.merged_into.notna(), patients.patient
    people = table(
        person_id=person,
        gender=patients.sex.str[0].str.upper(),
        birthdate=patients.birth_date.dt.date,
        birthdate_estimated=patients.born_within.notna().astype(int),
        death_date=patients.death,
        voided=merged.astype(int),
    )
    return {
        "person": stack(people, table(person_id=[person.max() + 1], gender="F", voided=0)),
        "patient": table(patient_id=person, voided=merged.astype(int)),
        "person_name": table(person_id=person, family_name=patients.family_name),
        "person_address": table(
            person_address_id=person,
            person_id=person,
            address1=patients.street,
            postal_code=patients.postcode,
            preferred=1,
            voided=0,
        ),
        "person_attribute": table(
            person_id=person, person_attribute_type_id=_RACE_ATTRIBUTE, value=patients.race
        ).assign(voided=0),
        "person_merge_log": table(
            winner_person_id=patients.merged_into[merged], loser_person_id=person[merged]
        ),
    }


def _visits(visits: pd.DataFrame) -> Tables:
    type_ids, types = visits.kind.replace("non_acute", "rehabilitation").str.title().factorize()
    voided = (visits.status == "cancelled").astype(int)
    both = table(visit_id=visits.visit, patient_id=visits.patient, voided=voided)
    first = both.assign(encounter_id=visits.visit, encounter_datetime=visits.start)
    last = both.assign(encounter_id=visits.visit + _DISCHARGES, encounter_datetime=visits.end)
    return {
        "visit": both.assign(
            visit_type_id=type_ids, date_started=visits.start, date_stopped=visits.end
        ),
        "visit_type": table(visit_type_id=range(len(types)), name=types),
        "encounter": stack(first, last[visits.end.notna()]),
    }


def _diagnoses(diagnoses: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    doubted = diagnoses.status == "unconfirmed"
    return table(
        encounter_id=diagnoses.visit,
        diagnosis_coded=diagnoses.code.map(ids),
        certainty=doubted.map({True: "PROVISIONAL", False: "CONFIRMED"}),
        voided=(diagnoses.status == "in_error").astype(int),
    )


def _orders(medications: pd.DataFrame, ids: pd.Series) -> Tables:
    """Every tenth order that ended was revised once, and then discontinued."""
    new = medications[medications.type == "prescription"].assign(action="NEW")
    changed, last = new[new.end.notna() & (new.order % 10 == 0)], new.order.max()
    revised = changed.assign(action="REVISE", previous=changed.order, order=changed.order + last)
    revised["time"] += minutes(60)
    stopped = revised.assign(action="DISCONTINUE", time=revised.end, previous=revised.order)
    stopped["order"] += last
    rows = stack(new.assign(end=revised.time.reindex(new.index).fillna(new.end)), revised, stopped)
    return {
        "orders": table(
            order_id=rows.order,
            patient_id=rows.patient,
            encounter_id=rows.visit,
            concept_id=rows.code.map(ids),
            order_action=rows.action,
            previous_order_id=rows.previous.astype("Int64"),
            date_activated=rows.time,
            date_stopped=rows.end,
            voided=(rows.status == "cancelled").astype(int),
        ),
        "drug_order": table(
            order_id=rows.order,
            dose=rows.code.map(DRUGS.dose),
            dose_units=ids["mg"],
            route=ids["Oral"],
        ),
    }


def _obs(population: Population, diagnoses: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    ended = population.visits[population.visits.disposition.notna()]
    disposition = ended.disposition.str.replace("_", " ").str.capitalize()
    rows = stack(
        _results(population.results_with_pressures_apart()),
        table(patient=ended.patient, visit=ended.visit + _DISCHARGES, time=ended.end).assign(
            test="Disposition", code=disposition
        ),
        diagnoses.assign(test="Diagnosis"),
        population.procedures.assign(test="Procedure done"),
        population.notes.assign(test="Clinical note"),
    )
    rows = numbered(rows, "obs")
    return table(
        obs_id=rows.obs,
        person_id=rows.patient,
        encounter_id=rows.visit,
        concept_id=rows.test.map(ids),
        obs_datetime=rows.time,
        obs_group_id=rows.group.astype("Int64"),
        value_numeric=rows.value.str.replace("<", ""),
        value_modifier=rows.value.str.extract("(?P<sign><)", expand=False),
        value_coded=rows.code.map(ids).astype("Int64"),
        value_text=rows.text,
        comments=rows.comment,
        status=rows.status.map({"preliminary": "PRELIMINARY"}).fillna("FINAL"),
        previous_version=rows.previous.astype("Int64"),
        voided=rows.status.isin(["in_error"]).astype(int),
    )


def _results(results: pd.DataFrame) -> pd.DataFrame:
    """The results, then their voided earlier versions, then a parent for each blood pressure.

    A row's place here is its obs_id.
    """
    coded = results.test == "covid"
    old_pulse = (results.test == "heart_rate") & (results.time < _UPGRADED)
    results = results.assign(
        test=results.test.mask(old_pulse, _RETIRED),
        code=results.value.where(coded).str.capitalize(),
        value=results.value.mask(coded),
    )
    corrected = results.earlier_value.notna()
    earlier = results[corrected].assign(value=results.earlier_value[corrected], status="in_error")
    parents = results.loc[results.test == "systolic_bp", ["patient", "visit", "time", "panel"]]
    first_parent = len(results) + len(earlier) + 1
    parent_ids = pd.Series(range(first_parent, first_parent + len(parents)), parents.panel)
    current = results.assign(
        previous=(len(results) + corrected.cumsum()).where(corrected),
        group=results.panel.map(parent_ids),
    )
    return stack(current, earlier, parents.assign(test="Vital signs"))
