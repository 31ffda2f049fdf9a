import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rosters.models import BattleSide, Event, EventEntry, FrozenCopy, Table
from tests.builder.battles.test_battles import FORCE, mark
from tests.helpers import LEGION, text_of

LEGAL = LEGION + "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle"  # 16 UC.


class Day:
    """An event that is made through the API, and whose desk a browser has opened."""

    def __init__(self, client, names="ABCD", game="star-breach", text=LEGAL):
        self.client, self.key = client, ""
        made = client.post("/api/v1/events", {"name": "Clash", "game": game}, "application/json").json()
        self.api, self.key, self.url = f"/api/v1/events/{made['id']}/", made["key"], f"/e/{made['id']}/"
        self.desk = client.get(made["desk_url"]).url
        self.players = {name: self.ask("post", "players", name=name, list=text).json() for name in names}

    def ask(self, method, path, key=None, **body):
        headers = {"Authorization": f"Bearer {self.key if key is None else key}"}
        return getattr(Client(), method)(self.api + path, json.dumps(body), "application/json", headers=headers)

    def pair(self):
        return self.ask("post", "rounds").json()

    def play(self, *scores):
        paired = self.pair()
        for table, result in zip(paired["tables"], scores, strict=True):
            assert (
                self.ask("put", f"rounds/{paired['number']}/tables/{table['table']}", scores=result).status_code == 200
            )
        return paired

    def points(self):
        return {row["player"]: row["points"] for row in Client().get(f"{self.api}standings").json()}

    def press(self, do, page="rounds/", **form):
        return text_of(self.client.post(self.desk + page, {"do": do, "minutes": 60} | form, follow=True))

    def edit(self, **facts):
        return self.press("facts", "settings/", name="Clash", game=Event.objects.get().game, **facts)

    def as_player(self, entry, client=None, **form):
        return (client or Client()).post(entry.get_absolute_url(), form, follow=True)

    def log(self):
        return text_of(self.client.get(f"{self.desk}log/"))


def row(name):
    return EventEntry.objects.get(player=name)


def first_table():
    return Table.objects.filter(number=1).latest("pk")


@pytest.fixture
def day(alice):
    return Day(alice)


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


def test_the_api_asks_when_names_meet(day):
    other = LEGION + "Sergeant: Bolt Rifle"
    answers = [
        day.ask("post", "players", name="a", **sent)
        for sent in ({"list": LEGAL}, {"list": other}, {"list": other, "replace": True})
    ]
    assert [answer.status_code for answer in answers] == [200, 409, 200]
    assert EventEntry.objects.count() == 4 and row("A").other_lists.count() == 1


def test_a_player_reports_only_their_own_table_and_a_stranger_nothing(day):
    own, other = day.pair()["tables"]
    keys = [day.players[name]["key"] for name in own["players"]]
    for path, key in (("rounds/1/tables/2", keys[0]), ("rounds/1/tables/1", ""), ("rounds/1/tables/1", "x" * 32)):
        assert day.ask("put", path, key, scores=[50, 0]).status_code == 404
    assert day.ask("post", "rounds", keys[0]).status_code == day.ask("post", "players", keys[0]).status_code == 404
    stray = day.as_player(row(other["players"][0]), do=f"report|{first_table().pk}", own=50, other=0)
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
    day.as_player(table.first, do=f"report|{table.pk}", own="50", other="−5")
    assert "is disputed" in text_of(day.as_player(table.second, do=f"report|{table.pk}", own=40, other=0))
    page = text_of(day.client.get(f"{day.desk}rounds/"))
    assert "Disputed: table 1." in page and "No result yet: table 1, 2." in page
    day.press(f"take|{table.pk}|0|40")
    day.press("results", **{f"was-{table.pk}": "0 40", f"scores-{table.pk}": ["0", "45"]})
    for entry, own, other in ((table.first, 50, 0), (table.second, 0, 50)):
        day.as_player(entry, do=f"report|{table.pk}", own=own, other=other)
    assert first_table().scores == [0, 45]
    assert (
        f"{table.first} 0, {table.second} 45, by the organiser. It was {table.first} 0, {table.second} 40." in day.log()
    )


