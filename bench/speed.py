"""`make bench`: the figures in docs/speed.md. Exits 1 if a target is missed."""

import argparse
import os
import platform
import random
import re
import secrets
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from bench import campaigns, club_day, coach, crowd, events, first, heavy, lists, marks, phone, rulesets, scaling, taps
from harness.server import Answer, Browser, Server
from rosters.engine.intents import Choose
from rosters.engine.offers import for_sale, pickers
from rosters.engine.report import Report
from rosters.formats.roster_json import dump

TARGETS = {
    "Edit of a 12-model warband": 8,
    "Edit of a 6,000-point army": 15,
    "Raider Captain's weapon picker": 15,
    "Army: the slowest kind of picker": 15,
    "Share page of 12 models": 5,
    "Cards for 12 models": 50,
}
WARM_UP = 3
FONTS = {"warband": ["Oxanium"], "army": ["BigShouldersStencil", "BarlowCondensed"]}
ALONE = {"phone": phone.figures, "club-day": club_day.figures, "first": first.figures}


def some_choice(report: Report, chance: random.Random) -> Choose:
    """Any choice that a player could tap; many break the limit, so that their answers carry fixes."""
    options = [
        Choose(unit.id, entry.id, picker.swaps)
        for unit in list(report.root.walk())[1:]
        for picker in pickers(unit)
        for entry in for_sale(unit, picker)
        if entry.id not in unit.selection.choices
    ]
    return chance.choice(options)


class Run:
    """Rosters are stored by another process, so the timed one has never seen them."""

    def __init__(self, timed: Server, other: Server) -> None:
        self.browser, self.helper = Browser(timed), Browser(other)
        self.helper.cookies = self.browser.cookies
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.seed = 0

    def stored(self, report: Report) -> str:
        return f"/r/{self.helper.store(dump(report.roster))['id']}/"

    def fresh(self, kind: str, faction: str = "") -> tuple[Report, str]:
        self.seed += 1
        report = lists.army(self.seed) if kind == "army" else lists.warband(self.seed, faction)
        return report, self.stored(report)

    def plan(self, number: int) -> list[tuple[str, str, dict[str, str]]]:
        """One round: a name, a path, and the form to post if any."""
        chance = random.Random(number)
        requests: list[tuple[str, str, dict[str, str]]] = [("floor", "/floor/", {"do": "nothing"})] * 3
        for name, kind in zip(TARGETS, ("warband", "army"), strict=False):
            report, home = self.fresh(kind)
            form = {"do": str(some_choice(report, chance)), "seen": "1", "once": secrets.token_hex(6)}
            requests.append((name, f"{home}edit/", form))
        report, home = self.fresh("warband", "nomadic-raiders")
        requests.append(("Raider Captain's weapon picker", f"{home}edit/pick/{report.root.units[0].id}/primary/", {}))
        for kind in ("traits", "units", "roster options"):
            report, home = self.fresh("army")
            platoon = max(report.root.units, key=lambda unit: unit.cost)
            choices = [(unit, picker) for unit in platoon.walk() for picker in pickers(unit)]
            unit, longest = max(choices, key=lambda pair: len(for_sale(*pair)))
            path = {
                "traits": f"{unit.id}/{longest.id}",
                "units": f"{platoon.id}/units",
                "roster options": f"roster/{pickers(report.root)[0].id}",
            }[kind]
            requests.append((f"Army picker: {kind}", f"{home}edit/pick/{path}/", {}))
        requests.append(("Share page of 12 models", self.fresh("warband")[1], {}))
        requests.append(("Cards for 12 models", self.fresh("warband")[1] + "cards.pdf", {}))
        chance.shuffle(requests)
        return requests

    def ask(self, path: str, form: dict[str, str]) -> Answer:
        headers = {"HX_Request": "true"} if "/pick/" in path else {}
        answer = self.browser.post(path, **form) if form else self.browser.get(path, **headers)
        if answer.status != 200:
            raise RuntimeError(f"{path} answered {answer.status}: {answer.body[:300]!r}")
        return answer

    def medians(self) -> dict[str, float]:
        medians = {name: statistics.median(times) * 1000 for name, times in self.seconds.items()}
        return medians | {"Army: the slowest kind of picker": max(ms for n, ms in medians.items() if "picker:" in n)}

    def first_load(self, kind: str) -> float:
        page = self.ask(self.fresh(kind)[1] + "edit/", {})
        files = set(re.findall(r'(?:href|src)="(/static/[^"]+\.(?:css|js|svg|json)[^"]*)"', page.body.decode()))
        stylesheet = next(file for file in files if file.endswith("/tokens.css"))
        files |= {stylesheet.replace("tokens.css", f"fonts/{font}.woff2") for font in FONTS[kind]}  # It asks for them.
        return (page.sent + sum(self.ask(file, {}).sent for file in files)) / 1000

    def print_many(self, count: int) -> None:
        for number in range(count):
            self.ask(self.fresh("warband")[1] + ("cards.pdf", "sheet.pdf")[number % 2], {})


