"""What a phone sends from a battle."""

import itertools

FORCE = "Game: Dark Age\nFaction: Brood\nGrist\nPod"


CLOCK = itertools.count(1)


def mark(kind, key, value=0):
    at = next(CLOCK)
    return {"id": f"m{at}", "at": at, "kind": kind, "key": key, "value": value}
