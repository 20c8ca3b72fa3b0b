"""From the written records to a row for each index stay."""
