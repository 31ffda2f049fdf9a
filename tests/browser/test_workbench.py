import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from harness.server import Browser
from tests.browser.steps import centre, choice, edit, one_more, printed, settle, shows, slot, slow_line, unit
from tests.browser.usable import WCAG
from tests.helpers import LEGION, worked_list

WARBAND = LEGION + "Sergeant: Bolt Rifle\nCorporal: Bolt Rifle\n3x Private: Bolt Rifle"


def names(within):
    return within.locator(".unit > summary .name b")


def drag(page, row, x, y):
    page.mouse.move(*centre(row.locator("> summary > .grip")))
    page.mouse.down()
    page.mouse.move(x, y, steps=4)
    page.mouse.up()


@pytest.fixture
def desk(device, stored):
    page = device(1280, 800)
    page.goto(stored(WARBAND)["edit_url"])
    return page


def test_three_privates_are_rearmed_in_three_taps_near_the_top_of_a_phone(phone, stored):
    phone.goto(stored(WARBAND)["edit_url"])
    assert phone.locator("#list").bounding_box()["y"] < 170 and phone.locator("#status").bounding_box()["y"] < 100
    slot(unit(phone, "Private"), "Primary weapon").click()
    choice(phone, "Subcompact Bolt Gun").click()
    expect(unit(phone, "Private").locator("> summary")).to_contain_text("Subcompact")
    expect(names(phone)).to_have_text(["Sergeant", "Corporal", "3x Private"])


def test_on_a_slow_line_one_of_them_means_one_and_every_step_counts(phone, stored):
    phone.goto(stored(WARBAND)["edit_url"])
    slot(unit(phone, "Private"), "Relics").click()
    choice(phone, "Jetpack").wait_for()
    slow_line(phone, 400)
    phone.get_by_label("One of them").check()
    choice(phone, "Jetpack").click()
    shows(phone, 38 + 2, "legal")
    for _ in range(4):
        one_more(unit(phone, "Corporal")).click()
    for _ in range(2):
        phone.get_by_role("button", name="One fewer Corporal").click()
    settle(phone)
    expect(names(phone)).to_have_text(["Sergeant", "3x Corporal", "Private", "2x Private"])


def test_back_closes_a_picker_and_only_then_leaves(phone, stored):
    phone.goto("/games/")
    phone.goto(stored(WARBAND)["edit_url"])
    phone.locator("#add-roster").click()
    phone.evaluate("history.back()")
    expect(phone.locator("#picker")).to_be_hidden()
    expect(names(phone)).to_have_count(3)
    for _ in range(2):
        phone.wait_for_timeout(600)
        phone.locator("#add-roster").click()
        phone.locator("#picker-done").click()
    phone.evaluate("history.back()")
    phone.wait_for_url("**/games/")


def test_three_panes_and_nothing_covers_the_roster(desk):
    def span(locator):
        box = locator.bounding_box()
        return box["x"], box["x"] + box["width"]

    edit(desk, desk.locator("#recruit-medic"))
    expect(desk.locator("#recruit-medic")).to_contain_text("None left")
    unit(desk, "Medic")
    sergeant = unit(desk, "Sergeant")
    expect(desk.locator(".unit[open]")).to_have_count(1)
    slot(sergeant, "Relics").click()
    edit(desk, choice(desk, "Jetpack"))
    left, middle = span(desk.locator("#units-pane")), span(desk.locator("#list"))
    assert left[1] <= middle[0] and middle[1] <= span(desk.locator("#picker"))[0] + 1
    assert Axe().run(desk, options=WCAG).violations_count == 0
    edit(desk, one_more(desk.locator(".unit", has_text="Corporal")))
    desk.keyboard.press("Escape")
    expect(sergeant.locator(".live-card .stats")).to_contain_text("6†")
    expect(sergeant.locator(".live-card")).to_be_in_viewport()
    assert middle[1] <= span(sergeant.locator(".inside"))[0] + 1
    results = Axe().run(desk, options=WCAG)
    assert results.violations_count == 0, results.generate_report()


def test_shortcuts(desk):
    desk.locator("#recruit-scout").wait_for()
    desk.keyboard.type("/scout")
    desk.keyboard.press("Enter")
    shows(desk, 38 + 8, "legal")
    desk.locator("h1").click()
    for key in ("j", "j", "j", "+", "+", "-", "Alt+ArrowUp"):
        desk.keyboard.press(key)
    expect(names(desk)).to_have_text(["Sergeant", "4x Private", "Corporal", "Scout"])
    desk.keyboard.press("Delete")
    shows(desk, 22, "legal")
    desk.keyboard.press("Control+z")
    shows(desk, 54, "legal")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_row_is_dragged_past_another(device, stored, width):
    page = device(width)
    page.goto(stored(WARBAND)["edit_url"])
    box = page.locator(".unit").nth(1).bounding_box()
    drag(page, page.locator(".unit").nth(2), box["x"] + 60, box["y"] + 5)
    expect(names(page)).to_have_text(["Sergeant", "3x Private", "Corporal"])
    expect(page.locator(".unit[open]")).to_have_count(0)