def test_a_stale_form_of_the_organisers_overwrites_nothing(day):
    day.pair()
    old = first_table()
    day.press("swap|1", first=old.first_id, second=Table.objects.get(number=2).first_id)
    assert "pairings have changed" in day.press("results", **{f"was-{old.pk}": "", f"scores-{old.pk}": ["1", "2"]})
    day.ask("put", "rounds/1/tables/1", scores=[50, 0])
    day.press("results", **{f"was-{first_table().pk}": "", f"scores-{first_table().pk}": ["", ""]})
    assert (
        first_table().scores == [50, 0]
        and old.first not in first_table().players
        and old.second in first_table().players
    )


def test_a_battles_score_becomes_the_result_and_follows_it(day, stranger):
    day.pair()
    table = first_table()
    url = day.as_player(table.second, stranger, do=f"battle|{table.pk}").redirect_chain[0][0]
    assert day.as_player(table.first, do=f"battle|{table.pk}").redirect_chain[0][0] == url
    sergeant = json.loads(stranger.get(url).context["data"])["sides"][0]["pieces"][0]["id"]
    end = mark("set", "end", True)
    for marks, scores in (([mark("add", f"0 {sergeant} lost", 10), end], [0, 55]), ([mark("undo", end["id"])], None)):
        stranger.post(f"{url}marks/", json.dumps(marks), "application/json")
        assert first_table().scores == scores
    assert stranger.post(f"{url}setup/", {"do": "delete"}).url == url


def test_dark_age_ranks_by_tournament_points_and_no_secondary_returns(alice):
    day = Day(alice, "AB", "dark-age", FORCE)
    assert "the book gives 1 round. The book gives 60 minutes" in text_of(alice.get(f"{day.desk}rounds/"))
    for number in range(1, 7):
        day.pair()
        table = first_table()
        day.as_player(row("A"), do=f"battle|{table.pk}")
        assert day.ask("put", f"rounds/{number}/tables/1", scores=[5, 0]).status_code == 400
        day.ask("put", f"rounds/{number}/tables/1", scores=[4, 1] if table.first.player == "A" else [1, 4])
    assert day.points() == {"A": 24, "B": 6}
    assert len({card for side in BattleSide.objects.filter(name="A") for card in side.secrets}) == 12


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (8, 3), (9, 4), (24, 4), (25, 5), (36, 5)])
def test_dark_age_has_the_books_number_of_rounds(alice, players, rounds):
    day = Day(alice, "", "dark-age")
    day.press("names", "", names="\n".join(f"P{n}" for n in range(players)))
    assert f"For {players} players the book gives {rounds} rounds" in text_of(alice.get(f"{day.desk}rounds/"))


def test_drops_late_entries_and_taking_a_round_back(day):
    day.play([50, 0], [50, 0])
    day.as_player(row("A"), do="withdraw")
    assert "has been paired" in day.press(f"remove|{row('A').pk}", "")
    for _ in range(2):
        day.press("pair|2")
    assert "You are late" in text_of(Client().post(day.url, {"player": "Eve", "list": LEGAL}, follow=True))
    day.press("seat|2", first=row("Eve").pk)
    second = day.pair()
    assert second["bye"] is None and {name for table in second["tables"] for name in table["players"]} == {
        "B",
        "C",
        "D",
        "Eve",
    }
    day.ask("put", "rounds/2/tables/1", scores=[77, 0])
    day.press("back|2")
    assert "not the one in hand" in day.press("back|2")
    assert (
        sorted(day.points().values()) == [0, 0, 0, 3, 3]
        and " 77, " in day.log().partition("taken back")[2].partition("UTC")[0]
    )


def test_those_who_are_not_checked_in_can_be_left_out(day):
    for name in "AC":
        day.press(f"check-in|{row(name).pk}", "")
    day.press("pair|1", checked_in="on")
    assert [set(table["players"]) for table in day.pair()["tables"]] == [{"A", "C"}]


def test_the_organiser_changes_the_ranking_and_the_page_says_so(day, stranger):
    day.play([10, 0], [0, 0])
    scheme = {"pairing": "random", "by": "results", "win": 5, "draw": 2, "loss": 1, "bye": 4, "draw_under": 1}
    day.press("scheme", "settings/", **scheme, tie0="difference")
    page = text_of(stranger.get(f"{day.url}standings/"))
    assert "A win is 5, a draw 2, a loss 1 and a bye 4. Ties go to score difference." in page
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


