"""Provisioning, and every refusal that needs no running network."""

import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import tenseal as ts

from federation.network.kits import Kit
from tests.hospital import CHECKOUT, omopfed

NETWORK = "coordinator: 127.0.0.1\nport: 8443\nsites: [A, B, C]\n"


def provisioned(root, text=NETWORK):
    root.mkdir(exist_ok=True)
    (root / "network.yaml").write_text(text)
    return omopfed(root, "network", "provision")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("provisioned")
    ran = provisioned(root)
    assert ran.status == 0, ran.err
    for site in "ABC":
        (root / "sites" / site).mkdir(parents=True)
        (root / "sites" / site / "site.yaml").touch()
    yield root
    shutil.rmtree(root)


@pytest.fixture(autouse=True)
def _leave_no_key(tmp_path):
    yield
    shutil.rmtree(tmp_path)


@pytest.fixture
def study(made, tmp_path):
    return shutil.copytree(made, tmp_path / "study")


def test_each_party_gets_a_private_kit_and_only_the_sites_the_secret_key(made):
    kits = {path.name: Kit.at(path) for path in (made / "kits").iterdir()}
    secret = {
        party: ts.context_from(kit.key_file.read_bytes()).has_secret_key()
        for party, kit in kits.items()
    }
    assert secret == {"coordinator": False, "A": True, "B": True, "C": True}
    assert not [path for path in (made / "kits").rglob("*") if path.stat().st_mode & 0o077]


def test_the_authoritys_key_is_not_kept(made):
    files = [path for path in made.rglob("*") if path.is_file()]
    private = {path.relative_to(made / "kits") for path in files if b"PRIVATE" in path.read_bytes()}
    assert set(map(str, private)) == {
        "coordinator/startup/server.key",
        "coordinator/operator/startup/client.key",
        *(f"{site}/startup/client.key" for site in "ABC"),
    }


def test_a_sites_kit_is_locked(made):
    def settings(name):
        return json.loads((made / "kits/B" / name).read_text())

    resources, client = settings("local/resources.json"), settings("startup/fed_client.json")
    assert (client["client"]["connection_security"], client["require_signed_jobs"]) == (
        "mtls",
        True,
    )
    assert resources["class_allow_list"] == ["federation.network.executor.StudyExecutor"]
    assert resources["allow_log_streaming"] is False
    assert settings("local/authorization.json")["permissions"]["lead"]["byoc"] == "none"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("A, B, C", "A, B", "at least 3 sites"),
        ("A, B, C", "A, B, B", "site B is listed twice"),
        ("A, B, C", "A, B, ../C", "cannot be called `../C`"),
        ("A, B, C", "A, B, server", "cannot be called `server`"),
        ("A, B, C", ", ".join(f"S{number}" for number in range(101)), "at most 100 sites"),
        ("127.0.0.1", "https://127.0.0.1:8443", "a host name or an IPv4 address alone"),
        ("8443", "70000", "under `port`"),
        ("sites:", "site:", "closest: sites"),
    ],
    ids=lambda value: value[:20],
)
def test_a_description_that_cannot_be_used_writes_no_kit(tmp_path, old, new, message):
    ran = provisioned(tmp_path, NETWORK.replace(old, new))
    assert (ran.status, message in ran.err, (tmp_path / "kits").exists()) == (1, True, False)


def test_kits_are_never_overwritten(study):
    key = (study / "kits/A/startup/client.key").read_bytes()
    ran = provisioned(study)
    assert ran.status == 1 and "kits is not empty" in ran.err
    assert (study / "kits/A/startup/client.key").read_bytes() == key


def test_a_kit_with_a_key_from_another_study_does_not_start(study, tmp_path):
    provisioned(tmp_path / "other")
    key = "kits/B/startup/client_context.tenseal"
    shutil.copy(tmp_path / "other" / key, study / key)
    ran = omopfed(study, "network", "start", "B")
    assert ran.status == 1 and "mixes files from two studies" in ran.err


def test_an_expired_kit_does_not_start(study, monkeypatch):
    class NextYear(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(UTC) + timedelta(days=365)

    monkeypatch.setattr("federation.network.parties.datetime", NextYear)
    ran = omopfed(study, "network", "start", "B")
    assert ran.status == 1 and "expired on" in ran.err


def test_a_real_coordinator_does_not_start_beside_a_sites_kit(study):
    description = study / "kits/coordinator/kit.yaml"
    description.write_text(description.read_text().replace("127.0.0.1", "fl.example.org"))
    ran = omopfed(study, "network", "start", "coordinator")
    assert ran.status == 1 and "would let it read every update" in ran.err


def test_status_and_stop_when_nothing_runs(study):
    (study / "kits/A/pid").write_text("1")  # As after a reboot.
    status = omopfed(study, "network", "status", "A")
    assert status.status == 1 and status.out.startswith("Site A is not running. Its kit expires")
    assert omopfed(study, "network", "stop", "A").out == "Site A was not running.\n"


@pytest.mark.parametrize(
    ("arguments", "remove", "message"),
    [
        ("network start", "kits", "This folder has no kit"),
        ("network start D", None, "There is no kit kits/D"),
        ("network start A", "sites/A", "There is no site A"),
        ("network start --foreground", None, "runs one party"),
        ("federate --engine nvflare", None, "Run `omopfed network start` first"),
        ("federate --engine nvflare", "kits/coordinator", "Only the coordinator can start"),
        ("federate --engine nvflare --leave-out C", None, "A network's sites are fixed"),
        ("federate --engine nvflare --leave-out C", "kits", "at least 3 sites"),
    ],
)
def test_a_command_that_cannot_run_says_why(study, arguments, remove, message):
    if remove:
        shutil.rmtree(study / remove)
    ran = omopfed(study, *arguments.split())
    assert ran.status == 1 and message in ran.err, ran.err


@pytest.mark.parametrize("arguments", ["network status", "federate --engine nvflare"])
def test_without_the_extra_a_command_says_how_to_install_it(study, arguments):
    script = (
        f"import sys; sys.path.insert(0, {str(CHECKOUT)!r}); sys.modules['nvflare'] = None\n"
        "from omopfed.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, *arguments.split()]
    ran = subprocess.run(command, cwd=study, capture_output=True, text=True)
    assert ran.returncode == 1 and "its `nvflare` extra" in ran.stderr
