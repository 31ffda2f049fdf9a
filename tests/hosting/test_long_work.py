"""Slow lines and long work, on the real server."""

import html
import http.client
import io
import re
import socket
import threading
import time
import zipfile
from contextlib import ExitStack

import psutil
import pytest
from builder.serving.calls import Request
from builder.serving.lanes import Busy, Lane
from pypdf import PdfReader

from harness.drill import ADD, START
from harness.server import Browser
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
    assert answer.status == 413 and b"the most is 5,000,000" in answer.body


def event_of(browser, count):
    browser.post("/events/", name="Clash", game="star-breach")
    desk = re.search('href="(/e/[^"]+)"', browser.get("/events/").body.decode())[1]
    browser.bring(
        desk, lists="".join(f"Player: P{n}\n{LEGION}Sergeant\nChaplain\nMedic\nScout\n" for n in range(count))
    )
    return desk


def test_a_browser_is_shown_the_progress_and_then_the_whole_pdf(server):
    browser = Browser(server)
    desk = event_of(browser, 60)
    helpers = psutil.Process(server.process.pid).children()[0].children()
    slow = next(helper for helper in helpers if helper.cmdline()[-1] == "slow")
    slow.suspend()
    try:
        line = http.client.HTTPConnection("127.0.0.1", server.port)
        line.request(
            "GET",
            f"{desk}sheets.pdf",
            headers={"Accept": "text/html", "Cookie": f"muster_browser={browser.cookies['muster_browser']}"},
        )
        watching = line.getresponse().headers["Location"]
        assert "Making the event’s PDF" in browser.get(watching).body.decode()
        # Neither a page nor a player's own PDF waits behind it.
        assert browser.get(f"/r/{browser.store(START)['id']}/cards.pdf").body.startswith(b"%PDF")
    finally:
        slow.resume()
    while not (file := re.search(r'href="(.+?)">Get it again', browser.get(watching).body.decode())):
        time.sleep(0.2)
    answer = browser.get(html.unescape(file[1]))
    assert Browser(server).get(html.unescape(file[1])).status == 404
    players = [re.search(r"P(\d+) ·", page.extract_text())[1] for page in PdfReader(io.BytesIO(answer.body)).pages]
    assert players == [str(n) for n in range(60)]


def test_a_finished_download_is_not_for_whoever_has_the_browser_next(server):
    browser = Browser(server)
    browser.store(START)
    browser.bring("/account/sign-up/", username="leaves", password1=PASSWORD, password2=PASSWORD)
    browser.get("/rosters/all.zip")
    slow = next(one for one in psutil.Process(server.process.pid).children(True) if one.cmdline()[-1:] == ["slow"])
    slow.suspend()
    try:
        watching = browser.get("/rosters/all.zip", Accept="text/html").location
    finally:
        slow.resume()
    while not (file := re.search(r'href="(.+?)">Get it again', browser.get(watching).body.decode())):
        time.sleep(0.2)
    assert zipfile.ZipFile(io.BytesIO(browser.get(html.unescape(file[1])).body)).namelist()
    browser.post("/account/sign-out/")
    assert not zipfile.ZipFile(io.BytesIO(browser.get(html.unescape(file[1])).body)).namelist()


def test_a_huge_roster_is_edited_by_a_helper_and_a_dead_helper_is_replaced(server):
    browser = Browser(server)
    roster = browser.store(START + "900x Private")["id"]
    for total in (901 * 8, 902 * 8):
        assert f'<b id="total">{total}</b>'.encode() in browser.post(f"/r/{roster}/edit/", do=ADD).body
        helpers = psutil.Process(server.process.pid).children()[0].children()
        quick = next(helper for helper in helpers if helper.cmdline()[-1:] == ["quick"])
        quick.kill()
        while quick.status() != psutil.STATUS_ZOMBIE or quick.num_threads() > 1:
            time.sleep(0.05)


def test_work_that_was_handed_over_half_way_leaves_no_thread_in_the_past(server):
    browser = Browser(server)
    desk = event_of(browser, 200)
    browser.bring(desk, lists=(LEGION + "Sergeant\nChaplain\nMedic\nScout\nAssault Mech\n") * 150)
    assert b"350 lists" in browser.get(desk).body
    roster = browser.store(START)["id"]
    assert {browser.get(f"/r/{roster}/").status for _ in range(20)} == {200}


def test_a_second_tap_joins_a_request_that_is_still_in_line():
    lane, go = Lane("builder.wsgi:application", "slow", room=3), threading.Event()
    lane.queue.submit(go.wait)

    def tap(method, cookie, port):
        return lane.submit(Request({"REQUEST_METHOD": method, "HTTP_COOKIE": cookie, "REMOTE_PORT": port}, b""), print)

    try:
        assert len({tap("GET", "ann", "1"), tap("GET", "ann", "2"), tap("GET", "bo", "3"), tap("POST", "bo", "4")}) == 3
        with pytest.raises(Busy):
            tap("POST", "bo", "4")
    finally:
        lane.queue.shutdown(wait=False, cancel_futures=True)
        go.set()