def test_five_players_stay_five_rows(alice):
    day, tablet, laptop = Day(alice, ""), Client(), Client()

    def hand_in(client, name, text=LEGAL):
        asked = client.post(day.url, {"player": name, "list": text})
        return lambda same: client.post(day.url, dict(asked.context["carried"]) | {"same": same}, follow=True)

    for name in ("Sam", "Katherine", "Bo", "Cy"):
        hand_in(tablet, name)
    hand_in(tablet, "Sam")("new")
    hand_in(tablet, "kathrine", LEGION + "Sergeant: Flamethrower")(row("Katherine").pk)
    waiting = hand_in(laptop, "Bo", LEGION + "Sergeant: Plasma Shotgun")(row("Bo").pk)
    assert "waits for the organiser" in text_of(waiting) and row("Bo").key.encode() not in waiting.content
    day.press(f"accept|{row('Bo').pk}|{row('Bo').other_lists.get().pk}", "")
    assert row("Bo").key.encode() in laptop.get(day.url).content
    assert "the same player as Cy (Legion of Mankind, 16 / 120 UC) ?" in day.press(
        "add", "", lists=f"Player: cy\n{LEGION}Sergeant: Bolt Rifle"
    )
    second_link = row("cy").get_absolute_url()
    day.press(f"merge|{row('cy').pk}|{row('Cy').pk}", "")
    rows = csv.DictReader(io.StringIO(alice.get(f"{day.desk}entries.csv").content.decode("utf-8-sig")))
    assert {one["Player"]: one["Total"] for one in rows} == {
        "Sam": "16",
        "Katherine": "3",
        "Bo": "2",
        "Cy": "0",
        "Sam (2)": "16",
    }
    assert "Other lists (1)" in text_of(Client().get(second_link))


def test_once_lists_were_shown_or_are_overdue_a_new_one_waits(day):
    day.edit(deadline="2020-01-01T12:00")
    assert "as the deadline has passed" in text_of(day.as_player(row("A"), list=LEGION + "Sergeant"))
    day.edit()
    for verb in ("show", "hide"):
        day.press(verb, "")
    page = text_of(day.as_player(row("B"), list=LEGION + "Sergeant"))
    assert "waits for the organiser, as the lists have been shown" in page and "is legal: 16 / 120" in page


def test_a_changed_limit_judges_the_lists_again_and_an_illegal_one_is_not_green(day, stranger):
    day.edit(limit=15, place="The hall", starts="2027-01-09T10:00")
    page = stranger.get(row("A").get_absolute_url())
    assert "but is illegal : 16 / 15" in text_of(page) and b"success" not in page.content
    assert b'<time datetime="2027-01-09T10:00:00+00:00">' in stranger.get(day.url).content


def test_closing_a_new_secret_link_and_deleting(day, stranger):
    receipt = stranger.post(day.url, {"player": "Eve", "list": LEGAL}, follow=True).context["entry"].copy
    day.pair()
    day.press("close", "settings/")
    assert "closed" in day.ask("put", "rounds/1/tables/1", scores=[1, 0]).json()["error"]
    assert "closed" in text_of(Client().post(day.url, {"player": "Zed", "list": LEGAL}))
    stranger.get(f"{day.desk}?key={day.key}")
    day.press("key", "settings/")
    assert stranger.get(day.desk).status_code == day.ask("post", "rounds").status_code == 404
    day.press("delete", "settings/")
    assert not Event.objects.exists() and list(FrozenCopy.objects.all()) == [receipt]


def test_each_round_of_a_league_has_its_own_limit_and_list(alice, stranger):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    day.press("plan|2", limit=30, due="2027-02-01")
    assert "but is illegal : 16 / 10" in day.press("pair|1", limit=10) + text_of(
        stranger.get(row("A").get_absolute_url())
    )
    day.ask("put", "rounds/1/tables/1", scores=[40, 0])
    assert "· 30 UC · by Mon 1 Feb" in text_of(stranger.get(day.url))
    assert "for round 2, and is legal: 24 / 30" in text_of(
        day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle")
    )
    day.pair()
    refused = text_of(day.as_player(row("B"), do=f"battle|{first_table().pk}"))
    assert "B has no list for this round" in refused and "Round 2 needs a new list, of 30" in refused
    day.as_player(row("B"), list=LEGAL)
    day.as_player(row("B"), do=f"battle|{first_table().pk}")
    assert {side.name: json.loads(side.army)["spent"] for side in BattleSide.objects.all()} == {
        "A": "24 UC",
        "B": "16 UC",
    }


