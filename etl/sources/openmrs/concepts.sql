-- One row for each of the site's concepts, which can have many names and many maps.
-- What is retired still describes old data, so it is kept. A retired code only comes last.
WITH names AS (
  SELECT
    n.concept_id, n.name,
    row_number() OVER (
      PARTITION BY n.concept_id
      ORDER BY n.locale = o.locale DESC, try_cast(n.locale_preferred AS BOOLEAN) DESC NULLS LAST, n.name
    ) AS place
  FROM options o
  CROSS JOIN concept_name n
  WHERE try_cast(n.voided AS BOOLEAN) IS NOT TRUE
),
-- Any other type of map leads to something broader, narrower or merely related.
same_as AS (
  SELECT
    m.concept_id,
    listagg(concat(s.name, '|', t.code), '\n')
      WITHIN GROUP (ORDER BY try_cast(t.retired AS BOOLEAN) IS TRUE, s.name, t.code) AS codes
  FROM concept_reference_map m
  JOIN options o ON o.same_as_map_type = m.concept_map_type_id
  JOIN concept_reference_term t ON t.concept_reference_term_id = m.concept_reference_term_id
  JOIN concept_reference_source s ON s.concept_source_id = t.concept_source_id
  GROUP BY m.concept_id
)
SELECT coalesce(n.concept_id, m.concept_id) AS concept_id, n.name, m.codes
FROM (SELECT concept_id, name FROM names WHERE place = 1) n
FULL JOIN same_as m ON m.concept_id = n.concept_id
