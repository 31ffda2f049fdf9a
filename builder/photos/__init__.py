"""Giving a model a photo, and showing it."""
