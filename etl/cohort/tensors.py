"""The cohort as arrays."""

import numpy as np
from pyspark.sql import DataFrame

from contracts.contract import Contract
from contracts.matrix import feature_matrix
from contracts.release import Tensors


def as_tensors(cohort: DataFrame, contract: Contract) -> Tensors:
    """Rows are in the order of their pseudonyms, which says nothing about time."""
    table = cohort.drop("admitted", "discharged").toArrow()
    table = table.sort_by([("person_id", "ascending"), ("stay_id", "ascending")])
    features = feature_matrix(table, contract)
    keys, patients = np.unique(table["person_id"].to_numpy(), return_inverse=True)
    return Tensors(features, table[contract.label.name].to_numpy(), patients.astype(np.int64), keys)
