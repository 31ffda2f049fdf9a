"""Rulesets that a test stores and changes."""

from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.models import RulesetVersion
from tests.helpers import CLUB, LEGION, Saved

SQUAD = "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle\n"


class Rules:
    def __init__(self, client, text=CLUB):
        self.client = client
        self.edit_url = client.post("/rulesets/upload/", {"file": SimpleUploadedFile("club.yaml", text.encode())}).url
        self.url = self.edit_url.removesuffix("edit/")

    @property
    def version(self):
        return RulesetVersion.objects.filter(ruleset=self.url.split("/")[2]).latest("number")

    def entry(self, entry_id, query="", **changes):
        url = f"{self.edit_url}entry/{entry_id}{query}"
        shown = {
            name: value for name, value in self.client.get(url).context["form"].initial.items() if value or value == 0
        }
        shown = {name: value for name, value in shown.items() if value is not False and name != "stats"}
        return self.client.post(url, shown | {"seen": self.version.number} | changes)

    def roster(self, units=SQUAD, client=None):
        return Saved(client or self.client, f"{LEGION}House rules: x [{self.version.pk}]\n{units}")


POND = {"name": "Pond Wars", "currency": "flies", "size": 30, "factions": "Greens, Toads", "stats": "Hop, Life"}


def with_change(layer, place, value):
    if not place:
        return value
    below = layer.get(place[0]) if isinstance(layer, dict) else None
    return (layer if isinstance(layer, dict) else {}) | {place[0]: with_change(below, place[1:], value)}
