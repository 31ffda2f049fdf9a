"""The treasury, the stash and the editor."""

import re

import pytest
from django.test import Client

from factions.rulesets.text import RulesetError
from rosters.campaigns import earned, sets
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine.evaluate import evaluate
from rosters.formats.reading import read_list
from rosters.formats.text_writer import write_text
from rosters.rulesets import versions
from rosters.rulesets.games import library
from tests.builder.campaigns.season import WARBAND, Season
from tests.forms import form_with
from tests.helpers import LEGION, TESTS, Saved, check, text_of, worked_lists
from tests.house_rules import POND

GRENADE = "legion-of-mankind/frag-grenade"


def test_a_warband_starts_with_the_limit_to_spend(season, stranger):
    models = [{"name": name, "xp": 0, "advances": [], "injuries": []} for name in ("Vane", "Pip", "Oz")]
    expected = {"player": "A", "faction": "Legion of Mankind", "rating": 16, "treasury": 84, "models": models}
    assert season.warbands()["A"] == expected
    assert stranger.get(f"{season.api}warbands").status_code == stranger.get(season.players[0].url).status_code == 404
    season.press("show-lists/")
    assert stranger.get(f"{season.api}warbands").status_code == stranger.get(season.players[0].url).status_code == 200
    assert (
        "there is 100 to spend" in season.ask("post", "players", name="C", list=f"{LEGION}13x Private").json()["error"]
    )
    again = [season.ask("post", "players", name="A", list=text).status_code for text in (WARBAND, f"{LEGION}Sergeant")]
    assert again == [200, 409]


def test_the_editor_shows_the_treasury_and_gives_a_reason_for_every_no(season):
    a = season.players[0]
    for _ in range(10):
        page = a.hire()
    assert "Treasury: 4 UC" in page and "That costs 8 UC. The treasury has 4." in a.hire()
    assert "so it cannot be set" in a.do("set|roster|limit", value="500")
    assert "Treasury: 12 UC" in a.do("undo")
    stored = a.account.warband.roster
    other = "Game: Star Breach\nFaction: The Hive"
    put = Client().put(
        f"/api/v1/rosters/{stored.pk}", other, "text/plain", headers={"Authorization": f"Bearer {stored.key}"}
    )
    assert "keeps its faction" in put.json()["error"]
    assert "Withdraw from that first" in text_of(a.client.post(f"{a.editor}delete/"))


def test_gear_moves_by_the_stash_for_nothing_and_sells_for_half(alice):
    season = Season(alice, text=WARBAND.replace("Private", "Corporal"))
    a, b = season.players
    pip, oz = a.id_of("Pip"), a.id_of("Oz")
    start, hire, price = a.treasury, a.account.report.unit(oz).base, 2
    a.do(f"choose|{pip}|{GRENADE}")
    season.fight(a)
    assert "Record the battle of round 1 first" in a.do(f"remove|{oz}")
    a.settle()
    funds = start - price + 14
    assert "though a price is shown: Frag Grenade." in a.do(f"choose|{pip}||{GRENADE}")
    assert (a.treasury, "Frag Grenade Sell one" in text_of(a.client.get(a.url))) == (funds, True)
    a.do(f"choose|{oz}|{GRENADE}")
    a.press("sell/", thing=GRENADE)
    assert a.treasury == funds
    a.do(f"remove|{oz}")
    for _ in range(2):
        a.press("sell/", thing=GRENADE, once="k")
    assert a.treasury == funds + hire // 2 + price // 2
    assert b.client.post(f"{a.url}sell/").status_code == b.client.post(f"{b.url}give/").status_code == 404


def test_what_is_earned_shows_everywhere_and_no_edit_adds_or_removes_it(season, stranger):
    a = season.players[0]
    pip = a.id_of("Pip")
    a.give("xp", unit=pip, amount="10")
    for _ in range(2):
        a.press("advance/", thing=f"{pip} advance-keen")
    assert "takes 5 experience, and Private “Pip” has 2" in a.press("advance/", thing=f"{pip} advance-hardy")
    a.give("gains", unit=pip, thing="injury-weakened")
    for intent in (
        f"choose|{pip}||injury-weakened",
        f"choose|{pip}|advance-hardy",
        f"duplicate|{pip}",
        "restore|roster|1",
    ):
        a.do(intent)
        assert a.model("Pip") == {"name": "Pip", "xp": 2, "advances": ["Honed Instincts"], "injuries": ["Weakened"]}
        assert sum(bool(model["advances"]) for model in a.said["models"]) == 1
    assert (a.said["rating"], a.treasury) == (16 + 3, 84)
    share = a.account.warband.roster.get_absolute_url()
    for page in ("", "sheet/", "cards/", "play/"):
        shown = text_of(stranger.get(share + page))
        assert all(words in shown for words in ("Experience 2", "Honed Instincts", "Weakened", "4†", "7†")), page


def test_the_injured_and_the_benched_sit_out_but_a_list_keeps_its_leader(season):
    a = season.players[0]
    season.fight(a)
    a.settle(Pip=3, Vane=3)
    a.press("bench/", shown=[a.id_of("Oz"), a.id_of("Vane")], fights=[a.id_of("Vane")])
    season.fight(a)
    assert [one.showing.name for one in a.after().context["rows"]] == ["Sergeant “Vane”"]
    a.settle()
    assert [unit.selection.nickname for unit in a.account.fielded.root.units] == ["Vane", "Pip"]


