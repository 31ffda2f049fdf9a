import json

from django.test import Client

from rosters.models import EventEntry, Table
from tests.forms import accept, form_with
from tests.helpers import LEGION, text_of

LEGAL = LEGION + "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle"  # 16 UC.


class Day:
    """An event that is made through the API, and whose desk a browser has opened."""

    def __init__(self, client, names="ABCD", game="star-breach", text=LEGAL):
        self.client, self.key = client, ""
        made = client.post("/api/v1/events", {"name": "Clash", "game": game}, "application/json").json()
        self.api, self.key, self.url = f"/api/v1/events/{made['id']}/", made["key"], f"/e/{made['id']}/"
        self.desk = client.post(made["desk_url"]).url
        self.players = {name: self.ask("post", "players", name=name, list=text).json() for name in names}

    def ask(self, method, path, key=None, **body):
        headers = {"Authorization": f"Bearer {self.key if key is None else key}"}
        return getattr(Client(), method)(self.api + path, json.dumps(body), "application/json", headers=headers)

    def pair(self):
        return self.ask("post", "rounds").json()

    def play(self, *scores):
        paired = self.pair()
        for table, result in zip(paired["tables"], scores, strict=True):
            assert (
                self.ask("put", f"rounds/{paired['number']}/tables/{table['table']}", scores=result).status_code == 200
            )
        return paired

    def points(self):
        return {row["player"]: row["points"] for row in Client().get(f"{self.api}standings").json()}

    def press(self, path, **form):
        return text_of(self.client.post(self.desk + path, {"minutes": 60} | form, follow=True))

    def add(self, path="", **form):
        return text_of(accept(self.client.post(self.desk + path, form)))

    def settings(self, field="name"):
        return form_with(self.client.get(f"{self.desk}settings/"), field)

    def edit(self, **facts):
        return text_of(self.settings().send(**facts))

    def as_player(self, entry, client=None, to="", **form):
        client = client or Client()
        return client.post(client.post(entry.secret_link()).url + to, form, follow=True)

    def log(self):
        return text_of(self.client.get(f"{self.desk}log/"))


def row(name):
    return EventEntry.objects.get(player=name)


def copy_of(entry, list_round=1):
    return entry.lists.counting().get(list_round=list_round).copy


def first_table():
    return Table.objects.filter(number=1).latest("pk")
