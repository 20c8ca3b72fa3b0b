"""Reading a result's value. The engine reads plain numbers, and Python each other text, once."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from etl.frames import KEY, Values, apply, distinct
from vocab.concepts import Coding, Vocabulary
from vocab.values import OPERATORS, read_value

# The engines' casts differ on anything but this, and on exponents that overflow.
PLAIN_NUMBER = r"^[-+]?([0-9]{1,20}([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$"
LONGEST_VALUE = 60  # Beyond this a result is a narrative.
TYPES = {
    "number": "double",
    "second": "double",
    "operator": "string",
    "operator_concept_id": "bigint",
    "answer_concept_id": "bigint",
    "value_unit": "string",
}


def plain_number(text: Column) -> Column:
    return F.when(text.rlike(PLAIN_NUMBER), text.try_cast("double"))


def with_values(events: DataFrame, vocabulary: Vocabulary) -> DataFrame:
    """Add the columns of TYPES, and `numbers`: whether the value holds 0, 1 or 2 of them."""
    value, is_result = F.col("value"), F.col("kind") == "results"
    read = events.withColumn("_plain", F.when(is_result, plain_number(value)))
    needs_reading = is_result & F.col("_plain").isNull() & (F.length(value) <= LONGEST_VALUE)
    read = read.withColumn("_text", F.when(needs_reading, value))
    answers = _read(distinct(read.where(F.col("_text").isNotNull()), ["_text"]), vocabulary)
    read = apply(read, ["_text"], answers, TYPES)
    number = F.coalesce("_plain", "number")
    numbers = number.isNotNull().cast("int") + F.col("second").isNotNull().cast("int")
    return read.withColumns({"number": number, "numbers": numbers}).drop("_plain", "_text")


def _read(texts: list[Values], vocabulary: Vocabulary) -> list[Values]:
    values = {each[KEY]: read_value(each["_text"]) for each in texts}
    codes = {value.answer for value in values.values() if value.answer} | set(OPERATORS.values())
    found = vocabulary.find(Coding("SNOMED", code) for code in codes)
    ids: dict[str | None, int] = {c.code: concept.id for c, concept in found.items()}
    return [
        {
            KEY: key,
            "number": value.number,
            "second": value.second,
            "operator": value.operator,
            "operator_concept_id": ids.get(OPERATORS[value.operator], 0)
            if value.operator
            else None,
            "answer_concept_id": ids.get(value.answer),
            "value_unit": value.unit,
        }
        for key, value in values.items()
        if value.number is not None or value.answer
    ]
