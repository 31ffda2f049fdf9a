"""The cookie, the session and the recovery code."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from builder.accounts import proof
from rosters.models import Owner
from tests.forms import accept, form_with
from tests.helpers import LEGION, PASSWORD, Saved, make_code, sign_in, sign_up, text_of

NEW_PASSWORD = {"new_password1": "power-saber-3", "new_password2": "power-saber-3"}


def recover(client, code):
    return client.post("/recover/", {"code": code}, follow=True)


def test_a_cookie_that_this_database_does_not_know_is_kept(warband, alice):
    cookie, known = alice.cookies["muster_browser"].value, Owner.objects.get()
    Owner.objects.update(digest="as if in another data folder")
    Saved(alice, LEGION)
    Owner.objects.exclude(pk=known.pk).delete()
    known.save()
    assert alice.cookies["muster_browser"].value == cookie
    assert alice.get(warband.edit_url).status_code == 200


def test_two_tabs_that_each_make_a_first_roster_keep_both(alice):
    alice.get("/")
    other_tab = Client()
    other_tab.cookies.update(alice.cookies)
    rosters = [Saved(tab, LEGION) for tab in (alice, other_tab)]
    assert [other_tab.get(roster.edit_url).status_code for roster in rosters] == [200, 200]


def test_a_cookie_is_renewed_by_a_days_first_visit(warband, alice):
    Owner.objects.update(seen=timezone.localdate() - timedelta(days=1))
    assert ["muster_browser" in alice.get(warband.edit_url).cookies for _ in range(2)] == [True, False]


def test_a_session_in_use_is_renewed(alice):
    sign_up(alice)
    session = alice.session
    session["seen"] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(hours=1))
    assert "sessionid" in alice.get("/rosters/").cookies
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


def test_a_code_is_offered_once_there_is_something_to_lose_and_until_it_is_made(alice):
    offered = ["Get my recovery code" in text_of(alice.get("/rosters/"))]
    Saved(alice, LEGION)
    offered.append("Get my recovery code" in text_of(alice.get("/rosters/")))
    make_code(alice)
    assert [*offered, "Get my recovery code" in text_of(alice.get("/rosters/"))] == [False, True, False]


def test_the_code_brings_everything_to_a_new_phone_and_the_old_one_keeps_it(warband, alice, stranger):
    code = make_code(alice)
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    rules = alice.post("/rulesets/", {"name": "Club", "game": "star-breach"}).url
    battle = alice.post(f"{warband.url}battles/").url
    recover(stranger, f" {code.upper().replace('-', ' ')} ")
    for phone in (alice, stranger):
        assert {phone.get(url).status_code for url in (warband.edit_url, desk, rules, battle)} == {200}


def test_only_its_digest_is_stored(warband, alice):
    code = make_code(alice)
    assert code.replace("-", "") not in str(list(Owner.objects.values())).replace("-", "")


def test_scanning_the_code_only_fills_in_the_form(warband, alice, stranger):
    code = make_code(alice)
    form = form_with(stranger.get("/recover/", {"key": code}), "code")
    assert stranger.get(warband.edit_url).status_code == 302
    form.send()
    assert stranger.get(warband.edit_url).status_code == 200


def test_a_phone_that_was_let_in_by_the_code_can_sign_out(warband, alice, bob):
    recover(bob, make_code(alice))
    bob.post("/account/sign-out/")
    assert bob.get(warband.edit_url).status_code == 302
    assert len(bob.get("/rosters/").context["rosters"]) == 1


def test_what_the_new_phone_had_is_offered_to_come_along(warband, alice, bob):
    accept(recover(bob, make_code(alice)))
    assert len(alice.get("/rosters/").context["rosters"]) == 2


def test_a_replaced_code_is_void(warband, alice, stranger):
    old, _ = make_code(alice), make_code(alice)
    assert recover(stranger, old).status_code == 400


def test_sending_the_form_twice_leaves_the_first_code_working(warband, alice, stranger):
    form = form_with(alice.get("/account/recovery-code/"), "seen")
    code = form.send().context["code"]
    assert "it still works" in text_of(form.send())
    assert recover(stranger, code).status_code == 200


def test_a_lost_phone_can_be_shut_out(warband, alice, stranger):
    recover(stranger, make_code(alice))
    form_with(stranger.get("/account/recovery-code/"), "seen").send(sign_out_others="on")
    assert [phone.get(warband.edit_url).status_code for phone in (alice, stranger)] == [302, 200]


def test_guesses_are_limited_and_right_ones_do_not_count(warband, alice, stranger):
    code = make_code(alice)
    assert {recover(Client(), code).status_code for _ in range(25)} == {200}
    assert [recover(stranger, f"guess {n}").status_code for n in range(21)] == [400] * 20 + [429]
    assert recover(stranger, code).status_code == 429


@pytest.fixture
def code_of_an_account(warband, alice):
    code = make_code(alice)
    accept(sign_up(alice))
    return code


def test_the_code_follows_its_player_into_a_new_account_and_resets_the_password(code_of_an_account, warband, stranger):
    form_with(recover(stranger, code_of_an_account), "new_password1").send(**NEW_PASSWORD)
    laptop = Client()
    sign_in(laptop, password="power-saber-3")
    assert [client.get(warband.edit_url).status_code for client in (stranger, laptop, warband.client)] == [
        200,
        200,
        302,
    ]


def test_a_session_that_was_left_open_can_neither_reset_the_password_nor_make_a_code(alice, monkeypatch):
    sign_up(alice)
    assert alice.post("/account/new-password/", NEW_PASSWORD).url == "/account/password/"
    monkeypatch.setattr(proof, "SECONDS", 0)
    form = form_with(alice.get("/account/recovery-code/"), "seen")
    assert [form.send(password=typed).status_code for typed in ("guess", PASSWORD)] == [400, 200]
