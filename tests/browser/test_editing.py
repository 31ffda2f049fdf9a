import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import edit, one_more, pick, settle, shows, slot, slow_line, unit
from tests.helpers import LEGION

WARBAND = LEGION + "Sergeant: Bolt Rifle\n8x Private: Bolt Rifle\nCorporal: Bolt Rifle\n3x Scout"


@pytest.fixture
def page(phone, stored):
    phone.goto(stored(WARBAND)["edit_url"])
    return phone


def test_an_edit_is_one_request_and_keeps_scroll_focus_and_untouched_units(page):
    page.locator(".unit").first.evaluate("unit => unit.untouched = true")
    corporal = unit(page, "Corporal")
    relics = slot(corporal, "Relics")
    relics.scroll_into_view_if_needed()
    top, requests = corporal.bounding_box()["y"], []
    relics.click()
    page.get_by_role("button", name="Jetpack").wait_for()
    # Pickers are fetched ahead, whenever the page is idle.
    page.on("request", lambda request: "/pick/" in request.url or requests.append(request.method))
    edit(page, page.get_by_role("button", name="Jetpack"))
    expect(relics).to_be_focused()
    assert requests == ["POST"] and corporal.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert page.locator(".unit").first.evaluate("unit => unit.untouched")


def test_by_keyboard_alone(page):
    def tab_to(control):
        for _ in range(60):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
        pytest.fail("The keyboard never reaches it.")

    sergeant = page.locator(".unit").first
    tab_to(sergeant.locator("> summary"))
    tab_to(slot(sergeant, "Primary weapon"))
    tab_to(page.get_by_role("button", name="Flamethrower"))
    shows(page, 102 + 3, "legal")
    expect(slot(sergeant, "Primary weapon")).to_be_focused()


def test_typing_goes_on_while_the_last_field_is_saved(page):
    page.get_by_text("Name, limit and notes").click()
    page.get_by_label("Roster name").fill("Reds")
    page.keyboard.press("Tab")
    page.keyboard.type("Ann")
    expect(page.get_by_role("heading", level=1)).to_have_text("Reds")
    page.keyboard.type("ika")
    settle(page)
    page.reload()
    expect(page.get_by_label("Player")).to_have_value("Annika")


def test_on_a_slow_line_no_typing_and_no_tap_on_a_stepper_is_lost(phone, stored):
    phone.goto(stored("Game: Starship Troopers\nFaction: Bugs\nWarrior Bug Unit")["edit_url"])
    slow_line(phone, 400)
    phone.get_by_text("Name, limit and notes").click()
    for field, text in [("#name-roster", "Reds"), ("#player-roster", "Ann"), ("#notes-roster", "Slowly typed")]:
        phone.locator(field).focus()
        phone.keyboard.type(text, delay=70)
    more = one_more(unit(phone, "Warrior Bug Unit"))
    for _ in range(6):
        more.click(delay=60)
    shows(phone, 11 * 15, "legal")
    phone.reload()
    assert [phone.locator(f"#{name}-roster").input_value() for name in ("name", "player", "notes")] == [
        "Reds",
        "Ann",
        "Slowly typed",
    ]


def test_notes_are_saved_while_they_are_typed(page):
    page.get_by_text("Name, limit and notes").click()
    notes = page.locator("#notes-roster")
    for seen, text in [("2", "One"), ("3", "Two")]:
        notes.fill(text)
        expect(page.locator("#seen")).to_have_value(seen)
    page.reload()
    expect(notes).to_have_value("Two")


def test_a_picker_filters_and_a_keyword_shows_its_rule(page):
    sergeant = unit(page, "Sergeant")
    slot(sergeant, "Primary weapon").click()
    page.get_by_label("Filter the choices").fill("shotg")
    expect(page.locator(".choice:visible")).to_have_count(1)
    edit(page, page.locator(".choice:visible button"))
    sergeant.get_by_role("link", name="Compact").click()
    expect(page.get_by_role("dialog")).to_contain_text("No -1 I for shooting on an Advance")


def test_a_problem_leads_to_its_soldier_and_undo_takes_it_back(page):
    pick(page, slot(unit(page, "Sergeant"), "Skills"), "Deadeye 2")
    page.locator("#verdict").click()
    page.locator("#findings .links").get_by_role("link", name="Sergeant").click()
    expect(page.locator(".unit > summary").first).to_be_in_viewport()
    edit(page, page.get_by_role("button", name="Undo"))
    shows(page, 102, "legal")


def test_the_filter_finds_with_script_what_it_finds_without(phone, stored):
    phone.goto(stored("Game: Star Breach\nFaction: Legion of Mankind\nSergeant: Bolt Rifle")["edit_url"])
    opener = slot(unit(phone, "Sergeant"), "Primary weapon")
    url = opener.get_attribute("href")
    opener.click()
    for query in ("rifle bolt", "BÖLT-R", "the", "range 24", "free"):
        phone.locator("#filter").fill(query)
        shown = phone.locator("#choices [data-row]:visible > [id]").evaluate_all("all => all.map(one => one.id)")
        assert shown == re.findall(r'id="(take-[^"]+)"', phone.request.get(url, params={"q": query}).text())
        assert shown or query == "free"
