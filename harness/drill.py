"""Many players edit at once while long work is under way, and the server is killed half-way."""

import http.client
import io
import secrets
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from harness.server import Browser, Server

START = "Game: Star Breach\nFaction: Legion of Mankind\nLimit: 9000\nSergeant: Bolt Rifle\n"
ADD = "add|roster||legion-of-mankind/private"
DOWNLOADS = 20


@dataclass
class Player:
    browser: Browser
    roster: str
    other_tab: Browser
    acknowledged: int = 0
    errors: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def play(self, deadline: list[float], killed: threading.Event, serving: threading.Event) -> None:
        """Adds soldiers. Like the editor, it sends the same form again when one gets no answer."""
        may_break = True
        while time.monotonic() < deadline[0]:
            once = secrets.token_hex(6)
            while True:
                try:
                    seen = str(self.acknowledged + 1)
                    answer = self.browser.post(f"/r/{self.roster}/edit/", do=ADD, once=once, seen=seen)
                    break
                except (OSError, http.client.HTTPException) as error:
                    if not (killed.is_set() and may_break):
                        self.errors.append(repr(error))
                        return
                    serving.wait(120)
                    may_break = False
            if answer.status != 200:
                self.errors.append(f"{answer.status} {answer.body[:200]!r}")
                return
            self.acknowledged += 1
            self.seconds.append(answer.seconds)


def begin_downloads(players: list[Player]) -> dict[str, Browser]:
    """Gives the progress page of each job that is not over when its request is answered."""
    with ThreadPoolExecutor(len(players)) as pool:
        answers = pool.map(lambda player: player.other_tab.get("/rosters/all.zip", Accept="text/html"), players)
    return {answer.location: one.other_tab for one, answer in zip(players, answers, strict=True) if answer.location}


def arrives_whole(browser: Browser, job: str) -> bool:
    browser.connection.close()  # It was open when the server was killed.
    for _ in range(240):
        answer = browser.get(f"{job}file/")
        if answer.status != 202:
            return answer.status == 200 and zipfile.ZipFile(io.BytesIO(answer.body)).testzip() is None
        time.sleep(0.5)
    return False


@dataclass
class Outcome:
    edits: int
    errors: list[str]
    lost_in_the_crash: int
    wrong_at_the_end: int
    jobs: int
    jobs_lost: int
    seconds: list[float]


def added(server: Server, player: Player) -> int:
    return len(Browser(server).read(player.roster)["units"]) - 1


def drill(server: Server, count: int, seconds: float) -> Outcome:
    """The players edit for `seconds` in all; the time that the restart takes comes on top."""
    browsers = [Browser(server) for _ in range(count)]
    players = [Player(browser, browser.store(START)["id"], Browser(server)) for browser in browsers]
    for player in players:
        player.other_tab.cookies = player.browser.cookies
    killed, serving = threading.Event(), threading.Event()
    deadline = [time.monotonic() + 3600]
    with ThreadPoolExecutor(count) as pool:
        playing = [pool.submit(player.play, deadline, killed, serving) for player in players]
        try:
            time.sleep(seconds / 2)
            jobs = begin_downloads(players[:DOWNLOADS])
            killed.set()
            server.kill()
            server.start()
            # Counted before anyone retries, so that a retry cannot hide a loss.
            lost = sum(max(0, player.acknowledged - added(server, player)) for player in players)
        finally:
            deadline[0] = time.monotonic() + seconds / 2
            serving.set()
        for future in playing:
            future.result()
    return Outcome(
        edits=sum(player.acknowledged for player in players),
        errors=[error for player in players for error in player.errors],
        lost_in_the_crash=lost,
        wrong_at_the_end=sum(added(server, player) != player.acknowledged for player in players),
        jobs=len(jobs),
        jobs_lost=sum(not arrives_whole(browser, job) for job, browser in jobs.items()),
        seconds=[one for player in players for one in player.seconds],
    )
