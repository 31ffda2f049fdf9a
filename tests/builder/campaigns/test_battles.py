"""After a battle, and when its result changes."""

import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rosters.models import Challenge, Event, Table, Territory
from tests.builder.campaigns.season import Season
from tests.forms import accept, form_with
from tests.helpers import bring, text_of


def test_the_screen_is_filled_in_from_the_marks_and_applied_once(season):
    a, b = season.players
    season.pair()
    side = Table.objects.get().players.index(a.entry)
    fall, kills = f"{side} {a.id_of('Pip')} lost", f"{side} {a.id_of('Vane')} kills"
    season.mark(a, ("add", fall, 8), ("add", kills, 2), ("set", "end", 1))
    form = form_with(a.after(), "confirm")
    for _ in range(2):
        form.send(confirm="yes", **{f"die-{a.id_of('Pip')}-0": 4, f"advance-{a.id_of('Vane')}": "advance-swift"})
    # A margin of 8 is a draw. Vane has 1 for fighting, 1 for surviving and 2 for kills, and spends them.
    assert [(one["xp"], one["advances"]) for one in a.said["models"]] == [(0, ["Fleet of Foot"]), (1, []), (2, [])]
    assert (a.treasury, b.treasury) == (84 + 12, 84)


def test_a_roll_is_kept_whatever_is_sent_later(season):
    a = season.players[0]
    season.fight(a)
    pip = a.id_of("Pip")
    form = form_with(a.after(), "confirm")
    assert "1. Dead." in text_of(form.send(**{f"fell-{pip}": "on", f"die-{pip}-0": 1}))
    page = text_of(form.send(confirm="yes", **{f"die-{pip}-0": 6}))
    assert "rolled 1 on the player’s own die: Dead." in page and a.model("Pip") is None
    assert "The dead Private “Pip”" in text_of(a.client.get(a.url))
    assert a.treasury == 84 + 14 + 8 * 70 // 100
    a.do("restore|roster|1")
    assert a.model("Pip") is None

    season.client.post(f"{a.url}after/{Table.objects.get().pk}/take-back/")
    assert (a.model("Pip")["xp"], a.treasury) == (0, 84)
    assert "1. Dead." in text_of(a.after())


def test_musters_roll_is_the_same_however_often_it_is_asked_for(season):
    a = season.players[0]
    season.fight(a)
    pip, form = a.id_of("Pip"), form_with(a.after(), "confirm")
    rolls = [form.send(roll=f"{pip}-0", **{f"fell-{pip}": "on"}).context["rows"][1].showing.rolls for _ in range(3)]
    assert rolls == [rolls[0]] * 3 and len(rolls[0]) == 1


def test_a_corrected_result_leaves_a_debt_and_the_models(season):
    a, b = season.players
    season.fight(a)
    a.settle()
    b.settle()
    for _ in range(12):
        a.hire()
    assert (a.treasury, a.model("Oz")["xp"], b.model("Oz")["xp"]) == (2, 3, 2)
    for _ in range(2):
        season.result(b)
    assert (a.treasury, b.treasury, a.model("Oz")["xp"], b.model("Oz")["xp"]) == (-2, 98, 2, 3)
    assert len(a.said["models"]) == 15 and "The warband owes 2 UC" in text_of(a.client.get(a.url))
    assert "corrected from a win (14) to a loss (10)" in text_of(a.client.get(f"{a.url}ledger/"))
    assert "The warband owes 2" in a.hire()


def test_a_round_that_is_taken_back_takes_back_what_came_of_it(season):
    a = season.players[0]
    season.fight(a)
    a.settle(Pip=1)
    season.press("rounds/1/take-back/")
    assert (a.treasury, a.model("Pip")["xp"], a.model("Oz")["xp"]) == (84, 0, 0)
    assert "Cancelled. Its game was taken back." in text_of(a.client.get(f"{a.url}ledger/"))


def test_a_bye_pays_as_a_draw(alice):
    season = Season(alice, "ABC")
    (resting,) = (one for one in season.players if one.name == season.pair()["bye"])
    resting.settle()
    assert (resting.treasury, resting.model("Oz")["xp"]) == (96, 0)


