"""Differential privacy per patient, and an attack that tests for membership."""
