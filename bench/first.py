"""Whether the first player after a start waits longer than the others."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from bench.heavy import Figure
from bench.marks import WARBAND
from harness.server import Browser, Server

TOO_DEEP = "Game: Starship Troopers\nFaction: Bugs\n" + "".join(f"{' ' * n}Warrior Bug Unit\n" for n in range(9))


def figures(folder: Path) -> Iterator[Figure]:
    site = Server(folder)
    with site:
        browser = Browser(site)
        rosters = [browser.store(f"{WARBAND}\nName: {number}")["id"] for number in range(8)]
    with site:
        browser = Browser(site)
        refusals = [browser.send("POST", "/api/v1/check", TOO_DEEP.encode()).seconds for _ in rosters]
        pdfs = [browser.get(f"/r/{roster}/cards.pdf").seconds for roster in rosters]
    for name, (first, *later) in (("PDF", pdfs), ("refusal of a list that nests too deeply", refusals)):
        yield f"The first {name}", first / statistics.median(later), 3, "x later", f"{first * 1000:.0f} ms"
