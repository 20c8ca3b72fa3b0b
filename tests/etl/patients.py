"""One made-up patient for each rule of a study, and the stays that a run makes of them."""

from datetime import date, timedelta

ADMITTED, DISCHARGED = "2023-03-01 10:00", "2023-03-05 12:00"


def visit(start=ADMITTED, end=DISCHARGED, **others):
    return "visits", {
        "class": "inpatient",
        "start": start,
        "end": end,
        "disposition": "home",
    } | others


def later(days, **others):
    """An open stay, so that it is no index stay itself."""
    return visit(f"{date(2023, 3, 5) + timedelta(days)} 08:00", None, **others)


def glucose(time, value, **others):
    test = {"system": "LOINC", "code": "2345-7", "unit": "mg/dL"}
    return "results", test | {"time": time, "value": value} | others


def coded(kind, system, code, day, **others):
    return kind, {
        "system": system,
        "code": code,
        "start" if kind == "medications" else "date": day,
    } | others


def born(day, **others):
    return "patients", {"birth_date": day, "sex": "F"} | others


OWN = {"visit_id": 0}  # Links an event to the patient's first visit.


def write_patients(site, rules):
    """Each rule's patient lives alone in a made-up race value, by which its stays are found."""
    tables = {}
    for number, (rule, (records, _)) in enumerate(rules.items()):
        own = records if records[0][0] == "patients" else [born("1960-01-01"), *records]
        visits = 0
        for kind, row in own:
            row = row | {"patient_id": number} | ({"race": rule} if kind == "patients" else {})
            if kind == "visits" or "visit_id" in row:
                row["visit_id"] = f"{number}-{row.get('visit_id', visits)}"
            visits += kind == "visits"
            tables.setdefault(kind, []).append(row)
    for kind, rows in tables.items():
        site.write(kind, rows)


def stays_by_rule(site, rules, table="cohort"):
    names = {row["person_id"]: row["race_source_value"] for row in site.table("omop/person")}
    found = {rule: [] for rule in rules}
    for stay in sorted(site.table(table), key=lambda stay: stay["admitted"]):
        found[names[stay["person_id"]]].append(stay)
    return found


def assert_as_expected(found, expected):
    assert len(found) == len(expected)
    assert [
        {n: stay[n] for n in want} for stay, want in zip(found, expected, strict=True)
    ] == expected
