from django.contrib.auth.models import User

from rosters.models import Event, FrozenCopy, Revision, SavedCard, StoredRoster
from tests.helpers import Saved, text_of

PASSWORD = "plasma-shotgun-9"
BROOD = "Game: Dark Age\nFaction: Brood\n"


def sign_up(client):
    return client.post("/account/sign-up/", {"username": "alice", "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, password=PASSWORD):
    return client.post("/account/sign-in/", {"username": "Alice", "password": password})


def test_signing_in_takes_this_browsers_rosters_and_cards_along(warband, alice, stranger):
    sign_up(alice)
    phone = stranger
    force = Saved(phone, BROOD + "Name: On the phone\nGrist")
    phone.post(f"{force.edit_url}card/?model=Grist", {"points": "55"})
    sign_in(phone)
    for device in (alice, phone):
        page = text_of(device.get("/rosters/"))
        assert "Vane's Irregulars" in page and "On the phone" in page
    assert "Grist 55 points" in text_of(Saved(alice, BROOD).picker("roster", "units"))


def test_signing_out_leaves_nothing_behind(warband, alice):
    sign_up(alice)
    alice.post("/account/sign-out/")
    assert alice.get(warband.edit_url).status_code == 404
    assert "correct username and password" in text_of(sign_in(alice, "wrong"))
    sign_in(alice)
    assert alice.get(warband.edit_url).status_code == 200


def test_deleting_an_account_deletes_its_data_and_nobody_elses(warband, alice, bob):
    sign_up(alice)
    alice.get(StoredRoster.objects.exclude(pk=warband.id).get().edit_link())
    alice.post(f"{warband.url}freeze/")
    alice.post(Saved(alice, BROOD).edit_url + "card/?model=Grist", {"points": "55"})
    alice.post(alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url, {"lists": warband.url})
    assert alice.post("/account/delete/", {"password": "wrong"}).status_code == 400
    assert FrozenCopy.objects.count() == 2
    alice.post("/account/delete/", {"password": PASSWORD})
    counts = [model.objects.count() for model in (User, Event, FrozenCopy, SavedCard, StoredRoster, Revision)]
    assert counts == [0, 0, 0, 0, 1, 1]
