"""Each player has one list for each round, and it is judged at that round's limit."""

import csv
import io

import pytest

from tests.builder.events.day import LEGAL, Day, copy_of, row
from tests.forms import accept, form_with, undo
from tests.helpers import text_of

LARGER = LEGAL + "\nPrivate: Bolt Rifle"  # 24 UC.


@pytest.fixture
def league(alice):
    """Round 1 is at 20 UC and is played. Round 2 is at 22 and is paired, and round 3 is planned at 30."""
    day = Day(alice, "AB")
    day.edit(is_league="on")
    day.press("rounds/1/pair/", limit=20)
    day.ask("put", "rounds/1/tables/1", scores=[40, 0])
    day.press("rounds/2/pair/", limit=22)
    day.press("rounds/3/plan/", limit=30)
    return day


def verdicts(day, number):
    table = day.client.get(f"{day.desk}entries.csv?round={number}").content.decode("utf-8-sig")
    return {line["Player"]: line["Verdict"] for line in csv.DictReader(io.StringIO(table))}


def test_a_batch_is_for_the_round_in_hand_unless_another_is_chosen(league):
    league.add(lists=f"Player: C\n{LARGER}")
    league.add(lists=f"Player: D\n{LARGER}", round=3)
    assert [(verdicts(league, number)["C"], verdicts(league, number)["D"]) for number in (2, 3)] == [
        ("illegal", "no list"),
        ("no list", "legal"),
    ]


def test_a_list_that_is_handed_in_ahead_hides_none_and_follows_its_limit(league):
    league.as_player(row("A"), list=LEGAL)
    page = text_of(league.as_player(row("A"), list=LARGER, round=3))
    assert "for round 2. It is legal: 16 / 22" in page and "for round 3. It is legal: 24 / 30" in page
    league.press("rounds/3/plan/", limit=23)
    assert (verdicts(league, 2)["A"], verdicts(league, 3)["A"]) == ("legal", "illegal")


def test_a_round_that_is_not_planned_has_the_last_limit_and_follows_it(league):
    league.press("rounds/3/unplan/")
    assert "for round 3. It is illegal : 24 / 22" in text_of(league.as_player(row("A"), list=LARGER, round=3))
    league.press("rounds/2/plan/", limit=25)
    assert verdicts(league, 3)["A"] == "legal"


def test_a_list_that_was_checked_for_one_round_is_not_handed_in_for_another(alice, stranger):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    review = stranger.post(day.url, {"player": "Eve", "list": "Legion of Mankind\nsergeant with bolt rifle\nTotal: 50"})
    day.play([40, 0])
    assert "for round 1 cannot be handed in now" in text_of(form_with(review, "reviewed").send())


def test_a_past_round_takes_no_list(league):
    assert "for round 1 cannot be handed in now" in text_of(league.as_player(row("A"), list=LARGER, round=1))
    assert copy_of(row("A")).text.count("Private") == 1 and row("A").lists.count() == 2


def test_the_organiser_is_told_who_has_no_list_for_the_next_round(league):
    league.as_player(row("A"), list=LEGAL, round=3)
    league.ask("put", "rounds/2/tables/1", scores=[40, 0])
    assert "Round 3: No list yet: B." in text_of(league.client.get(f"{league.desk}rounds/"))


def test_a_closed_league_asks_for_no_list_and_no_league_checks_in(league):
    assert "Check in" not in text_of(league.client.get(league.desk))
    league.ask("put", "rounds/2/tables/1", scores=[40, 0])
    league.press("close/")
    page = text_of(league.client.post(row("A").secret_link(), follow=True))
    assert "Closed" in page and "needs a list" not in page and "Hand in the list" not in page


def test_a_batch_gives_known_players_their_list_for_the_round_and_can_be_undone(league):
    done = accept(league.client.post(league.desk, {"lists": f"Player: a\n{LEGAL}"}))
    assert verdicts(league, 2) == {"A": "legal", "B": "no list"}
    assert "Nothing new" in league.add(lists=f"Player: a\n{LEGAL}")
    undo(done)
    assert [verdicts(league, number)["A"] for number in (1, 2)] == ["legal", "no list"]
