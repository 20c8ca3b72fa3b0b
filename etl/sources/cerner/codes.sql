-- Code numbers differ by site and displays can be edited, so CDF_MEANING goes first.
SELECT code_value AS cd, display, coalesce(cdf_meaning, display) AS meaning
FROM code_value
CROSS JOIN options o
WHERE code_value <> o.null_id
