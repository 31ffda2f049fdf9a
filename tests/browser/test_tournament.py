"""Nine players, three rounds, a drop and a corrected result."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.desk import pair, type_results
from tests.browser.steps import piece, slow_line, view, wound
from tests.browser.table import SAVED, end_game
from tests.helpers import LEGION

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


def test_a_day_from_sign_up_to_final_standings(device):
    desk, wall = device(1280, timezone_id="Europe/Berlin"), device(1280)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto("/events/")
    desk.get_by_label("Event name").fill("Winter Clash")
    desk.get_by_text("Date, place and house rules").click()
    desk.get_by_label("Start time").fill("2027-01-09T10:00")
    desk.get_by_role("button", name="Make the event").click()
    link = desk.get_by_label("Players’ link", exact=True).input_value()
    phones = {name: device(timezone_id="America/New_York", locale="en-GB") for name in NAMES}
    for name, phone in phones.items():
        phone.on("dialog", lambda dialog: dialog.accept())
        phone.goto(link)
        expect(phone.locator("time")).to_contain_text("4:00")
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("a share link or the list itself").fill(LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
        phone.get_by_role("button", name="Hand in the list").click()
        expect(phone.locator("#my-list")).to_contain_text("is legal")
    wall.goto(f"{link}projector/")

    tables, byes = pair(desk, 1)
    desk.get_by_role("button", name="Start the clock").click()
    expect(wall.get_by_role("timer")).to_have_text(re.compile("89:"))
    one, other = (phones[name] for name in tables[0])
    for phone in (one, other):
        phone.get_by_role("button", name=re.compile("the battle")).click()
        expect(phone.locator("#signal")).to_have_text(SAVED)
    expect(one.locator("#signal")).to_have_text(SAVED)
    wound(piece(other, "Sergeant"), 10)
    view(other, "Score")
    end_game(other)
    expect(one.locator("#result")).to_contain_text(f"Winner: {tables[0][0]}, by 55")
    one, other = (phones[name] for name in tables[1])
    slow_line(one, 400)
    one.get_by_label("You", exact=True).press_sequentially("70")
    one.get_by_label(tables[1][1], exact=True).press_sequentially("8")
    one.keyboard.press("Enter")
    other.get_by_role("button", name="Confirm this score").click()
    expect(other.locator("#my-game")).to_contain_text("Lost: you 8")
    type_results(desk, {tables[2][0]: 5, tables[2][1]: 60, tables[3][0]: 40, tables[3][1]: 0})
    expect(desk.locator("#results")).to_contain_text("Every result is in")
    phones[leaver := tables[3][1]].get_by_role("button", name="Withdraw").click()
    expect(phones[leaver].locator("#my-game")).to_contain_text("You are out of the event")
    games, slip = list(tables), tables[2]

    for number in (2, 3):
        tables, none = pair(desk, number)
        assert len(tables) == 4 and not none and not any(leaver in table for table in tables)
        type_results(desk, {name: score for table in tables for name, score in zip(table, (50, 0), strict=True)})
        games += tables
    desk.get_by_role("link", name="Round 1", exact=True).click()
    type_results(desk, {slip[0]: 60, slip[1]: 5})
    desk.get_by_role("link", name="Settings").click()
    expect(desk.get_by_label("Start time")).to_have_value("2027-01-09T10:00")
    desk.get_by_role("button", name="Close the event").click()

    wins = Counter(table[0] for table in games) + Counter(byes)
    assert len(set(map(frozenset, games))) == 12
    expect(wall.locator(".banner")).to_contain_text("Final standings")
    shown = {
        row.locator("bdi").text_content(): int(row.locator("span").last.text_content())
        for row in wall.locator(".wall li").all()
    }
    assert shown == {name: 3 * wins[name] for name in NAMES} and list(shown.values()) == sorted(
        shown.values(), reverse=True
    )
