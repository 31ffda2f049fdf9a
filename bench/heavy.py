"""The heaviest work that the limits allow: what it costs a worker, any process, and the players beside it."""

import re
import socket
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bench import lists
from harness.server import Answer, Browser, Server
from rosters.formats.roster_json import dump
from rosters.formats.text_writer import write_text

LEGION = "Game: Star Breach\nFaction: Legion of Mankind\n"
Figure = tuple[str, float, float, str, str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    longest_wait: float


def cost(server: Server, work: Callable[[], Answer]) -> Cost:
    answers: list[Answer] = []
    thread = threading.Thread(target=lambda: answers.append(work()))
    small, sizes, waits = Browser(server), [0.0], [0.0]
    thread.start()
    while thread.is_alive():
        sizes += server.megabytes()
        waits.append(small.get("/healthz").seconds)
        thread.join(0.2)
    if answers[0].status >= 400:
        raise RuntimeError(f"It answered {answers[0].status}: {answers[0].body[-900:]!r}")
    return Cost(answers[0].seconds, max(sizes), max(waits))


def rivals(count: int) -> str:
    """Dark Age models whose cards each name the others. The values are made up."""
    names = [f"Model {number}" for number in range(count)]
    cards = []
    for name in names:
        others = [other for other in names if other != name]
        abilities = [f"Animosity ({'/'.join(others[at : at + 9])})" for at in range(0, len(others), 9)]
        cards.append(f"Card: {name} | points 10 | availability 9 | abilities {', '.join(abilities)}")
    return "\n".join(["Game: Dark Age", "Faction: Outcast", *cards, *(f'"{name}"' for name in names)])


def desk(browser: Browser, game: str, texts: list[str]) -> str:
    browser.post("/events/", name="Bench", game=game)
    url = re.findall(r'href="(/e/[^"]+)"', browser.get("/events/").body.decode())[0]
    for at in range(0, len(texts), 100):
        browser.bring(url, lists="\n".join(texts[at : at + 100]))
    return str(url)


def works(browser: Browser) -> Iterator[tuple[str, Callable[[], Answer]]]:
    def page(path: str) -> Callable[[], Answer]:
        return lambda: browser.get(path)

    armies = [write_text(lists.army(seed)) for seed in range(10)]
    yield "An event's PDF of 100 armies", page(desk(browser, "starship-troopers", armies * 10) + "sheets.pdf")
    forces = [f"Faction: Brood\nCard: Grist | points {50 + n % 7} | HP 2 | AP 3\nGrist" for n in range(1000)]
    yield "The desk of 1,000 Dark Age lists", page(desk(browser, "dark-age", forces))
    for count in (30, 200):
        home = f"/r/{browser.store(rivals(count))['id']}/"
        yield f"The editor of {count} models that name each other", page(f"{home}edit/")
        yield "  and its picker", page(f"{home}edit/pick/roster/units/")
    corporals = "".join(f'Corporal "{number}": Bolt Rifle\n' for number in range(2999))
    home = f"/r/{browser.store(LEGION + corporals)['id']}/"
    for view in ("edit/", "", "play/", "cards/", "sheet.pdf", "edit/finish/", "edit/pick/roster/units/"):
        yield f"3,000 different models: /{view}", page(home + view)
    yield "  an edit", lambda: browser.post(f"{home}edit/", do="add|roster||legion-of-mankind/scout", seen="1")
    twelve = lists.warband(1, "legion-of-mankind").roster
    home = f"/r/{browser.store(dump(replace(twelve, units=twelve.units * 40)))['id']}/"
    yield "480 cards as a PDF", page(f"{home}cards.pdf?each=model")
    yield "Download everything", page("/rosters/all.zip")


def with_stalled_uploads(server: Server) -> float:
    browser = Browser(server)
    home = f"/r/{browser.store(LEGION + 'Sergeant')['id']}/"

    def median() -> float:
        return statistics.median(browser.get(home).seconds for _ in range(100))

    alone = median()
    with ExitStack() as stalled:
        for _ in range(100):
            line = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(b"POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\nGame")
        time.sleep(0.3)
        return median() / alone


def figures(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        yield "A page beside 100 stalled uploads", with_stalled_uploads(server), 1.5, "x alone", ""
        browser = Browser(server)
        browser.connection.timeout = 600
        for name, work in works(browser):
            found = cost(server, work)
            note = f"{found.seconds:.1f} s"
            yield name, found.megabytes, 300, "MB", note
            if name.startswith("An event"):
                share = 100 * found.longest_wait / found.seconds
                yield (
                    "  the longest wait of a small request",
                    share,
                    10,
                    "% of it",
                    f"{found.longest_wait * 1000:.0f} ms",
                )
