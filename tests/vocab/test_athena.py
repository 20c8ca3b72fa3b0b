from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import download as made
from tests.download import write_download
from vocab.athena import FILES, athena_vocabulary
from vocab.concepts import Coding
from vocab.errors import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "omopfed"


@pytest.fixture
def folder(tmp_path):
    return write_download(tmp_path / "athena")


def meaning(folder, vocabulary, code):
    coding = Coding(vocabulary, code)
    found = athena_vocabulary(folder).meanings([coding]).get(coding)
    return found and ([target.id for target in found.targets], found.value)


@pytest.mark.parametrize(
    ("vocabulary", "code", "targets", "value"),
    [
        ("SNOMED", "9001", [made.FEVER], None),
        ("OMOP", str(made.OLD), [made.FEVER], None),
        ("ICD10CM", "Q00.11", [made.FEVER, made.RASH, made.ACHE], None),
        ("ICD10CM", "q0011", [made.FEVER, made.RASH, made.ACHE], None),
        ("ICD10CM", "Z00.91", [made.HISTORY], made.FEVER),
        ("ICD10CM", "Z00.92", [made.HISTORY], made.FEVER),
        ("SNOMED", "9011", [made.FEVER], None),
        ("SNOMED", "9012", [made.FEVER], None),
        ("SNOMED", "9013", [], None),
        ("SNOMED", "9016", [], None),
        ("ICD10", "A81.8", [made.FEVER], None),
        ("ICD10CM", "A81.8", [made.RASH], None),
    ],
    ids=[
        *("standard", "by id", "one to many", "without its dot", "maps to value"),
        *("replaced, with a value", "deprecated", "replaced twice", "map withdrawn"),
        *("replaced in a circle", "ICD10", "ICD10CM"),
    ],
)
def test_a_code_reaches_its_standard_concepts(folder, vocabulary, code, targets, value):
    assert meaning(folder, vocabulary, code) == (targets, value)


@pytest.mark.parametrize(
    "coding", [("SNOMED", "90.01"), ("LOINC", "9001"), ("local", "9001"), ("OMOP", "9" * 30)]
)
def test_a_code_is_not_found_outside_its_vocabulary_or_spelling(folder, coding):
    assert meaning(folder, *coding) is None


def test_odd_names_are_kept_as_they_are(folder):
    vocabulary = athena_vocabulary(folder)
    found = vocabulary.concepts([made.NA, made.NEEDLE, made.LONG])
    assert [each.name for each in found.values()] == ["NA", '"Needle 2" long', "x" * 260]
    assert meaning(folder, "SNOMED", "NA") == ([made.NA], None)


def test_the_hierarchy_gives_descendants_and_ingredients(folder):
    vocabulary = athena_vocabulary(folder)
    assert vocabulary.descendants([made.FEVER]) == {made.FEVER: {made.FEVER, made.LONG}}
    drugs = [made.PILL, made.SUBSTANCE]
    assert vocabulary.ingredients([*drugs, made.LONG]) == {each: {made.SUBSTANCE} for each in drugs}


def test_the_index_is_built_once_even_by_runs_that_start_together(folder, cache):
    with ThreadPoolExecutor(3) as pool:
        assert {each.version for each in pool.map(athena_vocabulary, [folder] * 3)} == {"v1"}
    (table,) = cache.rglob("table.arrow")
    built = table.stat().st_mtime_ns
    athena_vocabulary(folder)
    assert table.stat().st_mtime_ns == built


def test_a_changed_download_replaces_its_own_index_only(folder, cache, tmp_path):
    athena_vocabulary(write_download(tmp_path / "other"))
    (of_other,) = cache.rglob("table.arrow")
    before = athena_vocabulary(folder)
    write_download(folder, relationships=[(made.US, made.ACHE, "Maps to", "")], version="v22")
    after = athena_vocabulary(folder)
    assert (after.version, after.sha256 != before.sha256) == ("v22", True)
    assert meaning(folder, "ICD10CM", "A81.8") == ([made.ACHE], None)
    assert of_other.exists() and len(list(cache.rglob("table.arrow"))) == 2
    assert before.concepts([made.NA])[made.NA].name == "NA"  # A run under way is not disturbed.


def test_a_copy_of_a_download_has_the_same_hash(folder, tmp_path):
    copy = write_download(tmp_path / "copy")
    assert athena_vocabulary(copy).sha256 == athena_vocabulary(folder).sha256


@pytest.mark.parametrize("name", ["table.arrow", "maps_to.arrow", "about.json"])
@pytest.mark.parametrize("kept", [None, 0, 40])
def test_a_damaged_index_is_built_again(folder, cache, name, kept):
    athena_vocabulary(folder)
    (path,) = cache.rglob(name)
    content = path.read_bytes()
    path.unlink()
    if kept is not None:
        path.write_bytes(content[:kept])
    assert meaning(folder, "SNOMED", "9011") == ([made.FEVER], None)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_is_named(folder, name):
    (folder / f"{name}.csv").unlink()
    with pytest.raises(InputError, match=rf"has no {name}\.csv"):
        athena_vocabulary(folder)


DAMAGE = {
    "cut short": lambda text: text[: text.rindex(b"\t") - 12],
    "empty": lambda text: b"",
    "saved with commas": lambda text: text.replace(b"\t", b","),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_named_and_leaves_no_index(folder, cache, name, damage):
    path = folder / f"{name}.csv"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with pytest.raises(InputError, match=rf"{name}\.csv is not as Athena writes it"):
        athena_vocabulary(folder)
    assert not list(cache.rglob("*.arrow"))


@pytest.mark.parametrize("name", ["CONCEPT", "VOCABULARY"])
def test_a_file_with_only_its_header_is_refused(folder, name):
    path = folder / f"{name}.csv"
    path.write_text(path.read_text().splitlines()[0] + "\n")
    with pytest.raises(InputError, match=rf"{name}\.csv has no rows"):
        athena_vocabulary(folder)
