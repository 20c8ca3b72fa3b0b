SELECT
    _origin,
    note_id AS record_id,
    person_id AS patient_id,
    coalesce(part_id, visit_occurrence_id) AS visit_id,
    coalesce(note_datetime, note_date) AS time,
    note_text AS text
FROM note
LEFT JOIN parts ON part_id = visit_detail_id AND whole_id = visit_occurrence_id
