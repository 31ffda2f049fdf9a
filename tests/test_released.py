"""What users stored with a release opens whole in this one."""

import json
import shutil

import pytest

from harness.databases import fresh_database
from harness.server import Browser, Server
from rosters.rulesets.games import library
from tests.helpers import TESTS, check

pytestmark = pytest.mark.parametrize("release", sorted(TESTS.glob("released/*/")), ids=lambda folder: folder.name)


def contents(release):
    return json.loads((release / "contents.json").read_text())


def test_roster_files_and_text_lists(release, db):
    for game, facts in contents(release)["rosters"].items():
        file, text = (check((release / f"{game}.{ending}").read_bytes()) for ending in ("json", "txt"))
        for report in (file, text):
            assert (report.total, report.verdict, report.roster.units[0].nickname) == (
                facts["total"],
                "legal",
                'Zoë "Z"',
            )
        assert file.roster.notes == "First line\nSecond line"
    if "club" in contents(release):
        assert check((release / "with-ruleset.json").read_bytes()).total == 2 * 7


def test_entry_ids_are_permanent(release):
    ids = {f"{game}:{entry}" for game in library() for entry in library()[game].entries}
    assert set((release / "entry-ids.txt").read_text().split()) <= ids


@pytest.mark.sweep
@pytest.mark.parametrize("source", ["muster.sqlite3", "site.backup"])
def test_a_database_and_a_backup(release, source, tmp_path):
    facts = contents(release)
    shutil.copy(release / source, tmp_path)
    with fresh_database() as url, Server(tmp_path, DATABASE_URL=url if source == "site.backup" else "") as server:
        if source == "site.backup":
            server.run("restore", str(tmp_path / source)).check_returncode()
        for game, roster in facts["rosters"].items():
            guest, edit = Browser(server), f"/r/{roster['id']}/edit/"
            answer = guest.read(roster["id"])
            assert answer["roster"] == json.loads((release / f"{game}.json").read_bytes())
            assert (answer["total"], answer["verdict"]) == (roster["total"], "legal")
            guest.post(f"{edit}?key={roster['key']}")
            assert guest.post(edit, do="restore|roster|1").status == 200
            assert "notes" not in guest.read(roster["id"])["roster"]
        owner = Browser(server)
        owner.post("/account/sign-in/", username=facts["username"], password=facts["password"])
        assert all(owner.get(f"/r/{one['id']}/edit/links/").status == 200 for one in facts["rosters"].values())
        assert b"1 list, 1 legal" in owner.get(f"/e/{facts['event']}/desk/").body
        desk = f"/e/{facts['event']}/desk/"
        owner.bring(f"{desk}names/", names="A newcomer")
        owner.post(f"{desk}rounds/1/pair/", minutes="60")
        assert b"No result yet: table 1." in owner.get(f"{desk}rounds/").body
        assert b"6000 / 6000 points" in owner.get(f"/f/{facts['frozen']}/sheet/").body
        assert owner.get(f"/f/{facts['frozen']}/cards.pdf").body.startswith(b"%PDF")
        assert b'value="4x2"' in owner.get(f"/r/{facts['rosters']['dark-age']['id']}/edit/card/?model=Ghost").body
        if "club" in facts:
            assert_the_clubs_things_are_whole(owner, facts["club"])
        if "hall" in facts:
            assert_the_club_and_its_campaign_are_whole(owner, facts["hall"])
        if "card_photo" in facts:
            assert facts["card_photo"].encode() in owner.get("/cards/dark-age/").body
            assert owner.get(facts["card_photo"]).body.startswith(b"\xff\xd8")
            assert f">{facts['folder']}</a>".encode() in owner.get("/rosters/").body
        for roster in (one for one in facts["rosters"].values() if "recovery_key" in one):
            finder = Browser(server)
            finder.post(f"/r/{roster['id']}/edit/?key={roster['recovery_key']}")
            assert finder.post(f"/r/{roster['id']}/edit/delete/").status == 302


def assert_the_clubs_things_are_whole(owner, club):
    assert b"Tuesday club" in owner.get(club["ruleset"]).body and owner.read(club["ruled"])["total"] == 2 * 7
    assert owner.get(club["photo"]).body.startswith(b"\xff\xd8")
    assert b"Winner: Ann, by 130" in owner.get(f"{club['battle']}report/").body
    assert b"With a mech" in owner.get(f"/r/{club['ruled']}/edit/variants/").body
    assert b"5 owned, 2 painted" in owner.get("/collection/").body and b"Ghost" in owner.get("/cards/dark-age/").body
    standings = json.loads(owner.get(f"/api/v1/events/{club['tournament']}/standings").body)
    assert {row["player"]: row["points"] for row in standings} == club["points"]
    assert b"Won" in owner.get(owner.post(club["winners_link"]).location).body


def assert_the_club_and_its_campaign_are_whole(owner, hall):
    assert b"The Long War" in owner.get(hall["club"]).body and b"Bo" in owner.get(f"{hall['club']}members/").body
    answer = owner.get(f"/api/v1/events/{hall['campaign']}/warbands", Authorization=f"Bearer {hall['key']}")
    warbands = {one["player"]: one for one in json.loads(answer.body)}
    assert warbands == hall["warbands"] and warbands["Ash"]["treasury"] == 100 - 16 + 14
