source: fhir
synthetic: true
covers: {from: 1900-01-01, to: 2025-01-01}
timezone: America/New_York
notes: true
options: {superseded_notes: keep}
