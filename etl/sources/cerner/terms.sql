-- NOMENCLATURE mixes vocabularies.
SELECT
  n.nomenclature_id,
  coalesce(v.meaning, n.source_vocabulary_cd) AS system,
  n.source_identifier AS code,
  n.source_string AS name
FROM nomenclature n
LEFT JOIN codes v ON v.cd = n.source_vocabulary_cd
