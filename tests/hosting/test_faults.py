import os
import resource
import secrets
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psycopg
import pytest

from harness.databases import fresh_database, run_sql
from harness.drill import ADD, START, drill
from harness.server import Browser, Server


def add(browser, roster, once=None):
    return browser.post(f"/r/{roster}/edit/", do=ADD, once=once or secrets.token_hex(6))


def test_two_servers_editing_one_roster_lose_nothing_and_double_nothing(server):
    with Server(server.folder, DATABASE_URL=server.env["DATABASE_URL"]) as other:
        browsers = [Browser(site) for site in (server, other) for _ in range(4)]
        roster = browsers[0].store(START)["id"]
        for browser in browsers:
            browser.cookies = browsers[0].cookies

        def edit(browser):
            """Five edits of its own, and five that every browser sends."""
            return [add(browser, roster, once).status for n in range(5) for once in (None, f"shared-{n}")]

        with ThreadPoolExecutor(len(browsers)) as pool:
            assert {status for statuses in pool.map(edit, browsers) for status in statuses} == {200}
        assert len(browsers[-1].read(roster)["units"]) == 1 + 8 * 5 + 5


@pytest.mark.sweep
def test_fifty_players_and_a_sigkill(tmp_path):
    """`make faults` runs the same drill for a whole minute."""
    with fresh_database() as url, Server(tmp_path, workers=2, DATABASE_URL=url) as server:
        outcome = drill(server, 50, 6)
    assert outcome.jobs_lost == 0
    assert (outcome.errors, outcome.lost_in_the_crash, outcome.wrong_at_the_end) == ([], 0, 0)
    assert outcome.edits >= 50


@contextmanager
def disk_full(server):
    if url := server.env["DATABASE_URL"]:
        body = "BEGIN RAISE EXCEPTION 'No space left on device' USING ERRCODE = 'disk_full'; END"
        run_sql(url, f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $${body}$$")
        run_sql(url, "CREATE TRIGGER no_room BEFORE INSERT ON rosters_revision EXECUTE FUNCTION no_room()")
        yield
        run_sql(url, "DROP FUNCTION no_room CASCADE")
        return
    if not hasattr(resource, "prlimit"):
        pytest.skip("Filling one process's disk needs Linux.")
    workers = [int(pid) for pid in subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()]
    limits = [resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY)) for pid in workers]
    yield
    for pid, limit in zip(workers, limits, strict=True):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)


def test_a_full_disk_gives_a_clear_page_and_work_resumes(server):
    browser = Browser(server)
    roster = browser.store(START)["id"]
    with disk_full(server):
        refused = add(browser, roster, "retried")
        assert refused.status == 503 and b"the disk is full" in refused.body
        assert browser.get(f"/r/{roster}/").status == 200
    assert add(browser, roster, "retried").status == 200
    assert len(browser.read(roster)["units"]) == 2


@pytest.mark.postgres
def test_while_the_database_is_away_pages_say_so_and_work_resumes(server):
    browser = Browser(server)
    roster = browser.store(START)["id"]
    admin, name = os.environ["DATABASE_URL"], server.env["DATABASE_URL"].rpartition("/")[2]
    run_sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    run_sql(admin, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    for path in (f"/r/{roster}/", f"/r/{roster}/edit/", "/healthz", f"/api/v1/rosters/{roster}"):
        answer = browser.get(path)
        assert answer.status == 503 and b"All that was saved is safe" in answer.body
    run_sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert 200 in (browser.get("/healthz").status for _ in range(3))  # The pool waits between its tries.
    assert [add(browser, roster).status for _ in range(8)] == [200] * 8


@pytest.mark.postgres
def test_requests_that_wait_long_for_a_pooled_connection_are_served(server):
    """Six of them hold the whole pool for longer than its timeout."""
    browsers = [Browser(server) for _ in range(12)]
    rosters = [browser.store(START)["id"] for browser in browsers]
    with ThreadPoolExecutor(len(browsers)) as pool:
        with psycopg.connect(server.env["DATABASE_URL"]) as holder:
            holder.execute("LOCK TABLE rosters_revision")
            answers = pool.map(add, browsers, rosters)
            holder.execute("SELECT pg_sleep(5)")
        assert [answer.status for answer in answers] == [200] * 12


@pytest.mark.postgres
def test_a_read_only_database_is_unhealthy_and_says_so(tmp_path):
    with fresh_database() as url, Server(tmp_path, DATABASE_URL=url) as server:
        browser, name = Browser(server), url.rpartition("/")[2]
        roster = browser.store(START)["id"]
        run_sql(os.environ["DATABASE_URL"], f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        run_sql(
            os.environ["DATABASE_URL"],
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
        )
        assert 200 in (browser.get(f"/r/{roster}/").status for _ in range(5))
        assert (add(browser, roster).status, browser.get("/healthz").status) == (503, 503)


@pytest.mark.postgres
def test_a_process_pools_six_connections_and_gives_up_on_a_paused_database(tmp_path):
    with fresh_database() as url, Server(tmp_path, DATABASE_URL=url) as server:
        roster = Browser(server).store(START)["id"]
        with ThreadPoolExecutor(20) as pool:
            assert set(pool.map(lambda _: Browser(server).get(f"/r/{roster}/").status, range(100))) == {200}
        with psycopg.connect(os.environ["DATABASE_URL"]) as admin:
            rows = admin.execute("SELECT pid FROM pg_stat_activity WHERE datname = %s", [url.rpartition("/")[2]])
            backends = [pid for (pid,) in rows]  # Those of this test's own server.
        assert 1 <= len(backends) <= 2 * 6  # One worker, and one task worker.
        try:
            for pid in backends:
                os.kill(pid, signal.SIGSTOP)
            assert Browser(server).get(f"/r/{roster}/").status in (200, 503)
        finally:
            for pid in backends:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)
        assert 200 in (Browser(server).get("/healthz").status for _ in range(5))


def test_the_log_never_holds_an_edit_key(server):
    browser = Browser(server)
    made = browser.store(START)
    browser.get(f"/r/nothing/edit/?key={made['key']}")
    browser.get(f"/r/{made['id']}/edit/?key={made['key']}", Host="elsewhere.example")
    assert "elsewhere.example" in server.log() and made["key"] not in server.log()
