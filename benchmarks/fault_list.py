"""Mistakes that exports and mappings really have, each as a change to a `plain` demo site."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

EVENTS = ("diagnoses", "procedures", "results", "medications")


@dataclass(frozen=True)
class Extract:
    site: Path

    def path(self, table: str) -> Path:
        return self.site / ("mappings.csv" if table == "mappings" else f"extract/{table}.csv")

    def read(self, table: str) -> pd.DataFrame:
        return pd.read_csv(self.path(table), dtype=str, keep_default_na=False)

    def write(self, table: str, rows: pd.DataFrame) -> None:
        rows.to_csv(self.path(table), index=False)

    @contextmanager
    def edit(self, table: str) -> Iterator[pd.DataFrame]:
        rows = self.read(table)
        yield rows
        self.write(table, rows)


Fault = Callable[[Extract], None]
Change = Callable[[pd.Series], Any]


def column(table: str, name: str, change: Change | str, where: str | None = None) -> Fault:
    def inject(extract: Extract) -> None:
        with extract.edit(table) as rows:
            chosen = rows.eval(where) if where else rows.index
            given = rows.loc[chosen, name]
            rows[name] = rows[name].astype(object)  # A change may give numbers.
            rows.loc[chosen, name] = change(given) if callable(change) else change

    return inject


def rows(table: str, change: Callable[[pd.DataFrame], pd.DataFrame]) -> Fault:
    return lambda extract: extract.write(table, change(extract.read(table)))


def without(table: str, where: str) -> Fault:
    return rows(table, lambda given: given[~given.eval(where)])


def swapped(table: str, one: str, other: str) -> Fault:
    return rows(table, lambda given: given.rename(columns={one: other, other: one}))


def setting(**settings: Any) -> Fault:
    def inject(extract: Extract) -> None:
        path = extract.site / "site.yaml"
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | settings))

    return inject


def both(*faults: Fault) -> Fault:
    def inject(extract: Extract) -> None:
        for fault in faults:
            fault(extract)

    return inject


def later(**shift: int) -> Change:
    return lambda times: (_times(times) + pd.DateOffset(**shift)).astype(str).replace("NaT", "")


def spelt(form: str) -> Change:
    return lambda times: _times(times).dt.strftime(form).fillna("")


def times(factor: float) -> Change:
    def scale(values: pd.Series) -> pd.Series:
        scaled = (pd.to_numeric(values, errors="coerce") * factor).round(3)
        return scaled.astype(str).where(scaled.notna(), values)

    return scale


def recoded(**meanings: str) -> Change:
    return lambda values: values.replace(meanings)


def _times(texts: pd.Series) -> pd.Series:
    return pd.to_datetime(texts, format="ISO8601")


def _days_for_months(texts: pd.Series) -> pd.Series:
    return spelt("%Y-%d-%m %H:%M:%S")(texts).where(_times(texts).dt.day <= 12, texts)


def _an_id_for_each_visit(extract: Extract) -> None:
    patients, visits = extract.read("patients"), extract.read("visits")
    each = visits[["patient_id", "visit_id"]].merge(patients)
    extract.write("patients", each.assign(patient_id=each.pop("visit_id")))
    for table in ("visits", *EVENTS):
        rows(table, lambda given: given.assign(patient_id=given.visit_id))(extract)
    extract.path("merges").unlink()


def _everyone_twice(extract: Extract) -> None:
    for table in ("patients", "visits", *EVENTS):
        given = extract.read(table)
        renamed = {name: "N" + given[name] for name in ("patient_id", "visit_id") if name in given}
        extract.write(table, pd.concat([given, given.assign(**renamed)]))


def _split_at_a_transfer(visits: pd.DataFrame) -> pd.DataFrame:
    start, end = _times(visits.start), _times(visits.end)
    long = (visits["class"] == "inpatient") & (end - start > pd.Timedelta(days=3))
    moved = (start + pd.Timedelta(days=1)).astype(str)
    second = visits[long].assign(visit_id=lambda v: v.visit_id + "b", start=moved[long])
    first = visits.assign(end=visits.end.mask(long, moved))
    return pd.concat([first.assign(disposition=first.disposition.mask(long, "")), second])


def _cut_short(extract: Extract) -> None:
    path = extract.path("results")
    rows("results", lambda given: given.sort_values("time"))(extract)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])


def _padded(ids: pd.Series) -> pd.Series:
    return ids.str.removeprefix("P").str.zfill(7)


GLUCOSE, CREATININE = "code == 'GLUCOSE'", "code == 'CREATININE'"
PULSE, PRESSURE = "code == 'HEART_RATE'", "code == 'BLOOD_PRESSURE'"
PADDED_IDS = both(
    *(column(table, "patient_id", _padded) for table in ("patients", "visits", *EVENTS)),
    *(column("merges", name, _padded) for name in ("from_id", "to_id")),
)

FAULTS: dict[str, Fault] = {
    "Results dated a year late": column("results", "time", later(years=1)),
    "Results dated a week early": column("results", "time", later(days=-7)),
    "Drugs dated a month late": column("medications", "start", later(days=30)),
    "Visits shifted for de-identification, events not": both(
        column("visits", "start", later(days=45)), column("visits", "end", later(days=45))
    ),
    "Days and months swapped in results": column("results", "time", _days_for_months),
    "Days and months swapped in admissions": column("visits", "start", _days_for_months),
    "Admission and discharge swapped": swapped("visits", "start", "end"),
    "Discharge copied from admission": rows("visits", lambda v: v.assign(end=v.start)),
    "Discharge empty in a year": column("visits", "end", "", "start.str.startswith('2023')"),
    "Births a century late": column(
        "patients", "birth_date", later(years=100), "birth_date < '1950'"
    ),
    "Births with two-digit years": column("patients", "birth_date", spelt("%m/%d/%y")),
    "Every birth on a placeholder date": column("patients", "birth_date", "1900-01-01"),
    "A placeholder death for the living": column(
        "patients", "death_date", "1900-01-01", "death_date == ''"
    ),
    "Birth and death swapped": swapped("patients", "birth_date", "death_date"),
    "Times spelt day first": column("results", "time", spelt("%d/%m/%Y %H:%M")),
    "Visits in UTC, events in local time": both(
        column("visits", "start", later(hours=6)), column("visits", "end", later(hours=6))
    ),
    "`covers` runs a year past the extract": setting(
        covers={"from": "2021-01-01", "to": "2026-01-31"}
    ),
    "A year's part of results lost": without("results", "time.str.startswith('2022')"),
    "A quarter's visits lost": without("visits", "'2022-04' <= start < '2022-07'"),
    "Half of the diagnoses' parts lost": rows("diagnoses", lambda d: d[d.patient_id < "P3"]),
    "A third of the drugs' parts lost": rows("medications", lambda m: m[m.patient_id > "P19"]),
    "The patients file cut short": rows("patients", lambda p: p[: len(p) * 9 // 10]),
    "The results file cut short": _cut_short,
    "The diagnoses file missing": lambda extract: extract.path("diagnoses").unlink(),
    "The procedures file empty": rows("procedures", lambda p: p[:0]),
    "Results doubled": rows("results", lambda given: pd.concat([given, given])),
    "Visits doubled": rows("visits", lambda given: pd.concat([given, given])),
    "Visits doubled under new ids": rows(
        "visits", lambda v: pd.concat([v, v.assign(visit_id=v.visit_id + "x")])
    ),
    "Every patient twice, under two ids": _everyone_twice,
    "A stay split at a ward transfer": rows("visits", _split_at_a_transfer),
    "Ids lost their zeros in results": both(
        PADDED_IDS, column("results", "patient_id", lambda ids: ids.str.lstrip("0"))
    ),
    "Ids lost their zeros in visits": both(
        PADDED_IDS, column("visits", "patient_id", lambda ids: ids.str.lstrip("0"))
    ),
    "Patient and visit ids swapped": swapped("diagnoses", "patient_id", "visit_id"),
    "A new patient id at every visit": _an_id_for_each_visit,
    "One column sorted alone": column("results", "patient_id", lambda ids: sorted(ids)),
    "Urine glucose mapped as blood": column(
        "mappings", "concept_code", "2345-7", "code == 'URINE_GLUCOSE'"
    ),
    "Sodium mapped as glucose": column("mappings", "concept_code", "14749-6", "code == 'SODIUM'"),
    "Glucose and creatinine mapped crosswise": column(
        "mappings", "code", recoded(GLUCOSE="CREATININE", CREATININE="GLUCOSE")
    ),
    "Creatinine not mapped": without("mappings", CREATININE),
    "A new glucose code from 2024, not mapped": column(
        "results", "code", "GLU2", f"{GLUCOSE} and time >= '2024'"
    ),
    "Temperature mapped as pulse": column(
        "mappings", "concept_code", "8867-4", "code == 'TEMPERATURE'"
    ),
    "ICD-10 codes declared as ICD-9": column("diagnoses", "system", "ICD9CM"),
    "ICD codes without dots, in lower case": column(
        "diagnoses", "code", lambda codes: codes.str.replace(".", "").str.lower()
    ),
    "Diagnoses as internal ids": both(
        column("diagnoses", "code", lambda codes: codes.factorize()[0] + 70_000),
        column("diagnoses", "system", "local"),
    ),
    "Procedure codes lost their leading zero": column(
        "procedures", "code", lambda codes: codes.str.lstrip("0")
    ),
    "Drugs' RxNorm codes declared as NDC": column("medications", "system", "NDC"),
    "Glucose in mmol/L labelled mg/dL": column("results", "unit", "mg/dL", GLUCOSE),
    "Creatinine in umol/L labelled mg/dL": column("results", "unit", "mg/dL", CREATININE),
    "A new analyser reports glucose in mg/dL": column(
        "results", "value", times(18.0182), f"{GLUCOSE} and time >= '2024-06'"
    ),
    "Glucose lost its decimal point": column(
        "results", "value", lambda values: values.str.replace(".", ""), GLUCOSE
    ),
    "Decimal commas": column("results", "value", lambda values: values.str.replace(".", ",")),
    "The unit column empty": column("results", "unit", ""),
    "Value and upper limit swapped": swapped("results", "value", "high"),
    "Systolic and diastolic swapped": column(
        "results", "value", lambda v: v.str.replace(r"(\d+)/(\d+)", r"\2/\1", regex=True), PRESSURE
    ),
    "999 for a pulse not taken": column("results", "value", "999", f"{PULSE} and index % 10 == 0"),
    "0 for a creatinine not done": column(
        "results", "value", "0", f"{CREATININE} and index % 10 == 0"
    ),
    "Sex coded 1 and 2": column("patients", "sex", recoded(male="1", female="2")),
    "Sex swapped": column("patients", "sex", recoded(male="female", female="male")),
    "Everyone's sex defaulted": column("patients", "sex", "female"),
    "Every discharge defaulted to home": column("visits", "disposition", "home"),
    "Observation stays under an unknown class": column(
        "visits", "class", recoded(observation="OBV-2")
    ),
    "Clinic visits exported as inpatient": column(
        "visits", "class", recoded(outpatient="inpatient")
    ),
}
