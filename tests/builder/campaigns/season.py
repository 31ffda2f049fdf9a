"""A campaign that is made through the API, with a browser for each player."""

import json
from html import unescape

from django.test import Client

from rosters.models import StoredRoster, Table
from tests.builder.events.day import Day, row
from tests.forms import form_with
from tests.helpers import LEGION, text_of

# 16 UC: the Sergeant is free, and a Private is 8.
WARBAND = LEGION + 'Sergeant "Vane": Bolt Rifle\nPrivate "Pip": Bolt Rifle\nPrivate "Oz": Bolt Rifle'
PRIVATE = "legion-of-mankind/private"


class Player:
    def __init__(self, season, name):
        self.season, self.name, self.client, self.entry = season, name, Client(), row(name)
        self.client.post(self.entry.secret_link())
        self.url = f"{season.url}warbands/{self.entry.pk}/"
        self.editor = self.client.post(f"{self.url}editor/").url

    @property
    def account(self):
        return self.client.get(self.url).context["account"]

    @property
    def said(self):
        return self.season.warbands()[self.name]

    @property
    def treasury(self):
        return self.said["treasury"]

    def model(self, name):
        return next((one for one in self.said["models"] if one["name"] == name), None)

    def id_of(self, name):
        return next(unit.id for unit in self.account.roster.root.walk() if unit.nickname == name)

    def do(self, intent, **form):
        """In the ordinary editor."""
        seen = StoredRoster.objects.get(warband__entry=self.entry).version
        return unescape(text_of(self.client.post(self.editor, {"do": intent, "seen": seen} | form, follow=True)))

    def hire(self):
        return self.do(f"add|roster||{PRIVATE}")

    def press(self, path, **form):
        return text_of(self.client.post(self.url + path, form, follow=True))

    def give(self, what, **form):
        sent = {"what": what, "why": "A prize"} | form
        return text_of(self.season.client.post(f"{self.url}give/", sent, follow=True))

    def after(self):
        table = self.client.get(self.url).context["unsettled"][0]
        return self.client.get(f"{self.url}after/{table.pk}/")

    def settle(self, **dice):
        """Those who are named fell, and rolled so."""
        sent = {}
        for name, face in dice.items():
            sent |= {f"fell-{self.id_of(name)}": "on", f"die-{self.id_of(name)}-0": face}
        return text_of(form_with(self.after(), "confirm").send(confirm="yes", **sent))


class Season(Day):
    def __init__(self, client, names="AB", text=WARBAND, game="star-breach", limit=100):
        self.client = client
        made = client.post(
            "/api/v1/events",
            {"name": "The Long War", "game": game, "kind": "campaign", "limit": limit},
            "application/json",
        ).json()
        self.api, self.key, self.url = f"/api/v1/events/{made['id']}/", made["key"], f"/e/{made['id']}/"
        self.desk = client.post(made["desk_url"]).url
        for name in names:
            assert self.ask("post", "players", name=name, list=text).status_code == 201
        self.players = [Player(self, name) for name in names]

    def warbands(self):
        found = Client().get(f"{self.api}warbands", headers={"Authorization": f"Bearer {self.key}"}).json()
        return {one["player"]: one for one in found}

    def result(self, winner, table=None):
        table = table or Table.objects.exclude(second=None).latest("pk")
        scores = [50, 0] if table.first_id == winner.entry.pk else [0, 50]
        assert self.ask("put", f"rounds/{table.round.number}/tables/{table.number}", scores=scores).status_code == 200

    def fight(self, winner):
        self.pair()
        self.result(winner)

    def mark(self, player, *marks):
        table = Table.objects.latest("pk")
        url = player.client.post(f"{player.entry.get_absolute_url()}tables/{table.pk}/battle/").url
        sent = [
            dict(zip(("kind", "key", "value"), mark, strict=True), id=f"m{at}", at=at)
            for at, mark in enumerate(marks, 1)
        ]
        assert player.client.post(f"{url}marks/", json.dumps(sent), "application/json").status_code == 200
