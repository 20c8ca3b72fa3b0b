"""Releases written directly, for tests that need many sites or data that no site's job gives."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import yaml

from contracts.contract import BUILT_IN, Contract, load_contract
from contracts.disclosure import public_count
from contracts.documents import read_document
from contracts.release import SHARED_REPORT, Manifest, Stamp, Tensors, digest, write_release
from federation.inputs import Layout, Rows, divide
from federation.local import Together
from federation.plan import Plan
from federation.splits import split_independently
from tests.hospital import omopfed

CONTRACT = read_document(BUILT_IN, Contract)
LAYOUT = Layout(CONTRACT)
QUICK = ("--rounds", 2, "--local-epochs", 1, "--extras", "none")


def draw(stays, seed, log_odds=-1.2):
    """Stays under the built-in contract, in which age, glucose and heart failure carry risk."""
    random = np.random.default_rng(seed)
    patients = np.unique(random.integers(stays, size=stays), return_inverse=True)[1]
    patients.sort()
    features = np.empty((stays, len(CONTRACT.columns)))
    for name, places in LAYOUT.places.items():
        feature = CONTRACT.features[name]
        if len(places) > 1:
            features[:, places] = np.eye(len(places))[random.integers(len(places), size=stays)]
        elif feature.range == (0, 1):
            features[:, places[0]] = random.random(stays) < 0.3
        else:
            values = random.normal(feature.fill, feature.spread, stays).round(1)
            features[:, places[0]] = values.clip(*feature.range)
    scaled = dict(
        zip(CONTRACT.columns, ((features - CONTRACT.fills) / CONTRACT.spreads).T, strict=True)
    )
    risk = scaled["age"] + scaled["glucose_mg_dl"] / 2 + column(features, "heart_failure")
    labels = random.logistic(size=stays) < risk + log_odds
    column(features, "glucose_mg_dl")[random.random(stays) < 0.2] = np.nan
    keys = random.integers(2**60, size=len(set(patients)))
    return Tensors(features, labels.astype(np.int64), patients, keys)


def column(features, name):
    return features[:, CONTRACT.columns.index(name)]


def with_column(tensors, name, change):
    features = tensors.features.copy()
    column(features, name)[:] = change(column(features, name))
    return replace(tensors, features=features)


def release(root, site, tensors, privacy=None, **declared):
    contract, output = load_contract(root), root / "out" / site
    stamp = Stamp(name=contract.name, version=contract.version, sha256=contract.sha256)
    usual = {"name": site, "governance": {"irb": "TEST-1"}, "unavailable": [], "waivers": {}}
    manifest = Manifest(
        site=site,
        source="plain",
        synthetic=True,
        run=datetime.now(UTC),
        contract=stamp,
        vocabulary=stamp,
        inputs_sha256=digest(site),
        verdict_sha256=digest([]),
        columns=contract.columns,
        stays=public_count(len(tensors.labels), len(tensors.patient_keys)),
        **usual | declared,
    )
    for path in output.glob("release/*"):
        path.unlink()
    if (output / "release").exists():
        (output / "release").rmdir()
    (output / SHARED_REPORT).parent.mkdir(parents=True, exist_ok=True)
    report = {"verdict": "pass", "run": manifest.run.isoformat(), "checks": [], "flow": []}
    report["manifest_sha256"] = write_release(output, tensors, manifest)
    (output / SHARED_REPORT).write_text(json.dumps(report))
    set_privacy(root, site, privacy)


def set_privacy(root, site, privacy):
    (root / "sites" / site).mkdir(parents=True, exist_ok=True)
    settings = {"name": site} | ({"privacy": privacy} if privacy else {})
    (root / "sites" / site / "site.yaml").write_text(yaml.safe_dump(settings))


def study(root, stays, privacy=None):
    for seed, (site, size) in enumerate(stays.items()):
        release(root, site, draw(size, seed), privacy)
    return root


def trained(root, *options):
    """Federate, and return the report."""
    ran = omopfed(root, "federate", *options)
    assert ran.status == 0, ran.err
    return json.loads((root / "out/federation/report.json").read_text())


def row(report, model, training, site):
    rows = report["metrics"] + report["experiments"]
    (found,) = (
        r for r in rows if (r["model"], r["training"], r["site"]) == (model, training, site)
    )
    return found


def parts_of(stays, seed, log_odds=-1.2):
    tensors = draw(stays, seed, log_odds)
    inputs = LAYOUT.inputs(tensors.features, np.array(CONTRACT.fills), ())
    return divide(Rows(inputs, tensors.labels, tensors.patients), split_independently(tensors, 0))


def plan(**settings):
    return Plan(**{"contract_sha256": CONTRACT.sha256, "seed": 0} | settings)


def jointly(programs):
    """Run programs as sites of one study, and return the first one's result."""
    return Together().run({str(number): each for number, each in enumerate(programs)})["0"]
