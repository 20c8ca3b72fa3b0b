"""Turning an extract's files into Parquet that every later stage can trust."""
