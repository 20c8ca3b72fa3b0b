"""The `table` source: a flat file with a row per stay, which joins the flow at the cohort."""