def time_rounds(run: Run, rounds: int) -> None:
    for number, plan in enumerate([run.plan(number) for number in range(rounds + WARM_UP)]):
        run.browser.connection.close()  # It may have been idle for too long.
        run.ask("/healthz", {})
        for name, path, form in plan:
            seconds = run.ask(path, form).seconds
            run.seconds[name] += [seconds] if number >= WARM_UP else []


def row(name: str, figure: float, target: float, unit: str, note: str = "") -> bool:
    print(
        f"{name:58} {figure:7.2f} {unit:8} target {target:<4} {'ok' if figure <= target else 'MISSED':7}{note}",
        flush=True,
    )
    return figure <= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--quick", action="store_true", help="only the timed requests and the first load")
    parser.add_argument("--only", choices=ALONE, help="only this part")
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {options.rounds} rounds")
    # In the checkout, because a temporary folder may be in memory and not on disk.
    with tempfile.TemporaryDirectory(dir=".venv") as name:
        folder = Path(name).resolve()
        if options.only:
            held = [row(*figure) for figure in ALONE[options.only](folder)]
            return int(not all(held))
        with Server(folder, "bench.site:application") as timed, Server(folder) as other:
            at_rest, run = timed.worker_megabytes(), Run(timed, other)
            time_rounds(run, options.rounds)
            ms = run.medians()
            print(f"The floor: {ms['floor']:.2f} ms")
            held = [
                row(name, ms[name] / ms["floor"], most, "x floor", f"{ms[name]:.1f} ms")
                for name, most in TARGETS.items()
            ]
            held += [
                row(f"First load of the editor: {kind}", run.first_load(kind), 80, "kB") for kind in ("warband", "army")
            ]
            if options.quick:
                return int(not all(held))
            held.append(row("One worker, all games loaded", at_rest, 150, "MB"))
            for total, more in ((100, 100), (400, 300), (700, 300)):
                run.print_many(more)
                held.append(row(f"  after {total} PDFs", timed.worker_megabytes(), 300, "MB"))
            over, frames = taps.measure(timed)
            held += [row(f"Tap to painted answer, over the round trip: {k}", ms, 100, "ms") for k, ms in over.items()]
            held.append(row("Frames until a tap shows that it was taken", frames, 1, "frames"))
        held += [row(*figure) for figure in heavy.figures(folder / "heavy")]
        held += [
            row(*figure) for figure in (*events.figures(folder / "events"), *coach.figures(), *campaigns.figures())
        ]
        held += [row(*figure) for figure in rulesets.figures(folder / "rulesets", options.rounds)]
        held += [row(*figure) for figure in marks.figures(folder / "marks")]
        held += [row(*figure) for part, figures in ALONE.items() for figure in figures(folder / part)]
        for page, ratio in crowd.slowdown(folder, options.rounds * 3).items():
            held.append(row(f"{page}, with 100,000 rosters stored", ratio, 1.25, "x empty"))
        longer, memory = scaling.tenfold(folder)
    held += [row("Ten times the roster: time", longer, 12, "x"), row("Ten times the roster: memory", memory, 12, "x")]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
