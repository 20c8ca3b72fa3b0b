"""The tests whose units omopfed knows: the built-in table, and a contract's changes to it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from vocab.analyte_entries import Entry, read_entry
from vocab.conversions import Substance
from vocab.datafiles import DATA, read_data
from vocab.errors import InputError

_SYSTOLIC_AND_DIASTOLIC = ("8480-6", "8462-4")

# Codes whose value may be `120/80`, and the codes of its two numbers.
PRESSURE_PAIRS: Mapping[str, tuple[str, str]] = {
    "85354-9": _SYSTOLIC_AND_DIASTOLIC,
    "55284-4": _SYSTOLIC_AND_DIASTOLIC,
    "35094-2": _SYSTOLIC_AND_DIASTOLIC,
    "55417-0": _SYSTOLIC_AND_DIASTOLIC,
    "8480-6": _SYSTOLIC_AND_DIASTOLIC,
    "8459-0": ("8459-0", "8453-3"),
    "8460-8": ("8460-8", "8454-1"),
    "8461-6": ("8461-6", "8455-8"),
    "76534-7": ("76534-7", "76535-4"),
    "76212-0": ("76215-3", "76213-8"),
    "76215-3": ("76215-3", "76213-8"),
    "83389-7": ("8508-4", "8496-2"),
}


@dataclass(frozen=True)
class Analyte:
    """One test. Its figures are in `unit`; `data/analytes/README.md` says what each means."""

    key: str
    name: str
    also_called: tuple[str, ...]
    unit: str
    substance: Substance
    means: Mapping[str, str] = field(hash=False)
    possible: tuple[float, float]
    normal: tuple[float, float] | None
    normal_varies: float | None
    typical: tuple[float, ...] | None
    children: tuple[tuple[float, float], ...]
    canonical_codes: Mapping[str, str] = field(hash=False)

    @property
    def loinc(self) -> tuple[str, ...]:
        return tuple(self.canonical_codes)

    @property
    def units_in_use(self) -> tuple[str, ...]:
        """The units in which laboratories report this test, the canonical one first."""
        return tuple(dict.fromkeys((self.unit, self.substance.unit, *self.substance.other_units)))

    def canonical_code(self, loinc: str) -> str:
        """Return the code of the same specimen and method whose property fits `unit`."""
        return self.canonical_codes[loinc]


class Analytes:
    """A table of analytes, by key and by LOINC code."""

    def __init__(self, analytes: Mapping[str, Analyte]) -> None:
        self._by_key = dict(analytes)
        self._by_code: dict[str, Analyte] = {}
        for analyte in self:
            for code in analyte.loinc:
                owner = self._by_code.setdefault(code, analyte)
                if owner is not analyte:
                    raise InputError(
                        f"Under `analytes`, LOINC {code} belongs to both {owner.key} and "
                        f"{analyte.key}. Leave it out of the `loinc` list of one of them."
                    )

    @classmethod
    def load(cls, changes: Mapping[str, Mapping[str, Any]] | None = None) -> Analytes:
        """Return the built-in table with a contract's `analytes:` block applied."""
        changes = changes or {}
        built_in = {
            key: settings
            for path in sorted((DATA / "analytes").glob("*.yaml"))
            for key, settings in read_data(path).items()
        }
        keys = built_in | dict(changes)
        return cls({key: _analyte(key, read_entry(key, built_in, changes)) for key in keys})

    def __getitem__(self, key: str) -> Analyte:
        return self._by_key[key]

    def __contains__(self, key: object) -> bool:
        return key in self._by_key

    def __iter__(self) -> Iterator[Analyte]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def of(self, loinc: str) -> Analyte | None:
        return self._by_code.get(loinc)

    @cached_property
    def sha256(self) -> str:
        table = {analyte.key: asdict(analyte) for analyte in self}
        return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()


def _analyte(key: str, entry: Entry) -> Analyte:
    return Analyte(
        key=key,
        name=entry.name or key,
        also_called=entry.also_called,
        unit=entry.unit,
        substance=entry.substance,
        means=entry.means,
        possible=entry.possible,
        normal=entry.normal,
        normal_varies=entry.normal_varies,
        typical=entry.typical,
        children=tuple(sorted(entry.children.items())),
        canonical_codes=_canonical_codes(entry),
    )


def _canonical_codes(entry: Entry) -> dict[str, str]:
    """`A/B` pairs a code by mass or in percent with its twin by mole or as a fraction."""
    second = "mol" in entry.unit or "eq" in entry.unit or entry.unit in ("1", "L/L")
    canonical: dict[str, str] = {}
    for pair in entry.loinc:
        codes = pair.split("/")
        for code in codes:
            canonical.setdefault(code, codes[-1] if second else codes[0])
    return canonical
