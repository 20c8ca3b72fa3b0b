-- These tables have a column for each vital sign. A sign is its LOINC code, value and unit.
WITH taken AS (
  SELECT
    _origin, CAST(NULL AS STRING) AS patient_id, concat(sourceid, ':', visitid) AS visit_id,
    ertriagedatetime AS time,
    array(
      array('85354-9', bloodpressure, 'mm[Hg]'),
      array('8867-4', pulse, '/min'),
      array('9279-1', respiration, '/min'),
      array('8310-5', temperature, NULL)
    ) AS signs
  FROM admvitalsigns

  UNION ALL

  SELECT
    _origin, NULL, concat(sourceid, ':', visitid), NULL,
    array(array('8302-2', heightincentimeters, 'cm'), array('29463-7', weightinkilograms, 'kg'))
  FROM phapatdata

  UNION ALL

  -- Weight and temperature stand here twice, in two units.
  SELECT
    _origin, concat(sourceid, ':', patientid), NULL, datetime,
    array(
      array('29463-7', coalesce(weightkg, weightoz), if(weightkg IS NULL, '[oz_av]', 'kg')),
      array('8310-5', coalesce(tempcel, tempfaren), if(tempcel IS NULL, '[degF]', 'Cel')),
      array('8302-2', heightcm, 'cm'),
      array('8480-6', bpsys, 'mm[Hg]'),
      array('8462-4', bpdia, 'mm[Hg]')
    )
  FROM aprencvitalssets
)
SELECT _origin, patient_id, visit_id, time, sign[0] AS loinc, sign[1] AS value, sign[2] AS unit
FROM taken LATERAL VIEW explode(signs) each AS sign
