from etl.isolation import ensure_private

ensure_private()  # Before any import that starts a thread.

import os  # noqa: E402
import shutil  # noqa: E402
from pathlib import Path  # noqa: E402

import pytest  # noqa: E402

from tests.hospital import Hospital  # noqa: E402


def pytest_collection_modifyitems(items):
    if not shutil.which("java") and "JAVA_HOME" not in os.environ:
        for item in items:
            if item.get_closest_marker("spark"):
                item.add_marker(pytest.mark.skip(reason="Apache Spark needs Java 17 or later"))


@pytest.fixture(scope="session", autouse=True)
def _own_vocabulary_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def public():
    """The folder of public data sets that docs/testing.md describes."""
    if not os.environ.get("OMOPFED_DATA"):
        pytest.skip("OMOPFED_DATA does not name the public data")
    return Path(os.environ["OMOPFED_DATA"]).resolve()


@pytest.fixture
def hospital(tmp_path):
    """Site B of a new study, with settings and no extract."""
    return Hospital(tmp_path).configure()
