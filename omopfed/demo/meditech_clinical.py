"""The laboratory, vital signs and pharmacy tables, which both MEDITECH families share."""

import pandas as pd

from omopfed.demo.catalogue import DRUGS, OUNCES_PER_KG
from omopfed.demo.frames import Tables, by_line, days, stack, table, text
from omopfed.demo.population import Population
from omopfed.demo.results import above_range, half_of, plain_numbers
from omopfed.demo.writing import mapping

_LAB_STATUSES = {"valid": "VERIFIED", "preliminary": "PENDING", "in_error": "CANCELLED"}


def patient_id(patient: pd.Series) -> pd.Series:
    return "A" + text(patient)


def visit_id(rows: pd.DataFrame) -> pd.Series:
    """Neighbouring visits differ only in the case of a letter."""
    return text((rows.visit % 2).map({0: "V", 1: "v"})) + text(rows.visit // 2)


def clinical_tables(population: Population) -> Tables:
    results, tests = population.results, population.tests
    vital = results.test.map(tests.vital)
    return {
        **_labs(results[~vital], tests[~tests.vital]),
        **_vitals(results[vital & (results.status == "valid")], population.visits),
        **_pharmacy(population.medications),
    }


def clinical_mappings(source_id: str, tests: pd.DataFrame) -> list[pd.DataFrame]:
    labs, vitals = tests[~tests.vital], tests[tests.vital]
    queries = f"{source_id}:NUR:" + vitals.index.str.upper()
    return [
        mapping("results", f"{source_id}:" + _print_number(labs.number), "LOINC", labs.loinc),
        mapping("results", queries, "LOINC", vitals.loinc, unit=list(vitals.unit)),
        mapping("medications", f"{source_id}:RX" + text(DRUGS.number), "RxNorm", DRUGS.index),
    ]


def _print_number(number: pd.Series) -> pd.Series:
    return "100." + text(number * 10).str.pad(4, fillchar="0")


def _labs(labs: pd.DataFrame, tests: pd.DataFrame) -> Tables:
    labs = labs.assign(print_number=_print_number(labs.test.map(tests.number)))
    remarked = labs[labs.comment.notna()]
    wrapped = remarked.comment.str.replace(" in ", " in\n")  # Between a unit and its words.
    lines = by_line(remarked.assign(comment=wrapped), "comment")
    return {
        "LabSpecimens": table(
            SpecimenID=labs.result, VisitID=visit_id(labs), CollectionDateTime=labs.time
        ),
        "LabSpecimenTests": table(
            SpecimenID=labs.result,
            TestPrintNumberID=labs.print_number,
            ResultRW=labs.value.mask(above_range(labs, tests), labs.value + " H"),
            NumericResult=plain_numbers(labs),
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


def _vitals(vitals: pd.DataFrame, visits: pd.DataFrame) -> Tables:
    """What triage, the clinic and the pharmacy do not record is charted on the ward."""
    visit = vitals[["visit"]].join(visits.set_index("visit"), on="visit")
    pressure, pulse = vitals.test == "blood_pressure", vitals.test == "heart_rate"
    weight, height = vitals.test == "weight", vitals.test == "height"
    at_triage = (pressure | pulse) & (vitals.time < visit.on_ward)
    at_clinic = pressure & (visit.kind == "outpatient")
    charted = vitals[~(at_triage | at_clinic | weight | height)]
    return {
        "AdmVitalSigns": _triage(vitals[at_triage & pressure], vitals[at_triage & pulse]),
        "AprEncVitalsSets": _clinic(vitals[at_clinic]),
        "PhaPatData": stack(
            table(VisitID=visit_id(vitals[weight]), WeightInKilograms=vitals.value[weight]),
            table(VisitID=visit_id(vitals[height]), HeightInCentimeters=vitals.value[height]),
        ),
        "NurQueryResults": table(
            VisitID=visit_id(charted),
            QueryID=charted.test.str.upper(),
            DateTime=charted.time,
            Response=charted.value,
        ),
    }


def _triage(pressures: pd.DataFrame, pulses: pd.DataFrame) -> pd.DataFrame:
    both = pressures.merge(pulses, "outer", ["visit", "time"], suffixes=("_pressure", "_pulse"))
    return table(
        VisitID=visit_id(both),
        ErTriageDateTime=both.time,
        BloodPressure=both.value_pressure,
        Pulse=both.value_pulse,
    )


def _clinic(pressures: pd.DataFrame) -> pd.DataFrame:
    """The clinic also weighs everyone, and stores that in two units."""
    kilograms = 60 + pressures.patient * 37 % 40
    return table(
        PatientID=patient_id(pressures.patient),
        DateTime=pressures.time,
        BpSys=half_of(pressures.value, "systolic_bp"),
        BpDia=half_of(pressures.value, "diastolic_bp"),
        WeightKg=kilograms,
        WeightOz=(kilograms * OUNCES_PER_KG).round(),
    )


def _pharmacy(medications: pd.DataFrame) -> Tables:
    orders = medications[medications.type == "prescription"]
    doses = medications[medications.type == "administration"]
    return {
        "PhaRx": table(
            PrescriptionID=orders.order,
            VisitID=visit_id(orders),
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
