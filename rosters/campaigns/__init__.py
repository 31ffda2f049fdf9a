"""Campaigns. ledger.py, trade.py, earned.py and rewards.py only compute; the other modules read and write."""
