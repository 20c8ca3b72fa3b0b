"""Files that outlive a command: today's open whole, and newer or damaged ones are named."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from contracts.privacy import Privacy
from contracts.release import Refusal, open_release
from etl.pseudonyms import read_key
from federation.models import load_model
from federation.privacy.ledger import Ledger
from federation.splits import split
from tests.etl.test_table_source import CLEAN, table_site
from tests.faults.scenes import FEDERATE, RUN
from tests.faults.stored_files import KEY, PLACES
from tests.federation.releases import trained
from tests.hospital import Hospital, omopfed


@pytest.fixture
def stored(tmp_path):
    for name, place in PLACES.items():
        (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(__file__).with_name("stored") / "1" / name, tmp_path / place)
    return Hospital(tmp_path)


def tensors_of(site):
    contract = json.loads((site.out / "release/manifest.json").read_bytes())["contract"]
    return open_release(site.out, SimpleNamespace(**contract)).tensors


def test_a_stored_key(stored):
    assert read_key(stored.folder / "pseudonym.key") == KEY


def test_a_stored_release(stored):
    tensors = tensors_of(stored)
    rows = zip(tensors.features[:, 0], tensors.features[:, -1], tensors.labels, strict=True)
    assert sorted(rows) == [(row["salt"], row["frail"], row["fell"]) for row in CLEAN]
    assert np.bincount(tensors.patients).tolist() == [2] * len(tensors.patient_keys)


def test_a_stored_split_moves_nobody(stored, tmp_path):
    tensors = tensors_of(stored)
    parts = split(tensors, 0, tmp_path / "afresh")
    tensors.labels[:] = np.roll(tensors.labels, 2)
    assert (split(tensors, 0, tmp_path / "other labels") != parts).any()
    assert (split(tensors, 0, stored.folder) == parts).all()


def test_a_stored_privacy_ledger_remembers_what_was_spent(stored):
    with pytest.raises(Refusal, match=r"it has used ε = (7\.9\d|8\.00) of 8"):
        Ledger(stored.folder, Privacy(epsilon=8)).check()


@pytest.mark.parametrize(
    ("name", "logits"), [("lr", [-0.713585, 0.004492]), ("mlp", [-1.47046, -2.552374])]
)
def test_a_stored_model_predicts_as_it_did(stored, name, logits):
    saved = load_model(stored.folder / "models" / f"{name}.safetensors")
    inputs = np.array([[135, 1, 0, 0, 1, 0, 0, 0], [144, 0, 0, 1, 0, 0, 0, 0]], np.float32)
    assert saved.model.logits(inputs) == pytest.approx(logits, abs=1e-5)
    assert {"fills", "offset", "threshold"} <= saved.own.keys()


@pytest.fixture(scope="module")
def _trained(tmp_path_factory):
    site = table_site(tmp_path_factory.mktemp("formats")).published()
    trained(site.root, *FEDERATE[1:])
    ledger = Path(__file__).with_name("stored") / "1" / "privacy-ledger.json"
    shutil.copyfile(ledger, site.folder / ledger.name)
    return site.root


PREDICT = ("predict", "--site", "B")
READ_BY = {
    "key.json": RUN,
    "split-0.safetensors": FEDERATE,
    "privacy-ledger.json": FEDERATE,
    "lr.safetensors": PREDICT,
    "manifest.json": FEDERATE,
    "latest.json": FEDERATE,
}


def said_of(root, tmp_path, name, change):
    """What the command that reads a file says once it is changed, which it must leave as it is."""
    site = Hospital(shutil.copytree(root, tmp_path / "study"))
    if name == "privacy-ledger.json":
        site.configure(privacy={"epsilon": 50})
    path = site.root / PLACES[name]
    path.write_bytes(content := change(path.read_bytes()))
    ran = omopfed(site.root, *READ_BY[name])
    assert (ran.status in (1, 3), path.read_bytes()) == (True, content)
    return ran.err


@pytest.mark.parametrize("name", READ_BY)
def test_a_newer_format(_trained, tmp_path, name):
    def newer(content):
        return content.replace(b'format": 1', b'format": 2').replace(b'at\\": 1', b'at\\": 2')

    said = said_of(_trained, tmp_path, name, newer)
    assert f"{PLACES[name]} was written by a newer version of omopfed: it has format 2" in said


def with_one_bit_changed(content):
    """In JSON a digit of a value, and in tensors a byte of the last, so that both still parse."""
    place = -1
    if content.startswith(b"{"):
        digits = (n for n, byte in enumerate(content) if byte in b"2345")
        place = next(n for n in digits if n > content.index(b"format"))
    changed = bytearray(content)
    changed[place] ^= 1
    return bytes(changed)


DAMAGE = {"empty": lambda _: b"", "cut": lambda whole: whole[:-9], "a bit": with_one_bit_changed}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", READ_BY)
def test_a_damaged_file(_trained, tmp_path, name, damage):
    said = said_of(_trained, tmp_path, name, DAMAGE[damage])
    assert ("altered after" if name == "manifest.json" else f"{PLACES[name]} is damaged") in said


def test_a_lost_key_is_not_replaced_while_anything_made_with_it_remains(_trained, tmp_path):
    site = Hospital(shutil.copytree(_trained, tmp_path / "study"))
    (site.folder / "pseudonym.key").unlink()
    shutil.rmtree(site.root / "out")
    assert "key is missing, but sites/B/split-0.safetensors was made with it" in site.run().err
    (site.folder / "split-0.safetensors").unlink()
    assert site.run().status == 0
