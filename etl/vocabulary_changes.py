"""`omopfed vocabulary`: which of a site's maps another vocabulary release changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

from contracts.publishing import publish, workspace
from contracts.spreadsheets import as_code, as_csv
from etl.frames import Values
from etl.site import Site
from vocab.athena import athena_vocabulary
from vocab.concepts import ON_PURPOSE, Coding, Meaning, Vocabulary
from vocab.local_maps import Line

CHANGES = "changes.csv"
COLUMNS = ("change", "vocabulary", "code", "name", "rows", "before", "after", "mapping_lines")


def compare(site: Site, folder: Path) -> str:
    """Write out/<site>.vocabulary/changes.csv, and return the lines to print."""
    old, new = site.vocabulary, athena_vocabulary(folder)
    events = site.output / "detail" / "events"
    changes = list(_changes(old, new, _lines_by_target(site), _rows_by_coding(events)))
    changes.sort(key=lambda each: -each["rows"])
    target = site.output.with_name(f"{site.code}.vocabulary")
    with workspace(target) as work:
        (work / "built").mkdir()
        (work / "built" / CHANGES).write_text(as_csv(COLUMNS, changes), encoding="utf-8-sig")
        publish(work / "built", target)

    lines = [f"Site {site.code}, from {old.version} to {new.version}", *_counts(changes)]
    if old.sha256 == new.sha256:
        lines.append("  These are the same files. Compare before you change `vocabulary:`.")
    if not events.exists():
        lines.append("  The site has no run yet, so only its mapping files were compared.")
    closing = f"Open {target / CHANGES}" if changes else "None of its maps changes."
    return "\n".join([*lines, closing])


def change_between(before: Meaning | None, after: Meaning | None) -> str | None:
    """The gravest way in which a code's meaning differs."""
    was, now = (meaning.targets if meaning else () for meaning in (before, after))
    if not (before and was):
        return "newly mapped" if now else None
    if after is None:
        return "gone"
    differences = {
        "no longer mapped": not now,
        "moved domain": {each.domain for each in was} != {each.domain for each in now},
        "no longer standard": before.source.standard and not after.source.standard,
        "maps elsewhere": [each.id for each in was] != [each.id for each in now],
        "another value": before.value != after.value,
    }
    return next((name for name, differs in differences.items() if differs), None)


def _changes(
    old: Vocabulary, new: Vocabulary, lines: dict[Coding, list[Line]], rows: Counter[Coding]
) -> Iterator[Values]:
    codings = sorted(lines.keys() | rows.keys())
    before, after = old.meanings(codings), new.meanings(codings)
    spellings = defaultdict(list)  # A line may name by its id what the records name by its code.
    for coding in codings:
        if change := change_between(before.get(coding), after.get(coding)):
            spellings[change, (before.get(coding) or after[coding]).source].append(coding)
    for (change, concept), same in spellings.items():
        yield {
            "change": change,
            "vocabulary": concept.vocabulary,
            "code": as_code(concept.code),
            "name": concept.name,
            "rows": sum(rows[coding] for coding in same),
            "before": _in_words(before.get(same[0])),
            "after": _in_words(after.get(same[0])),
            "mapping_lines": "; ".join(line.where for c in same for line in lines.get(c, ())),
        }


def _lines_by_target(site: Site) -> dict[Coding, list[Line]]:
    by_target = defaultdict(list)
    for line in site.maps.lines:
        for coding in (line.target, line.value):
            if coding and coding != ON_PURPOSE:
                by_target[coding].append(line)
    return by_target


def _rows_by_coding(events: Path) -> Counter[Coding]:
    """The last run's records under each public code. One that fans out counts once."""
    rows = Counter[Coding]()
    if events.exists():
        first = ds.field("vocabulary").is_valid() & (ds.field("part") == 0)
        for batch in ds.dataset(events).scanner(list(Coding._fields), first).to_batches():
            counted = pa.table(batch).group_by(list(Coding._fields)).aggregate([([], "count_all")])
            for each in counted.to_pylist():
                rows[Coding(each["vocabulary"], each["code"])] += each["count_all"]
    return rows


def _in_words(meaning: Meaning | None) -> str:
    if meaning is None:
        return ""
    targets = [f"{each.name} ({each.domain} {each.id})" for each in meaning.targets]
    return "; ".join(targets + ([f"value {meaning.value}"] if meaning.value else []))


def _counts(changes: list[Values]) -> Iterator[str]:
    for change, codes in Counter(each["change"] for each in changes).most_common():
        these = [each for each in changes if each["change"] == change]
        mapped = sum(bool(each["mapping_lines"]) for each in these)
        rows = sum(each["rows"] for each in these)
        yield f"  {change}: {codes:,} codes, {mapped:,} of them in mapping files; {rows:,} rows"
