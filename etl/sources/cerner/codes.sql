-- Code numbers differ by site and displays can be edited, so CDF_MEANING goes first.
-- No row is filtered out, or Sail could not tell that this is the small side of a join.
SELECT nullif(c.code_value, o.null_id) AS cd, c.display, coalesce(c.cdf_meaning, c.display) AS meaning
FROM options o
CROSS JOIN code_value c
