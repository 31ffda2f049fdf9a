"""The backups that a site makes by itself."""

import gzip
import json
import shutil
import time
from datetime import date, timedelta

import pytest

from builder.backups import automatic
from harness.drill import START
from harness.server import Browser, Server
from tests.helpers import TESTS, Saved


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


def names(folder):
    return sorted(file.name for file in folder.glob("*"))


def test_a_week_of_days_and_the_first_of_five_weeks_are_kept(folder):
    folder.mkdir()
    (folder / "my-own.backup").touch()
    for day in range(60):  # Up to Thursday 31 December.
        (folder / f"daily-{date(2026, 11, 2) + timedelta(day)}.backup").touch()
        automatic.rotate()
    days = ["11-30", "12-07", "12-14", "12-21", *(f"12-{day}" for day in range(25, 32))]
    assert names(folder) == [*(f"daily-2026-{day}.backup" for day in days), "my-own.backup"]


@pytest.mark.django_db(transaction=True)
def test_one_is_made_a_day_and_none_of_an_empty_site(folder, client, monkeypatch):
    automatic.make_todays()
    assert names(folder) == [] and "There is none yet" in automatic.in_words()
    for _ in range(2):
        first = Saved(client, START)
        automatic.make_todays()
    monkeypatch.setattr(automatic, "SMALL", 100)  # A large one is not made again.
    second = Saved(client, START)
    automatic.make_todays()
    (file,) = folder.iterdir()
    held = gzip.decompress(file.read_bytes()).decode()
    assert first.id in held and second.id not in held and file.stat().st_mode & 0o777 == 0o600
    assert "The newest is 0 minutes old" in automatic.in_words()


def test_a_backup_does_not_fill_the_disk(folder, monkeypatch):
    folder.mkdir()
    (folder / "daily-2026-01-01.backup").write_bytes(b"x" * 1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: type("Usage", (), {"free": 1999}))
    with pytest.raises(OSError, match="no room for a backup"):
        automatic.write("daily-2026-01-02.backup")


@pytest.mark.sweep
def test_an_upgrade_is_backed_up_first_and_that_backup_loads(tmp_path):
    release, last = "1", "0001"  # Its tables differ most from today's.
    facts = json.loads((TESTS / f"released/{release}/contents.json").read_text())
    (tmp_path / "old").mkdir()
    shutil.copy(TESTS / f"released/{release}/muster.sqlite3", tmp_path / "old")
    assert "before this upgrade" in Server(tmp_path / "old").run("manage", "migrate").stderr
    (file,) = (tmp_path / "old/backups").glob(f"before-upgrade-*-from-{last}.backup")
    Server(tmp_path / "new").run("restore", str(file)).check_returncode()
    with Server(tmp_path / "new") as site:
        assert all(Browser(site).read(one["id"])["total"] == one["total"] for one in facts["rosters"].values())
        while not list(tmp_path.glob("new/backups/daily-*.backup")):  # The chores make it as the site starts.
            assert site.process.poll() is None and "Traceback" not in site.log()
            time.sleep(0.1)
        assert f"It uses the SQLite file {tmp_path}/new/muster.sqlite3" in site.log()
        assert f"Backups are made daily in {tmp_path}/new/backups" in site.log()


@pytest.mark.sweep
def test_nothing_is_migrated_if_the_backup_fails(tmp_path):
    shutil.copy(TESTS / "released/2/muster.sqlite3", tmp_path)
    (tmp_path / "backups").write_text("A file is in the way.")
    site = Server(tmp_path)
    assert site.run("manage", "migrate").returncode == 2
    assert "[ ] 0010" in site.run("manage", "showmigrations", "rosters").stdout
