"""A club runs an event of 32 players to its final."""

from playwright.sync_api import expect

from tests.browser.desk import pair
from tests.browser.usable import assert_usable
from tests.helpers import LEGION

SURNAMES = ["Abara", "Öztürk", "Featherstonehaugh", "Ng", "Lindqvist", "Patel"]
GUESTS = [f"{first} {last}" for first in ("Kim", "Ravi", "Ines", "Mo", "Wolfgang") for last in SURNAMES]
FACTIONS = ["Legion of Mankind\nSergeant: Bolt Rifle", "The Dark Path\nKnight of the Dark Path"]
IN_VIEW = "all => all.filter(one => one.getBoundingClientRect().bottom <= innerHeight).length"


def type_results(desk):
    desk.locator(".result [type=number]").evaluate_all("all => all.forEach((one, at) => { one.value = at * 37 % 90 })")
    with desk.expect_navigation():
        desk.get_by_role("button", name="Save the results").click()


def test_from_an_invitation_to_a_final(device):
    desk, phone, wall = device(1280), device(), device(1280)
    wall.set_viewport_size({"width": 1280, "height": 720})
    desk.goto("/clubs/")
    desk.get_by_label("Club name").fill("Harbour Wargamers")
    desk.get_by_label("Your name").fill("Ann")
    desk.get_by_role("button", name="Make the club").click()
    home = desk.url
    desk.get_by_role("link", name="Invite the others").click()
    phone.goto(desk.get_by_label("The link to join", exact=True).input_value())
    phone.get_by_label("Your name").fill("Bo")
    phone.get_by_role("button", name="Join the club").click()
    desk.goto(home)
    desk.get_by_role("link", name="Make a new event").click()
    desk.get_by_label("Event name").fill("Winter Clash")
    desk.get_by_role("button", name="Make the event").click()
    link = desk.get_by_label("Players’ link", exact=True).input_value()
    phone.reload()
    phone.get_by_role("button", name="Enter Winter Clash").click()
    phone.get_by_label("a share link or the list itself").fill(LEGION + "Sergeant: Bolt Rifle")
    phone.get_by_role("button", name="Hand in the list").click()
    lists = (
        f"Player: {name}\nGame: Star Breach\nFaction: {FACTIONS[at % 2]}\n" for at, name in enumerate([*GUESTS, "Ann"])
    )
    desk.get_by_label("Paste a chat").fill("\n".join(lists))
    desk.locator("#add button").click()
    desk.locator("form:has([name=take]) .primary").click()
    expect(desk.locator("#tally")).to_contain_text("32 players")
    desk.locator(".field-of-players").evaluate("list => list.scrollIntoView()")
    assert desk.locator(".field-of-players li").evaluate_all(IN_VIEW) == 32

    wall.goto(f"{link}projector/")
    desk.get_by_role("link", name="Rounds", exact=True).click()
    pair(desk, 1)
    expect(wall.locator(".banner")).to_contain_text("Round 1")
    assert wall.locator(".wall li").evaluate_all(IN_VIEW) == 16
    type_results(desk)
    desk.get_by_text("Play the last rounds as a knockout", exact=True).click()
    desk.get_by_label("players go into the knockout").select_option("8")
    desk.get_by_role("button", name="Save the knockout").click()
    for number in (2, 3, 4):
        pair(desk, number)
        type_results(desk)
    expect(desk.locator("#rounds")).to_contain_text("has won the final")
    expect(wall.locator(".banner")).to_contain_text("has won the final")
    assert wall.locator(".bracket li").evaluate_all(IN_VIEW) == 7
    phone.goto(f"{home}players/")
    expect(phone.locator(".ratings tbody tr")).to_have_count(32)
    desk.set_viewport_size({"width": 320, "height": 740})
    tabs = [home + tab for tab in ("", "players/", "lists/", "members/", "settings/")]
    for address in (*tabs, f"{link}bracket/", f"{link}desk/"):
        desk.goto(address)
        assert_usable(desk)
