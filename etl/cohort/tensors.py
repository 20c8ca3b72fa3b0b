"""The cohort as a release."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from contracts.contract import Contract
from contracts.matrix import feature_matrix
from contracts.release import Manifest, Tensors, write_release


def release_cohort(output: Path, contract: Contract, manifest: Manifest) -> str:
    """Rows are in the order of their pseudonyms, which says nothing about time."""
    table = pq.read_table(output / "cohort")
    table = table.sort_by([("person_id", "ascending"), ("stay_id", "ascending")])
    keys, patients = np.unique(table["person_id"].to_numpy(), return_inverse=True)
    labels = table[contract.label.name].to_numpy()
    tensors = Tensors(feature_matrix(table, contract), labels, patients.astype(np.int64), keys)
    return write_release(output, tensors, manifest)
