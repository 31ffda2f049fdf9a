"""What a phone sends from a battle."""

import itertools
import json

from tests.helpers import Saved, text_of

FORCE = "Game: Dark Age\nFaction: Brood\nGrist\nPod"


CLOCK = itertools.count(1)


def mark(kind, key, value=0):
    at = next(CLOCK)
    return {"id": f"m{at}", "at": at, "kind": kind, "key": key, "value": value}


def random_log(dice):
    """Three phones' marks on a few keys, with clocks that differ and often tie."""
    keys = ["turn", "0 a lost", "1 b lost", "0 claim top", "0 claim top 2", "end", "finished", "checking"]
    marks = []
    for number in range(dice.randint(0, 40)):
        kind, key = dice.choice(["add", "set", "set", "undo"]), dice.choice(keys)
        if kind == "undo":
            key = f"{dice.choice('abc')}-{dice.randrange(40)}"
        value, once = dice.choice([0, 1, 2, 3, -1, True, False, "", "x"]), dice.choice(["", "", "", "roll"])
        phone = dice.choice("abc")
        marks.append({"id": f"{phone}-{number}", "at": dice.randrange(20), "kind": kind, "key": key, "value": value})
        marks[-1]["once"] = once
    return marks


class Table:
    """Ann starts a battle from her roster, and Bo joins it with his."""

    def __init__(self, ann, bo, text, **form):
        self.ann, self.bo, self.hers, self.his = ann, bo, Saved(ann, text), Saved(bo, text)
        self.url = ann.post(f"{self.hers.url}battles/", {"name": "Ann"} | form).url.removesuffix("setup/")
        self.link = ann.get(f"{self.url}setup/").context["battle"].secret_link()
        assert bo.post(self.link, {"name": "Bo", "side": 1, "roster": self.his.url}).url == self.url

    def send(self, client, *marks):
        return client.post(f"{self.url}marks/", json.dumps(marks), content_type="application/json")

    def report(self):
        return text_of(self.ann.get(f"{self.url}report/"))
