"""What the tests of whole studies write, and what they compare."""

import json

import numpy as np

from federation.models import load_model
from tests.federation.releases import column, draw, release, trained

MARKED_KEY, MARKED_AGE = 731_966_204_855_190_377, 61.23456789  # One patient's, at every site.


def write_study(root, sites, stays):
    for seed, site in enumerate(sites):
        tensors = draw(stays, seed)
        column(tensors.features, "age")[0], tensors.patient_keys[0] = MARKED_AGE, MARKED_KEY
        release(root, site, tensors)
    return root


def weights(root, site, model):
    arrays = load_model(root / "sites" / site / "models" / f"{model}.safetensors").model.arrays
    return np.concatenate([arrays[name].ravel() for name in sorted(arrays)])


def aurocs(root):
    rows = json.loads((root / "out/federation/report.json").read_text())["metrics"]
    return {(row["model"], row["training"], row["site"]): row["auroc"] for row in rows}


def train_locally(root, *options):
    trained(root, "--extras", "none", *options)
