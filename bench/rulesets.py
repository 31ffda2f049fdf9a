"""What a ruleset costs: an edit under one, and a worker that has met a thousand."""

import json
import random
import secrets
import statistics
from collections.abc import Iterator
from pathlib import Path

from bench import lists
from bench.heavy import Figure
from harness.server import Browser, Server
from rosters.formats.roster_json import roster_data

RULES = "name: Club {}\ngame: star-breach\nbanned: [jetpack]\ncaps: {{private: 9}}\nsize: 150\n"
STORED = 1000
SETTLED = 100  # By then the caches are full.


def store(browser: Browser, seed: int, rules: str) -> str:
    file = roster_data(lists.warband(seed, "").roster) | ({"ruleset_text": rules} if rules else {})
    return str(browser.store(json.dumps(file))["id"])


def figures(folder: Path, rounds: int) -> Iterator[Figure]:
    with Server(folder) as server:
        browser = Browser(server)
        seconds: dict[str, list[float]] = {"": [], RULES.format(0): []}
        for seed in range(rounds):
            for rules in random.Random(seed).sample(list(seconds), 2):
                roster = store(browser, seed, rules)
                unit = browser.read(roster)["units"][-1]["id"]
                form = {"do": f"duplicate|{unit}", "seen": "1", "once": secrets.token_hex(6)}
                seconds[rules].append(browser.post(f"/r/{roster}/edit/", **form).seconds)
        book, house = map(statistics.median, seconds.values())
        yield "An edit under a ruleset", house / book, 1.25, "x book", f"{house * 1000:.1f} ms"
        sizes = []
        for number in range(STORED):
            store(browser, 0, RULES.format(number))
            sizes.append(server.worker_megabytes())
        early, late = max(sizes[:SETTLED]), max(sizes[-SETTLED:])
        yield f"A worker after {STORED:,} rulesets, against {SETTLED}", late / early, 1.1, "x", f"{late:.0f} MB"
