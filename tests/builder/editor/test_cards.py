"""Entering stat cards. Every value here is made up."""

from pathlib import Path

import pytest

from builder.card_library.card_form import CardForm
from factions.loader import build
from factions.specs import laid_over, read_folder
from rosters.engine.evaluate import evaluate
from rosters.engine.roster import Attack, Availability, Card, Roster, RosterError, Selection
from rosters.formats.card_lines import read_card, write_card
from rosters.formats.roster_json import dump, load
from tests.helpers import Saved, text_of

MARY = "Game: Dark Age\nFaction: Forsaken\nOptions: Saint Mary\n"
FORM = {
    "points": "95",
    "availability": "C",
    "stat-HP": "3",
    "abilities": "Animosity (Shade), Never Panic",
    "attack0-name": "Saw",
    "attack0-PW": "4x2",
    "attack0-abilities": "Pierce",
}


@pytest.fixture
def force(alice):
    return Saved(alice, MARY + "Judah")


def enter(force, model, form):
    return force.client.post(f"{force.edit_url}card/?model={model}", form)


def test_the_verdict_links_to_each_missing_value(force):
    page = force.client.get(force.edit_url)
    assert "Enter the points of Judah" in text_of(page) and b"edit/card/?model=Judah" in page.content


def test_a_card_travels_with_the_roster(force, stranger):
    enter(force, "Judah", FORM)
    saw = Attack("Saw", (("PW", "4x2"),), ("Pierce",))
    assert force.report.roster.cards == (
        Card("Judah", 95, Availability(1), ("Animosity (Shade)", "Never Panic"), (("HP", "3"),), attacks=(saw,)),
    )
    page = text_of(stranger.get(force.url))
    assert "legal 95 / 500" in page and "Values that the player typed Judah: points 95" in page
    assert "Card: Judah | points 95" in stranger.get(f"{force.url}list.txt").content.decode()


def test_the_form_opens_with_what_was_entered(force):
    enter(force, "Judah", FORM)
    initial = force.client.get(f"{force.edit_url}card/?model=Judah").context["form"].initial
    assert {name: str(initial[name]) for name in FORM} == FORM


def test_a_card_is_offered_again_in_later_rosters_of_its_player_alone(force, alice, bob):
    enter(force, "Judah", FORM | {"do": "keep"})
    later = Saved(alice, MARY)
    assert "Judah 95 points" in text_of(later.picker("roster", "units"))
    later.add("Judah")
    pasted = Saved(alice, MARY + "Judah")
    assert "Use my saved cards: Judah" in text_of(alice.get(pasted.edit_url))
    pasted.do("use-saved")
    assert (later.report.total, pasted.report.total) == (95, 95)
    assert "Judah ?" in text_of(Saved(bob, MARY).picker("roster", "units"))


def test_a_card_with_a_new_name_adds_its_model(force):
    enter(force, "", {"name": "Tallow", "points": "65"})
    assert (force.names(), force.report.total) == (["Judah", "Tallow"], 65)


def test_a_bad_value_is_named_and_the_rest_is_kept(force):
    response = enter(force, "Judah", FORM | {"availability": "lots"})
    assert "Availability is C, or a figure" in text_of(response) and b'value="4x2"' in response.content
    assert force.report.roster.cards == ()


def test_one_card_in_two_tabs_keeps_what_each_changed(force):
    was = force.client.get(f"{force.edit_url}card/?model=Judah").context["form"].was_line
    enter(force, "Judah", {"points": "95", "stat-HP": "2", "was": was})
    enter(force, "Judah", {"availability": "C", "stat-AP": "3", "was": was})
    assert force.report.roster.cards == (Card("Judah", 95, Availability(1), stats=(("AP", "3"), ("HP", "2"))),)
    was = force.client.get(f"{force.edit_url}card/?model=Judah").context["form"].was_line
    enter(force, "Judah", {"stat-AP": "3", "was": was})
    assert force.report.roster.cards == (Card("Judah", stats=(("AP", "3"),)),)


def test_a_card_can_be_forgotten(force):
    enter(force, "Judah", FORM)
    enter(force, "Judah", {"do": "forget"})
    assert force.report.verdict == "unverified" and "saved cards" not in text_of(force.client.get(force.edit_url))


def test_a_cards_details_and_step_are_the_games_own(pond):
    cards = {"models": "frogs", "details": {"pad": "Lily pad"}, "per": 25}
    catalogue = build(laid_over(read_folder(pond), {"cards": cards}, Path("layer")))
    card = read_card(catalogue.game, "Froglet | availability 2 | pad North")
    assert write_card(catalogue.game, card) == "Froglet | availability 2/25 | pad North"
    roster = load(dump(Roster("pond-wars", "greens", 30, cards=(card,), units=(Selection("a", "greens/froglet"),))))
    report = evaluate(catalogue, roster)
    assert report.unit("a").kit.stats["Lily pad"].value == "North"
    assert [field.label for field in CardForm(report.shelf, card).detail_fields()] == ["Lily pad"]
    with pytest.raises(RosterError, match="no value “squadlink”"):
        read_card(catalogue.game, "Froglet | squadlink Frogs")


def test_a_form_from_a_release_that_had_boxes_is_still_read(force):
    enter(force, "Judah", {"has-never-panic": "on", "x-animosity": "Shade", "other_abilities": "Odd, Even"})
    assert force.report.roster.cards[0].abilities == ("Animosity (Shade)", "Never Panic", "Odd", "Even")


def test_an_ability_with_a_bracket_can_be_taken_off(force):
    enter(force, "Judah", FORM)
    enter(force, "Judah", FORM | {"abilities": "Never Panic, "})
    assert force.report.roster.cards[0].abilities == ("Never Panic",)


@pytest.mark.parametrize(("name", "entry"), [("Tallow", "?Tallow"), ("Flense", "forsaken/flense")])
def test_a_name_can_be_corrected(force, name, entry):
    enter(force, "", {"name": "Talow", "points": "65"})
    enter(force, "Talow", {"name": name, "points": "65"})
    roster = force.report.roster
    assert (roster.units[-1].entry, roster.cards, force.report.total) == (entry, (Card(name, 65),), 65)
