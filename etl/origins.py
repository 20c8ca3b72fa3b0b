"""A row's ORIGIN is one number that names its table, its file and its row."""

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from etl.frames import small
from etl.landing.tables import ROWS_PER_FILE, Landing

# A FHIR file holds many tables, so a view's ORIGIN also carries the number of its table.
ROWS_PER_TABLE = 1 << 56
MAX_TABLES = 127


def table_number(origin: Column) -> Column:
    return F.shiftright(origin, ROWS_PER_TABLE.bit_length() - 1)


def file_number(origin: Column) -> Column:
    return F.shiftright(origin % ROWS_PER_TABLE, ROWS_PER_FILE.bit_length() - 1)


def row_number(origin: Column) -> Column:
    return origin % ROWS_PER_FILE


def file_names(spark: SparkSession, landing: Landing) -> DataFrame:
    names = {file.number: file.name for file in landing.files}
    rows = ({"file_number": number, "file": name} for number, name in names.items())
    return small(spark, rows, {"file_number": "bigint", "file": "string"})
