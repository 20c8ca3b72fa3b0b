"""Dividing a site's patients into training, validation and test parts."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from contracts.formats import Arrays, Format
from contracts.publishing import write_whole
from contracts.release import Tensors
from federation.operations import Integers

TEST, VALIDATION, TRAIN = 0, 1, 2
SHARES = {TEST: 0.2, VALIDATION: 0.1}
UNASSIGNED = -1
FORMAT = Format(
    "split ledger",
    1,
    "Restore it from a backup.\nIf you delete it, some test patients may move into training.",
)


def split(tensors: Tensors, seed: int, site_folder: Path) -> Integers:
    """Return each stay's part. Patients with and without the outcome are each divided 70/10/20.

    Balance depends on who else is in the extract, so the site keeps a ledger of its assignments:
    a refreshed extract then adds patients to the parts, and moves none between them.
    """
    ledger = site_folder / f"split-{seed}.safetensors"
    known = _read(ledger)
    keys = tensors.patient_keys
    parts = np.array([known.get(key, UNASSIGNED) for key in keys.tolist()], np.int64)
    positive = np.bincount(tensors.patients, tensors.labels, len(keys)) > 0
    order = np.argsort(_scrambled(keys, seed), kind="stable")
    for outcome in (False, True):
        _fill(parts, order[positive[order] == outcome])
    _write(ledger, known | dict(zip(keys.tolist(), parts.tolist(), strict=True)))
    return parts[tensors.patients]


def split_independently(tensors: Tensors, seed: int) -> Integers:
    """Divide by each patient's key alone, and so only roughly in balance.

    Differential privacy needs this: in a balanced split, one patient's label can move others.
    """
    place = _scrambled(tensors.patient_keys, seed) / 2.0**64
    parts = np.searchsorted(np.cumsum([SHARES[TEST], SHARES[VALIDATION]]), place)
    return parts[tensors.patients]


def _fill(parts: Integers, patients: Integers) -> None:
    """Give new patients to whichever parts are short of their share."""
    new = patients[parts[patients] == UNASSIGNED]
    for part, share in SHARES.items():
        short = max(round(share * len(patients)) - int((parts[patients] == part).sum()), 0)
        parts[new[:short]], new = part, new[short:]
    parts[new] = TRAIN


def _scrambled(keys: Integers, seed: int) -> NDArray[np.uint64]:
    """Multiply-shift hashing: the keys are random already, and the seed picks their order."""
    odd = np.random.SeedSequence(seed).generate_state(1, np.uint64) | np.uint64(1)
    return keys.astype(np.uint64) * odd


def _read(ledger: Path) -> dict[int, int]:
    if not ledger.exists():
        return {}
    stored, _ = FORMAT.read_tensors(ledger)
    return dict(zip(stored["patient_keys"].tolist(), stored["parts"].tolist(), strict=True))


def _write(ledger: Path, parts: dict[int, int]) -> None:
    stored: Arrays = {
        "patient_keys": np.array(list(parts), np.int64),
        "parts": np.array(list(parts.values()), np.int8),
    }
    ledger.parent.mkdir(parents=True, exist_ok=True)
    write_whole(ledger, FORMAT.as_tensors(stored, {}))
