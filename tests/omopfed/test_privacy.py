"""What another user of the machine can reach, and what may leave the site."""

import hmac
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from etl.pseudonyms import read_key
from tests.etl.test_table_source import table_site
from tests.hospital import BIN, CHECKOUT, ENGINES, INTERPRETED, QUICK_JVM, Hospital, omopfed

NOBODY = 65534
BEGAN = time.gmtime()
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="acting as a second user needs root")


def as_another_user(*command):
    """That user shares the tests' network, as the machine's users share the machine's."""
    options = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "cwd": "/"}
    return subprocess.run(command, capture_output=True, text=True, timeout=20, **options)


def listening(pid):
    """The (address, port) of each TCP socket that listens in a process's network."""
    tables = (Path(f"/proc/{pid}/net/{name}") for name in ("tcp", "tcp6"))
    rows = [
        line.split()
        for path in tables
        if path.exists()
        for line in path.read_text().splitlines()[1:]
    ]
    return {(row[1].split(":")[0], int(row[1].split(":")[1], 16)) for row in rows if row[3] == "0A"}


@pytest.fixture
def open_study(released):
    """A study and a temporary folder that everyone may enter, as on a careless server."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(released.folder, root / "sites" / "B")
        (root / "sites" / "B" / "pseudonym.key").unlink()
        shutil.rmtree(root / "sites" / "B" / ".landed")
        for path in (root / "out", root / "tmp"):
            path.mkdir()
        for path in (root, root / "out", root / "tmp", root / "sites", root / "sites" / "B"):
            path.chmod(0o755)
        (root / "out" / "control").write_text("readable")
        (root / "out" / "control").chmod(0o644)
        yield root


def watch(root, command, look, **environment):
    """Run a job, and call `look` with its process id for as long as it lasts."""
    inherited = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    inherited |= {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "TMPDIR": str(root / "tmp")}
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=root, env=inherited | environment, umask=0, **output) as job:
        while job.poll() is None:
            try:
                look(job.pid)
            except OSError:  # The job has just ended.
                break
            time.sleep(0.1)
    assert job.returncode == 0


def job_command(engine):
    if engine == "spark":
        launcher = CHECKOUT / "etl" / "run_site.py"
        return [BIN / "spark-submit", *QUICK_JVM, *INTERPRETED, launcher, "--site", "B"]
    return [BIN / "omopfed", "run", "--site", "B"]


@needs_root
@pytest.mark.parametrize("engine", ENGINES)
def test_another_user_can_read_no_file_during_or_after_a_run(open_study, engine):
    seen = set()
    if engine == "spark":  # A table of stays is landed, shuffled and written too, and far sooner.
        shutil.rmtree(open_study / "sites/B")
        table_site(open_study).folder.chmod(0o755)

    def look(_):
        names = ("out", "tmp", "sites/B/pseudonym.key", "sites/B/.landed")
        places = [open_study / name for name in names]
        seen.update(as_another_user("find", *places, "-type", "f", "-readable").stdout.split())

    watch(open_study, job_command(engine), look)
    look(None)
    assert seen == {str(open_study / "out" / "control")}


@needs_root
@pytest.mark.parametrize(("single_user", "reachable"), [("", False), ("1", True)])
def test_another_user_reaches_the_embedded_engine_only_if_told_there_is_none(
    open_study, single_user, reachable
):
    before, reached = listening(os.getpid()), {}

    def look(pid):
        for _, port in listening(pid) - before:
            connects = as_another_user("bash", "-c", f"exec 3<>/dev/tcp/127.0.0.1/{port}")
            reached.setdefault(port, connects.returncode == 0)

    watch(open_study, job_command("sail"), look, OMOPFED_SINGLE_USER=single_user)
    assert list(reached.values()) == [reachable]


@pytest.mark.slow
@pytest.mark.spark
def test_apache_spark_listens_on_loopback_only_and_asks_for_a_secret(tmp_path):
    script = """
import json, os
from py4j.java_gateway import GatewayParameters, JavaGateway
from etl.engine import apache_spark
from tests.omopfed.test_privacy import listening

before = listening(os.getpid())
with apache_spark() as engine:
    context = engine.spark.sparkContext
    stranger = GatewayParameters(port=context._gateway.gateway_parameters.port)
    try:
        answer = JavaGateway(gateway_parameters=stranger).jvm.System.currentTimeMillis()
    except Exception:
        answer = None
    secured = context._jsc.sc().env().securityManager().isAuthenticationEnabled()
    addresses = sorted({address[-8:] for address, _ in listening(os.getpid()) - before})
    print(json.dumps([answer, secured, context.uiWebUrl, addresses]))
"""
    environment = {name: value for name, value in os.environ.items() if "SPARK_" not in name}
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == [None, True, None, ["0100007F"]]


@needs_root
def test_going_private_needs_no_privileges():
    script = f"""
