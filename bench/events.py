"""Pairing a large field, and what its spectators cost."""

import json
import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from bench.heavy import Figure
from harness.server import Browser, Server
from rosters.competition.pairing import MOST_PLAYERS, Player, pair
from rosters.competition.standings import Game, Scheme, standings

LIST = "Game: Star Breach\nFaction: Legion of Mankind\nSergeant: Bolt Rifle"


def slowest_round(size: int, rounds: int) -> float:
    dice, games, seconds = Random(1), list[Game](), []
    for number in range(1, rounds + 1):
        started = time.process_time()
        field = [
            Player(one.player, one.rank, one.points, f"{one.player % 9}")
            for one in standings(Scheme(), range(size), games)
        ]
        paired = pair("swiss", field, games, number, dice)
        seconds.append(time.process_time() - started)
        games += [game._replace(scores=(dice.randrange(4), dice.randrange(4))) for game in paired]
    return max(seconds)


def refreshes(folder: Path, players: int = 160, rounds: int = 5) -> Iterator[Figure]:
    with Server(folder, "bench.site:application") as server:
        browser = Browser(server)

        def ask(method: str, path: str, key: str = "", **body: object) -> Any:
            headers = {"Authorization": f"Bearer {key}", "Content_Type": "application/json"}
            return json.loads(browser.send(method, f"/api/v1/events{path}", json.dumps(body).encode(), **headers).body)

        event = ask("POST", "", name="Clash", game="star-breach")
        for number in range(players):
            ask("POST", f"/{event['id']}/players", event["key"], name=f"Player {number}", list=LIST)
        for number in range(1, rounds + 1):
            for table in ask("POST", f"/{event['id']}/rounds", event["key"])["tables"]:
                ask("PUT", f"/{event['id']}/rounds/{number}/tables/{table['table']}", event["key"], scores=[50, 0])
        page = f"/e/{event['id']}/standings/"
        (stamp,) = re.findall(r'name="seen" value="(\w+)"', browser.get(page).body.decode())
        floor, unchanged, changed = (
            statistics.median(browser.send("GET", path, HX_Request="true").seconds for _ in range(101))
            for path in ("/floor/", f"{page}?seen={stamp}", f"{page}?seen=old")
        )
        note = f"{unchanged * 1000:.1f} ms; {changed * 1000:.1f} ms with news"
        yield f"Unchanged standings of {players} players", unchanged / floor, 2, "x floor", note


def figures(folder: Path) -> Iterator[Figure]:
    yield from refreshes(folder)
    yield "Pairing 256 players, the slowest of 8 rounds", slowest_round(256, 8), 2, "s", "CPU"
    yield f"Pairing {MOST_PLAYERS} players", slowest_round(MOST_PLAYERS, 3), 8, "s", "CPU"
