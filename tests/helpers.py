import html
import io
import re
import secrets
import tomllib
from dataclasses import replace
from pathlib import Path

from rosters.formats.reading import read_list
from rosters.lists import store
from rosters.models import Revision, StoredRoster
from rosters.rulesets.games import library
from tests.forms import form_with, review_of

TESTS = Path(__file__).parent
PASSWORD = "plasma-shotgun-9"
LEGION = "Game: Star Breach\nFaction: Legion of Mankind\n"
CLUB = """\
name: Tuesday club
game: star-breach
factions:
  legion-of-mankind:
    banned: [jetpack]  # Too quick for our tables.
    entries:
      soldiers:
        private: {cost: 7}
        sapper: {name: Sapper, cost: 9, stats: {M: 5, I: 3, H: 8, A: 3}, slots: {primary: {}}}
"""


def check(text):
    return read_list(library(), text)


def worked_lists(game="*"):
    for path in sorted(TESTS.glob(f"cases/{game}.toml")):
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]:
            yield case | {"game": path.stem}


def worked_list(title):
    return next(case["list"] for case in worked_lists() if title in case["title"])


def every_faction():
    return [(game, faction) for game in library() for faction in library()[game].factions]


def said(findings):
    return " ".join(finding.message for finding in findings)


def named(report, name):
    return next(unit for unit in report.root.walk() if unit.entry.name == name)


def stats(thing):
    return {name: stat.value for name, stat in getattr(thing, "kit", thing).stats.items()}


def make_up(roster):
    """A roster's choices, without its ids or the order of its picks."""
    units = tuple(unit.likeness() for unit in roster.units)
    return replace(roster, options=tuple(sorted(roster.options)), units=units, doubts=())


def text_of(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())


def sign_up(client, name="alice"):
    return client.post("/account/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, name="alice", password=PASSWORD):
    return client.post("/account/sign-in/", {"username": name, "password": password})


def make_code(client):
    return form_with(client.get("/account/recovery-code/"), "seen").send().context["code"]


def bring(client, archive, url="/rosters/import/"):
    """Gives the review of a download."""
    return review_of(client.post(url, {"file": io.BytesIO(archive)}))


class Saved:
    """A roster that a client pasted, and edits through the real URLs."""

    def __init__(self, client, text):
        self.client = client
        response = client.post("/paste/", {"list": text})
        if response.url.startswith("/paste/"):  # It shows its reading first.
            response = form_with(client.get(response.url), "reviewed").send(follow=False)
        self.edit_url = response.url
        self.id = self.edit_url.split("/")[2]
        self.url = f"/r/{self.id}/"

    @property
    def stored(self):
        return StoredRoster.objects.get(pk=self.id)

    @property
    def report(self):
        return store.report_of(Revision.objects.current().get(roster=self.id))

    def id_of(self, name):
        return named(self.report, name).id

    def names(self):
        return [unit.entry.name for unit in self.report.root.units]

    def do(self, action, client=None, **form):
        form = {"do": str(action), "once": secrets.token_hex(6), "seen": self.stored.version} | form
        return (client or self.client).post(self.edit_url, form, headers={"HX-Request": "true"})

    def add(self, name, **form):
        return self.do(f"add|roster||{self.report.faction.units.find(name).id}", **form)

    def picker(self, unit, slot):
        return self.client.get(f"{self.edit_url}pick/{unit}/{slot}/", headers={"HX-Request": "true"})
