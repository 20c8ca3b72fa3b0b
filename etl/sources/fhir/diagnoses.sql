-- Some servers link only the other way, from Encounter.diagnosis.
WITH listed AS (
    SELECT condition_id, id AS encounter
    FROM encounter LATERAL VIEW explode(split(conditions, '\n')) ids AS condition_id
    GROUP BY condition_id, id
)

SELECT
    c._origin,
    c.id AS record_id,
    c.patient AS patient_id,
    coalesce(c.encounter, l.encounter) AS visit_id,
    c.system,
    c.code,
    c.codings AS other_codes,
    c.name,
    -- When it was recorded comes first: a chronic disease's onset may lie decades before the stay.
    coalesce(c.recorded, CASE WHEN coalesce(c.encounter, l.encounter) IS NULL THEN c.onset END) AS date,
    c.status,
    CASE
        WHEN c.patient LIKE '%/%' THEN 'not_a_patient'
        WHEN try_cast(c.updated AS timestamp) < a.latest THEN 'superseded'
    END AS reason
FROM amended AS a
RIGHT JOIN condition AS c ON a.type = 'condition' AND a.id = c.id
LEFT JOIN listed AS l ON l.condition_id = c.id AND c.encounter IS NULL
