"""What a player does in the editor and at the table."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader


def module(name):
    """Script that gives the page's own copy of a module, as a promise."""
    return f"""import(document.querySelector('script[src$="/{name}.js"]')?.src)"""


def wait_for_queue(page, condition):
    load = f"{module('queue')}.then((found) => (window.queue = found.queue), () => {{}})"
    page.wait_for_function(f"() => window.queue ? {condition} : void {load}", polling=20)


def settle(page):
    """Waits until no edit waits, and the page shows the last answer."""
    wait_for_queue(page, "!queue.waiting().length && !queue.page?.wantsLook()")
    expect(page.locator("body.unsaved")).to_have_count(0)


def edit(page, control):
    """Taps something that changes the roster, and waits until the page shows the change."""
    seen = page.locator("#seen").input_value()
    control.click()
    expect(page.locator("#seen")).not_to_have_value(seen)


def slow_line(page, milliseconds):
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", conditions)


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def choice(page, name):
    return page.locator(f'#choices .choice > button:has(> b:text-matches("^{name}( |$)"))').first


def start(page, game, faction):
    page.goto("/")
    page.locator(".tile", has=page.get_by_text(game, exact=True)).click()
    page.locator(".tile", has=page.get_by_text(faction, exact=True)).click()
    page.get_by_role("button", name="Start a").click()
    page.wait_for_load_state()


def pick(page, opener, *names):
    opener.click()
    for name in names:
        edit(page, choice(page, name))
    if page.locator("#picker[open]").count():
        page.get_by_role("link", name="Done").click()


def unit(within, name):
    """The first unit of that name, unfolded."""
    panel = within.locator(f'.unit:has(> summary > .name > b:text-matches("^([0-9]+x )?{name}( |$)"))').first
    if panel.get_attribute("open") is None:
        panel.locator("> summary .name b").click()
    return panel


def slot(panel, name):
    return panel.locator("> .inside > form .slot > a", has_text=name)


def shows(page, total, verdict):
    expect(page.locator("#total")).to_have_text(str(total))
    expect(page.locator(f"#verdict .{verdict}")).to_be_in_viewport()


def one_more(panel):
    return panel.locator("..").locator("> .stepper > button").last


def printed(page, url):
    page.goto(url)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages]


def piece(page, name):
    return page.locator(".view.at-hand .piece", has=page.locator(f'[data-name]:text-is("{name}")')).first


def wound(within, times):
    for _ in range(times):
        within.get_by_role("button", name="one less").first.click()


def view(page, name):
    page.locator(".views").get_by_role("button", name=name, exact=True).click()


def kept(page):
    """Waits until the device has all that the server lists."""
    page.locator("html[data-offline=ready]").wait_for(timeout=60_000)
