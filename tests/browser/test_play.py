import json
import random

import pytest
from playwright.sync_api import expect

from harness.server import Browser, Server
from rosters.formats.roster_json import file_data
from tests.browser.steps import centre, module, piece, view, wound
from tests.browser.table import WARBAND, meet, next_turn, opened, pick, scores, stat, tick
from tests.helpers import LEGION, check, worked_lists


@pytest.mark.keeps
def test_two_turns_with_the_server_gone_and_a_reload(phone, tmp_path):
    with Server(tmp_path) as site:
        made = Browser(site).store(WARBAND)
        phone.goto(made["share_url"] + "play/")
        expect(phone.locator("#offline-ready")).to_be_visible()
    phone.context.set_offline(True)
    phone.reload()
    sergeant, private, mech = (piece(phone, name) for name in ("Sergeant", "Private", "Support Mech"))
    tick(sergeant, "Run")
    opened(sergeant).get_by_label("Frag Grenade: use 1").check()
    wound(private, 5)
    expect(stat(private, "M")).to_have_text("3")
    expect(phone.locator("#turn")).to_have_text("Turn 1 of 6 · 2 to act")
    next_turn(phone)
    wound(private, 3)
    wound(mech, 11)
    view(phone, "Opponent")
    for worth in ("55", "13"):
        phone.get_by_label("Value").fill(worth)
        phone.get_by_role("button", name="Add it as destroyed").click()
    next_turn(phone)

    phone.reload()
    view(phone, "You")
    expect(phone.locator("#turn")).to_contain_text("Turn 3")
    expect(phone.locator("#result")).to_have_text("Ahead so far: You, by 60")
    expect(stat(mech, "I")).to_have_text("2")
    expect(opened(sergeant).get_by_label("Frag Grenade: use 1")).to_be_checked()
    expect(sergeant.get_by_label("Order")).not_to_be_checked()
    sergeant.get_by_role("link", name="Frag Grenade").first.click()
    expect(phone.get_by_role("dialog")).to_contain_text("Cover gives targets no dodge bonus")
    phone.keyboard.press("Escape")
    view(phone, "Rules")
    phone.get_by_label("Search the rules").press_sequentially("ambush")
    expect(phone.locator("#look-ups dt").first).to_have_text("Ambush")
    phone.goto(made["share_url"] + "sheet/")
    expect(phone.locator(".paper")).to_contain_text("Support Mech")
    phone.goto(site.url + "/clubs/")  # It is not kept, so the page that lists the kept games is shown.
    expect(phone.get_by_role("link", name="Legion of Mankind warband")).to_be_visible()


@pytest.mark.keeps
def test_two_phones_merge_after_one_is_offline_for_three_turns(device, stored):
    ann, bo = device(), device()
    meet(ann, bo, stored(WARBAND)["share_url"], WARBAND, "Secure the Sectors")
    expect(bo.locator("#offline-ready")).to_be_visible()
    bo.context.set_offline(True)
    view(ann, "Bo")
    for _ in range(3):
        wound(piece(ann, "Private"), 1)
        wound(piece(bo, "Private"), 1)
        next_turn(ann)
        bo.locator("#next-turn").click()
    view(bo, "Ann")
    wound(piece(bo, "Private"), 8)
    bo.reload()
    expect(bo.locator("#signal")).to_have_text(f"No signal: {3 + 3 + 8} to send")
    bo.context.set_offline(False)
    view(bo, "Bo")
    for page in (ann, bo):
        expect(piece(page, "Private").locator("output")).to_have_text("2")
        expect(page.locator("#turn")).to_contain_text("Turn 4 of 6")
        scores(page, 0, 8)
    bo.evaluate("localStorage.clear()")
    bo.reload()
    scores(bo, 0, 8)
    view(ann, "Score")
    for box in (ann.get_by_label("Centre sector held").last, ann.get_by_label("Centre sector held").first):
        box.check()
    scores(ann, 25, 8)
    box.uncheck()
    for _ in range(2):
        ann.get_by_label("Ann, Sector on the enemy's edge held: one more").click()
    ann.on("dialog", lambda question: question.accept())
    for _ in range(3):
        next_turn(ann)
    ann.get_by_role("button", name="End the game with this score").click()
    expect(bo.locator("#result")).to_have_text("Winner: Ann, by 52 (Narrow Advantage)")
    ann.get_by_role("link", name="Report").click()
    expect(ann.locator("h1")).to_have_text("Winner: Ann, by 52 (Narrow Advantage)")


