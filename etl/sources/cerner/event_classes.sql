-- What each code stands for if it is an event's class. The site lists meanings or numbers.
WITH listed AS (
  SELECT 'dose' AS class, dose_classes AS entries FROM options
  UNION ALL SELECT 'immunization', immunization_classes FROM options
  UNION ALL SELECT 'note', note_classes FROM options
  UNION ALL SELECT 'group', grouping_classes FROM options
  UNION ALL SELECT 'date', date_classes FROM options
),
entries AS (
  SELECT class, upper(trim(entry)) AS entry
  FROM listed LATERAL VIEW explode(split(entries, ',')) each AS entry
),
spellings AS (
  SELECT cd, upper(meaning) AS spelling FROM codes UNION ALL SELECT cd, cd FROM codes
)
SELECT s.cd, coalesce(min(e.class), 'result') AS class
FROM spellings s
LEFT JOIN entries e ON e.entry = s.spelling
GROUP BY s.cd
