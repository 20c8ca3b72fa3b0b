"""Cerner's CLINICAL_EVENT and its CE_ tables, with every version of each row."""

import pandas as pd

from omopfed.demo.catalogue import DRUGS
from omopfed.demo.frames import Tables, in_turn, minutes, numbered, stack, table, text
from omopfed.demo.population import Population

FOREVER = pd.Timestamp("2100-12-31")
_STATUSES = {"valid": "AUTH", "preliminary": "UNAUTH", "not_done": "NOT DONE"}
_UNTIL_CORRECTED = minutes(600)
_COMPRESSED = "3D970E47A1C2"  # Stands in for a compressed note. It does not unpack.


def event_tables(population: Population) -> Tables:
    """Results, the rows that group them, doses and notes, which all share CLINICAL_EVENT."""
    tests, medications = population.tests, population.medications
    results = population.results_with_pressures_apart()
    results = results.assign(name=results.test.map(tests.name), kind="NUM")
    groups = results.loc[results.test == "systolic_bp", ["patient", "visit", "time", "status"]]
    doses = medications[medications.type == "administration"]
    notes = population.notes.assign(kind="DOC", status="valid")
    every = stack(
        results,
        groups.assign(name="Vital signs", kind="GRP"),
        groups[::50].assign(name="Last seen", kind="DATE", value="0:2020010100000000:0.000000:0:0"),
        doses.assign(name=doses.code.map(DRUGS.name), kind="MED"),
        notes.assign(name="Discharge note"),
        notes[::10].assign(name="Letter", text=None),
    )
    every = numbered(every, "event")
    return {
        "CLINICAL_EVENT": _versions(every, tests),
        "CE_MED_RESULT": _doses(every[every.kind == "MED"]),
        "CE_BLOB": _note_parts(every[every.kind == "DOC"]),
        **_comments(every[every.comment.notna()]),
    }


def _with_drafts(events: pd.DataFrame, **mistakes: object) -> pd.DataFrame:
    """Add `until`, and for every tenth row an earlier version that has these mistakes."""
    drafts = events[::10].assign(**mistakes)
    return stack(events.assign(until=FOREVER), drafts.assign(until=drafts.time + _UNTIL_CORRECTED))


def _doses(given: pd.DataFrame) -> pd.DataFrame:
    rows = _with_drafts(given.assign(dose=given.code.map(DRUGS.dose)), dose=9999.0)
    return table(
        EVENT_ID=rows.event,
        ADMIN_DOSAGE=rows.dose,
        DOSAGE_UNIT_CD="mg",
        ADMIN_ROUTE_CD="Oral",
        VALID_UNTIL_DT_TM=rows.until,
    )


def _comments(remarked: pd.DataFrame) -> Tables:
    rows = numbered(_with_drafts(remarked, comment="Result reported in g/L"), "serial")
    return {
        "CE_EVENT_NOTE": table(
            EVENT_ID=rows.event, CE_EVENT_NOTE_ID=rows.serial, VALID_UNTIL_DT_TM=rows.until
        ),
        "LONG_BLOB": table(
            PARENT_ENTITY_ID=rows.serial,
            PARENT_ENTITY_NAME="CE_EVENT_NOTE",
            LONG_BLOB=rows.comment + "ocf_blob",
        ),
    }


def _note_parts(noted: pd.DataFrame) -> pd.DataFrame:
    """A note is in two parts, the last one first. A letter is compressed."""
    rows = _with_drafts(noted, text="Draft.")
    whole = text(rows.text).fillna(_COMPRESSED)
    shared = table(
        EVENT_ID=rows.event,
        COMPRESSION_CD=rows.text.isna().map({True: "OCFCOMP", False: "NOCOMP"}),
        VALID_UNTIL_DT_TM=rows.until,
    )
    return stack(
        shared.assign(BLOB_SEQ_NUM=2, BLOB_CONTENTS=whole.str[2:] + "ocf_blob"),
        shared.assign(BLOB_SEQ_NUM=1, BLOB_CONTENTS=whole.str[:2]),
    )


def _versions(events: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """A corrected or withdrawn result keeps its earlier, authenticated version."""
    corrected = events.earlier_value.notna()
    changed = events[corrected | (events.status == "in_error")]
    status = events.status.map(_STATUSES).mask(corrected, in_turn(events, "MODIFIED", "ALTERED"))
    status = status.mask(
        events.status == "in_error", in_turn(events, "INERROR", "IN ERROR", "AUTH")
    )
    deleted = (events.status == "in_error") & (status == "AUTH")
    earlier_value = changed.earlier_value.fillna(changed.value)
    rows = stack(
        events.assign(status=status, until=FOREVER, record=deleted.map({True: "DELETED"})),
        changed.assign(status="AUTH", until=changed.time + _UNTIL_CORRECTED, value=earlier_value),
    )
    return table(
        EVENT_ID=rows.event,
        PERSON_ID=rows.patient,
        ENCNTR_ID=rows.visit,
        ORDER_ID=rows.medication.fillna(0).astype("int64"),
        EVENT_CD=rows.name,
        EVENT_CLASS_CD=rows.kind,
        EVENT_END_DT_TM=rows.time,
        RESULT_VAL=rows.value,
        RESULT_UNITS_CD=rows.unit,
        NORMAL_LOW=rows.test.map(tests.low),
        NORMAL_HIGH=rows.test.map(tests.high),
        RESULT_STATUS_CD=rows.status,
        RECORD_STATUS_CD=rows.record.fillna("ACTIVE"),
        VIEW_LEVEL=(rows.kind != "GRP").astype(int),
        VALID_UNTIL_DT_TM=rows.until,
    )
