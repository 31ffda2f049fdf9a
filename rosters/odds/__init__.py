"""Exact dice. This is the one place for a game's own arithmetic."""
