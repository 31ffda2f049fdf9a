import gzip
import json

import pytest

from bench.databases import fresh_database
from bench.faults import ADD, START
from bench.server import Browser, Server
from builder.commands import serve


def test_a_busy_port_is_refused(server):
    done = server.run("serve", "--port", str(server.port))
    assert done.returncode == 2 and "cannot listen" in done.stderr


def test_the_network_address_is_the_one_that_phones_share(monkeypatch):
    adapter = type(
        "Adapter",
        (),
        {"ips": [type("IP", (), {"ip": ip}) for ip in ("127.0.0.1", "172.17.0.1", ("::1", 0, 0), "192.168.1.20")]},
    )
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [adapter])
    assert serve.network_address() == "192.168.1.20"


def test_behind_a_proxy(tmp_path):
    with Server(tmp_path, MUSTER_URL="https://muster.example.org") as server:
        browser = Browser(server)
        proxy = {"Host": "muster.example.org", "X_Forwarded_Proto": "https", "Origin": "https://muster.example.org"}
        assert browser.get("/").status == 301
        assert browser.send("POST", "/new/star-breach/hunters/", b"", **proxy).status == 302
        made = json.loads(browser.send("POST", "/api/v1/rosters", START.encode(), **proxy).body)
        assert made["share_url"] == f"https://muster.example.org/r/{made['id']}/"


def records(server, path):
    assert server.run("backup", str(path)).returncode == 0
    return sorted(gzip.decompress(path.read_bytes()).splitlines())


def busy_site(server):
    """A row in every table."""
    browser = Browser(server)
    roster = browser.store("Game: Dark Age\nFaction: Brood\nName: Zoë\nGrist")["id"]
    browser.post(f"/r/{roster}/edit/card/?model=Grist", points="55")
    browser.post("/account/sign-up/", username="alice", password1="plasma-shotgun-9", password2="plasma-shotgun-9")
    browser.post("/events/", name="Clash", game="dark-age")
    desk = browser.get("/events/").body.decode().split('href="/e/')[1].split('"')[0]
    browser.post(f"/e/{desk}", lists=f"/r/{roster}/")
    return browser, roster


@pytest.mark.parametrize("target", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_backup_taken_while_serving_moves_a_site_whole(tmp_path, target):
    file = tmp_path / "backup"
    with fresh_database() as url, Server(tmp_path / "old", DATABASE_URL=url if target == "sqlite" else "") as old:
        browser, roster = busy_site(old)
        before = records(old, file)
        assert len({json.loads(line)[0] for line in before if line.startswith(b"[")}) == 11
    with fresh_database() as url, Server(tmp_path / "new", DATABASE_URL=url if target == "postgres" else "") as new:
        assert new.run("restore", str(file)).returncode == 0
        assert records(new, tmp_path / "again") == before
        moved = Browser(new)
        moved.post("/account/sign-in/", username="alice", password="plasma-shotgun-9")
        assert moved.post(f"/r/{roster}/edit/", do="undo", seen="2").status == 200
        assert moved.post(f"/r/{moved.store(START)['id']}/edit/", do=ADD).status == 200


def test_restore_overwrites_only_when_told_and_never_with_a_damaged_file(server, tmp_path):
    browser, file, damaged = Browser(server), tmp_path / "backup", tmp_path / "damaged"
    first = browser.store(START)["id"]
    server.run("backup", str(file))
    second = browser.store(START)["id"]
    damaged.write_bytes(file.read_bytes()[:-20])
    assert "--overwrite" in server.run("restore", str(file)).stderr
    assert "Nothing was changed" in server.run("restore", "--overwrite", str(damaged)).stderr
    assert browser.get(f"/r/{second}/").status == 200
    assert server.run("restore", "--overwrite", str(file)).returncode == 0
    assert [browser.get(f"/r/{roster}/").status for roster in (first, second)] == [200, 404]
