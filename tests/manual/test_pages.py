"""What can be checked of the manual without running it."""

import re
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest
import yaml
from pydantic import ValidationError

from contracts.contract import BUILT_IN, Contract
from docs.reference.pages import generated_pages
from etl.commands import submit_parser
from etl.settings import Settings
from etl.sources.source import Description
from federation.network.kits import Network
from omopfed.cli import command_parser
from omopfed.launcher import LAUNCHER
from tests.hospital import CHECKOUT, SETTINGS
from tests.manual.pages import PAGES, Page
from tests.manual.shell import NOT_RUN, PROGRAMS, lines_of, redirected, runs_here

LINES = [words for page in PAGES for _, block in page.blocks("sh") for words in lines_of(block)]


def test_the_generated_pages_are_current():
    for path, text in generated_pages().items():
        assert path.read_text(encoding="utf-8") == text, "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_leads_somewhere(page):
    for link in (link for link in map(urlsplit, page.links) if not link.scheme):
        target = page.path.parent / link.path if link.path else page.path
        assert target.exists(), link.geturl()
        assert not link.fragment or link.fragment in Page(target).anchors, link.geturl()


def test_the_readme_lists_every_page():
    pages = {str(page) for page in PAGES if page.path.parent.name == "docs"}
    assert pages - set(Page(CHECKOUT / "README.md").links) == set()


def test_every_page_that_the_code_names_exists():
    packages = ("vocab", "contracts", "etl", "federation", "omopfed")
    files = (path for package in packages for path in (CHECKOUT / package).rglob("*"))
    texts = (path.read_bytes() for path in files if path.suffix in (".py", ".yaml", ".txt"))
    named = {name.decode() for text in texts for name in re.findall(rb"docs/[\w-]+\.md", text)}
    assert named and named - set(map(str, PAGES)) == set()


@pytest.mark.parametrize("line", sorted({" ".join(words) for words in LINES}))
def test_a_command_is_understood(line):
    words, _ = redirected(next(words for words in LINES if " ".join(words) == line))
    if runs_here(words):
        assert words[0] in PROGRAMS, "Teach the tests to run it, or list it under NOT_RUN."
    if words[0] == "omopfed":
        command_parser().parse_args(words[1:])
    elif words[0] == "spark-submit":
        submit_parser().parse_args(words[words.index(LAUNCHER) + 1 :])
    elif words[0] == "make":
        assert f"\n{words[1]}:" in (CHECKOUT / "Makefile").read_text()
    assert all(find_spec(word) for word in words if word.startswith("benchmarks."))
    assert all((CHECKOUT / word).exists() for word in words if word.startswith("tests/"))


def test_every_reason_for_not_running_is_still_needed():
    shown = [" ".join(words) for words in LINES]
    assert [each for each in NOT_RUN if not any(re.match(each, line) for line in shown)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.blocks("yaml")], ids=str)
def test_each_yaml_block_fits_one_of_the_files(page):
    rest = {
        Settings: SETTINGS,
        Contract: as_text(BUILT_IN.read_text()),
        Network: {},
        Description: {},
    }
    for _, block in page.blocks("yaml"):
        refusals = [refusal(model, others | as_text(block)) for model, others in rest.items()]
        assert None in refusals, block


def as_text(document):
    return yaml.load(document, yaml.CBaseLoader)


def refusal(model, settings):
    try:
        model.model_validate(settings)
    except ValidationError as error:
        return error
    return None
