"""Follows every link as a player with much stored. As in every test, an undefined template variable is an error."""

import html
import random
import re
from collections import Counter
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.urls import resolve

from tests.builder.campaigns.season import Season
from tests.forms import accept, form_with
from tests.helpers import LEGION, Saved, text_of, worked_lists
from tests.house_rules import POND
from tests.walking import PARAMETER, routes

# A link, a picture, or an address shown for copying.
ONE_AS_MANY = re.compile(r"(?<![\w,.])1 (points|models|units|cards|players|lists|factions|rounds|turns|days)\b")
LINK = re.compile(r'<(?:a|img|input)\b[^>]*\b(?:href="|src="|readonly value="http://testserver)([^"]+)"')
# These are reached by a form, a script, a stylesheet or a program.
# Pages that a script, a redirect or a secret link leads to.
NOT_LINKED = ("/api/v1/", "/new/", "delete/", ".js", ".ico", "/healthz", "/offline/", "picture.png", "/photos/")
NOT_LINKED += (
    "/marks/",
    "/since/",
    "/watch/",
    "/player/",
    "bring-along/",
    "new-password/",
    "<slug:job_id>",
    "/paste/<",
)
NOT_LINKED += ("/download/<", ">/sign-up/", "rules.json", "pages.json", "/which-site")
SLOW = (".pdf", ".zip", "cards/", "finish/")


@pytest.mark.sweep
def test_every_page_opens_for_a_player_with_a_hundred_rosters_and_a_full_event(alice, bob):
    lists = [case["list"] for case in worked_lists()]
    random.Random(1).shuffle(lists)
    rosters = [Saved(alice, text) for text in lists[:135]]
    for roster in rosters[::4]:
        alice.post(f"{roster.url}freeze/")
        alice.post(f"{roster.edit_url}delete/")
    desk = alice.post("/events/", {"name": "Clash", "game": "star-breach"}).url
    accept(
        alice.post(
            desk, {"lists": "".join(f"Player: P{n}\n{LEGION}Sergeant\n{n % 20 + 1}x Private\n" for n in range(63))}
        ),
        everything=True,
    )
    accept(alice.post(desk, {"lists": "Limit: lots"}), everything=True)
    alice.post(f"{desk}show-lists/")
    alice.post(f"{desk}rounds/1/pair/", {"minutes": 60})
    alice.post(desk.removesuffix("desk/") + "sign-up/", {"player": "Alice"})
    alice.post(f"{desk}rounds/1/cut/", {"players": 8})
    club = alice.post("/clubs/", {"name": "Hall", "own_name": "Alice"}).url
    alice.post(f"{club}events/add/", {"chosen": desk.split("/")[2]})
    alice.post(f"{club}lists/show/", {"chosen": rosters[1].url})
    season = Season(alice)
    season.fight(season.players[0])
    rules = alice.post("/rulesets/", {"name": "Club", "game": "star-breach"}).url
    grids = alice.post("/rulesets/own-game/", POND).url
    accept(form_with(alice.get(grids), "units-pasted").send(**{"units-pasted": "Name,Cost\nNewt,3"}))
    force = Saved(alice, "Game: Dark Age\nFaction: Brood\nPod\nGrist")
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "55", "do": "keep"})
    alice.post(f"{force.edit_url}card/?model=Grist", {"points": "60", "do": "save"})
    alice.post("/cards/dark-age/share/")
    accept(alice.post("/collection/dark-age/brood/list/", {"list": "1x Grist"}))
    battle = alice.post(f"{force.url}battles/").url
    accept(
        alice.post(
            "/account/sign-up/", {"username": "alice", "password1": "plasma-gun-9", "password2": "plasma-gun-9"}
        ),
        everything=True,
    )

    waiting = ["/", "/paste/", "/account/sign-in/", "/account/sign-up/", "/search/?q=bolt", "/rosters/?q=e"]
    waiting += [desk.removesuffix("desk/"), f"{season.url}campaign/", rules, grids, battle, force.edit_url]
    seen, visits = set(waiting), Counter()
    for url in waiting:
        route = resolve(urlsplit(url).path).route
        visits[route] += 1
        if visits[route] > (2 if route.endswith(SLOW) else 110 if route.endswith(("edit/", "rosters/")) else 10):
            continue
        response = alice.get(url, follow=True)
        assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            assert not re.search(r" object at 0x|\bNone\b(?!,? [a-z])|\{[{%]", text_of(response)), url
            assert not ONE_AS_MANY.search(text_of(response)), url
            links = {
                urldefrag(urljoin(url, html.unescape(link))).url for link in LINK.findall(response.content.decode())
            }
            waiting += sorted(link for link in links - seen if link.startswith("/") and not link.startswith("/static/"))
            seen |= links

    assert {roster.edit_url for roster in rosters} - seen == {roster.edit_url for roster in rosters[::4]}
    unseen = {route for route in routes() if route[1:] not in visits and not any(part in route for part in NOT_LINKED)}
    assert [route for route in unseen if alice.get(PARAMETER.sub("1", route)).status_code != 405] == []
