import os

from etl.isolation import SINGLE_USER, ensure_private

if "PYTEST_XDIST_WORKER" in os.environ and os.geteuid() != 0:
    os.environ[SINGLE_USER] = "1"  # It has threads, and is in the private network of its parent.
ensure_private()  # Before any import that starts a thread.

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from omopfed.demo.hospitals import load_preset
from omopfed.demo.population import draw_population
from omopfed.demo.study import write_site
from tests.hospital import Hospital, omopfed

HAS_JAVA = bool(shutil.which("java")) or "JAVA_HOME" in os.environ


def pytest_terminal_summary(terminalreporter):
    if not HAS_JAVA:
        terminalreporter.write_line("The tests on Apache Spark are skipped: it needs Java 17.")


def pytest_collection_modifyitems(items):
    if not HAS_JAVA:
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


@pytest.fixture(scope="session")
def _released(tmp_path_factory):
    root = tmp_path_factory.mktemp("released")
    for number, code in enumerate("BD"):
        preset = load_preset("five-hospitals")[code]
        population = draw_population(preset, 0.3, (0, number))
        write_site(root / "sites" / code, preset, population, "plain")
        Hospital(root, code).fix_key()
    ran = omopfed(root, "run", "--all")
    assert ran.status == 0, ran.out + ran.err
    return root


@pytest.fixture
def released(_released, tmp_path):
    """Site B of a study in which B and D, small and with plain extracts, have been released."""
    return Hospital(shutil.copytree(_released, tmp_path / "study"))


@pytest.fixture(scope="session")
def _chromium():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium is installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browser(_chromium):
    """Opens a file in Chromium. The page must fetch nothing else, run nothing and log no error."""
    context, unwanted = _chromium.new_context(), []

    def open_page(path):
        page = context.new_page()
        page.on("request", lambda sent: sent.url == path.as_uri() or unwanted.append(sent.url))
        page.on("console", lambda said: unwanted.append(said.text))
        page.on("dialog", lambda dialog: (unwanted.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert unwanted == []
