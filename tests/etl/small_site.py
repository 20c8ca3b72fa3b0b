"""A few patients whose records call for every table that the job fills."""

from tests.hospital import Hospital

ACETAMINOPHEN, OXYCODONE = 1125315, 1124957
AWKWARD = [
    '=HYPERLINK("http://example.org","x")',
    "'); DROP TABLE person; --",
    "-see note",
    'line one\r\nline "two", \\N µ\\',
    "long " * 500 + "end",
]

PATIENTS = """patient_id,birth_date,sex,region,death_date,family_name
ZQA,1960-05-04,F,Ohio,,ZQNAME
ZQB,1950-01-02,M,Ohio,,ZQNAME
ZQC,1970-02-03,F,,2024-08-01,ZQNAME
ZQOLD,1960-05-04,F,,,ZQNAME
"""
VISITS = """visit_id,patient_id,class,start,end,disposition,provider_id,care_site
ZQ1,ZQA,emergency,2023-03-01 08:00,2023-03-01 11:00,,ZQDR1,Emergency
ZQ2,ZQA,inpatient,2023-03-01 12:00,2023-03-04 10:00,acute_transfer,ZQDR2,Ward 4
ZQ3,ZQA,inpatient,2023-03-04 15:00,2023-03-09 10:00,facility,ZQDR1,Ward 5
ZQ4,ZQA,emergency,2023-03-09 20:00,2023-03-09 22:00,home,,Emergency
ZQ5,ZQA,outpatient,2023-03-02 09:00,2023-03-02 10:00,,,
ZQ6,ZQB,inpatient,2022-06-01 09:00,2022-06-03 10:00,facility,,
ZQ7,ZQB,non_acute,2022-06-03 10:00,2022-06-20 10:00,home,,
ZQ8,ZQB,observation,2025-12-19 09:00,2025-12-20 09:00,home,,
ZQ9,ZQB,inpatient,2025-12-20 09:00,,,,
ZQ2,ZQA,inpatient,2023-03-01 12:00,2023-03-04 10:00,acute_transfer,ZQDR2,Ward 4
"""
DIAGNOSES = """patient_id,visit_id,system,code,date
ZQA,ZQ2,ICD10CM,I10,2023-03-01
ZQA,,SNOMED,59621000,2023-03-31
ZQA,,ICD10CM,I10,2023-05-01
ZQA,,local,ODD,2023-03-01
ZQB,,ICD10CM,I10,2023-03-02
"""
MEDICATIONS = """patient_id,visit_id,system,code,start,end
ZQA,ZQ2,RxNorm,313782,2023-03-01,2023-03-20
ZQA,ZQ3,RxNorm,1049221,2023-03-05,2023-03-06
ZQA,,RxNorm,313782,2023-04-19,2023-04-20
ZQA,,RxNorm,313782,2023-05-21,2023-05-21
ZQA,,local,TONIC,2023-03-01,
"""
RESULTS = """patient_id,visit_id,system,code,time,value,unit
ZQA,ZQ1,LOINC,2345-7,2023-03-01 09:00,141.7,mg/dL
ZQA,ZQ3,LOINC,2345-7,2023-03-08 09:00,5.5,mmol/L
ZQOLD,ZQ3,LOINC,2345-7,2023-03-08 09:00,5.5,mmol/L
ZQB,ZQ6,LOINC,2345-7,2022-06-02 09:00,990,mg/dL
ZQNOBODY,,LOINC,2345-7,2022-06-02 09:00,97,mg/dL
"""


def small_site(root):
    site = Hospital(root).configure(notes=True)
    site.write("patients", PATIENTS)
    site.write("merges", "record,from_id,to_id\npatient,ZQOLD,ZQA\n")
    site.write("visits", VISITS)
    site.write("diagnoses", DIAGNOSES)
    site.write("medications", MEDICATIONS)
    site.write("results", RESULTS)
    site.write(
        "devices",
        "patient_id,visit_id,system,code,start,end\nZQA,ZQ3,SNOMED,705643001,2023-03-05,2023-03-07\n",
    )
    notes = [*AWKWARD, "a\0b"]
    site.write("notes", [{"patient_id": "ZQC", "time": "2024-01-01", "text": t} for t in notes])
    return site
