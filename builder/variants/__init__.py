"""Versions of one list, kept together and compared."""
