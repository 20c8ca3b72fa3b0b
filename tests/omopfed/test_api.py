"""The Python API, from a process that has threads, as a notebook's kernel does."""

import inspect
import io
import os
import subprocess
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path

import psutil
import pytest

import omopfed
from etl.isolation import SINGLE_USER
from omopfed.cli import command_parser
from tests.hospital import CHECKOUT


@pytest.fixture
def threads(monkeypatch):
    monkeypatch.delenv(SINGLE_USER, raising=False)
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    yield
    done.set()


class Watcher(io.StringIO):
    """Stands in for a notebook's output, and acts when the child has got to a step."""

    def __init__(self, step, action):
        super().__init__()
        self.step, self.action = step, action

    def write(self, text):
        if self.step in text:
            self.action()
        return super().write(text)


def commands():
    children = psutil.Process().children()
    living = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in living if child.cmdline()[1:4] == ["-P", "-m", "omopfed"]]


def network(pid):
    return Path(f"/proc/{pid}/ns/net").readlink()


@pytest.mark.slow
def test_a_run_is_private_and_a_failed_contract_is_returned(released, threads):
    released.edit("results", lambda row: {"unit": "mg/dL"} if row["unit"] == "mmol/L" else None)
    (released.root / "json.py").write_text("raise SystemExit('The study hid a module.')")
    ours, theirs = network(os.getpid()), []
    watcher = Watcher("reading", lambda: theirs.extend(network(c.pid) for c in commands()))
    with redirect_stdout(watcher):
        run = omopfed.run_site("B", study=released.root)

    assert len(theirs) == 1 and theirs[0] != ours == network(os.getpid())
    assert "Site B is NOT released" in watcher.getvalue()
    assert (run.released, run.output, run.report) == (False, released.out, released.report())
    assert "glucose_mg_dl.label" in run.blocking and set(run.blocking) == released.failed()
    with pytest.raises(omopfed.Refusal, match="Site B is refused: its last run failed"):
        omopfed.load_release("B", study=released.root)
    with pytest.raises(omopfed.Refusal, match="Site B is refused: its last run failed"):
        omopfed.federate(study=released.root)

    training = omopfed.federate(study=released.root, leave_out="B", models=["lr"], extras=[])
    assert set(training.metrics.site) == {"D", "within", "all"}
    assert set(training.metrics.model) == {"lr"} and "pooled" not in set(training.metrics.training)


@pytest.mark.slow
def test_an_interrupt_stops_the_child_and_keeps_the_last_output(released, threads):
    def interrupt():
        raise KeyboardInterrupt

    before = released.snapshot()
    with redirect_stdout(Watcher("reading", interrupt)), pytest.raises(KeyboardInterrupt):
        omopfed.run_site("B", study=released.root)
    assert commands() == []
    assert released.snapshot() == before
    assert not (released.root / "out/.B.work").is_dir()


def test_a_release_is_the_cohort_until_a_patient_opts_out(released):
    release = omopfed.load_release("B", study=str(released.root))
    ages = release.tensors.features[:, release.manifest.columns.index("age")]
    assert sorted(ages) == sorted(stay["age"] for stay in released.table("cohort"))

    (released.folder / "opt-outs.csv").write_text("patient_id\n1\n")
    released.configure(leave_out=["opt-outs.csv"])
    with pytest.raises(omopfed.Refusal, match="Site B is refused"):
        omopfed.load_release("B", study=released.root)


def test_unusable_input_raises_the_command_s_message(hospital):
    with pytest.raises(omopfed.InputError, match="There is no site --all"):
        omopfed.run_site("--all", study=hospital.root)
    with pytest.raises(omopfed.InputError, match=r"^argument --rounds: must be a whole number"):
        omopfed.federate(study=hospital.root, rounds=0)
    with pytest.raises(omopfed.InputError, match="There is no study folder"):
        omopfed.run_site("B", study=hospital.root / "absent")


def test_federate_takes_every_option_of_the_command():
    options = set(vars(command_parser().parse_args(["federate"]))) - {"command"}
    assert set(inspect.signature(omopfed.federate).parameters) - {"study"} == options


def test_the_command_line_starts_without_the_libraries():
    script = "import sys, omopfed.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True)
    assert set(loaded.split()) & {"numpy", "pandas", "pyarrow", "pyspark", "torch"} == set()
