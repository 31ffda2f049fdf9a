"""This browser's or this account's rosters."""
