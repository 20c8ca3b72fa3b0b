# Codes that are recorded almost only for one sex, by the code of OMOP's Gender concept.
# The prefixes are model-written from ICD's chapters. The SNOMED concepts, which stand with all that
# lies below them, are among those that DataQualityDashboard uses.
F:
  prefixes:
    ICD10CM: [C51-C58, D06, D25-D28, N70-N98, O00-O9A]
    ICD10: [C51-C58, D06, D25-D28, N70-N98, O00-O99]
    ICD9CM: [179-184, 218-221, 614-679]
    ICD10PCS: [0U, 1]
    ICD9Proc: [65-75]
  concepts:
    # Findings of the female genitalia, reproduction, pregnancy and menopause; disorders of and
    # procedures on the female genital system; cancer of the adnexa; intrauterine devices.
    SNOMED: [248842004, 106104001, 118185001, 276477006, 310789003, 118675001, 428322007, 271973001]
M:
  prefixes:
    ICD10CM: [C60-C63, D29, N40-N53]
    ICD10: [C60-C63, D29, N40-N51]
    ICD9CM: [185-187, 222, 600-608]
    ICD10PCS: [0V]
    ICD9Proc: [60-64]
  concepts:
    # Findings of the male genitalia and of reproduction; procedures on prostate, penis and testis.
    SNOMED: [249230006, 106106004, 741007, 118878002, 118871008]
