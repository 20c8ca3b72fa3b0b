about: A flat file with a row per stay. The contract's features and label name its other columns.
tables:
  stays:
    required: true
    drives: [visits]
    columns: [patient_id]
    optional: [stay_id]
reasons:
  no_label: {outcome: skipped, about: "The stay has no label. It can be scored, but not trained on."}
  id_lost_digits:
    outcome: quarantined
    about: An id is in exponent form, as a spreadsheet writes a long number. Export it as text.
