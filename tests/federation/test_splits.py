"""The parts: by patient, balanced, fixed by the seed, and stable when an extract grows."""

from dataclasses import replace

import numpy as np
import pytest

from contracts.release import Tensors
from federation.splits import TEST, TRAIN, VALIDATION, split, split_independently
from tests.federation.releases import draw
from vocab.errors import InputError

TENSORS = draw(3000, 0)


def by_key(tensors, parts):
    pairs = set(zip(tensors.patient_keys[tensors.patients], parts, strict=True))
    assert len(pairs) == len(tensors.patient_keys), "a patient is in two parts"
    return dict(pairs)


def earlier(tensors, patients):
    """An extract with fewer patients, some of whom have not had the outcome yet."""
    rows = tensors.patients < patients
    labels = tensors.labels[rows] * (tensors.patients[rows] % 3 > 0)
    keys = tensors.patient_keys[:patients]
    return Tensors(tensors.features[rows], labels, tensors.patients[rows], keys)


def test_patients_with_and_without_the_outcome_are_each_divided_70_10_20(tmp_path):
    parts = by_key(TENSORS, split(TENSORS, 0, tmp_path))
    in_order = np.array([parts[key] for key in TENSORS.patient_keys])
    positive = np.bincount(TENSORS.patients, TENSORS.labels) > 0
    for group in (in_order[positive], in_order[~positive]):
        for part, share in ((TRAIN, 0.7), (VALIDATION, 0.1), (TEST, 0.2)):
            assert (group == part).sum() == pytest.approx(share * len(group), abs=1)


def test_the_seed_fixes_the_parts(tmp_path):
    first, again, other = (split(TENSORS, s, tmp_path / str(n)) for n, s in enumerate((0, 0, 1)))
    assert (first == again).all()
    assert (first == other).mean() == pytest.approx(0.7**2 + 0.1**2 + 0.2**2, abs=0.05)


def test_a_refreshed_extract_moves_nobody(tmp_path):
    old = earlier(TENSORS, 1000)
    before, after = (
        by_key(old, split(old, 0, tmp_path)),
        by_key(TENSORS, split(TENSORS, 0, tmp_path)),
    )
    assert before.items() <= after.items()
    assert np.mean([part == TEST for part in after.values()]) == pytest.approx(0.2, abs=0.01)


def test_under_a_budget_a_patients_part_owes_nothing_to_others():
    old = earlier(TENSORS, 1000)
    after = by_key(TENSORS, split_independently(replace(TENSORS, labels=1 - TENSORS.labels), 0))
    assert by_key(old, split_independently(old, 0)).items() <= after.items()
    assert np.bincount(list(after.values())) / len(after) == pytest.approx(
        [0.2, 0.1, 0.7], abs=0.03
    )


def test_a_damaged_record_of_the_parts_is_not_replaced(tmp_path):
    (tmp_path / "split-0.safetensors").write_text("damaged")
    with pytest.raises(InputError, match="Restore it from a backup"):
        split(TENSORS, 0, tmp_path)
