"""Walks every route in every role, and looks for secrets that were planted for other people."""

import io
import json
import zipfile

import pytest
from django.test import Client
from pypdf import PdfReader

from rosters.models import (
    Battle,
    CardSet,
    Club,
    ClubList,
    Event,
    EventEntry,
    EventList,
    Import,
    Job,
    StoredRuleset,
    Table,
)
from tests.forms import accept
from tests.helpers import LEGION, Saved, bring, make_code, sign_in, sign_up
from tests.walking import addresses

ROLES = ["ann", "guest", "opponent", "onlooker", "rival", "other player", "organiser", "stranger", "signed out"]


class World:
    """Ann has an account, a roster that a guest edits, a battle, and a game against her rival at an event."""

    def __init__(self):
        self.people = people = {role: Client() for role in ROLES}
        ann = people["ann"]
        sign_up(ann, "annsaccount")
        sign_in(people["signed out"], "annsaccount")
        people["signed out"].post("/account/sign-out/", follow=True)
        self.shared = Saved(ann, LEGION + "Sergeant: Bolt Rifle")
        people["guest"].post(self.shared.stored.secret_link())
        self.fielded, self.entered = self.noted("Sergeant"), self.noted('Sergeant "Hiddenname"')
        self.frozen = ann.post(f"{self.shared.url}freeze/").url.split("/")[2]
        self.code = make_code(ann)
        ann.post("/rulesets/", {"name": "Club", "game": "star-breach"})
        ann.post("/cards/dark-age/card/", {"name": "Privatecard", "faction": "brood", "points": "5"})
        ann.post("/cards/dark-age/share/", {"faction": "forsaken"})
        bring(ann, ann.get("/rosters/all.zip").content)
        self.start_a_battle()
        self.run_an_event()
        self.found_a_club()

    def noted(self, leader):
        roster = Saved(self.people["ann"], f"{LEGION}{leader}: Bolt Rifle")
        roster.do("set|roster|notes", value="Secretplan")
        roster.do(f"set|{roster.id_of('Sergeant')}|notes", value="Secrethabit")
        return roster

    def start_a_battle(self):
        self.people["ann"].post(f"{self.fielded.url}battles/")
        self.battle = Battle.objects.get()
        self.people["opponent"].post(self.battle.secret_link(), {"side": 1, "list": LEGION + "Sergeant"})
        self.people["onlooker"].post(self.battle.secret_link().replace("/join/", "/watch/"))

    def run_an_event(self):
        ann, organiser = self.people["ann"], self.people["organiser"]
        desk = organiser.post("/events/", {"name": "Clash", "game": "star-breach"}).url
        ann.post(desk[:-5], {"player": "Ann", "roster": self.entered.url})
        self.people["rival"].post(desk[:-5], {"player": "Rex", "list": LEGION + "Sergeant: Bolt Rifle"})
        organiser.post(f"{desk}rounds/1/pair/", {"minutes": 60})
        accept(organiser.post(f"{desk}names/", {"names": "Olga"}))
        self.people["other player"].post(EventEntry.objects.get(player="Olga").secret_link())
        self.entry, table = EventEntry.objects.get(player="Ann"), Table.objects.get()
        self.handed_in = self.entry.lists.get().copy_id
        url = ann.post(self.entry.get_absolute_url() + f"tables/{table.pk}/battle/").url
        wound = {"kind": "add", "key": f"{table.players.index(self.entry)} {self.entered.id_of('Sergeant')} lost"}
        marks = [
            wound | {"id": "a", "at": 1, "value": 10},
            {"id": "b", "at": 2, "kind": "set", "key": "end", "value": 1},
        ]
        ann.post(f"{url}marks/", json.dumps(marks), "application/json")

    def found_a_club(self):
        """It is public. Ann and her guest are in it, and she shows it the roster that has notes."""
        home = self.people["ann"].post("/clubs/", {"name": "Hall", "own_name": "Ann"}).url
        self.people["ann"].post(f"{home}settings/", {"name": "Hall", "is_public": "on"})
        self.club = Club.objects.get(is_public=True)
        self.people["guest"].post(self.club.secret_link(), {"name": "Gus"})
        self.people["ann"].post(f"{home}lists/show/", {"chosen": self.fielded.url})

    def secrets(self):
        """Each with who may see it."""
        at_the_table = {"ann", "rival", "organiser"}
        return {
            self.shared.stored.key: {"ann", "guest"},
            self.battle.key: {"ann", "opponent", "onlooker"},
            StoredRuleset.objects.get().key: {"ann"},
            Event.objects.get().key: {"organiser"},
            self.entry.key: {"ann", "organiser"},
            self.handed_in: at_the_table,
            "Hiddenname": at_the_table,
            self.fielded.id: {"ann"},
            self.entered.id: {"ann"},
            "Secretplan": {"ann"},
            "Secrethabit": {"ann"},
            "Privatecard": {"ann"},
            "annsaccount": {"ann"},
            self.club.key: {"ann", "guest"},
            self.club.feed_key: {"ann", "guest"},
            ClubList.objects.get().copy_id: {"ann", "guest"},
            self.code: set(),
        }

    def addresses(self, role):
        """With every id but those that are secrets themselves. Who may know the hidden list's id tries that too."""
        entries = list(EventEntry.objects.values_list("pk", flat=True))
        values = {
            "roster_id": [self.shared.id],
            "frozen_id": [self.frozen, *([self.handed_in] if role in self.secrets()[self.handed_in] else ())],
            "event_id": [self.entry.event_id],
            "number": sorted({1, *entries}),
            "battle_id": list(Battle.objects.values_list("pk", flat=True)),
            "ruleset_id": [StoredRuleset.objects.get().pk],
            "set_id": [CardSet.objects.get().pk],
            "job_id": list(Job.objects.values_list("pk", flat=True)) or ["k"],
            "form": ["csv", "xlsx"],
            "list_id": list(EventList.objects.values_list("pk", flat=True)) or [1],
            "import_id": list(Import.objects.values_list("pk", flat=True)),
            "kind": ["storedroster", "event"],
            "thing_id": [self.shared.id, self.entry.event_id],
            "game": ["dark-age"],
            "club_id": [self.club.pk],
            "player_id": [f"m{member.pk}" for member in self.club.people.all()],
        }
        plain = {
            "unit_id": "roster",
            "slot_id": "units",
            "faction": "brood",
            "entry_id": "brood/pod",
            "table_id": 1,
            "table": 1,
            "step": "k",
        }
        plain |= {"photo_id": "0" * 24, "player_key": "k" * 32, "scenario_id": "killing-floor"}
        plain["topic"] = "starting"
        plain |= dict.fromkeys(("member_id", "claim_id", "adjustment_id", "post_id", "challenge_id"), 1)
        return addresses(values | {name: [value] for name, value in plain.items()})


def all_that_it_says(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
    elif content.startswith(b"%PDF"):
        content = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages).encode()
    return f"{content.decode(errors='replace')} {response.headers}"


@pytest.mark.sweep
@pytest.mark.parametrize("role", ROLES)
def test_each_role_finds_its_own_secrets_and_no_others(db, role):
    world = World()
    secrets, found = world.secrets(), {}
    for url in world.addresses(role):
        if url.endswith((".png", "deck.zip", "scenarios.pdf")):  # Pictures of what other routes give as text.
            continue
        response = world.people[role].get(url, follow=True)
        assert response.status_code < 500, url
        said = all_that_it_says(response)
        found |= {secret: url for secret in secrets if secret in said}
    assert {secret: url for secret, url in found.items() if role not in secrets[secret]} == {}
    assert found.keys() == {secret for secret, roles in secrets.items() if role in roles}
