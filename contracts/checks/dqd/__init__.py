"""The 27 check types of OHDSI's DataQualityDashboard 2.8.4, generated from the CDM's schema."""
