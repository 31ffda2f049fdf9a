"""One table for a roster and its battle, and what a game met on it."""

import io
import json

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from builder.battles.table import short_names
from rosters.battles import log
from rosters.battles.marks import Mark
from rosters.imports.kinds.battles import record_of
from rosters.models import Battle, BattleSide
from rosters.rulesets.games import library
from rosters.sheets.build import build_sheet
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, deck
from tests.helpers import CLUB, LEGION, Saved, check, text_of
from tests.house_rules import Rules
from tests.marks import Table, mark

BUGS = "Game: Starship Troopers\nFaction: Arachnids\nOptions: Probe\nWarrior Bug Unit\nTunnelling Marker"


@pytest.fixture
def table(alice, bob):
    return Table(alice, bob, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")


def data_of(response):
    return json.loads(response.context["data"])


def test_play_leads_to_the_battle_that_is_under_way_until_it_ends(table, stranger):
    assert [one.client.get(f"{one.url}play/").url for one in (table.hers, table.his)] == [table.url] * 2
    assert stranger.get(f"{table.hers.url}play/").status_code == 200
    assert table.ann.get(f"{table.hers.url}play/?alone").status_code == 200
    table.send(table.ann, mark("set", "end", True))
    assert table.ann.get(f"{table.hers.url}play/").status_code == 200


def test_play_leads_a_reader_to_their_battle_with_anothers_list(warband, stranger):
    url = stranger.post(f"{warband.url}battles/").url.removesuffix("setup/")
    assert stranger.get(f"{warband.url}play/").url == url
    assert url not in warband.client.get(f"{warband.url}battles/").content.decode()


def test_an_opponent_joins_a_game_that_began_on_one_device(alice, bob):
    hers = Saved(alice, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
    so_far = [mark("set", "turn", 3), mark("add", f"0 {hers.id_of('Private')} lost", 8)]
    url = alice.post(f"{hers.url}battles/", {"marks": json.dumps(so_far)}).url.removesuffix("setup/")
    bob.post(Battle.objects.get().secret_link(), {"name": "Bo", "side": 1, "list": LEGION + "Sergeant"})
    report = text_of(bob.get(f"{url}report/"))
    assert "In progress · Turn 3" in report
    assert "Private (Legion of Mankind) wiped out: 1 × 8" in report


def test_there_is_no_result_while_the_players_check_the_score(table):
    table.send(table.ann, mark("set", "turn", 7), mark("set", "checking", True))
    assert "In progress" in table.report()


def test_a_stray_tap_does_not_change_an_agreed_result(table):
    alpha = f"1 {table.his.id_of('Sergeant')} lost"
    table.send(table.ann, mark("add", alpha, 12), mark("set", "end", True), mark("set", "finished", "55 to 0"))
    table.send(table.bo, mark("add", alpha, -1))
    assert "Winner: Ann, by 55" in table.report()


def test_a_tab_in_a_name_does_not_stop_the_marks(table):
    assert table.send(table.ann, mark("set", "0 a used Bomb\t1", "x\ty") | {"label": "Ann\tLee\0"}).status_code == 200
    assert table.bo.get(f"{table.url}marks/?since=0").json()["marks"][0]["label"] == "Ann\tLee\0"


def test_marks_for_a_battle_that_was_just_deleted_find_none(table):
    battle = Battle.objects.get()
    table.ann.post(f"{table.url}delete/")
    with pytest.raises(Http404):
        log.add_marks(battle, [Mark.model_validate(mark("set", "turn", 2))], battle.owner)


def test_a_mark_reads_none_of_the_earlier_ones(table, monkeypatch):
    up_to = table.send(table.ann, *(mark("add", "0 a lost", 1) for _ in range(50))).json()["upTo"]
    read, parsed = [], log.parsed
    monkeypatch.setattr(log, "parsed", lambda documents: (found := parsed(documents), read.extend(found))[0])
    with CaptureQueriesContext(connection) as queries:
        table.ann.post(f"{table.url}marks/?since={up_to}", [mark("add", "0 a lost", 1)], "application/json")
    assert len(read) == 1
    assert not [query for query in queries if "COUNT(" in query["sql"]]


def test_a_secret_note_stays_with_its_side(alice, bob):
    table = Table(alice, bob, BUGS)
    table.send(alice, mark("set", "0 hidden ambush", "Behind the rock"), mark("set", "0 sealed ambush", True))
    table.send(bob, mark("set", "0 hidden ambush", "Forged"))
    for client, is_hers in ((alice, True), (bob, False)):
        viewer = BattleSide.objects.get(number=int(not is_hers)).holder
        seen = [client.get(table.url + page).content.decode() for page in ("", "marks/?since=0")]
        seen.append(record_of(Battle.objects.get(), viewer, "x" * 16).model_dump_json())
        assert ["Behind the rock" in text for text in seen] == [is_hers] * 3
        assert "Forged" not in "".join(seen)


def test_the_tactic_in_an_opponents_list_does_not_show_at_the_table(alice, bob):
    page = alice.get(Table(alice, bob, BUGS).url)
    assert ["probe" in side["options"] for side in data_of(page)["sides"]] == [True, False]
    assert ["Probe" in str(seat.army.own) for seat in page.context["seats"]] == [True, False]


def test_a_game_that_scores_how_units_stand_has_no_totals_before_its_end(alice, bob):
    table = Table(alice, bob, BUGS)
    assert "mission points" not in table.report()
    table.send(alice, mark("set", "end", True), mark("set", "placed", True))
    assert "75 mission points" in table.report()


def test_like_models_are_numbered_as_their_cards_are(alice):
    text = LEGION + "Sergeant\nPrivate: Bolt Rifle\nPrivate\nPrivate: Bolt Rifle"
    pieces = data_of(alice.get(f"{Saved(alice, text).url}play/"))["sides"][0]["pieces"]
    assert [piece["name"] for piece in pieces] == ["Sergeant", "Private 1", "Private 2", "Private 3"]
    report = check(text)
    titles = {card["id"]: card["title"] for card in deck(Printed(build_sheet(report)), Options(each="model"))}
    assert [titles[unit.id] for unit in report.root.units] == [piece["name"] for piece in pieces]


def test_short_names_are_never_alike():
    names = ["Christopher Smith", "Christopher Smyth", "Christina", "Bo"]
    assert short_names(names) == ["Christopher… 1", "Christopher… 2", "Christina", "Bo"]


def test_a_list_is_judged_at_its_scenarios_size(alice):
    roster = Saved(alice, LEGION + "Sergeant: Bolt Rifle\n9x Private: Bolt Rifle")
    small, usual = (alice.post(f"{roster.url}battles/", {"scenario": one}).url for one in ("mech-graveyard", ""))
    assert "illegal" in text_of(alice.get(small))
    assert "Mech Graveyard is for 60 UC" in text_of(alice.get(small))
    assert "illegal" not in text_of(alice.get(usual))


TAUNT = """conditions:
  shaken: {name: Shaken, text: -1 I., add: {I: -1}}
table:
  actions:
    taunt: {name: Taunt, phases: [orders], units: alphas, gives: [shaken]}
"""


def test_a_ruleset_adds_an_action_for_some_units(alice):
    roster = Rules(alice, CLUB + TAUNT).roster()
    roster.add("Private")
    pieces = data_of(alice.get(f"{roster.url}play/"))["sides"][0]["pieces"]
    assert {piece["name"] for piece in pieces if "action taunt" in piece["parts"]} == {"Sergeant"}


def test_a_rulesets_table_may_name_only_what_there_is(alice):
    file = SimpleUploadedFile("club.yaml", (CLUB + TAUNT.replace("[shaken]", "[shakken]")).encode())
    assert "Did you mean shaken?" in text_of(alice.post("/rulesets/upload/", {"file": file}, follow=True))


def test_a_ruleset_may_take_away_a_condition_that_the_books_table_names(alice):
    roster = Rules(alice, CLUB + "conditions: {down: null}\n").roster()
    assert "down" not in data_of(alice.get(f"{roster.url}play/"))["rules"]["conditions"]


@pytest.mark.parametrize("game", library())
def test_every_template_and_counter_is_printed(stranger, game):
    catalogue = library()[game]
    pages = PdfReader(io.BytesIO(stranger.get(f"/games/{game}/templates.pdf").content)).pages
    printed = "".join("".join(page.extract_text().split()) for page in pages).casefold()
    for one in (*catalogue.table.templates.values(), *catalogue.conditions.values()):
        assert "".join(one.name.split()).casefold() in printed


def test_a_template_prints_at_true_size(stranger):
    page = pypdfium2.PdfDocument(stranger.get("/games/starship-troopers/templates.pdf").content)
    shapes = [one.get_bounds() for sheet in page for one in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    inches = {(round((right - left) / 72, 1), round((top - bottom) / 72, 1)) for left, bottom, right, top in shapes}
    assert {(2, 2), (4, 4), (6, 6), (2, 10)} <= inches


def test_a_phone_with_no_news_is_answered_in_two_queries_and_a_stranger_never(table, django_assert_num_queries):
    table.ann.post(f"{table.url}marks/", [mark("add", "0 a lost", 1)], "application/json")
    with django_assert_num_queries(2):
        assert table.bo.get(f"{table.url}marks/?since=1").json()["marks"] == []
    outsider = Saved(Client(), LEGION).client
    assert outsider.get(f"{table.url}marks/?since=1").status_code == 404
    table.ann.post(f"{table.url}marks/", [mark("add", "0 a lost", 1)], "application/json")
    assert table.bo.get(f"{table.url}marks/?since=1").json()["upTo"] == 2
