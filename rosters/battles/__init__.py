"""Battles: armies, a scenario and a log of marks in, and a score out. Only `keeping.py` knows the database."""
