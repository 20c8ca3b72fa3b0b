"""Keyed pseudonyms for patients, visits and providers."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from etl.site import Site
from vocab.errors import InputError

KEY_FILE = "pseudonym.key"
KEY_BYTES, BLOCK_BYTES = 32, 64


@dataclass(frozen=True)
class Pseudonyms:
    """HMAC-SHA-256 in the engine. The key is a row of data: a literal would show in query plans."""

    pads: DataFrame

    @classmethod
    def load(cls, spark: SparkSession, site: Site, scratch: Path) -> "Pseudonyms":
        block = _key(site.folder / KEY_FILE, site.output).ljust(BLOCK_BYTES, b"\0")
        pads = {"_inner": 0x36, "_outer": 0x5C}
        row = {name: [bytes(byte ^ pad for byte in block)] for name, pad in pads.items()}
        pq.write_table(pa.table(row), scratch / "pads.parquet", write_statistics=False)
        return cls(spark.read.parquet(str(scratch.absolute() / "pads.parquet")))

    def add(self, frame: DataFrame, purpose: str, column: str, name: str) -> DataFrame:
        """Add a column's pseudonym as `name`, and as `salt` more secret bits for derived ids."""
        message = F.concat(F.lit(f"{purpose}:"), F.col(column)).cast("binary")
        inner = F.unhex(F.sha2(F.concat(F.col("_inner"), message), 256))
        mac = F.sha2(F.concat(F.col("_outer"), inner), 256)
        signed = frame.crossJoin(F.broadcast(self.pads)).withColumn("_mac", mac)
        first, second = (
            F.conv(F.substring("_mac", at, 15), 16, 10).cast("bigint") for at in (1, 16)
        )
        return signed.withColumns({name: first, "salt": second}).drop("_mac", "_inner", "_outer")


def _key(path: Path, output: Path) -> bytes:
    if not path.exists() and output.exists():
        raise InputError(
            f"{path} is missing, but {output} was made with it. Restore it from a backup.\n"
            f"To give every patient a new pseudonym instead, delete {output} first."
        )
    if not path.exists():
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_hex(KEY_BYTES) + "\n")
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    try:
        key = bytes.fromhex(path.read_text(encoding="ascii"))
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise InputError(
            f"{path} is damaged: it should hold {2 * KEY_BYTES} hexadecimal digits.\n"
            "Restore it from a backup. With a new key, every patient gets a new pseudonym."
        )
    return key
