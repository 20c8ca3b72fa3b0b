"""A second study from a contract alone: a stay of over seven days, predicted from its first."""

from datetime import datetime, timedelta

import pandas as pd
import pytest

from omopfed.demo.catalogue import DIAGNOSES, DRUGS
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site
from tests.etl.patients import (
    ADMITTED,
    OWN,
    assert_as_expected,
    coded,
    glucose,
    stays_by_rule,
    visit,
    write_patients,
)
from tests.hospital import ENGINES, Hospital, omopfed

LABEL, DAY = "stay_over_7d", timedelta(1)
SURGERY = """\
  surgery: {kind: procedure, min_understood: 0.5, prefixes: {ICD10PCS: [0]}}
"""


def operation(time, **others):
    return coded("procedures", "ICD10PCS", "0DTJ4ZZ", time, **others)


# A stay is admitted on 1 March at 10:00, unless it says otherwise.
RULES = {
    "seven days": ([visit(end="2023-03-08 23:00")], [{LABEL: 0}]),
    "eight days": ([visit(end="2023-03-09 01:00")], [{LABEL: 1}]),
    "a continuation lengthens it": (
        [visit(), visit("2023-03-05 20:00", "2023-03-10")],
        [{LABEL: 1}],
    ),
    "a death is not foreseen": ([visit(disposition="death")], [{LABEL: 0}]),
    "gone within the first day": ([visit(end="2023-03-02 10:00")], []),
    "still there after it": ([visit(end="2023-03-02 10:01")], [{LABEL: 0}]),
    "a forgotten discharge": ([visit(end=None)], []),
    "eight days before covers ends": ([visit("2025-12-23 09:00", "2025-12-31")], [{LABEL: 1}]),
    "later, a short stay has no label": ([visit("2025-12-24", "2025-12-27")], [{LABEL: None}]),
    "a patient on the ward is scored": (
        [visit("2025-12-29 09:00", None), glucose("2025-12-29 12:00", 130)],
        [{LABEL: None, "glucose_mg_dl": 130, "coded": True}],
    ),
    "but not before the first day is over": ([visit("2025-12-31 09:00", None)], []),
    "the last result of the first day": (
        [
            *(visit(), glucose("2023-03-01 11:00", 200), glucose("2023-03-02 10:00", 110)),
            glucose("2023-03-02 10:01", 90, **OWN),
        ],
        [{"glucose_mg_dl": 110}],
    ),
    "a date alone counts once that day is over": (
        [visit(), glucose("2023-03-01", 120, **OWN), glucose("2023-03-02", 300, **OWN)],
        [{"glucose_mg_dl": 120}],
    ),
    "an undated result may be from any day": (
        [visit(), glucose(None, 300, **OWN)],
        [{"glucose_mg_dl": None}],
    ),
    "history counts, and the stay's own diagnoses never": (
        [
            visit(),
            coded("diagnoses", "ICD10CM", "I10", "2023-02-28"),
            coded("diagnoses", "ICD10CM", "I50.9", "2023-02-28", **OWN),
            coded("diagnoses", "ICD10CM", "E11.9", ADMITTED, **OWN),
            coded("diagnoses", "ICD10CM", "J44.9", "2023-03-01"),
        ],
        [{"hypertension": 1, "heart_failure": 0, "diabetes": 0, "copd": 0}],
    ),
    "drugs of the first day": (
        [
            visit(),
            coded("medications", "RxNorm", "313782", "2023-03-02 09:00", **OWN),
            coded("medications", "RxNorm", "243670", "2023-03-02 11:00", **OWN),
        ],
        [{"medications_count": 1}],
    ),
    "an operation on the first day": ([visit(), operation("2023-03-01")], [{"surgery": 1}]),
    "one that may be later": (
        [visit(), operation("2023-03-02", **OWN), operation(None, **OWN)],
        [{"surgery": 0}],
    ),
}


