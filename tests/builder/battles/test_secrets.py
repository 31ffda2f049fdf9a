"""What a battle keeps from opponents and onlookers."""

import io
import json
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from rosters.formats import roster_json
from rosters.models import Battle, BattleSide, FrozenCopy
from tests.builder.events.day import Day, first_table, row
from tests.forms import form_with
from tests.helpers import LEGION, Saved, text_of

FORCE = "Game: Dark Age\nFaction: Brood\nGrist\nPod"
PEEKS = [{"id": f"m{at}", "at": at, "kind": "set", "key": f"1 shown {at}", "value": True} for at in (0, 1)]


def known(client):
    return set(client.get(f"/b/{Battle.objects.get().pk}/marks/").json()["secrets"])


def peek(client):
    client.post(f"/b/{Battle.objects.get().pk}/marks/", json.dumps(PEEKS), "application/json")


def test_marks_that_came_before_an_events_player_reveal_nothing(alice, stranger):
    day, other = Day(alice, "AB", "dark-age", FORCE), Client()
    day.pair()
    table = first_table()
    day.as_player(table.first, stranger, to=f"tables/{table.pk}/battle/")
    peek(stranger)
    day.as_player(table.second, other, to=f"tables/{table.pk}/battle/")
    peek(stranger)
    assert (known(stranger), known(other)) == ({"0 0", "0 1"}, {"1 0", "1 1"})


@pytest.fixture
def setup(alice):
    """The page of a battle whose host has entered both lists."""
    return alice.post(f"{Saved(alice, FORCE).url}battles/", {"scenario": "killing-floor", "list": FORCE}).url


def test_a_host_who_entered_the_opponents_list_never_sees_their_secrets(setup, alice, bob):
    assert known(alice) == {"0 0", "0 1"}
    peek(alice)
    alice.post(
        setup.replace("setup", "marks"),
        [{"id": "t", "at": 9, "kind": "set", "key": "turn", "value": 2}],
        "application/json",
    )
    bob.post(Battle.objects.get().secret_link(), {"side": 1})
    assert (known(alice), known(bob)) == ({"0 0", "0 1"}, {"1 0", "1 1"})


def test_two_players_who_share_a_phone_can_draw_both_sides_on_it(setup, alice):
    form_with(alice.get(setup), "keeps").send(keeps="on")
    assert known(alice) == {"0 0", "0 1", "1 0", "1 1"}


def test_an_onlooker_cannot_take_a_side_that_a_phone_keeps(setup, alice, stranger):
    form_with(alice.get(setup), "keeps").send(keeps="on")
    stranger.post(Battle.objects.get().secret_link().replace("/join/", "/watch/"))
    stranger.post(f"{setup}side/", {"side": 1, "keeps": "on"})
    assert known(stranger) == set()


def test_a_download_holds_only_the_secrets_that_its_player_knows(setup, alice, bob):
    bob.post(Battle.objects.get().secret_link(), {"side": 1})
    archive = zipfile.ZipFile(io.BytesIO(alice.get("/rosters/all.zip").content))
    (record,) = (json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("battles/"))
    assert [side["secrets"] for side in record["sides"]] == [BattleSide.objects.get(number=0).secrets, ["", ""]]


@pytest.mark.parametrize(("change", "is_public"), [("", False), ("show-lists/", True), ("rounds/1/take-back/", False)])
def test_a_report_shows_an_events_lists_only_once_they_are_shown(alice, stranger, change, is_public):
    day = Day(alice, "AB")
    day.pair()
    day.as_player(row("A"), to=f"tables/{first_table().pk}/battle/")
    if change:
        day.press(change)
    assert ("Sergeant" in text_of(stranger.get(f"/b/{Battle.objects.get().pk}/report/"))) == is_public


def test_a_list_that_an_older_muster_froze_with_its_notes_shows_them_to_its_player_alone(alice, bob, stranger):
    day = Day(alice, "")
    bob.post(day.url, {"player": "Bo", "list": LEGION + "Sergeant: Bolt Rifle"})
    copy = FrozenCopy.objects.get()
    copy.sheet = copy.sheet.replace('"notes":""', '"notes":"Go left"')
    copy.document = roster_json.dump(roster_json.load(copy.document))[:-1] + ',"notes":"Go left"}'
    copy.save()
    for page in ("", "sheet/", "roster.json"):
        assert [b"Go left" in one.get(f"/f/{copy.pk}/{page}").content for one in (bob, alice)] == [True, False]
    assert Saved(stranger, f"/f/{copy.pk}/").report.roster.notes == ""


def test_a_player_who_left_a_battle_gets_their_side_back_by_its_link(setup, bob):
    battle = Battle.objects.get()
    bob.post(battle.secret_link(), {"side": 1})
    bob.post(reverse("leave", args=["battle", battle.pk]))
    assert bob.get(battle.get_absolute_url()).status_code == 302
    form_with(bob.get(battle.secret_link()), "csrfmiddlewaretoken").send()
    assert known(bob) == {"1 0", "1 1"}


def test_a_scorekeeper_cannot_change_the_battle(setup, bob):
    bob.post(Battle.objects.get().secret_link().replace("/join/", "/watch/"))
    assert "Only the players" in text_of(bob.post(f"{setup}scenario/", {"scenario": "hidden-agendas"}))


def test_another_scenario_with_the_same_deck_deals_nothing_anew(setup, alice):
    drawn = BattleSide.objects.get(number=0).secrets
    for scenario in ("hidden-agendas", "scavenge-skulls", "killing-floor"):
        assert alice.post(f"{setup}scenario/", {"scenario": scenario}).status_code == 302
        assert BattleSide.objects.get(number=0).secrets == drawn
