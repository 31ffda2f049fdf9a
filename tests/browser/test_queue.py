"""A hurried player on a bad line."""

import pytest
from playwright.sync_api import expect

from harness.server import Browser
from tests.browser.steps import centre, choice, edit, settle, shows, slot, slow_line, unit
from tests.helpers import LEGION

WARBAND = LEGION + "Limit: 40\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle\nMedic\nScout"  # 0 + 14 + 10 + 8


@pytest.fixture
def made(stored):
    return stored(WARBAND)


@pytest.fixture
def saved(server, made):
    return lambda: Browser(server).read(made["id"])


@pytest.fixture
def page(device, made):
    phone = device(has_touch=True)
    phone.goto(made["edit_url"])
    return phone


def nickname(page, name):
    panel = unit(page, name)
    panel.get_by_text("Nickname and notes").click()
    return panel.get_by_label("Nickname")


def notes(page):
    page.get_by_text("Name, limit and notes").click()
    page.locator("#notes-roster").click()
    page.keyboard.press("Control+End")
    return page.locator("#notes-roster")


def test_typing_and_at_once_a_tap_shows_both_and_says_so_meanwhile(page, saved):
    slow_line(page, 300)
    nickname(page, "Corporal").press_sequentially("Bo")
    unit(page, "Corporal").get_by_role("button", name="Duplicate").tap()
    assert page.locator("#verdict").inner_text() == "Saving…"
    shows(page, 32 + 14, "illegal")
    assert [unit["nickname"] for unit in saved()["units"]] == ["", "Bo", "", "", ""]


def test_typing_and_at_once_undo_takes_all_the_typing_back(page, saved):
    slow_line(page, 300)
    field = nickname(page, "Corporal")
    field.press_sequentially("Bob", delay=500)
    page.get_by_role("button", name="Undo").tap()
    settle(page)
    assert field.input_value() == saved()["units"][1]["nickname"] == ""


@pytest.mark.parametrize("latency", [0, 300])
def test_each_tap_on_add_counts_though_the_rows_change_under_the_finger(page, saved, latency):
    page.get_by_role("link", name="Add soldier").tap()
    place = centre(choice(page, "Private"))
    slow_line(page, latency)
    for _ in range(4):
        page.touchscreen.tap(*place)
        page.wait_for_timeout(250)
    settle(page)
    assert [unit["name"] for unit in saved()["units"]][4:] == ["Private"] * 4
    expect(page.locator("#picker .total")).to_have_text(str(32 + 4 * 8))


@pytest.mark.parametrize(("button", "total"), [("Remove", 32 - 14), ("Duplicate", 32 + 14)])
def test_a_double_tap_counts_once_and_never_lands_on_what_replaced_its_button(page, saved, button, total):
    unit(page, "Medic")
    place = centre(unit(page, "Corporal").get_by_role("button", name=button, exact=True))
    page.mouse.dblclick(*place, delay=20)
    settle(page)
    assert saved()["total"] == total
    expect(page.locator(".unit[open]", has_text="Medic")).to_have_count(1)


def test_the_second_tap_on_a_choice_does_not_reach_the_page_behind_the_picker(page, saved):
    slot(unit(page, "Corporal"), "Primary weapon").tap()
    place = centre(choice(page, "Flamethrower"))
    page.wait_for_timeout(600)  # It may lie just where the slot did.
    page.touchscreen.tap(*place)
    expect(page.locator("#picker")).to_be_hidden()
    page.evaluate("addEventListener('click', () => window.landed = true)")
    page.touchscreen.tap(*place)
    assert (page.evaluate("window.landed"), saved()["total"]) == (None, 32 + 3)


@pytest.mark.parametrize("arrived", [False, True])
def test_if_the_second_of_two_taps_fails_the_page_says_so_and_it_is_applied_once(page, saved, arrived):
    posts = []

    def line(route):
        posts.append(route)
        if len(posts) == 1:
            return route.continue_()
        if arrived:
            route.fetch()
        return route.abort()

    page.route("**/edit/", line)
    for name in ("Corporal", "Scout"):
        unit(page, name).get_by_role("button", name="Duplicate").tap()
    expect(page.get_by_role("alert")).to_contain_text("1 change is not saved yet")
    expect(page.locator("#verdict")).to_have_text("Not saved")
    page.unroute("**/edit/")
    shows(page, 32 + 14 + 8, "illegal")
    assert saved()["total"] == 32 + 14 + 8


def test_a_wifi_sign_in_page_is_not_taken_for_an_answer(page, saved):
    page.route(
        "**/edit/", lambda route: route.fulfill(body="<h1>Accept our terms</h1>", content_type="text/html"), times=2
    )
    unit(page, "Scout").get_by_role("button", name="Remove").tap()
    shows(page, 24, "legal")
    assert saved()["total"] == 24


