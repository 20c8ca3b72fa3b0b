-- What each Medication is: its own code or, for a mixture that has no coding, each ingredient's.
WITH mixtures AS (
    SELECT * FROM medication
    WHERE codings IS NULL AND coalesce(ingredient_codings, ingredients) IS NOT NULL
),

referenced AS (
    SELECT id, ingredient
    FROM mixtures LATERAL VIEW explode(array_distinct(split(ingredients, '\n'))) ids AS ingredient
)

SELECT id, system, code, codings, name, false AS is_ingredient, true AS found
FROM medication
WHERE codings IS NOT NULL OR coalesce(ingredient_codings, ingredients) IS NULL

UNION ALL

SELECT
    id, substring_index(coding, '|', 1) AS system, substring(coding, instr(coding, '|') + 1) AS code,
    NULL AS codings, NULL AS name, true AS is_ingredient, true AS found
FROM mixtures LATERAL VIEW explode(array_distinct(split(ingredient_codings, '\n'))) lines AS coding

UNION ALL

SELECT r.id, m.system, m.code, m.codings, m.name, true AS is_ingredient, m.id IS NOT NULL AS found
FROM referenced AS r
LEFT JOIN medication AS m ON m.id = r.ingredient
