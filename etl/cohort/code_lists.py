"""Which of a site's codes each feature of the contract asks for."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from contracts.checks.timeline import KIND_OF
from contracts.features import Coded, IngredientCount
from etl.frames import KEY, Values, apply, distinct, save
from etl.site import Site
from vocab.concepts import Coding

ASKED = ("kind", "concept_id", "vocabulary", "code", "type")
TYPES = {"feature": "string", "member": "bigint", "understood": "boolean"}


@dataclass(frozen=True)
class Matches:
    """A row for each event and feature that it bears on, unless it plainly is not on the list.

    `member` is what a feature counts: an ingredient, or 1 for a listed code.
    """

    events: DataFrame
    present: set[str]  # The features whose kind of record the site has at all.


def match_codes(events: DataFrame, site: Site, scratch: Path) -> Matches:
    coded = events.where(F.col("kind").isin(*KIND_OF.values()))
    codes = distinct(coded, ASKED)
    answers, present = [], set()
    for name, feature in site.contract.features.items():
        if isinstance(feature, IngredientCount):
            own = [c for c in codes if c["kind"] == "medications" and c["type"] in feature.types]
            found = _ingredients(own, site)
        elif isinstance(feature, Coded):
            own = [code for code in codes if code["kind"] == KIND_OF[type(feature)]]
            found = _listed(own, feature, site)
        else:
            continue
        answers += [{"feature": name, **each} for each in found]
        present |= {name} if own else set()
    bearing = apply(coded, ASKED, answers, TYPES).where(F.col("feature").isNotNull())
    narrow = bearing.select("person_id", "visit_id", "time", "part", *TYPES)
    return Matches(save(narrow, scratch / "matches"), present)


def _ingredients(codes: list[Values], site: Site) -> Iterator[Values]:
    ingredients = site.vocabulary.ingredients(code["concept_id"] for code in codes)
    for code in codes:
        for ingredient in ingredients[code["concept_id"]] or [None]:
            yield {KEY: code[KEY], "member": ingredient, "understood": ingredient is not None}


def _listed(codes: list[Values], feature: Coded, site: Site) -> Iterator[Values]:
    codings = (Coding(system, code) for system, own in feature.concepts.items() for code in own)
    meanings = site.vocabulary.meanings(codings).values()
    below = site.vocabulary.descendants(t.id for meaning in meanings for t in meaning.targets)
    members = set().union(*below.values())
    for code in codes:
        if code["concept_id"] in members or feature.lists(code["vocabulary"], code["code"]):
            yield {KEY: code[KEY], "member": 1, "understood": True}
        elif not code["concept_id"] and code["vocabulary"] not in feature.prefixes:
            yield {KEY: code[KEY], "understood": False}
