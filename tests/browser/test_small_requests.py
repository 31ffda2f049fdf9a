"""Polling, search and small actions."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def desk(device):
    page = device()
    page.goto("/events/")
    page.get_by_label("Event name").fill("Clash")
    page.get_by_role("button", name="Make the event").click()
    page.get_by_label("A name on each line").fill("Ann\nBo\nCy\nDi")
    page.get_by_role("button", name="Check the names").click()
    page.get_by_role("button", name="Import the ticked").click()
    page.get_by_text("4 players").first.wait_for()
    page.wait_for_load_state()
    return page


def test_checking_in_with_no_signal_says_so_and_works_afterwards(desk):
    desk.context.set_offline(True)
    desk.locator(".check-in", has_text="Ann").click()
    expect(desk.get_by_text("Muster cannot be reached")).to_be_visible()
    desk.context.set_offline(False)
    desk.locator(".check-in", has_text="Bo").dblclick()
    expect(desk.locator("#tally")).to_contain_text("1 checked in")
    expect(desk.get_by_text("Muster cannot be reached")).to_have_count(0)


def test_the_rounds_page_follows_another_tab_around_a_typed_score(desk):
    desk.get_by_role("link", name="Rounds", exact=True).click()
    desk.get_by_role("button", name="Pair round 1").click()
    scores = desk.locator(".result label input")
    scores.first.fill("5")
    other = desk.context.new_page()
    other.goto(desk.url)
    for at, score in enumerate("1234"):
        other.locator(".result label input").nth(at).fill(score)
    other.get_by_role("button", name="Start the clock").click()
    expect(desk.get_by_role("button", name="Pause the clock")).to_be_visible()
    assert [one.input_value() for one in scores.all()] == ["5", "", "3", "4"]
    other.get_by_role("button", name="Pair round 2").click()
    expect(desk.get_by_text("Change round 2")).to_be_visible()
    assert [one.input_value() for one in scores.all()] == [""] * 4


def test_a_search_answers_as_it_is_typed_and_survives_a_reload(phone):
    phone.goto("/search/")
    phone.get_by_role("searchbox").fill("jetpack")
    expect(phone.locator("#found")).to_contain_text("Jetpack")
    phone.wait_for_url("**/search/?q=jetpack*")
    phone.reload()
    expect(phone.locator("#found")).to_contain_text("Jetpack")


def test_a_review_whose_columns_were_changed_is_read_again_before_it_is_accepted(phone):
    phone.goto("/collection/star-breach/legion-of-mankind/")
    phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    phone.locator("#list").fill("Name,Owned,Painted\nPrivate,5,2")
    phone.get_by_role("button", name="Check the models").click()
    phone.get_by_text("Columns:").click()
    phone.locator(".taken-columns select").last.select_option("")
    phone.locator("#accept").click()
    expect(phone.get_by_text("Columns:")).not_to_contain_text("Painted")
    phone.get_by_role("button", name="Import the ticked").click()
    phone.get_by_role("link", name="See or undo the import").wait_for()
    phone.goto("/collection/")
    expect(phone.locator(".tile")).to_contain_text("5 owned, 0 painted")
