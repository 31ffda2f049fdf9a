import gzip
import http.client
import json
import random
import re
import shutil
import signal
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing
from urllib.parse import urlencode

import psutil
import pytest

from builder.commands import serve
from harness.databases import fresh_database
from harness.drill import ADD, START
from harness.server import Browser, Server, free_port
from tests.helpers import TESTS

pytestmark = pytest.mark.sweep


def test_a_busy_port_is_refused(server):
    done = server.run("serve", "--port", str(server.port))
    assert done.returncode == 2 and "cannot listen" in done.stderr


def test_two_workers_serve_a_burst_of_phones(tmp_path):
    with Server(tmp_path, workers=2) as site:
        phones = [Browser(site) for _ in range(60)]
        assert {phone.get("/healthz").status for phone in phones} == {200}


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
        assert browser.get("/healthz", Host="192.0.2.7:8000").status == 200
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
    browser.post(f"/r/{roster}/edit/card/?model=Grist", points="55", do="keep")
    browser.bring("/account/sign-up/", username="alice", password1="plasma-shotgun-9", password2="plasma-shotgun-9")
    browser.post("/events/", name="Clash", game="dark-age")
    desk = browser.get("/events/").body.decode().split('href="/e/')[1].split('"')[0]
    browser.bring(f"/e/{desk}", lists=f"/r/{roster}/")
    return browser, roster


@pytest.mark.parametrize("target", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_backup_taken_while_serving_moves_a_site_whole(tmp_path, target):
    file = tmp_path / "backup"
    with fresh_database() as url, Server(tmp_path / "old", DATABASE_URL=url if target == "sqlite" else "") as old:
        browser, roster = busy_site(old)
        before = records(old, file)
        assert len({json.loads(line)[0] for line in before if line.startswith(b"[")}) == 15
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


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        (["serve", "--host", "a" * 70 + ".invalid"], {}, "cannot listen on"),
        (["backup", "."], {}, "is a folder"),
        (["backup", "{site}/muster.sqlite3"], {}, "the site's own data"),
        (["backup", "{good}"], {"MUSTER_DATA_DIR": "{site}-mistyped"}, "no site to back up"),
        (["backup", "{good}"], {}, "the database is empty"),
        (["backup", "{good}.txt"], {}, "is no backup"),
        (["backup", "{site}/nowhere/backup"], {}, "nowhere does not exist"),
        (["restore", "{good}.txt"], {"MUSTER_DATA_DIR": "{site}-mistyped"}, "not a Muster backup"),
        (["prune"], {"MUSTER_DATA_DIR": "{site}-mistyped"}, "Check MUSTER_DATA_DIR"),
        (["serve", "--port", "{port}"], {"DATABASE_URL": "postgres://muster:se/cret@127.0.0.1/site"}, "write / as %2F"),
    ],
)
def test_a_command_refuses_in_one_line_and_harms_nothing(tmp_path, arguments, env, words):
    site = Server(tmp_path / "site")
    site.run("manage", "migrate").check_returncode()
    places = {"site": site.folder, "good": tmp_path / "good", "port": site.port}
    places["good"].write_bytes(gzip.compress(b"a good backup"))
    (tmp_path / "good.txt").write_text("My lists")
    site.env |= {name: value.format(**places) for name, value in env.items()}
    done = site.run(*(argument.format(**places) for argument in arguments))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and words in done.stderr and "cret" not in done.stderr
    assert gzip.decompress(places["good"].read_bytes()) == b"a good backup"
    assert (tmp_path / "good.txt").read_text() == "My lists" and not (tmp_path / "site-mistyped").exists()
    assert (site.folder / "muster.sqlite3").stat().st_mode & 0o777 == 0o600


def test_a_site_that_lost_its_data_says_so_and_keeps_the_earlier_backup(tmp_path):
    backup, earlier = tmp_path / "site.backup", gzip.compress(random.Random(1).randbytes(20_000))
    backup.write_bytes(earlier)
    site = Server(tmp_path / "site")
    site.start()
    try:
        Browser(site).store(START)
        assert "a new, empty site" in site.log() and "kept as" in site.run("backup", str(backup)).stderr
    finally:
        site.kill()
    assert (tmp_path / "site.backup.larger").read_bytes() == earlier and b"sergeant" in gzip.decompress(
        backup.read_bytes()
    )


