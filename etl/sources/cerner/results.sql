-- An assay can have a LOINC code for each specimen type. Then none of them is safe to use.
WITH loinc AS (
  SELECT task_assay_cd, replace(min(concept_cki), '!', '|') AS code
  FROM concept_identifier_dta
  WHERE concept_cki LIKE 'LOINC!%' AND coalesce(active_ind, '1') <> '0'
  GROUP BY task_assay_cd
  HAVING min(concept_cki) = max(concept_cki)
),
comment_keys AS (
  SELECT DISTINCT
    n.event_id,
    o.comment_entity AS entity,
    CASE o.comment_key WHEN 'EVENT_ID' THEN n.event_id ELSE n.ce_event_note_id END AS id
  FROM options o
  CROSS JOIN ce_event_note n
  WHERE n.valid_until_dt_tm >= '2100'
),
comments AS (
  SELECT
    k.event_id,
    listagg(replace(b.long_blob, 'ocf_blob', ''), ' ')
      WITHIN GROUP (ORDER BY try_cast(k.id AS BIGINT), b.long_blob) AS text
  FROM comment_keys k
  JOIN long_blob b ON b.parent_entity_name = k.entity AND b.parent_entity_id = k.id
  GROUP BY k.event_id
)
SELECT
  e._origin, e.patient_id, e.visit_id,
  e.event_id AS record_id,
  'local' AS system,
  e.event_cd AS code,
  l.code AS other_codes,
  e.name, e.time,
  e.result_val AS value,
  coalesce(u.display, concat('code ', e.result_units_cd)) AS unit,
  c.text AS comment,
  e.normal_low AS low,
  e.normal_high AS high,
  e.status,
  CASE
    WHEN e.kind <> 'results' THEN 'other_kind'
    WHEN e.reason IS NOT NULL THEN e.reason
    WHEN e.class = 'date' OR e.result_val RLIKE '^[0-9]:[0-9]{16}:' THEN 'date_result'
  END AS reason
FROM events e
LEFT JOIN loinc l ON l.task_assay_cd = e.task_assay_cd
LEFT JOIN comments c ON c.event_id = e.event_id
LEFT JOIN codes u ON u.cd = e.result_units_cd
