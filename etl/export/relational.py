"""`omopfed export` of the whole CDM, vocabulary included. It needs no engine."""

import json
from collections.abc import Callable
from pathlib import Path

import pyarrow.dataset as ds

from contracts.cdm import cdm_tables
from etl.export.command import reading_output
from etl.export.csv_files import export_csv
from etl.export.duckdb_file import export_duckdb
from etl.export.postgres import export_postgres
from etl.export.rows import Rows
from etl.site import Site
from vocab.errors import InputError
from vocab.starter import write_as_download

Writer = Callable[[Rows], str]  # Returns where it wrote, in words that may be printed.

_POSTGRES = ("postgresql://", "postgres://")
_DUCKDB = (".duckdb", ".ddb", ".db")


def export_cdm(site: Site, to: str, schema: str | None) -> str:
    write = _writer(site, to, schema)
    with reading_output(site) as work:
        _require_this_vocabulary(site)
        own = site.settings.vocabulary
        rows = Rows(site.output / "omop", site.folder / own if own else write_as_download(work))
        where = write(rows)
        verdict = json.loads((site.output / "report" / "report.json").read_bytes())["verdict"]
    own_rows = sum(rows.written[table] for table in cdm_tables())
    lines = [
        f"Wrote {own_rows:,} rows of site {site.code} and {rows.written.total() - own_rows:,} of "
        f"the {site.vocabulary.name} vocabulary to {where}",
        *(
            f"Left out {count:,} rows of {table} that refer to what the download lacks."
            for table, count in rows.left_out.items()
        ),
        "These are patient-level data, under pseudonyms.",
    ]
    if verdict != "pass":
        lines.append(f"This run failed the contract. See {site.output}/report/index.html")
    return "\n".join(lines)


def _writer(site: Site, to: str, schema: str | None) -> Writer:
    if to.startswith(_POSTGRES):
        return lambda rows: f"the schema {export_postgres(rows, site.code, to, schema)}"
    if schema:
        raise InputError("--schema applies only to PostgreSQL. Leave it out.")
    path = _path(site, to)
    export = export_duckdb if path.suffix.lower() in _DUCKDB else export_csv

    def write(rows: Rows) -> str:
        export(rows, site.code, path.resolve())
        return str(path)

    return write


def _path(site: Site, to: str) -> Path:
    """A slip must not become a folder of patient data, and may hold a password: never repeat it."""
    if to in ("csv", "duckdb"):
        return site.output.with_name(f"{site.code}.{to}")
    is_path = "/" in to or to.lower().endswith((".csv", *_DUCKDB))
    if not is_path or any(sign in to for sign in (":/", "=", "@")):
        raise InputError(
            "--to takes fhir, csv, duckdb, a file such as omop.duckdb, a folder for CSV such as "
            "./omop, or a URL that starts with postgresql://"
        )
    path = Path(to).expanduser()
    if path.resolve().is_relative_to(site.output.resolve()):
        raise InputError(f"The next run replaces all of {site.output}. Export to another place.")
    return path


def _require_this_vocabulary(site: Site) -> None:
    (source,) = ds.dataset(site.output / "omop" / "cdm_source").to_table().to_pylist()
    if source["vocabulary_version"] != site.vocabulary.version:
        raise InputError(
            f"Site {site.code} was run with the vocabulary `{source['vocabulary_version']}`, but "
            f"now has `{site.vocabulary.version}`. Run `omopfed run --site {site.code}` again."
        )
