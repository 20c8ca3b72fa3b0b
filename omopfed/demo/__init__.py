"""Synthetic hospitals: a population with known answers, written as each vendor would."""
