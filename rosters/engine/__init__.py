"""Judges and edits rosters. It knows no game and imports no Django."""
