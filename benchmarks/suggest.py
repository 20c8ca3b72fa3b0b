"""Print the figures in docs/suggest.md: `OMOPFED_DATA=DIR python -m benchmarks.suggest`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.units_data import ANALYTES, data
from vocab.athena import athena_vocabulary
from vocab.concepts import Concept, Vocabulary
from vocab.local_maps import DOMAINS
from vocab.suggest.ranking import CANDIDATES, LocalCode, Ranker


def searched(vocabulary: Vocabulary) -> list[Concept]:
    return [c for c in vocabulary.usable(["LOINC"], DOMAINS["results"]) if c.standard]


def lab_items(vocabulary: Vocabulary) -> pd.DataFrame:
    """MIMIC's items whose published code is in the vocabulary. The demo never uses the held out."""
    items = pd.read_csv(data("data/mimic_mappings/d_labitems_to_loinc.csv"), index_col=0)
    known = {row["code"] for row in vocabulary.table.to_pylist() if row["vocabulary"] == "LOINC"}
    items = items[items["omop_concept_code"].isin(known)]
    labs = pd.read_csv(data("data/mimic_iv_demo/hosp/labevents.csv.gz"))
    results = dict(list(labs.groupby("itemid")))
    return pd.DataFrame(
        {
            "code": _as_seen(item.label, item.fluid, results.get(item.Index)),
            "listed_unit": item.valueuom.split("|")[0] if pd.notna(item.valueuom) else "",
            "loinc": item.omop_concept_code,
            "rows": len(results.get(item.Index, ())),
        }
        for item in items.fillna({"label": ""}).itertuples()
    )


def _as_seen(name: str, specimen: str, results: pd.DataFrame | None) -> LocalCode:
    """What `omopfed suggest` would learn about an item from its rows, if it has any."""
    if results is None:
        return LocalCode(name, specimen)
    unit = next(iter(results["valueuom"].str.strip().replace("", None).mode()), None)
    numbers = results["valuenum"][(results["valueuom"] == unit) | (unit is None)].dropna()
    valued = results[results["value"].notna() | results["valuenum"].notna()]
    numeric = bool(valued["valuenum"].notna().mean() > 0.5) if len(valued) else None
    return LocalCode(name, specimen, unit, numeric, numbers.median() if len(numbers) else None)


def ours(codes: Sequence[LocalCode], vocabulary: Vocabulary) -> list[list[str]]:
    ranker = Ranker("results", vocabulary, ANALYTES)
    return [[each.concept.code for each in ranker.rank(code)] for code in codes]


def tf_idf(names: Sequence[str], vocabulary: Vocabulary, **settings: object) -> list[list[str]]:
    """The cosine between names, over the same concepts."""
    concepts, vectorizer = searched(vocabulary), TfidfVectorizer(**settings)
    known = vectorizer.fit_transform(concept.name for concept in concepts)
    cosines = (vectorizer.transform(names) @ known.T).toarray()
    best = np.argsort(-cosines, axis=1, kind="stable")[:, :CANDIDATES]
    return [[concepts[number].code for number in row] for row in best]


def accuracy(items: pd.DataFrame, ranked: list[list[str]]) -> dict[str, float]:
    pairs = list(zip(items["loinc"], ranked, strict=True))
    first = np.array([loinc in codes[:1] for loinc, codes in pairs])
    listed = np.array([loinc in codes for loinc, codes in pairs])
    figures = {"items first": first.mean(), "items in five": listed.mean()}
    if items["rows"].any():
        figures["rows first"] = np.average(first, weights=items["rows"])
        figures["rows in five"] = np.average(listed, weights=items["rows"])
    return figures


def compared(items: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    codes = list(items["code"])
    with_unit = [
        code if rows else LocalCode(code.name, code.specimen, unit or None)
        for code, unit, rows in zip(codes, items["listed_unit"], items["rows"], strict=True)
    ]
    bare = [LocalCode(code.name, code.specimen) for code in codes]
    names, both = [code.name for code in codes], [f"{c.name} {c.specimen}" for c in codes]
    trigrams = {"analyzer": "char_wb", "ngram_range": (3, 3)}
    methods = {
        "omopfed": ours(with_unit, vocabulary),
        "omopfed, name and specimen only": ours(bare, vocabulary),
        "omopfed, name only": ours([LocalCode(name) for name in names], vocabulary),
        "TF-IDF of words, name": tf_idf(names, vocabulary),
        "TF-IDF of words, name and specimen": tf_idf(both, vocabulary),
        "TF-IDF of trigrams, name": tf_idf(names, vocabulary, **trigrams),
        "TF-IDF of trigrams, name and specimen": tf_idf(both, vocabulary, **trigrams),
    }
    return pd.DataFrame({name: accuracy(items, ranked) for name, ranked in methods.items()}).T


if __name__ == "__main__":
    athena = athena_vocabulary(data("reference/athena"))
    print(f"{len(searched(athena))} LOINC concepts are searched.")
    mapped = lab_items(athena)
    for held_out, part in mapped.groupby(mapped["rows"] == 0):
        title = "Held out" if held_out else "Used by the demo, and for tuning"
        print(f"\n{title}: {len(part)} items, {part['rows'].sum()} rows")
        print((100 * compared(part, athena)).round(1).to_string())
