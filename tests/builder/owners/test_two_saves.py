"""Two tabs on one form. What only one of them changed is kept, and what both changed is asked about."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from rosters.models import Battle, EventEntry, Round
from tests.builder.events.day import Day
from tests.forms import form_with
from tests.helpers import Saved, text_of


class Case(NamedTuple):
    page: Callable  # Makes the thing, and gives its form's address.
    first: str
    values: tuple  # Two for the first field.
    second: str
    value: str


def planned_round(client):
    day = Day(client, "AB")
    day.press("rounds/1/plan/", scenario="open-battle")
    return f"{day.desk}rounds/"


def ruleset(client):
    return client.post("/rulesets/", {"name": "Club", "game": "star-breach"}).url


def library_card(client):
    client.post("/cards/dark-age/card/", {"name": "Bane", "faction": "forsaken", "points": "50"})
    return "/cards/dark-age/card/?faction=forsaken&model=bane"


def card_of_a_force(client):
    return (
        Saved(client, "Game: Dark Age\nFaction: Forsaken\nCard: Bane | points 50\nBane").edit_url + "card/?model=Bane"
    )


def player(client):
    return f"{Day(client, 'A').desk}players/{EventEntry.objects.get().pk}/"


CASES = {
    "event": Case(lambda client: Day(client).desk + "settings/", "place", ("The hall", "The pub"), "limit", "60"),
    "ranking": Case(lambda client: Day(client).desk + "settings/", "win", ("5", "7"), "bye", "2"),
    "round": Case(planned_round, "minutes", ("45", "75"), "scenario", "rescue-mission"),
    "player": Case(player, "player", ("Ann", "Anne"), "club", "Tuesday"),
    "ruleset": Case(ruleset, "summary", ("Quick", "Slow"), "name", "Tuesday"),
    "entry": Case(lambda client: ruleset(client) + "entry/legion-of-mankind/private", "cost", ("6", "7"), "cap", "4"),
    "library card": Case(library_card, "points", ("55", "60"), "stat-HP", "2"),
    "card of a force": Case(card_of_a_force, "points", ("55", "60"), "stat-HP", "2"),
    "collection": Case(
        lambda _: "/collection/star-breach/legion-of-mankind/", "owned-private", ("5", "7"), "owned-scout", "2"
    ),
}


@pytest.fixture(params=CASES)
def tabs(request, alice):
    case = CASES[request.param]
    url = case.page(alice)

    def opened(page=None):
        form = form_with(page or alice.get(url), case.first)
        if request.param == "round":
            form.action = f"{url}1/plan/"
        return form

    return case, opened


def test_each_keeps_what_it_changed(tabs):
    case, opened = tabs
    one, other = opened(), opened()
    one.send(**{case.first: case.values[0]})
    other.send(**{case.second: case.value})
    assert [opened().values[name] for name in (case.first, case.second)] == [[case.values[0]], [case.value]]


def test_where_both_changed_one_field_the_second_is_shown_both_and_decides(tabs):
    case, opened = tabs
    (theirs, mine), one, other = case.values, opened(), opened()
    one.send(**{case.first: theirs})
    asked = other.send(**{case.first: mine})
    assert f"is now “{theirs}”, and yours is “{mine}”" in text_of(asked)
    assert opened().values[case.first] == [theirs]
    opened(asked).send()
    assert opened().values[case.first] == [mine]


def test_the_same_save_twice_is_no_clash(tabs):
    case, opened = tabs
    form = opened()
    form.send(**{case.first: case.values[0]})
    assert "Someone else" not in text_of(form.send(**{case.first: case.values[0]}))


def test_two_attacks_that_are_added_to_one_card_at_once_are_both_kept(alice):
    url = library_card(alice)
    for form, name in [(form_with(alice.get(url), "points"), name) for name in ("Saw", "Gun")]:
        form.send(**{"attack0-name": name})
    assert {form_with(alice.get(url), "points").values[f"attack{at}-name"][0] for at in (0, 1)} == {"Saw", "Gun"}


def test_an_old_setup_page_does_not_bring_back_the_old_scenario(warband, alice):
    url = alice.post(f"{warband.url}battles/", {"scenario": "search-and-destroy"}).url
    one, other = (form_with(alice.get(url), "scenario") for _ in range(2))
    one.send(scenario="rescue-mission")
    other.send()
    assert '"id":"rescue-mission"' in Battle.objects.get().rules


def test_a_rounds_last_day_has_the_same_check_as_an_events_dates(alice):
    day = Day(alice, "AB")
    day.edit(is_league="on")
    assert "must be from 2000 to 2099" in day.press("rounds/1/plan/", due="9999-01-01")
    assert not Round.objects.exists()
