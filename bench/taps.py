"""How a tap feels: Chromium with its CPU slowed four times, on a line with a round trip of 150 ms."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from bench import lists
from harness.server import Browser, Server
from rosters.formats.roster_json import dump

ROUND_TRIP = 150
KINDS = ("duplicate", "undo")
TAPS = 21  # Of each kind.
# A message that is posted from a frame's callback arrives once that frame is painted.
WATCH = """() => addEventListener("click", ({ timeStamp }) => {
  let frames = 0, taken = 99;
  const frame = () => {
    frames += 1;
    if (document.querySelector("[data-taps]")) taken = frames;
    else if (frames < 9) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  window.felt = new Promise((resolve) => new MutationObserver((_, observer) => {
    observer.disconnect();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve([performance.now() - timeStamp, taken]);
    requestAnimationFrame(() => port2.postMessage(0));
  }).observe(document.getElementById("seen"), { attributeFilter: ["value"] }));
}, true)"""


def measure(server: Server) -> tuple[dict[str, float], int]:
    """For each kind of tap, the median milliseconds beyond the round trip; and the most frames until a tap showed."""
    made = Browser(server).store(dump(lists.warband(1, "legion-of-mankind").roster))
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 360, "height": 740})
        page.goto(made["edit_url"])
        page.evaluate(WATCH)
        unit = page.locator(".unit").nth(3)
        unit.locator("> summary .name b").click()
        slowed = page.context.new_cdp_session(page)
        slowed.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        slowed.send("Network.enable")
        line = {"offline": False, "latency": ROUND_TRIP, "downloadThroughput": -1, "uploadThroughput": -1}
        slowed.send("Network.emulateNetworkConditions", line)
        felt = []
        for number in range(2 * TAPS):
            page.wait_for_timeout(700)
            (page.locator("#undo") if number % 2 else unit.locator("[id^=duplicate]")).click()
            felt.append(page.evaluate("felt"))
    medians = {kind: statistics.median(ms for ms, _ in felt[at::2]) - ROUND_TRIP for at, kind in enumerate(KINDS)}
    return medians, max(frames for _, frames in felt)
