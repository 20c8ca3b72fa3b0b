"""Deciding which files make up each table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import PurePath

from etl.landing.file import File
from etl.landing.header import Header, Wanted, fold, read_header, unreadable_format
from etl.landing.naming import Claim, claims, list_files, stem
from etl.landing.settings import Settings
from vocab.errors import InputError, closest


@dataclass(frozen=True)
class Found:
    """A file to land as a table."""

    claim: Claim
    file: File
    header: Header
    wanted: Wanted

    @property
    def columns(self) -> set[str]:
        return {fold(name) for name in self.header.names if name}


def find_files(settings: Settings) -> tuple[list[Found], list[str]]:
    """Return the files to land, in order of name, and the names of the other files."""
    paths = list_files(settings.request.extract)
    by_table: dict[str, list[Claim]] = defaultdict(list)
    outbid: dict[str, list[Claim]] = defaultdict(list)
    for path in paths:
        made = list(claims(path, settings.file_names))
        # One file may serve as two tables, if the site gives both its name.
        winners = {claim.table: claim for claim in made if claim.kind == "whole"}
        for claim in list(winners.values()) or made[:1]:
            by_table[claim.table].append(claim)
        for claim in made:
            if winners and claim.table not in winners:
                outbid[claim.table].append(claim)
    found = []
    for table in settings.request.tables:
        files = _files_of(settings, by_table[table])
        if not files:
            _check_may_be_absent(settings, table, paths)
        _check_no_part_is_lost(settings, files, outbid[table])
        found += files
    found.sort(key=lambda each: (each.claim.path.as_posix(), each.claim.table))
    used = {each.claim.path for each in found}
    return found, [path.as_posix() for path in paths if path not in used]


def _open(settings: Settings, claim: Claim) -> Found:
    file, wanted = settings.file(claim.table, claim.path), settings.wanted[claim.table]
    return Found(claim, file, read_header(file, wanted.names), wanted)


def _files_of(settings: Settings, made: Sequence[Claim]) -> list[Found]:
    readable = [claim for claim in made if claim.readable]
    stems = {stem(claim.path) for claim in readable}
    for claim in made:
        # A workbook beside the CSV that was saved from it is harmless.
        if stem(claim.path) not in stems and not (readable and claim.kind == "whole"):
            raise unreadable_format(settings.request.extract / claim.path)
    _check_named_once(settings, readable)
    files = [_open(settings, claim) for claim in readable]
    sure = [each for each in files if each.claim.kind != "maybe"]
    fitting = [each for each in files if not each.wanted.lacking(each.header)]
    model = next(iter(sure + fitting), None)
    return [each for each in files if each.claim.kind != "maybe" or _is_part(each, model)]


def _check_named_once(settings: Settings, made: Sequence[Claim]) -> None:
    """2023/results.csv and 2024/results.csv are parts; results.csv and old/results.csv are not."""
    by_stem: dict[str, Claim] = {}
    clashes = [(by_stem.setdefault(stem(claim.path), claim), claim) for claim in made]
    clashes += [
        (one, other)
        for one, other in combinations([claim for claim in made if claim.kind == "whole"], 2)
        if re.sub(r"\d+", "0", stem(one.path)) != re.sub(r"\d+", "0", stem(other.path))
    ]
    for one, other in clashes:
        if one is not other:
            raise InputError(
                f"{settings.request.extract} has the table {one.table} twice: {one.path} and "
                f"{other.path}. Remove one, or number them if they are parts of the table."
            )


def _is_part(candidate: Found, model: Found | None) -> bool:
    """Tell results_2, a part of results, from PATIENT_4, which shares only a key with PATIENT."""
    wanted, columns = candidate.wanted, candidate.columns
    declared = {fold(name) for name in wanted.names}
    if not columns & declared:
        return candidate.header.is_data  # A part without a header, which landing will refuse.
    if model is None:
        return len(wanted.lacking(candidate.header)) * 2 < len(wanted.table.columns)
    if columns <= model.columns | declared or columns >= model.columns:
        return True
    if len(columns ^ model.columns) > len(columns & model.columns):
        return False
    if wanted.lacking(candidate.header) or columns >= model.columns & declared:
        return True
    raise InputError(
        f"{candidate.file.path} is named like a part of {candidate.claim.table}, but its columns "
        f"differ from those of {model.claim.path}. If it is a part, export it with the same "
        "columns. If it is another table, move it out of the extract."
    )


def _check_no_part_is_lost(
    settings: Settings, files: Sequence[Found], outbid: Sequence[Claim]
) -> None:
    """The second part of ORDER_PROC must not be taken for the table ORDER_PROC_2."""
    for claim in outbid:
        if files and claim.readable and _open(settings, claim).columns == files[0].columns:
            raise InputError(
                f"{settings.request.extract / claim.path} has the name of another table, but the "
                f"columns of {claim.table}. If it is a part of {claim.table}, give it a name "
                f"such as {claim.table}.part2.csv."
            )


def _check_may_be_absent(settings: Settings, table: str, paths: Sequence[PurePath]) -> None:
    request = settings.request
    if not request.tables[table].required and table not in settings.renamed:
        return
    name = settings.file_names[table][0]
    taken = {stem(other) for names in settings.file_names.values() for other in names}
    spare = {path.name.partition(".")[0] for path in paths if stem(path.name) not in taken}
    raise InputError(
        f"{request.extract} has no file for the table {table}, such as "
        f"{name if '.' in name else f'{name}.csv'}{closest(name, spare)}.\n"
        f"If it is there under another name, map it under `tables:` in {request.settings_path}."
    )
