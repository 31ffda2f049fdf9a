"""Stored rosters, and how two of them differ."""
