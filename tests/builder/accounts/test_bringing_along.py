"""Signing in on a browser that holds things of its own."""

import pytest
from django.test import Client

from rosters.card_library.store import card_in
from rosters.models import Owner, SavedCard
from rosters.owners import holdings
from tests.forms import accept, review_of, undo
from tests.helpers import LEGION, Saved, make_code, sign_in, sign_up, text_of

CARD = "/cards/dark-age/card/"


@pytest.fixture
def account(db):
    client = Client()
    sign_up(client)
    client.post(CARD, {"name": "Bane", "points": "50", "stat-HP": "1", "abilities": "Living"})
    return client


def accounts_card():
    return card_in(SavedCard.objects.get(owner__user__username="alice").document)


def test_nothing_comes_along_unasked(account, warband):
    laptop = warband.client
    assert "Roster: Vane's Irregulars" in text_of(review_of(sign_in(laptop)))
    assert account.get(warband.edit_url).status_code == 302
    laptop.post("/account/sign-out/")
    assert laptop.get(warband.edit_url).status_code == 200


def test_a_browser_with_nothing_is_not_asked(account, stranger):
    assert sign_in(stranger).url == "/rosters/"


def test_every_part_in_every_kind_of_thing_comes_along_and_goes_back(warband, alice, bob):
    alice.post(f"{warband.url}freeze/")
    alice.post("/rulesets/", {"name": "Club", "game": "star-breach"})
    alice.post("/events/", {"name": "Clash", "game": "star-breach"})
    alice.post(bob.post("/events/", {"name": "Open", "game": "star-breach"}).url[:-5] + "sign-up/", {"player": "A"})
    alice.post(f"{warband.url}battles/")
    alice.post(Saved(bob, LEGION).stored.secret_link())
    alice.post("/cards/dark-age/share/")
    alice.post("/clubs/", {"name": "Hall", "own_name": "Al"})
    browser = warband.stored.owner
    things = list(holdings.things_of(browser))
    assert set(map(type, things)) == set(holdings.kinds().values())
    done = accept(sign_up(alice))
    assert [list(holdings.things_of(one)) for one in (Owner.objects.exclude(user=None).get(), browser)] == [things, []]
    undo(done)
    assert [list(holdings.things_of(one)) for one in (Owner.objects.exclude(user=None).get(), browser)] == [[], things]


def test_a_partial_card_does_not_replace_the_accounts(account, stranger):
    stranger.post(CARD, {"name": "Bane", "points": "45"})
    before, review = accounts_card(), review_of(sign_in(stranger))
    assert "Points: 45 (yours: 50)" in text_of(review)
    accept(review)
    assert accounts_card() == before
    accept(stranger.get("/account/bring-along/"), everything=True)
    assert (accounts_card().points, accounts_card().stats, accounts_card().abilities) == (
        45,
        (("HP", "1"),),
        ("Living",),
    )


def test_the_last_players_code_does_not_open_an_account_that_signs_in(account, warband, stranger):
    code = make_code(warband.client)
    accept(sign_in(warband.client))
    assert "Signed in as" not in text_of(stranger.post("/recover/", {"code": code}, follow=True))
