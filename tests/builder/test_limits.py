import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.common import rates
from rosters.models import Usage
from rosters.sheets import pdf
from tests.forms import accept
from tests.helpers import LEGION, Saved, text_of
from tests.pictures import picture

BUGS = "Game: Starship Troopers\nFaction: Bugs\n"
FILE = {"format": "muster-roster", "version": 1, "game": "star-breach", "faction": "hunters", "limit": 120}


def nested(depth):
    return [{"entry": "?x", "units": nested(depth - 1)}] if depth else []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            LEGION + "999999999x Private",
            "Line 3: A roster can have at most 3,000 units and models. This would make 999,999,999",
        ),
        (LEGION + "9" * 5000 + "x Private", "too large a number"),
        (LEGION + "Sergeant: 999999999x Jetpack", "at most 60 choices"),
        (BUGS + "1000x Warrior Bug Unit\n  1000x Warrior Bug", "Line 4"),
        (LEGION + "2000x Private: 60x Jetpack", "10,000 choices. This would make 120,000"),
        (BUGS + "1000x Warrior Bug Unit", "units and models. This would make 6,000"),
        (BUGS + "".join(f"{' ' * n}Warrior Bug Unit\n" for n in range(9)), "levels of nesting"),
        (LEGION + "Name: " + "x" * 121, "It has 121 characters, and the limit is 120"),
        (LEGION + "Sergeant\0", "Line 3: “Sergeant\ufffd” holds a character that is not text (U+0000)"),
        (LEGION + "„" * 19_000, "It has 19,000 characters"),
        (LEGION + "x" * 20_001, "the limit is 20,000"),
        (LEGION + "lmk what you think\n" * 6000, "not in Muster’s own form can have at most 100,000"),
        (LEGION + "\n" * 12_001, "at most 12,000 lines"),
        ("x" * 1_000_001, "too large for a list"),
        ("[" * 100_000, "recursion limit"),
        ('{"a":' * 100_000, "recursion limit"),
        (json.dumps(FILE | {"units": nested(5)}), "levels of nesting"),
        (json.dumps(FILE | {"units": [{"entry": "?x"}] * 3001}), "3,000"),
        (json.dumps(FILE | {"name": "\ud800"}), "cannot be read"),
        (json.dumps(FILE | {"notes": "\0"}), "U+0000"),
        (json.dumps(FILE | {"faction": "\0"}), "no faction"),
    ],
    ids=lambda value: value[-30:],
)
def test_past_a_limit_the_refusal_is_clear(stranger, body, words):
    response = stranger.post("/api/v1/rosters", body, content_type="text/plain")
    assert response.status_code == 400 and words in response.json()["error"]


def test_a_huge_upload_is_refused_unread(stranger):
    for url in ("/paste/", "/api/v1/check"):
        response = stranger.post(url, {"file": SimpleUploadedFile("big.txt", b"")}, CONTENT_LENGTH="50000000")
        assert response.status_code == 413 and b"The limit is 5,000,000" in response.content


def test_a_twenty_thousand_point_army_passes_and_prints(alice):
    army = Saved(alice, BUGS + "Limit: 20000\nOptions: Workers & Warriors\n400x Warrior Bug Unit")
    assert (army.report.total, army.report.verdict) == (20_000, "legal")
    for view in ("", "edit/", "cards.pdf", "sheet.pdf"):
        assert alice.get(army.url + view).status_code == 200


def test_an_edit_cannot_pass_a_limit(alice):
    army = Saved(alice, BUGS + "Warrior Bug Unit\n  2000x Warrior Bug")
    assert "at most 3,000 units" in text_of(army.do(f"duplicate|{army.id_of('Warrior Bug Unit')}"))


def test_a_batch_has_a_limit(alice):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    assert "At most 200 lists can be added at once" in text_of(
        alice.post(desk, {"lists": (LEGION + "Sergeant\n") * 201})
    )


@pytest.mark.parametrize("what", rates.RATES)
def test_rates(warband, stranger, monkeypatch, settings, what):
    monkeypatch.setattr(rates, "now", lambda: 7200)
    archive = warband.client.get("/rosters/all.zip").content
    photo = f"{warband.edit_url}photo/{warband.id_of('Private')}/"
    event = warband.client.post("/events/", {"name": "Clash", "game": "star-breach"}).url.removesuffix("desk/")
    player = warband.client.post(event + "sign-up/", {"player": "Al"}).url
    club = warband.client.post("/clubs/", {"name": "Hall", "own_name": "Al"}).url
    Usage.objects.all().delete()
    monkeypatch.setitem(rates.RATES, what, 2)
    ask = {
        "changes to clubs": lambda **more: warband.client.post(f"{club}members/rename/", {"name": "Al"}, **more),
        "sign-ins": lambda **more: stranger.post("/account/sign-in/", {"username": "a", "password": "b"}, **more),
        "new rosters": lambda **more: stranger.post("/api/v1/rosters", LEGION, content_type="text/plain", **more),
        "PDFs": lambda **more: stranger.get(f"{warband.url}sheet.pdf", **more),
        "finished lists": lambda **more: stranger.post("/api/v1/finish", LEGION, content_type="text/plain", **more),
        "imports": lambda **more: stranger.post("/rosters/import/", {"file": io.BytesIO(archive)}, **more),
        "photos": lambda **more: warband.client.post(photo, {"file": io.BytesIO(picture((9, 9)))}, **more),
        "saves of a ruleset": lambda **more: stranger.post("/rulesets/", {"name": "A", "game": "dark-age"}, **more),
        "saves of cards or models": lambda **more: stranger.post(
            "/collection/dark-age/brood/", {"list": "Pod"}, **more
        ),
        "changes to events": lambda **more: warband.client.post(f"{player}withdraw/", **more),
        "reports": lambda **more: stranger.post("/feedback/mistake/dark-age/brood/pod", {"words": "No"}, **more),
        "wrong recovery codes": lambda **more: stranger.post("/recover/", {"code": "guess"}, **more),
    }[what]
    assert [ask().status_code == 429 for _ in range(3)] == [False, False, True]
    assert ask(headers={"X-Forwarded-For": "made up"})["Retry-After"] == "3600"
    assert ask(REMOTE_ADDR="127.0.0.2").status_code != 429
    settings.RATE_LIMITS = False
    assert ask().status_code != 429
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates, "now", lambda: 10800)
    assert ask().status_code != 429


def test_a_request_that_was_cut_short_changes_nothing(warband):
    whole = (LEGION + "Sergeant: Bolt Rifle\n6x Private").encode()
    cut = {"wsgi.input": io.BytesIO(whole[:45]), "CONTENT_LENGTH": str(len(whole))}
    key = {"Authorization": f"Bearer {warband.stored.key}"}
    response = warband.client.put(f"/api/v1/rosters/{warband.id}", whole, "text/plain", headers=key, **cut)
    assert "Only a part of that arrived" in response.json()["error"] and warband.stored.version == 1


def test_the_schema_ignores_a_version(stranger):
    assert stranger.get("/api/v1/openapi.json?version=a%0D%0Ab").status_code == 200


def test_too_many_profiles_are_refused_before_any_is_typeset(alice, monkeypatch):
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    accept(alice.post(desk, {"lists": (LEGION + "Sergeant\nScout\n") * 3}))
    monkeypatch.setattr(pdf, "MOST_BLOCKS", 5)
    monkeypatch.delattr(pdf, "typeset")
    assert "A PDF can have at most 5 profiles" in text_of(alice.get(f"{desk}sheets.pdf"))
