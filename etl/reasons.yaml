# Why a row was not written. A source can declare more under `reasons:` in its source.yaml.
# Only quarantined rows count as lost.
duplicate: {outcome: merged, about: The same record stands in another row.}
merged_record: {outcome: merged, about: The patient or visit was merged into another.}
superseded: {outcome: merged, about: A later version of the record replaces it.}

preliminary: {outcome: skipped, about: The record is not final.}
unconfirmed: {outcome: skipped, about: The diagnosis is provisional.}
refuted: {outcome: skipped, about: The diagnosis was ruled out.}
planned: {outcome: skipped, about: It had not happened yet.}
cancelled: {outcome: skipped, about: It was cancelled.}
not_done: {outcome: skipped, about: It was not given or not done.}
in_error: {outcome: skipped, about: The record was deleted or entered in error.}
not_a_patient: {outcome: skipped, about: The person is not a patient.}
not_a_visit: {outcome: skipped, about: The contact is not a visit.}
other_kind: {outcome: skipped, about: The row holds another kind of record.}
grouping_row: {outcome: skipped, about: The row only ties other rows together.}
no_code: {outcome: skipped, about: The record has no code.}
no_value: {outcome: skipped, about: The row holds no value.}
not_a_drug: {outcome: skipped, about: The order is not for a drug.}
no_text: {outcome: skipped, about: The extract does not hold the note as plain text.}
notes_off: {outcome: skipped, about: The site has not turned notes on.}
left_out: {outcome: skipped, about: The site lists the patient under leave_out.}
patient_skipped: {outcome: skipped, about: The patient's own record was skipped.}
site_rule: {outcome: skipped, about: The site's own query skips it.}

ragged_row: {outcome: quarantined, about: The row could not be split into its columns or parsed.}
missing_lookup: {outcome: quarantined, about: The row refers to a row that the extract lacks.}
no_id: {outcome: quarantined, about: The patient or visit has no id.}
no_birth_year: {outcome: quarantined, about: The patient has no year of birth.}
conflicting_rows: {outcome: quarantined, about: Rows with the same id disagree.}
unknown_patient: {outcome: quarantined, about: No usable patient has this id.}
id_spelt_differently:
  outcome: quarantined
  about: No patient has this id, but one differs only in leading zeros or letter case.
    A spreadsheet may have rewritten one of the files.
visit_of_another_patient: {outcome: quarantined, about: The visit belongs to another patient.}
unknown_class: {outcome: quarantined, about: The visit's class is missing or not understood.}
unknown_status: {outcome: quarantined, about: The record's status or type is not understood.}
no_time: {outcome: quarantined, about: The record has no date with a day.}
unreadable_time: {outcome: quarantined, about: A date or time could not be read.}
ends_before_start: {outcome: quarantined, about: The visit ends before it starts.}
