"""Every table of the CDM as a stream: a site's from its output, the rest from its vocabulary."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
from pyarrow import csv

from contracts.cdm import all_tables, arrow_schema, cdm_tables, foreign_keys
from vocab.errors import InputError

KEYED = ("concept", "vocabulary", "domain", "concept_class", "relationship")
# A download's rows here can name concepts that it lacks, such as CPT4's before they are fetched.
LINKING = ("concept_relationship", "concept_ancestor", "concept_synonym", "drug_strength")
_BATCH_ROWS = 100_000


class Rows:
    """No row that it yields refers to a concept, domain and so on that the vocabulary lacks."""

    def __init__(self, omop: Path, download: Path) -> None:
        self.written: Counter[str] = Counter()
        self.left_out: Counter[str] = Counter()
        self._omop, self._download = omop, download
        self._files = {path.name.lower(): path for path in download.glob("*")}
        self._keys = {table: self._sorted_keys(table) for table in KEYED}

    def of(self, table: str) -> Iterator[pa.RecordBatch]:
        schema = arrow_schema(all_tables()[table])
        batches = self._stored(table) if table in cdm_tables() else self._downloaded(table, schema)
        for batch in batches:
            kept = self._with_known_keys(table, batch.cast(schema))
            self.written[table] += len(kept)
            yield kept

    def _stored(self, table: str) -> Iterator[pa.RecordBatch]:
        columns = [field.name for field in cdm_tables()[table]]
        for path in sorted((self._omop / table).glob("*.parquet")):
            yield from ds.dataset(path).to_batches(
                columns, batch_size=_BATCH_ROWS, use_threads=False
            )

    def _downloaded(self, table: str, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        """A required text that Athena leaves empty stays empty, and any other becomes null."""
        if f"{table}.csv" not in self._files:
            return
        required = {f.name for f in all_tables()[table] if f.required and f.type == "string"}
        for batch in _read(self._files[f"{table}.csv"], schema):
            columns = (batch[n].fill_null("") if n in required else batch[n] for n in schema.names)
            yield pa.record_batch(list(columns), schema.names)

    def _sorted_keys(self, table: str) -> np.ndarray:
        if f"{table}.csv" not in self._files:
            raise InputError(
                f"{self._download} has no {table.upper()}.csv, which the CDM's keys need.\n"
                "Unpack the Athena download again, with all of its files."
            )
        key = arrow_schema(all_tables()[table][:1])
        keys = pa.Table.from_batches(self._downloaded(table, key), key).column(0)
        return np.asarray(keys.sort())

    def _with_known_keys(self, table: str, batch: pa.RecordBatch) -> pa.RecordBatch:
        for field, parent in foreign_keys(table).items():
            if parent not in KEYED or not len(unknown := self._unknown(batch[field], parent)):
                continue
            if table not in LINKING:
                raise InputError(
                    f"{table}.{field} refers to a {parent} that {self._download} lacks, so the "
                    "keys would not hold. Nothing was written.\n"
                    "Use an unedited Athena download that has OHDSI's own vocabularies too."
                )
            dangling = pc.is_in(batch[field], unknown)
            self.left_out[table] += dangling.true_count
            batch = batch.filter(pc.invert(dangling))
        return batch

    def _unknown(self, values: pa.Array, parent: str) -> pa.Array:
        """By binary search, since a hash table of ten million concepts is slow to build."""
        used = values.unique().drop_null()
        keys, sought = self._keys[parent], used.to_numpy(zero_copy_only=False)
        return used.filter(keys.searchsorted(sought, "left") == keys.searchsorted(sought, "right"))


def _read(path: Path, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Athena's files have tabs and no quoting, a concept named NA, and dates like 19700101."""
    types = {f.name: pa.timestamp("s") if f.type == pa.date32() else f.type for f in schema}
    conversion = csv.ConvertOptions(
        column_types=types,
        include_columns=schema.names,
        null_values=[""],
        strings_can_be_null=True,
        timestamp_parsers=["%Y%m%d", csv.ISO8601],
    )
    tabs = csv.ParseOptions(delimiter="\t", quote_char=False)
    try:
        yield from csv.open_csv(path, csv.ReadOptions(block_size=1 << 23), tabs, conversion)
    except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
        raise InputError(
            f"{path} is not as Athena writes it: {error}\nUnpack the download again, unedited."
        ) from None
