"""The share page, exports and copies."""
