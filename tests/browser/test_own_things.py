"""House rules, cards and models, in a real browser. Every card value is made up."""

from playwright.sync_api import expect

from tests.browser.steps import shows, slow_line
from tests.browser.usable import assert_usable
from tests.helpers import LEGION


def test_a_card_is_typed_without_leaving_the_keyboard(phone):
    phone.goto("/cards/dark-age/card/?faction=forsaken")
    phone.get_by_text("More stats and attacks").click()
    phone.get_by_label("Model name").focus()
    phone.keyboard.type("Bane\n50\n4/500\n1\nnever p\nanim\nShade\n\n3\n4\n14\n4\n12\n")
    phone.keyboard.type("Saw\n1\n2\n6\n1\n4x2\n0\n\npier\n\n\n\n")
    expect(phone.get_by_text("Saved Bane.")).to_be_visible()
    expect(phone.get_by_label("Model name")).to_be_focused()
    phone.goto("/cards/dark-age/")
    expect(phone.locator("#cards")).to_contain_text("Abilities: Animosity (Shade), Never Panic")
    expect(phone.locator("#cards")).to_contain_text("Attack Saw: AG 1, # 2, AS 6, RF 1, PW 4x2, RN 0, Pierce")


def test_steppers_lose_no_tap_on_a_bad_line(phone):
    phone.goto("/collection/star-breach/legion-of-mankind/")
    slow_line(phone, 300)
    phone.get_by_role("button", name="Private: one more owned").click(click_count=5)
    phone.route("**/collection/**", lambda route: route.abort())
    phone.get_by_role("button", name="Private: one more painted").click(click_count=2)
    expect(phone.locator("#saving")).to_contain_text("Not saved yet")
    phone.unroute_all()
    phone.reload()
    expect(phone.locator("#saving")).to_have_text("Saved.")
    phone.goto("/collection/")
    expect(phone.locator(".tile")).to_contain_text("5 owned, 2 painted")


def test_house_rules_from_the_forms_to_a_roster_on_usable_pages(device, stored):
    page = device(320)

    def go(role, name):
        with page.expect_navigation():
            page.get_by_role(role, name=name).first.click()
        assert_usable(page)

    page.goto(stored(LEGION + "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle")["edit_url"])
    page.goto("/rulesets/")
    page.get_by_label("Name").fill("Tuesday club")
    go("button", "Make the house rules")
    go("link", "Legion of Mankind")
    go("link", "Private")
    page.get_by_label("Price").fill("7")
    go("button", "Save the change")
    go("link", "Text")
    go("link", "View")
    go("link", "Legion of Mankind warband")
    page.get_by_role("button", name="Use these rules").click()
    shows(page, 14, "legal")
    for url in (
        "/rulesets/own-game/",
        "/cards/dark-age/card/",
        "/cards/dark-age/import/",
        "/collection/dark-age/brood/",
    ):
        page.goto(url)
        assert_usable(page)
