"""The concepts that give the CDM its shape, by name, so that no query holds a bare id."""

from functools import cache
from pathlib import Path

from pyspark.sql import Column
from pyspark.sql import functions as F

from contracts.documents import read_yaml
from vocab.concepts import Coding
from vocab.starter import starter_vocabulary

NO_CONCEPT = 0


def concept_of(category: str) -> Column:
    """The concept for the meaning that stands in the column of this category's name."""
    meanings = (F.when(F.col(category) == name, id_) for name, id_ in _ids()[category].items())
    return F.coalesce(*meanings, F.lit(NO_CONCEPT))


def fixed(name: str) -> int:
    return _ids()["fixed"][name]


@cache
def _ids() -> dict[str, dict[str, int]]:
    """Concept ids never change, so the starter vocabulary's serve for every vocabulary."""
    named = read_yaml(Path(__file__).with_name("concepts.yaml"))
    found = starter_vocabulary().find(Coding(*c) for each in named.values() for c in each.values())
    return {
        category: {meaning: found[Coding(*coding)].id for meaning, coding in meanings.items()}
        for category, meanings in named.items()
    }
