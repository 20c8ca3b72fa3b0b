"""A coordinator and three hospitals, each with its own network, processes and files."""

import base64
import json
import shutil
import signal
import sqlite3
import sys
import time
import zipfile
from contextlib import closing

import numpy as np
import pytest

from benchmarks.network_machines import ADDRESS, COORDINATOR, consortium, obstacle
from benchmarks.timing import BIN
from contracts.contract import BUILT_IN
from federation.network.job import SITE_APP, SITE_FILE, write_job, write_json
from tests.federation.network import studies
from tests.federation.network.studies import aurocs, train_locally, weights
from tests.federation.network.watching import await_sums, frozen, sent, sums_sent
from tests.hospital import omopfed

pytestmark = pytest.mark.slow
SITES = ("A", "B", "C")
FEDERATE = ("federate", "--engine", "nvflare")

SUBMIT = """
import time
from contextlib import closing, suppress
from pathlib import Path
from contracts.release import Refusal
from federation.network.console import Console, JobOver
from federation.network.kits import Kit

with closing(Console(Kit.at(Path("kits/coordinator")))) as console:
    job = console.submit(Path("job").resolve())
    try:
        for _ in range(120):
            time.sleep(0.5)
            with suppress(JobOver):
                assert not console.has_started(job)
    except Refusal as refusal:
        print(refusal)
"""
LIST_FILES = """
from contextlib import closing
from pathlib import Path
from federation.network.console import Console
from federation.network.kits import Kit

with closing(Console(Kit.at(Path("kits/coordinator")))) as console, console.signed_in() as session:
    print(session.do_command("ls B"))
"""
KNOCK = """
import http.client, ssl, sys
host, port, *identity = sys.argv[1:]
context = ssl.create_default_context(cafile="kits/B/startup/rootCA.pem")
context.check_hostname = False
if identity:
    context.load_cert_chain(f"{identity[0]}/client.crt", f"{identity[0]}/client.key")
connection = http.client.HTTPSConnection(host, port, context=context, timeout=30)
try:
    connection.request("GET", "/")
    print("answered", connection.getresponse().status)
except (ssl.SSLError, ConnectionError):
    print("turned away")
"""


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    """All releases in one folder, for the local engine."""
    return studies.write_study(tmp_path_factory.mktemp("together"), SITES, 1500)


@pytest.fixture(scope="module")
def machines(together, tmp_path_factory):
    if reason := obstacle():
        pytest.skip(reason)
    base = tmp_path_factory.mktemp("machines")
    try:
        with consortium(together, SITES, base, patience_minutes=3) as started:
            yield started
    finally:
        shutil.rmtree(base)


@pytest.fixture(autouse=True)
def _all_running(machines):
    """A test that fails with a party down must not leave the next one waiting for it."""
    for machine in machines.values():
        if not machine.init.children():
            machine.omopfed("network", "start", check=True)
    for site in SITES:
        machines[COORDINATOR].ip(f"link set to-{site} up")


@pytest.fixture
def edit():
    """Change a file for one test."""
    originals = {}

    def change(path, content):
        originals.setdefault(path, path.read_bytes() if path.exists() else None)
        path.write_bytes(content)

    yield change
    for path, content in originals.items():
        path.unlink() if content is None else path.write_bytes(content)


def test_each_party_is_alone_with_its_own_files_and_all_are_connected(machines):
    networks = {each.run("readlink", "/proc/self/ns/net").stdout for each in machines.values()}
    assert len(networks) == 4
    seen = machines["B"].run("find", machines["B"].folder.parent, "-name", "features.*").stdout
    assert seen.split() == [f"{machines['B'].folder.parent}/out/B/release/features.safetensors"]
    deadline = time.monotonic() + 240  # `start` returns before a site has signed in.
    while ": away" in (status := machines[COORDINATOR].omopfed("network", "status")).stdout:
        assert time.monotonic() < deadline, status.stdout
    assert status.returncode == 0 and status.stdout.count(": connected") == 3, status.stdout
    assert "8002 answers" in machines["A"].omopfed("network", "status", check=True).stdout


def test_after_one_round_all_three_models_agree_with_the_local_engines(machines, together):
    machines[COORDINATOR].omopfed(*FEDERATE, "--rounds", "1", check=True)
    train_locally(together, "--rounds", "1")
    for site in SITES:
        for model, tolerance in (("mlp", 1e-5), ("lr", 1e-4), ("rf", 1e-9)):
            expected = pytest.approx(weights(together, site, model), abs=tolerance)
            assert weights(machines[site].folder, site, model) == expected
    assert aurocs(machines[COORDINATOR].folder) == pytest.approx(aurocs(together), abs=0.005)

    rows = sent(machines["A"])
    assert {row["to"] for row in rows} == {f"{ADDRESS}:8002"}
    assert {row["kind"] for row in rows if row["encrypted"] == "yes"} == {"sum"}
    control = sent(machines["A"], "sent-control.csv")
    assert {"nvflare task register", "nvflare server_command get_task"} <= {
        row["kind"] for row in control
    }
    logged = sum(int(row["bytes"]) for row in rows + control)
    assert 0.85 < logged / machines["A"].link_bytes("sent") < 1  # The rest is TLS and TCP.


