import re

from tests.helpers import LEGION, Saved, named, text_of

THREE = LEGION + "Sergeant: Bolt Rifle\n3x Private: Bolt Rifle"


def test_a_picker_prices_and_warns_for_the_whole_row_unless_it_is_for_one(alice):
    roster = Saved(alice, THREE.replace("Sergeant", "Limit: 28\nSergeant"))
    url = f"{roster.edit_url}pick/{roster.id_of('Private')}/relics/"
    for_all, for_one = (text_of(alice.get(url, query)) for query in ({}, {"scope": "one"}))
    assert re.search(r"Jetpack 2 UC \(total \+6\) [^⚠]*?If you take it: The warband costs 30 UC", for_all)
    assert "total +" not in for_one and "costs 30 UC" not in for_one


def test_the_switch_decides_even_if_the_button_is_older(alice):
    roster = Saved(alice, THREE)
    roster.do(f"choose-all|{roster.id_of('Private')}|legion-of-mankind/jetpack", scope="one")
    assert roster.report.total == 24 + 2


def test_900_like_models_are_a_small_page(alice):
    small, large = (alice.get(Saved(alice, f"{LEGION}{n}x Private: Bolt Rifle").edit_url) for n in (2, 900))
    assert len(large.content) < len(small.content) + 3000 < 40_000
    assert "Soldiers 7200 UC 900x Private" in text_of(large)


def test_the_main_add_button_offers_squads_and_stays_open(alice):
    army = Saved(alice, "Game: Starship Troopers\nFaction: MI\nPower Suit Platoon")
    picker = army.picker("roster", "units").content.decode()
    code = re.search(r'value="(add[^"]*power-suit-squad)"', picker)[1]
    answer = army.do(code, picker="units", opened_for="roster")
    assert answer["Muster-Picker"] == "picker-roster-units" and "Slingshot" in picker
    assert len(named(army.report, "Power Suit Platoon").units) == 1


def test_a_closed_squad_shows_its_special_weapons_and_suits(alice):
    squad = "Power Suit Squad\n    Sergeant\n    Cap Trooper: M8 Ape\n    Cap Trooper: Javelin Missile Launcher"
    army = Saved(alice, f"Game: Starship Troopers\nFaction: MI\nPower Suit Platoon\n  {squad}")
    page = alice.get(army.edit_url).content.decode()
    summary = re.search(rf'<summary id="fold-{army.id_of("Power Suit Squad")}">.*?</summary>', page, re.S)[0]
    assert "M8 Ape" in summary and "Javelin Missile Launcher" in summary


def test_an_empty_force_is_empty_and_a_size_with_no_legal_list_says_so(alice):
    page = text_of(alice.get(Saved(alice, "Game: Dark Age 2017\nFaction: Brood").edit_url))
    assert "Empty" in page and "0 / 500 points empty" in page
    words = "Mobile Infantry has no legal force at 500 points. The smallest needs 545."
    assert words in text_of(alice.get("/games/starship-troopers/factions/mobile-infantry/"))
    assert words in text_of(alice.post("/new/starship-troopers/mobile-infantry/", {"limit": 500}, follow=True))
    assert "750 points" in text_of(alice.get("/games/dark-age-2017/factions/brood/"))


def test_the_editor_copies_its_roster_and_opens_the_copy(warband):
    copy = warband.client.post(f"{warband.edit_url}duplicate/", {"then": "edit"}, follow=True)
    assert warband.id not in copy.redirect_chain[0][0] and "Vane's Irregulars (copy)" in text_of(copy)


def test_every_page_of_a_roster_has_the_same_tabs(warband, stranger):
    def tabs(client, page):
        nav = re.search(r'<nav class="tabs".*?</nav>', client.get(warband.url + page).content.decode())[0]
        return re.findall(r">(\w+)</a>", nav), re.findall(r'aria-current="page">(\w+)', nav)

    pages = ["edit/", "", "sheet/", "cards/", "play/", "edit/links/", "edit/history/1/"]
    names = ["Edit", "View", "Sheet", "Cards", "Play", "Share", "History"]
    assert [tabs(warband.client, page) for page in pages] == [(names, [name]) for name in names]
    assert [tabs(stranger, page)[0] for page in pages[1:5]] == [names[1:5]] * 4


def test_the_home_page_shows_a_finished_roster_and_its_cards(stranger):
    page = stranger.get("/")
    assert "118 / 120 UC legal" in text_of(page) and page.content.count(b'class="live-card"') == 2
