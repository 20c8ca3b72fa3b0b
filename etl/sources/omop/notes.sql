SELECT
    _origin,
    note_id AS record_id,
    person_id AS patient_id,
    visit_occurrence_id AS visit_id,
    coalesce(note_datetime, note_date) AS time,
    note_text AS text
FROM note
