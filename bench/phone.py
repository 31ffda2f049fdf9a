"""What a player waits for on a slow phone and a slow line, against a page that holds one link."""

import json
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Page, sync_playwright

from bench.heavy import Figure
from harness.server import Server

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
ROUNDS = 7
A_LOOK = 700  # Milliseconds that a player looks at a page before the first tap that is timed.
TARGETS = {
    "From the home page to an empty list": 2.5,
    "From a cold start to five units": 7,
    "Opening a picker": 0.3,
    "Adding a unit, until its row and the total are shown": 0.3,
    "Coming back to a list, by its link": 2,
    "Coming back to a list, through the home page": 2,
}
UNITS = ["sergeant", "corporal", "private", "scout", "medic"]
IN_THE_EDITOR = "window.findings && performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
AIM = """(selector) => {
  const control = document.querySelector(selector);
  if (!control || !performance.getEntriesByName("first-contentful-paint").length) return false;
  const { x, y, width, height } = control.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  if (control.contains(document.elementFromPoint(...middle))) return middle.join(" ");
  control.scrollIntoView({ block: "center", behavior: "instant" });
}"""


class Phone:
    def __init__(self, chromium: Browser, server: Server, ms: dict[str, list[float]]) -> None:
        self.context = chromium.new_context(
            viewport={"width": 360, "height": 740},
            is_mobile=True,
            has_touch=True,
            base_url=server.url,
            service_workers="block",  # What one fetches would escape the slow line.
        )
        self.ms, self.page = ms, self.new_tab()

    def new_tab(self) -> Page:
        page = self.context.new_page()
        self.slowed = self.context.new_cdp_session(page)
        self.slowed.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        self.slowed.send("Network.enable")
        self.slowed.send("Network.emulateNetworkConditions", LINE)
        page.wait_for_timeout(A_LOOK)  # Its process is still starting.
        return page

    def open_another_tab(self) -> None:
        self.page.close()
        self.page = self.new_tab()

    def until(self, condition: str) -> str:
        """Playwright's own waiting puts a large script into each page, which would be timed with it."""
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            with suppress(Error):  # The page is being left.
                found = self.slowed.send("Runtime.evaluate", {"expression": f"String(({condition}) || '')"})
                if "exceptionDetails" not in found and found["result"]["value"]:
                    return str(found["result"]["value"])
            time.sleep(0.01)
        raise TimeoutError(condition)

    def tap(self, selector: str) -> None:
        """A touch at its middle, as soon as it is there."""
        x, y = self.until(f"({AIM})({json.dumps(selector)})").split()
        self.page.touchscreen.tap(float(x), float(y))

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.ms[name].append((time.perf_counter() - started) * 1000)

    def start_a_list(self) -> None:
        self.tap("a.tile[href$='/star-breach/']")
        self.tap("form[action$='/legion-of-mankind/'] button")
        self.until(IN_THE_EDITOR)


def one_round(chromium: Browser, server: Server, ms: dict[str, list[float]]) -> None:
    empty, five, picker, adding, by_link, by_home = TARGETS
    phone = Phone(chromium, server, ms)
    with phone.timing("one link"):
        phone.page.goto("/one-link/", wait_until="commit")
        phone.tap("a")
    with phone.timing(five):
        phone.page.goto("/", wait_until="commit")
        phone.start_a_list()
        phone.tap("#add-roster")
        for unit in UNITS:
            phone.tap(f"#take-{unit}")
        phone.until("document.querySelectorAll('#list .unit').length === 5")  # As the server has answered them.
    phone.context.close()

    phone = Phone(chromium, server, ms)
    phone.page.goto("/")
    phone.page.wait_for_timeout(A_LOOK)
    with phone.timing(empty):
        phone.start_a_list()
    phone.page.wait_for_timeout(A_LOOK)
    with phone.timing(picker):
        phone.tap("#add-roster")
        phone.until("document.querySelector('#picker[open] #take-sergeant')")
    phone.page.wait_for_timeout(A_LOOK)
    with phone.timing(adding):
        phone.tap("#take-private")
        phone.until("document.querySelector('#list :is(.pending, .unit)') && total.textContent !== '0'")
    phone.until("document.querySelector('#list .unit')")
    editor = phone.page.url
    phone.open_another_tab()
    with phone.timing(by_link):
        phone.page.goto(editor, wait_until="commit")
        phone.until(IN_THE_EDITOR)
    phone.open_another_tab()
    with phone.timing(by_home):
        phone.page.goto("/", wait_until="commit")
        phone.tap("a.tile[href$='/edit/']")
        phone.until(IN_THE_EDITOR)
    phone.context.close()


def figures(folder: Path) -> Iterator[Figure]:
    ms: dict[str, list[float]] = defaultdict(list)
    with Server(folder, "bench.site:application") as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(ROUNDS):
            one_round(chromium, server, ms)
    page = statistics.median(ms["one link"])
    for name, target in TARGETS.items():
        median = statistics.median(ms[name])
        yield name, median / page, target, "pages", f"{median:.0f} ms; such a page takes {page:.0f} ms"
