"""Clubs: who belongs, what they have put there, and how they have fared."""
