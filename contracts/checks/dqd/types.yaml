# What each type of check asks, under the name that DataQualityDashboard gives it, and what to do
# when it fails. Those with no advice fail only if the job is at fault or its output was changed.
cdmTable: {title: Every CDM table is present}
cdmField: {title: Every CDM field is present}
cdmDatatype: {title: Every field has its type}
isRequired: {title: Required fields are filled}
isPrimaryKey: {title: Primary keys are unique}
isForeignKey:
  title: Every row and concept that is referred to exists
  advice: If a concept is missing, use a fuller Athena download.
fkDomain:
  title: Concepts are of their field's domain
  advice: The vocabulary may have moved these concepts. See `omopfed vocabulary`.
fkClass: {title: Drug eras are of ingredients}
isStandardValidConcept:
  title: Concepts are standard
  advice: The vocabulary has retired these concepts. See `omopfed vocabulary`.
measureObservationPeriodOverlap: {title: A person's observation periods neither overlap nor touch}
measureConditionEraCompleteness: {title: Everyone with a mapped condition has a condition era}
measureValueCompleteness: {title: Fields are filled as often as they must be}
plausibleStartBeforeEnd: {title: Nothing ends before it starts}
measurePersonCompleteness:
  title: Each clinical table has rows for some persons
  advice: This is usual if the extract holds no such records. If it should, see the row account.
standardConceptRecordCompleteness:
  title: Most rows have a standard concept
  advice: Map the most frequent codes (`omopfed suggest` helps), or use an Athena download.
sourceConceptRecordCompleteness:
  title: Most rows have a source concept
  advice: Local codes have none, so this is usual where they are mapped by file.
sourceValueCompleteness:
  title: Most distinct source codes are mapped
  advice: Map more codes (`omopfed suggest` helps), or use an Athena download.
plausibleValueLow:
  title: Dates and quantities are not too low
  advice: Look for placeholder dates, two-digit years and negative doses.
plausibleValueHigh:
  title: Dates and quantities are not too high
  advice: Look for placeholder dates and dates in the future.
plausibleTemporalAfter:
  title: Dates follow birth, and ends follow starts
  advice: Look for swapped columns and wrong birth dates.
plausibleAfterBirth:
  title: Nothing happens before birth
  advice: Look for wrong birth dates, two-digit years, and records of a mother under her child's id.
plausibleDuringLife:
  title: Care does not go on for over 60 days after death
  advice: Look for wrong death dates, and for orders whose end was never closed.
plausibleBeforeDeath:
  title: Nothing is recorded over 60 days after death
  advice: Look for wrong death dates.
withinVisitDates:
  title: Events lie within a week of their visit
  advice: Look for shifted dates, swapped days and months, and wrong visit ids.
plausibleGender:
  title: Codes that belong to one sex are recorded for that sex
  advice: Look for a swapped coding of sex. Some such records are right.
plausibleGenderUseDescendants:
  title: Concepts below those of one sex are recorded for that sex
  advice: Look for a swapped coding of sex. Some such records are right.
plausibleUnitConceptIds:
  title: Results have a unit that their test can have
  advice: Look for a code that is mapped to the wrong test.
