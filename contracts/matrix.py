"""A cohort's features as the matrix that models take."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from contracts.contract import Contract
from contracts.features import Category


def feature_matrix(table: pa.Table, contract: Contract) -> NDArray[np.float64]:
    """The table's rows in their order, with `contract.columns` unscaled and NaN for missing."""
    columns = []
    for name, feature in contract.features.items():
        levels = feature.levels if isinstance(feature, Category) else ()
        columns += [pc.equal(table[name], level) for level in levels] or [table[name]]
    return np.column_stack([column.cast(pa.float64()).to_numpy() for column in columns])
