import json

import pytest
from django.test import Client

from rosters.models import BattleSide
from tests.builder.events.day import LEGAL, Day, first_table, row
from tests.helpers import text_of


def test_the_api_runs_an_event(alice):
    day = Day(alice, "ABCDE")
    assert (day.players["A"]["verdict"], day.players["A"]["total"]) == ("legal", 16)
    assert day.pair() == day.pair() and day.pair()["number"] == 1
    first = day.play([30, 0], [29, 0])
    (a, b), (c, d) = (table["players"] for table in first["tables"])
    assert day.points() == {a: 3, b: 0, c: 1, d: 1, first["bye"]: 3}
    second = day.pair()
    assert second["bye"] == b and {c, d} not in [set(table["players"]) for table in second["tables"]]
    day.ask("put", "rounds/2/tables/1", scores=[0, 0])
    assert "needs a result from table 2" in day.pair()["error"]


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (8, 3), (9, 4), (24, 4), (25, 5), (36, 5)])
def test_dark_age_has_the_books_number_of_rounds(alice, players, rounds):
    day = Day(alice, "", "dark-age")
    day.add("names/", names="\n".join(f"P{n}" for n in range(players)))
    assert f"For {players} players the book gives {rounds} rounds" in text_of(alice.get(f"{day.desk}rounds/"))


def test_drops_late_entries_and_taking_a_round_back(day):
    day.play([50, 0], [50, 0])
    day.as_player(row("A"), to="withdraw/")
    assert "has been paired" in day.press(f"players/{row('A').pk}/remove/")
    for _ in range(2):
        day.press("rounds/2/pair/")
    assert "You signed up late" in text_of(Client().post(day.url, {"player": "Eve", "list": LEGAL}, follow=True))
    day.press("rounds/2/seat/", first=row("Eve").pk)
    second = day.pair()
    assert second["bye"] is None and {name for table in second["tables"] for name in table["players"]} == {
        "B",
        "C",
        "D",
        "Eve",
    }
    day.ask("put", "rounds/2/tables/1", scores=[77, 0])
    day.press("rounds/2/take-back/")
    assert "no longer the current round" in day.press("rounds/2/take-back/")
    assert (
        sorted(day.points().values()) == [0, 0, 0, 3, 3]
        and " 77, " in day.log().partition("was undone")[2].partition("UTC")[0]
    )


def test_those_who_are_not_checked_in_can_be_left_out(day):
    for name in "AC":
        day.press(f"players/{row(name).pk}/check-in/")
    day.press("rounds/1/pair/", checked_in="on")
    assert [set(table["players"]) for table in day.pair()["tables"]] == [{"A", "C"}]


def test_each_round_of_a_league_has_its_own_limit_and_list(alice, stranger):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    day.press("rounds/2/plan/", limit=30, due="2027-02-01")
    assert "It is illegal : 16 / 10" in day.press("rounds/1/pair/", limit=10) + text_of(
        stranger.post(row("A").secret_link(), follow=True)
    )
    day.ask("put", "rounds/1/tables/1", scores=[40, 0])
    assert "· 30 UC · play by Mon 1 Feb" in text_of(stranger.get(day.url))
    assert "for round 2. It is legal: 24 / 30" in text_of(day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle"))
    day.pair()
    refused = text_of(day.as_player(row("B"), to=f"tables/{first_table().pk}/battle/"))
    assert "B has no list for round 2" in refused and "Round 2 needs a list of 30" in refused
    day.as_player(row("B"), list=LEGAL)
    day.as_player(row("B"), to=f"tables/{first_table().pk}/battle/")
    assert {side.name: json.loads(side.army)["spent"] for side in BattleSide.objects.all()} == {
        "A": "24 UC",
        "B": "16 UC",
    }


def test_the_clock_runs_pauses_and_is_reset(day, stranger):
    day.press("rounds/1/pair/", minutes=75)
    states = []
    for verb in ("start", "pause", "reset"):
        day.press(f"rounds/1/{verb}/")
        states.append(b"data-seconds" in stranger.get(f"{day.url}projector/").content)
    assert states == [True, False, False] and "75:00" in text_of(stranger.get(f"{day.url}projector/"))


def test_before_pairing_the_organiser_is_told_of_illegal_and_absent_players(day):
    day.as_player(row("B"), list=LEGAL + "\n2x Medic")
    for name in "ABC":
        day.press(f"players/{row(name).pk}/check-in/")
    page = text_of(day.client.get(f"{day.desk}rounds/"))
    assert "Not legal: B." in page and "Drop whoever is not checked in: D " in page


def test_a_league_player_can_hand_in_next_rounds_list_early(alice):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    day.press("rounds/2/plan/", limit=30)
    day.press("rounds/1/pair/", limit=20)
    page = text_of(day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle", round=2))
    assert "for round 2. It is legal: 24 / 30" in page and "needs a list" not in page
    day.as_player(row("A"), to=f"tables/{first_table().pk}/battle/")
    assert json.loads(BattleSide.objects.get(name="A").army)["spent"] == "16 UC"


def test_the_organiser_is_told_that_a_battle_keeps_its_list(day):
    day.pair()
    player = first_table().first
    day.as_player(player, to=f"tables/{first_table().pk}/battle/")
    day.as_player(player, list=LEGAL + "\nPrivate: Bolt Rifle")
    assert "keeps the earlier list" in day.press(f"players/{player.pk}/lists/{player.lists.waiting().get().pk}/accept/")
