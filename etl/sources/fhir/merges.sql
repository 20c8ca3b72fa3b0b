WITH current_encounters AS (
    SELECT * FROM encounters
    WHERE is_superseded IS NOT TRUE
        AND coalesce(status, '') NOT IN ('planned', 'cancelled', 'entered-in-error')
),

links AS (
    SELECT _origin, id AS from_id, replaced_by AS to_id FROM patient WHERE replaced_by IS NOT NULL
    UNION ALL
    SELECT _origin, replaced AS from_id, id AS to_id
    FROM patient LATERAL VIEW explode(split(replaces, '\n')) others AS replaced
)

-- A record whose survivor is not in the extract stays as it is.
SELECT l._origin, 'patient' AS record, l.from_id, l.to_id
FROM links AS l
LEFT SEMI JOIN patient AS survivor ON survivor.id = l.to_id

UNION ALL

SELECT part._origin, 'visit' AS record, part.id AS from_id, part.part_of AS to_id
FROM current_encounters AS part
LEFT SEMI JOIN current_encounters AS whole
    ON whole.id = part.part_of
    AND whole.patient = part.patient
    -- An admission filed under the clinic or emergency visit that led to it is still an admission.
    AND NOT (
        coalesce(part.visit_class, '') IN ('IMP', 'ACUTE', 'OBSENC', 'NONAC')
        AND coalesce(whole.visit_class, '') IN ('EMER', 'AMB', 'SS', 'PRENC', 'HH', 'FLD', 'VR')
    )
WHERE part.may_merge
