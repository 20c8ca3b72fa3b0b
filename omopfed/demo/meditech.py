"""A population as a MEDITECH Data Repository's tables, with NPR names or M-AT names."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from omopfed.demo.frames import Tables, by_line, stack, table, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.meditech_clinical import clinical_mappings, clinical_tables, patient_id, visit_id
from omopfed.demo.population import Population
from omopfed.demo.variants import at_two_facilities, with_false_patients
from omopfed.demo.writing import Setup

_SOURCE_IDS = ("DEM", "DEN")
# The hospital's own mnemonics, by meaning.
_CLASSES = {
    "inpatient": "IN",
    "observation": "INo",
    "emergency": "ER",
    "outpatient": "CLI",
    "non_acute": "SWG",
}
_DISPOSITIONS = {
    "home": "HOM",
    "facility": "NH",
    "ama": "LAMA",
    "unknown": "UNK",
    "death": "EXP",
    "hospice": "HSP",
    "acute_transfer": "XFR",
}
_RACES = {"white": "W", "black": "B", "asian": "C", "american_indian": "N", "unknown": "U"}
_ETHNICITIES = {"hispanic": "H", "not_hispanic": "NH", "unknown": "U"}


def write_npr(extract: Path, hospital: Hospital, population: Population) -> Setup:
    """One facility, whose specimens have their date and time apart, as in the EHI files."""
    population = _under_survivors(population)
    tables = _npr_tables(population) | clinical_tables(population)
    specimens = tables["LabSpecimens"]
    collected = specimens.pop("CollectionDateTime").dt
    specimens["CollectionDate"] = collected.normalize()
    specimens["CollectionTime"] = collected.hour * 100 + collected.minute
    settings = {
        "tables": {"AbsAcct_OtherProcedures": "AbsProcedures"},
        "options": {"ethnicity_query": "ADM.ETH"},
    }
    return _write(extract, [tables], population.tests, settings)


def write_mat(extract: Path, hospital: Hospital, population: Population) -> Setup:
    """Two facilities, whose ids differ only in their SourceID."""
    facilities = [
        _mat_tables(facility) | clinical_tables(facility)
        for facility in at_two_facilities(population)
    ]
    return _write(extract, facilities, population.tests, {})


def _write(
    extract: Path, facilities: list[Tables], tests: pd.DataFrame, settings: dict[str, Any]
) -> Setup:
    by_source = dict(zip(_SOURCE_IDS, facilities, strict=False))
    tables = {
        name: stack(*(own[name].assign(SourceID=source) for source, own in by_source.items()))
        for name in facilities[0]
    }
    write_tables(extract, tables)
    mappings = [rows for source in by_source for rows in clinical_mappings(source, tests)]
    mnemonics = {"class": {"non_acute": _CLASSES["non_acute"]}, "disposition": _DISPOSITIONS}
    mnemonics |= {"race": _RACES, "ethnicity": _ETHNICITIES}
    categories = {name: {v: k for k, v in words.items()} for name, words in mnemonics.items()}
    return Setup({"source": "meditech", "categories": categories, **settings}, mappings)


def _under_survivors(population: Population) -> Population:
    """NPR records no merges, so what a duplicate record holds is filed under the survivor."""
    merged_into = population.patients.set_index("patient").merged_into

    def refiled(rows: pd.DataFrame) -> pd.DataFrame:
        survivor = rows.patient.map(merged_into).fillna(rows.patient)
        return rows.assign(patient=survivor.astype("int64"))

    visits, results = refiled(population.visits), refiled(population.results)
    return replace(population, visits=visits, results=results)


def _npr_tables(population: Population) -> Tables:
    rows = population.visits.join(population.patients.set_index("patient"), on="patient")
    visit, diagnoses = visit_id(rows), _diagnoses(population)
    deleted = (rows.status == "cancelled") & (rows.visit % 2 == 0)
    return {
        "AdmVisits": table(
            VisitID=visit,
            PatientID=patient_id(rows.patient),
            Name=rows.family_name + "," + rows.given_name,
            Address1=rows.street,
            PostalCode=rows.postcode,
            Sex=rows.sex.str[0].str.upper(),
            BirthDate=rows.birth_date,
            DeathDateTime=rows.death,
            RaceID=rows.race.map(_RACES),
            Status=_stage(rows).mask(deleted, "DIS") + " " + rows.kind.map(_CLASSES),
            Deleted=deleted.map({True: "Y", False: None}),
            InpatientOrOutpatient=(rows.kind == "inpatient").map({True: "I", False: "O"}),
            ServiceDateTime=rows.start,
        ),
        "BarVisits": table(VisitID=visit, DischargeDateTime=rows.end),
        "AdmDischarge": table(VisitID=visit, DispositionID=rows.disposition.map(_DISPOSITIONS)),
        "AdmVisitQueries": table(
            VisitID=visit, QueryID="ADM.ETH", Response=rows.ethnicity.map(_ETHNICITIES)
        ),
        "AbsDrgDiagnoses": table(VisitID=visit_id(diagnoses), Diagnosis=diagnoses.code),
        "AbsProcedures": _procedures(population.procedures),
    }


def _mat_tables(population: Population) -> Tables:
    population, deleted = with_false_patients(population)
    visits, diagnoses, notes = population.visits, _diagnoses(population), population.notes
    lines = by_line(notes, "text")
    return {
        **_records(population.patients, deleted),
        "RegAcct_Main": table(
            VisitID=visit_id(visits),
            PatientID=patient_id(visits.patient),
            RegistrationType_MisRegTypeID=visits.kind.map(_CLASSES),
            RegistrationStatus=_stage(visits).replace("CAN", "ADM"),
            Cancelled=(visits.status == "cancelled").map({True: "Y", False: None}),
            ArrivalDateTime=visits.start,
            AdmitDateTime=visits.on_ward,
            DischargeDateTime=visits.end,
            DischargeDisposition=visits.disposition.map(_DISPOSITIONS),
        ),
        "AbsAcct_Diagnoses": table(
            VisitID=visit_id(diagnoses), DiagnosisCode_MisDxID=diagnoses.code
        ),
        "AbsAcct_EpisodeProcedures": _procedures(population.procedures),
        "EmrDocData_Main": table(
            EmrDocDataID=notes.note, VisitID=visit_id(notes), DateTime=notes.time, Status="Signed"
        ),
        "EmrDocData_NoteText_Text": table(
            EmrDocDataID=lines.note, TextSeqID=lines.line, TextLine=lines.text
        ),
    }


def _stage(visits: pd.DataFrame) -> pd.Series:
    stage = visits.status.map({"valid": "ADM", "cancelled": "CAN", "planned": "PRE"})
    return stage.mask(visits.end.notna(), "DIS")


def _records(patients: pd.DataFrame, deleted: pd.Series) -> Tables:
    patient = patient_id(patients.patient)
    return {
        "HimRec_Main": table(
            PatientID=patient,
            Name=patients.family_name + "," + patients.given_name,
            Birthdate=patients.birth_date,
            Sex=patients.sex.str[0].str.upper(),
            ExpiredDateTime=patients.death,
            MergedTo_HimRecID=patient_id(patients.merged_into),
            RecordDeleted=patients.patient.isin(deleted).map({True: "Y", False: None}),
        ),
        "HimRec_Data": table(
            PatientID=patient,
            Race_MisRaceID=patients.race.map(_RACES),
            Ethnicity_MisEthnicityID=patients.ethnicity.map(_ETHNICITIES),
        ),
        "HimRec_Address": table(PatientID=patient, Address1=patients.street, Zip=patients.postcode),
    }


def _diagnoses(population: Population) -> pd.DataFrame:
    """Abstracting holds only the final codes."""
    return population.diagnoses[population.diagnoses.status == "valid"]


def _procedures(done: pd.DataFrame) -> pd.DataFrame:
    return table(VisitID=visit_id(done), ProcedureCode=done.code, ProcedureDateTime=done.time)
