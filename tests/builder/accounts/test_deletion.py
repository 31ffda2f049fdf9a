"""What is left of a player once their account is deleted."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.backups import backup
from rosters.models import Battle, EventEntry, RulesetVersion, Table
from tests.forms import accept
from tests.helpers import CLUB, LEGION, PASSWORD, Saved, sign_up, text_of


def delete(client):
    assert client.post("/account/delete/", {"password": PASSWORD}).status_code == 302


def tables_with(text):
    return [model.__name__ for model in backup.tables() if text in str(list(model.objects.values_list()))]


@pytest.fixture
def zebedee(alice):
    """A roster with his name all over it."""
    sign_up(alice)
    roster = Saved(alice, LEGION + 'Name: Zebedee raiders\nPlayer: Zebedee\nSergeant "Zebedee junior": Bolt Rifle')
    roster.do("set|roster|notes", value="Zebedee goes left")
    roster.do(f"set|{roster.id_of('Sergeant')}|notes", value="Zebedee hides")
    return roster


def test_a_battle_keeps_its_score_and_loses_the_name_and_notes(zebedee, bob):
    zebedee.client.post(f"{zebedee.url}battles/", {"name": "Zebedee"})
    battle = Battle.objects.get()
    bob.post(battle.secret_link(), {"side": 1, "name": "Bo", "list": LEGION + "Sergeant: Bolt Rifle"})
    wound = {
        "kind": "add",
        "key": f"0 {zebedee.id_of('Sergeant')} lost",
        "value": 10,
        "label": "Zebedee: Zebedee junior",
    }
    marks = [wound | {"id": "a", "at": 1}, {"id": "b", "at": 2, "kind": "set", "key": "end", "value": True}]
    bob.post(f"/b/{battle.pk}/marks/", json.dumps(marks), "application/json")
    delete(zebedee.client)
    assert "Winner: Bo, by 55" in text_of(bob.get(f"/b/{battle.pk}/report/"))
    assert bob.get(f"/b/{battle.pk}/").status_code == 200
    assert tables_with("Zebedee") == []


def test_a_battle_that_nobody_else_was_in_goes(zebedee):
    zebedee.client.post(f"{zebedee.url}battles/")
    delete(zebedee.client)
    assert not Battle.objects.exists()


def test_an_event_keeps_its_standings_and_loses_the_name(zebedee, bob):
    desk = bob.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    zebedee.client.post(desk[:-5], {"player": "Zebedee", "club": "Zebedee's club", "roster": zebedee.url})
    accept(bob.post(desk, {"lists": f"Player: Bo\n{LEGION}Sergeant: Bolt Rifle"}))
    bob.post(f"{desk}rounds/1/pair/", {"minutes": 60})
    table = Table.objects.get()
    bob.post(bob.post(EventEntry.objects.get(player="Bo").secret_link()).url + f"tables/{table.pk}/battle/")
    bob.post(f"{desk}rounds/1/tables/{table.pk}/take/?first=0&second=0")
    delete(zebedee.client)
    standings = bob.get(f"/api/v1/events/{table.round.event_id}/standings").json()
    assert {row["player"]: row["points"] for row in standings} == {"A former player": 1, "Bo": 1}
    assert tables_with("Zebedee") == []


def test_of_its_ruleset_only_the_version_that_someone_uses_stays(alice, bob):
    sign_up(alice)
    edit = alice.post("/rulesets/upload/", {"file": SimpleUploadedFile("club.yaml", CLUB.encode())}).url
    used = RulesetVersion.objects.get().pk
    his = Saved(bob, f"{LEGION}House rules: x [{used}]\nPrivate: Bolt Rifle")
    alice.post(f"{edit}text/", {"seen": 1, "text": CLUB + "size: 90"})
    unused = RulesetVersion.objects.get(number=2).pk
    delete(alice)
    assert his.report.total == 7
    assert [bob.get(f"/games/house-{one}/").status_code for one in (used, unused)] == [200, 404]
