"""Small operations on frames that the generator and the writers share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv as csv

TEXT = pd.ArrowDtype(pa.string())

Tables = dict[str, pd.DataFrame]


def table(**columns: Any) -> pd.DataFrame:
    return pd.DataFrame(columns)


def days(count: Any) -> Any:
    return count * np.timedelta64(1, "D")


def minutes(count: Any) -> Any:
    return count * np.timedelta64(1, "m")


def in_utc(times: pd.Series, zone: str) -> pd.Series:
    """Return wall-clock times as a database that stores UTC has them."""
    zoned = times.dt.tz_localize(zone, ambiguous=False, nonexistent="shift_forward")
    return zoned.dt.tz_convert(None)


def text(values: pd.Series) -> pd.Series:
    """Return values as text that can be joined with `+`. A whole number has no decimals."""
    return pd.Series(pa.array(values).cast(pa.string()), values.index, TEXT)


def choose(rng: np.random.Generator, shares: Mapping[str, float], count: int) -> Any:
    """Draw words with the given shares."""
    return rng.choice(np.array(list(shares), object), count, p=list(shares.values()))


def some(rng: np.random.Generator, rows: pd.DataFrame, share: float) -> pd.DataFrame:
    """Keep each row with the given chance."""
    return rows[rng.random(len(rows)) < share]


def stack(*parts: pd.DataFrame) -> pd.DataFrame:
    """Put frames under each other. A column that one of them lacks is null there."""
    tables = [pa.Table.from_pandas(part, preserve_index=False) for part in parts]
    rows = pa.concat_tables(tables, promote_options="permissive")
    return rows.to_pandas(ignore_metadata=True, types_mapper={pa.string(): TEXT}.get)


def in_turn(rows: pd.DataFrame, *words: str) -> pd.Series:
    """Give the rows these words, one after another."""
    return pd.Series(np.resize(words, len(rows)), rows.index, object)


def numbered(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    """Give the rows an id, counting from 1."""
    return rows.assign(**{name: np.arange(1, len(rows) + 1)})


def line_numbers(keys: pd.Series) -> pd.Series:
    """Count from 1 within each key."""
    return keys.groupby(keys).cumcount() + 1


def by_line(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Give each line of a text a row of its own, numbered in `line`."""
    lines = rows.assign(**{column: rows[column].str.split("\n")}).explode(column)
    return lines.assign(line=lines.groupby(level=0).cumcount() + 1).reset_index(drop=True)


def write_csv(path: Path, rows: pd.DataFrame, null: str = "") -> None:
    """Write a frame, with times to the second."""
    typed = pa.Table.from_pandas(rows, preserve_index=False)
    schema = [
        field.with_type(pa.timestamp("s")) if pa.types.is_timestamp(field.type) else field
        for field in typed.schema
    ]
    csv.write_csv(typed.cast(pa.schema(schema)), path, csv.WriteOptions(null_string=null))


def write_tables(extract: Path, tables: Tables, null: str = "") -> None:
    for name, rows in tables.items():
        write_csv(extract / f"{name}.csv", rows, null)
