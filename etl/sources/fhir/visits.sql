SELECT
    _origin,
    id AS visit_id,
    patient AS patient_id,
    visit_class AS class,
    start,
    -- Until an Encounter is finished, its end is only an expectation.
    CASE WHEN status IN ('arrived', 'triaged', 'in-progress', 'onleave') THEN NULL ELSE `end` END AS `end`,
    -- A number is a UB-04 discharge status only if its system says so. Some drop the leading zero.
    CASE
        WHEN disposition_system RLIKE '(?i)nubc|2[.]16[.]840[.]1[.]113883[.]6[.]301[.]5$'
            THEN concat('NUBC ', CASE WHEN length(disposition) = 1 THEN '0' ELSE '' END, disposition)
        ELSE disposition
    END AS disposition,
    priority AS planned,
    provider AS provider_id,
    care_site,
    status,
    CASE
        WHEN patient LIKE '%/%' THEN 'not_a_patient'
        WHEN is_superseded THEN 'superseded'
    END AS reason
FROM encounters
