-- The resources that the exports hold in several versions, and the time of the latest. These are
-- few, so they go first in a join: Sail holds that side in memory.
WITH versions AS (
    SELECT 'encounter' AS type, id, updated FROM encounter
    UNION ALL SELECT 'condition', id, updated FROM condition
    UNION ALL SELECT 'observation', id, updated FROM observation
    UNION ALL SELECT 'procedure', id, updated FROM procedure
    UNION ALL SELECT 'prescription', id, updated FROM medicationrequest
    UNION ALL SELECT 'administration', id, updated FROM medicationadministration
    UNION ALL SELECT 'statement', id, updated FROM medicationstatement
    UNION ALL SELECT 'immunization', id, updated FROM immunization
    UNION ALL SELECT 'document', id, updated FROM documentreference
)

SELECT type, id, max(try_cast(updated AS timestamp)) AS latest
FROM versions
WHERE updated IS NOT NULL
GROUP BY type, id
HAVING min(try_cast(updated AS timestamp)) < max(try_cast(updated AS timestamp))
