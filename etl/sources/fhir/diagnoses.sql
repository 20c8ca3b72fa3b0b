-- Some servers link only the other way, from Encounter.diagnosis.
WITH listed AS (
    SELECT condition_id, id AS encounter
    FROM encounter LATERAL VIEW explode(split(conditions, '\n')) ids AS condition_id
    GROUP BY condition_id, id
),

conditions AS (
    SELECT
        *,
        try_cast(updated AS timestamp)
            < max(try_cast(updated AS timestamp)) OVER (PARTITION BY id) AS is_superseded
    FROM condition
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
        WHEN c.is_superseded THEN 'superseded'
    END AS reason
FROM conditions AS c
LEFT JOIN listed AS l ON l.condition_id = c.id AND c.encounter IS NULL
