"""A club day: 64 players at their tables, a projector and 200 spectators, each asking as often as its page does."""

import json
import re
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

import psutil

from bench.heavy import Figure
from bench.marks import WARBAND
from harness.databases import fresh_database
from harness.server import Answer, Browser, Server

PLAYERS, SPECTATORS, SECONDS = 64, 200, 60
AT_THE_TABLE, PROJECTOR, WATCHING, A_RESULT = 2.5, 8, 15, 30  # Seconds between two requests.
A_MARK = 6  # Each phone sends one with every sixth request.

Step = Callable[[], Answer]


def api(server: Server, method: str, path: str, key: str = "", **body: object) -> Any:
    headers = {"Authorization": f"Bearer {key}", "Content_Type": "application/json"}
    return json.loads(Browser(server).send(method, f"/api/v1/events{path}", json.dumps(body).encode(), **headers).body)


def player(server: Server, link: str, number: int) -> Step:
    """Opens the private link and the table's battle, as a player does."""
    browser, turns, seen = Browser(server), count(number), [0]
    page = browser.get(browser.post(f"{urlsplit(link).path}?{urlsplit(link).query}").location).body.decode()
    battle = browser.post(re.findall(r'action="([^"]+/battle/)"', page)[0]).location
    browser.get(battle)

    def ask() -> Answer:
        turn, path = next(turns), f"{battle}marks/?since={seen[0]}"
        mark = {"id": f"p{number}m{turn}", "at": turn, "kind": "add", "key": "0 a lost", "value": 1}
        answer = browser.get(path) if turn % A_MARK else browser.send("POST", path, json.dumps([mark]).encode())
        seen[0] = json.loads(answer.body)["upTo"]
        return answer

    return ask


def spectator(server: Server, page: str) -> Step:
    browser, seen = Browser(server), [""]

    def ask() -> Answer:
        answer = browser.get(f"{page}?seen={seen[0]}", HX_Request="true")
        seen[:] = re.findall(r'name="seen" value="(\w+)"', answer.body.decode()) or seen
        return answer

    ask()
    return ask


def crowd(server: Server) -> list[tuple[float, Step]]:
    event = api(server, "POST", "", name="Club day", game="star-breach")
    home, key, tables = f"/{event['id']}", event["key"], count(1)
    entries = [api(server, "POST", f"{home}/players", key, name=f"Player {n}", list=WARBAND) for n in range(PLAYERS)]
    api(server, "POST", f"{home}/rounds", key)
    organiser = Browser(server)

    def enter_a_result() -> Answer:
        path = f"/api/v1/events{home}/rounds/1/tables/{next(tables)}"
        return organiser.send("PUT", path, b'{"scores": [50, 0]}', Authorization=f"Bearer {key}")

    organiser.get(f"/r/{organiser.store(WARBAND)['id']}/cards.pdf")  # Someone always prints, and that takes memory.
    steps: list[tuple[float, Step]] = [
        (A_RESULT, enter_a_result),
        (PROJECTOR, spectator(server, f"/e{home}/projector/")),
    ]
    steps += [(AT_THE_TABLE, player(server, entry["url"], number)) for number, entry in enumerate(entries)]
    return steps + [(WATCHING, spectator(server, f"/e{home}/standings/")) for _ in range(SPECTATORS)]


def keep_asking(every: float, step: Step, first: float, until: float) -> list[float]:
    waits, due = [], first
    while due < until:
        time.sleep(max(0, due - time.monotonic()))
        answer = step()
        assert answer.status in (200, 204), answer
        waits.append(answer.seconds)
        due += every
    return waits


def processes(server: Server, database: str) -> list[psutil.Process]:
    """With those of a PostgreSQL on this machine that serve its database."""
    parent = psutil.Process(server.process.pid)
    name = urlsplit(database).path[1:]
    backends = [one for one in psutil.process_iter(["cmdline"]) if name and name in " ".join(one.info["cmdline"] or ())]
    return [parent, *parent.children(recursive=True), *backends]


def cpu_seconds(of: list[psutil.Process]) -> float:
    seconds = 0.0
    for process in of:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
    return seconds


def figures(folder: Path) -> Iterator[Figure]:
    """One worker on SQLite, or two if DATABASE_URL names a PostgreSQL server."""
    with (
        fresh_database() as url,
        Server(folder, workers=2 if url else 1, DATABASE_URL=url, MUSTER_RATE_LIMITS="on") as site,
    ):
        steps, chance, workers = crowd(site), Random(1), site.workers
        before, started = cpu_seconds(processes(site, url)), time.monotonic()
        with ThreadPoolExecutor(len(steps)) as pool:
            asking = [
                pool.submit(keep_asking, every, step, started + chance.uniform(0, every), started + SECONDS)
                for every, step in steps
            ]
        waits = [wait for one in asking for wait in one.result()]
        cores = (cpu_seconds(processes(site, url)) - before) / SECONDS
        megabytes = sum(process.memory_info().rss for process in processes(site, "")) / 1e6
    name = f"A club day on {'two workers and PostgreSQL' if url else 'one worker'}"
    median, slow = statistics.median(waits) * 1000, statistics.quantiles(waits, n=100)[-1] * 1000
    note = f"{len(waits) / SECONDS:.0f} a second; median {median:.0f} ms, 99% {slow:.0f} ms"
    yield name, cores, round(workers / 3, 3), "cores", note
    yield "  all of Muster's processes", megabytes, 600 * workers, "MB", ""