@pytest.mark.keeps
def test_with_no_signal_edits_wait_survive_a_reload_and_are_sent_when_it_returns(page, saved):
    page.wait_for_function(
        "() => caches.match(location.pathname).then((kept) => kept && navigator.serviceWorker.ready)"
    )
    page.wait_for_timeout(300)
    page.context.set_offline(True)
    nickname(page, "Scout").press_sequentially("Kit")
    unit(page, "Medic").get_by_role("button", name="Remove").tap()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("not saved yet")
    page.get_by_text("Show the unsaved changes").tap()
    expect(page.locator("#waiting")).to_contain_text("Remove (Medic)")
    expect(page.locator(".unit").last.get_by_label("Nickname")).to_have_value("Kit")
    page.context.set_offline(False)
    shows(page, 22, "legal")
    assert saved()["units"][-1]["nickname"] == "Kit"


def test_edits_of_a_closed_tab_are_sent_from_any_page_which_then_shows_them(page, made):
    page.route("**/edit/", lambda route: route.abort())
    unit(page, "Medic").get_by_role("button", name="Remove").tap()
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(made["share_url"])
    expect(page.locator(".figures")).to_contain_text("legal 22 / 40 UC")


def test_a_link_waits_for_what_was_typed(page):
    slow_line(page, 300)
    nickname(page, "Scout").press_sequentially("Kit")
    page.get_by_role("link", name="Sheet").tap()
    page.wait_for_url("**/sheet/", wait_until="domcontentloaded")
    assert "Kit" in page.locator(".paper").inner_text()


def test_an_edit_that_can_no_longer_apply_is_shown_with_its_text(page, device, made):
    page.context.set_offline(True)
    nickname(page, "Scout").press_sequentially("Kit Carson")
    laptop = device()
    laptop.goto(made["edit_url"])
    edit(laptop, unit(laptop, "Scout").get_by_role("button", name="Remove"))
    page.context.set_offline(False)
    shows(page, 24, "legal")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(
        "Nickname of Scout was not saved. That is no longer in the roster"
    )
    expect(page.get_by_role("alert")).to_contain_text("Kit Carson")
    page.get_by_role("button", name="Dismiss").last.tap()


def test_notes_keep_focus_and_the_sentence_through_an_edit_from_elsewhere(page, device, made, saved):
    laptop = device()
    laptop.goto(made["edit_url"])
    field = notes(page)
    notes(laptop)
    laptop.keyboard.type("Bring dice.")
    settle(laptop)
    for words in ("Hold the ", "left flank ", "to the end."):
        page.keyboard.type(words, delay=20)
        settle(page)
        expect(field).to_be_focused()
    assert field.input_value() == saved()["roster"]["notes"] == "Bring dice.\nHold the left flank to the end."


def test_a_nickname_that_replaces_another_is_mentioned(page, device, made):
    laptop = device()
    laptop.goto(made["edit_url"])
    nickname(laptop, "Scout").press_sequentially("Al")
    settle(laptop)
    nickname(page, "Scout").press_sequentially("Bo")
    expect(page.get_by_role("alert")).to_contain_text("yours replaced “Al”")


def test_a_card_is_kept_through_a_reload_a_mistake_and_a_dead_signal(phone, stored):
    made = stored("Game: Dark Age\nFaction: Forsaken\nOptions: Saint Mary\nJudah")
    phone.goto(made["edit_url"])
    phone.get_by_role("link", name="Enter the points of Judah").click()
    phone.get_by_label("Points").press_sequentially("95")
    phone.get_by_label("Availability").press_sequentially("lots")
    phone.reload()
    phone.get_by_role("button", name="Save here and in my library").click()
    expect(phone.get_by_role("alert")).to_contain_text("Availability is C")
    phone.get_by_label("Availability").fill("C")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Save here and in my library").click()
    expect(phone.get_by_role("alert")).to_contain_text("1 change is not saved yet")
    phone.context.set_offline(False)
    expect(phone.locator("#total")).to_have_text("95")


def test_ticking_a_unit_brings_proposals_without_it(page, saved):
    edit(page, unit(page, "Medic").get_by_role("button", name="Remove"))
    page.goto(f"{page.url}finish/")
    slow_line(page, 300)
    page.get_by_text("Rule some units out").tap()
    for name in ("Private", "Scout"):
        page.get_by_label(name, exact=True).check()
    page.get_by_role("button", name="Accept proposal 1").tap()
    page.locator("#total").wait_for()
    names = [unit["name"] for unit in saved()["units"]]
    assert saved()["total"] > 22 and not {"Private", "Scout"} & set(names[3:])


def test_copy_as_text_copies_the_list_and_never_an_error_page(device, server, made):
    page = device(permissions=["clipboard-read", "clipboard-write"])
    page.goto(made["share_url"])
    page.get_by_role("link", name="Copy as text").click()
    page.get_by_text("Copied").wait_for()
    Browser(server).send("DELETE", f"/api/v1/rosters/{made['id']}", Authorization=f"Bearer {made['key']}")
    page.get_by_role("link", name="Copy for chat").click()
    page.get_by_text("Not copied: it is gone").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Game: Star Breach")
