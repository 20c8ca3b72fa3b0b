"""Failures reported against other OMOP tools, where a file in cases/ cannot show the fault."""

STAY = {"patient_id": "p", "class": "inpatient", "start": "2023-03-01", "end": "2023-03-04"}


def test_row_order_does_not_choose_between_two_stays_of_the_same_days(hospital):
    visits = [
        STAY | {"visit_id": "a", "disposition": "home"},
        STAY | {"visit_id": "b", "disposition": "facility"},
    ]
    hospital.write("patients", "patient_id,birth_date,sex\np,1950-01-01,F\n")
    outcomes = []
    for rows in (visits, visits[::-1]):
        hospital.write("visits", rows)
        hospital.published()
        outcomes.append([hospital.table(name) for name in ("omop/visit_occurrence", "cohort")])
    assert outcomes[0] == outcomes[1]
    assert [len(rows) for rows in outcomes[0]] == [1, 1]
