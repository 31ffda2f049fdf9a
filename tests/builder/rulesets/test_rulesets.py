"""House rules, from the forms to a roster's verdict."""

import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfReader

from builder.cli import main
from rosters.models import Event, RulesetVersion, StoredRuleset
from rosters.rulesets.games import library
from tests.forms import accept, form_with
from tests.helpers import CLUB, LEGION, Saved, bring, text_of
from tests.house_rules import POND, SQUAD, Rules

PRIVATE = "legion-of-mankind/private"


@pytest.fixture
def club(alice):
    return Rules(alice)


@pytest.fixture
def plain(alice):
    return Rules(alice, "name: Tuesday club\ngame: star-breach")


def elsewhere():
    """As if on a site that never had the ruleset."""
    RulesetVersion.objects.all().delete()
    library.cache_clear()


def test_the_forms_need_no_yaml(alice):
    assert "/edit/" in alice.post("/rulesets/", {"name": "No", "game": "star-breach"}).url
    rules = Rules(alice, RulesetVersion.objects.get().text)
    rules.entry(PRIVATE, cost=7, cap=1, **{"stat-2": "9"})
    rules.entry("legion-of-mankind/jetpack", banned="on")
    rules.entry(PRIVATE, "?copy=yes", name="Sapper", cost=11)
    alice.post(rules.edit_url, {"name": "No", "size": 150, "sizes": "150: club night\n60: four players"})
    page = text_of(alice.get(rules.url))
    for words in (
        "Private costs 7 UC, not 8 UC. Private has H 9, not 8.",
        "A warband may have at most 1 × Private.",
        "Jetpack is banned.",
        "Sapper is new among the soldiers: 11 UC",
        "The standard size is 150 UC, not 120. The sizes are 60 (four players) and 150 (club night).",
    ):
        assert words in page
    report = rules.roster(SQUAD + "2x Sapper: Bolt Rifle").report
    assert (report.total, report.roster.limit, [p.rule for p in report.problems]) == (2 * 7 + 2 * 11, 150, ["cap"])


def test_a_form_keeps_comments_and_each_change_can_be_taken_back(club, alice):
    club.entry("legion-of-mankind/sapper", cap=2)
    assert "# Too quick for our tables." in club.version.text
    for _, changes in alice.get(club.edit_url).context["changes"]:
        for _, place in changes:
            alice.post(f"{club.edit_url}take-back/", {"place": place})
    assert club.version.text.split() == ["name:", "Tuesday", "club", "game:", "star-breach"]
    alice.post(f"{club.edit_url}versions/1/restore/")
    assert club.version.text == CLUB


def test_the_books_value_again_is_no_change(plain):
    plain.entry(PRIVATE, cost=7)
    plain.entry(PRIVATE, cost=8)
    assert "private" not in plain.version.text


def test_a_price_can_change_in_every_list_at_once(plain):
    plain.entry("legion-of-mankind/bolt-rifle", cost=3, everywhere="on")
    rifles = [e for e in library().ruleset(plain.version.pk).entries.values() if e.name == "Bolt Rifle"]
    assert len(rifles) > 1 and {rifle.cost for rifle in rifles} == {3}


def test_a_copy_goes_where_its_original_does(alice):
    rules = Rules(alice, "name: Club\ngame: starship-troopers")
    rules.entry("mobile-infantry/sprite", "?copy=yes", name="Pixie", cost=40)
    rules.entry("mobile-infantry/cap-trooper", "?copy=yes", name="Veteran")
    squad = library().ruleset(rules.version.pk).entries["mobile-infantry/power-suit-squad"]
    assert squad.on_sale.find("Pixie").cost == 40 and squad.held.find("Veteran")
    assert "There is a Sprite already" in text_of(rules.entry("mobile-infantry/sprite", "?copy=yes", name="Sprite"))


