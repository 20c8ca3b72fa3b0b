"""A population as a MEDITECH Data Repository's tables, with NPR names or M-AT names."""

from pathlib import Path
from typing import Any

import pandas as pd

from omopfed.demo.catalogue import DRUGS
from omopfed.demo.frames import Tables, by_line, days, stack, table, text, write_tables
from omopfed.demo.hospitals import Hospital
from omopfed.demo.population import Population
from omopfed.demo.writing import Setup, mapping

_SOURCE = "DEM"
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
_LAB_STATUSES = {"valid": "VERIFIED", "preliminary": "PENDING", "in_error": "CANCELLED"}


def write_npr(extract: Path, hospital: Hospital, population: Population) -> Setup:
    """NPR records no merges, so a duplicate record's visits are filed under the survivor."""
    patients, visits = population.patients.set_index("patient"), population.visits
    survivor = visits.patient.map(patients.merged_into).fillna(visits.patient).astype("int64")
    rows = visits.assign(patient=survivor).join(patients, on="patient")
    visit, diagnoses = _visit_id(rows), _diagnoses(population)
    deleted = (rows.status == "cancelled") & (rows.visit % 2 == 0)
    tables = {
        "AdmVisits": table(
            VisitID=visit,
            PatientID="A" + text(rows.patient),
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
        "AbsDrgDiagnoses": table(VisitID=_visit_id(diagnoses), Diagnosis=diagnoses.code),
        "AbsProcedures": _procedures(population.procedures),
    }
    settings = {
        "tables": {"AbsAcct_OtherProcedures": "AbsProcedures"},
        "options": {"ethnicity_query": "ADM.ETH"},
    }
    return _write(extract, population, tables, settings)


def write_mat(extract: Path, hospital: Hospital, population: Population) -> Setup:
    visits, diagnoses, notes = population.visits, _diagnoses(population), population.notes
    lines = by_line(notes, "text")
    tables = {
        **_records(population.patients),
        "RegAcct_Main": table(
            VisitID=_visit_id(visits),
            PatientID="A" + text(visits.patient),
            RegistrationType_MisRegTypeID=visits.kind.map(_CLASSES),
            RegistrationStatus=_stage(visits).replace("CAN", "ADM"),
            Cancelled=(visits.status == "cancelled").map({True: "Y", False: None}),
            ArrivalDateTime=visits.start,
            AdmitDateTime=visits.on_ward,
            DischargeDateTime=visits.end,
            DischargeDisposition=visits.disposition.map(_DISPOSITIONS),
        ),
        "AbsAcct_Diagnoses": table(
            VisitID=_visit_id(diagnoses), DiagnosisCode_MisDxID=diagnoses.code
        ),
        "AbsAcct_EpisodeProcedures": _procedures(population.procedures),
        "EmrDocData_Main": table(
            EmrDocDataID=notes.note, VisitID=_visit_id(notes), DateTime=notes.time, Status="Signed"
        ),
        "EmrDocData_NoteText_Text": table(
            EmrDocDataID=lines.note, TextSeqID=lines.line, TextLine=lines.text
        ),
    }
    return _write(extract, population, tables, {})


def _write(extract: Path, population: Population, own: Tables, settings: dict[str, Any]) -> Setup:
    """Add the tables that both families share."""
    results, tests = population.results, population.tests
    vital = results.test.map(tests.vital)
    labs, vitals = tests[~tests.vital], tests[tests.vital]
    tables = {
        **own,
        **_labs(results[~vital], labs),
        **_vitals(results[vital & (results.status == "valid")]),
        **_pharmacy(population.medications),
    }
    write_tables(extract, {name: rows.assign(SourceID=_SOURCE) for name, rows in tables.items()})
    queries = f"{_SOURCE}:NUR:" + vitals.index.str.upper()
    mappings = [
        mapping("results", f"{_SOURCE}:" + _print_number(labs.number), "LOINC", labs.loinc),
        mapping("results", queries, "LOINC", vitals.loinc, unit=list(vitals.unit)),
        mapping("medications", f"{_SOURCE}:RX" + text(DRUGS.number), "RxNorm", DRUGS.index),
    ]
    mnemonics = {"class": {"non_acute": _CLASSES["non_acute"]}, "disposition": _DISPOSITIONS}
    mnemonics |= {"race": _RACES, "ethnicity": _ETHNICITIES}
    categories = {name: {v: k for k, v in words.items()} for name, words in mnemonics.items()}
    return Setup({"source": "meditech", "categories": categories, **settings}, mappings)


def _visit_id(rows: pd.DataFrame) -> pd.Series:
    """Neighbouring visits differ only in the case of a letter."""
    return text((rows.visit % 2).map({0: "V", 1: "v"})) + text(rows.visit // 2)


def _print_number(number: pd.Series) -> pd.Series:
    return "100." + text(number * 10).str.pad(4, fillchar="0")


def _stage(visits: pd.DataFrame) -> pd.Series:
    stage = visits.status.map({"valid": "ADM", "cancelled": "CAN", "planned": "PRE"})
    return stage.mask(visits.end.notna(), "DIS")


def _records(patients: pd.DataFrame) -> Tables:
    patient = "A" + text(patients.patient)
    return {
        "HimRec_Main": table(
            PatientID=patient,
            Name=patients.family_name + "," + patients.given_name,
            Birthdate=patients.birth_date,
            Sex=patients.sex.str[0].str.upper(),
            ExpiredDateTime=patients.death,
            MergedTo_HimRecID="A" + text(patients.merged_into),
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
    return table(VisitID=_visit_id(done), ProcedureCode=done.code, ProcedureDateTime=done.time)


def _labs(labs: pd.DataFrame, tests: pd.DataFrame) -> Tables:
    labs = labs.assign(print_number=_print_number(labs.test.map(tests.number)))
    number = labs.value.where(labs.value.str.fullmatch("[0-9.]+")).astype("float64[pyarrow]")
    high = (number > labs.test.map(tests.high)).fillna(False)
    remarked = labs[labs.comment.notna()]
    wrapped = remarked.comment.str.replace(" in ", " in\n")  # Between a unit and its words.
    lines = by_line(remarked.assign(comment=wrapped), "comment")
    return {
        "LabSpecimens": table(
            SpecimenID=labs.result, VisitID=_visit_id(labs), CollectionDateTime=labs.time
        ),
        "LabSpecimenTests": table(
            SpecimenID=labs.result,
            TestPrintNumberID=labs.print_number,
            ResultRW=labs.value.mask(high, labs.value + " H"),
            NumericResult=number,
            Units=labs.unit,
            NormalRange=labs.test.map(text(tests.low) + "-" + text(tests.high)),
            Status=labs.status.map(_LAB_STATUSES),
            RowUpdateDateTime=labs.time + days(90),
        ),
        "LabSpecimenResultCommentsText": table(
            SpecimenID=lines.result,
            TestPrintNumberID=lines.print_number,
            TextSeqID=lines.line,
            TextLine=lines.comment,
        ),
        "DLabTest": table(PrintNumberID=_print_number(tests.number), Name=tests.name),
    }


def _vitals(vitals: pd.DataFrame) -> Tables:
    weights, heights = (vitals[vitals.test == test] for test in ("weight", "height"))
    charted = vitals[~vitals.test.isin(["weight", "height"])]
    return {
        "PhaPatData": stack(
            table(VisitID=_visit_id(weights), WeightInKilograms=weights.value),
            table(VisitID=_visit_id(heights), HeightInCentimeters=heights.value),
        ),
        "NurQueryResults": table(
            VisitID=_visit_id(charted),
            QueryID=charted.test.str.upper(),
            DateTime=charted.time,
            Response=charted.value,
        ),
    }


def _pharmacy(medications: pd.DataFrame) -> Tables:
    orders = medications[medications.type == "prescription"]
    doses = medications[medications.type == "administration"]
    return {
        "PhaRx": table(
            PrescriptionID=orders.order,
            VisitID=_visit_id(orders),
            StartDateTime=orders.time,
            DiscontinueDateTime=orders.end,
            RouteOfAdministration="PO",
            Status=orders.status.map({"valid": "DISCONTINUED", "cancelled": "CANCELLED"}),
        ),
        "PhaRxMedications": table(
            PrescriptionID=orders.order,
            DrugID="RX" + text(orders.code.map(DRUGS.number)),
            Dose=orders.code.map(DRUGS.dose),
            TotalDoseUnits="MG",
        ),
        "PhaRxAdministrations": table(
            PrescriptionID=doses.order,
            AdministrationDateTime=doses.time,
            DoseAdministered=doses.code.map(DRUGS.dose),
            Given=doses.status.map({"valid": "Y", "not_done": "N"}),
        ),
        "DPhaDrugData": table(DrugID="RX" + text(DRUGS.number), Name=DRUGS.name),
    }
