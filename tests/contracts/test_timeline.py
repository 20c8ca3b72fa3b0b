"""Faults in when things happened, all in one extract, and the checks that each one trips."""

from benchmarks.fault_list import FAULTS, Extract, column, later

TRIPS = {
    "Results dated a week early": "events.in_stay",
    "Discharge empty in a year": "stays.closed",
    "Half of the diagnoses' parts lost": "stays.diagnoses",
    "A third of the drugs' parts lost": "stays.medications",
    "A new glucose code from 2024, not mapped": "events.steady",
    "Clinic visits exported as inpatient": "stays.long_enough",
    "Every patient twice, under two ids": "stays.distinct",
}


def test_each_fault_trips_its_check(released):
    extract = Extract(released.folder)
    column("patients", "death_date", later(years=-5))(extract)
    for fault in TRIPS:
        FAULTS[fault](extract)
    assert released.run().status == 3
    assert released.failed() >= {*TRIPS.values(), "stays.alive"}
