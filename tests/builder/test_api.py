import json

import jsonschema
import pytest
from django.core.management import call_command

from tests.helpers import LEGION, worked_list

LEGAL = LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle"


def send(method, url, body=LEGAL, **headers):
    return method(url, body, content_type="text/plain", headers=headers)


@pytest.fixture
def made(stranger):
    response = send(stranger.post, "/api/v1/rosters")
    assert response.status_code == 201
    return response.json() | {"url": f"/api/v1/rosters/{response.json()['id']}"}


def test_check_answers_in_the_promised_shape_and_needs_no_database(client):
    answer = send(client.post, "/api/v1/check", worked_list("Gear takes specialists over the cap")).json()
    assert (answer["verdict"], answer["total"], answer["limit"]) == ("illegal", 56, 120)
    assert [(p["rule"], p["message"]) for p in answer["problems"]] == [
        ("specialist-cap", "Specialists cost 56 UC; at 120 UC the cap is 48.")
    ]


@pytest.mark.parametrize(
    "kind", ["application/json", "application/x-www-form-urlencoded", "text/plain; charset=utf-16"]
)
def test_a_body_is_known_by_its_content(client, kind):
    assert client.generic("POST", "/api/v1/check", LEGAL.encode(), kind).json()["total"] == 8


def test_a_new_roster_has_working_links(made, alice, stranger):
    assert stranger.get(made["share_url"]).status_code == alice.post(made["edit_url"], follow=True).status_code == 200
    assert made["key"] not in stranger.get(made["url"]).content.decode()


def test_put_needs_the_key_and_refuses_a_stale_if_match(made, stranger):
    key = {"Authorization": f"Bearer {made['key']}"}
    tag = {"If-Match": stranger.get(made["url"])["ETag"]}
    assert send(stranger.put, made["url"], LEGION).status_code == 404
    assert send(stranger.put, made["url"], LEGAL + "\nScout", **key, **tag).json()["total"] == 16
    assert send(stranger.put, made["url"], LEGION, **key, **tag).status_code == 412
    assert stranger.get(made["url"]).json()["total"] == 16


def test_what_get_answers_can_be_changed_and_put_back(made, stranger):
    answer = stranger.get(made["url"]).json()
    answer["roster"]["name"] = "Reds"
    assert (
        send(stranger.put, made["url"], json.dumps(answer), Authorization=f"Bearer {made['key']}").json()["name"]
        == "Reds"
    )


def test_delete(made, stranger):
    assert stranger.delete(made["url"], headers={"Authorization": f"Bearer {made['key']}"}).status_code == 204
    assert stranger.get(made["url"]).status_code == 404


def test_finish(stranger):
    best = send(stranger.post, "/api/v1/finish?without=Scout").json()["proposals"][0]
    assert (best["total"], best["verdict"]) == (120, "legal") and "Scout" not in best["text"]


def test_games_factions_and_units(client):
    assert [game["id"] for game in client.get("/api/v1/games").json()] == [
        "star-breach",
        "starship-troopers",
        "dark-age",
        "dark-age-2017",
    ]
    assert len(client.get("/api/v1/games/star-breach/factions").json()) == 20
    units = client.get("/api/v1/games/star-breach/factions/legion-of-mankind/units").json()
    assert {unit["name"]: unit["cost"] for unit in units}["Corporal"] == 14


def test_errors_have_one_shape(stranger):
    responses = [
        send(stranger.post, "/api/v1/check", "Dear diary"),
        stranger.get("/api/v1/nothing"),
        stranger.get("/api/v1/games/chess"),
        stranger.get("/api/v1/check"),
    ]
    assert [(r.status_code, list(r.json())) for r in responses] == [(code, ["error"]) for code in (400, 404, 404, 405)]


@pytest.mark.parametrize("title", ["Company drop", "every boundary"])
def test_roster_files_follow_the_published_schema(stranger, title):
    schema = stranger.get("/api/v1/roster.schema.json").json()
    roster = send(stranger.post, "/api/v1/rosters", worked_list(title)).json()["roster"]
    jsonschema.validate(roster, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(roster | {"limit": "lots"}, schema)


def test_the_openapi_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert (tmp_path / "schema.yaml").read_text().count("operationId") == 23
