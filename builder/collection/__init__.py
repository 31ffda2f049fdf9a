"""The models that a player owns, and what a roster still needs."""