import ctypes, encodings.idna, os, socket
from etl.isolation import ensure_private
before = os.readlink("/proc/self/ns/net")
os.setgid({NOBODY}); os.setuid({NOBODY})
ctypes.CDLL(None).prctl(4, 1)  # Dumpable again, as a process that began as this user is.
ensure_private()
with socket.create_server(("127.0.0.1", 0)) as server:
    socket.create_connection(server.getsockname()).close()
print(os.readlink("/proc/self/ns/net") != before, os.getuid())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["True", str(NOBODY)], done.stderr


def plant_markers(site):
    """Every id, name, address and free text gets a marker, and some rows a marked fault.

    The marker is too long to turn up by chance in a tensor, and base64 has no underscore.
    """
    free_text = ("name", "comment", "text", "family_name", "street")
    ids = ("patient_id", "visit_id", "from_id", "to_id")

    def mark(row):
        marked = {name: f"ZQZQ_ID{row[name]}" for name in ids if row.get(name)}
        return marked | {n: f"ZQZQ_{n.upper()} {row[n]}" for n in free_text if n in row}

    for path in site.extract.glob("*.csv"):
        site.edit(path.stem, mark)
    results = site.read("results")
    for column in ("value", "unit", "code", "system", "time", "patient_id"):
        results.append(results[2] | {column: f"ZQZQ_ODD{column}"})
    site.write("results_ZQZQ_FILE", [results[0]]).rename(site.extract / "ZQZQ_FILE.csv")
    site.write("results", results)
    site.configure(notes=True)


def text_of(place):
    """All text in a file or a folder's files, those of Parquet unpacked."""
    return "".join(
        str(pq.read_table(path).to_pydict())
        if path.suffix == ".parquet"
        else str(path.read_bytes())
        for path in (place, *place.rglob("*"))
        if path.is_file()
    )


def other_months(text):
    """Those that a text names, less the one in which the tests began and the present one."""
    own = {time.strftime("%Y-%m", moment) for moment in (BEGAN, time.gmtime())}
    return set(re.findall(r"\b20[12][0-9]-[0-9]{2}", text)) - own


@pytest.mark.parametrize("passes", [True, False])
def test_markers_reach_nothing_that_may_leave(released, passes):
    plant_markers(released)
    if not passes:
        released.edit(
            "visits", lambda row: row["disposition"] == "ama" and {"disposition": "ZQZQ_WORD"}
        )
    ran = released.run()
    trained = omopfed(released.root, "federate", "--rounds", 1, "--extras", "none")
    assert (ran.status, trained.status) == ((0, 0) if passes else (3, 3))

    leaving = [released.out / "share", released.out / "release", released.root / "out/federation"]
    said = ran.out + ran.err + trained.out + trained.err + "".join(map(text_of, leaving))
    key = read_key(released.folder / "pseudonym.key").hex()
    assert not re.findall("ZQZQ_", said)
    assert not other_months(said)

    kept = text_of(released.out)
    assert "ZQZQ_TEXT" in kept, "the markers should be found where they are allowed"
    assert not re.findall("ZQZQ_ID|ZQZQ_FAMILY_NAME|ZQZQ_STREET|ZQZQ_COMMENT", kept)
    assert key not in kept + said


def test_notes_are_not_read_unless_turned_on(released):
    assert released.read("notes")
    assert released.table("omop/note") == []
    assert "notes.csv" in released.report()["unused_files"]


def test_shared_counts_are_rounded_and_small_ones_hidden(released):
    own, shared = released.report(), released.report("share")
    small = 0
    for exact, public in zip(own["flow"], shared["flow"], strict=True):
        if 0 < exact["patients"] <= 10:
            small += 1
            assert public["count"] is None
        else:
            assert public["count"] % 10 == 0
            assert abs(public["count"] - exact["count"]) <= 5
    assert small
    manifest = json.loads((released.out / "release" / "manifest.json").read_text())
    rows = [fate["rows"] for table in shared["account"] for fate in table["fates"]]
    assert None in rows
    assert all(count % 10 == 0 for count in (*rows, manifest["stays"]) if count)


def test_a_flag_that_few_patients_have_shares_no_mean(released):
    diagnoses = released.read("diagnoses")
    copd = [row for row in diagnoses if row["code"].startswith("J4")]
    others = [row for row in diagnoses if row not in copd]
    released.write("diagnoses", others + copd[len(copd) // 2 :][:5])
    released.published()
    assert released.report()["features"]["copd"]["mean"] > 0
    assert released.report("share")["features"]["copd"]["mean"] is None


def test_a_new_key_is_like_no_other(tmp_path_factory):
    sites = [table_site(tmp_path_factory.mktemp("study")).published() for _ in range(2)]
    assert len({read_key(site.folder / "pseudonym.key") for site in sites}) == 2


def test_pseudonyms_are_hmacs_under_the_sites_key(released):
    key = read_key(released.folder / "pseudonym.key")
    expected = int(hmac.new(key, b"patient:P1", "sha256").hexdigest()[:15], 16)
    (person,) = (row for row in released.table("omop/person") if row["person_id"] == expected)
    assert person["person_source_value"] == str(expected)
    assert expected not in {
        row["person_id"] for row in Hospital(released.root, "D").table("omop/person")
    }
