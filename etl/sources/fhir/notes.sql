WITH documents AS (
    SELECT
        d.*,
        -- Epic gives the address of a Binary instead of the text.
        try_to_binary(coalesce(d.data, b.data), 'base64') AS bytes,
        d.status = 'superseded' AND o.superseded_notes = 'skip'
            OR try_cast(d.updated AS timestamp)
                < max(try_cast(d.updated AS timestamp)) OVER (PARTITION BY d.id) AS is_superseded
    FROM documentreference AS d
    LEFT JOIN `binary` AS b ON b.id = d.`binary`
    CROSS JOIN options AS o
)

SELECT
    _origin,
    id AS record_id,
    patient AS patient_id,
    encounter AS visit_id,
    date AS time,
    try_validate_utf8(bytes) AS text,
    CASE WHEN status IN ('current', 'superseded') THEN doc_status ELSE status END AS status,
    CASE
        WHEN patient LIKE '%/%' THEN 'not_a_patient'
        WHEN is_superseded THEN 'superseded'
        WHEN try_validate_utf8(bytes) IS NULL THEN 'no_text'
    END AS reason
FROM documents
