"""What `omopfed federate` will not train on, and how it says so."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from contracts.contract import BUILT_IN
from contracts.release import MANIFEST, TENSORS, Refusal, Tensors
from contracts.study import Study
from federation import training
from federation.local import LocalEngine, Together
from federation.operations import total
from tests.federation.releases import QUICK, draw, plan, release, study, trained, with_column
from tests.hospital import omopfed
from vocab.errors import InputError

LR = ("--models", "lr", *QUICK)
SOME = draw(300, 1)


@pytest.fixture
def root(tmp_path):
    return study(tmp_path, {"A": 300, "B": 300, "C": 300})


def refusal(root, *options):
    ran = omopfed(root, "federate", *LR, *options)
    assert ran.status == 3, ran.out + ran.err
    assert not (root / "out/federation").exists()
    assert not list(root.glob("sites/*/models"))
    return ran.err


def test_altered_tensors_are_refused_unless_the_site_is_left_out(root):
    path = root / "out/B" / TENSORS
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    assert refusal(root).splitlines() == [
        "Site B is refused: its release was altered after it was checked.",
        "Nothing was trained. Mend and run these sites, or add: --leave-out B",
    ]
    report = trained(root, *LR, "--leave-out", "B")
    assert {each["site"] for each in report["metrics"]} == {"A", "C", "within", "all"}


def test_every_refused_site_is_named_at_once(root):
    path = root / "out/A" / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_text()) | {"stays": 9000}))
    shutil.rmtree(root / "out/C")
    said = refusal(root)
    assert "Site A is refused: its release was altered" in said
    assert "Site C is refused: it has not been run" in said
    assert said.endswith("--leave-out A C\n")


def test_a_release_under_another_contract_is_refused(root):
    (root / "contract.yaml").write_text(BUILT_IN.read_text().replace("min_age: 18", "min_age: 21"))
    for site in "AC":
        release(root, site, SOME)
    assert "Site B is refused: its release was made under another contract" in refusal(root)


def test_a_failed_run_is_refused_and_so_is_the_older_release_put_back(released):
    shutil.copytree(released.out, released.root / "backup")
    released.edit("visits", lambda row: {"disposition": "unheard of"})
    assert released.run().status == 3
    assert refusal(released.root).startswith("Site B is refused: its last run failed the contract")
    shutil.rmtree(released.out)
    shutil.move(released.root / "backup", released.out)
    assert refusal(released.root).startswith("Site B is refused: its release is stale")


def test_the_coordinator_must_accept_a_waiver(root):
    release(root, "B", SOME, waivers={"age.range": "A geriatric hospital"})
    said = refusal(root, "--accept-waivers", "A")
    assert "Site B is refused: it waives age.range (A geriatric hospital)" in said
    assert "add: --accept-waivers B\n" in said
    trained(root, *LR, "--accept-waivers", "B")
    assert "A geriatric hospital" in (root / "out/federation/index.html").read_text()


def test_an_error_found_across_sites_stops_the_study_until_it_is_accepted(root):
    release(root, "B", with_column(SOME, "glucose_mg_dl", lambda values: values / 18))
    assert refusal(root).startswith("Site B is refused: glucose_mg_dl has a median of")
    report = trained(root, *LR, "--accept-difference", "B:glucose_mg_dl")
    assert report["command"].endswith("--accept-difference B:glucose_mg_dl")
    assert "took for an error at B" in (root / "out/federation/index.html").read_text()


NOBODY = Tensors(SOME.features[:0], SOME.labels[:0], SOME.patients[:0], SOME.patient_keys[:0])


@pytest.mark.parametrize(
    ("tensors", "reason"),
    [
        (replace(SOME, labels=SOME.labels * 0), "it has no positive case"),
        (replace(SOME, labels=SOME.labels * 0 + 1), "it has no negative case"),
        (NOBODY, "it has no eligible stays"),
        (
            with_column(SOME, "age", lambda v: np.r_[np.inf, v[1:]]),
            "it has values that are not finite in age",
        ),
    ],
)
def test_a_site_with_nothing_to_learn_from_is_told_so(root, tensors, reason):
    release(root, "B", tensors)
    assert refusal(root).startswith(f"Site B is refused: {reason}")


def test_sites_that_all_have_no_stays_give_no_model(tmp_path):
    """In Flower, averaging over no examples gave weights of NaN."""
    for site in "AB":
        release(tmp_path, site, NOBODY)
    assert refusal(tmp_path).count("no eligible stays") == 2


@pytest.mark.parametrize("bad", [[1, np.nan], [1, np.inf], [1]])
def test_no_part_of_a_bad_update_is_added(bad):
    """In NVFlare, the readable part of a rejected update stayed in the model."""
    learnt = []

    def site(second):
        learnt.append((yield from total([1, 2], second)))

    with pytest.raises(InputError, match="Site B sent an update that is not finite or has"):
        Together().run({"A": site([3, 4]), "B": site(bad)})
    assert learnt == []


def test_a_study_that_fails_leaves_the_last_one_whole(root, monkeypatch):
    def files():
        paths = [*root.glob("out/federation/*"), *root.glob("sites/*/models/*")]
        return {path: path.read_bytes() for path in paths}

    def diverging(*_):
        yield from total(np.nan)

    trained(root, *LR)
    before = files()
    monkeypatch.setattr(training, "odds_ratios", diverging)
    ran = omopfed(root, "federate", *LR, "--seed", 1)
    assert (ran.status, files()) == (1, before)
    assert "No model was written" in ran.err


def test_a_site_trains_only_on_the_contract_and_the_run_that_were_audited(root):
    engine = LocalEngine(Study(root), root / "models", print)
    other = engine.run("introduce", plan(contract_sha256="0" * 64))
    assert [each.topic for each in other.messages] == ["refusal"] * 3
    with pytest.raises(Refusal, match="Site A is refused: it has been run again"):
        engine.run("train", plan(releases=dict.fromkeys("ABC", "2020-01-01T00:00:00Z")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--leave-out", "b"), "There is no site b (closest: B)."),
        (("--accept-difference", "X:age"), "There is no site X"),
        (("--leave-out", "A", "B", "C"), "There is no site to train on"),
    ],
)
def test_naming_the_wrong_sites_is_an_input_error(root, options, message):
    ran = omopfed(root, "federate", *options)
    assert ran.status == 1
    assert ran.err.startswith(message)


def test_a_sites_own_folder_called_models_is_not_replaced(root):
    own = root / "sites/B/models/visits.sql"
    own.parent.mkdir()
    own.write_text("select 1")
    ran = omopfed(root, "federate", *LR)
    assert (ran.status, own.read_text()) == (3, "select 1")
    assert ran.err.startswith("Site B is refused: sites/B/models holds other files")


def test_a_release_from_before_an_opt_out_is_stale(root):
    (root / "sites/B/out.csv").write_text("patient_id\n7\n")
    (root / "sites/B/site.yaml").write_text("leave_out: [out.csv]\n")
    assert refusal(root).startswith("Site B is refused: its release is stale: its opt-outs")
