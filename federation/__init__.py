"""Learning from releases."""
