"""What one mark costs the server, late in a long game against early."""

import json
import statistics
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from bench.heavy import Figure
from harness.server import Browser, Server

WARBAND = "Game: Star Breach\nFaction: Legion of Mankind\nSergeant: Bolt Rifle\n11x Private: Bolt Rifle"
EARLY, LATE, AT_ONCE, TIMED = 100, 9500, 100, 31


def figures(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        browser, numbers = Browser(server), count(1)
        start = f"{browser.store(WARBAND)['share_url'].removeprefix(server.url)}battles/"
        browser.get(start)
        home = browser.post(start, scenario="extermination-order").location.removesuffix("setup/")
        up_to = 0

        def send(many: int) -> float:
            nonlocal up_to
            ids = [next(numbers) for _ in range(many)]
            marks = [{"id": f"m{n}", "at": n, "kind": "add", "key": "0 a lost", "value": 1} for n in ids]
            answer = browser.send("POST", f"{home}marks/?since={up_to}", json.dumps(marks).encode())
            up_to = json.loads(answer.body)["upTo"]
            return answer.seconds

        seconds = []
        for size in (EARLY, LATE):
            while up_to < size:
                send(AT_ONCE)
            seconds.append(statistics.median(send(1) for _ in range(TIMED)))
        early, late = seconds
        yield f"A mark after {LATE:,} others, against {EARLY}", late / early, 1.25, "x", f"{late * 1000:.1f} ms"
