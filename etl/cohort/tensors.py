"""The cohort as arrays."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from contracts.contract import Contract
from contracts.features import Category
from contracts.release import Tensors


def as_tensors(cohort: DataFrame, contract: Contract) -> Tensors:
    """Rows are in the order of their pseudonyms, which says nothing about time."""
    table = cohort.drop("admitted", "discharged").toArrow()
    table = table.sort_by([("person_id", "ascending"), ("stay_id", "ascending")])
    columns = []
    for name, feature in contract.features.items():
        levels = feature.levels if isinstance(feature, Category) else ()
        columns += [pc.equal(table[name], level) for level in levels] or [table[name]]
    features = np.column_stack([column.cast(pa.float64()).to_numpy() for column in columns])
    keys, patients = np.unique(table["person_id"].to_numpy(), return_inverse=True)
    return Tensors(features, table[contract.label.name].to_numpy(), patients.astype(np.int64), keys)
