import pytest
from playwright.sync_api import expect

from harness.server import Browser, Server
from tests.helpers import LEGION


@pytest.fixture
def table(phone, stored):
    def sit(text):
        phone.goto(stored(text)["share_url"] + "play/")
        return phone

    return sit


def piece(page, name):
    return page.locator(".piece", has=page.locator(f'[data-name]:text-is("{name}")')).first


def wound(within, times):
    for _ in range(times):
        within.get_by_role("button", name="one less").last.click()


def stat(within, name):
    return within.locator(f'.tracker > .stats > span:has(small:text-is("{name}")) b')


def test_two_turns_with_the_server_gone_and_a_reload(phone, tmp_path):
    with Server(tmp_path) as site:
        made = Browser(site).store(
            LEGION + "Sergeant: Bolt Rifle, Frag Grenade\nPrivate: Bolt Rifle\nSupport Mech: Ion Cannon"
        )
        phone.goto(made["share_url"] + "play/")
        expect(phone.locator("#offline-ready")).to_be_visible()
    phone.context.set_offline(True)
    phone.reload()
    sergeant, private, mech = (piece(phone, name) for name in ("Sergeant", "Private", "Support Mech"))
    sergeant.get_by_label("Order").check()
    sergeant.get_by_label("Frag Grenade: use 1").check()
    wound(private, 5)
    expect(stat(private, "M")).to_have_text("3")
    expect(phone.locator("#dice")).to_have_text("2")
    phone.get_by_role("button", name="Next turn").click()
    wound(private, 3)
    wound(mech, 11)
    for worth in ("55", "8"):
        phone.get_by_label("The worth of an enemy").fill(worth)
        phone.get_by_role("button", name="Add to my kills").click()
    phone.get_by_label("Your scenario points").fill("5")
    phone.get_by_role("button", name="Next turn").click()

    phone.reload()
    expect(phone.locator("#turn")).to_have_text("3")
    expect(phone.locator("#conceded")).to_have_text("8")
    expect(phone.locator("#result")).to_have_text("You lead by 60: Tactical Success")
    expect(stat(mech, "I")).to_have_text("2")
    expect(sergeant.get_by_label("Frag Grenade: use 1")).to_be_checked()
    expect(sergeant.get_by_label("Order")).not_to_be_checked()
    sergeant.get_by_role("link", name="Frag Grenade").first.click()
    expect(phone.get_by_role("dialog")).to_contain_text("Cover gives targets no dodge bonus")
    phone.goto(made["share_url"] + "sheet/")
    expect(phone.locator(".paper")).to_contain_text("Support Mech")
    phone.goto(site.url + "/rosters/")
    expect(phone.get_by_role("link", name="Legion of Mankind warband")).to_be_visible()


def test_the_hivemind_hangs_on_the_brood_mother_and_eggs_hatch(table):
    page = table("Game: Star Breach\nFaction: Hive\nTaskmaster: Needle Gun\nBrood Mother\nDrone Z")
    wound(piece(page, "Taskmaster"), 12)
    expect(page.locator("#conceded")).to_have_text("55")
    expect(stat(piece(page, "Drone Z"), "I")).to_have_text("3*")
    page.get_by_role("button", name="Bring into play").click()
    wound(piece(page, "Brood Mother"), 18)
    for name in ("Drone Z", "Drone Y"):
        expect(stat(piece(page, name), "I")).to_have_text("1")
    page.get_by_role("button", name="Take back").click()
    expect(stat(piece(page, "Drone Z"), "I")).to_have_text("3*")


def test_the_terror_legion_ignores_wounds_and_keeps_its_armor(table):
    sergeant = piece(
        table("Game: Star Breach\nFaction: Terror Legion\nTerror Sergeant: Flamethrower"), "Terror Sergeant"
    )
    wound(sergeant, 7)
    expect(stat(sergeant, "M")).to_have_text("4")
    sergeant.get_by_role("button", name="one more").click()
    expect(stat(sergeant, "A")).to_have_text("6")


def test_a_hunter_has_three_orders_and_a_special_action_apart(table):
    page = table("Game: Star Breach\nFaction: Hunters\nVaria: Line Gun")
    page.get_by_label("Order 2").check()
    page.get_by_label("Special action").check()
    expect(page.locator("#dice")).to_have_text("2")
    expect(page.locator("#specials")).to_have_text("1")


def test_the_mage_picks_a_school_at_the_table(table):
    page = table("Game: Star Breach\nFaction: Raiders\nWandering Mage")
    page.get_by_text("choose before the battle").click()
    page.get_by_label("School of Time").check()
    page.reload()
    expect(page.get_by_label("School of Time")).to_be_checked()


def test_a_model_with_no_card_takes_its_health_at_the_table(table):
    page = table("Game: Dark Age 2017\nFaction: Brood\nGrist")
    page.get_by_label("full health").fill("2")
    wound(page, 1)
    expect(page.locator("#conceded")).to_have_text("0")
    wound(page, 1)
    expect(page.locator("#conceded")).to_have_text("50")


def test_a_squad_falls_below_half_and_is_then_wiped_out(table):
    page = table("Game: Starship Troopers\nFaction: Bugs\nWarrior Bug Unit\n  6x Warrior Bug")
    wound(page, 3)
    expect(page.locator("#weakened")).to_be_hidden()
    wound(page, 1)
    expect(page.locator("#weakened")).to_contain_text("90")
    wound(page, 2)
    expect(page.locator("#conceded")).to_have_text("90")
