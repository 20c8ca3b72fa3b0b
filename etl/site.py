"""Everything that is known about a site before its extract is opened."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from contracts.contract import Contract, load_contract
from contracts.documents import read_document, read_yaml
from contracts.study import Study
from etl.categories import Categories
from etl.mapping_files import read_mappings
from etl.settings import Settings
from etl.sources.source import Reason, Source, load_source
from etl.times import Clock
from vocab.analytes import Analytes
from vocab.athena import athena_vocabulary
from vocab.concepts import Vocabulary
from vocab.errors import InputError, closest
from vocab.local_maps import LocalMaps
from vocab.starter import starter_vocabulary

REASONS = Path(__file__).with_name("reasons.yaml")


@dataclass(frozen=True)
class Site:
    code: str
    settings_path: Path
    output: Path
    settings: Settings
    source: Source
    contract: Contract
    analytes: Analytes

    @property
    def folder(self) -> Path:
        return self.settings_path.parent

    @property
    def clock(self) -> Clock:
        return Clock(self.settings.timezone, self.settings.database_time == "utc")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        folder = self.settings.vocabulary
        return athena_vocabulary(self.folder / folder) if folder else starter_vocabulary()

    @cached_property
    def maps(self) -> LocalMaps:
        paths = [self.folder / path for path in self.settings.mappings]
        return read_mappings(paths, self.settings.files, self.settings_path, self.categories)

    @cached_property
    def categories(self) -> Categories:
        vendor, own = self.source.description.categories, self.settings.categories
        return Categories(vendor, own, self.vocabulary.systems, self.settings_path)

    @cached_property
    def reasons(self) -> dict[str, Reason]:
        common = {name: Reason(**reason) for name, reason in read_yaml(REASONS).items()}
        return self.source.description.reasons | common

    @property
    def options(self) -> dict[str, str]:
        declared = self.source.description.options
        return {name: option.default for name, option in declared.items()} | self.settings.options


def load_site(study: Study, code: str) -> Site:
    """Read a site's settings, and check them against its source and the contract."""
    path = study.settings_path(code)
    settings = read_document(path, Settings)
    contract = load_contract(study.root)
    source = load_source(settings.source, path.parent)
    site = Site(
        code, path, study.output(code), settings, source, contract, contract.analyte_table()
    )
    if problem := next(iter(_problems(site)), None):
        raise InputError(f"{path}: {problem}")
    return site


def _problems(site: Site) -> list[str]:
    settings, source, features = site.settings, site.source.description, site.contract.features
    problems = [
        f"under `unavailable`, the contract has no feature `{name}`{closest(name, features)}."
        for name in settings.unavailable
        if name not in features
    ]
    waivable = site.contract.waivable_checks
    problems += [
        f"under `waivers`, `{name}` is not a check that can be waived{closest(name, waivable)}.\n"
        "Only a feature's range, centre and completeness can be."
        for name in settings.waivers
        if name not in waivable
    ]
    for name, value in settings.options.items():
        if name not in source.options:
            problems.append(f"this source has no option `{name}`{closest(name, source.options)}.")
        elif (choices := source.options[name].choices) and value not in choices:
            problems.append(f"the option `{name}` must be one of: {', '.join(choices)}.")
    if source.ask_database_time and not settings.database_time:
        problems.append(
            "this vendor's database stores times either in UTC or in local time.\n"
            "Ask its administrator, then set `database_time: utc` or `database_time: local`."
        )
    return problems
