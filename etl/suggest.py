"""`omopfed suggest`: candidates for a site's unmapped codes, in files for a person to approve."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from contracts.publishing import publish, workspace
from contracts.spreadsheets import as_code, as_csv
from etl.engine import Engine
from etl.frames import Values
from etl.site import Site
from etl.transform import Progress, link, transform
from etl.unmapped import Unmapped, unmapped_codes
from vocab.concepts import Vocabulary
from vocab.errors import InputError
from vocab.suggest.ranking import Candidate, Ranker

Ranked = list[tuple[Unmapped, list[Candidate]]]

SUGGESTIONS, USAGI, AS_WRITTEN = "suggestions.csv", "usagi.csv", ".as-written"
COLUMNS = (
    *("kind", "system", "code", "name", "specimen", "usual_unit", "rows", "rank", "approved"),
    *("concept_name", "vocabulary", "concept_code", "unit", "score", "why"),
)
# The columns that Usagi needs in a file that it opens. It has defaults for the rest.
USAGI_COLUMNS = (
    *("sourceCode", "sourceName", "sourceFrequency", "sourceAutoAssignedConceptIds"),
    *("ADD_INFO:kind", "ADD_INFO:specimen", "ADD_INFO:unit"),
    *("matchScore", "mappingStatus", "conceptId", "comment"),
)


def suggest(engine: Engine, site: Site, progress: Progress) -> str:
    """Write out/<site>.suggest/, and return the lines to print."""
    target = site.output.with_name(f"{site.code}.suggest")
    with workspace(site.output), workspace(target) as work:
        _refuse_if_edited(target, site)
        linked = link(engine, site, work, progress)
        codes = unmapped_codes(transform(engine, linked, site, work, work / "detail", progress))
        progress("ranking candidates")
        ranker = cache(lambda kind: Ranker(kind, site.vocabulary, site.analytes))
        ranked = [(code, ranker(code.kind).rank(code.seen)) for code in codes]
        _write(work / "built", ranked, site.vocabulary)
        _refuse_if_edited(target, site)  # Someone may have saved in the meantime.
        publish(work / "built", target)
    return _summary(ranked, target, site)


def _write(folder: Path, ranked: Ranked, vocabulary: Vocabulary) -> None:
    folder.mkdir()
    # Excel takes a file for UTF-8 only if it has a byte-order mark. Usagi cannot read one.
    (folder / SUGGESTIONS).write_text(as_csv(COLUMNS, _lines(ranked)), encoding="utf-8-sig")
    usagi = as_csv(USAGI_COLUMNS, _usagi_lines(ranked, vocabulary))
    (folder / USAGI).write_text(usagi, encoding="utf-8")
    (folder / AS_WRITTEN).write_text("\n".join(_hashes(folder).values()))


def _hashes(folder: Path) -> dict[Path, str]:
    visible = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
    return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in visible}


def _refuse_if_edited(folder: Path, site: Site) -> None:
    """Publishing replaces the folder, and with it any approval, note or workbook saved there."""
    record = folder / AS_WRITTEN
    written = record.read_text().split() if record.exists() else []
    for path, sha256 in _hashes(folder).items():
        if sha256 not in written:
            raise InputError(
                f"{path} holds someone's work, which new suggestions would overwrite.\n"
                f"To use its approved lines, move it to {site.folder} and list it under "
                f"`mappings:` in {site.settings_path}. Otherwise delete it."
            )


def _lines(ranked: Ranked) -> Iterator[Values]:
    for code, candidates in ranked:
        about = {
            "kind": code.kind,
            "system": code.source.vocabulary,
            "code": as_code(code.source.code),
            "name": code.seen.name,
            "specimen": code.seen.specimen,
            "usual_unit": code.seen.unit,
            "rows": code.rows,
        }
        if not candidates:
            yield about | {"why": _why(code, None)}
        for rank, candidate in enumerate(candidates, 1):
            yield about | {
                "rank": rank,
                "concept_name": candidate.concept.name,
                "vocabulary": candidate.concept.vocabulary,
                "concept_code": as_code(candidate.concept.code),
                "score": _score(candidate),
                "why": _why(code, candidate),
            }


def _usagi_lines(ranked: Ranked, vocabulary: Vocabulary) -> Iterator[Values]:
    """Usagi takes several lines of one code for a map to all of them, so it gets the best only."""
    meanings = vocabulary.meanings(each[0].concept.coding for _, each in ranked if each)
    for code, candidates in ranked:
        best = next(iter(candidates), None)
        targets = meanings[best.concept.coding].targets if best else ()
        for concept_id in [target.id for target in targets] or [0]:
            yield {
                "sourceCode": code.source.code,
                "sourceName": _for_usagi(code.seen.name or code.source.code),
                "sourceFrequency": min(code.rows, 2**31 - 1),
                "ADD_INFO:kind": code.kind,
                "ADD_INFO:specimen": _for_usagi(code.seen.specimen),
                "ADD_INFO:unit": _for_usagi(code.seen.unit),
                "matchScore": _score(best) if best else 0,
                "mappingStatus": "UNCHECKED",
                "conceptId": concept_id,
                "comment": _why(code, best),
            }


def _for_usagi(text: str | None) -> str:
    """Its reader goes line by line, so a text gets no line break and nothing to escape."""
    return " ".join((text or "").replace('"', "'").replace("\\", "/").split())


def _score(candidate: Candidate) -> float:
    return round(candidate.score, 2)


def _why(code: Unmapped, candidate: Candidate | None) -> str:
    why = candidate.why if candidate else "no name is alike" if code.seen.name else "it has no name"
    if code.public:
        return f"THE VOCABULARY HAS NO MAP FOR {' '.join(code.public)}; {why}"
    return why


def _summary(ranked: Ranked, folder: Path, site: Site) -> str:
    if not ranked:
        return f"Site {site.code} has no unmapped codes."
    rows, helped = sum(code.rows for code, _ in ranked), sum(bool(each) for _, each in ranked)
    lines = [f"  {len(ranked):,} unmapped codes in {rows:,} rows; {helped:,} have candidates"]
    if site.settings.vocabulary is None:
        lines.append("  The starter vocabulary has few concepts. An Athena download has the rest.")
    return "\n".join(
        [
            *lines,
            f"Write yes under `approved` in {folder / SUGGESTIONS}, or open {USAGI} in Usagi.",
            f"Then move the file to {site.folder} and list it under `mappings:` in site.yaml.",
        ]
    )
