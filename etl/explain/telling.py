"""An answer in two forms: places and counts for the terminal, and the rows for a private file."""

import json
from collections import defaultdict
from collections.abc import Iterator

from etl.explain.extract_rows import ExtractRows
from etl.explain.output import Output
from etl.explain.questions import MOST_SOURCES, Answer, Source
from etl.frames import Values

_MOST_NUMBERS = 10
_MOST_LINES = 30


def as_lines(answer: Answer, extract: ExtractRows, output: Output) -> Iterator[str]:
    for table, count in answer.found.items():
        followed = sum(row.table == table for row in answer.rows)
        more = f", of which {followed:,} are followed. --limit raises that" * (followed < count)
        yield f"{table}: {_rows(count)}{more}"
    places = list(_places(answer, output))
    yield from places[:_MOST_LINES]
    if len(places) > _MOST_LINES:
        yield f"  and {len(places) - _MOST_LINES:,} more such lines"
    if answer.cut_short:
        yield f"Only the first {MOST_SOURCES:,} source rows of a table are listed."
    if extract.unread:
        yield (
            f"{len(extract.unread):,} of these files cannot be read as the run read them, so "
            "their rows are given by number alone."
        )


def _places(answer: Answer, output: Output) -> Iterator[str]:
    numbers = defaultdict(set)
    for source in (source for row in answer.rows for source in row.sources):
        numbers[source.place.file, source.outcome, source.reason or ""].add(source.place.row)
    for (file, outcome, reason), rows in sorted(numbers.items()):
        listed = ", ".join(map(str, sorted(rows)[:_MOST_NUMBERS]))
        if len(rows) > _MOST_NUMBERS:
            listed += f" and {len(rows) - _MOST_NUMBERS:,} more"
        why = f" ({reason}). {output.site.reasons[reason].about}" if reason else ""
        yield f"  {output.printable(file)}, row{'s' * (len(rows) > 1)} {listed}: {outcome}{why}"


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def as_json(answer: Answer, extract: ExtractRows, output: Output) -> str:
    def told(source: Source) -> Values:
        return {
            "file": output.files[source.place.file]["file"],
            "row": source.place.row,
            "outcome": source.outcome,
            "reason": source.reason,
            "values": [_filled(row) for row in extract.values.get(source.place, [])],
        }

    rows = [
        {"table": row.table, "values": _filled(row.values), "sources": [*map(told, row.sources)]}
        for row in answer.rows
    ]
    document = {"found": answer.found, "rows": rows}
    return json.dumps(document, indent=1, ensure_ascii=False, default=str) + "\n"


def _filled(row: Values) -> Values:
    return {name: value for name, value in row.items() if value is not None}