def test_damage_deep_in_the_database_is_named_at_the_start_and_on_the_page(tmp_path):
    with Server(tmp_path) as site:
        roster = Browser(site).store(START)["id"]
    with closing(sqlite3.connect(tmp_path / "muster.sqlite3")) as opened:
        (page,) = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rosters_revision'").fetchone()
    assert not (tmp_path / "muster.sqlite3-wal").exists(), "Its copy of the page would hide the damage."
    with (tmp_path / "muster.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"?" * 4096)
    with site:
        assert "muster restore --overwrite" in site.log()
        assert b"database is damaged" in Browser(site).get(f"/r/{roster}/").body


def test_a_damaged_database_is_named_and_a_backup_replaces_it(tmp_path):
    site, backup = Server(tmp_path), str(TESTS / "released/1/site.backup")
    database = tmp_path / "muster.sqlite3"
    database.write_bytes(b"garbage" * 1000)
    assert "muster restore --overwrite" in site.run("serve", "--port", str(site.port)).stderr
    (tmp_path / "other").write_bytes(gzip.compress(b"no backup"))
    assert site.run("restore", "--overwrite", str(tmp_path / "other")).returncode == 2
    assert database.read_bytes() == b"garbage" * 1000
    assert site.run("restore", "--overwrite", backup).returncode == 0
    assert len(records(site, tmp_path / "again")) > 10 and len(list(tmp_path.glob("*.damaged-*"))) == 1


def test_it_ends_with_its_terminal_workers_and_all(tmp_path, request):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the server would rightly ignore it.
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    with Server(tmp_path) as server:
        browser = Browser(server)
        assert browser.get(f"/r/{browser.store(START)['id']}/sheet.pdf").status == 200
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0 and len(family) >= 2
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in psutil.wait_procs(family, 10)[1])


def test_the_manuals_nginx_sample(tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("This needs nginx and openssl on PATH.")
    sample = re.search("```nginx(.*?)```", (TESTS.parent / "docs/hosting.md").read_text(), re.S)[1]
    keys = ["-keyout", tmp_path / "privkey.pem", "-out", tmp_path / "fullchain.pem", "-subj", "/CN=muster.example.org"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *keys], check=True, capture_output=True)
    plain, secure = free_port(), free_port()
    with Server(tmp_path / "site", MUSTER_URL="https://muster.example.org") as server:
        for old, new in [
            ("listen 80", f"listen 127.0.0.1:{plain}"),
            ("listen 443", f"listen 127.0.0.1:{secure}"),
            (":8000", f":{server.port}"),
        ]:
            sample = sample.replace(old, new)
        sample = re.sub("/etc/ssl/muster|/var/log/nginx", str(tmp_path), sample)
        temporary = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{{temporary}{sample}}}"
        )
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            try:
                while not (tmp_path / "pid").exists() and nginx.poll() is None:
                    time.sleep(0.05)
                host, browser = {"Host": "muster.example.org"}, Browser(server)
                browser.connection = http.client.HTTPConnection("127.0.0.1", plain)
                assert browser.get("/", **host).status == 301
                trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
                trusting.check_hostname = False
                browser.connection = http.client.HTTPSConnection("127.0.0.1", secure, context=trusting)
                made = json.loads(browser.send("POST", "/api/v1/rosters", START.encode(), **host).body)
                assert browser.get(f"/r/{made['id']}/edit/?key={made['key']}", **host).status == 200
                assert browser.get(f"/e/{made['id']}/player/{made['key']}/", **host).status == 404
                assert browser.send("POST", "/api/v1/check", b" " * 5_000_000, **host).status == 400
                pasted = urlencode({"against": "Game: " + "„" * 3994})
                finish = f"/r/{made['id']}/edit/finish/?{pasted}"
                assert b"Muster" in browser.get(finish, Referer=f"https://muster.example.org{finish}", **host).body
                for body, length in ((b" " * 6_000_000, "6000000"), (b"", "90000000")):
                    refusal = browser.send("POST", "/paste/", body, Content_Length=length, **host)
                    assert refusal.status == 413 and b"The limit is 5,000,000" in refusal.body
                browser.connection.request("GET", "/", headers=host)
                assert (
                    browser.connection.getresponse().headers["Strict-Transport-Security"]
                    == "max-age=31536000; includeSubDomains"
                )
            finally:
                nginx.terminate()
    log = (tmp_path / "muster.log").read_text()
    assert made["id"] in log and made["key"] not in log
