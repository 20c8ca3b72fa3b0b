"""`omopfed explain`. No message repeats an id or a file's name that the user gave."""

import json
from collections.abc import Callable
from pathlib import Path

from contracts.cdm import cdm_tables, primary_key
from contracts.contents import require_whole
from contracts.publishing import publish_file, workspace
from etl.engine import Engine
from etl.explain import questions
from etl.explain.extract_rows import read_again
from etl.explain.output import Output, Place, keys_of
from etl.explain.questions import Answer, Explained, Source
from etl.explain.telling import as_json, as_lines
from etl.frames import Values
from etl.landing.tables import ROWS_PER_FILE
from etl.site import Site
from vocab.errors import InputError, closest

Question = Callable[[Output, Path], Answer]  # The path is a private folder to work in.


def explain(engine: Engine, site: Site, question: Question) -> str:
    """Write out/<site>.explain.json, and return the lines to print."""
    output, target = Output(engine.spark, site), site.output.with_name(f"{site.code}.explain.json")
    # The site's own lock, so that no run replaces the output while it is being read.
    with workspace(site.output) as work:
        require_whole(site.output)
        answer = question(output, work)
        places = {source.place for row in answer.rows for source in row.sources}
        extract = read_again(output, places, work)
        (work / "answer").write_text(as_json(answer, extract, output), encoding="utf-8")
        publish_file(work / "answer", target)
    closing = f"The rows are in {target}. It holds the extract's own ids: delete it after use."
    return "\n".join([*as_lines(answer, extract, output), closing])


def list_checks(site: Site) -> str:
    """What there is to ask about, for a user who has named nothing."""
    require_whole(site.output)
    failed = [check for check in _checks(site).values() if check["status"] in ("fail", "waived")]
    lines = [f"  --check {check['name']}: {check['title']}" for check in failed if check["traces"]]
    opening = "These checks have rows at fault:" if lines else "No check has rows at fault."
    return "\n".join([opening, *lines, "For any row, give --table and --id, or --file and --row."])


def about_check(name: str, limit: int, output: Output, scratch: Path) -> Answer:
    checks = _checks(output.site)
    if name not in checks:
        raise InputError(f"The last run has no check `{name}`{closest(name, checks)}.")
    if not checks[name]["traces"]:
        raise InputError(
            f"The check `{name}` ({checks[name]['status']}) points to no rows. "
            f"See {output.site.output}/report/index.html"
        )
    return questions.of_check(output, checks[name], limit, scratch)


def about_output_row(name: str, key: int, output: Output, scratch: Path) -> Answer:
    keyed = {table: f"omop/{table}" for table in cdm_tables() if primary_key(table)}
    tables = {n: table for n, table in (keyed | {"cohort": "cohort"}).items() if output.has(table)}
    name = name.lower().removeprefix("omop/")
    if name not in tables:
        raise InputError(f"The output has no table `{name}` with ids{closest(name, tables)}.")
    answer = questions.of_output_row(output, tables[name], key, scratch) if key < 2**63 else None
    if not answer or not answer.rows:
        raise InputError(
            f"No row of {name} has that {keys_of(tables[name])[0]}. "
            "A spreadsheet rounds such long numbers, so copy it from elsewhere."
        )
    return answer


def about_source_row(file: str, row: int, output: Output, scratch: Path) -> Answer:
    place = Place(_file_number(file, output), row)
    if row >= ROWS_PER_FILE:
        raise InputError(
            f"No file can have {ROWS_PER_FILE:,} rows. Give a row's number, not an id."
        )
    if (answer := questions.of_source_row(output, place, scratch)).rows:
        return answer
    extract = read_again(output, [place], scratch)
    if place not in extract.values:
        why = "has changed since the run" if extract.unread else "has no record in that row"
        raise InputError(
            f"{output.printable(place.file)} {why}, and nothing in the output is from that row.\n"
            "Rows are counted from the file's first line, the header included."
        )
    used = Source(place, "read only to look something up, or to merge other records")
    return Answer(rows=[Explained("", {}, [used])])


def _file_number(file: str, output: Output) -> int:
    """A file goes by its path within the extract or from here, and in FHIR by its position too."""
    extract = output.site.folder / output.site.settings.extract
    given = {(extract / file).resolve(), Path(file).resolve()}
    for name, number in output.file_numbers.items():
        if (output.is_fhir and file == str(number)) or (extract / name).resolve() in given:
            return number
    hint = "" if output.is_fhir else closest(file, output.file_numbers)
    raise InputError(f"The last run read no such file{hint}. Give its path within {extract}.")


def _checks(site: Site) -> dict[str, Values]:
    path = site.output / "report" / "report.json"
    return {check["name"]: check for check in json.loads(path.read_bytes())["checks"]}
