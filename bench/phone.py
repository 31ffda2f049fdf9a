"""What a player waits for on a slow phone and a slow line, against a page that holds one link."""

import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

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
    "Coming back to a list": 2,
}
UNITS = ["sergeant", "corporal", "private", "scout", "medic"]
IN_THE_EDITOR = "document.querySelector('#add-roster') && document.readyState !== 'loading' && performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"  # noqa: E501


class Phone:
    def __init__(self, chromium: Browser, server: Server, ms: dict[str, list[float]]) -> None:
        size = {"width": 360, "height": 740}
        self.context = chromium.new_context(viewport=size, is_mobile=True, has_touch=True, base_url=server.url)  # type: ignore[arg-type]
        self.ms, self.page = ms, self.new_tab()

    def new_tab(self) -> Page:
        page = self.context.new_page()
        slowed = self.context.new_cdp_session(page)
        slowed.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        slowed.send("Network.enable")
        slowed.send("Network.emulateNetworkConditions", LINE)
        return page

    def until(self, condition: str) -> None:
        self.page.wait_for_function(f"() => {condition}")

    def tap(self, selector: str) -> None:
        """A touch at its middle, as soon as it is there."""
        aim = """(selector) => {
          const control = document.querySelector(selector);
          control?.scrollIntoView({ block: "center", behavior: "instant" });
          const box = control?.getBoundingClientRect();
          return box?.width && `${box.x + box.width / 2} ${box.y + box.height / 2}`;
        }"""
        x, y = self.page.wait_for_function(aim, arg=selector).json_value().split()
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
    empty, five, picker, adding, back = TARGETS
    phone = Phone(chromium, server, ms)
    with phone.timing("one link"):
        phone.page.goto("/one-link/1/", wait_until="commit")
        phone.tap("a")
        phone.until("document.querySelector(`a[href='../3/']`)")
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
    phone.page.close()
    phone.page = phone.new_tab()
    with phone.timing(back):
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
