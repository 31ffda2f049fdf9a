"""Secret links, which work alike for every kind of thing that has one."""

import pytest
from django.test import Client

from rosters.models import Battle, Event, EventEntry, Owner, StoredRoster, StoredRuleset
from tests.helpers import LEGION, make_code, text_of


@pytest.fixture
def guest(warband):
    client = Client()
    client.post(warband.stored.secret_link())
    return client


@pytest.fixture(params=[StoredRoster, StoredRuleset, Event, EventEntry])
def thing(request, warband, alice):
    alice.post("/rulesets/", {"name": "Club", "game": "star-breach"})
    organiser = alice if request.param is Event else Client()
    desk = organiser.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    alice.post(desk.removesuffix("desk/") + "sign-up/", {"player": "Alice"})
    return request.param.objects.get()


def action(thing, verb):
    return f"/links/{thing._meta.model_name}/{thing.pk}/{verb}/"


def gets_in(client, thing):
    return client.get(thing.members_url()).status_code == 200


def test_opening_a_link_changes_nothing(thing, stranger):
    owners = Owner.objects.count()
    page = stranger.get(thing.secret_link())
    assert page.status_code == 200
    assert page["Referrer-Policy"] == "strict-origin"
    assert not gets_in(stranger, thing)
    assert Owner.objects.count() == owners


def test_its_page_lets_the_holder_in(thing, stranger):
    assert stranger.post(thing.secret_link()).url == thing.members_url()
    assert gets_in(stranger, thing)


def test_a_wrong_key_lets_nobody_in(thing, stranger):
    assert stranger.post(thing.secret_link()[:-1]).status_code == 404


def test_a_replaced_link_shuts_out_all_but_the_owner(thing, alice, stranger):
    link = thing.secret_link()
    stranger.post(link)
    alice.post(action(thing, "replace"))
    assert stranger.post(link).status_code == 404
    assert [gets_in(client, thing) for client in (alice, stranger)] == [True, False]


def test_a_member_cannot_replace_the_link(thing, stranger):
    stranger.post(thing.secret_link())
    assert stranger.post(action(thing, "replace")).status_code == 404


def test_a_member_can_leave(thing, alice, stranger):
    stranger.post(thing.secret_link())
    stranger.post(action(thing, "leave"))
    assert [gets_in(client, thing) for client in (alice, stranger)] == [True, False]


def test_a_battles_new_link_keeps_its_players_and_shuts_out_the_rest(warband, bob, stranger):
    warband.client.post(f"{warband.url}battles/")
    battle = Battle.objects.get()
    bob.post(battle.secret_link(), {"side": 1})
    stranger.post(battle.secret_link().replace("/join/", "/watch/"))
    warband.client.post(action(battle, "replace"))
    assert [gets_in(client, battle) for client in (warband.client, bob, stranger)] == [True, True, False]


@pytest.mark.parametrize(
    ("route", "body", "field", "kind"),
    [("rosters", LEGION, "edit_url", StoredRoster), ("events", {"name": "A", "game": "dark-age"}, "desk_url", Event)],
)
def test_a_link_preview_does_not_own_what_the_api_made(alice, stranger, route, body, field, kind):
    link = Client().post(f"/api/v1/{route}", body, "application/json").json()[field]
    Client().get(link, follow=True)
    alice.post(link)
    stranger.post(link)
    thing = kind.objects.get()
    assert [client.post(action(thing, "replace")).status_code for client in (stranger, alice)] == [404, 302]


def test_a_players_older_link_works_and_leads_to_a_path_with_no_key(alice, stranger):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    alice.post(desk.removesuffix("desk/") + "sign-up/", {"player": "Alice"})
    entry = EventEntry.objects.get()
    page = stranger.post(f"/e/{entry.event_id}/player/{entry.key}/").url
    assert entry.key not in page + entry.secret_link().partition("?")[0]
    assert "Your list" in text_of(stranger.get(page))


def test_a_guest_cannot_delete(warband, guest):
    assert "Delete" not in text_of(guest.get("/rosters/"))
    assert guest.post(f"{warband.edit_url}delete/").status_code == 404


def test_a_guest_neither_sees_nor_empties_the_owners_bin(warband, guest):
    warband.client.post(f"{warband.edit_url}delete/")
    assert "Recently deleted" not in text_of(guest.get("/rosters/"))
    assert guest.post(f"{warband.edit_url}undelete/").status_code == 404


def test_through_the_api_a_guests_key_deletes_only_what_the_api_made(warband, guest):
    def delete(roster_id, key):
        return guest.delete(f"/api/v1/rosters/{roster_id}", headers={"Authorization": f"Bearer {key}"}).status_code

    keys = (warband.stored.key, make_code(guest), make_code(warband.client))
    assert [delete(warband.id, key) for key in keys] == [403, 404, 204]
    made = guest.post("/api/v1/rosters", LEGION, content_type="text/plain").json()
    warband.client.post(made["edit_url"])
    assert delete(made["id"], made["key"]) == 204


@pytest.fixture
def recovery_link(warband):
    """As a roster had before there were recovery codes."""
    StoredRoster.objects.update(recovery_key="k" * 32)
    return f"{warband.edit_url}?key={'k' * 32}"


def test_a_stored_recovery_link_gives_ownership_back_on_a_tap(warband, recovery_link, guest, stranger):
    assert b"enter.js" not in stranger.get(recovery_link).content
    assert stranger.post(recovery_link).url == warband.edit_url
    stranger.post(action(warband.stored, "replace"))
    assert [client.get(warband.edit_url).status_code for client in (stranger, guest, warband.client)] == [200, 302, 302]


def test_a_stored_recovery_link_reaches_into_the_bin_and_can_be_switched_off(warband, recovery_link, stranger):
    warband.client.post(f"{warband.edit_url}delete/")
    stranger.post(recovery_link)
    assert stranger.get(warband.url).status_code == 200
    stranger.post(f"{warband.edit_url}links/void-recovery/")
    assert warband.client.post(recovery_link).status_code == 404


def test_an_empty_key_recovers_nothing(warband, stranger):
    assert stranger.post(f"{warband.edit_url}?key=").status_code == 404


def test_the_editors_address_leads_a_stranger_to_the_share_page(warband, stranger):
    page = stranger.get(warband.edit_url, follow=True)
    assert page.redirect_chain == [(warband.url, 302)] and "Here it is to read" in text_of(page)


def test_a_frozen_copy_is_deleted_by_its_owner_alone(warband, bob):
    frozen = warband.client.post(f"{warband.url}freeze/").url
    assert "Delete" not in text_of(bob.get(frozen)) and bob.post(f"{frozen}delete/").status_code == 404
    assert "Delete" in text_of(warband.client.get(frozen))
    warband.client.post(f"{frozen}delete/")
    assert bob.get(frozen).status_code == 404