def adopt(root, more=""):
    (root / "contract.yaml").write_text(omopfed(root, "contract", "long-stay").out + more)


@pytest.fixture(scope="module", params=ENGINES)
def stays(request, tmp_path_factory):
    site = Hospital(tmp_path_factory.mktemp("rules")).configure()
    adopt(site.root, SURGERY)
    write_patients(site, RULES)
    return stays_by_rule(site.published(request.param), RULES, "detail/scoring")


@pytest.mark.parametrize("rule", RULES)
def test_rule(stays, rule):
    assert_as_expected(stays[rule], RULES[rule][1])


def stays_of(population, covers):
    """The study's index stays by plain Python, from the records that the extract was written of."""
    people = population.patients.set_index("patient")
    visits = population.visits.query("status == 'valid' and kind in ['inpatient', 'observation']")
    visits = visits[~(visits.end < visits.start)].sort_values("start")
    stays, latest = [], {}
    for each in visits.itertuples():
        merged_into = people.merged_into[each.patient]
        person = each.patient if pd.isna(merged_into) else merged_into
        if people.birth_date[person] + pd.DateOffset(years=18) > each.start:
            continue
        stay = latest.get(person)
        if stay is None or each.start.normalize() > stay["end"]:
            records = {person, *people.index[people.merged_into.eq(person).fillna(False)]}
            stays.append(stay := {"records": records, "start": each.start, "visits": set()})
        latest[person] = stay
        stay["end"] = each.end
        stay["visits"].add(each.visit)
    first, last = (datetime.combine(day, datetime.min.time()) for day in covers)
    return [
        stay
        for stay in stays
        if stay["end"] > stay["start"] + DAY
        if first + 30 * DAY <= stay["start"].normalize() <= last - 8 * DAY
    ]


def expected_row(stay, population):
    start, day = stay["start"], stay["start"].normalize()

    def own(events):
        return events[events.patient.isin(stay["records"]) & (events.status == "valid")]

    def first_day(events):
        began = events.visit.isin(stay["visits"]) | (events.time >= start)
        return own(events[began & (events.time <= start + DAY)])

    results = first_day(population.results).sort_values("time").groupby("test").value.last()
    history = own(population.diagnoses)
    history = history[history.time.between(day - 365 * DAY, day, inclusive="left")]
    drugs = first_day(population.medications).code
    return {
        "admitted": start,
        LABEL: (stay["end"].normalize() - day).days > 7,
        "glucose_mg_dl": float(results.get("glucose", "nan")),
        "heart_rate": float(results.get("heart_rate", "nan")),
        "diabetes": "diabetes" in set(DIAGNOSES.shows[history.code]),
        "medications_count": len({each for code in drugs for each in DRUGS.has[code]}),
    }


@pytest.mark.slow
def test_from_the_printed_contract_to_a_model(tmp_path):
    adopt(tmp_path)
    hospitals = {code: load_preset("five-hospitals")[code] for code in "AC"}
    drawn = {code: draw_population(each, 0.08) for code, each in hospitals.items()}
    for code, hospital in hospitals.items():
        write_site(tmp_path / "sites" / code, hospital, drawn[code], "plain")
    ran = omopfed(tmp_path, "run", "--all")
    assert ran.status == 0, ran.out + ran.err

    for code, population in drawn.items():
        stays = stays_of(population, hospitals[code].covers)
        expected = pd.DataFrame(expected_row(stay, population) for stay in stays)
        found = pd.read_parquet(tmp_path / "out" / code / "cohort")[expected.columns]
        found = found.sort_values("admitted", ignore_index=True)
        assert len(found) > 250 and 0.05 < found[LABEL].mean() < 0.3
        pd.testing.assert_frame_equal(found, expected.astype(found.dtypes))

    trained = omopfed(tmp_path, "federate", "--models", "lr")
    assert trained.status == 0, trained.err
    assert "leaves over 7 calendar days" in (tmp_path / "out/federation/index.html").read_text()
