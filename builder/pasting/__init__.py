"""Bringing a list as text or as a file."""
