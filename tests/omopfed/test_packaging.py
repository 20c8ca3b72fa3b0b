"""What an installation needs. .ci/install tries a real one."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from omopfed.launcher import LAUNCHER
from tests.hospital import CHECKOUT, omopfed

PACKAGES = ("vocab", "contracts", "etl", "federation", "omopfed")
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
NEVER_IMPORTED = {"tzdata"}  # The standard library loads it.


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}


def test_the_declared_dependencies_are_the_imported_ones():
    texts = (path.read_text() for each in PACKAGES for path in (CHECKOUT / each).rglob("*.py"))
    statement = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)\S* import )", re.M)
    modules = {"".join(found) for text in texts for found in statement.findall(text)}
    providers = packages_distributions()
    imported = names(providers[each][0] for each in modules - {*PACKAGES, *sys.stdlib_module_names})
    assert imported | NEVER_IMPORTED == names([*PROJECT["dependencies"], *EXTRAS["nvflare"]])


def test_every_dependency_is_pinned_for_ci():
    pinned = names(re.findall(r"^\S+==", (CHECKOUT / "constraints.txt").read_text(), re.M))
    assert names([*PROJECT["dependencies"], *EXTRAS["nvflare"], *EXTRAS["dev"]]) - pinned == set()


def test_the_study_s_launcher_is_not_misled_by_the_files_beside_it(tmp_path):
    (tmp_path / "etl").mkdir()
    for name in ("__init__", "commands", "argparse"):
        (tmp_path / "etl" / f"{name}.py").write_text("raise SystemExit('The study hid a module.')")
    assert omopfed(tmp_path, "init", "B", "--source", "plain").status == 0

    command = [sys.executable, LAUNCHER, "--site", ""]  # As when a script's variable is unset.
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 1 and ran.stderr.startswith("There is no site ")


@pytest.mark.parametrize("name", [LAUNCHER, "etl"])
def test_a_file_in_the_launcher_s_place_is_kept(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("ours")
    ran = omopfed(tmp_path, "init", "B", "--source", "plain")
    assert ran.status == 0 and f"Give spark-submit {CHECKOUT / LAUNCHER} instead" in ran.out
    assert (tmp_path / name).read_text() == "ours"
