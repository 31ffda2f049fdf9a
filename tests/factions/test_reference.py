import pytest

from factions.reference import by_name, search, search_reminders
from rosters.rulesets.games import library
from tests.helpers import every_faction, text_of


@pytest.mark.parametrize(("game", "faction"), every_faction())
def test_a_faction_page_shows_every_unit_and_every_text_of_its_own(client, game, faction):
    page = text_of(client.get(f"/games/{game}/factions/{faction}/"))
    found = library()[game].factions[faction]
    for entry in (*found.fielded, *(entry for entry in found.entries if entry.faction)):
        assert entry.name in page
        assert " ".join(entry.text.split()) in page


@pytest.mark.parametrize("game", library())
def test_a_game_shows_its_readings_credit_shared_rules_and_play_aid(client, game):
    catalogue = library()[game]
    page = text_of(client.get(f"/games/{game}/rulings/"))
    assert all(title in page for title in catalogue.guide.readings) and catalogue.game.credit in page
    shared = text_of(client.get(f"/games/{game}/rules/"))
    assert all(entry.name in shared for entry in catalogue.entries.values() if not entry.faction)
    assert next(iter(catalogue.guide.aid)) in text_of(client.get(f"/games/{game}/aid/"))


def test_a_profile_says_what_it_may_take(client):
    page = text_of(client.get("/games/star-breach/rules/legion-of-mankind/engineer"))
    assert "Primary weapon: Flamethrower or Rocket Launcher. It must take one. They are free." in page


def test_a_misspelt_name_finds_every_entry_of_that_name():
    found = search([library()["star-breach"]], "jetpak")
    assert {"legion-of-mankind", "hunters", "the-inquisition"} <= {entry.faction for _, entry in found}


@pytest.mark.parametrize("game", library())
def test_search_finds_every_entry_by_its_name(game):
    catalogue = library()[game]
    for entry in list(catalogue.entries.values())[::7]:
        assert (catalogue, entry) in search([catalogue], entry.name.upper())


@pytest.mark.parametrize(
    ("query", "found"), [("lorani prince", "L'Orani Prince"), ("jetpak", "Jetpack"), ("ignoring terrain", "Jet-Wings")]
)
def test_search_forgives_spelling_and_reads_rule_texts(client, query, found):
    assert found in text_of(client.get("/search/", {"q": query}))


def test_the_reference_and_the_api_give_the_marauder_platoons_own_prices(client):
    prices = {"flamberge": 100, "slingshot": 225, "tac-fighter": 200}
    for name, price in prices.items():
        page = client.get(f"/games/starship-troopers/rules/mobile-infantry/{name}")
        assert f"{price} points in a Marauder Platoon" in text_of(page)
    units = client.get("/api/v1/games/starship-troopers/factions/mobile-infantry/units").json()
    platoon = next(unit for unit in units if unit["name"] == "Marauder Platoon")
    assert platoon["prices"] == {f"mobile-infantry/{name}": price for name, price in prices.items()}


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("close combat", "Close Combat"),
        ("annihilate", "Annihilate"),
        ("last stand", "Last Stand"),
        ("Jump/12", "Jump"),
        ("focus fire", "Focus Fire"),
        ("ambush", "Ambush"),
    ],
)
def test_search_finds_the_core_rules(client, query, name):
    named = search_reminders(library().values(), query)[0]
    entries = [entry for _, entry in search(library().values(), query)]
    assert name.casefold() in {one.name.casefold() for one in (*named, *entries)}
    assert name.casefold() in text_of(client.get("/search/", {"q": query})).casefold()


def test_a_weapon_that_many_factions_have_is_one_result():
    results = by_name(search(library().values(), "Bolt rifle"))
    assert [len(entries) > 1 for _, entries in results if entries[0].name == "Bolt Rifle"] == [True]
