"""Four players and four rounds, with a death, a late entry and a corrected result."""

import re

from playwright.sync_api import expect

from tests.browser.desk import pair, type_results
from tests.browser.steps import view, wound
from tests.browser.table import SAVED, end_game, pick, strip
from tests.browser.usable import assert_usable
from tests.helpers import LEGION

WARBAND = LEGION + 'Sergeant "Vane": Bolt Rifle\nPrivate "Pip": Bolt Rifle\n9x Private: Bolt Rifle'  # 80 of 120 UC.
WIN, DRAW, LOSS = 17, 14, 12  # 14%, 12% and 10% of 120.


def sign_up(phone, link, name):
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("a share link or the list itself").fill(WARBAND)
    phone.get_by_role("button", name="Hand in the list").click()
    expect(phone.get_by_role("link", name="Open the warband")).to_be_visible()
    return phone.url


def after_the_battle(phone, home):
    phone.goto(home)
    phone.get_by_role("link", name=re.compile("Record the battle")).click()


def confirm(phone):
    phone.get_by_role("button", name="Confirm").click()
    phone.get_by_role("link", name="Go to the warband").click()
    return int(phone.locator("#treasury").text_content())


def test_a_campaign_of_four_rounds(device):
    desk = device(1280)
    desk.goto("/events/")
    desk.get_by_label("Event name").fill("The Long War")
    desk.get_by_label("Or a campaign").select_option("veterans")
    desk.get_by_role("button", name="Make the event").click()
    link = desk.get_by_label("Players’ link", exact=True).input_value()
    phones = {name: device(320) for name in ("Ann", "Bo", "Cy")}
    homes = {name: sign_up(phone, link, name) for name, phone in phones.items()}

    ((first, second),), (resting,) = pair(desk, 1)
    one, other = phones[first], phones[second]
    for name in (first, second):
        phones[name].goto(homes[name])
        phones[name].get_by_role("button", name=re.compile("the battle")).click()
        expect(phones[name].locator("#signal")).to_have_text(SAVED)
    wound(other.locator(".view.at-hand .piece", has_text="Vane"), 10)
    expect(one.locator("[data-total]").first).to_have_text("55")
    strip(one, "Attack")
    pick(one, "Vane", "Bolt Rifle", "Pip")
    one.get_by_label("Pip” loses").select_option("8")
    pick(one, "Apply")
    view(one, "Score")
    expect(one.locator("[data-total]").first).to_have_text("63")
    end_game(one)
    expect(other.locator("#turn")).to_have_text("Game over")

    other.get_by_role("link", name="Record the battle").click()
    expect(other.get_by_label(re.compile("Fell.*Pip"))).to_be_checked()
    other.get_by_label(re.compile("Own die.*Pip")).select_option("1")
    other.get_by_label(re.compile("Own die.*Vane")).select_option("4")
    assert_usable(other)
    assert confirm(other) == 40 + LOSS + 8 * 70 // 100
    expect(other.get_by_role("heading", name="The dead")).to_be_visible()
    assert_usable(other)
    after_the_battle(one, homes[first])
    expect(one.get_by_label(re.compile("Kills.*Vane"))).to_have_value("1")
    one.get_by_label(re.compile("Advance.*Vane")).select_option("advance-swift")
    assert confirm(one) == 40 + WIN
    after_the_battle(phones[resting], homes[resting])
    assert confirm(phones[resting]) == 40 + DRAW

    phones["Di"] = device(320)
    homes["Di"] = sign_up(phones["Di"], link, "Di")
    phones["Di"].get_by_role("link", name="Open the warband").click()
    expect(phones["Di"].locator("#treasury")).to_have_text(str(40 + DRAW))
    phones["Di"].get_by_role("button", name="Hire and equip").click()
    expect(phones["Di"].locator("#treasury")).to_have_text(f"Treasury: {40 + DRAW} UC")

    funds = {}
    for number in (2, 3, 4):
        tables, _ = pair(desk, number)
        type_results(desk, {name: score for table in tables for name, score in zip(table, (50, 0), strict=True)})
        for name, phone in phones.items():
            after_the_battle(phone, homes[name])
            if name == "Di":
                xp = phone.locator(".showing small").first
                before = xp.text_content()
                phone.get_by_label(re.compile("Fell.*Vane")).check()
                expect(xp).not_to_have_text(before)
                phone.get_by_label(re.compile("Own die.*Vane")).select_option("6")
            funds[name] = confirm(phone)
    winner, loser = tables[0]
    type_results(desk, {winner: 0, loser: 50})
    for name, change in ((winner, LOSS - WIN), (loser, WIN - LOSS)):
        phones[name].reload()
        expect(phones[name].locator("#treasury")).to_have_text(str(funds[name] + change))
    phones[winner].get_by_role("link", name="Ledger").click()
    expect(phones[winner].get_by_text("was corrected from a win")).to_be_visible()
    desk.get_by_role("link", name="Campaign", exact=True).click()
    expect(desk.locator(".growth polyline")).to_have_count(4)
    expect(desk.locator("main")).to_contain_text(f"Private “Pip” ({second}) is dead.")
    desk.set_viewport_size({"width": 320, "height": 740})
    for page in (desk, phones[winner]):
        assert_usable(page)
