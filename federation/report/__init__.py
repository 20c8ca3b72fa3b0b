"""The study report, made of what the sites published."""