def test_a_challenge_for_a_territory_and_its_correction(alice, stranger):
    season = Season(alice, "ABCD")
    a, b, c, d = season.players
    season.settings("pairing").send(pairing="challenges")
    season.press("territories/", name="The Mine", income=5)
    a.press("challenges/", target=b.entry.pk, territory=Territory.objects.get().pk)
    for player in (a, b, b):
        player.press(f"challenges/{Challenge.objects.values_list('pk', flat=True).first() or 0}/accept/")
    first = Table.objects.get()
    for _ in range(2):
        c.press("challenges/", target=d.entry.pk)
        d.press(f"challenges/{Challenge.objects.get().pk}/accept/")
        season.result(c)
    for player in first.players:  # Though others have played a second round.
        season.ask("put", "rounds/1/tables/1", player.key, scores=[50, 0])
    a.settle()
    b.settle()
    assert (a.treasury, b.treasury) == (84 + 14 + 5, 84 + 10)
    season.result(b, first)
    assert (a.treasury, b.treasury) == (84 + 10, 84 + 14 + 5)
    b.give("money", amount="-3", why="Looting")
    b.client.post(f"{season.url}campaign/", {"words": "We dug in."})
    story = text_of(stranger.get(f"{season.url}campaign/"))
    for words in (
        "The Mine went to B.",
        "Round 1: B beat A, 50 to 0.",
        "a change for B: -3 to spend. Looting",
        "We dug in.",
    ):
        assert words in story
    assert "B holds The Mine" in c.press("challenges/", target=d.entry.pk, territory=Territory.objects.get().pk)


def test_the_organiser_can_kill_and_bring_back(season):
    a = season.players[0]
    pip = a.id_of("Pip")
    assert "Give a reason" in a.give("dies", unit=pip, why=" ")
    a.give("dies", unit=pip)
    assert (a.model("Pip"), a.treasury) == (None, 84)
    a.give("lives", unit=pip)
    assert (a.model("Pip")["xp"], a.treasury) == (0, 84)


def test_a_fine_is_not_made_up_for_and_a_debt_makes_no_list_illegal(season):
    a, b = season.players
    for _ in range(10):
        a.hire()
    b.do(f"remove|{b.id_of('Vane')}")
    a.give("money", amount="-50")
    assert "The units chosen to fight are not legal: B." in text_of(season.client.get(f"{season.desk}rounds/"))
    season.fight(b)
    a.settle()
    assert a.treasury == 4 - 50 + 10


def test_the_ledger_is_in_downloads_and_comes_back_whole(season, stranger):
    a, b = season.players
    a.do(f"set|{a.id_of('Pip')}|notes", value="Secretplan")
    season.press("territories/", name="The Mine", income=5)
    season.press("territories/move/", territory=Territory.objects.get().pk, to=f"player {a.entry.pk}", why="Home")
    season.fight(a)
    a.settle(Pip=1)
    b.settle(Oz=3)
    b.hire()
    own = zipfile.ZipFile(io.BytesIO(a.client.get("/rosters/all.zip").content))
    assert any(b"Pay for a win" in own.read(name) for name in own.namelist() if name.startswith("ledgers/"))
    archive = season.client.get("/rosters/all.zip").content
    whole = zipfile.ZipFile(io.BytesIO(archive))
    assert not any(b"Secretplan" in whole.read(name) for name in whole.namelist())
    for _ in range(2):
        assert "Not imported" not in text_of(accept(bring(stranger, archive)))
    before, copy = season.warbands(), Event.objects.exclude(origin="").get()
    season.api, season.key = f"/api/v1/events/{copy.pk}/", copy.key
    assert season.warbands() == before
    table = Table.objects.get(round__event=copy)
    season.ask("put", "rounds/1/tables/1", scores=table.scores[::-1])
    assert season.warbands()["A"]["treasury"] == before["A"]["treasury"] - 4


@pytest.mark.sweep
def test_pages_make_as_many_queries_after_fifty_battles_as_after_one(season):
    a, b = season.players
    counts = []
    for battle in range(50):
        season.fight(a)
        for player in (a, b):
            table = Table.objects.latest("pk")
            player.client.post(f"{player.url}after/{table.pk}/", {"confirm": "yes"})
        if battle in (0, 49):
            pages = [a.url, f"{a.url}ledger/", f"{season.url}campaign/", a.editor, a.entry.get_absolute_url()]
            with CaptureQueriesContext(connection) as queries:
                assert {a.client.get(page).status_code for page in pages} == {200}
            counts.append(len(queries))
    assert counts[0] == counts[1] and a.account.book.battles == 50
