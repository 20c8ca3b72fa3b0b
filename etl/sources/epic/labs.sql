-- Each contact of an order reports its results anew. ORD_DATE_REAL numbers the contacts.
WITH reported AS (
  SELECT *, try_cast(ord_date_real AS DECIMAL(12, 4)) AS contact FROM order_results
),
repeated AS (
  SELECT order_proc_id, component_id, max(contact) AS latest
  FROM reported
  GROUP BY order_proc_id, component_id
  HAVING min(contact) < max(contact)
),
long_texts AS (
  SELECT
    order_id, line, try_cast(contact_date_real AS DECIMAL(12, 4)) AS contact,
    listagg(results_cmt, ' ') WITHIN GROUP (ORDER BY try_cast(line_comment AS INT)) AS text
  FROM order_res_comment
  GROUP BY order_id, line, try_cast(contact_date_real AS DECIMAL(12, 4))
)
SELECT
  r._origin,
  p.pat_id AS patient_id,
  p.pat_enc_csn_id AS visit_id,
  concat_ws(':', r.order_proc_id, r.line) AS record_id,
  r.component_id AS code,
  concat('LOINC|', l.lnc_code) AS other_codes,
  k.name,
  coalesce(
    p2.specimn_taken_time,
    -- RESULT_DATE has no time of day, but an order can be weeks older than its result.
    CASE WHEN left(p.order_time, 10) = left(r.result_date, 10) THEN p.order_time END,
    r.result_date,
    p.order_time
  ) AS time,
  coalesce(
    r.ord_value,
    -- Clarity stores 9999999 here for any result that is not a plain number.
    CASE WHEN try_cast(r.ord_num_value AS DOUBLE) <> 9999999 THEN r.ord_num_value END,
    t.text
  ) AS value,
  r.reference_unit AS unit,
  nullif(concat_ws(' ', r.component_comment, t.text), '') AS comment,
  r.reference_low AS low,
  r.reference_high AS high,
  r.ref_normal_vals AS range,
  coalesce(r.result_status_c_name, s.name, concat('result ', r.result_status_c)) AS status,
  CASE
    WHEN r.contact < x.latest THEN 'superseded'
    WHEN p.order_proc_id IS NULL THEN 'missing_lookup'
  END AS reason
-- The few go first, because Sail holds that side in memory.
FROM repeated x
RIGHT JOIN reported r ON r.order_proc_id = x.order_proc_id AND r.component_id = x.component_id
LEFT JOIN order_proc p ON p.order_proc_id = r.order_proc_id
LEFT JOIN order_proc_2 p2 ON p2.order_proc_id = r.order_proc_id
LEFT JOIN long_texts t ON t.order_id = r.order_proc_id AND t.contact = r.contact AND t.line = r.line
LEFT JOIN clarity_component k ON k.component_id = r.component_id
LEFT JOIN lnc_db_main l ON l.record_id = r.compon_lnc_id
LEFT JOIN zc_result_status s ON s.result_status_c = r.result_status_c
