-- Each Encounter, and whether a later export holds a newer version of it.
SELECT
    e.*,
    CASE o.class_from
        WHEN 'class' THEN e.class
        WHEN 'type' THEN e.type
        WHEN 'identifier_system' THEN e.identifier_system
    END AS visit_class,
    o.part_of = 'merge' AS may_merge,
    try_cast(e.updated AS timestamp) < a.latest AS is_superseded
FROM amended AS a
RIGHT JOIN (options AS o CROSS JOIN encounter AS e) ON a.type = 'encounter' AND a.id = e.id