def test_two_editors_lose_nothing(club, alice, bob):
    assert bob.get(club.edit_url).status_code == 404
    bob.post(f"{club.edit_url}?key={StoredRuleset.objects.get().key}")
    his = form_with(bob.get(f"{club.edit_url}entry/{PRIVATE}"), "cap")
    club.entry(PRIVATE, cost=6)
    his.send(cap=4)
    assert "cost: 6" in club.version.text and "private: 4" in club.version.text
    late = alice.post(f"{club.edit_url}text/", {"seen": 1, "text": CLUB + "size: 90"})
    assert "nothing was overwritten" in text_of(late) and b"size: 90" in late.content and club.version.number == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_downloads_and_uploads(club, alice, encoding):
    text = alice.get(f"{club.url}rules.yaml").content.decode().replace("Tuesday", "Café")
    file = SimpleUploadedFile("club.yaml", text.replace("\n", "\r\n").encode(encoding))
    alice.post(f"{club.edit_url}text/", {"seen": 1, "file": file})
    assert club.version.text == CLUB.replace("Tuesday", "Café")


def test_a_mistake_in_the_text_is_shown_at_its_line_and_the_text_is_kept(club, alice):
    response = alice.post(f"{club.edit_url}text/", {"seen": 1, "text": CLUB.replace("jetpack", "jetpak")})
    assert "Line 5" in text_of(response) and "Did you mean jetpack?" in text_of(response) and club.version.number == 1
    assert "[jetpak]" in response.context["text"]


def test_anyone_starts_a_roster_under_it_and_nobody_else_is_touched(club, bob, warband):
    link = re.search(r'href="(/games/house-\w+/factions/legion-of-mankind/)"', bob.get(club.url).content.decode())[1]
    assert "Private ‡ Soldier 7 UC" in text_of(bob.get(link)) and bob.get(link)["X-Robots-Tag"] == "noindex"
    editor = bob.post(f"/new/house-{club.version.pk}/legion-of-mankind/").url
    assert "Sapper ‡ 9 UC" in text_of(bob.get(f"{editor}pick/roster/units/"))
    assert warband.report.total == 22 and "Sapper" not in text_of(warband.picker("roster", "units"))


def test_it_is_named_wherever_a_verdict_is(club, alice):
    roster = club.roster()
    for url in (roster.edit_url, roster.url, f"{roster.url}sheet/", alice.post(f"{roster.url}freeze/").url):
        assert "under “Tuesday club”" in text_of(alice.get(url)) and "Private ‡" in text_of(alice.get(url))
    for name in ("sheet.pdf", "cards.pdf"):
        pages = PdfReader(io.BytesIO(alice.get(roster.url + name).content)).pages
        text = " ".join(" ".join(page.extract_text() for page in pages).split())
        assert "Tuesday club" in text and "‡" in text
    answer = alice.get(f"/api/v1/rosters/{roster.id}").json()
    assert answer["ruleset"] == {"id": club.version.pk, "name": "Tuesday club", "changed": ["Private"]}
    for name in ("list.txt", "list.md"):
        text = alice.get(roster.url + name).content.decode()
        assert "Tuesday club, which change Private" in text and Saved(alice, text).report.total == 14


def test_a_roster_moves_there_and_back_with_the_differences_shown(club, alice):
    roster = Saved(alice, LEGION + SQUAD.replace("Rifle", "Rifle, Jetpack", 1))
    before = roster.report
    page = alice.get(f"{roster.edit_url}rules/", {"to": f"http://testserver{club.url}"})
    assert "Private 8 → 7" in text_of(page) and "A new problem: Sergeant has Jetpack" in text_of(page)
    assert "Private ‡" in text_of(roster.do(page.context["preview"].move))
    assert (roster.report.total, roster.report.verdict) == (before.total - 2, "illegal")
    roster.do(alice.get(f"{roster.edit_url}rules/?to=book").context["preview"].move)
    assert roster.report.roster == before.roster
    other = Saved(alice, "Game: Dark Age\nFaction: Brood")
    assert "is not for Star Breach" in text_of(alice.get(f"{other.edit_url}rules/", {"to": club.url}))