@pytest.mark.parametrize("titles", [("Outpost garrison", "Endless Tide"), ("Endless Tide", "Endless Tide")])
def test_the_script_and_the_server_give_one_score_and_one_working(device, stored, titles):
    lists = [case["list"] for title in titles for case in worked_lists("starship-troopers") if title in str(case)]
    ann, bo, dice = device(1280), device(), random.Random(1)
    meet(ann, bo, stored(lists[0])["share_url"], lists[-1])
    marks = []
    for at, side in enumerate(json.loads(ann.locator("#play").get_attribute("data-battle"))["sides"]):
        for one in side["pieces"]:
            marks += [["add", f"{at} {t['id']} lost", dice.randint(0, 2 * t["most"])] for t in one["trackers"]]
            marks += [["set", f"{at} {key}", dice.random() < 0.5] for use in one["costs"] for key in use["keys"]]
            marks += [["set", f"{at} {one['id']} area", dice.choice(["", "own", "enemy", "reserve"])]]
    log = ann.evaluate_handle(f"{module('battle/log')}.then((found) => found.log)")
    log.evaluate("(log, marks) => log.add('Random', ...marks, ['set', 'end', true], ['set', 'placed', true])", marks)
    expect(bo.locator("#turn")).to_have_text("Game over")
    lines, verdict = ann.locator("[data-lines] li > *").all_text_contents(), ann.locator("#result").text_content()
    ann.get_by_role("link", name="Report").click()
    expect(ann.locator("h1")).to_have_text(verdict)
    assert len(lines) > 20 and ann.locator(".profile > .working li > *").all_text_contents() == lines


def test_a_double_tap_is_one_turn_which_can_be_taken_back_after_a_reload(table):
    page = table(WARBAND)
    page.mouse.dblclick(*centre(page.locator("#next-turn")))
    page.reload()
    expect(page.locator("#turn")).to_contain_text("Turn 2")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#turn")).to_contain_text("Turn 1")


def test_a_game_that_release_1_kept_opens(phone, stored):
    link = stored(WARBAND)["share_url"]
    phone.goto(link + "play/")
    sergeant, private = (piece(phone, name).get_attribute("data-id") for name in ("Sergeant", "Private"))
    marks = {f"{sergeant} order 0": True, f"{sergeant} used Frag Grenade 0": True, "game kills": "63"}
    kept = {"turn": 3, "lost": {sergeant: 2, private: 8}, "marks": marks, "lasting": {}, "arrivals": []}
    battle = phone.evaluate_handle(f"{module('battle/battle')}.then((found) => found.battle)")
    battle.evaluate("(battle, kept) => { localStorage[`muster play ${battle.home}`] = kept; }", json.dumps(kept))
    phone.reload()
    scores(phone, 63, 8)
    expect(phone.locator("#turn")).to_have_text("Turn 3 of 6 · 1 to act")
    expect(opened(piece(phone, "Sergeant")).get_by_label("Frag Grenade: use 1")).to_be_checked()


def test_twelve_units_fit_two_screens_with_the_turn_in_view(table):
    page = table(LEGION + "Sergeant: Bolt Rifle\n11x Private: Bolt Rifle")
    expect(page.locator(".piece")).to_have_count(12)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 740
    expect(page.locator("#totals")).to_be_in_viewport()


def test_a_condition_is_tracked_and_a_note_shows(table):
    page = table(json.dumps(file_data(check("Game: Dark Age\nFaction: Brood\nGrist")) | {"notes": "Stay in cover"}))
    grist = opened(piece(page, "Grist"))
    for condition in ("panic", "bio-energy", "bio-energy"):
        grist.get_by_label("Add a condition").select_option(condition)
    expect(grist.locator("[data-flags]")).to_have_text("Panic · Bio-Energy ×2")
    expect(page.get_by_text("Stay in cover")).to_be_visible()


