import shutil

import pytest

from tests.faults import scenes
from tests.hospital import Hospital, omopfed

EXPORTS = ("csv", "duckdb", "fhir")


@pytest.fixture(scope="session")
def _outdated_exports(tmp_path_factory):
    root = tmp_path_factory.mktemp("exported")
    scenes.with_a_new_result(root)
    for to in EXPORTS:
        assert omopfed(root, *scenes.export(to)).status == 0
    return Hospital(root).published().root


@pytest.fixture
def outdated_exports(_outdated_exports, tmp_path):
    """A study whose site has been run again since each kind of export."""
    return shutil.copytree(_outdated_exports, tmp_path / "study")
