"""Small things that a newcomer meets."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import edit, settle, unit, view
from tests.helpers import LEGION, worked_list

JETPACK = LEGION + "Sergeant: Flamethrower, Jetpack, Battle Forged Armor\n3x Private: Bolt Rifle"


def test_a_tap_explains_a_stat_a_currency_a_price_and_a_dagger(phone, stored):
    phone.goto(stored(JETPACK)["share_url"])
    taps = {
        "Initiative": phone.locator(".stats small", has_text="I"),
        "Universal Credits": phone.locator(".profile .cost"),
        "square brackets": phone.locator(".profile span.quiet", has_text="["),
        "Changed by": phone.locator("mark"),
        "Damage": phone.locator(".weapons th", has_text="Dmg"),
    }
    for words, place in taps.items():
        place.first.click()
        expect(phone.locator("#tip")).to_contain_text(words)
    phone.locator("h1").click()
    expect(phone.locator("#tip")).to_be_empty()


def test_a_tap_on_a_stat_of_an_open_row_leaves_it_open(phone, stored):
    phone.goto(stored(JETPACK)["edit_url"])
    row = unit(phone, "Private")
    row.locator("summary .stats > span").nth(2).click()
    expect(phone.locator("#tip")).to_contain_text("Health")
    expect(row).to_have_attribute("open", "")


def test_enter_adds_the_unit_that_is_named_and_never_one_that_only_mentions_it(device, stored):
    page = device(1280)
    page.goto(stored(worked_list("Squad-wide prices"))["edit_url"])
    page.locator("#recruits .choice").first.wait_for()
    page.locator("#unit-search").fill("nco")
    rows = page.locator("#recruits .choice:visible")
    expect(rows.filter(has_text="Platoon").first).to_be_visible()
    highest = min(rows.all(), key=lambda row: row.bounding_box()["y"])
    expect(highest.locator("b")).to_contain_text("NCO")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("Added NCO")


def test_the_third_pane_comes_back_when_a_squad_with_an_open_model_is_closed(device, stored):
    page = device(1280)
    page.goto(stored(worked_list("Squad-wide prices"))["edit_url"])
    page.locator(".unit.squad > summary .name b").first.click()
    page.locator(".unit.squad[open] .unit > summary .name b").first.click()
    page.locator(".unit.squad > summary .name b").first.click()
    expect(page.locator("#idle-pane")).to_be_visible()


def test_a_refusal_goes_once_its_field_is_put_right(phone, stored):
    phone.goto(stored(JETPACK)["edit_url"])
    phone.get_by_text("Name, limit and notes").click()
    for typed in ("0", "lots"):
        phone.get_by_label("Limit", exact=True).fill(typed)
        settle(phone)
        phone.get_by_label("Player", exact=True).click()
    expect(phone.locator("#waiting li")).to_have_count(1)
    phone.get_by_label("Limit", exact=True).fill("90")
    expect(phone.locator("#waiting")).to_be_hidden()


def test_a_refused_tap_goes_with_the_next_that_works(phone, stored):
    phone.goto(stored(JETPACK)["edit_url"])
    phone.locator("#undo").evaluate("undo => { undo.disabled = false; undo.click() }")
    expect(phone.locator("#waiting")).to_contain_text("nothing to undo")
    edit(phone, phone.get_by_role("button", name="One more Private"))
    expect(phone.locator("#waiting")).to_be_hidden()


@pytest.mark.parametrize("army", [JETPACK, worked_list("Squad-wide prices")], ids=["warband", "army"])
def test_no_two_health_buttons_have_one_name(table, army):
    names = table(army).locator("[data-step]").evaluate_all("all => all.map(button => button.ariaLabel)")
    assert len(names) == len(set(names)) > 6


def test_a_wound_and_other_points_are_told_in_words(table):
    page = table(JETPACK)
    page.get_by_role("button", name="Private 2: one less").click()
    expect(page.locator("#health-said")).to_have_text("Private 2 has 7 of 8 left.")
    view(page, "Score")
    page.get_by_label("You: other points").fill("5")
    expect(page.locator("#latest")).to_have_text("You: other points")


def test_a_card_is_a_photo_and_four_values(phone):
    file = io.BytesIO()
    Image.new("RGB", (4000, 3000), "blue").save(file, "JPEG")
    phone.goto("/games/dark-age/factions/brood/")
    phone.get_by_role("button", name="Start an empty list").click()
    phone.wait_for_url("**/edit/")
    phone.goto(f"{phone.url}card/")
    phone.locator("#file-front").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    phone.locator("#photos-shown img").wait_for()
    for label, value in {"Model name": "Grist", "Points": "55", "Availability": "2", "HP": "3"}.items():
        phone.get_by_label(label, exact=True).fill(value)
    phone.get_by_label("The card has none of those").check()
    phone.reload()
    phone.get_by_role("button", name="Save here and in my library").click()
    expect(phone.locator("#verdict .legal")).to_be_visible()
    phone.get_by_role("link", name="Play").click()
    phone.locator(".piece summary > b").click()
    phone.wait_for_function("document.querySelector('.piece .card-photo img').naturalWidth === 1400")
    expect(phone.locator(".piece [data-damage]")).to_contain_text("3/3")


def test_the_browser_prints_a_page_of_backs_behind_each_page_of_fronts(phone, stored):
    made = stored(LEGION + "Sergeant: Bolt Rifle\n10x Private: Bolt Rifle")
    phone.goto(made["share_url"] + "cards/?each=model&backs=yes&rules=no")
    assert len(PdfReader(io.BytesIO(phone.pdf(prefer_css_page_size=True))).pages) == 4
    phone.emulate_media(media="print")
    assert phone.locator(".card-back:visible").count() == phone.locator(".fronts img").count() == 12


def test_a_word_in_a_name_is_not_taken_for_a_stat(phone, stored):
    phone.goto(stored(LEGION + "Sergeant: Power Saber")["edit_url"])
    phone.locator(".unit .gear", has_text="Power Saber").click()
    expect(phone.locator(".unit[open]")).to_be_visible()
    expect(phone.locator("#tip")).not_to_contain_text("Power level")
