import pytest
from django.contrib.auth.models import User

from rosters.models import Event, FrozenCopy, Revision, SavedCard, StoredRoster
from tests.forms import accept
from tests.helpers import PASSWORD, Saved, sign_in, sign_up, text_of

BROOD = "Game: Dark Age\nFaction: Brood\n"


def test_signing_in_takes_this_browsers_rosters_and_cards_along(warband, alice, stranger):
    accept(sign_up(alice))
    phone = stranger
    force = Saved(phone, BROOD + "Name: On the phone\nGrist")
    phone.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    accept(sign_in(phone, "Alice"))
    for device in (alice, phone):
        page = text_of(device.get("/rosters/"))
        assert "Vane's Irregulars" in page and "On the phone" in page
    assert "Grist 55 points" in text_of(Saved(alice, BROOD).picker("roster", "units"))


def test_signing_out_leaves_nothing_behind(warband, alice):
    accept(sign_up(alice))
    alice.post("/account/sign-out/")
    assert alice.get(warband.edit_url).url == warband.url
    assert "correct username and password" in text_of(sign_in(alice, password="wrong"))
    sign_in(alice)
    assert alice.get(warband.edit_url).status_code == 200


def test_deleting_an_account_deletes_its_data_and_nobody_elses(warband, alice, bob):
    accept(sign_up(alice))
    alice.post(StoredRoster.objects.exclude(pk=warband.id).get().secret_link())
    alice.post(f"{warband.url}freeze/")
    alice.post(Saved(alice, BROOD).edit_url + "card/?model=Grist", {"points": "55", "do": "keep"})
    accept(alice.post(alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url, {"lists": warband.url}))
    assert alice.post("/account/delete/", {"password": "wrong"}).status_code == 400
    assert FrozenCopy.objects.count() == 2
    alice.post("/account/delete/", {"password": PASSWORD})
    counts = [model.objects.count() for model in (User, Event, FrozenCopy, SavedCard, StoredRoster, Revision)]
    assert counts == [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize(("asked", "reached"), [("/events/", "/events/"), ("https://elsewhere.example/", "/rosters/")])
def test_signing_in_and_up_go_on_to_the_page_that_asked_for_it(alice, stranger, asked, reached):
    form = {"username": "alice", "password": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
    assert alice.post(f"/account/sign-up/?next={asked}", form).url == reached
    assert stranger.post(f"/account/sign-in/?next={asked}", form).url == reached


def test_a_new_password_is_confirmed(alice):
    accept(sign_up(alice))
    form = {"old_password": PASSWORD, "new_password1": "power-saber-3", "new_password2": "power-saber-3"}
    assert "Your password is changed" in text_of(alice.post("/account/password/", form, follow=True))


@pytest.mark.parametrize(("first", "again"), [("Émile", "émile"), ("дима", "ДИМА"), ("Zoë.b", "ZOE\u0308.B")])
def test_a_name_is_one_account_in_any_case_and_alphabet(alice, stranger, first, again):
    form = {"password": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
    alice.post("/account/sign-up/", form | {"username": first})
    assert "already exists" in text_of(stranger.post("/account/sign-up/", form | {"username": again}))
    assert f"Signed in as {first}" in text_of(
        stranger.post("/account/sign-in/", form | {"username": again}, follow=True)
    )


def test_two_older_accounts_that_differ_only_in_case_both_open(stranger):
    for name in ("Émile", "émile"):
        User.objects.create_user(name, password=PASSWORD + name)
    for name in ("Émile", "émile"):
        page = stranger.post("/account/sign-in/", {"username": name, "password": PASSWORD + name}, follow=True)
        assert f"Signed in as {name}" in text_of(page)


def test_deleting_an_account_says_what_others_lose_and_leaves_players_their_lists(warband, alice, bob):
    accept(sign_up(alice))
    bob.post(warband.stored.secret_link())
    event = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url.removesuffix("desk/")
    handed_in = bob.post(event, {"player": "Bob", "list": warband.url}, follow=True)
    receipt = handed_in.context["entry"].lists.get().copy.get_absolute_url()
    page = text_of(alice.get("/account/delete/"))
    assert "that they edit with you. Rosters: 1." in page and "The event Clash is gone for its players" in page
    alice.post("/account/delete/", {"password": PASSWORD})
    assert "legal 22 / 120 UC" in text_of(bob.get(receipt)) and receipt.encode() in bob.get("/rosters/").content
