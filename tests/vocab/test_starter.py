import csv

import pytest

from vocab.athena import athena_vocabulary
from vocab.starter import FOLDER, key_rows, starter_rows, starter_vocabulary

ROWS = starter_rows()


@pytest.fixture(scope="module")
def athena(public):
    return athena_vocabulary(public / "reference" / "athena")


def test_a_concept_that_is_listed_twice_is_the_same_both_times():
    lines = {line for path in FOLDER.glob("*.tsv") for line in path.read_text().splitlines()[1:]}
    assert len(lines) == len(ROWS)


def test_every_map_and_ingredient_is_a_standard_concept_of_the_starter():
    listed = (f"{row['maps_to']} {row['ingredients']}".split() for row in ROWS.values())
    standard = {row["concept_id"] for row in ROWS.values() if row["standard_concept"] == "S"}
    assert {each for ids in listed for each in ids} - standard == set()


def test_every_vocabulary_has_its_notice():
    notices = (FOLDER.parents[2] / "NOTICE").read_text(encoding="utf-8")
    assert [system for system in starter_vocabulary().systems if f"`{system}`" not in notices] == []


def test_every_row_is_as_athena_has_it(public):
    with (public / "reference" / "athena" / "CONCEPT.csv").open(encoding="utf-8") as file:
        read = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        real = {int(row["concept_id"]): row for row in read}
    for number, row in ROWS.items():
        columns = row.keys() - {"maps_to", "ingredients"}
        assert {name: row[name] for name in columns} == {n: real[number][n] for n in columns}


def test_every_code_means_what_it_does_in_athena(athena):
    starter = starter_vocabulary()
    codings = [concept.coding for concept in starter.concepts(ROWS).values()]
    assert starter.meanings(codings) == athena.meanings(codings)


def test_every_drug_has_the_ingredients_that_it_has_in_athena(athena):
    assert starter_vocabulary().ingredients(ROWS) == athena.ingredients(ROWS)


@pytest.mark.parametrize("table", key_rows())
def test_every_row_that_the_keys_need_is_as_athena_has_it(public, table):
    rows = key_rows()[table]
    with (public / "reference" / "athena" / f"{table.upper()}.csv").open(encoding="utf-8") as file:
        read = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        real = {tuple(row[name] for name in rows[0]) for row in read}
    assert {tuple(row.values()) for row in rows} <= real
