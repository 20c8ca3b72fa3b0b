-- These tables have a column for each vital sign. A sign is its LOINC code, value and unit.
SELECT
  _origin, CAST(NULL AS STRING) AS patient_id, concat(sourceid, ':', visitid) AS visit_id,
  ertriagedatetime AS time, loinc, value, unit
FROM admvitalsigns
LATERAL VIEW stack(
  4,
  '85354-9', bloodpressure, 'mm[Hg]',
  '8867-4', pulse, '/min',
  '9279-1', respiration, '/min',
  '8310-5', temperature, NULL
) sign AS loinc, value, unit

UNION ALL

SELECT _origin, NULL, concat(sourceid, ':', visitid), NULL, loinc, value, unit
FROM phapatdata
LATERAL VIEW stack(
  2, '8302-2', heightincentimeters, 'cm', '29463-7', weightinkilograms, 'kg'
) sign AS loinc, value, unit

UNION ALL

-- Weight and temperature stand here twice, in two units.
SELECT _origin, concat(sourceid, ':', patientid), NULL, datetime, loinc, value, unit
FROM aprencvitalssets
LATERAL VIEW stack(
  5,
  '29463-7', coalesce(weightkg, weightoz), if(weightkg IS NULL, '[oz_av]', 'kg'),
  '8310-5', coalesce(tempcel, tempfaren), if(tempcel IS NULL, '[degF]', 'Cel'),
  '8302-2', heightcm, 'cm',
  '8480-6', bpsys, 'mm[Hg]',
  '8462-4', bpdia, 'mm[Hg]'
) sign AS loinc, value, unit
