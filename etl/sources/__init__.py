"""A source is a folder: `source.yaml` lists its tables, and a SQL file reads each record kind."""
