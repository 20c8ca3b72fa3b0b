# The vocabulary's tables in OMOP CDM 5.4, written as in cdm.yaml and from the same specification.
concept: [
  concept_id!, concept_name!, domain_id! text, vocabulary_id! text, concept_class_id! text,
  standard_concept, concept_code!, valid_start_date!, valid_end_date!, invalid_reason]
vocabulary: [
  vocabulary_id! text, vocabulary_name!, vocabulary_reference, vocabulary_version,
  vocabulary_concept_id!]
domain: [domain_id! text, domain_name!, domain_concept_id!]
concept_class: [concept_class_id! text, concept_class_name!, concept_class_concept_id!]
concept_relationship: [
  concept_id_1! integer, concept_id_2! integer, relationship_id! text, valid_start_date!,
  valid_end_date!, invalid_reason]
relationship: [
  relationship_id! text, relationship_name!, is_hierarchical!, defines_ancestry!,
  reverse_relationship_id! text, relationship_concept_id!]
concept_synonym: [concept_id!, concept_synonym_name!, language_concept_id!]
concept_ancestor: [
  ancestor_concept_id!, descendant_concept_id!, min_levels_of_separation! integer,
  max_levels_of_separation! integer]
source_to_concept_map: [
  source_code!, source_concept_id!, source_vocabulary_id! text, source_code_description,
  target_concept_id!, target_vocabulary_id! text, valid_start_date!, valid_end_date!,
  invalid_reason]
drug_strength: [
  drug_concept_id!, ingredient_concept_id!, amount_value float, amount_unit_concept_id,
  numerator_value float, numerator_unit_concept_id, denominator_value float,
  denominator_unit_concept_id, box_size integer, valid_start_date!, valid_end_date!, invalid_reason]
