-- omopfed merges visits that continue one another. Reading the parts again gives the same stays.
-- In any other CDM a visit_detail is a ward or a service, and its visit is the unit.
SELECT d.visit_detail_id AS part_id, d.visit_occurrence_id AS whole_id
FROM visit_detail AS d
JOIN visit_occurrence AS v ON v.visit_occurrence_id = d.visit_occurrence_id
WHERE v.visit_type_concept_id = '32882' AND v.visit_source_value = 'merged'
GROUP BY d.visit_detail_id, d.visit_occurrence_id
