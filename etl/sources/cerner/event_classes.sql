-- What each code stands for if it is an event's class. The site lists meanings or numbers.
WITH spelt AS (SELECT cd, array(cd, upper(meaning)) AS spellings FROM codes)
SELECT
  cd,
  CASE
    WHEN arrays_overlap(spellings, split(upper(o.dose_classes), ' *, *')) THEN 'dose'
    WHEN arrays_overlap(spellings, split(upper(o.immunization_classes), ' *, *')) THEN 'immunization'
    WHEN arrays_overlap(spellings, split(upper(o.note_classes), ' *, *')) THEN 'note'
    WHEN arrays_overlap(spellings, split(upper(o.grouping_classes), ' *, *')) THEN 'group'
    WHEN arrays_overlap(spellings, split(upper(o.date_classes), ' *, *')) THEN 'date'
    ELSE 'result'
  END AS class
FROM options o
CROSS JOIN spelt
