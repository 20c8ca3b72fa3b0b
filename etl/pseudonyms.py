"""Keyed pseudonyms for patients, visits and providers."""

import secrets
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from contracts.contents import made_with_another
from contracts.formats import Format
from contracts.publishing import write_whole
from contracts.release import last_pass
from etl.site import Site
from vocab.errors import InputError

KEY_FILE = "pseudonym.key"
KEY_BYTES, BLOCK_BYTES = 32, 64
FORMAT = Format(
    "pseudonym key",
    1,
    "Restore it from a backup.\nWith a new key, every patient gets a new pseudonym.",
)


@dataclass(frozen=True)
class Pseudonyms:
    """HMAC-SHA-256 in the engine. The key is a row of data: a literal would show in query plans."""

    pads: DataFrame

    @classmethod
    def load(cls, spark: SparkSession, site: Site, scratch: Path) -> Pseudonyms:
        block = site_key(site).ljust(BLOCK_BYTES, b"\0")
        pads = {"_inner": 0x36, "_outer": 0x5C}
        row = {name: [bytes(byte ^ pad for byte in block)] for name, pad in pads.items()}
        pq.write_table(pa.table(row), scratch / "pads.parquet", write_statistics=False)
        return cls(spark.read.parquet(str(scratch.absolute() / "pads.parquet")))

    def add(self, frame: DataFrame, purpose: str, column: str, name: str) -> DataFrame:
        """Add a column's pseudonym as `name`, and as `salt` more secret bits for derived ids."""
        message = F.concat(F.lit(f"{purpose}:"), F.col(column)).cast("binary")
        inner = F.unhex(F.sha2(F.concat(F.col("_inner"), message), 256))
        mac = F.sha2(F.concat(F.col("_outer"), inner), 256)
        signed = F.broadcast(self.pads).crossJoin(frame).withColumn("_mac", mac)
        first, second = (
            F.conv(F.substring("_mac", at, 15), 16, 10).cast("bigint") for at in (1, 16)
        )
        return signed.withColumns({name: first, "salt": second}).drop("_mac", "_inner", "_outer")


def read_key(path: Path) -> bytes:
    return bytes.fromhex(FORMAT.read_json(path)["key"])


def write_key(path: Path, key: bytes) -> None:
    write_whole(path, FORMAT.as_json({"key": key.hex()}))


def site_key(site: Site) -> bytes:
    """Under new pseudonyms, a split ledger would let its test patients into training."""
    path = site.folder / KEY_FILE
    kept = [site.output, last_pass(site.output), *sorted(site.folder.glob("split-*.safetensors"))]
    made = [str(each) for each in kept if each.exists()]
    instead = f"To give every patient a new pseudonym instead, first delete {', '.join(made)}."
    if not path.exists():
        if made:
            raise InputError(
                f"{path} is missing, but {made[0]} was made with it. "
                f"Restore it from a backup.\n{instead}"
            )
        write_key(path, secrets.token_bytes(KEY_BYTES))
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    key = read_key(path)
    if made_with_another(key, site.output):
        raise InputError(
            f"{path} is not the key that {site.output} was made with. "
            f"Restore that one from a backup.\n{instead}"
        )
    return key
