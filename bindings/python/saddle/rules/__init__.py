"""A game whose rules are a Python class."""
