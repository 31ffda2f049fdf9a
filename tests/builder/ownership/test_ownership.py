import pytest
from django.test import Client

from tests.helpers import LEGION, text_of


@pytest.fixture
def guest(warband):
    client = Client()
    client.get(warband.stored.edit_link())
    return client


def test_a_guest_can_only_leave(warband, guest):
    assert "Leave" in text_of(guest.get("/rosters/")) and "Delete" not in text_of(guest.get("/rosters/"))
    guest.post(f"{warband.edit_url}delete/")
    assert "Vane" not in text_of(guest.get("/rosters/"))
    assert warband.client.get(warband.edit_url).status_code == 200


def test_a_guest_neither_sees_nor_empties_the_owners_bin(warband, guest):
    warband.client.post(f"{warband.edit_url}delete/")
    assert "Recently deleted" not in text_of(guest.get("/rosters/"))
    assert guest.post(f"{warband.edit_url}undelete/").status_code == 404


def test_through_the_api_a_guests_key_deletes_only_what_the_api_made(warband, guest):
    def delete(roster_id, key):
        return guest.delete(f"/api/v1/rosters/{roster_id}", headers={"Authorization": f"Bearer {key}"}).status_code

    assert [delete(warband.id, key) for key in (warband.stored.key, warband.stored.recovery_key)] == [403, 204]
    made = guest.post("/api/v1/rosters", LEGION, content_type="text/plain").json()
    warband.client.get(made["edit_url"])
    assert delete(made["id"], made["key"]) == 204


def test_the_recovery_link_gives_ownership_back_and_guests_never_see_it(warband, guest, stranger):
    link = warband.client.get(f"{warband.edit_url}links/").context["recovery_url"]
    for page in ("", "links/", "history/"):
        assert warband.stored.recovery_key.encode() not in guest.get(warband.edit_url + page).content
    assert guest.post(f"{warband.edit_url}recover/").status_code == 404
    owner = warband.stored.owner
    page = stranger.get(link).url
    assert "key" not in page and warband.stored.owner == owner  # A chat app's preview goes no further.
    assert stranger.post(page).url == warband.edit_url
    stranger.post(f"{warband.edit_url}links/")
    assert [client.get(warband.edit_url).status_code for client in (stranger, guest, warband.client)] == [200, 302, 302]


def test_the_recovery_link_reaches_into_the_bin_and_can_be_replaced(warband, stranger):
    link = warband.stored.recovery_link()
    warband.client.post(f"{warband.edit_url}delete/")
    stranger.post(stranger.get(link).url)
    assert stranger.get(warband.url).status_code == 200
    stranger.post(f"{warband.edit_url}links/", {"do": "recovery"})
    assert warband.client.get(link).status_code == 404


def test_the_editors_address_leads_a_stranger_to_the_share_page(warband, stranger):
    page = stranger.get(warband.edit_url, follow=True)
    assert page.redirect_chain == [(warband.url, 302)] and "Here it is to read" in text_of(page)


def test_a_frozen_copy_is_deleted_by_its_owner_alone(warband, bob):
    frozen = warband.client.post(f"{warband.url}freeze/").url
    assert "Delete" not in text_of(bob.get(frozen)) and bob.post(f"{frozen}delete/").status_code == 404
    assert "Delete" in text_of(warband.client.get(frozen))
    warband.client.post(f"{frozen}delete/")
    assert bob.get(frozen).status_code == 404
