"""Everything that is known about a site before its extract is opened.

Heavy imports wait until they are needed, so that a mistake in the settings is reported at once.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from contracts.contract import Contract, contract_path, load_contract
from contracts.documents import Mistake, mistakes_in, read_document, read_yaml
from contracts.study import Study
from etl.settings import Settings
from etl.sources.source import Description, Reason, Source, load_source
from vocab.analytes import Analytes
from vocab.errors import InputError, closest

if TYPE_CHECKING:
    from etl.categories import Categories
    from etl.table.cells import Words
    from etl.times import Clock
    from vocab.concepts import Vocabulary
    from vocab.local_maps import LocalMaps

REASONS = Path(__file__).with_name("reasons.yaml")
_ONLY_FOR_RECORDS = ("vocabulary", "mappings", "postcodes", "notes", "database_time")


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
        from etl.times import Clock

        return Clock(self.settings.timezone, self.settings.database_time == "utc")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        from vocab.athena import athena_vocabulary
        from vocab.starter import starter_vocabulary

        folder = self.settings.vocabulary
        return athena_vocabulary(self.folder / folder) if folder else starter_vocabulary()

    @cached_property
    def maps(self) -> LocalMaps:
        from etl.mapping_files import read_mappings

        paths = [self.folder / path for path in self.settings.mappings]
        return read_mappings(paths, self.settings.files, self.settings_path, self.categories)

    @cached_property
    def categories(self) -> Categories:
        from etl.categories import Categories

        vendor, own = self.source.description.categories, self.settings.categories
        with mistakes_in(self.settings_path):
            return Categories(vendor, own, self.vocabulary.systems)

    @cached_property
    def reasons(self) -> dict[str, Reason]:
        common = {name: Reason(**reason) for name, reason in read_yaml(REASONS).items()}
        return self.source.description.reasons | common

    @property
    def options(self) -> dict[str, str]:
        declared = self.source.description.options
        return {name: option.default for name, option in declared.items()} | self.settings.options

    @cached_property
    def words(self) -> dict[str, Words]:
        """What the cells of a table's categories and flags mean."""
        from etl.table.cells import words_of

        with mistakes_in(self.settings_path):
            return words_of(self.contract, self.settings.categories)

    def require_records(self) -> None:
        if self.contract.reads_table:
            raise InputError(
                f"Site {self.code} gives a table of stays, and so has no records, codes or OMOP "
                f"tables for this command. See {self.output}/report/index.html after a run."
            )


def load_sites(study: Study, codes: list[str] | None) -> list[Site]:
    """These sites, or else all."""
    if not (codes := codes or study.sites()):
        raise InputError("This folder has no sites. Run `omopfed init` or `omopfed demo` first.")
    return [load_site(study, code) for code in codes]


def load_site(study: Study, code: str) -> Site:
    """Read a site's settings, and check them against its source and the contract."""
    path = study.settings_path(code)
    settings = read_document(path, Settings)
    contract = load_contract(study.root)
    with mistakes_in(path):
        source = load_source(settings.source, path.parent).under(contract, settings.unavailable)
        _check_against_contract(settings, contract)
        _check_against_source(settings, source.description)
    with mistakes_in(contract_path(study.root)):
        analytes = contract.analyte_table()
    return Site(code, path, study.output(code), settings, source, contract, analytes)


def _check_against_contract(settings: Settings, contract: Contract) -> None:
    for number, name in enumerate(settings.unavailable):
        if name not in contract.features:
            problem = f"the contract has no feature `{name}`{closest(name, contract.features)}"
            raise Mistake(problem, "unavailable", number)
    waivable = contract.waivable_checks
    for name in settings.waivers:
        if name not in waivable:
            raise Mistake(
                f"`{name}` is not a check that can be waived{closest(name, waivable)}.\n"
                "Only checks on distributions can be; docs/checks.md lists them",
                *("waivers", name),
            )
    for name in _ONLY_FOR_RECORDS:
        if contract.reads_table and getattr(settings, name):
            raise Mistake(f"the setting `{name}` does not apply to a table", name)


def _check_against_source(settings: Settings, source: Description) -> None:
    for name, value in settings.options.items():
        if name not in source.options:
            problem = f"this source has no option `{name}`{closest(name, source.options)}"
            raise Mistake(problem, "options", name)
        if (choices := source.options[name].choices) and value not in choices:
            problem = f"the option `{name}` must be one of: {', '.join(choices)}"
            raise Mistake(problem, "options", name)
    if source.ask_database_time and not settings.database_time:
        raise Mistake(
            "this vendor's database stores times either in UTC or in local time.\n"
            "Ask its administrator, then set `database_time: utc` or `database_time: local`",
            "database_time",
        )
