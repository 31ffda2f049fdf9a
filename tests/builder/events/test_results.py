import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rosters.models import BattleSide, Table
from tests.builder.events.day import Day, first_table, row
from tests.helpers import text_of
from tests.marks import FORCE, mark


def test_a_player_reports_only_their_own_table_and_a_stranger_nothing(day):
    own, other = day.pair()["tables"]
    keys = [day.players[name]["key"] for name in own["players"]]
    for path, key in (("rounds/1/tables/2", keys[0]), ("rounds/1/tables/1", ""), ("rounds/1/tables/1", "x" * 32)):
        assert day.ask("put", path, key, scores=[50, 0]).status_code == 404
    assert day.ask("post", "rounds", keys[0]).status_code == day.ask("post", "players", keys[0]).status_code == 404
    stray = day.as_player(row(other["players"][0]), to=f"tables/{first_table().pk}/report/", first=50, second=0)
    assert "only your own table" in text_of(stray)
    assert [day.ask("put", "rounds/1/tables/1", key, scores=[50, 0]).json()["state"] for key in keys] == [
        "reported",
        "done",
    ]


@pytest.mark.parametrize("scores", [[1], [1, 2, 3], ["1", 2], [True, 0], [1.5, 0], [10**7, 0], None])
def test_a_result_is_two_whole_numbers(day, scores):
    day.pair()
    assert day.ask("put", "rounds/1/tables/1", scores=scores).status_code == 400


def test_a_dispute_reaches_the_organiser_whose_word_is_last_and_logged(day):
    day.pair()
    table = first_table()
    day.as_player(table.first, to=f"tables/{table.pk}/report/", first="50", second="−5")
    assert "is disputed" in text_of(day.as_player(table.second, to=f"tables/{table.pk}/report/", first=40, second=0))
    page = text_of(day.client.get(f"{day.desk}rounds/"))
    assert "Disputed: table 1." in page and "No result yet: table 1, table 2." in page
    day.press(f"rounds/1/tables/{table.pk}/take/?first=0&second=40")
    day.press("rounds/", **{f"was-{table.pk}": "0 40", f"scores-{table.pk}": ["0", "45"]})
    for entry, own, other in ((table.first, 50, 0), (table.second, 0, 50)):
        day.as_player(entry, to=f"tables/{table.pk}/report/", first=own, second=other)
    assert first_table().scores == [0, 45]
    assert (
        f"{table.first} 0, {table.second} 45, by the organiser. It was {table.first} 0, {table.second} 40." in day.log()
    )


def test_a_stale_form_of_the_organisers_overwrites_nothing(day):
    day.pair()
    old = first_table()
    day.press("rounds/1/swap/", first=old.first_id, second=Table.objects.get(number=2).first_id)
    assert "pairings have changed" in day.press("rounds/", **{f"was-{old.pk}": "", f"scores-{old.pk}": ["1", "2"]})
    day.ask("put", "rounds/1/tables/1", scores=[50, 0])
    day.press("rounds/", **{f"was-{first_table().pk}": "", f"scores-{first_table().pk}": ["", ""]})
    assert (
        first_table().scores == [50, 0]
        and old.first not in first_table().players
        and old.second in first_table().players
    )


def test_a_battles_score_becomes_the_result_and_follows_it(day, stranger):
    day.pair()
    table = first_table()
    url = day.as_player(table.second, stranger, to=f"tables/{table.pk}/battle/").redirect_chain[0][0]
    assert day.as_player(table.first, to=f"tables/{table.pk}/battle/").redirect_chain[0][0] == url
    sergeant = json.loads(stranger.get(url).context["data"])["sides"][0]["pieces"][0]["id"]
    end = mark("set", "end", True)
    for marks, scores in (([mark("add", f"0 {sergeant} lost", 10), end], [0, 55]), ([mark("undo", end["id"])], None)):
        stranger.post(f"{url}marks/", json.dumps(marks), "application/json")
        assert first_table().scores == scores
    assert stranger.post(f"{url}delete/").status_code == 404


def test_dark_age_ranks_by_tournament_points_and_no_secondary_returns(alice):
    day = Day(alice, "AB", "dark-age", FORCE)
    assert "the book gives 1 round. The book gives 60 minutes" in text_of(alice.get(f"{day.desk}rounds/"))
    for number in range(1, 7):
        day.pair()
        table = first_table()
        day.as_player(row("A"), to=f"tables/{table.pk}/battle/")
        assert day.ask("put", f"rounds/{number}/tables/1", scores=[5, 0]).status_code == 400
        day.ask("put", f"rounds/{number}/tables/1", scores=[4, 1] if table.first.player == "A" else [1, 4])
    assert day.points() == {"A": 24, "B": 6}
    assert len({card for side in BattleSide.objects.filter(name="A") for card in side.secrets}) == 12


def test_the_organiser_changes_the_ranking_and_the_page_says_so(day, stranger):
    day.play([10, 0], [0, 0])
    scheme = {"pairing": "random", "by": "results", "win": 5, "draw": 2, "loss": 1, "bye": 4, "draw_under": 1}
    day.settings("pairing").send(**scheme, tie0="difference", tie1="")
    page = text_of(stranger.get(f"{day.url}standings/"))
    assert "a win gives 5, a draw 2, a loss 1 and a bye 4." in page
    assert "Ties are decided by these, in order: score difference." in page
    assert "Legion of Mankind 1-2-1 25%" in page
    rows = csv.DictReader(io.StringIO(stranger.get(f"{day.url}standings.csv").content.decode("utf-8-sig")))
    assert [(one["Rank"], one["Points"], one["Difference"]) for one in rows] == [
        ("1", "5", "10"),
        ("2", "2", "0"),
        ("2", "2", "0"),
        ("4", "1", "-10"),
    ]


def test_the_standings_make_the_same_queries_for_any_field(alice, stranger):
    counts = []
    for names, tables in (("ABC", 1), ("ABCDEFGHIJKL", 6)):
        day = Day(alice, names)
        for _ in range(1 + tables // 3):
            day.play(*[[50, 0]] * tables)
        with CaptureQueriesContext(connection) as queries:
            for url in (f"{day.url}standings/", f"{day.url}projector/", f"{day.url}results.csv", f"{day.api}standings"):
                assert stranger.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_desk_that_is_out_of_date_overwrites_no_result_and_keeps_what_was_typed(day):
    day.play([40, 0], [0, 40])
    table = first_table()

    def save(was, *typed):
        sent = {f"was-{table.pk}": was, f"scores-{table.pk}": typed}
        return day.client.post(f"{day.desk}rounds/", sent, follow=True)

    stale, half = save("", "5", "77"), save("40 0", "63", "")
    assert "The result is now “40 to 0”, and yours is “5 to 77”" in text_of(stale) and b'value="77"' in stale.content
    assert "Give both scores" in text_of(half) and b'value="63"' in half.content
    assert first_table().scores == [40, 0]
    save("40 0", "5", "77")
    assert first_table().scores == [5, 77]


def test_typed_scores_come_along_with_another_button(day):
    day.pair()
    day.press("rounds/1/start/", **{f"was-{first_table().pk}": "", f"scores-{first_table().pk}": ["9", "2"]})
    assert first_table().scores == [9, 2] and first_table().round.clock_ends