def test_a_squad_goes_to_another_platoon_by_dragging_and_back_by_its_button(device, stored, server):
    def sizes():
        settle(page)
        return [len(platoon["units"]) for platoon in Browser(server).read(made["id"])["roster"]["units"]]

    page, made = (
        device(1280, 1500),
        stored("Game: Starship Troopers\nFaction: MI\n2x Power Suit Platoon\n  NCO\n  2x Power Suit Squad"),
    )
    page.goto(made["edit_url"])
    drag(page, page.locator(".squad").first, *centre(page.locator(".group > summary").last))
    assert sizes() == [2, 4]
    unit(page.locator(".group").last, "Power Suit Squad").get_by_role(
        "button", name="Move to Power Suit Platoon 1"
    ).click()
    assert sizes() == [3, 3]
    assert [group.locator(".squad").count() for group in page.locator(".group").all()] == [2, 2]


def test_the_size_that_was_last_touched_wins(phone):
    phone.goto("/games/star-breach/factions/legion-of-mankind/")
    phone.get_by_label("Or type another size").fill("77")
    phone.get_by_label("Size", exact=True).select_option("60")
    phone.get_by_role("button", name="Start a").click()
    expect(phone.locator("#status")).to_contain_text("/ 60 UC")


def test_a_photo_is_cropped_where_it_is_dragged(phone, stored):
    image, output = Image.new("RGB", (3000, 1000), "red"), io.BytesIO()
    image.paste("blue", (0, 0, 1000, 1000))
    image.save(output, "JPEG")
    phone.goto(stored(WARBAND)["edit_url"])
    unit(phone, "Sergeant").get_by_role("link", name="Photo").click()
    phone.locator("#file").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": output.getvalue()})
    for _ in range(2):
        x, y = centre(phone.locator("canvas:visible"))
        phone.mouse.move(x - 100, y)
        phone.mouse.down()
        phone.mouse.move(x + 100, y)
        phone.mouse.up()
    phone.get_by_role("button", name="Use this photo").click()
    style = phone.locator("summary .photo").get_attribute("style")
    square = Image.open(io.BytesIO(phone.request.get(style.partition("(")[2].rstrip(")")).body()))
    assert all(square.getpixel((x, 300))[2] > 200 for x in (20, 580))


@pytest.mark.parametrize("width", [320, 1000, 1440])
def test_a_long_unbroken_name_never_widens_a_page(device, stored, width):
    page, name = device(width), "W" * 120
    made = stored(f'{LEGION}Name: {name}\nPlayer: {name}\n2x Sergeant "{name}": Bolt Rifle')
    page.goto(made["edit_url"])
    views = ("edit/", "", "sheet/", "play/", "edit/history/1/", "edit/finish/", "edit/pick/roster/units/")
    for url in ("/", "/rosters/", *(made["share_url"] + view for view in views)):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url
        assert page.evaluate(
            "[...document.querySelectorAll('#list, .tile')].every(e => e.scrollWidth <= e.clientWidth)"
        )


def test_the_browser_prints_an_army_on_no_more_pages_than_the_pdf(phone, stored):
    url = stored(worked_list("Company drop"))["share_url"]
    pdf = PdfReader(io.BytesIO(phone.request.get(f"{url}sheet.pdf").body()))
    assert len(printed(phone, f"{url}sheet/")) <= len(pdf.pages)


def test_without_script_one_of_them_means_one(device, stored):
    page = device(java_script_enabled=False)
    page.goto(stored(WARBAND)["edit_url"])
    page.locator("#enter button").click()
    slot(unit(page, "Private"), "Primary weapon").click()
    page.get_by_label("One of them").check()
    choice(page, "Subcompact Bolt Gun").click()
    expect(names(page)).to_have_text(["Sergeant", "Corporal", "Private", "2x Private"])


def test_tapping_on_past_the_last_model_is_no_error(phone, stored):
    phone.goto(stored(WARBAND)["edit_url"])
    slow_line(phone, 300)
    phone.get_by_role("button", name="One fewer Private").evaluate(
        "less => { for (let n = 0; n < 6; n++) less.click() }"
    )
    settle(phone)
    expect(names(phone)).to_have_text(["Sergeant", "Corporal"])
    expect(phone.locator("#waiting")).to_be_hidden()


def test_a_limit_that_is_too_small_is_raised_in_a_tap_and_ticked_cards_reach_the_pdf(phone, stored):
    made = stored("Game: Starship Troopers\nFaction: MI\nLimit: 500\nPower Suit Platoon\n  NCO\n  2x Power Suit Squad")
    phone.goto(made["edit_url"])
    phone.get_by_role("button", name="Raise the limit to 545").click()
    shows(phone, 545, "legal")
    phone.get_by_role("link", name="Cards").click()
    phone.get_by_text("Choose which cards").click()
    phone.get_by_label("NCO").check()
    pdf = phone.request.get(phone.get_by_role("link", name="Open the PDF").get_attribute("href")).body()
    words = PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    assert "NCO" in words and "Cap Trooper" not in words