def test_new_rules_cost_nothing_and_leave_what_was_paid(season):
    a = season.players[0]
    season.fight(a)
    a.settle()
    text = (
        a.account.catalogue.ruleset.text + "factions: {legion-of-mankind: {entries: {soldiers: {private: {cost: 20}}}}}"
    )
    text = text.replace("soldiers", a.account.catalogue.entries["legion-of-mankind/private"].list)
    dearer = library().load(text)
    versions.keep(dearer)
    season.edit(ruleset_link=dearer.ruleset_id)
    form_with(season.client.get(f"{season.url}campaign/"), "win").send(win=50, loss=0)
    assert (a.said["rating"], a.treasury) == (40, 98)
    season.result(season.players[1])
    assert a.treasury == 94
    assert "no campaign section" in season.edit(game="star-breach")


def test_a_rival_sees_no_notes_and_no_way_to_the_roster(season):
    a, b = season.players
    a.do(f"set|{a.id_of('Pip')}|notes", value="Secretplan")
    season.fight(a)
    a.settle(Pip=1)
    season.press("show-lists/")
    pages = [a.url, f"{a.url}ledger/", f"{a.url}ledger.csv", f"{season.url}campaign/", f"{season.api}warbands"]
    seen = "".join(b.client.get(page).content.decode() for page in pages)
    assert "Pip" in seen and "Secretplan" not in seen and a.account.warband.roster_id not in seen
    assert "Secretplan" in text_of(a.client.get(a.url))


def test_a_new_name_and_a_new_private_link_reach_the_roster(season):
    a = season.players[0]
    season.press(f"players/{a.entry.pk}/rename/", player="Al")
    assert a.account.roster.player == "Al"
    season.client.post(f"/links/evententry/{a.entry.pk}/replace/")
    assert a.client.get(a.url).status_code == a.client.post(a.editor, {"do": "undo"}).status_code == 404


def test_a_closed_campaign_keeps_its_warbands_as_they_were(season):
    season.press("close/")
    assert "Make a copy to edit it" in season.players[0].hire()


def test_the_manuals_example_loads():
    (text,) = re.findall(r"```yaml\n(.*?)```", (TESTS.parent / "docs/campaigns.md").read_text(encoding="utf-8"), re.S)
    assert library().load(text).entries["advance-quick"].cost == 1
    with pytest.raises(RulesetError, match="no injury 'lump'"):
        library().load(text.replace("injury: limp", "injury: lump"))


def test_a_late_entry_has_the_middle_wealth(season):
    a, b = season.players
    season.fight(a)
    a.settle()
    b.settle()
    season.ask("post", "players", name="C", list=WARBAND)
    assert season.warbands()["C"]["treasury"] == 110 - 16


@pytest.mark.parametrize("game", ["star-breach", "starship-troopers", "dark-age", "dark-age-2017"])
def test_no_advance_or_injury_breaks_a_list_of_any_game(game):
    rules = sets.with_set(library(), library().book(game), "veterans")
    marks = [name for name in rules.entries if name.startswith(("advance-", "injury-"))]
    assert len(marks) == 6 and not rules.warnings
    legal = [report for case in worked_lists(game) if not (report := check(case["list"])).problems]
    for report in legal[:25]:
        lines = [Line(Kind.INCOME, "", 2 * report.roster.limit)]
        for unit in earned.earners(report):
            lines += [Line(Kind.GAINS, "", xp=1, unit=unit.id, thing=mark) for mark in marks]
        veteran = earned.as_earned(rules, report.roster, Book(lines))
        assert veteran.total > report.total or not report.root.units
        assert evaluate(rules, veteran.roster).problems == (), report.title
        assert read_list(library().under(rules), write_text(veteran)).total == veteran.total


def test_a_squad_earns_as_one(alice):
    text = "Game: Starship Troopers\nFaction: Arachnids\nWarrior Bug Unit"
    season = Season(alice, text=text, game="starship-troopers", limit=500)
    a = season.players[0]
    (squad,) = a.account.report.root.units
    a.give("gains", unit=squad.id, thing="advance-swift")
    moves = {unit.kit.stats["Move"].value[0] for unit in a.account.report.root.models()}
    assert moves == {"7"} and len(a.said["models"]) == 1


def test_escalation_and_a_game_of_ones_own(alice):
    own = alice.post("/rulesets/own-game/", POND).url
    for name in sets.SETS:
        desk = alice.post("/events/", {"name": name, "game": "star-breach", "ruleset_link": own, "campaign": name}).url
        page = text_of(alice.get(desk.replace("desk", "campaign")))
        assert f"{sets.SETS[name]}, Muster’s own" in page and ("Advances Up to 3" in page) == (name == "veterans")


def test_a_plain_roster_shows_nothing_of_campaigns(alice):
    roster = Saved(alice, WARBAND)
    assert not any(word in text_of(alice.get(roster.edit_url)) for word in ("Treasury", "ampaign", "Experience"))
