"""Using a site's output inside the hospital."""

from argparse import Namespace
from functools import partial

from contracts.exits import DONE
from contracts.study import Study
from etl.isolation import ensure_private
from omopfed.commands.shared import Commands, on_engine, whole_number

_TARGETS = "fhir, csv, duckdb, a .duckdb file, a folder for CSV, or a postgresql:// URL"


def add_to(commands: Commands) -> None:
    exporting = commands.add(export, site=True)
    exporting.add_argument("--to", required=True, metavar="TARGET", help=_TARGETS)
    exporting.add_argument("--schema", help="in PostgreSQL; default: the connection's own")

    asking = commands.add(explain, site=True)
    asking.set_defaults(wrong_usage=asking.error)
    about = asking.add_mutually_exclusive_group()
    about.add_argument("--check", help="a check's name in the report")
    about.add_argument("--table", help="an OMOP table or `cohort`, with --id")
    about.add_argument("--file", help="a file of the extract, with --row")
    asking.add_argument("--id", type=partial(whole_number, least=0), help="the row's primary key")
    asking.add_argument("--row", type=whole_number, help="counted from the file's first line")
    limit = "a check's rows to follow in each table; default %(default)s"
    asking.add_argument("--limit", type=whole_number, default=100, metavar="N", help=limit)


def export(options: Namespace) -> int:
    """write a site's latest run to PostgreSQL, DuckDB, CSV or FHIR"""
    if options.to == "fhir" and not options.schema:
        ensure_private()
        from etl.export.command import export

        return on_engine(export, options.site)

    # These start no engine, and stay on the machine's network to reach a database.
    from etl.export.relational import export_cdm
    from etl.site import load_site

    print(export_cdm(load_site(Study(), options.site), options.to, options.schema))
    return DONE


def explain(options: Namespace) -> int:
    """follow a failed check or an output row to its source rows, or a source row onward"""
    for first, second in (("table", "id"), ("file", "row")):
        if (getattr(options, first) is None) != (getattr(options, second) is None):
            options.wrong_usage(f"--{first} and --{second} go together")
    ensure_private()
    from etl.engine import embedded
    from etl.explain import command
    from etl.site import load_site

    site = load_site(Study(), options.site)
    if options.check is not None:
        question = partial(command.about_check, options.check, options.limit)
    elif options.table is not None:
        question = partial(command.about_output_row, options.table, options.id)
    elif options.file is not None:
        question = partial(command.about_source_row, options.file, options.row)
    else:
        print(command.list_checks(site))
        return DONE
    with embedded() as engine:
        print(command.explain(engine, site, question))
    return DONE
