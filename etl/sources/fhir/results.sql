WITH observations AS (
    SELECT
        *,
        coalesce(
            concat(coalesce(comparator, ''), value),
            concat(value_low, '-', value_high),
            concat('>=', value_low),
            concat('<=', value_high),
            concat(coalesce(ratio_comparator, ''), numerator, ':', denominator)
        ) AS any_value,
        coalesce(range_unit = unit, true) AS range_in_same_unit
    FROM observation
)

SELECT
    o._origin,
    o.id AS record_id,
    o.patient AS patient_id,
    o.encounter AS visit_id,
    o.system,
    o.code,
    o.codings AS other_codes,
    o.name,
    o.effective AS time,
    o.any_value AS value,
    o.value_codings AS value_codes,
    o.unit,
    o.note AS comment,
    CASE WHEN o.range_in_same_unit THEN o.low END AS low,
    CASE WHEN o.range_in_same_unit THEN o.high END AS high,
    CASE WHEN o.range_in_same_unit THEN o.range_text END AS range,
    s.type AS specimen,
    o.status,
    CASE
        WHEN o.patient LIKE '%/%' THEN 'not_a_patient'
        WHEN try_cast(o.updated AS timestamp) < a.latest THEN 'superseded'
        WHEN o.any_value IS NOT NULL OR o.status IN ('entered-in-error', 'cancelled') THEN NULL
        WHEN coalesce(o.components, o.first_member) IS NOT NULL THEN 'grouping_row'
        WHEN o.absent_reason = 'not-performed' THEN 'not_done'
    END AS reason
FROM amended AS a
RIGHT JOIN observations AS o ON a.type = 'observation' AND a.id = o.id
LEFT JOIN specimen AS s ON s.id = o.specimen
