"""The omop source beyond single rows, for which there is cases/omop.yaml."""

import pytest

from etl.sources.source import load_source
from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site
from tests.etl.round_trip import assert_same_cohort
from tests.hospital import Hospital

pytestmark = pytest.mark.slow

DOMAINS = {
    "sex": "Gender",
    "race": "Race",
    "ethnicity": "Ethnicity",
    "class": "Visit",
    "disposition": "Visit",
    "status": "Condition Status",
    "type": "Type Concept",
}


def test_every_listed_concept_is_in_athena_under_its_domain(public, tmp_path):
    lines = (public / "reference/athena/CONCEPT.csv").read_text(encoding="utf-8").splitlines()
    domain_of = {fields[0]: fields[2] for fields in (line.split("\t") for line in lines)}
    for category, meanings in load_source("omop", tmp_path).description.categories.items():
        found = {each: domain_of.get(each) for ids in meanings.values() for each in ids}
        assert found == dict.fromkeys(found, DOMAINS[category])


def test_our_own_parquet_gives_the_same_cohort(hospital):
    demo = load_preset("five-hospitals")["B"]
    site = Hospital(hospital.root, "demo")
    write_site(site.folder, demo, draw_population(demo, scale=0.1), "plain")
    covers = dict(zip(("from", "to"), demo.covers, strict=True))
    extract = site.published().out / "omop"

    ran = hospital.configure(
        source="omop", extract=extract, covers=covers, unavailable=["residence"]
    ).run()

    assert ran.status == 0, ran.out + ran.err
    # The CDM has no column for urban or rural.
    original = [stay | {"residence": None} for stay in site.table("cohort")]
    assert_same_cohort(original, hospital.table("cohort"))
