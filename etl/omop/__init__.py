"""From events to OMOP: codes, values, units, and the CDM's tables."""
