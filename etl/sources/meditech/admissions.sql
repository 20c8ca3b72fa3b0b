-- Status holds a stage and a type, such as DIS IN. The type tells observation and emergency apart.
SELECT
  *,
  CASE WHEN upper(deleted) IN ('Y', '1') THEN 'deleted' ELSE split_part(status, ' ', 1) END AS stage,
  coalesce(nullif(split_part(status, ' ', 2), ''), inpatientoroutpatient) AS class
FROM admvisits
