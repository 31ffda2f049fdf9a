"""Attacks at the table. Each figure is from the rulebook, or worked by hand."""

from playwright.sync_api import expect

from tests.browser.steps import piece, view, wound
from tests.browser.table import (
    FLENSE,
    PATH,
    WARBAND,
    needs,
    next_turn,
    pick,
    strip,
    tick,
    with_bag,
)
from tests.helpers import LEGION


def test_the_books_own_shot_and_a_close_combat_that_the_attacker_loses(pair):
    ann, bo = pair(WARBAND, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
    tick(piece(bo, "Private"), "Down")
    expect(ann.locator("#latest")).to_contain_text("Down")
    strip(ann, "Attack")
    pick(ann, "Private", "Bolt Rifle", "Private")
    for switch in ("Half range", "High ground"):
        ann.get_by_label(switch).check()
    expect(needs(ann)).to_have_text("Bolt Rifle: 2D6 +6 must beat 2D6 +5")
    ann.get_by_label("Attack dice 1").select_option("12")
    ann.get_by_label("Dodge answer 1").select_option("7")
    pick(ann, "Apply")
    expect(piece(bo, "Private").locator("output")).to_have_text(str(8 - (18 - 12 + 3 - 2)))

    tick(piece(bo, "Sergeant"), "Assault", "Bolt Rifle", "Private")
    bo.get_by_label("Attacker dice 1").select_option("2")
    bo.get_by_label("Target answer 1").select_option("12")
    expect(bo.get_by_text("Private wins")).to_be_visible()
    expect(bo.get_by_label("Private loses")).to_have_value("0")
    expect(bo.get_by_label("Sergeant loses")).not_to_have_value("0")


def test_an_attack_that_both_phones_enter_counts_once_and_cover_fire_sends_its_target_down(pair):
    ann, bo = pair(WARBAND, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
    bo.context.set_offline(True)
    tick(piece(ann, "Sergeant"), "Cover Fire")
    expect(ann.locator("#ask .option b")).to_have_text(["Bolt Rifle", "Another attack"])
    pick(ann, "Bolt Rifle", "Private")
    strip(bo, "Attack")
    bo.locator("#ask .options").last.get_by_role("button", name="Sergeant").click()
    pick(bo, "Bolt Rifle", "Private")
    for page in (ann, bo):
        page.get_by_label("Attack dice 1").select_option("12")
        page.get_by_label("Dodge answer 1").select_option("7")
        page.get_by_label("Private loses").select_option("3")
        pick(page, "Apply")
    bo.context.set_offline(False)
    expect(piece(bo, "Private").locator("[data-flags]")).to_have_text("Down")
    expect(piece(bo, "Private").locator("output")).to_have_text("5")
    assert with_bag(bo, "return left();") == [2, 1]


def test_a_cast_can_heal_a_friend(table):
    page = table(PATH.format("The Path", "Knight of the Path: Mend"))
    wound(piece(page, "Knight of the Path"), 5)
    tick(piece(page, "Knight of the Path"), "Stand and shoot", "Mend", "Knight of the Path")
    page.get_by_label("Cast dice 1").select_option("12")
    expect(page.get_by_label("Knight of the Path regains")).to_have_value("4")


def test_regeneration_leaves_a_model_dying_until_it_heals_or_is_hurt_again(pair):
    ann, bo = pair(FLENSE.replace("MAL 19", "MAL 19, Bleed"), FLENSE.replace("HP 3", "HP 3 | abilities Regeneration"))
    flense = bo.locator("#side-1 .piece")
    strip(ann, "Attack")
    pick(ann, "Flense", "Disk", "Flense")
    ann.get_by_label("Flense loses").select_option("3")
    ann.get_by_label("gains Bleed").check()
    pick(ann, "Apply")
    expect(flense.locator("[data-flags]")).to_have_text("Prone · Bleed · Dying")
    next_turn(bo)
    bo.locator("#running").get_by_role("button", name="Regeneration").click()
    expect(flense.locator("[data-flags]")).to_have_text("Prone · Bleed")
    pick(bo, "OK")
    bo.locator("#running").get_by_role("button", name="Bleed").click()
    bo.get_by_label("Die 1").select_option("15")
    pick(bo, "OK")
    expect(flense.locator("[data-flags]")).to_contain_text("Dying")
    view(bo, "Bo")
    wound(flense, 1)
    expect(flense).to_contain_class("out")
