"""`omopfed init`: a new site's folder, or new queries for a site whose settings have changed."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

from jinja2 import Template

from contracts.contract import Contract, load_contract
from contracts.documents import read_document
from contracts.features import Category, Condition, PriorStays
from contracts.study import FEDERATION, Study
from etl.mapping_files import COLUMNS
from etl.onboarding.columns import table_request
from etl.onboarding.queries import Needs
from etl.settings import Settings
from etl.sources.source import TABLE, Description, built_in_sources, load_source
from vocab.errors import InputError

TEMPLATE = Path(__file__).with_name("site.yaml.txt")
DEFAULT_YEARS = 4


def init_site(
    study: Study, code: str, source: str, first: str | None, last: str | None, notes: bool
) -> str:
    """Return what to tell the user. An existing site.yaml is never changed."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,24}", code) or code == FEDERATION:
        raise InputError(
            "A site's name is up to 25 letters, digits, - and _, and not `federation`."
        )
    folder, contract = study.site_folder(code), load_contract(study.root)
    path = folder / "site.yaml"
    if source not in built_in_sources() and Path(source, "source.yaml").exists():
        source = str(Path(source).resolve())
    description = load_source(source, folder).under(contract).description
    if path.exists():
        settings = read_document(path, Settings)
        if (
            first
            or last
            or notes
            or load_source(settings.source, folder).under(contract).description != description
        ):
            raise InputError(f"{path} exists. Change its source, dates and notes there.")
        span = _span(settings.covers.first, settings.covers.last, contract)
        renames = settings.tables, settings.columns
        needs = Needs(description, *span, settings.notes, bool(settings.postcodes), *renames)
        request = _write_request(needs, folder, contract, settings.unavailable)
        return f"Kept {path}, and wrote {request} again from it."

    covers = _covers(first, last)
    (folder / "extract").mkdir(parents=True, exist_ok=True)
    path.write_text(_settings(code, source, description, covers, notes), encoding="utf-8")
    if not contract.reads_table and not (folder / "mappings.csv").exists():
        (folder / "mappings.csv").write_text(",".join((*COLUMNS, "unit")) + "\n")
    request = _write_request(Needs(description, *_span(*covers, contract), notes), folder, contract)
    steps = [f"Fill in {path}"]
    if _needs_postcodes(description, contract):
        steps.append(
            "The study uses residence. Set `postcodes` there and run "
            f"`omopfed init {code} --source {source}`\n"
            "     again, so that the queries ask for them; or list `residence` under `unavailable`"
        )
    steps.append(f"Hand {request} to your analyst, and put the files in {folder}/extract/")
    if not contract.reads_table:
        steps.append(f"omopfed profile --site {code}, and omopfed suggest --site {code}")
    steps.append(f"omopfed run --site {code}")
    numbered = "".join(f"\n  {number}. {step}" for number, step in enumerate(steps, 1))
    return f"Wrote {folder}/ for admissions from {covers[0]} to {covers[1]}. Next:{numbered}"


def _needs_postcodes(description: Description, contract: Contract) -> bool:
    """Whether the queries, as first written, would leave a feature empty."""
    features, tables = contract.features.values(), description.tables.values()
    return (
        description.format == "tables"
        and any(isinstance(each, Category) and each.kind == "residence" for each in features)
        and any(table.postcode_columns for table in tables)
        and not any("residence" in table.all_columns for table in tables)
    )


def _covers(first: str | None, last: str | None) -> tuple[date, date]:
    """By default, four years to the end of last month."""
    try:
        end = date.fromisoformat(last) if last else date.today().replace(day=1) - timedelta(1)
        start = date.fromisoformat(first) if first else date(end.year - DEFAULT_YEARS + 1, 1, 1)
    except ValueError:
        raise InputError("Give --from and --to as YYYY-MM-DD.") from None
    if end <= start:
        raise InputError("--to must be later than --from.")
    return start, end


def _span(first: date, last: date, contract: Contract) -> tuple[date, date]:
    """The dates to export: the study's own, and as far back as any feature looks."""
    features = contract.features.values()
    days = [each.days_before for each in features if isinstance(each, Condition)]
    days += [each.within_days for each in features if isinstance(each, PriorStays)]
    return first - timedelta(max(days, default=0)), last + timedelta(1)


def _settings(
    code: str, source: str, description: Description, covers: tuple[date, date], notes: bool
) -> str:
    name, table = next(iter(description.tables.items()))
    template = Template(TEMPLATE.read_text(encoding="utf-8"), trim_blocks=True)
    text: str = template.render(
        code=code,
        source=source if source.isidentifier() else json.dumps(source),
        description=description,
        first=covers[0],
        last=covers[1],
        notes=notes,
        is_table=source == TABLE,
        table=name,
        column=next(iter(table.all_columns), "COLUMN"),
    )
    return text


def _write_request(
    needs: Needs, folder: Path, contract: Contract, unavailable: tuple[str, ...] = ()
) -> Path:
    if contract.reads_table:
        name, text = "request.txt", table_request(contract, unavailable)
    elif needs.description.format == "fhir":
        name, text = "request.txt", needs.bulk_request()
    else:
        name, text = "queries.sql", needs.queries()
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name
