"""Bad input gives one clear message and exit 1, and leaves earlier output as it was."""

import pytest

from contracts.contract import BUILT_IN
from etl.pseudonyms import write_key
from tests.hospital import omopfed


def remove_file(site):
    (site.extract / "visits.csv").unlink()


def rename_column(site):
    path = site.extract / "results.csv"
    path.write_text(path.read_text().replace('"value"', '"values"', 1))


def setting(**settings):
    return lambda site: site.configure(**settings)


def site_file(name, text, **settings):
    def write(site):
        (site.folder / name).parent.mkdir(exist_ok=True)
        (site.folder / name).write_text(text)
        if settings:
            site.configure(**settings)

    return write


def mapping(line, header="kind,code,vocabulary,concept_code,unit"):
    return site_file("more.csv", f"{header}\n{line}\n", mappings=["mappings.csv", "more.csv"])


def contract(old, new):
    def write(site):
        (site.root / "contract.yaml").write_text(BUILT_IN.read_text().replace(old, new, 1))

    return write


FAULTS = {
    "missing file": (remove_file, "visits"),
    "missing column": (rename_column, "results.csv has no column value (closest: values)"),
    "missing extract": (setting(extract="nowhere"), "sites/B/nowhere"),
    "misspelt setting": (setting(mapings=[]), "there is no setting `mapings` (closest: mappings)"),
    "misspelt nested setting": (setting(governance={"irb": "x", "bed": 1}), "(closest: beds)"),
    "empty setting": (setting(name=""), "the setting `name` is required"),
    "not a list": (setting(mappings="a.csv"), "under `mappings`, expected a list"),
    "not YAML": (site_file("site.yaml", "name: [x\n"), "is not valid YAML"),
    "a setting twice": (site_file("site.yaml", "name: a\nname: b\n"), "`name` is given twice"),
    "unknown source": (setting(source="epik"), "no source `epik` (closest: epic)"),
    "unknown zone": (setting(timezone="America/Chicgo"), "(closest: America/Chicago)"),
    "dates reversed": (setting(covers={"from": "2024-01-01", "to": "2021-01-01"}), "later than"),
    "unknown feature": (setting(unavailable=["residense"]), "(closest: residence)"),
    "unknown category": (setting(categories={"clas": {"IP": "inpatient"}}), "(closest: class)"),
    "unknown meaning": (
        setting(categories={"class": {"IP": "inpatent"}}),
        "line 3: under `categories.class.IP`, `inpatent` is not a meaning (closest: inpatient)",
    ),
    "unknown option": (setting(options={"x": "y"}), "has no option `x`"),
    "a unit check waived": (setting(waivers={"glucose_mg_dl.label": "x"}), "can be waived"),
    "Cerner's clock": (setting(source="cerner"), "set `database_time: utc`"),
    "no Athena": (setting(vocabulary="athena"), "has no CONCEPT.csv"),
    "missing mapping file": (setting(mappings=["none.csv"]), "sites/B/none.csv"),
    "mapping's kind": (mapping("result,X,LOINC,1-1,"), "row 2: `kind` must be one of"),
    "mapping's vocabulary": (mapping("results,X,LIONC,1-1,"), "(closest: LOINC)"),
    "mapping's unit": (mapping("results,GLUCOSE,,,kg"), "cannot be measured in `kg`"),
    "two units": (mapping("results,GLUCOSE,,,g/L\nresults,GLUCOSE,,,mg/dL"), "different units"),
    "opt-outs that match nobody": (
        site_file("out.csv", "patient_id\nE0012345\n", leave_out=["out.csv"]),
        "out.csv is a patient of the extract",
    ),
    "lost key": (lambda site: (site.folder / "pseudonym.key").unlink(), "key is missing, but"),
    "another key": (
        lambda site: write_key(site.folder / "pseudonym.key", bytes(32)),
        "is not the key that out/B was made with",
    ),
    "damaged key": (site_file("pseudonym.key", "abc"), "pseudonym.key is damaged"),
    "override of nothing": (site_file("sql/visit.sql", "SELECT 1"), "(closest: visits)"),
    "broken query": (site_file("sql/visits.sql", "SELECT nope FROM visits"), "cannot be run"),
    "query without a column": (
        site_file(
            "sql/visits.sql", "SELECT _origin, visit_id, patient_id, class, start FROM visits"
        ),
        "must return a column `end`",
    ),
    "query that drops rows": (
        site_file("sql/results.sql", "SELECT * FROM results WHERE code <> 'WEIGHT'"),
        "sql/results.sql does not return all",
    ),
    "query with an undeclared reason": (
        site_file("sql/procedures.sql", "SELECT *, patient_id AS reason FROM procedures"),
        "a reason that is not declared",
    ),
    "contract's setting": (contract("min_age", "minimum_age"), "(closest: min_age)"),
    "contract's unit": (contract("unit: mg/dL", "unit: mmol/L"), "analytes: {glucose: {unit"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_nothing_is_published(released, fault):
    introduce, message = FAULTS[fault]
    before = released.snapshot()
    introduce(released)
    ran = released.run()
    assert ran.status == 1
    assert message in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert released.snapshot() == before
    assert not list((released.root / "out").glob(".*.work/"))


def test_an_unknown_site(released):
    ran = omopfed(released.root, "run", "--site", "b")
    assert ran.status == 1
    assert ran.err.startswith("There is no site b (closest: B)")


def test_one_bad_site_does_not_stop_the_others(released):
    remove_file(released)
    ran = omopfed(released.root, "run", "--all")
    assert ran.status == 1
    assert "Site D is released" in ran.out


@pytest.mark.parametrize(
    "arguments", [[], ["run"], ["federate", "--rounds", "0"], ["federate", "--models", "svm"]]
)
def test_wrong_usage_exits_2(tmp_path, arguments):
    with pytest.raises(SystemExit) as stopped:
        omopfed(tmp_path, *arguments)
    assert stopped.value.code == 2
