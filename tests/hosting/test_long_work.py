"""Slow lines and long work, on the real server."""

import html
import io
import re
import socket
import sqlite3
import time
import zipfile
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
import pytest
from pypdf import PdfReader

from harness.drill import ADD, START
from harness.server import Browser, Server
from tests.helpers import LEGION, PASSWORD


def half_sent(server, path, key):
    line = socket.create_connection(("127.0.0.1", server.port))
    head = f"PUT {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\nContent-Length: 999\r\n\r\n"
    line.sendall((head + LEGION).encode())
    return line


def test_stalled_and_broken_uploads_hold_no_thread_and_change_nothing(server):
    browser = Browser(server)
    made = browser.store(START)
    with ExitStack() as stalled:
        for _ in range(100):
            stalled.enter_context(half_sent(server, f"/api/v1/rosters/{made['id']}", made["key"]))
        assert browser.post(f"/r/{made['id']}/edit/", do=ADD).status == 200
    assert [browser.read(made["id"])["total"] for _ in range(20)] == [8] * 20


def test_what_is_far_too_large_is_refused_before_it_is_sent(server):
    answer = Browser(server).send("POST", "/api/v1/check", b"", Content_Length="50000000")
    assert answer.status == 413 and b"The limit is 5,000,000" in answer.body


def event_of(browser, count):
    browser.post("/events/", name="Clash", game="star-breach")
    desk = re.search('href="(/e/[^"]+)"', browser.get("/events/").body.decode())[1]
    browser.bring(
        desk, lists="".join(f"Player: P{n}\n{LEGION}Sergeant\nChaplain\nMedic\nScout\n" for n in range(count))
    )
    return desk


def task_worker(site):
    while True:
        for child in psutil.Process(site.process.pid).children():
            with suppress(psutil.Error):
                if child.cmdline()[-1:] == ["builder.tasks.worker"]:
                    return child
        time.sleep(0.05)


@contextmanager
def tasks_held_up(site):
    site.run("prune")  # By now the worker has done its first chores.
    worker = task_worker(site)
    worker.suspend()
    while Browser(site).get("/healthz").status != 200:  # It locks SQLite each time that it looks for a task.
        worker.resume()
        time.sleep(0.1)
        worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def wait_for(browser, watching, pattern):
    for _ in range(600):
        if found := re.search(pattern, browser.get(watching).body.decode()):
            return found
        time.sleep(0.1)
    raise TimeoutError(pattern)


def file_of(browser, watching):
    return html.unescape(wait_for(browser, watching, r'href="(.+?)">Download the file again')[1])


def players_in(pdf):
    return [int(re.search(r"P(\d+) ·", page.extract_text())[1]) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_a_browser_is_shown_the_progress_and_then_the_whole_pdf(server):
    browser = Browser(server)
    desk = event_of(browser, 30)
    with tasks_held_up(server):
        watching = browser.get(f"{desk}sheets.pdf", Accept="text/html").location
        assert "Making the event’s PDF" in browser.get(watching).body.decode()
        assert browser.get(f"{desk}sheets.pdf", Accept="text/html").location == watching  # A second tap joins it.
        # Neither a page nor a player's own PDF waits behind it.
        assert browser.get(f"/r/{browser.store(START)['id']}/cards.pdf").body.startswith(b"%PDF")
    file = file_of(browser, watching)
    assert players_in(browser.get(file).body) == list(range(30))
    assert Browser(server).get(file).status == 404


def test_a_program_just_waits(server):
    browser = Browser(server)
    assert players_in(browser.get(f"{event_of(browser, 30)}sheets.pdf").body) == list(range(30))


def test_a_finished_download_is_not_for_whoever_has_the_browser_next(server):
    browser = Browser(server)
    browser.store(START)
    browser.bring("/account/sign-up/", username="leaves", password1=PASSWORD, password2=PASSWORD)
    with tasks_held_up(server):
        watching = browser.get("/rosters/all.zip", Accept="text/html").location
    file = file_of(browser, watching)
    assert zipfile.ZipFile(io.BytesIO(browser.get(file).body)).namelist()
    browser.post("/account/sign-out/")
    assert browser.get(file).status == 404


def runs_of(site, watching):
    with closing(sqlite3.connect(site.folder / "muster.sqlite3")) as database:
        return database.execute("SELECT runs FROM rosters_job WHERE id = ?", [watching.split("/")[2]]).fetchone()[0]


@pytest.mark.sweep
def test_a_killed_task_is_run_again_and_one_killed_twice_is_reported(tmp_path):
    def killed(times):
        with tasks_held_up(site):
            watching = browser.get(f"{desk}sheets.pdf", Accept="text/html").location
        for run in range(1, times + 1):
            while runs_of(site, watching) < run:
                time.sleep(0.01)
            task_worker(site).kill()
        return watching

    with Server(tmp_path) as site:
        browser = Browser(site)
        desk = event_of(browser, 60)
        assert players_in(browser.get(file_of(browser, killed(times=1))).body) == list(range(60))
        assert wait_for(browser, killed(times=2), "That failed on our side")


def test_a_huge_roster_is_edited_in_its_request(server):
    browser = Browser(server)
    roster = browser.store(START + "900x Private")["id"]
    assert f'<b id="total">{901 * 8}</b>'.encode() in browser.post(f"/r/{roster}/edit/", do=ADD).body


def test_every_thread_sees_what_a_task_stored(server):
    browser = Browser(server)
    desk = event_of(browser, 30)
    assert {b"30 lists" in browser.get(desk).body for _ in range(20)} == {True}
