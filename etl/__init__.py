"""One hospital's job: from an extract to OMOP, a cohort and a release."""
