"""One run on a made-up download, with a mapping file of each layout, and then a new release."""

import csv

import pytest

from tests import download as made
from tests.download import write_download
from tests.hospital import Hospital, omopfed

DIAGNOSES = [
    *(("ICD10CM", code) for code in ("Q0011", "Z00.91", "A81.8")),
    *(("SNOMED", code) for code in ("9011", "9012", "9013")),
    ("ICD10", "A818"),
    *(("local", code) for code in ("own", "stcm", "zero", "stale", "usagi", "unchecked")),
]
MAPPINGS = {
    "own.csv": "kind,code,vocabulary,concept_code\n"
    "diagnoses,own,SNOMED,9002\nresults,lab,LOINC,9020-0\n",
    "source_to_concept_map.csv": "source_code,source_concept_id,source_vocabulary_id,"
    "source_code_description,target_concept_id,target_vocabulary_id,valid_start_date,"
    "valid_end_date,invalid_reason\n"
    f"stcm,0,OURS,,{made.FEVER},SNOMED,1970-01-01,2099-12-31,\n"
    "zero,0,OURS,,0,,1970-01-01,2099-12-31,\n"
    f"stale,0,OURS,,{made.FEVER},SNOMED,1970-01-01,2001-12-31,D\n",
    "usagi.csv": "sourceCode,sourceName,sourceFrequency,sourceAutoAssignedConceptIds,matchScore,"
    "mappingStatus,conceptId,mappingType,comment\n"
    f"usagi,Past rash,1,,0.9,APPROVED,{made.HISTORY},MAPS_TO,\n"
    f"usagi,Past rash,1,,0.9,APPROVED,{made.RASH},MAPS_TO_VALUE,\n"
    f"unchecked,Fever,1,,0.9,UNCHECKED,{made.FEVER},MAPS_TO,\n",
}


def a_site(root):
    site = Hospital(root).configure(vocabulary="../../athena", mappings=list(MAPPINGS))
    write_download(root / "athena")
    for name, text in MAPPINGS.items():
        (site.folder / name).write_text(text)
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = a_site(tmp_path_factory.mktemp("study"))
    site.write("patients", "patient_id,birth_date,sex\np,1950-01-01,F\n")
    site.write(
        "visits", "visit_id,patient_id,class,start,end\nv,p,inpatient,2022-01-01,2022-01-05\n"
    )
    coded = "".join(f"p,v,{system},{code},2022-01-02\n" for system, code in DIAGNOSES)
    site.write("diagnoses", f"patient_id,visit_id,system,code,date\n{coded}")
    site.write("results", "patient_id,system,code,time,value\np,local,lab,2022-01-02,5\n")
    return site.published()


def written(site, code):
    """The table, concept and value concept of each OMOP row that a source code gave."""
    prefixes = {"condition_occurrence": "condition"} | {
        n: n for n in ("observation", "measurement")
    }
    return sorted(
        (prefix, row[f"{prefix}_concept_id"], row.get("value_as_concept_id") or None)
        for table, prefix in prefixes.items()
        for row in site.table(f"omop/{table}")
        if row[f"{prefix}_source_value"] == code
    )


FEVER, RASH, UNMAPPED = (("condition", concept, None) for concept in (made.FEVER, made.RASH, 0))
EXPECTED = {
    "one code gives three rows": ("Q0011", [FEVER, RASH, ("observation", made.ACHE, None)]),
    "maps to value": ("Z00.91", [("observation", made.HISTORY, made.FEVER)]),
    "deprecated": ("9011", [FEVER]),
    "replaced twice": ("9012", [FEVER]),
    "deprecated with no successor": ("9013", [UNMAPPED]),
    "ICD10": ("A818", [FEVER]),
    "the same code in ICD10CM": ("A81.8", [RASH]),
    "omopfed's layout": ("own", [RASH]),
    "a line whose target was replaced": ("lab", [("measurement", made.TEST, None)]),
    "source_to_concept_map": ("stcm", [FEVER]),
    "target 0 with no vocabulary": ("zero", [UNMAPPED]),
    "a line that is no longer valid": ("stale", [UNMAPPED]),
    "Usagi's layout": ("usagi", [("observation", made.HISTORY, made.RASH)]),
    "not approved in Usagi": ("unchecked", [UNMAPPED]),
}


@pytest.mark.parametrize("case", EXPECTED)
def test_maps_reach_the_omop_tables(site, case):
    code, rows = EXPECTED[case]
    assert written(site, code) == rows


def test_a_record_that_fans_out_counts_once_and_applied_lines_are_reported(site):
    assert site.account("diagnoses") == {"written": len(DIAGNOSES)}
    assert site.report()["mappings"] == {"lines": 6, "applied": 6, "aimless": []}


def new_release(folder):
    concepts = made.CONCEPTS | {
        made.RASH: ("SNOMED", "9002", "Condition", False, "Made-up rash"),
        made.TEST: ("LOINC", "9021-0", "Observation", True, "Made-up test"),
    }
    del concepts[made.OLDER]
    changed = (made.WHO, made.DEAD, made.OLD, made.PAST)
    relationships = [each for each in made.RELATIONSHIPS if each[0] not in changed] + [
        (made.RASH, made.LONG, "Maps to", ""),
        (made.WHO, made.LONG, "Maps to", ""),
        (made.DEAD, made.FEVER, "Maps to", ""),
        (made.PAST, made.HISTORY, "Maps to", ""),
        (made.PAST, made.LONG, "Maps to value", ""),
    ]
    return write_download(folder, concepts, relationships, "v2")


def changes(site):
    with (site.root / "out/B.vocabulary/changes.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return {row["vocabulary"] + " " + row["code"].removeprefix("'"): row for row in rows}


def test_a_new_release_is_compared_with_the_maps_and_the_last_run(site):
    ran = omopfed(site.root, "vocabulary", "--site", "B", new_release(site.root / "new"))
    assert ran.status == 0, ran.err
    found = changes(site)
    assert {code: row["change"] for code, row in found.items()} == {
        "SNOMED 9002": "no longer standard",
        "LOINC 9020-0": "moved domain",
        "SNOMED 9011": "no longer mapped",
        "SNOMED 9012": "gone",
        "SNOMED 9013": "newly mapped",
        "ICD10CM Z00.91": "another value",
        **dict.fromkeys(("ICD10CM Q00.11", "ICD10CM A81.8", "ICD10 A81.8"), "maps elsewhere"),
    }
    assert found["ICD10CM Q00.11"]["rows"] == "1"
    rash = found["SNOMED 9002"]
    assert "own.csv, row" in rash["mapping_lines"] and "usagi.csv, row" in rash["mapping_lines"]
    assert str(made.LONG) in rash["after"]
    assert "from v1 to v2" in ran.out and "maps elsewhere: 3 codes" in ran.out
    assert "Q00" not in ran.out


def test_the_same_release_changes_nothing(site):
    ran = omopfed(site.root, "vocabulary", "--site", "B", "athena")
    assert "None of its maps changes" in ran.out and "the same files" in ran.out
    assert changes(site) == {}


def test_a_site_with_no_run_has_its_mapping_files_compared(tmp_path):
    site = a_site(tmp_path)
    ran = omopfed(tmp_path, "vocabulary", "--site", "B", new_release(tmp_path / "new"))
    assert "no run yet" in ran.out
    assert changes(site).keys() == {"SNOMED 9002", "LOINC 9020-0"}


def test_a_folder_that_is_no_download_is_refused(site):
    ran = omopfed(site.root, "vocabulary", "--site", "B", "nowhere")
    assert ran.status == 1 and "nowhere has no CONCEPT.csv" in ran.err
