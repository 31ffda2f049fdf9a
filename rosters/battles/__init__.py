"""Battles: armies, a scenario and a log of marks in, and a score out. Only `store.py` knows the database."""
