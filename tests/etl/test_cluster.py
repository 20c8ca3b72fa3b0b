"""A real Spark standalone cluster on loopback: a master and two workers, one of which dies."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pyarrow.parquet as pq
import pytest

from contracts.cdm import cdm_tables
from tests.hospital import BIN, spark_submit

pytestmark = [pytest.mark.slow, pytest.mark.spark]

TABLES = ("cohort", "quarantine", "detail/events", *(f"omop/{name}" for name in cdm_tables()))


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """The master's URL, and its workers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"spark://127.0.0.1:{port}", tmp_path / "cluster.log"
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    environment = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    environment |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": str(tmp_path / "local")}
    environment["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    with ExitStack() as stack, log.open("a") as output:

        def start(kind, *arguments):
            name = f"org.apache.spark.deploy.{kind.lower()}.{kind}"
            command = [BIN / "spark-class", name, "--host", "127.0.0.1", "--webui-port", "0"]
            process = subprocess.Popen(
                [*command, *arguments],
                env=environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            stack.callback(kill, process)
            return process

        start("Master", "--port", str(port))
        wait_until(lambda: "I have been elected leader" in log.read_text())
        workers = [
            start("Worker", "--cores", "1", "--memory", "2g", "--work-dir", tmp_path / name, url)
            for name in ("one", "two")
        ]
        wait_until(lambda: log.read_text().count("Successfully registered with master") == 2)
        yield url, workers


def rows(site):
    tables = {name: pq.read_table(site.out / name) for name in TABLES}
    return {
        name: table.sort_by([(column, "ascending") for column in table.column_names]).to_pydict()
        for name, table in tables.items()
    }


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(released, cluster, monkeypatch):
    url, workers = cluster
    embedded, tensors = (
        rows(released),
        released.snapshot()[released.out / "release/features.safetensors"],
    )
    monkeypatch.setenv("OMOPFED_PIECE_BYTES", "300000")
    settings = ("spark.driver.host=127.0.0.1", "spark.sql.shuffle.partitions=2")
    options = ["--master", url, *(part for each in settings for part in ("--conf", each))]
    with ThreadPoolExecutor() as pool:
        job = pool.submit(spark_submit, released.root, "--site", "B", options=options)
        midway = released.root / "out" / ".B.work" / "scratch" / "events"
        wait_until(lambda: midway.exists() or job.done())
        assert not job.done(), job.result()
        kill(workers[0])
    assert job.result().status == 0, job.result()
    assert len(list((released.folder / ".landed" / "results").iterdir())) > 2
    assert rows(released) == embedded
    assert (released.out / "release/features.safetensors").read_bytes() == tensors