def test_the_clock_runs_pauses_and_is_reset(day, stranger):
    day.press("pair|1", minutes=75)
    states = []
    for verb in ("start", "pause", "reset"):
        day.press(f"{verb}|1")
        states.append(b"data-seconds" in stranger.get(f"{day.url}projector/").content)
    assert states == [True, False, False] and "75:00" in text_of(stranger.get(f"{day.url}projector/"))


def test_download_everything_carries_the_rounds_to_another_owner(alice, stranger):
    day = Day(alice, "ABCDE")
    day.edit(limit=60, place="The hall")
    day.play([50, 0], [0, 0])
    day.pair()
    archive = alice.get("/rosters/all.zip").content
    for _ in range(2):
        stranger.post("/rosters/import/", {"file": SimpleUploadedFile("all.zip", archive)})
    copy = Event.objects.exclude(origin="").get()
    for file in ("results.csv", "standings.csv"):
        assert stranger.get(f"/e/{copy.pk}/{file}").content == stranger.get(day.url + file).content
    assert copy.place == "The hall" and [entry.other_lists.count() for entry in copy.entries.all()] == [1] * 5


def test_a_desk_that_is_out_of_date_overwrites_no_result_and_keeps_what_was_typed(day):
    day.play([40, 0], [0, 40])
    table = first_table()

    def save(was, *typed):
        sent = {"do": "results", f"was-{table.pk}": was, f"scores-{table.pk}": typed}
        return day.client.post(f"{day.desk}rounds/", sent, follow=True)

    stale, half = save("", "5", "77"), save("40 0", "63", "")
    assert "Save again to replace that" in text_of(stale) and b'value="77"' in stale.content
    assert "Give both scores" in text_of(half) and b'value="63"' in half.content
    assert first_table().scores == [40, 0]
    save("40 0", "5", "77")
    assert first_table().scores == [5, 77]


def test_typed_scores_come_along_with_another_button(day):
    day.pair()
    day.press("start|1", **{f"was-{first_table().pk}": "", f"scores-{first_table().pk}": ["9", "2"]})
    assert first_table().scores == [9, 2] and first_table().round.clock_ends


def test_before_pairing_the_organiser_is_told_of_illegal_and_absent_players(day):
    day.as_player(row("B"), list=LEGAL + "\n2x Medic")
    for name in "ABC":
        day.press(f"check-in|{row(name).pk}", "")
    page = text_of(day.client.get(f"{day.desk}rounds/"))
    assert "Not legal: B." in page and "Drop whoever is not checked in: D " in page


def test_judging_that_was_cut_short_shows_and_can_be_finished(day):
    Event.objects.update(limit=10)
    assert "4 lists are still judged by the earlier limit" in text_of(day.client.get(day.desk))
    page = day.press("judge", "")
    assert "still judged" not in page and "4 lists, 0 legal" in page


def test_a_league_player_can_hand_in_next_rounds_list_early(alice):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    day.press("plan|2", limit=30)
    day.press("pair|1", limit=20)
    page = text_of(day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle", ahead="on"))
    assert "for round 2, and is legal: 24 / 30" in page and "needs a new list" not in page
    day.as_player(row("A"), do=f"battle|{first_table().pk}")
    assert json.loads(BattleSide.objects.get(name="A").army)["spent"] == "16 UC"


def test_the_organiser_is_told_that_a_battle_keeps_its_list(day):
    day.pair()
    player = first_table().first
    day.as_player(player, do=f"battle|{first_table().pk}")
    day.as_player(player, list=LEGAL + "\nPrivate: Bolt Rifle")
    assert "keeps the earlier list" in day.press(f"accept|{player.pk}|{player.other_lists.get().pk}", "")


def test_a_closed_event_takes_nothing_at_the_desk(day):
    day.press("close", "settings/")
    answers = [day.press("names", "", names="E"), day.press("add", "", lists=LEGAL)]
    answers.append(day.press("", f"players/{row('A').pk}/", list=LEGAL + "\nScout"))
    assert all("closed" in answer for answer in answers)
    assert EventEntry.objects.count() == FrozenCopy.objects.count() == 4