def test_a_roster_keeps_its_version_until_its_player_takes_the_new_one(club, bob, alice):
    roster = club.roster(client=bob)
    club.entry(PRIVATE, cost=5)
    assert roster.report.total == 14 and "has a newer version" in text_of(bob.get(roster.edit_url))
    roster.do(f"use-rules|roster|{club.version.pk}")
    alice.post(f"{club.edit_url}delete/")
    assert roster.report.total == 10 and "newer version" not in text_of(bob.get(roster.edit_url))


def test_a_copy_is_apart_from_its_original(club, bob):
    copy = bob.post(f"{club.url}copy/").url
    assert "Tuesday club (copy)" in text_of(bob.get(copy)) and StoredRuleset.objects.count() == 2


def test_a_roster_file_opens_on_another_site_and_a_text_list_says_why_not(club, alice, bob):
    roster = club.roster()
    file, text = (alice.get(roster.url + name).content.decode() for name in ("roster.json", "list.txt"))
    assert Saved(bob, file).report.roster.ruleset == club.version.pk
    forged = json.loads(file) | {"ruleset_text": CLUB.replace("cost: 7", "cost: 1")}
    assert (Saved(bob, json.dumps(forged)).report.total, roster.report.total) == (2, 14)
    elsewhere()
    assert "house rules that are not known here" in text_of(bob.post("/paste/", {"list": text}))
    moved = Saved(bob, file)
    library.cache_clear()
    assert moved.report.total == 14


def test_a_download_brings_rulesets_and_their_rosters(club, alice, stranger):
    club.roster()
    alice.post("/events/", {"name": "Clash", "game": "star-breach", "ruleset_link": club.url})
    archive = alice.get("/rosters/all.zip").content
    elsewhere()
    for _ in range(2):
        assert "Not " not in text_of(accept(bring(stranger, archive)))
    version = RulesetVersion.objects.get()
    assert version.ruleset and Event.objects.filter(ruleset=version.pk).count() == 1
    assert stranger.get("/rosters/").context["rosters"][0].report.total == 14


def test_an_event_judges_every_list_by_its_own_rules(club, alice, warband):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach", "ruleset_link": club.url}).url
    accept(alice.post(desk, {"lists": warband.url}))
    accept(alice.post(desk, {"lists": LEGION + "Sergeant: Bolt Rifle\nSapper: Bolt Rifle"}))
    page = text_of(alice.get(desk))
    assert "21 / 120" in page and "9 / 120" in page and "is judged by Star Breach (house rules: Tuesday club)" in page
    club.entry(PRIVATE, cost=5)
    alice.post(f"{desk}newer-rules/")
    assert "19 / 120" in text_of(alice.get(desk))
    by_the_book = alice.post("/events/", {"name": "Open", "game": "star-breach"}).url
    accept(alice.post(by_the_book, {"lists": club.roster().url}))
    assert "16 / 120" in text_of(alice.get(by_the_book))


def test_a_roster_outlives_errata_that_break_its_ruleset(club, errata):
    roster = club.roster()
    errata("    jetpack:", "    jump-pack:")
    assert "no longer fit the game’s data" in roster.report.problems[0].message and len(roster.names()) == 3


def test_its_text_stays_text(alice):
    evil = "<script>x</script>#{1}$"
    rules = Rules(
        alice,
        CLUB.replace("Tuesday club", json.dumps(evil)).replace("Sapper", json.dumps(evil)) + f"currency: '{evil[:9]}'",
    )
    roster = rules.roster("")
    roster.do("add|roster||legion-of-mankind/sapper")
    for url in (rules.url, rules.edit_url, f"{rules.edit_url}text/", roster.edit_url, roster.url, f"{roster.url}play/"):
        assert b"<script>" not in alice.get(url).content and b"&lt;script&gt;" in alice.get(url).content
    assert "<script>x" in PdfReader(io.BytesIO(alice.get(f"{roster.url}sheet.pdf").content)).pages[0].extract_text()


POND |= {"health": "life", "weapon_stats": "Reach"}


@pytest.fixture
def grids(alice):
    return alice.post("/rulesets/own-game/", POND).url


