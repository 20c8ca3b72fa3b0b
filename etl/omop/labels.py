"""Which unit a result is labelled with, and how that was found."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from etl.frames import Values
from etl.omop.codes import Code, Codebook
from etl.site import Site
from vocab.analytes import Analyte
from vocab.concepts import BY_ID
from vocab.errors import InputError
from vocab.local_maps import Line, unit_line
from vocab.unit_clues import unit_in_comment, unit_in_name, unit_in_note
from vocab.units import Conversion, conversion, read_unit
from vocab.values import read_range

Origin = Literal["stated", "mapped", "text", "inferred"]


@dataclass(frozen=True)
class Label:
    stated: str | None  # The unit as the source wrote it.
    ucum: str | None = None
    origin: Origin | None = None

    @property
    def is_absent(self) -> bool:
        return self.stated is None and self.ucum is None


class Labeller:
    """Takes the site's mapping first, then the stated unit, then what text around it says."""

    def __init__(self, terms: Iterable[Values], codebook: Codebook, site: Site) -> None:
        self._limited = limited_lines(site)
        self._unit_codes = {f"{BY_ID}|{id_}": code for code, id_ in site.vocabulary.units.items()}
        self.read = cache(self._read)
        self._stated: defaultdict[tuple[str, str], set[Conversion | None]] = defaultdict(set)
        for term in terms:
            code = codebook.code(term)
            for analyte in filter(None, (target.analyte for target in code.targets)):
                if ucum := self.read(self._stated_unit(term), analyte):
                    self._stated[code.source.code, analyte.key].add(conversion(analyte, ucum))

    def label(self, term: Values, code: Code, analyte: Analyte | None) -> Label:
        stated = self._stated_unit(term)
        matched = {self._limited[int(number)] for number in (term["lines"] or "").split()}
        line = unit_line(code.lines, stated, matched)
        if line and not self._gives_way(line, stated, code, analyte):
            return Label(stated, self._mapped_unit(line, analyte), "mapped")
        if stated is None:
            found = self._in_text(term, analyte) if analyte else None
            return Label(None, found, "text" if found else None)
        ucum = self.read(stated, analyte)
        if self.contradicts(self.read(term["value_unit"], analyte), ucum, analyte):
            return Label(f"{stated} (the value says {term['value_unit']})")
        return Label(stated, ucum, ("stated" if term["unit"] else "text") if ucum else None)

    def _stated_unit(self, term: Values) -> str | None:
        stated: str | None = term["unit"] or term["value_unit"]
        return self._unit_codes.get(stated, stated) if stated else None

    def _read(self, text: str | None, analyte: Analyte | None) -> str | None:
        return read_unit(self._unit_codes.get(text, text), analyte) if text else None

    def _gives_way(
        self, line: Line, stated: str | None, code: Code, analyte: Analyte | None
    ) -> bool:
        """Rows that state several units know better than a line that names one for all."""
        if line.narrowness or analyte is None or not self.read(stated, analyte):
            return False
        return len(self._stated[code.source.code, analyte.key] - {None}) > 1

    def _mapped_unit(self, line: Line, analyte: Analyte | None) -> str:
        ucum = self.read(line.unit, analyte)
        if ucum is None:
            raise InputError(f"{line.where}: the unit `{line.unit}` is not understood.")
        if analyte and not conversion(analyte, ucum):
            raise InputError(
                f"{line.where}: {analyte.name} cannot be measured in `{line.unit}`. "
                f"Units in use are {', '.join(analyte.units_in_use)}."
            )
        return ucum

    def _in_text(self, term: Values, analyte: Analyte) -> str | None:
        clues = (
            term.get("comment_clue") and unit_in_comment(term["comment_clue"], analyte),
            self.read(read_range(term["low"], term["high"], term["range"]).unit, analyte),
            term["name"] and unit_in_name(term["name"], analyte),
            term.get("note_clue") and unit_in_note(term["note_clue"], analyte),
        )
        found: list[str] = [ucum for ucum in clues if ucum and conversion(analyte, ucum)]
        return found[0] if len({conversion(analyte, ucum) for ucum in found}) == 1 else None

    @staticmethod
    def contradicts(one: str | None, other: str | None, analyte: Analyte | None) -> bool:
        if one is None or other is None:
            return False
        return conversion(analyte, one) != conversion(analyte, other) if analyte else one != other


def limited_lines(site: Site) -> list[Line]:
    """The mapping lines that the engine must test row by row. A term's `lines` index this list."""
    return [line for line in site.maps.lines if line.looks_at_rows]
