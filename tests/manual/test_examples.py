"""Each page's `sh` and `python` blocks, run from top to bottom in a small demo study."""

import shutil
import subprocess
from contextlib import chdir

import numpy as np
import pytest

from contracts.contract import load_contract
from contracts.features import Category, GivenNumber
from tests.hospital import SETTINGS, Hospital, omopfed
from tests.manual.pages import PAGES
from tests.manual.shell import lines_of, redirected, runs_here

pytestmark = pytest.mark.slow

# Added to a command, where they win over what the page gives.
SMALL = {
    "demo": ["--scale", 0.1],
    "federate": ["--rounds", 1, "--local-epochs", 1, "--extras", "none"],
}


def steps_of(page):
    steps = []
    for language, block in page.blocks("sh", "python"):
        steps += [block] if language == "python" else filter(runs_here, lines_of(block))
    return steps


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Two of the five hospitals, released."""
    root = tmp_path_factory.mktemp("demo")
    run_line(root, ["omopfed", "demo", "--write-only"])
    for site in "ACD":
        shutil.rmtree(root / "sites" / site)
    run_line(root, ["omopfed", "run", "--all"])
    return root


@pytest.mark.parametrize("page", [page for page in PAGES if steps_of(page)], ids=str)
def test_the_examples_run(page, demo, tmp_path):
    steps, root = steps_of(page), tmp_path / "étude de Zoë"
    if any(step[:2] == ["omopfed", "init"] for step in steps):
        root.mkdir()
    else:
        shutil.copytree(demo, root)
    for _, block in page.blocks("yaml"):
        if block.startswith("# network.yaml"):
            (root / "network.yaml").write_text(block)

    for step in steps:
        if isinstance(step, str):
            with chdir(root):
                exec(step, {})
        else:
            run_line(root, step)
        if step[:2] == ["omopfed", "init"]:
            fill_in(Hospital(root, step[2]), demo)


def run_line(root, words):
    if words[0] != "omopfed":
        subprocess.run(["bash", "-o", "pipefail", "-c", " ".join(words)], cwd=root, check=True)
        return
    words, output = redirected(words)
    if output:
        (root / output).write_text("")  # As a shell does, before the command starts.
    ran = omopfed(root, *words[1:], *SMALL.get(words[1], ()))
    assert ran.status == 0, f"{' '.join(words)}\n{ran.out}{ran.err}"
    if output:
        (root / output).write_text(ran.out, encoding="utf-8")


def fill_in(site, demo):
    """What the engineer and the analyst do after `init`: the settings, and an extract."""
    contract = load_contract(site.root)
    if not contract.reads_table:
        shutil.copytree(Hospital(demo, site.code).folder, site.folder, dirs_exist_ok=True)
        return
    site.configure(**SETTINGS | {"source": "table"})
    random = np.random.default_rng(0)
    columns = {**contract.features, contract.label.name: None}
    stays = [{name: drawn(each, random) for name, each in columns.items()} for _ in range(100)]
    site.write("stays", [{"patient_id": number, **stay} for number, stay in enumerate(stays)])


def drawn(feature, random):
    if isinstance(feature, GivenNumber):
        return random.uniform(*(feature.centre or feature.range))
    return random.choice(feature.levels if isinstance(feature, Category) else [0, 1])
