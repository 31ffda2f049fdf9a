import io
import json

import pytest
from pypdf import PdfReader

from rosters.battles import log
from rosters.battles.scored import ScoredBattle
from rosters.models import Battle, BattleSide
from rosters.rulesets.games import library
from tests.helpers import CLUB, LEGION, check, text_of
from tests.house_rules import Rules
from tests.marks import FORCE, Table, mark


@pytest.fixture
def table(alice, bob):
    return Table(alice, bob, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle", scenario="rescue-mission")


def test_marks_arrive_once_in_any_order_and_give_a_report_and_a_record(table):
    wounds = [mark("add", f"1 {table.his.id_of('Sergeant')} lost", 6) for _ in range(2)]
    slip = mark("add", f"0 {table.hers.id_of('Private')} lost", 8)
    table.send(table.bo, mark("undo", slip["id"]), wounds[0], wounds[0])
    table.send(table.ann, slip, wounds[0])
    assert "In progress" in table.report() and "wiped out" not in table.report()
    table.send(table.ann, wounds[1], mark("set", "0 claim rescued", True))
    assert "Winner: Ann, by 130 (Crushing Victory)" in table.report()
    assert len(table.bo.get(f"{table.url}marks/?since=0").json()["marks"]) == 5
    assert "1 won, 0 drawn, 0 lost" in text_of(table.ann.get(f"{table.hers.url}battles/"))
    assert "0 won, 0 drawn, 1 lost" in text_of(table.bo.get(f"{table.his.url}battles/"))


def test_a_battle_keeps_its_lists_and_prices(table, errata):
    table.send(table.ann, mark("add", f"1 {table.his.id_of('Private')} lost", 8), mark("set", "end", True))
    table.his.do(f"remove|{table.his.id_of('Private')}")
    errata("cost: 8", "cost: 9")
    assert "A draw. Ahead: Ann, by 8" in table.report()


def test_a_stranger_reads_the_report_and_nothing_more(table, stranger):
    assert stranger.get(table.url).url == f"{table.url}report/"
    assert table.send(stranger, mark("set", "end", True)).status_code == 404
    assert "Someone else has just taken" in text_of(stranger.post(table.link, {"side": 1}))
    assert stranger.get(table.link + "x").status_code == 404


def test_secrets_stay_off_the_other_phone_until_their_holder_reveals_them(alice, bob):
    table = Table(alice, bob, FORCE, scenario="killing-floor")
    drawn = BattleSide.objects.get(number=0).secrets

    def known():
        return bob.get(f"{table.url}marks/?since=0").json()["secrets"]

    assert len(set(drawn)) == 2 and set(known()) == set(
        json.loads(bob.get(table.url).context["data"])["news"]["secrets"]
    )
    table.send(bob, mark("set", "0 shown 0", True), mark("set", "0 secret 1", True))
    assert set(known()) == {"1 0", "1 1"}
    table.send(alice, mark("set", "0 shown 1", True))
    assert set(known()) == {"0 1", "1 0", "1 1"}
    assert known()["0 1"]["name"] == library()["dark-age"].decks["secondaries"].cards[drawn[1]].name


def test_a_new_list_keeps_the_players_name(table):
    table.bo.post(f"{table.url}setup/side/", {"side": 1, "list": LEGION + "Sergeant"})
    assert BattleSide.objects.get(number=1).name == "Bo"


@pytest.mark.parametrize("key", ["turn", "end", "0 claim killed", "0 secret 0"])
def test_the_lists_and_the_scenario_stay_once_play_has_begun(table, key):
    table.send(table.ann, mark("set", key, 2))
    setup = f"{table.url}setup/"
    assert "you cannot change its scenario" in text_of(
        table.bo.post(f"{setup}scenario/", {"scenario": "search-and-destroy"})
    )
    assert "cannot be changed" in text_of(table.bo.post(f"{setup}side/", {"side": 1, "list": LEGION + "Sergeant"}))


def test_a_roll_gives_a_scenario_for_so_many(warband):
    warband.client.post(f"{warband.url}battles/", {"scenario": "roll", "players": 3})
    assert ScoredBattle(Battle.objects.get()).rules.scenario.players == BattleSide.objects.count() == 3


def test_an_opponents_list_that_cannot_be_read_starts_nothing_and_is_kept(warband):
    response = warband.client.post(f"{warband.url}battles/", {"list": LEGION + "Sergeant\nZzyzx"})
    assert response.status_code == 400 and "Zzyzx" in text_of(response) and not Battle.objects.exists()


def test_marks_have_limits(table, monkeypatch):
    monkeypatch.setattr(log, "MOST_MARKS", 2)
    assert table.send(table.ann, mark("set", "turn", 10**9)).status_code == 400
    assert "at most 2 marks" in text_of(table.send(table.ann, *(mark("set", "turn", 2) for _ in range(3))))


def test_the_junkyard_mech_comes_only_with_its_scenario(warband):
    assert check(LEGION + "Sergeant: Bolt Rifle\nJunkyard Mech").verdict == "illegal"
    url = warband.client.post(f"{warband.url}battles/", {"scenario": "mech-graveyard"}).url.removesuffix("setup/")
    assert "Junkyard Mech" in text_of(warband.client.get(url))
    assert "Junkyard" not in text_of(warband.picker("roster", "units"))


def test_a_ruleset_adds_a_scenario(alice):
    roster = Rules(alice, CLUB + SCENARIO).roster()
    url = alice.post(f"{roster.url}battles/", {"scenario": "hill", "name": "Ann"}).url.removesuffix("setup/")
    alice.post(
        f"{url}marks/", json.dumps([mark("set", "0 claim top", True), mark("set", "turn", 4)]), "application/json"
    )
    assert "Winner: Ann, by 40" in text_of(alice.get(f"{url}report/"))


SCENARIO = "scenarios:\n  hill: {name: The Hill, turns: 3, objectives: {top: {name: Top held, points: 40}}}\n"


@pytest.mark.parametrize("game", library())
def test_every_scenario_has_a_page_and_a_card(stranger, game):
    catalogue = library()[game]
    pages = PdfReader(io.BytesIO(stranger.get(f"/games/{game}/scenarios.pdf").content)).pages
    printed = "".join("".join(page.extract_text().split()) for page in pages).casefold()
    for name, one in catalogue.scenarios.items():
        assert one.name in text_of(stranger.get(f"/games/{game}/scenarios/{name}/"))
        assert "".join(one.name.split()).casefold() in printed
    for name, deck in catalogue.decks.items():
        pages = PdfReader(io.BytesIO(stranger.get(f"/games/{game}/scenarios.pdf?deck={name}").content)).pages
        printed = "".join("".join(page.extract_text().split()) for page in pages).casefold()
        assert all("".join(card.name.split()).casefold() in printed for card in deck.cards.values())


def test_only_its_host_deletes_a_battle(alice, bob):
    table = Table(alice, bob, FORCE)
    assert bob.post(f"{table.url}delete/").status_code == 404
    alice.post(f"{table.url}delete/")
    assert not Battle.objects.exists()


def test_the_players_page_is_loaded_again_only_when_its_setup_has_changed(warband):
    setup = warband.client.post(f"{warband.url}battles/").url
    news = f"{setup}since/{Battle.objects.get().setup}/"
    assert warband.client.get(news).status_code == 204
    warband.client.post(f"{setup}side/", {"side": 1, "list": LEGION + "Sergeant"})
    assert warband.client.get(news)["HX-Redirect"] == setup
