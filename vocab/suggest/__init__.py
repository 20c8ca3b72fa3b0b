"""Ranking the concepts that a local code may mean."""