def test_a_whole_game_from_pasted_rows(grids, alice):
    units = (
        "Unit\tPoints\tLife\tHop\tFaction\tMax\tHas\r\nFroglet\t4\t1\t6\tGreens\t\tReed\r\nBullfrog\t10\t3\t4\t\t1\t"
    )
    pasted = {"units-pasted": units, "gear-pasted": "Reed,,1,2\nLily hat,greens,2,,Keeps off rain"}
    version = accept(alice.post(grids, pasted)).context["version"]
    roster = Saved(
        alice, f"House rules: Pond Wars [{version.pk}]\nFaction: Greens\n2x Bullfrog: Reed\nFroglet: Lily hat"
    )
    assert (roster.report.total, [problem.rule for problem in roster.report.problems]) == (2 * 11 + 6, ["cap"])
    for view in ("", "edit/", "play/", "cards.pdf", "edit/finish/", "edit/shopping/"):
        assert alice.get(roster.url + view).status_code == 200
    assert "Pond Wars (a player’s own game)" in text_of(alice.get(roster.url))
    assert Saved(alice, alice.get(f"{roster.url}list.txt").content.decode()).report.total == 28


def test_the_grid_corrects_and_removes_rows_and_keeps_what_was_refused(grids, alice):
    accept(alice.post(grids, {"units-pasted": "Frogglet,Greens,4,6,1\nNewt,,2,1,1"}))
    cells = [("Froglet", ""), ("Greens", ""), ("5", "2"), ("6", "1"), ("1", "1"), ("", ""), ("", ""), ("", "")]
    sent = {f"units-{at}": pair for at, pair in enumerate(cells)} | {"units-id": ["greens/frogglet", "newt"]}
    refused = alice.post(grids, sent | {"units-2": ["five", "2"]})
    assert "Units, row 1: Cost must be a whole number" in text_of(refused) and b'value="Froglet"' in refused.content
    catalogue = alice.get(alice.post(grids, sent).url).context["catalogue"]
    assert [(e.id, e.name, e.cost) for e in catalogue.entries.values()] == [("greens/frogglet", "Froglet", 5)]


def test_the_commands_take_a_ruleset(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.yaml").write_text(CLUB)
    (tmp_path / "bad.yaml").write_text(CLUB.replace("private", "privat"))
    (tmp_path / "list.txt").write_text(LEGION + "Sergeant: Bolt Rifle\nSapper: Bolt Rifle")
    assert main(["check", "--rules", "club.yaml", "list.txt"]) == 0
    assert "legal, 9 of 120 UC (Star Breach (house rules: Tuesday club)" in capsys.readouterr().out
    assert main(["convert", "list.txt", "--to", "json", "--rules", "club.yaml"]) == 0
    (tmp_path / "list.json").write_text(capsys.readouterr().out)
    assert main(["check", "list.json"]) == main(["odds", "--rules", "club.yaml", "list.txt", "list.txt"]) == 0
    assert "Sapper, Bolt Rifle, at Sapper" in capsys.readouterr().out
    assert main(["finish", "--rules", "club.yaml", "list.txt"]) == 0 and "Jetpack" not in capsys.readouterr().out
    assert main(["print", "list.txt", "--sheet", "--rules", "no", "--rules", "club.yaml", "-o", "out.pdf"]) == 0
    printed = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert "Tuesday club" in printed and "Rules in use" not in printed
    assert main(["check", "--rules", "bad.yaml", "list.txt"]) == 2
    assert re.search(r"bad.yaml: Line 8, at .*soldiers.privat: .*Did you mean private", capsys.readouterr().err)


def test_a_dearer_copy_is_not_among_a_models_free_choices(plain):
    plain.entry("legion-of-mankind/bolt-rifle", "?copy", name="Long Rifle", cost=4)
    assert plain.roster("Sergeant: Long Rifle").report.total == 4
    assert plain.roster("Sergeant: Bolt Rifle\nPrivate: Long Rifle").report.verdict == "illegal"


def test_a_slip_in_a_stat_is_refused(plain):
    assert "“1O” is not a number" in text_of(plain.entry(PRIVATE, **{"stat-2": "1O"}))
