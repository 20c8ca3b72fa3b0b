"""A site's own maps: what its local codes mean, and which units they are in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from vocab.concepts import Coding, Meaning
from vocab.errors import InputError

NO_UNIT = "(none)"  # As a `stated_unit`: the rows that state none.

# OMOP's and Usagi's files do not say which kind of record a code is from, so its target decides.
DOMAINS = {
    "diagnoses": {"Condition", "Observation"},
    "procedures": {"Procedure", "Device", "Observation"},
    "results": {"Measurement", "Observation"},
    "medications": {"Drug", "Device"},
    "devices": {"Device"},
}


@dataclass(frozen=True)
class Line:
    """One line of a mapping file."""

    kind: str | None
    code: str
    target: Coding | None  # None on a line that only gives a unit or a value.
    value: Coding | None = None
    unit: str | None = None
    # These limit the rows that the unit applies to.
    stated_unit: str | None = None
    since: date | None = None
    until: date | None = None
    below: float | None = None
    above: float | None = None
    source_vocabulary: str | None = None
    where: str = field(default="", compare=False)

    @property
    def looks_at_rows(self) -> bool:
        """Whether the line applies to some dates or values only."""
        limits = (self.since, self.until, self.below, self.above)
        return any(limit is not None for limit in limits)

    @property
    def narrowness(self) -> int:
        return 2 * self.looks_at_rows + (self.stated_unit is not None)


class LocalMaps:
    """Mapping lines by the code that they map."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = list(dict.fromkeys(lines))
        self._by_code = defaultdict(list)
        for line in self.lines:
            self._by_code[line.code].append(line)

    def codings(self, codes: Iterable[str]) -> set[Coding]:
        """Everything that these codes are mapped to."""
        lines = (line for code in codes for line in self._by_code.get(code, ()))
        return {coding for line in lines for coding in (line.target, line.value) if coding}

    def for_code(self, kind: str, code: str, meanings: dict[Coding, Meaning]) -> list[Line]:
        """The lines that apply to a code in one kind of record."""
        lines = [line for line in self._by_code.get(code, ()) if _fits(line, kind, meanings)]
        targets = defaultdict(set)
        for line in lines:
            if line.source_vocabulary and line.target in meanings:
                targets[line.source_vocabulary].add(line.target)
        if len({frozenset(each) for each in targets.values()}) > 1:
            raise InputError(
                f"{' and '.join(line.where for line in lines)} map one code from different source "
                f"vocabularies, and all could apply to {kind}.\n"
                "Give these lines a `kind` column, or keep one of them."
            )
        return lines


def unit_line(lines: Iterable[Line], stated: str | None, matched: set[Line]) -> Line | None:
    """The narrowest line that gives a unit to rows with this label, which match these limits."""
    label = (stated or NO_UNIT).casefold()
    giving = [
        line
        for line in lines
        if line.unit
        and (line.stated_unit or label).casefold() == label
        and (line in matched or not line.looks_at_rows)
    ]
    narrowest = max((line.narrowness for line in giving), default=None)
    best = [line for line in giving if line.narrowness == narrowest]
    if len({line.unit for line in best}) > 1:
        raise InputError(
            f"{' and '.join(line.where for line in best)} give different units to the same "
            "results.\nKeep one, or limit them with `stated_unit`, `from` and `to`."
        )
    return best[0] if best else None


def _fits(line: Line, kind: str, meanings: dict[Coding, Meaning]) -> bool:
    if line.kind:
        return line.kind == kind
    targets = meanings[line.target].targets if line.target in meanings else ()
    return not targets or any(target.domain in DOMAINS[kind] for target in targets)
