"""Battles: armies, a scenario and a log of marks in, and a score out. `store.py` and `log.py` write them."""
