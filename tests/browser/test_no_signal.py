"""A player who has been online once has their things with no signal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import kept, settle, unit
from tests.helpers import LEGION

pytestmark = pytest.mark.keeps


@pytest.fixture
def roster(phone, stored):
    """Its owner has opened only its editor."""
    made = stored(LEGION + "Name: Vane\nSergeant: Flamethrower\n2x Private: Bolt Rifle")
    phone.goto(made["edit_url"])
    phone.wait_for_url("**/edit/")
    kept(phone)
    return made["share_url"]


def test_the_app_opens_on_the_rosters_and_all_their_pages_say_their_age(phone, roster):
    phone.context.set_offline(True)
    phone.goto("/rosters/")
    expect(phone.locator(".tile")).to_contain_text("Not checked")
    phone.locator(".tile", has_text="Vane").click()
    phone.locator(".tabs").wait_for()
    unit(phone, "Sergeant").get_by_role("link", name="Flamethrower", exact=True).click()
    expect(phone.locator("#rule")).to_contain_text("Range")
    pages = {f"{roster}{view}": "Sergeant" for view in ("", "sheet/", "cards/", "play/")}
    pages |= {"/games/star-breach/core/": "core rules", "/games/star-breach/factions/legion-of-mankind/": "Medic"}
    for address, words in (pages | {"/help/": "Your first list", "/help/battles/": "Start a battle"}).items():
        phone.goto(address)
        expect(phone.locator("main")).to_contain_text(words)
        expect(phone.locator("#kept-copy")).to_contain_text(re.compile(r"kept it on .*\d"))
        for link in phone.locator(".to-help").all():
            assert link.evaluate("link => caches.match(link.href, { ignoreVary: true }).then(Boolean)"), address
    assert phone.locator(".manual img").first.evaluate("image => image.naturalWidth") > 0

    phone.goto("/rosters/")
    duplicate = phone.get_by_role("button", name="Duplicate (needs a signal)")
    duplicate.click()
    expect(phone.get_by_role("alert").filter(has_text="needs a signal")).to_be_in_viewport()
    expect(phone.get_by_role("link", name="View", exact=True)).to_be_visible()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Duplicate").click()
    expect(phone.locator(".tile")).to_have_count(2)


def test_what_is_kept_follows_an_edit_and_goes_with_its_roster(phone, roster):
    phone.get_by_role("button", name="One more Private").click()
    settle(phone)
    kept(phone)
    phone.context.set_offline(True)
    phone.goto(f"{roster}sheet/")
    expect(phone.locator(".paper")).to_contain_text("3x Private")
    phone.context.set_offline(False)
    phone.goto("/rosters/")
    phone.get_by_role("button", name="Leave", exact=True).click()
    phone.get_by_text("Nothing yet").wait_for()
    kept(phone)
    phone.context.set_offline(True)
    phone.goto(f"{roster}sheet/")
    expect(phone.locator("h1")).to_have_text("This page needs a signal")


def test_a_battle_that_was_only_set_up_can_be_played(phone, roster):
    phone.goto(f"{roster}battles/")
    phone.get_by_role("button", name="Start the battle").click()
    table = phone.get_by_role("link", name="Go to the table").get_attribute("href")
    kept(phone)
    phone.context.set_offline(True)
    phone.goto("/rosters/")
    expect(phone.locator(f'a[href="{table}"]')).to_be_visible()
    phone.goto(f"{roster}play/")
    expect(phone).to_have_url(re.compile(table))
    expect(phone.locator("main")).to_contain_text("Sergeant")
