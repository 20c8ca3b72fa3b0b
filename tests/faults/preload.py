"""What the children's parent loads once, so that each child starts at once. It starts no engine."""

import gc
from importlib import import_module

from contracts.checks.verdict import great_expectations
from vocab.starter import starter_vocabulary

for name in (
    *("tests.hospital", "etl.commands", "etl.export.relational", "pyspark.sql.connect.session"),
    *("federation.command", "federation.training", "federation.privacy.ledger"),
):
    import_module(name)
great_expectations()
starter_vocabulary()
gc.freeze()
