import json
from datetime import timedelta

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from rosters.models import Battle, CardSet, Club, ClubList, Event, StoredRoster, Table
from tests.builder.events.day import LEGAL, Day, row
from tests.forms import accept, form_with
from tests.helpers import LEGION, Saved, bring, text_of


class Hall:
    """Ann organises it, and Bo is a member."""

    def __init__(self, ann):
        self.ann, self.url = ann, ann.post("/clubs/", {"name": "The Hall", "own_name": "Ann"}).url
        self.bo = self.join("Bo")

    def join(self, name):
        client = Client()
        self.told = text_of(client.post(Club.objects.earliest("created").secret_link(), {"name": name}, follow=True))
        return client

    def member(self, name):
        return f"{self.url}members/{Club.objects.get().people.get(name=name).pk}/"

    def event(self, **facts):
        form = {"name": "Clash", "game": "star-breach"} | facts
        return self.ann.post(f"/events/?club={self.url.split('/')[2]}", form).url.split("/")[2]

    def ratings(self, client=None, url=""):
        lines = (client or self.ann).get(f"{url or self.url}players/").context["lines"]
        return {line.player.name: line.rating for line in lines}

    def fight(self):
        """Ann kills Bo's sergeant, and the game ends."""
        self.ann.post(f"{Saved(self.ann, LEGAL).url}battles/", {"scenario": "extermination-order"})
        self.battle, theirs = Battle.objects.get(), Saved(self.bo, LEGAL)
        self.bo.post(self.battle.secret_link(), {"side": 1, "roster": theirs.url})
        wound = {"id": "a", "at": 1, "kind": "add", "key": f"1 {theirs.id_of('Sergeant')} lost", "value": 10}
        marks = [wound, {"id": "b", "at": 2, "kind": "set", "key": "end", "value": 1}]
        self.ann.post(f"{self.battle.get_absolute_url()}marks/", json.dumps(marks), "application/json")


@pytest.fixture
def hall(alice):
    return Hall(alice)


def test_a_club_is_private_until_an_organiser_makes_it_public(hall, stranger):
    pages = [hall.url + page for page in ("", "players/", "calendar.ics", "lists/", "members/", "settings/")]
    assert [stranger.get(page).status_code for page in pages] == [404] * 6
    assert [hall.bo.get(page).status_code for page in pages] == [200] * 5 + [404]
    form_with(hall.ann.get(pages[-1]), "is_public").send(is_public="on")
    assert [stranger.get(page).status_code for page in pages] == [200] * 3 + [404] * 3
    assert "Bo" not in text_of(stranger.get(pages[1])).split()


def test_a_removed_member_stays_out_and_a_freed_name_passes_to_a_new_phone(hall):
    hall.join("bo")
    assert "Bo is in this club already" in hall.told
    hall.ann.post(f"{hall.member('Bo')}remove/")
    assert hall.bo.get(hall.url).status_code == 404
    assert "has removed you" in text_of(hall.bo.post(Club.objects.get().secret_link(), {"name": "Bob"}))
    hall.ann.post(f"{hall.member('Bo')}free/")
    assert hall.join("Bo").get(hall.url).status_code == 200 and Club.objects.get().people.count() == 2


def test_organisers_run_its_events_and_there_is_always_one(hall):
    desk = f"/e/{hall.event()}/desk/"
    assert "needs an organiser" in text_of(hall.ann.post(f"{hall.member('Ann')}demote/", follow=True))
    assert hall.bo.post(f"{hall.member('Bo')}promote/").status_code == hall.bo.get(desk).status_code == 404
    for verb, status in (("promote", 200), ("demote", 404)):
        hall.ann.post(f"{hall.member('Bo')}{verb}/")
        assert hall.bo.get(desk).status_code == status
    hall.ann.post(f"/links/club/{Club.objects.get().pk}/leave/")
    assert hall.bo.get(f"{hall.url}settings/").status_code == 200


def test_a_member_finds_an_event_and_enters_it_in_one_tap(hall):
    event = hall.event(starts=f"{timezone.localdate() + timedelta(9)}T10:00", place="Room 1; upstairs")
    assert "Clash The Hall" in text_of(hall.bo.get("/events/"))
    pages = [hall.bo.post(f"{hall.url}events/{event}/enter/").url for _ in range(2)]
    assert pages == [row("Bo").get_absolute_url()] * 2 and row("Bo").club == "The Hall"
    feed = Client().get(hall.bo.get(hall.url).context["feed"])
    (entry,) = icalendar.Calendar.from_ical(feed.content).walk("VEVENT")
    assert (entry["summary"], entry["location"], entry["dtstart"].dt.hour) == ("Clash", "Room 1; upstairs", 10)


