"""Reading mapping files: omopfed's own layout, OMOP's source_to_concept_map, and Usagi's."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

from contracts.spreadsheets import as_code, as_csv, from_cell
from etl.categories import Categories
from etl.frames import Values
from etl.landing.small import read_small_table
from etl.landing.tables import FileFormat, Table
from etl.records import CODED_KINDS
from vocab.concepts import BY_ID, ON_PURPOSE, Coding
from vocab.errors import InputError, closest
from vocab.local_maps import Line, LocalMaps

COLUMNS = ("kind", "code", "vocabulary", "concept_code")
UNIT_COLUMNS = ("unit", "stated_unit", "from", "to", "below", "above")
_UNITS: dict[str, Any] = {
    "optional": UNIT_COLUMNS,
    "times": ("from", "to"),
    "numbers": ("below", "above"),
}
LAYOUTS = {
    # What `omopfed suggest` writes. A line counts only once a person has approved it.
    "suggestions": Table(columns=(*COLUMNS, "approved"), **_UNITS),
    "omopfed": Table(columns=COLUMNS, **_UNITS),
    "source_to_concept_map": Table(
        columns=("source_code", "target_concept_id"),
        optional=("source_vocabulary_id", "invalid_reason", "kind"),
    ),
    "usagi": Table(
        columns=("sourceCode", "conceptId", "mappingStatus"),
        optional=("mappingType", "ADD_INFO:kind", "kind"),
    ),
}
APPROVALS = {"yes": True, "y": True, "x": True, "true": True, "1": True}
APPROVALS |= {"no": False, "n": False, "false": False, "0": False, "": False}
# What a spreadsheet makes of LOINC's 2345-7, and of a long number.
_DATE = re.compile(
    r"[^\W0-9]{3,4}[.]?[- ][0-9]{2}|[0-9]+([/.])[0-9]+\1[0-9]+|[0-9]{4}(-[0-9]{2}){2}"
)
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E[+][0-9]+")


def read_mappings(
    paths: Iterable[Path], file_format: FileFormat, settings_path: Path, categories: Categories
) -> LocalMaps:
    lines = []
    for path in paths:
        layout, rows = read_small_table(path, LAYOUTS, file_format, settings_path)
        for row in rows:
            where = f"{path}, row {row.pop('row')}"
            cells = {name: from_cell(text) for name, text in row.items()}
            try:
                lines.append(_line(layout, cells, where, categories))
            except ValueError as error:
                raise InputError(f"{where}: {error}.") from None
    return LocalMaps(line for line in lines if line)


def as_mapping_file(lines: Iterable[Values]) -> str:
    codes = ("code", "concept_code")
    guarded = (line | {name: as_code(line[name]) for name in codes} for line in lines)
    return as_csv((*COLUMNS, *UNIT_COLUMNS), guarded)


def _line(layout: str, row: Values, where: str, categories: Categories) -> Line | None:
    if layout == "usagi":
        return _usagi_line(row, where)
    if layout == "source_to_concept_map":
        return _omop_line(row, where)
    if layout == "suggestions" and not _approved(row["approved"] or ""):
        return None
    return _own_line(row, where, categories)


def _own_line(row: Values, where: str, categories: Categories) -> Line:
    kind = _kind(_given(row, "kind"))
    _refuse_converted_codes(row)
    limits = {
        "since": _parsed(row, "from", lambda text: date.fromisoformat(text[:10])),
        "until": _parsed(row, "to", lambda text: date.fromisoformat(text[:10])),
        "below": _parsed(row, "below", _finite),
        "above": _parsed(row, "above", _finite),
        "stated_unit": row["stated_unit"],
    }
    if not row["unit"] and any(limit is not None for limit in limits.values()):
        raise ValueError("it limits a unit to some rows, but `unit` is empty")
    target = _target(row, categories) if row["concept_code"] or not row["unit"] else None
    return Line(kind, _given(row, "code"), target, unit=row["unit"], where=where, **limits)


def _refuse_converted_codes(row: Values) -> None:
    for column in ("code", "concept_code"):
        text = row[column] or ""
        is_loinc = column == "concept_code" and (row["vocabulary"] or "").upper() == "LOINC"
        if _ROUNDED.fullmatch(text) or (is_loinc and _DATE.fullmatch(text)):
            raise ValueError(
                f"a spreadsheet has turned `{column}` into a date or a rounded number. "
                "Type it again after an apostrophe, as in '2345-7"
            )


def _target(row: Values, categories: Categories) -> Coding:
    if row["concept_code"] in (None, "0"):
        return ON_PURPOSE
    name = _given(row, "vocabulary")
    if system := categories.read("system", name, rows=0):
        return Coding(system, row["concept_code"])
    raise ValueError(
        f"there is no vocabulary `{name}`{closest(name, categories.meanings['system'])}"
    )


def _omop_line(row: Values, where: str) -> Line | None:
    if row["invalid_reason"]:
        return None
    return Line(
        row["kind"] and _kind(row["kind"]),
        _given(row, "source_code"),
        Coding(BY_ID, row["target_concept_id"] or "0"),
        source_vocabulary=row["source_vocabulary_id"],
        where=where,
    )


def _usagi_line(row: Values, where: str) -> Line | None:
    if (row["mappingstatus"] or "").upper() != "APPROVED":
        return None
    kind = row["add_info:kind"] or row["kind"]
    kind, code = kind and _kind(kind), _given(row, "sourcecode")
    concept = Coding(BY_ID, row["conceptid"] or "0")
    match (row["mappingtype"] or "MAPS_TO").upper():
        case "MAPS_TO" | "EVENT":
            return Line(kind, code, concept, where=where)
        case "MAPS_TO_VALUE" | "VALUE":
            return Line(kind, code, None, value=concept, where=where)
        case "MAPS_TO_UNIT" | "UNIT":
            return Line(kind, code, None, unit="|".join(concept), where=where)
    raise ValueError("its mappingType is not MAPS_TO, MAPS_TO_VALUE or MAPS_TO_UNIT")


def _approved(mark: str) -> bool:
    if mark.lower() not in APPROVALS:
        raise ValueError("`approved` must be yes, no or empty")
    return APPROVALS[mark.lower()]


def _kind(name: str) -> str:
    if name.lower() not in CODED_KINDS:
        hint = closest(name, CODED_KINDS)
        raise ValueError(f"`kind` must be one of {', '.join(CODED_KINDS)}{hint}")
    return name.lower()


def _given(row: Values, column: str) -> str:
    if not row[column]:
        raise ValueError(f"`{column}` is empty")
    return str(row[column])


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _parsed[T](row: Values, column: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(row[column]) if row[column] else None
    except ValueError:
        raise ValueError(f"`{column}` cannot be read") from None
