WITH documents AS (
    SELECT
        d.*,
        -- Epic gives the address of a Binary instead of the text.
        regexp_replace(coalesce(d.data, b.data), '[ \t\r\n]', '') AS encoded,
        d.status = 'superseded' AND o.superseded_notes = 'skip'
            OR try_cast(d.updated AS timestamp) < a.latest AS is_superseded
    FROM amended AS a
    RIGHT JOIN (options AS o CROSS JOIN documentreference AS d) ON a.type = 'document' AND a.id = d.id
    LEFT JOIN `binary` AS b ON b.id = d.`binary`
)

SELECT
    _origin,
    id AS record_id,
    patient AS patient_id,
    encounter AS visit_id,
    date AS time,
    -- On Sail, try_to_binary makes a whole batch null for one value that is not base64.
    try_validate_utf8(unbase64(
        CASE WHEN length(encoded) % 4 = 0
            AND encoded RLIKE '^[A-Za-z0-9+/]*([AQgw]==|[AEIMQUYcgkosw048]=)?$' THEN encoded END
    )) AS text,
    CASE WHEN status IN ('current', 'superseded') THEN doc_status ELSE status END AS status,
    CASE
        WHEN patient LIKE '%/%' THEN 'not_a_patient'
        WHEN is_superseded THEN 'superseded'
    END AS reason
FROM documents
