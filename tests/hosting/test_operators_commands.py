"""No command works on the wrong data, or replaces any, without saying so."""

import os
import re

import pytest

from harness.databases import fresh_database, run_sql
from harness.drill import START
from harness.server import Browser, Server
from tests.helpers import TESTS

pytestmark = pytest.mark.sweep
BACKUP = str(TESTS / "released/3/site.backup")
AN_EVENT_AT_0009 = """
from django.db.migrations.loader import MigrationLoader
apps = MigrationLoader(None).project_state(("rosters", "0009_variants")).apps
owner = apps.get_model("rosters", "Owner").objects.create()
apps.get_model("rosters", "Event").objects.create(owner=owner, name="Clash", game="star-breach", limit=60)
"""


def test_restore_keeps_what_it_replaces(tmp_path):
    with Server(tmp_path) as site:
        roster = Browser(site).store(START)["id"]
        kept = re.search("kept as (.*)\\.\n", site.run("restore", "--overwrite", BACKUP).stdout)[1]
        assert Browser(site).get(f"/r/{roster}/").status == 404
        site.run("restore", "--overwrite", kept).check_returncode()
        assert Browser(site).get(f"/r/{roster}/").status == 200


def test_what_a_restore_leaves_belongs_to_the_owner_of_the_data_folder(tmp_path):
    """Only root can give the folder to another user, and only for root could it go wrong."""
    service = 4321 if os.geteuid() == 0 else os.geteuid()
    os.chown(tmp_path, service, -1)
    (tmp_path / "muster.sqlite3").write_bytes(b"garbage" * 1000)
    for _ in range(2):
        Server(tmp_path).run("restore", "--overwrite", BACKUP).check_returncode()
    assert {file.stat().st_uid for file in tmp_path.iterdir()} == {service}


def test_a_backup_names_its_source_and_refuses_the_file_that_a_site_has_left(tmp_path):
    old = Server(tmp_path / "site")
    old.run("restore", BACKUP).check_returncode()
    assert f"the SQLite file {old.folder}/muster.sqlite3" in old.run("backup", str(tmp_path / "first")).stdout
    with fresh_database() as url:
        new = Server(old.folder, DATABASE_URL=url or f"sqlite:///{tmp_path}/elsewhere.sqlite3")
        new.run("restore", str(tmp_path / "first")).check_returncode()
        assert "this site has moved to" in old.run("backup", str(tmp_path / "second")).stderr
        assert not (tmp_path / "second").exists()
        new.run("backup", str(tmp_path / "second")).check_returncode()


def test_manage_refuses_a_mistyped_data_folder(tmp_path):
    done = Server(tmp_path / "mistyped").run("manage", "changepassword", "alice")
    assert (done.returncode, "Check MUSTER_DATA_DIR" in done.stderr) == (2, True)
    assert not (tmp_path / "mistyped").exists()


@pytest.mark.postgres
def test_a_date_that_an_older_muster_stored_stops_neither_a_backup_nor_the_upgrade(tmp_path):
    with fresh_database() as url:
        site = Server(tmp_path / "site", DATABASE_URL=url)
        site.run("manage", "migrate", "sessions").check_returncode()
        site.run("manage", "migrate", "rosters", "0009").check_returncode()
        site.run("manage", "shell", "-c", AN_EVENT_AT_0009).check_returncode()
        for command in (["backup", str(tmp_path / "site.backup")], ["manage", "migrate"]):
            run_sql(url, "UPDATE rosters_event SET starts = '9999-12-31 23:59-05'")
            site.run(*command).check_returncode()


def test_the_first_admin_is_made_and_never_from_a_strangers_account(server):
    password, squatter = "plasma-shotgun-9", Browser(server)
    squatter.post("/account/sign-up/", username="admin", password1=password, password2=password)
    assert "--existing" in server.run("admin", "Admin").stderr and squatter.get("/admin/").status == 302
    assert "too short" in server.run("admin", "keeper", typed="x\n").stderr
    server.run("admin", "keeper", typed=f"{password}\n").check_returncode()
    keeper = Browser(server)
    keeper.post("/account/sign-in/", username="keeper", password=password)
    assert keeper.get("/admin/").status == 200
    server.run("admin", "keeper", "--revoke").check_returncode()
    assert keeper.get("/admin/").status == 302