def test_its_rules_and_cards_are_offered_to_members_alone(hall, stranger):
    rules = hall.ann.post("/rulesets/", {"name": "Hall rules", "game": "dark-age"}).url
    hall.ann.post("/cards/dark-age/card/", {"name": "Grist", "faction": "brood", "points": "5"})
    hall.ann.post("/cards/dark-age/share/")
    for link in (rules, CardSet.objects.get().get_absolute_url()):
        hall.ann.post(f"{hall.url}settings/offer/", {"link": link})
    page = text_of(hall.bo.get("/games/dark-age/factions/brood/"))
    assert hall.bo.get(f"/games/{hall.bo.get(hall.url).context['offers'].rules[0][2]}/").status_code == 200
    assert "Start a list with “Hall rules”" in page and "Copy the cards of The Hall" in page
    assert stranger.get("/games/dark-age/factions/brood/").context["offers"] == ([], [])
    assert hall.bo.get("/games/star-breach/factions/legion-of-mankind/").context["offers"] == ([], [])


def test_lists_are_shown_on_purpose_browsed_and_copied(hall):
    large, small = (Saved(hall.bo, f"{LEGION}Name: List {size}\nLimit: {size}\nSergeant") for size in (120, 60))
    assert "Nobody has shown a list" in text_of(hall.ann.get(f"{hall.url}lists/"))
    assert "one of your own" in text_of(hall.ann.post(f"{hall.url}lists/show/", {"chosen": large.url}, follow=True))
    for roster in (large, small, small):
        hall.bo.post(f"{hall.url}lists/show/", {"chosen": roster.url})
    (found,) = hall.ann.get(f"{hall.url}lists/", {"size": 60, "faction": "Legion of Mankind"}).context["page"]
    assert (found.copy.title, ClubList.objects.count()) == ("List 60", 2)
    hall.join("Cy").post(f"{hall.url}lists/{found.pk}/hide/")
    assert hall.ann.post(f"{found.copy.get_absolute_url()}copy/").status_code == 302
    hall.ann.post(f"{hall.member('Bo')}remove/")
    assert (ClubList.objects.count(), StoredRoster.objects.count()) == (0, 3)


def test_a_corrected_result_corrects_the_ratings(hall):
    day = Day(hall.ann, ["Ann", "Bo"])
    hall.ann.post(f"{hall.url}events/add/", {"chosen": Event.objects.get().pk})
    first, second = day.play([50, 0])["tables"][0]["players"]
    assert hall.ratings() == {first: 1016, second: 984}
    day.ask("put", "rounds/1/tables/1", scores=[0, 50])
    assert hall.ratings() == {first: 984, second: 1016}
    player = hall.ann.get(f"{hall.url}players/").context["lines"][0].player
    record = text_of(hall.bo.get(f"{hall.url}players/{player.id}/"))
    assert f"{first} 1-0-0" in record and "Legion of Mankind 1-0-0" in record and Table.objects.count() == 1


def test_a_close_win_in_a_knockout_is_a_win(hall):
    day = Day(hall.ann, ["Ann", "Bo"])
    hall.ann.post(f"{hall.url}events/add/", {"chosen": Event.objects.get().pk})
    day.ask("post", "cut", players=2)
    day.play([50, 40])
    assert hall.ratings() == {"Ann": 1016, "Bo": 984}


def test_a_battle_counts_once_when_both_have_confirmed_it(hall):
    hall.fight()
    assert "Against" not in text_of(hall.join("Cy").get(hall.url))
    form = form_with(hall.ann.get(hall.url), "score")
    for _ in range(2):
        form.send()
        assert set(hall.ratings().values()) == {1000}
    form = form_with(hall.bo.get(hall.url), "score")
    assert "has changed since you saw it" in text_of(form.send(score=[0, 99]))
    for _ in range(2):
        form.send()
    hall.ann.post(f"{hall.battle.get_absolute_url()}delete/")
    assert hall.ratings() == {"Ann": 1016, "Bo": 984, "Cy": 1000}


def test_an_organisers_download_brings_the_club_back(hall, stranger):
    day = Day(hall.ann, ["Ann", "Bo"])
    hall.ann.post(f"{hall.url}events/add/", {"chosen": Event.objects.get().pk})
    day.play([50, 0])
    day.ask("post", "adjustments", player="Bo", points=-1, why="Late")
    archive = hall.ann.get("/rosters/all.zip").content
    for _ in range(2):
        accept(bring(stranger, archive))
    copy = Club.objects.exclude(origin="").get()
    assert hall.ratings(stranger, copy.get_absolute_url()) == hall.ratings()
    assert stranger.get(f"/e/{copy.events.get().pk}/standings.csv").content == (
        stranger.get(f"{day.url}standings.csv").content
    )
