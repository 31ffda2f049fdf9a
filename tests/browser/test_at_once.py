"""What a tap shows before the server has answered it."""

from playwright.sync_api import expect

from tests.browser.steps import choice, edit, one_more, settle, shows, unit
from tests.helpers import LEGION


def opened(phone, stored):
    with phone.expect_response("**/pick/roster/units/") as ahead:
        phone.goto(stored(LEGION + "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle")["edit_url"])
    ahead.value.finished()
    phone.wait_for_timeout(200)


def test_a_tap_shows_its_row_and_the_servers_figure_but_no_verdict(phone, stored):
    opened(phone, stored)
    phone.context.set_offline(True)
    phone.locator("#add-roster").click()
    choice(phone, "Private").click()
    expect(phone.locator("#picker .total")).to_have_text("24")  # The Sergeant is free, and a Private is 8.
    choice(phone, "Scout").click()
    expect(phone.locator("#list .pending b")).to_have_text(["Add Private", "Add Scout"])
    expect(phone.locator("#total")).to_have_text("24")  # The server has given no figure for both.
    expect(phone.locator("#verdict")).to_have_text("Not saved")
    phone.context.set_offline(False)
    settle(phone)
    expect(phone.locator("#total")).to_have_text("32")
    expect(phone.locator(".pending")).to_have_count(0)


def test_a_tap_that_is_discarded_takes_its_figure_with_it(phone, stored):
    opened(phone, stored)
    phone.context.set_offline(True)
    phone.locator("#add-roster").click()
    choice(phone, "Private").click()
    phone.get_by_text("Show the unsaved changes").click()
    phone.get_by_role("button", name="Discard").click()
    expect(phone.locator("#total")).to_have_text("16")
    expect(phone.locator(".pending")).to_have_count(0)


def test_a_picker_of_an_earlier_revision_is_never_shown(phone, stored):
    opened(phone, stored)
    phone.route("**/pick/**", lambda route: route.abort())
    edit(phone, one_more(unit(phone, "Private")))
    shows(phone, 24, "legal")
    phone.locator("#add-roster").click()
    expect(phone.locator("#picker [data-loading]")).to_contain_text("cannot be reached")


def test_a_stepper_says_where_it_is_going(phone, stored):
    opened(phone, stored)
    phone.context.set_offline(True)
    phone.get_by_role("button", name="One fewer Private").click()
    expect(phone.locator(".stepper [data-soon]")).to_have_attribute("data-soon", "1")


def test_two_taps_lead_from_the_home_page_to_an_empty_list(phone):
    phone.goto("/")
    phone.locator(".tile.game", has_text="Star Breach").click()
    phone.get_by_role("button", name="Start an empty list of Hunters").click()
    expect(phone.locator("#status")).to_contain_text("0 / 120 UC")


def test_no_verdict_shows_while_a_later_tap_waits(phone, stored):
    opened(phone, stored)
    held = []
    phone.route("**/edit/", lambda route: held.append(route))
    phone.locator("#add-roster").click()
    choice(phone, "Private").click()
    choice(phone, "Scout").click()
    held[0].continue_()
    expect(phone.locator("#list .name b", has_text="3x Private")).to_have_count(1)
    expect(phone.locator("#list .pending b")).to_have_text(["Add Scout"])
    expect(phone.locator("#verdict")).to_have_text("Saving…")
