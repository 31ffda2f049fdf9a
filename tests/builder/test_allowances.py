"""What one visitor may store in a day, and the work that they may ask for in an hour."""

import io
from itertools import count

import pytest
from django.test import Client

from builder.common import allowances, rates
from rosters.models import Revision, Usage
from tests.forms import accept
from tests.helpers import LEGION, Saved, text_of

NOTES = "".join(f'Private "{"x" * 100}{number}"\n' for number in range(400))  # Over 40,000 bytes.


@pytest.fixture(autouse=True)
def two_in_the_morning(monkeypatch):
    monkeypatch.setattr(rates, "now", lambda: 7200)


def put(roster, text, **more):
    key = {"Authorization": f"Bearer {roster.stored.key}"}
    return Client().put(f"/api/v1/rosters/{roster.id}", text, "text/plain", headers=key, **more)


def test_an_owner_who_has_stored_their_days_bytes_is_told_and_loses_nothing(warband, bob, monkeypatch):
    monkeypatch.setattr(allowances, "OWNERS_KILOBYTES", 40)
    put(warband, LEGION + NOTES)
    assert warband.client.post(f"{warband.edit_url}duplicate/").status_code == 302
    refused = warband.client.post(f"{warband.edit_url}duplicate/")
    assert (refused.status_code, refused["Retry-After"]) == (429, str(22 * 3600))
    assert "which is the most for one day" in text_of(refused)
    assert warband.client.get(warband.edit_url).status_code == 200
    assert bob.post("/new/star-breach/hunters/").status_code == 302
    assert warband.client.post(f"{warband.edit_url}delete/").status_code == 302
    monkeypatch.setattr(rates, "now", lambda: 86400)
    assert warband.client.post("/new/star-breach/hunters/").status_code == 302


def test_new_cookies_do_not_renew_an_addresses_bytes(warband, monkeypatch):
    monkeypatch.setattr(allowances, "ADDRESSES_KILOBYTES", 40)
    assert [put(warband, f"{LEGION}Name: {name}\n{NOTES}").status_code for name in "ab"] == [200, 429]
    assert put(warband, LEGION, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_zip_counts_as_what_it_stores(alice, stranger):
    roster = Saved(alice, LEGION + NOTES)
    for name in "abcd":
        put(roster, f"{LEGION}Name: {name}\n{NOTES}")
    archive = alice.get("/rosters/all.zip").content
    Usage.objects.all().delete()
    accept(stranger.post("/rosters/import/", {"file": io.BytesIO(archive)}))
    assert len(archive) < 50_000 and Revision.objects.count() >= 10
    assert max(Usage.objects.values_list("count", flat=True)) > 5 * 40


def test_every_change_is_counted_and_so_are_marks_and_puts(warband, monkeypatch):
    battle = warband.client.post(f"{warband.url}battles/").url.split("/")[2]
    Usage.objects.all().delete()
    monkeypatch.setattr(allowances, "CHANGES", 2)
    assert [put(warband, f"{LEGION}Name: {name}").status_code for name in "abc"] == [200, 200, 429]
    assert "over 2 changes in an hour" in text_of(warband.client.post(f"/b/{battle}/marks/"))


def test_slow_work_of_any_kind_is_counted_by_its_seconds(warband, stranger, monkeypatch):
    monkeypatch.setattr(allowances, "thread_time", count(step=700).__next__)
    assert [stranger.get(warband.url).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert "over 1,800 seconds of work in an hour" in text_of(stranger.get("/matchup/"))
    assert stranger.get("/healthz").status_code == stranger.get("/", REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_job_pays_from_the_allowance_that_it_was_given(warband):
    allowance = allowances.Allowance("someone", 2, "kilobytes", 40, "That is too much.")
    with allowances.spending([allowance]):
        Revision.objects.update(label="x" * 40_000)
    with pytest.raises(rates.TooMany, match="That is too much"), allowances.spending([allowance]):
        pytest.fail("It must not begin.")


@pytest.mark.parametrize(
    ("written", "counted"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64")],
)
def test_a_homes_ipv6_addresses_count_as_one(rf, written, counted):
    assert rates.address(rf.get("/", REMOTE_ADDR=written)) == counted
