"""What a device keeps: it is never passed off as current, shown to the next player, or lost in silence."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import kept, settle, shows, unit, wait_for_queue
from tests.helpers import LEGION, PASSWORD

SIX = LEGION + "Sergeant: Bolt Rifle\n6x Private: Bolt Rifle"
ALL_THAT_IS_KEPT = """async () => {
  const responses = await (await caches.open("muster")).matchAll();
  return (await Promise.all(responses.map((response) => response.text()))).join();
}"""
FILL_THE_STORAGE = """() => {
  for (let size = 1 << 22, at = 0; size; size >>= 1) {
    try { for (;;) localStorage.setItem(`${at++}`, "x".repeat(size)); } catch {}
  }
}"""


def sign_up(page, name):
    page.goto("/account/sign-up/")
    page.get_by_label("Username").fill(name)
    for label in ("Password:", "Password confirmation"):
        page.get_by_label(label).fill(PASSWORD)
    page.get_by_role("button", name="Make an account").click()
    expect(page.get_by_text(f"Signed in as {name}.").first).to_be_visible()


def keep_sheet(page, made):
    page.goto(made["share_url"] + "sheet/")
    kept(page)


def nickname_of(row):
    row.get_by_text("Nickname and notes").click()
    return row.get_by_label("Nickname")


def test_with_no_signal_one_of_six_is_named_and_two_others_go(phone, stored):
    phone.goto(stored(SIX)["edit_url"])
    row = unit(phone, "Private")
    phone.context.set_offline(True)
    nickname_of(row).fill("Bob")
    for _ in range(2):
        phone.get_by_role("button", name="One fewer Private").click()
    phone.context.set_offline(False)
    shows(phone, 4 * 8, "legal")
    expect(phone.locator(".unit .name b", has_text="Bob")).to_have_count(1)


def test_a_name_can_be_typed_through_another_models(device, stored):
    page = device(1280)
    page.goto(stored(LEGION + 'Sergeant: Bolt Rifle\nPrivate "Grunt": Bolt Rifle\nPrivate: Bolt Rifle')["edit_url"])
    row = page.locator(".unit.model").last
    row.locator("> summary").click()
    nickname_of(row).click()
    page.keyboard.type("Grunt")
    wait_for_queue(page, "!queue.waiting().length")
    page.keyboard.type("-2")
    settle(page)
    expect(page.locator(".unit .name b")).to_have_text(
        [re.compile(text) for text in ("Sergeant", "Grunt.?$", "Grunt-2")]
    )


@pytest.mark.keeps
def test_a_kept_sheet_says_how_old_it_is_and_gives_no_verdict(phone, stored):
    keep_sheet(phone, stored(SIX))
    phone.context.set_offline(True)
    phone.reload()
    expect(phone.locator("#kept-copy")).to_contain_text(re.compile(r"kept it on .*\d"))
    expect(phone.locator(".paper")).not_to_contain_text("Verdict: legal")


@pytest.mark.keeps
def test_after_signing_out_the_device_shows_nothing_of_the_account(phone, stored):
    sign_up(phone, "leaves")
    made = stored(LEGION + "Name: Secret plan\nSergeant: Bolt Rifle")
    phone.goto(made["edit_url"])
    keep_sheet(phone, made)
    phone.goto("/rosters/")
    phone.get_by_role("button", name="Sign out").click()
    phone.get_by_role("link", name="Sign in").wait_for()
    kept(phone)
    assert "Secret plan" not in phone.evaluate(ALL_THAT_IS_KEPT)
    assert "Secret plan" not in phone.evaluate("JSON.stringify(localStorage)")


def test_an_edit_that_waits_when_a_session_ends_is_sent_when_its_player_returns(phone, stored):
    sign_up(phone, "returns")
    made = stored(SIX)
    phone.goto(made["edit_url"])
    phone.route("**/edit/", lambda route: route.abort())
    phone.get_by_role("button", name="One fewer Private").click()
    phone.context.clear_cookies(name="sessionid")
    phone.goto("/rosters/")
    phone.unroute_all()
    expect(phone.locator("#waiting")).to_be_hidden()
    phone.goto("/account/sign-in/")
    phone.get_by_label("Username").fill("returns")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()
    expect(phone.locator(".tile")).to_contain_text("40 / 120")


def test_solo_play_says_when_its_taps_cannot_be_stored(phone, stored):
    phone.goto(stored(SIX)["share_url"] + "play/")
    phone.evaluate(FILL_THE_STORAGE)
    for _ in range(2):
        phone.get_by_role("button", name="Sergeant: one less").click()
    expect(phone.locator("#storage-full")).to_be_visible()
    expect(phone.locator(".piece output").first).to_have_text("8")


@pytest.mark.parametrize("page", ["edit/", "play/"])
def test_the_browser_is_asked_to_keep_the_storage(phone, stored, page):
    made = stored(SIX)
    phone.goto(made["edit_url"])
    phone.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    phone.goto(made["share_url"] + page)
    assert phone.evaluate("window.wasAsked")


def test_two_tabs_on_one_count_are_asked_which_stands(phone):
    other = phone.context.new_page()
    for tab in (phone, other):
        tab.goto("/collection/star-breach/legion-of-mankind/")
    phone.get_by_label("Private: owned").fill("5")
    expect(phone.locator("#saving")).to_have_text("Saved.")
    other.get_by_role("button", name="Private: one more owned").click()
    expect(other.locator("#saving")).to_contain_text("is now “5”, and yours is “1”")
    other.get_by_role("button", name="Scout: one more owned").click()
    other.get_by_role("button", name="Keep the other").click()
    expect(other.get_by_label("Private: owned")).to_have_value("5")
    expect(other.get_by_label("Scout: owned")).to_have_value("1")


def test_a_card_that_clashes_in_the_queue_is_saved_once_both_values_were_shown(phone, stored):
    made, other = stored("Game: Dark Age\nFaction: Brood\nCard: Pod | points 50\nPod"), phone.context.new_page()
    phone.goto(made["edit_url"])
    for tab in (phone, other):
        tab.goto(made["share_url"] + "edit/card/?model=Pod")
    for tab, points in ((phone, "55"), (other, "60")):
        tab.get_by_label("Points").fill(points)
        tab.get_by_role("button", name="Save for this force only").click()
        expect(phone.locator("#total")).to_have_text("55")
    expect(other.locator("#waiting")).to_contain_text("Points is now “55”, and yours is “60”")
    other.get_by_role("button", name="Save for this force only").click()
    expect(other.locator("#total")).to_have_text("60")
