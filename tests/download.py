"""A tiny, made-up Athena download. Its own concepts have ids above 2,000,000,000."""

from itertools import count, islice

from vocab.starter import starter_rows

HEADERS = {
    "CONCEPT": "concept_id concept_name domain_id vocabulary_id concept_class_id standard_concept "
    "concept_code valid_start_date valid_end_date invalid_reason",
    "CONCEPT_RELATIONSHIP": "concept_id_1 concept_id_2 relationship_id valid_start_date "
    "valid_end_date invalid_reason",
    "CONCEPT_ANCESTOR": "ancestor_concept_id descendant_concept_id min_levels_of_separation "
    "max_levels_of_separation",
    "VOCABULARY": "vocabulary_id vocabulary_name vocabulary_reference vocabulary_version "
    "vocabulary_concept_id",
}
VALID = (19700101, 20991231)

_IDS = count(2_000_000_001)
FEVER, RASH, ACHE, HISTORY, NA, NEEDLE, LONG, THREE, PAST, OLD_PAST = islice(_IDS, 10)
OLD, OLDER, DEAD, WHO, US, CIRCLE_A, CIRCLE_B, SUBSTANCE, PILL, OLD_TEST, TEST = islice(_IDS, 11)
# id: vocabulary, code, domain, whether it is standard, name
CONCEPTS = {
    FEVER: ("SNOMED", "9001", "Condition", True, "Made-up fever"),
    RASH: ("SNOMED", "9002", "Condition", True, "Made-up rash"),
    ACHE: ("SNOMED", "9003", "Observation", True, "Made-up ache"),
    HISTORY: ("SNOMED", "9004", "Observation", True, "Made-up history of"),
    NA: ("SNOMED", "NA", "Observation", True, "NA"),
    NEEDLE: ("SNOMED", "9006", "Device", True, '"Needle 2" long'),
    LONG: ("SNOMED", "9007", "Condition", True, "x" * 260),
    THREE: ("ICD10CM", "Q00.11", "Condition", False, "Fever with rash and ache"),
    PAST: ("ICD10CM", "Z00.91", "Observation", False, "History of fever"),
    OLD_PAST: ("ICD10CM", "Z00.92", "Observation", False, "Retired history of fever"),
    OLD: ("SNOMED", "9011", "Condition", False, "Retired fever"),
    OLDER: ("SNOMED", "9012", "Condition", False, "Long retired fever"),
    DEAD: ("SNOMED", "9013", "Condition", False, "Retired with no successor"),
    WHO: ("ICD10", "A81.8", "Condition", False, "One code"),
    US: ("ICD10CM", "A81.8", "Condition", False, "The same code"),
    CIRCLE_A: ("SNOMED", "9016", "Condition", False, "Replaced by the next"),
    CIRCLE_B: ("SNOMED", "9017", "Condition", False, "Replaced by the last"),
    SUBSTANCE: ("RxNorm", "9018", "Drug", True, "madeupamol"),
    PILL: ("RxNorm", "9019", "Drug", True, "madeupamol 5 MG Oral Tablet"),
    OLD_TEST: ("LOINC", "9020-0", "Measurement", False, "Retired test"),
    TEST: ("LOINC", "9021-0", "Measurement", True, "Made-up test"),
}
RELATIONSHIPS = [
    *((THREE, target, "Maps to", "") for target in (FEVER, RASH, ACHE)),
    (PAST, HISTORY, "Maps to", ""),
    (PAST, FEVER, "Maps to value", ""),
    (OLD_PAST, PAST, "Concept replaced by", ""),
    (OLD, FEVER, "Maps to", ""),
    (OLDER, OLD, "Concept replaced by", ""),
    (DEAD, RASH, "Maps to", "D"),
    (WHO, FEVER, "Maps to", ""),
    (US, RASH, "Maps to", ""),
    (US, ACHE, "Is a", ""),
    (CIRCLE_A, CIRCLE_B, "Concept replaced by", ""),
    (CIRCLE_B, CIRCLE_A, "Concept replaced by", ""),
    (OLD_TEST, TEST, "Concept replaced by", ""),
]


def write_download(folder, concepts=CONCEPTS, relationships=RELATIONSHIPS, version="v1"):
    """The starter's concepts are in it too, so that a site can run on it."""
    columns = HEADERS["CONCEPT"].split()[:7]
    rows = [[row[name] for name in columns] for row in starter_rows().values()]
    for number, (system, code, domain, standard, name) in concepts.items():
        kind = "Ingredient" if number == SUBSTANCE else "Undefined"
        rows.append([number, name, domain, system, kind, "S" * standard, code])
    systems = sorted({row[3] for row in rows})
    tables = {
        "CONCEPT": [[*row, *VALID, ""] for row in rows],
        "CONCEPT_RELATIONSHIP": [[*ends, *VALID, invalid] for *ends, invalid in relationships],
        "CONCEPT_ANCESTOR": [[SUBSTANCE, PILL, 1, 1], [FEVER, LONG, 1, 1]],
        "VOCABULARY": [[system, system, "", version, 0] for system in (*systems, "None")],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        lines = ("\t".join(map(str, row)) + "\n" for row in (HEADERS[name].split(), *table))
        (folder / f"{name}.csv").write_text("".join(lines), encoding="utf-8")
    return folder
