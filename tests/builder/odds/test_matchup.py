from rosters.models import StoredRoster
from tests.helpers import LEGION, Saved, text_of

TROOPERS = "Game: Starship Troopers\nFaction: MI\nPower Suit Platoon\n  2x Power Suit Squad"


def test_one_of_my_rosters_against_a_pasted_list(warband):
    assert f'<option value="{warband.url}"' in warband.client.get("/matchup/").content.decode()
    theirs = "Faction: Legion\nSergeant: Frag Grenade\nPrivate: Bolt Rifle\nPrivate: Subcompact Bolt Gun"
    page = text_of(warband.client.post("/matchup/", {"own_a": warband.url, "b": theirs}))
    assert "Private (Bolt Rifle)" in page and "Private (Subcompact Bolt Gun)" in page
    assert '24"' in page and "one use" in page and "not counted, because" in page
    assert "Private: Bolt Rifle at Private" in page and "deals 1.8 H" in page
    assert StoredRoster.objects.count() == 1


def test_two_links_give_an_address_to_share(alice, stranger):
    mine, theirs = Saved(alice, TROOPERS), Saved(alice, "Game: Starship Troopers\nFaction: Arachnids\n5 Warrior Bugs")
    address = alice.post("/matchup/", {"a": f"https://club.example{mine.url}", "own_b": theirs.url}).url
    assert "All shoot" in text_of(stranger.get(address))


def test_a_list_that_has_no_odds_is_refused_and_kept(alice):
    for mine, theirs, why in [
        (LEGION + "Private", TROOPERS, "roll different dice"),
        ("Game: Dark Age 2017\nFaction: Forsaken\nHaniel", TROOPERS, "no odds for Dark Age 2017"),
    ]:
        page = text_of(alice.post("/matchup/", {"a": mine, "b": theirs}))
        assert why in page and "2x Power Suit Squad" in page


def test_a_troopers_picker_has_odds(alice):
    army = Saved(alice, TROOPERS)
    assert "kills " in text_of(army.picker(army.id_of("Cap Trooper"), "special-weapon"))


def test_whichever_of_a_choice_and_a_paste_came_last_counts(warband):
    def attacker(**sent):
        page = warband.client.post("/matchup/", {"b": LEGION + "Scout", "a": LEGION + "Name: Pasted\nScout"} | sent)
        return page.context["maps"][0].attacking.title

    assert attacker(own_a=warband.url) == "Vane's Irregulars"
    assert attacker(own_a=warband.url, was_a=warband.url) == "Pasted"


def test_the_advice_counts_what_an_alpha_scores(alice):
    sent = {"a": LEGION + "Support Mech: Heavy Chain Gun", "b": LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle"}
    assert "Heavy Chain Gun at Sergeant" in text_of(alice.post("/matchup/", sent))