def test_a_study_survives_a_slow_link_a_kill_a_cut_and_the_coordinators_restart(machines, together):
    options = ("--models", "mlp", "--rounds", "100", "--local-epochs", "1")
    coordinator, rows = machines[COORDINATOR], len(sent(machines["A"]))
    federate = coordinator.start(BIN / "omopfed", *FEDERATE, *options)
    await_sums(federate, machines["A"])

    slow = "root tbf rate 200kbit burst 16kb limit 1mb"  # A total now takes 9 seconds.
    received, offered = machines["C"].link_bytes("received"), sums_sent(machines["C"])
    coordinator.run("tc", "qdisc", "add", "dev", "to-C", *slow.split(), check=True)
    await_sums(federate, machines["C"], more=3)
    each = (machines["C"].link_bytes("received") - received) / (sums_sent(machines["C"]) - offered)
    coordinator.run("tc", "qdisc", "delete", "dev", "to-C", "root", check=True)
    assert each < 1.5 * max(int(row["bytes"]) for row in sent(machines["C"])[-3:])  # None twice.

    for process in machines["B"].init.children(recursive=True):
        process.kill()
    machines["B"].omopfed("network", "start", check=True)
    await_sums(federate, machines["A"])

    coordinator.ip("link set to-C down")
    while "Waiting for site C" not in (line := federate.stdout.readline()):
        assert line, federate.communicate()
    coordinator.ip("link set to-C up")
    await_sums(federate, machines["A"])
    assert sum(row["kind"] == "position" for row in sent(machines["A"])[rows:]) == 2  # No new job.

    with frozen(machines["A"]):
        coordinator.omopfed("network", "stop", check=True)
    coordinator.omopfed("network", "start", check=True)
    out, err = federate.communicate()
    assert federate.returncode == 0 and "Resuming after" in out, out + err

    offers = [
        json.loads(row["content"]) for row in sent(machines["A"])[rows:] if row["kind"] == "sum"
    ]
    rounds = [each["mark"] for each in offers if each["mark"] and each["mark"]["round"]]
    assert 100 <= len(rounds) <= 106  # No round but the one under way was done again.
    train_locally(together, *options)
    assert aurocs(coordinator.folder) == pytest.approx(aurocs(together), abs=0.005)
    expected = pytest.approx(weights(together, "B", "mlp"), abs=1e-4)
    assert weights(machines["B"].folder, "B", "mlp") == expected


def test_a_site_that_stays_away_is_named_and_a_private_study_resumes_on_one_charge(machines, edit):
    coordinator, options = machines[COORDINATOR], ("--models", "mlp", "--rounds", "60")
    edit(machines["A"].folder / "sites/A/site.yaml", b"privacy: {epsilon: 3}")
    description = coordinator.folder / "kits/coordinator/kit.yaml"
    patient = description.read_bytes()
    edit(description, patient.replace(b"patience_minutes: 3.0", b"patience_minutes: 0.5"))
    federate = coordinator.start(BIN / "omopfed", *FEDERATE, *options)
    await_sums(federate, machines["A"])
    with frozen(machines["B"]):
        machines["C"].omopfed("network", "stop", check=True)
    err = federate.communicate()[1]
    assert federate.returncode == 1 and "nothing came from site C for 0.5 minutes" in err, err
    _check_for_secrets(machines)

    edit(description, patient)
    machines["C"].omopfed("network", "start", check=True)
    assert "Resuming after" in coordinator.omopfed(*FEDERATE, *options, check=True).stdout
    ledger = json.loads((machines["A"].folder / "sites/A/privacy-ledger.json").read_text())
    assert len(ledger["entries"]) == 1


def _check_for_secrets(machines):
    """While a study is unfinished, its plain updates and totals are in the sites' journals."""
    site = machines["B"].folder
    with closing(sqlite3.connect(site / "sites/B/journal.sqlite")) as journal:
        query = "SELECT vector FROM offers UNION ALL SELECT vector FROM totals"
        vectors = [np.frombuffer(vector) for (vector,) in journal.execute(query)]
    updates = [each[np.flatnonzero(each % 1)[0]] for each in vectors if each.size > 100]
    key = (site / "kits/B/startup/client_context.tenseal").read_bytes()
    tls_key = (site / "kits/B/startup/client.key").read_bytes().splitlines()[5]
    secrets = [
        [key[3000:3030], base64.b64encode(key[3000:3030]), key[3000:3030].hex().encode()],
        [tls_key],
        [np.int64(studies.MARKED_KEY).tobytes(), str(studies.MARKED_KEY).encode()],
        *(
            [each.tobytes(), str(each)[:12].encode()]
            for each in np.array([studies.MARKED_AGE, *updates])
        ),
    ]
    assert len(updates) > 4
    at_site, at_coordinator = _all_bytes(machines["B"]), _all_bytes(machines[COORDINATOR])
    for spellings in secrets:
        assert any(each in at_site for each in spellings)
        assert not any(each in at_coordinator for each in spellings)


