"""The two engines. No other module knows which one is in use."""

import json
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

from contracts.publishing import scratch_folder
from etl import memory
from etl.isolation import ensure_private
from etl.landing.tables import Spread

# Rows pass between Python and an engine as Arrow tables, and never through pandas.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")

THREADS = os.process_cpu_count() or 1
# Times are wall-clock `timestamp_ntz`. In any other session zone the engines disagree on them.
SHARED_SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.ansi.enabled": "true",
    "spark.python.sql.dataFrameDebugging.enabled": "false",  # It inspects the stack at every call.
}
SAIL_SETTINGS = {
    "MIMALLOC_PURGE_DELAY": "5000",  # Freed pages are kept this many ms, and not zeroed anew.
    "SAIL_SPARK__SESSION_TIMEOUT_SECS": str(30 * 86400),  # It is idle while a large extract lands.
    "SAIL_RUNTIME__MEMORY_POOL__TYPE": "fair",
    "SAIL_RUNTIME__TEMPORARY_FILES__MAX_SIZE": str(1 << 60),
    "SAIL_EXECUTION__BATCH_SIZE": "32768",
    "SAIL_PARQUET__COMPRESSION": "snappy",
    "SAIL_PARQUET__STATISTICS_ENABLED": "chunk",
    "SAIL_PARQUET__DICTIONARY_PAGE_SIZE_LIMIT": "65536",  # It then soon gives up on ids.
    "SAIL_PARQUET__WRITE_BATCH_SIZE": "8192",
    "SAIL_PARQUET__MAX_ROW_GROUP_SIZE": "262144",
}
# Sail has no settings of its own for these, and passes them to DataFusion, which it is built on.
DATAFUSION_SETTINGS = {
    # One table for all threads to look up in, so that the wide side of a join is not shuffled.
    "optimizer.hash_join_single_partition_threshold": 1 << 40,
    "optimizer.hash_join_single_partition_threshold_rows": 1 << 40,
    "optimizer.enable_dynamic_filter_pushdown": "false",  # Ids are scattered, so it skips nothing.
    "execution.minimum_parallel_output_files": THREADS,
}
SPARK_DEFAULTS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",  # A failing task's log can quote rows.
    # The job's plans are many and wide, so planning and compiling them costs more than small data.
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.lightweightPlanChangeValidation": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.maxPlanStringLength": "1024",
    "spark.sql.codegen.aggregate.map.twolevel.enabled": "false",
    "spark.sql.codegen.cache.maxEntries": "1000",
    "spark.sql.codegen.hugeMethodLimit": "8000",  # The JVM would only interpret a longer method.
    "spark.hadoop.parquet.size.statistics.enabled": "false",
    "spark.hadoop.parquet.dictionary.page.size": "65536",
}


@dataclass(frozen=True)
class Engine:
    name: str
    spark: SparkSession
    spread: Spread
    rows_looked_up: int | None = None  # The most that a join can hold, unless it can spill.
    rows_broadcast: int = 0  # The most rows of patients' data that are better held than sorted.

    @property
    def threads(self) -> int | None:
        """A cluster's executors come and go."""
        return THREADS if self.spread is on_threads else None

    def elsewhere[T](self, work: Callable[..., T], *arguments: Any) -> T:
        """For work that holds patients' rows in memory, which a cluster's driver should not."""
        outcome: T = self.spread(call, [partial(work, *arguments)])[0]
        return outcome


def on_threads(work: Callable[[Any], Any], jobs: Sequence[Any]) -> list[Any]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, jobs))


@contextmanager
def embedded() -> Iterator[Engine]:
    """Sail, inside this process and its private network."""
    ensure_private()
    with scratch_folder() as scratch, _sail_server(scratch) as port:
        builder = SparkSession.builder.remote(f"sc://127.0.0.1:{port}")
        spark = builder.config(map=dict(SHARED_SETTINGS)).getOrCreate()
        try:
            for name, value in DATAFUSION_SETTINGS.items():
                spark.sql(f"SET datafusion.{name} = {value}").collect()
            yield Engine("Sail", spark, on_threads, memory.rows_looked_up())
        finally:
            spark.stop()
            # Collecting the session would close it again, and with it a thread pool that all
            # sessions share. If a later one is using the pool just then, the process hangs.
            spark.client.close = lambda: None  # type: ignore[method-assign]


@contextmanager
def _sail_server(scratch: Path) -> Iterator[int]:
    for name, value in SAIL_SETTINGS.items():
        os.environ.setdefault(name, value)
    os.environ.update(
        RUST_LOG="off",  # Its log can quote rows.
        SAIL_RUNTIME__MEMORY_POOL__FAIR__MAX_SIZE=str(memory.pool_bytes()),
        SAIL_RUNTIME__TEMPORARY_FILES__PATHS=json.dumps([str(scratch)], ensure_ascii=False),
    )
    from pysail.spark import SparkConnectServer

    server = SparkConnectServer()
    server.start(background=True)
    try:
        yield server.listening_address[1]
    finally:
        server.stop()


@contextmanager
def apache_spark() -> Iterator[Engine]:
    """Apache Spark, on the master that spark-submit names, or else on this machine."""
    SparkContext._ensure_initialized()  # Without the JVM, SparkConf lacks spark-submit's options.
    conf = SparkConf().setAll(list(SHARED_SETTINGS.items()))
    local = (conf.get("spark.master") or "local").startswith("local")
    with scratch_folder() as scratch:
        heap = _heap_bytes() if local else 0  # A cluster's driver holds no patient-sized table.
        for name, value in (SPARK_DEFAULTS | (_alone(scratch, heap) if local else {})).items():
            conf.setIfMissing(name, value)
        spark = SparkSession.builder.config(conf=conf).getOrCreate()

        def on_executors(work: Callable[[Any], Any], jobs: Sequence[Any]) -> list[Any]:
            tasks = spark.sparkContext.parallelize(jobs, max(len(jobs), 1))
            return tasks.map(partial(_in_folder, Path.cwd(), work)).collect()

        try:
            spread = on_threads if local else on_executors
            yield Engine("Apache Spark", spark, spread, rows_broadcast=min(heap // 2000, 10**7))
        finally:
            spark.stop()


def _in_folder(study: Path, work: Callable[[Any], Any], job: Any) -> Any:
    """Paths are relative to the study folder, which an executor must see where the driver does."""
    with chdir(study):
        return work(job)


def _heap_bytes() -> int:
    assert SparkContext._jvm is not None
    return int(SparkContext._jvm.java.lang.Runtime.getRuntime().maxMemory())


def _alone(scratch: Path, heap: int) -> dict[str, str]:
    """The settings for one machine, whose driver is its executor too."""
    return {
        "spark.authenticate": "true",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.local.dir": str(scratch),  # Shuffle files hold rows, and are readable by all.
        "spark.sql.warehouse.dir": str(scratch),
        "spark.sql.adaptive.enabled": "false",  # It plans again at every shuffle.
        "spark.sql.shuffle.partitions": str(THREADS),
        # A broadcast goes nowhere here, and spares a join the sorting of its larger side.
        "spark.sql.autoBroadcastJoinThreshold": str(min(heap // 100, 10**8)),
        "spark.sql.broadcastTimeout": "-1",
        "spark.driver.maxResultSize": "0",
        "spark.broadcast.compress": "false",
    }
