import pytest

from rosters.rulesets.games import library
from tests.browser.steps import printed, slot, unit
from tests.browser.usable import assert_usable
from tests.helpers import LEGION, worked_list
from tests.walking import STARTER


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_at_320_pixels(device, stored, scheme):
    page = device(320, color_scheme=scheme)
    warband = stored(LEGION + "Limit: 20\nSergeant: Flamethrower, Jetpack, Jetpak\nMedic")
    army = stored(worked_list("Squad-wide prices"))
    force = stored(
        "Game: Dark Age\nFaction: Brood\nCard: Pod | HP 2 | "
        'attack "Saw" AG 1, count 2, AS 6, RF 1, PW 4x2, RN 0, MAL 20\n2x Pod'
    )
    home = warband["share_url"]
    urls = [made["edit_url"] for made in (warband, army, force)]
    urls += [home + view for view in ("", "sheet/", "cards/", "play/", "edit/history/", "edit/links/", "edit/finish/")]
    urls += [home + "edit/variants/", "/cards/dark-age/", "/collection/star-breach/legion-of-mankind/"]
    urls += [army["share_url"] + "play/", force["share_url"], force["share_url"] + "edit/card/?model=Pod"]
    urls += [
        "/",
        "/rosters/",
        "/games/",
        "/games/star-breach/",
        "/games/star-breach/factions/hunters/",
        "/games/dark-age/aid/",
    ]
    urls += ["/help/", "/help/building/", "/help/limits/", "/games/star-breach/rulings/", f"/s/{STARTER}/"]
    urls += ["/account/recovery-code/", "/recover/", "/rosters/import/"]
    urls += ["/search/?q=jetpack", "/account/sign-up/", "/nothing/", f"/matchup/?a={home}&b={home}", "/events/"]
    for url in urls:
        page.goto(url)
        # A secret link's page posts itself, and long work shows its progress first.
        page.wait_for_url(lambda address: "key=" not in address)
        page.locator("progress.wide").wait_for(state="detached")
        page.wait_for_load_state()
        assert_usable(page)
    page.get_by_label("Event name").fill("Clash")
    page.get_by_role("button", name="Make the event").click()
    page.get_by_label("Paste a chat").fill(home)
    page.get_by_role("button", name="Check the lists").click()
    page.get_by_text("Check before you import").wait_for()
    assert_usable(page)
    page.get_by_role("button", name="Import the ticked").click()
    page.get_by_text("1 list,").wait_for()
    assert_usable(page)
    event = page.get_by_label("Players’ link", exact=True).input_value()
    page.get_by_label("A name on each line").fill("Bo")
    page.get_by_role("button", name="Check the names").click()
    page.get_by_role("button", name="Import the ticked").click()
    page.locator(".check-in", has_text="Bo").dblclick()
    page.get_by_text("1 checked in").wait_for()
    page.goto(event + "desk/rounds/")
    page.get_by_label("Drop whoever").uncheck()
    page.get_by_role("button", name="Pair round 1").click()
    page.get_by_label("Bo", exact=True).fill("30")
    page.get_by_role("button", name="Start the clock").click()
    page.get_by_text("Give both scores").wait_for()
    assert page.get_by_label("Bo", exact=True).input_value() == "30"
    for view in ("", "standings/", "projector/", "desk/rounds/", "desk/settings/"):
        page.goto(event + view)
        assert_usable(page)
    page.goto(warband["edit_url"])
    slot(unit(page, "Sergeant"), "Primary weapon").click()
    page.get_by_role("link", name="Done").wait_for()
    assert_usable(page)


def test_white_text_is_readable_on_every_factions_colour():
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    for game in library().games:
        colours = [faction.colour for faction in game.factions.values()]
        assert len(set(colours)) == len(colours)
        assert all(1.05 / (luminance(colour) + 0.05) >= 4.5 for colour in colours)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_browsers_print_splits_no_soldier(phone, stored, paper):
    made = stored(LEGION + "\n".join(f'Chaplain "No{n}": Power Saber' for n in range(20)))
    pages = printed(phone, f"{made['share_url']}sheet/?paper={paper}&rules=no")
    assert sum(text.count("Thrive") for text in pages) == 20 and len(pages) > 1
    assert all(text.count("Thrive") == text.count("Specialist, Unique") for text in pages)


@pytest.mark.parametrize("game", library())
def test_a_play_aid_prints_on_one_page(phone, game):
    assert len(printed(phone, f"/games/{game}/aid/")) == 1