def _all_bytes(machine):
    contents = []
    with frozen(machine):  # NVFlare is clearing away the job that has just ended.
        for path in (path for path in machine.folder.rglob("*") if path.is_file()):
            contents.append(path.read_bytes())
            if zipfile.is_zipfile(path):  # As it stores a finished job's workspace.
                with zipfile.ZipFile(path) as archive:
                    contents += map(archive.read, archive.namelist())
    return b"".join(contents)


def test_an_altered_release_a_failed_one_and_another_contract_are_refused(machines, edit):
    tensors = machines["A"].folder / "out/A/release/features.safetensors"
    edit(tensors, tensors.read_bytes()[:-1] + b"\x7f")
    report = machines["B"].folder / "out/B/share/report.json"
    edit(report, report.read_bytes().replace(b'"pass"', b'"fail"'))
    contract = BUILT_IN.read_bytes()
    edit(machines["C"].folder / "contract.yaml", contract.replace(b"name: ", b"name: other-", 1))
    before = sums_sent(machines["A"])
    ran = machines[COORDINATOR].omopfed(*FEDERATE)
    assert ran.returncode == 3, ran.stderr
    assert "Site A is refused: its release was altered" in ran.stderr
    assert "Site B is refused: its last run failed the contract" in ran.stderr
    assert "Site C is refused: it accepts another contract" in ran.stderr
    assert sums_sent(machines["A"]) == before


def _with_code(app):
    (app / "custom").mkdir()
    (app / "custom/trainer.py").write_text("ROUNDS = 1\n")


def _unencrypted(app):
    (task,) = SITE_APP["executors"]
    executor = task["executor"] | {"args": {"encrypt": False}}
    write_json(app / SITE_FILE, SITE_APP | {"executors": [task | {"executor": executor}]})


@pytest.mark.parametrize(
    ("change", "reason"),
    [(_with_code, "brings code or files of its own"), (_unencrypted, "omopfed's encrypted study")],
    ids=["custom code", "unencrypted updates"],
)
def test_the_sites_refuse_any_other_job(machines, change, reason):
    job = machines[COORDINATOR].folder / "job"
    shutil.rmtree(job, ignore_errors=True)
    write_job(job, SITES)
    change(job / "site")
    answer = machines[COORDINATOR].run(sys.executable, "-c", SUBMIT, check=True).stdout
    refusals = [line for line in sorted(answer.splitlines()) if reason in line]
    assert [line[:24] for line in refusals] == [f"Site {site} refused the job: " for site in SITES]
    assert not list(machines["A"].folder.rglob("trainer.py"))


def test_a_site_has_no_remote_shell(machines):
    answer = machines[COORDINATOR].run(sys.executable, "-c", LIST_FILES, check=True).stdout
    assert "invalid_request" in answer and "startup" not in answer


def test_a_site_in_the_foreground_is_found_and_stopped(machines):
    site = machines["C"]
    site.omopfed("network", "stop", check=True)
    service = site.start(BIN / "omopfed", "network", "start", "--foreground")
    while "Successfully registered" not in (line := service.stderr.readline()):
        assert line
    assert site.omopfed("network", "start").stdout == "Site C is already running.\n"
    assert site.omopfed("network", "stop").stdout == "Site C has stopped.\n"
    # `stop` suspends a party before it kills it, and nsenter suspends itself if it sees that.
    service.send_signal(signal.SIGCONT)
    service.communicate(timeout=30)


def test_a_kit_from_another_study_is_refused_at_both_ends(machines):
    site = machines["B"]
    other = site.folder / "other"
    shutil.copytree(site.folder / "sites", other / "sites")
    shutil.copy(site.folder.parent / "provisioner/network.yaml", other)
    assert omopfed(other, "network", "provision").status == 0
    shutil.rmtree(other / "kits/coordinator")
    ran = site.run("env", "--chdir", "other", BIN / "omopfed", "network", "start", "B")
    assert ran.returncode == 1 and "is not a kit of the study at" in ran.stderr

    def knock(*where):
        return site.run(sys.executable, "-c", KNOCK, *where, check=True).stdout.strip()

    (own_port,) = site.run("ss", "-Hltn").stdout.splitlines()  # Between the site and its job.
    for address in ((ADDRESS, "8002"), own_port.split()[3].split(":")):
        assert knock(*address, "kits/B/startup") == "answered 404"
        assert knock(*address, "other/kits/B/startup") == knock(*address) == "turned away"
    assert own_port.split()[3].startswith("127.0.0.1:")
    shutil.rmtree(other)
