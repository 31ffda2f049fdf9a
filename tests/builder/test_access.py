"""Walks every route of the site as people who should be able to change nothing."""

import re

import pytest
from django.test import Client

from builder.backups import backup
from rosters.models import Battle, CardSet, Club, Event, EventEntry, StoredRuleset
from tests.forms import accept
from tests.helpers import LEGION, Saved
from tests.walking import addresses


@pytest.fixture
def campaign():
    return "veterans"


@pytest.fixture
def world(alice, campaign):
    """Alice's roster with a card, a deleted roster, a frozen copy and an event; and every address that names them."""
    force, binned = (Saved(alice, "Game: Dark Age\nFaction: Brood\nPod\nGrist") for _ in range(2))
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    alice.post("/cards/dark-age/share/")
    made = alice.post("/collection/dark-age/brood/list/", {"list": "2x Grist"})
    accept(made)
    rules = alice.post("/rulesets/", {"name": "Club", "game": "dark-age"}).url
    alice.post(f"{binned.edit_url}delete/")
    frozen = alice.post(f"{force.url}freeze/").url.split("/")[2]
    desk = alice.post("/events/", {"name": "Clash", "game": "dark-age", "campaign": campaign}).url
    accept(alice.post(desk, {"lists": force.url}))
    names = {
        "event_id": desk.split("/")[2],
        "unit_id": "roster",
        "slot_id": "units",
        "game": "dark-age",
        "faction": "brood",
    }
    names |= {"entry_id": "brood/pod", "number": EventEntry.objects.get().pk, "table": "1", "photo_id": "0" * 24}
    names |= {
        "player_key": "k" * 32,
        "table_id": "1",
        "step": "k",
        "table": "1",
        "form": "xlsx",
        "list_id": "1",
        "job_id": "k",
    }
    names |= {"ruleset_id": rules.split("/")[2], "set_id": CardSet.objects.get().pk}
    names |= {"battle_id": alice.post(f"{force.url}battles/").url.split("/")[2], "scenario_id": "killing-floor"}
    names |= {"frozen_id": frozen, "import_id": made.url.split("/")[2], "kind": "storedroster", "thing_id": force.id}
    club = Club.objects.get(pk=alice.post("/clubs/", {"name": "Hall", "own_name": "Al"}).url.split("/")[2])
    alice.post(f"{club.get_absolute_url()}events/add/", {"chosen": names["event_id"]})
    member = club.people.get().pk
    names |= {
        "club_id": club.pk,
        "member_id": member,
        "player_id": f"m{member}",
        "claim_id": 1,
        "topic": "starting",
        "post_id": 1,
        "challenge_id": 1,
        "adjustment_id": 1,
    }
    urls = list(addresses({name: [value] for name, value in (names | {"roster_id": force.id}).items()}))
    return force, [url.replace(force.id, binned.id) if "undelete" in url else url for url in urls]


def everything():
    models = [model for model in backup.tables() if model._meta.app_label == "rosters"]
    return {(model, row["id"]): row for model in models for row in model.objects.values()}


@pytest.mark.sweep
@pytest.mark.parametrize(("who", "campaign"), [("a stranger", "veterans"), ("another user", "")])
def test_nobody_else_can_change_anything(world, who, django_user_model):
    force, urls = world
    before, keys = everything(), [force.stored.key, Event.objects.get().key]
    keys += [EventEntry.objects.get().key, StoredRuleset.objects.get().key, Battle.objects.get().key]
    keys += [Club.objects.get().key, Club.objects.get().feed_key]
    actions = [f"remove|{force.id_of('Pod')}", "set|roster|name", "undo", "forget"]
    client = Client()
    user = django_user_model.objects.create_user("bob") if who == "another user" else None
    own_key = Saved(client, LEGION).stored.key if user else "guess"
    for url in urls:
        if user:
            client.force_login(user)
        query = f"{url}?model=Grist" + f"&key={own_key}" * url.endswith(("/edit/", "/desk/"))
        responses = [client.get(url), client.get(query)]
        responses += [client.post(query, {"do": action, "value": "x", "points": "1"}) for action in actions]
        for method in (client.put, client.patch, client.delete):
            responses.append(
                method(url, LEGION, content_type="text/plain", headers={"Authorization": f"Bearer {own_key}"})
            )
        for response in responses:
            assert response.status_code < 500, url
            assert not any(key.encode() in response.content for key in keys), url
            if url == force.edit_url and response is responses[0]:
                assert response.url == force.url
            elif "/edit/" in url or "/desk/" in url or re.match("/clubs/.", url):
                assert response.status_code in (404, 405), url
    after = everything()
    assert {key: after.get(key) for key in before} == before
    assert not force.stored.members.exists() and force.stored.version == 2
    assert (Event.objects.get().members.count(), Event.objects.get().entries.count()) == (1, 1)


def test_every_form_needs_its_csrf_token(world, alice):
    careful = Client(enforce_csrf_checks=True)
    careful.cookies = alice.cookies
    for url in world[1]:
        assert url.startswith("/api/") or careful.post(url).status_code == 403, url


def test_pages_have_a_policy_and_no_inline_script_and_private_ones_are_never_cached_or_indexed(world, alice):
    for url in world[1]:
        response = alice.get(url)
        assert "script-src 'self';" in response["Content-Security-Policy"]
        assert "no-store" in response["Cache-Control"] and response["Referrer-Policy"] in (
            "same-origin",
            "strict-origin",
        )
        if url.startswith(("/r/", "/f/", "/e/", "/b/", "/clubs/", "/rosters/", "/account/")):
            assert response["X-Robots-Tag"] == "noindex"
        if response["Content-Type"].startswith("text/html"):
            page = response.content.decode()
            assert not re.search(r"<script(?![^>]*\bsrc=)|<[^>]*\son\w+=|(?:src|href)=\"(?:https?:)?//", page), url


@pytest.mark.parametrize(("bad", "campaign"), [("a\0b", "veterans"), ("%00", ""), ("9" * 5000, "veterans"), ("²", "")])
@pytest.mark.sweep
def test_odd_characters_anywhere_cause_no_server_error(world, alice, bad):
    fields = "q game page model key without target a b list lists player roster name limit other username password password1 seen once picker value points to since step faction rows card source text place then size sizes cost units-pasted ruleset_link rules scenario players side team only deck names club same into first second own minutes due starts was told take code next keeps words what amount unit thing fights shown territory income roll confirm round why chosen link score own_name".split()  # noqa: E501, SIM905
    form = dict.fromkeys(fields, bad)
    for url in world[1]:
        if "/delete/" not in url:
            for sent in (
                form,
                {"model": bad},
                {"do": "set|roster|name", "value": bad},
                {"do": f"choose|roster||{bad}"},
                {"do": bad},
            ):
                assert alice.get(url, sent).status_code < 500 and alice.post(url, sent).status_code < 500, url
    assert alice.get(f"/r/{bad}/").status_code == alice.get(f"/games/dark-age/rules/{bad}").status_code == 404
