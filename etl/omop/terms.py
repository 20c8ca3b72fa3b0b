"""A term is all that mapping needs to know about an event. A site has few distinct ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from contracts.findings import MappingUse, UnmappedCode
from etl.frames import KEY, ROWS, Values
from etl.omop.codes import Code, Codebook, Target
from etl.omop.labels import Label, Labeller
from etl.omop.series import Series
from etl.site import Site
from etl.term_text import term_fields
from vocab.concepts import BY_ID, Coding
from vocab.datafiles import DATA, read_data
from vocab.units import Conversion, UnitConcepts, conversion
from vocab.values import read_range

TERM = ("kind", "term", "type", "numbers", "value_unit", "lines")
ANSWER = (
    dict.fromkeys(("part", "takes"), "int")
    | dict.fromkeys(("omop_table", "source_code", "vocabulary", "code", "analyte"), "string")
    | dict.fromkeys(("unit", "unit_text", "unit_origin", "type", "route"), "string")
    | dict.fromkeys(("concept_id", "source_concept_id", "value_concept_id"), "bigint")
    | dict.fromkeys(("unit_concept_id", "route_concept_id"), "bigint")
    | dict.fromkeys(("scale", "offset", "low", "high"), "double")
)
UNCHANGED = Conversion(1.0)

_range = cache(read_range)


@dataclass(frozen=True)
class Part:
    """One of the OMOP rows that a term's events become."""

    term: Values
    code: Code
    index: int
    target: Target
    given: Label
    series: Series | None  # None for what has no number.

    @property
    def label(self) -> Label:
        return self.series.label if self.series else self.given


class Terms:
    def __init__(self, terms: list[Values], site: Site, codebook: Codebook | None = None) -> None:
        terms = [term | term_fields(term["term"]) for term in terms]
        self._site = site
        self._codebook = codebook or Codebook(terms, site)
        self._labeller = Labeller(terms, self._codebook, site)
        self._unit_id = cache(UnitConcepts(site.vocabulary.units).concept_id)
        self._series: dict[tuple[object, ...], Series] = {}
        self.parts = [part for term in terms for part in self._parts(term)]

    @property
    def series(self) -> list[Series]:
        return list(self._series.values())

    def refined(self, terms: list[Values]) -> Terms:
        """The same codes, told apart by more columns."""
        return Terms(terms, self._site, self._codebook)

    def unitless(self) -> set[str]:
        """The keys of the terms whose results need a unit and state none."""
        needy = (part for part in self.parts if part.series and part.target.analyte)
        return {
            part.term[KEY]
            for part in needy
            if part.label.stated is None and part.label.origin != "mapped"
        }

    def as_written(self) -> Iterator[Values]:
        """Each numeric part's series and unconverted reference range."""
        for part in self.parts:
            if part.series:
                own = {KEY: part.term[KEY], "series": part.series.number}
                yield own | {"takes": part.target.number} | self._limits(part, UNCHANGED)

    def answers(self) -> Iterator[Values]:
        """The columns of ANSWER for each part."""
        return (self._answer(part) | self._quantity(part) for part in self.parts)

    def concepts_by_table(self) -> dict[str, set[int]]:
        """The OMOP tables that get rows, each with the concepts that its codes map to."""
        found: dict[str, set[int]] = defaultdict(set)
        for target in (part.target for part in self.parts):
            found[target.table].add(target.concept.id if target.concept else 0)
        return dict(found)

    def unmapped(self) -> list[UnmappedCode]:
        """Codes without a standard concept, those with the most rows first."""
        rows: Counter[tuple[str, Coding]] = Counter()
        names: dict[tuple[str, Coding], str | None] = {}
        for part in self.parts:
            if not part.code.is_mapped and part.term["kind"] != "notes":
                key = part.term["kind"], part.code.source
                rows[key] += part.term[ROWS]
                names[key] = names.get(key) or part.term["name"]
        ranked = sorted(rows, key=lambda key: (-rows[key], key))
        return [UnmappedCode(key[0], *key[1], names[key], rows[key]) for key in ranked]

    def mapping_use(self) -> MappingUse:
        used = {line for part in self.parts for line in part.code.lines}
        aimless = [
            line.where
            for line in self._site.maps.lines
            if line in used and line.target not in (None, Coding(BY_ID, "0"))
            if line.target and not self._codebook.knows(line.target)
        ]
        return MappingUse(len(self._site.maps.lines), len(used), aimless)

    def _parts(self, term: Values) -> Iterator[Part]:
        code = self._codebook.code(term)
        for index, target in enumerate(code.targets):
            label = self._labeller.label(term, code, target.analyte)
            series = self._series_of(term, code, target, label) if target.number else None
            yield Part(term, code, index, target, label, series)

    def _series_of(self, term: Values, code: Code, target: Target, label: Label) -> Series:
        key = (code.source, target.concept, label)
        if key not in self._series:
            number, source = len(self._series), code.source.code
            test = code.public or (target.concept.coding if target.concept else None)
            self._series[key] = Series(number, source, term["name"], test, target.analyte, label)
        self._series[key].rows += term[ROWS]
        return self._series[key]

    def _answer(self, part: Part) -> Values:
        term, code, public = part.term, part.code, part.code.public
        type_ = self._site.categories.read("type", term["type"], rows=0)
        return {
            KEY: term[KEY],
            "part": part.index,
            "omop_table": part.target.table,
            "source_code": code.source.code or None,
            "source_concept_id": code.source_concept_id,
            "vocabulary": public and public.vocabulary,
            "code": public and public.code,
            "value_concept_id": code.value_concept_id,
            "type": type_ or ("prescription" if term["kind"] == "medications" else None),
            "route": term["route"],
            "route_concept_id": term["route"] and self._route_id(term["route"]),
        }

    def _quantity(self, part: Part) -> Values:
        concept, analyte, label = part.target.concept, part.target.analyte, part.label
        unit, into = label.ucum, None
        if concept and analyte and unit and (into := conversion(analyte, unit)):
            concept, unit = self._codebook.in_canonical_property(concept, analyte), analyte.unit
        into = into or UNCHANGED
        return self._limits(part, into) | {
            "concept_id": concept.id if concept else 0,
            "analyte": analyte and analyte.key,
            "takes": part.target.number,
            "scale": into.scale,
            "offset": into.offset,
            "unit": unit,
            "unit_concept_id": None if label.is_absent else self._unit_id(unit) if unit else 0,
            "unit_text": label.stated,
            "unit_origin": label.origin,
        }

    def _limits(self, part: Part, into: Conversion) -> Values:
        """The reference range, converted with the value. One in another unit is left out."""
        term, analyte, ucum = part.term, part.target.analyte, part.label.ucum
        limits = _range(term["low"], term["high"], term["range"])
        own = self._labeller.read(limits.unit, analyte)
        if term["numbers"] == 2 or self._labeller.contradicts(own, ucum, analyte):
            return {}
        bounds = {"low": limits.low, "high": limits.high}
        return {name: into(bound) for name, bound in bounds.items() if bound is not None}

    def _route_id(self, route: str) -> int:
        name = route.lower()
        return self._site.vocabulary.routes.get(_route_names().get(name, name), 0)


@cache
def _route_names() -> dict[str, str]:
    listed = read_data(DATA / "routes.yaml")
    return {spelling: name for name, spellings in listed.items() for spelling in spellings}