def test_the_hivemind_hangs_on_the_brood_mother_and_eggs_hatch(table):
    page = table("Game: Star Breach\nFaction: Hive\nTaskmaster: Needle Gun\nBrood Mother\nDrone Z")
    wound(piece(page, "Taskmaster"), 12)
    scores(page, 0, 55)
    expect(stat(piece(page, "Drone Z"), "I")).to_have_text("3*")
    page.get_by_role("button", name="Bring into play").click()
    wound(piece(page, "Brood Mother"), 18)
    for name in ("Drone Z", "Drone Y"):
        expect(stat(piece(page, name), "I")).to_have_text("1")
    page.get_by_role("button", name="Take back").click()
    expect(stat(piece(page, "Drone Z"), "I")).to_have_text("3*")


def test_a_lasting_state_outlasts_healing_but_not_a_mis_tap(table):
    page = table("Game: Star Breach\nFaction: Terror Legion\nTerror Sergeant: Flamethrower")
    sergeant = piece(page, "Terror Sergeant")
    heal, armor = sergeant.get_by_role("button", name="one more"), stat(sergeant, "A").text_content()
    heal.click()
    expect(sergeant.locator("output")).to_have_text("10")
    wound(sergeant, 7)
    expect(stat(sergeant, "M")).to_have_text("4")
    expect(stat(sergeant, "A")).to_have_text("6")
    heal.click()
    expect(stat(sergeant, "A")).to_have_text(armor)
    wound(sergeant, 1)
    tick(sergeant, "Run")
    heal.click()
    expect(stat(sergeant, "A")).to_have_text("6")


def test_a_hunter_has_three_orders_and_a_special_action_apart(table):
    page = table("Game: Star Breach\nFaction: Hunters\nVaria: Line Gun")
    tick(piece(page, "Varia"), "Run")
    tick(piece(page, "Varia"))
    expect(page.locator("#ask").get_by_role("button", name="Assault")).to_be_disabled()  # It is the same face.
    page.keyboard.press("Escape")
    opened(piece(page, "Varia")).get_by_label("Special action").click()
    pick(page, "Ambush")
    expect(page.locator("#turn")).to_contain_text("2 to act")
    expect(page.locator("[data-specials]")).to_have_text("0")  # Each Hunter has one.


def test_the_mage_picks_a_school_at_the_table(table):
    page = table("Game: Star Breach\nFaction: Raiders\nWandering Mage")
    opened(piece(page, "Wandering Mage")).get_by_text("choose before the battle").click()
    page.get_by_label("School of Time").check()
    page.reload()
    expect(page.get_by_label("School of Time")).to_be_checked()


def test_a_model_with_no_card_takes_its_health_at_the_table(table):
    grist = piece(table("Game: Dark Age 2017\nFaction: Brood\nGrist"), "Grist")
    wound(grist, 1)
    expect(grist).to_have_class("piece")
    opened(grist).get_by_label("full health").fill("2")
    expect(grist.locator("output")).to_have_text("1")
    wound(grist, 1)
    expect(grist).to_contain_class("out")


def test_a_squad_falls_below_half_and_is_then_wiped_out(table):
    page = table("Game: Starship Troopers\nFaction: Bugs\nWarrior Bug Unit\n  6x Warrior Bug\nBrain Bug")
    squad, brain = page.locator(".piece").first, piece(page, "Brain Bug")
    for losses, hold in ((3, 0), (1, 90), (2, 90)):
        wound(squad, losses)
        expect(page.locator("[data-total]").last).to_have_text(str(hold))
    expect(squad).to_contain_class("out")
    wound(brain, 3)
    expect(stat(brain, "CC")).to_have_text("D6")


def test_the_end_asks_where_units_stand_before_it_names_a_winner(device, stored):
    bugs = "Game: Starship Troopers\nFaction: Arachnids\nOptions: Priority Level 1\nWarrior Bug Unit\n  5x Warrior Bug"
    ann, bo = device(), device()
    meet(ann, bo, stored(bugs)["share_url"], bugs)
    view(ann, "Score")
    expect(bo.locator("#totals")).to_have_text("Ann lost 0Bo lost 0")
    ann.get_by_role("button", name="End the game…").click()
    expect(bo.locator("#turn")).to_have_text("Check the score")
    ann.locator("#survivors select").first.select_option("enemy")
    ann.get_by_role("button", name="End the game with this score").click()
    scores(bo, 75, 75 - 75)
    expect(bo.locator("#result")).to_have_text("Winner: Ann, by 75 (Victory)")
