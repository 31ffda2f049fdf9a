"""What a player does in the editor."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def edit(page, control):
    """Taps something that changes the roster, and waits until the page shows the change."""
    seen = page.locator("#seen").input_value()
    control.click()
    expect(page.locator("#seen")).not_to_have_value(seen)


def start(page, game, faction):
    page.goto("/")
    page.locator(".tile", has=page.get_by_text(game, exact=True)).click()
    page.locator(".tile", has=page.get_by_text(faction, exact=True)).click()
    page.get_by_role("button", name="Start a").click()
    page.wait_for_load_state()


def pick(page, opener, *names):
    opener.click()
    for name in names:
        edit(page, page.locator(f'#choices .choice > button:has(> b:text-matches("^{name}( |$)"))').first)
    if page.locator("#picker[open]").count():
        page.get_by_role("link", name="Done").click()


def unit(within, name):
    """The first unit of that name, unfolded."""
    panel = within.locator(f'.unit:has(> summary > .name > b:text-matches("^([0-9]+x )?{name}( |$)"))').first
    if panel.get_attribute("open") is None:
        panel.locator("> summary").click()
    return panel


def slot(panel, name):
    return panel.locator("> form .slot > a", has_text=name)


def shows(page, total, verdict):
    expect(page.locator("#total")).to_have_text(str(total))
    expect(page.locator(f"#verdict .{verdict}")).to_be_in_viewport()
