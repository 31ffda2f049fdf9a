import re

from playwright.sync_api import expect

from tests.browser.steps import edit, one_more, pick, shows, slot, start, unit


def test_a_warband_from_the_home_page_to_a_strangers_sheet(phone, device):
    start(phone, "Star Breach", "Legion of Mankind")
    add = phone.get_by_role("link", name="Add soldier")
    pick(phone, add, "Support Mech", "Assault Mech", "Medic", "Corporal", "Corporal", *["Private"] * 5)
    shows(phone, 20 + 18 + 10 + 2 * 14 + 5 * 8, "legal")
    pick(phone, slot(unit(phone, "Support Mech"), "Primary weapon"), "Flame Cannon")
    shows(phone, 118, "illegal")
    expect(phone.locator("#findings")).to_contain_text("Specialists cost 50 UC; at 120 UC the cap is 48.")
    edit(phone, phone.get_by_role("button", name=re.compile("Swap Flame Cannon for .+ on Support Mech")))
    pick(phone, slot(unit(phone, "Sergeant"), "Relics"), "Jetpack", "Battle Forged Armor")
    shows(phone, 120, "legal")

    phone.get_by_role("link", name="Share").click()
    stranger = device()
    stranger.goto(phone.get_by_label("Share link", exact=True).input_value())
    expect(stranger.locator(".figures")).to_contain_text("legal 120 / 120 UC")
    expect(stranger.get_by_role("link", name="Edit")).to_have_count(0)
    stranger.get_by_role("link", name="Jetpack").click()
    expect(stranger.get_by_role("dialog")).to_contain_text("Moves ignoring all terrain rules")
    stranger.keyboard.press("Escape")
    stranger.get_by_role("link", name="Sheet").click()
    expect(stranger.locator(".paper")).to_contain_text("Order dice 11")


def test_two_thousand_points_of_mobile_infantry_with_a_mixed_squad(phone):
    start(phone, "Starship Troopers", "Mobile Infantry")
    shows(phone, 105 + 2 * 220, "legal")
    pick(phone, phone.locator(".options a", has_text="Priority Level"), "Priority Level 2")
    squad = unit(phone, "Power Suit Squad")
    edit(phone, one_more(squad))
    pick(phone, slot(unit(squad, "Cap Trooper"), "Suit"), "M8 Ape")
    expect(squad).to_contain_text("4x Cap Trooper")
    pick(phone, slot(squad, "Equipment"), "Lizard Line")
    so_far = 545 + 30 + 165 + (5 * 5 + 10)
    shows(phone, so_far, "legal")
    more = ["Lieutenant", "NCO", "Power Suit Squad", "Power Suit Squad", "Power Suit Squad", "Slingshot"]
    pick(phone, phone.get_by_role("link", name="Add to platoon"), *more)
    pick(phone, slot(unit(phone, "Lieutenant"), "Heroic traits"), "Fleet Liaison", "Sniper")
    shows(phone, so_far + 120 + 105 + 3 * 220 + 300 + 20 + 20, "legal")
    expect(phone.locator("#status")).to_contain_text("2000 / 2000")


def test_a_dark_age_force_becomes_legal_as_cards_are_entered(phone):
    start(phone, "Dark Age", "The Forsaken")
    pick(phone, phone.locator(".options a"), "Saint Mary")
    pick(phone, phone.get_by_role("link", name="Add model"), "Flense", "Flense", "Judah")
    shows(phone, "120+", "unverified")
    phone.get_by_role("link", name="Enter the availability of Flense").click()
    phone.get_by_label("Availability").fill("4/500")
    phone.get_by_role("button", name="Save here and in my library").click()
    shows(phone, "120+", "unverified")
    phone.get_by_role("link", name="Enter the points of Judah").click()
    phone.get_by_label("Points").fill("95")
    phone.get_by_label("Abilities, with commas").press_sequentially("never panic")
    phone.get_by_role("button", name="Save here and in my library").click()
    shows(phone, 215, "legal")
    expect(phone.locator("#findings")).to_contain_text("Judah: points 95; abilities Never Panic")


def test_the_editor_without_javascript(device):
    page = device(java_script_enabled=False)
    start(page, "Star Breach", "Legion of Mankind")
    page.get_by_role("link", name="Add soldier").click()
    page.get_by_role("button", name="Private 8 UC").click()
    page.get_by_role("link", name="Done").click()
    slot(unit(page, "Private"), "Relics").click()
    page.get_by_role("button", name="Jetpack").click()
    unit(page, "Private").get_by_text("Nickname and notes").click()
    unit(page, "Private").get_by_label("Nickname").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.locator(".unit").last).to_contain_text("Private Bo")
    expect(page.locator("#total")).to_have_text("10")
